"""Announces each way of ending the process, so that none is taken for a fault of the machine."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys
from os import _exit

from .channel import channel
from .conversation import conversation
from .faults import reporter
from .guard import guard
from .hints import Any, Callable, NoReturn
from .output import output

_HARMLESS_SIGNALS = {0} | {
    getattr(_signal, name, 0)
    for name in ("SIGCHLD", "SIGCONT", "SIGURG", "SIGWINCH", "SIGSTOP", "SIGTSTP")
}


def exit_code(value: object) -> int:
    if isinstance(value, int):
        return value & 0xFF
    return 0 if value is None else 1


class Exits:
    def __init__(self) -> None:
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
        guard.check("exit")
        # A program's `finally` clauses run and print, as under Python itself, and a thread's
        # exit ends only that thread.
        if self.in_program or not conversation.on_server_thread():
            raise SystemExit(code)
        conversation.interrupt({"exited": exit_code(code), "trace": reporter.here()})

    def _halt(self, status: int) -> NoReturn:
        if channel.in_child:
            output.flush()
            _exit(status)
        guard.check("exit")
        reply = {"exited": exit_code(status), "trace": reporter.here()}
        conversation.interrupt(reply, unwind=False)

    def _abort(self) -> NoReturn:
        self._halt(128 + _signal.SIGABRT)

    def _hook_signal(self, module: object, name: str, is_self: Callable[..., bool]) -> None:
        real = getattr(module, name, None)
        if real is None:
            return

        def send(*args: Any) -> None:
            *target, number = args
            if not channel.in_child and is_self(*target) and _is_fatal(number):
                self._halt(128 + number)
            real(*args)

        setattr(module, name, send)


def _is_fatal(number: int) -> bool:
    return number not in _HARMLESS_SIGNALS and _signal.getsignal(number) in (_signal.SIG_DFL, None)
