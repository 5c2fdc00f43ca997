class FixdLenStringList:
    """A growing list of distinct strings that all have one length."""

    def __init__(self, length: int) -> None:
        """Makes an empty list for strings of that length."""

    def get_string_length(self) -> int:
        """Returns the length that every string in this list has."""
        raise NotImplementedError("get_string_length is not written yet")

    def get_string(self, x: int) -> str:
        """Returns string number x, counting from 0 in order of insertion."""
        raise NotImplementedError("get_string is not written yet")

    def found(self, key: str) -> bool:
        """Returns whether the list holds a string equal to key."""
        raise NotImplementedError("found is not written yet")

    def add_string(self, entry: str) -> None:
        """Appends entry, unless it has the wrong length or is in the list already."""
        raise NotImplementedError("add_string is not written yet")

    def remove_random_string(self) -> str:
        """Removes a random entry and returns it. The list is not empty."""
        raise NotImplementedError("remove_random_string is not written yet")
