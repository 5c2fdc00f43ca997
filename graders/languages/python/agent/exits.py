"""Announces each way of ending the process, so that none is taken for a fault of the machine."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

    from .conversation import Conversation
    from .faults import Reporter
    from .guard import Guard

_HARMLESS_SIGNALS = {0} | {
    getattr(_signal, name, 0)
    for name in ("SIGCHLD", "SIGCONT", "SIGURG", "SIGWINCH", "SIGSTOP", "SIGTSTP")
}


def exit_code(value: object) -> int:
    if isinstance(value, int):
        return value & 0xFF
    return 0 if value is None else 1


class Exits:
    def __init__(self, conversation: Conversation, guard: Guard, reporter: Reporter) -> None:
        self._conversation = conversation
        self._guard = guard
        self._reporter = reporter
        self.in_program = False
        agent = os.getpid()
        vars(sys).update(exit=self._exit)
        vars(builtins).update(exit=self._exit, quit=self._exit)
        vars(os).update(_exit=self._halt, abort=self._abort)
        self._hook_signal(os, "kill", lambda pid: pid in (os.getpid(), agent, 0, -1, -agent))
        self._hook_signal(os, "killpg", lambda group: group in (0, os.getpgrp()))
        self._hook_signal(_signal, "pthread_kill", lambda _thread: True)
        self._hook_signal(_signal, "raise_signal", lambda: True)

    def _exit(self, code: object = None) -> NoReturn:
        conversation = self._conversation
        self._guard.check("exit")
        # A program's `finally` clauses run and print, as under Python itself, and a thread's
        # exit ends only that thread.
        if self.in_program or not conversation.on_server_thread():
            raise SystemExit(code)
        conversation.interrupt({"exited": exit_code(code), "trace": self._reporter.here()})

    def _halt(self, status: int) -> NoReturn:
        conversation = self._conversation
        if conversation.channel.in_child:
            conversation.output.flush()
            conversation.channel.leave(status)
        self._guard.check("exit")
        reply = {"exited": exit_code(status), "trace": self._reporter.here()}
        conversation.interrupt(reply, unwind=False)

    def _abort(self) -> NoReturn:
        self._halt(128 + _signal.SIGABRT)

    def _hook_signal(self, module: object, name: str, is_self: Callable[..., bool]) -> None:
        real = getattr(module, name, None)
        if real is None:
            return

        def send(*args: Any) -> None:
            *target, number = args
            if not self._conversation.channel.in_child and is_self(*target) and _is_fatal(number):
                self._halt(128 + number)
            real(*args)

        setattr(module, name, send)


def _is_fatal(number: int) -> bool:
    return number not in _HARMLESS_SIGNALS and _signal.getsignal(number) in (_signal.SIG_DFL, None)
