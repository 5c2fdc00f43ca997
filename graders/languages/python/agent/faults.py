"""Turns exceptions into replies, with the student's frames and none of ours."""

from __future__ import annotations

import errno
import os
import sys
from types import FrameType, TracebackType

from .conversation import Abandon
from .hints import Iterator, Message
from .sources import FOLDER, Source

_MAX_FRAMES = 200
_MAX_MESSAGE = 10_000
_DISK_FULL = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


class Fault(BaseException):
    """Raised by the agent alone, so that it is never mistaken for the student's exception."""

    def __init__(self, status: str, message: str, **details: object) -> None:
        self.fault = {"status": status, "message": message, **details}


def not_found(message: str, wanted: str, found: list[str]) -> Fault:
    if wanted in reporter.lost:
        return Fault(**_lost(wanted, reporter.lost[wanted]))
    return Fault("not-found", message, wanted=wanted, found=sorted(set(found)))


class Reporter:
    def __init__(self) -> None:
        # Whose frames a trace keeps, by the name that a frame has: the build's files, and cells.
        self.paths: dict[str, str] = {}
        # The names that a notebook's failed cells would have defined, each with its `cause`.
        self.lost: dict[str, Message] = {}
        self._failed_import: tuple[BaseException, Source] | None = None

    def blame_import(self, error: BaseException, source: Source) -> None:
        """The innermost file keeps the blame as the error passes through those that import it."""
        if not self._failed_import or self._failed_import[0] is not error:
            self._failed_import = (error, source)

    def describe(self, error: BaseException) -> Message:
        """A `fault` where no check may expect the error, else `thrown`."""
        if isinstance(error, (Fault, Abandon)) and error.fault:
            return {"fault": error.fault}
        if loss := self.loss_behind(error):
            return {"fault": _lost(*loss)}
        trace = self.trace(error)
        if limit := _limit_met(error):
            return {"fault": {"status": limit[0], "message": limit[1], "trace": trace}}
        if self._failed_import and self._failed_import[0] is error:
            source = self._failed_import[1]
            message = f"{source.shown_as} could not be loaded. It raised {self.summary(error)}"
            # Which file imported it differs between parts, and the cause is told once.
            while len(trace) > 1 and trace[-1]["file"] != source.path:
                trace.pop()
            return {"fault": {"status": "error", "message": message, "trace": trace}}
        types = [kind.__name__ for kind in type(error).__mro__[:-1]]
        return {"thrown": {"types": types, "message": self._message(error), "trace": trace}}

    def undefined_name(self, error: BaseException) -> str | None:
        words = self._message(error).split("'") if type(error) is NameError else []
        return words[1] if len(words) > 2 else None

    def loss_behind(self, error: BaseException) -> tuple[str, Message] | None:
        name = self.undefined_name(error)
        return (name, self.lost[name]) if name and name in self.lost else None

    def summary(self, error: BaseException) -> str:
        return f"{type(error).__name__}: {self._message(error)}".removesuffix(": ")

    def trace(self, error: BaseException) -> list[Message]:
        return self._own((each.tb_frame, each.tb_lineno) for each in reversed(entries_of(error)))

    def here(self) -> list[Message]:
        frames = [sys._getframe()]
        while caller := frames[-1].f_back:
            frames.append(caller)
        return self._own((frame, frame.f_lineno) for frame in frames)

    def _own(self, frames: Iterator[tuple[FrameType, int]]) -> list[Message]:
        trace: list[Message] = []
        for frame, line in frames:
            code = frame.f_code
            if file := self.paths.get(code.co_filename):
                name = {} if code.co_name == "<module>" else {"name": code.co_name}
                trace.append({"file": file, "line": line or code.co_firstlineno, **name})
            if len(trace) == _MAX_FRAMES:
                break
        return trace

    def _message(self, error: BaseException) -> str:
        try:
            message = str(error)[:_MAX_MESSAGE]
        except BaseException:
            return ""
        if isinstance(error, ImportError) and error.path:
            message = message.replace(f" ({error.path})", "")
        return message.replace(FOLDER + os.sep, "")


reporter = Reporter()


def entries_of(error: BaseException) -> list[TracebackType]:
    """Its traceback, the outermost call first."""
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def _lost(name: str, loss: Message) -> Message:
    message = f"{name} has no value, because {loss['cause'].rstrip('.')}."
    return {"status": loss["status"], "message": message, "trace": loss["trace"]}


def _limit_met(error: BaseException) -> tuple[str, str] | None:
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, RecursionError):
        return "error", (
            "The code had a stack overflow (RecursionError): its calls went too deep. "
            "Look for a function that calls itself and never stops."
        )
    if isinstance(error, MemoryError) or number == errno.ENOMEM:
        return "memory", "The code ran out of memory."
    if number in _DISK_FULL:
        return "limit", "The code reached the disk limit: it wrote too much to files."
    no_thread = type(error) is RuntimeError and error.args == ("can't start new thread",)
    if no_thread or number == errno.EAGAIN:
        return "limit", "The code reached the limit on processes and threads: it started too many."
    return None
