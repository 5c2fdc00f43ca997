"""Java's names for what Python does with special methods, so that one script serves both."""

from __future__ import annotations

from .hints import Any, Callable, Iterator

_UNORDERED = (vars(object)["__lt__"], vars(object)["__gt__"])


class LookAhead:
    """An iterator that can say whether it has a next item."""

    def __init__(self, items: Iterator[object]) -> None:
        self._items = items
        self._ahead: list[object] = []

    def has_next(self) -> bool:
        try:
            self._ahead = [self.next()]
        except StopIteration:
            return False
        return True

    def next(self) -> object:
        return self._ahead.pop() if self._ahead else next(self._items)

    __next__ = next

    def __iter__(self) -> LookAhead:
        return self


LookAhead.__name__ = "Iterator"


def fallback(target: Any, name: str) -> Callable[..., Any] | None:
    """For an object with no member of that name."""
    kind = type(target)
    if name == "iterator" and hasattr(kind, "__iter__"):
        return lambda: LookAhead(iter(target))
    if name == "compareTo" and (kind.__lt__, kind.__gt__) != _UNORDERED:
        return lambda other: -1 if target < other else int(other < target)
    if name == "compare" and callable(target):
        return lambda first, second: target(first, second)
    return None
