class Person:
    """Somebody with a name and an age."""

    def __init__(self, name: str, age: int) -> None:
        # TODO: give both parameters their defaults, and keep them.
        pass

    def get_name(self) -> str:
        raise NotImplementedError("Write get_name")

    def get_age(self) -> int:
        raise NotImplementedError("Write get_age")

    def set_name(self, name: str) -> None:
        raise NotImplementedError("Write set_name")

    def set_age(self, age: int) -> None:
        raise NotImplementedError("Write set_age")

    def __str__(self) -> str:
        raise NotImplementedError("Write __str__")
