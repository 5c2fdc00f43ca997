"""Awaits what a call returns, on one event loop for the whole part."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from typing import Any


class Coroutines:
    def __init__(self) -> None:
        self._loop: AbstractEventLoop | None = None
        self._unseen: list[BaseException] = []

    def settle(self, value: Any) -> Any:
        while hasattr(type(value), "__await__"):
            value = self._open_loop().run_until_complete(value)
        return value

    def close(self) -> None:
        loop, self._loop = self._loop, None
        if loop is None or loop.is_closed():
            return
        import asyncio

        tasks = asyncio.all_tasks(loop)
        for task in tasks:
            task.cancel()
        if tasks:
            loop.run_until_complete(asyncio.wait(tasks))
        loop.close()

    def take_unseen_error(self) -> BaseException | None:
        """The first failure of a task that nothing awaited. Python tells once the task is freed."""
        unseen, self._unseen = self._unseen, []
        return unseen[0] if unseen else None

    def _open_loop(self) -> AbstractEventLoop:
        if self._loop is None or self._loop.is_closed():
            import asyncio

            self._loop = asyncio.new_event_loop()
            self._loop.set_exception_handler(self._note)
            asyncio.set_event_loop(self._loop)
        return self._loop

    def _note(self, _loop: object, context: dict[str, Any]) -> None:
        if isinstance(context.get("exception"), Exception):
            self._unseen.append(context["exception"])
