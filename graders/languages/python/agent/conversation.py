"""Whose turn it is to speak, and how a request ends while the student's code is still running."""

from __future__ import annotations

import _thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

    from .channel import Channel, Message
    from .output import Output

_MAX_UNWINDS = 20


class Unwind(SystemExit):
    """Leaves the student's code. Their `except` clauses are compiled to let it through."""


class Abandon(Unwind):
    """Leaves one top-level statement."""

    def __init__(self, cause: str, fault: Message | None) -> None:
        self.cause = cause
        self.fault = fault


class Conversation:
    def __init__(self, channel: Channel, output: Output, handle: Callable[[Message], None]) -> None:
        """`handle` answers any request, and does not return from `end`."""
        self.channel = channel
        self.output = output
        self.answered = True
        self.reusable = True
        self._handle = handle
        self._server_thread = _thread.get_ident()
        self._unwinds = 0
        # The server holds this between requests, so a student's thread cannot speak out of turn.
        self._turn = _thread.RLock()
        self._turn.acquire()

    def on_server_thread(self) -> bool:
        return _thread.get_ident() == self._server_thread and not self.channel.in_child

    def begin(self) -> None:
        self.answered = self.output.silenced = False
        self._unwinds = 0
        self._turn.release()

    def finish(self, reply: Message) -> None:
        self.output.flush()
        if self.channel.in_child:
            self.channel.leave(reply.get("exited", 0))
        self._turn.acquire()
        if "exited" in reply:
            self.output.silenced = True
        if not self.answered:
            self.channel.reply(reply)
            self.answered = True

    def ask_for_input(self) -> None:
        self.output.flush()
        with self._turn:
            if self.answered:
                self._unwind()
            self.channel.send({"waiting": True})
            request = self.channel.receive()
            if request["op"] != "input":
                self._await_end(request)
            self._handle(request)

    def call_back(self, number: int, args: list[Any]) -> Message:
        """Gives the grader's `return`, and answers the requests that come before it."""
        if self.channel.in_child:
            raise RuntimeError("A function of the grader's cannot be called from another process.")
        self.output.flush()
        # It is taken twice, so that a nested request does not release it to another thread.
        with self._turn, self._turn:
            if self.answered:
                self._unwind()
            self.channel.send({"callback": number, "args": args})
            while (request := self.channel.receive())["op"] != "return":
                self._handle(request)
            self.answered = False
            return request

    def interrupt(self, reply: Message, *, unwind: bool = True) -> NoReturn:
        """Answers the open request now, whatever the code would have gone on to do."""
        self.output.flush()
        if self.channel.in_child:
            self.channel.leave(1)
        with self._turn:
            self.output.silenced = True
            if not self.answered:
                self.channel.send(reply)
                self.answered = True
            if unwind:
                self._unwind()
            self._await_end(self.channel.receive())

    def _unwind(self) -> NoReturn:
        self._unwinds += 1
        if self.on_server_thread() and self._unwinds <= _MAX_UNWINDS:
            raise Unwind
        self._await_end(self.channel.receive())

    def _await_end(self, request: Message) -> NoReturn:
        """Never returns to the student's code. A skipped request leaves the replies out of step."""
        while True:
            if request["op"] == "end":
                self._handle(request)
            self.reusable = False
            request = self.channel.receive()
