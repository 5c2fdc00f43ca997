"""Whose turn it is to speak, and how a request ends while the student's code is still running."""

from __future__ import annotations

import _thread
from os import _exit

from .channel import channel
from .hints import Any, Callable, Message, NoReturn
from .output import output

_MAX_UNWINDS = 20


class Unwind(SystemExit):
    """Leaves the student's code. Their `except` clauses are compiled to let it through."""


class Abandon(Unwind):
    """Leaves one top-level statement."""

    def __init__(self, cause: str, fault: Message | None) -> None:
        self.cause = cause
        self.fault = fault


class Conversation:
    answered = True
    reusable = True
    # Gives what to add to the open request's answer, however the request ends.
    additions: Callable[[], Message] | None = None

    def start(self, handle: Callable[[Message], None]) -> None:
        """`handle` answers any request, and does not return from `end`."""
        self._handle = handle
        self._server_thread = _thread.get_ident()
        self._unwinds = 0
        # The server holds this between requests, so a student's thread cannot speak out of turn.
        self._turn = _thread.RLock()
        self._turn.acquire()

    def on_server_thread(self) -> bool:
        return _thread.get_ident() == self._server_thread and not channel.in_child

    def begin(self) -> None:
        self.answered = output.silenced = False
        self._unwinds = 0
        self._turn.release()

    def finish(self, reply: Message) -> None:
        output.flush()
        if channel.in_child:
            _exit(reply.get("exited", 0))
        self._turn.acquire()
        if "exited" in reply:
            output.silenced = True
        if not self.answered:
            channel.reply(self._completed(reply))
            self.answered = True

    def ask_for_input(self) -> None:
        output.flush()
        with self._turn:
            if self.answered:
                self._unwind()
            channel.send({"waiting": True})
            request = channel.receive()
            if request["op"] != "input":
                self._await_end(request)
            self._handle(request)

    def call_back(self, number: int, args: list[Any]) -> Message:
        """Gives the grader's `return`, and answers the requests that come before it."""
        if channel.in_child:
            raise RuntimeError("A function of the grader's cannot be called from another process.")
        output.flush()
        # It is taken twice, so that a nested request does not release it to another thread.
        with self._turn, self._turn:
            if self.answered:
                self._unwind()
            channel.send({"callback": number, "args": args})
            while (request := channel.receive())["op"] != "return":
                self._handle(request)
            self.answered = False
            return request

    def interrupt(self, reply: Message, *, unwind: bool = True) -> NoReturn:
        """Answers the open request now, whatever the code would have gone on to do."""
        output.flush()
        if channel.in_child:
            _exit(1)
        with self._turn:
            output.silenced = True
            if not self.answered:
                channel.send(self._completed(reply))
                self.answered = True
            if unwind:
                self._unwind()
            self._await_end(channel.receive())

    def _completed(self, reply: Message) -> Message:
        takes_more = not reply.keys().isdisjoint(("value", "thrown", "fault", "exited"))
        return {**reply, **self.additions()} if self.additions and takes_more else reply

    def _unwind(self) -> NoReturn:
        self._unwinds += 1
        if self.on_server_thread() and self._unwinds <= _MAX_UNWINDS:
            raise Unwind
        self._await_end(channel.receive())

    def _await_end(self, request: Message) -> NoReturn:
        """Never returns to the student's code. A skipped request leaves the replies out of step."""
        while True:
            if request["op"] == "end":
                self._handle(request)
            self.reusable = False
            request = channel.receive()


conversation = Conversation()
