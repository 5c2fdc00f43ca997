import random


class FixdLenStringList:
    """A growing list of distinct strings that all have one length."""

    def __init__(self, length: int) -> None:
        self._string_length = length
        self._strings: list[str] = []

    def get_string_length(self) -> int:
        return self._string_length

    def get_string(self, x: int) -> str:
        """Counts from 0, in order of insertion."""
        return self._strings[x]

    def found(self, key: str) -> bool:
        return key in self._strings

    def add_string(self, entry: str) -> None:
        """Does nothing for a duplicate or a string of another length."""
        if len(entry) == self._string_length and not self.found(entry):
            self._strings.append(entry)

    def remove_random_string(self) -> str:
        """The list must not be empty."""
        index = random.randrange(len(self._strings))
        return self._strings.pop(index)
