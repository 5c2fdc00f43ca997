UNKNOWN_AGE = -1


class Person:
    """Somebody with a name and an age."""

    def __init__(self, name: str = "anon", age: int = UNKNOWN_AGE) -> None:
        self._name = name
        self._age = age

    def get_name(self) -> str:
        return self._name

    def get_age(self) -> int:
        return self._age

    def set_name(self, name: str) -> None:
        self._name = name

    def set_age(self, age: int) -> None:
        self._age = age

    def __str__(self) -> str:
        return f"Person: {self._name} is age: {self._age}"
