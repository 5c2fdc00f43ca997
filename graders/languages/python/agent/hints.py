"""The names that type hints use. Importing `typing` itself would slow every start."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from collections.abc import Iterator
    from typing import Any, Callable, NoReturn
else:
    AbstractEventLoop = Any = Callable = Iterator = NoReturn = object

Message = dict[str, Any]

__all__ = [
    "TYPE_CHECKING",
    "AbstractEventLoop",
    "Any",
    "Callable",
    "Iterator",
    "Message",
    "NoReturn",
]
