"""Whose turn it is to speak, and how a request ends while the student's code is still running."""

from __future__ import annotations

import _thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .channel import Channel, Message
    from .output import Output

_MAX_UNWINDS = 20


class Unwind(SystemExit):
    """Leaves the student's code. Their `except` clauses are compiled to let it through."""


class Conversation:
    def __init__(self, channel: Channel, output: Output) -> None:
        self.channel = channel
        self.output = output
        self.answered = True
        self.reusable = True
        self._server_thread = _thread.get_ident()
        self._put_back: Message | None = None
        self._unwinds = 0
        # The server holds this between requests, so a student's thread cannot speak out of turn.
        self._turn = _thread.RLock()
        self._turn.acquire()

    def on_server_thread(self) -> bool:
        return _thread.get_ident() == self._server_thread and not self.channel.forked

    def next_request(self) -> Message:
        request, self._put_back = self._put_back, None
        return request or self.channel.receive()

    def begin(self) -> None:
        self.answered = self.output.silenced = False
        self._unwinds = 0
        self._turn.release()

    def finish(self, reply: Message) -> None:
        self.output.flush()
        if self.channel.forked:
            self.channel.leave(reply.get("exited", 0))
        self._turn.acquire()
        if "exited" in reply:
            self.output.silenced = True
        if not self.answered:
            self.channel.reply(reply)
            self.answered = True

    def ask_for_input(self) -> Message:
        """The grader's `input`. If it ends the part instead, the code is unwound."""
        self.output.flush()
        with self._turn:
            if self.answered:
                self._unwind()
            self.channel.send({"waiting": True})
            request = self.channel.receive()
            if request["op"] != "input":
                self._put_back = request
                self.answered = self.output.silenced = True
                self._unwind()
            return request

    def interrupt(self, reply: Message, *, unwind: bool = True) -> NoReturn:
        """Answers the open request now, whatever the code would have gone on to do."""
        self.output.flush()
        if self.channel.forked:
            self.channel.leave(1)
        with self._turn:
            self.output.silenced = True
            if not self.answered:
                self.channel.send(reply)
                self.answered = True
            if unwind:
                self._unwind()
            self._retire()

    def _unwind(self) -> NoReturn:
        self._unwinds += 1
        if self.on_server_thread() and self._unwinds <= _MAX_UNWINDS:
            raise Unwind
        self._retire()

    def _retire(self) -> NoReturn:
        """Never returns to the student's code, and asks for a new process."""
        while True:
            if self.next_request()["op"] == "end":
                self.channel.send({"ended": True, "reusable": False})
