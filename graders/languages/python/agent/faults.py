"""Turns exceptions into replies, with the student's frames and none of ours."""

from __future__ import annotations

import errno
import os
import sys

from .conversation import Abandon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from .channel import Message
    from .sources import Source

_MAX_FRAMES = 200
_MAX_MESSAGE = 10_000
_DISK_FULL = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


class Fault(BaseException):
    """Raised by the agent alone, so that it is never mistaken for the student's exception."""

    def __init__(self, status: str, message: str, **details: object) -> None:
        self.fault = {"status": status, "message": message, **details}


def not_found(message: str, wanted: str, found: list[str]) -> Fault:
    return Fault("not-found", message, wanted=wanted, found=sorted(set(found)))


class Reporter:
    def __init__(self, sources: list[Source]) -> None:
        # By the name that a frame has: what Python compiled itself has the whole path.
        self._paths = {name: each.path for each in sources for name in (each.path, each.file)}
        self._folder = os.getcwd()
        self._failed_import: tuple[BaseException, Source] | None = None

    def include(self, cell_name: str) -> None:
        """A notebook's cell has its frames in traces, as a file has."""
        self._paths[cell_name] = cell_name

    def blame_import(self, error: BaseException, source: Source) -> None:
        """The innermost file keeps the blame as the error passes through those that import it."""
        if not self._failed_import or self._failed_import[0] is not error:
            self._failed_import = (error, source)

    def describe(self, error: BaseException) -> Message:
        """A `fault` where no check may expect the error, else `thrown`."""
        if isinstance(error, (Fault, Abandon)) and error.fault:
            return {"fault": error.fault}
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

    def summary(self, error: BaseException) -> str:
        return f"{type(error).__name__}: {self._message(error)}".removesuffix(": ")

    def trace(self, error: BaseException) -> list[Message]:
        frames = []
        entry = error.__traceback__
        while entry:
            frames.append(entry)
            entry = entry.tb_next
        kept = [e for e in reversed(frames) if e.tb_frame.f_code.co_filename in self._paths]
        return [self._frame(entry.tb_frame, entry.tb_lineno) for entry in kept[:_MAX_FRAMES]]

    def here(self) -> list[Message]:
        trace: list[Message] = []
        frame: FrameType | None = sys._getframe()
        while frame and len(trace) < _MAX_FRAMES:
            if frame.f_code.co_filename in self._paths:
                trace.append(self._frame(frame, frame.f_lineno))
            frame = frame.f_back
        return trace

    def _frame(self, frame: FrameType, line: int | None) -> Message:
        code = frame.f_code
        name = {} if code.co_name == "<module>" else {"name": code.co_name}
        return {"file": self._paths[code.co_filename], "line": line or code.co_firstlineno, **name}

    def _message(self, error: BaseException) -> str:
        try:
            message = str(error)[:_MAX_MESSAGE]
        except BaseException:
            return ""
        if isinstance(error, ImportError) and error.path:
            message = message.replace(f" ({error.path})", "")
        return message.replace(self._folder + os.sep, "")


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
