"""Awaits what a call returns, on one event loop for the whole part."""

from __future__ import annotations

from .hints import AbstractEventLoop, Any
from .preload import import_library
from .unavailable import require


class Coroutines:
    def __init__(self) -> None:
        self._loop: AbstractEventLoop | None = None
        self._tasks: list[Any] = []
        self._unseen: list[BaseException] = []

    def settle(self, value: Any) -> Any:
        while hasattr(type(require(value)), "__await__"):
            value = self._open_loop().run_until_complete(value)
        return value

    def unseen_error(self) -> BaseException | None:
        """The first failure of a callback, or of a task that nothing awaited."""
        unseen = self._unseen + [task.exception() for task in self._tasks if task._log_traceback]
        return next((error for error in unseen if isinstance(error, Exception)), None)

    def _open_loop(self) -> AbstractEventLoop:
        if self._loop is None or self._loop.is_closed():
            asyncio = import_library("asyncio")

            def make_task(loop: object, coroutine: object, **options: object) -> Any:
                self._tasks.append(asyncio.Task(coroutine, loop=loop, **options))
                return self._tasks[-1]

            loop: AbstractEventLoop = asyncio.new_event_loop()
            loop.set_task_factory(make_task)
            loop.set_exception_handler(self._note)
            asyncio.set_event_loop(loop)
            self._loop = loop
        return self._loop

    def _note(self, _loop: object, context: dict[str, Any]) -> None:
        if "exception" in context:
            self._unseen.append(context["exception"])


coroutines = Coroutines()
