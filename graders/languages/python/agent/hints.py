"""The names that type hints use. Importing `typing` itself would slow every start."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop as AbstractEventLoop
    from collections.abc import Iterator as Iterator
    from typing import Any as Any
    from typing import Callable as Callable
    from typing import NoReturn as NoReturn
else:
    AbstractEventLoop = Any = Callable = Iterator = NoReturn = object

Message = dict[str, Any]
