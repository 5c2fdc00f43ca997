"""Gives each fresh state a fork of a parent process that never runs the student's code."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import gc
import os
import sys
from mmap import mmap
from os import _exit

from .channel import channel
from .hints import Message, NoReturn

_CAN_FORK = hasattr(os, "fork")
_MAX_ENDED_BYTES = 1024 * 1024
_RSS_UNITS_PER_MB = 1024 * 1024 if sys.platform == "darwin" else 1024
_LEAST_REPORTED_MB = 64
# The student's code gets another function under this name.
_raise_signal = _signal.raise_signal

if _CAN_FORK:
    import resource


class Forks:
    def __init__(self) -> None:
        self._reported_mb = _LEAST_REPORTED_MB
        # A fork leaves its last reply here. The parent sends it once the fork is gone.
        self._ended = mmap(-1, _MAX_ENDED_BYTES)

    def enter(self, ready: Message) -> None:
        """Returns in each fork, and never in the parent. With no fork, it returns just once."""
        if not _CAN_FORK:
            channel.send(ready)
        # A collection that visited the parent's objects would copy every page that holds one.
        gc.collect()
        gc.freeze()
        # Addresses decide the order of a set of objects, so each fork must get the same heap. This
        # loop keeps no object, and frees each one before it makes another of that size.
        # Its first turn fills the interpreter's free lists, so that fork only sends `ready`.
        is_first = True
        while _CAN_FORK:
            if not is_first:
                channel.await_request()
            if not os.fork():
                if not is_first:
                    break
                self._ended.write(channel.frame(ready))
                _exit(0)
            status = os.wait()[1]
            if not self._ended[0]:
                _die_like(status)
            channel.write(self._ended.readline())
            self._ended.seek(0)
            self._ended[0] = 0
            is_first = False
        gc.collect()

    def end(self, reply: Message) -> NoReturn:
        if not _CAN_FORK:
            channel.send({**reply, "reusable": False})
            while True:
                channel.receive()
        channel.write(b"")
        reply = {**reply, "reusable": reply["reusable"] and not _has_child()}
        self.report_peak()
        self.report_peak(resource.RUSAGE_CHILDREN)
        self._ended.write(channel.frame(reply))
        _exit(0)

    def report_peak(self, whose: int = 0) -> None:
        """Sent before each reply, so that the call that took the memory is the one blamed."""
        if _CAN_FORK and not channel.in_child:
            peak = resource.getrusage(whose or resource.RUSAGE_SELF).ru_maxrss // _RSS_UNITS_PER_MB
            if peak > self._reported_mb:
                self._reported_mb = peak
                channel.send({"peakMemoryMB": peak})


def _has_child() -> bool:
    """One that lives on could print or write files during the next part."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _die_like(status: int) -> NoReturn:
    """The grader learns of a crash from how the agent's own process ends."""
    code = os.waitstatus_to_exitcode(status)
    if code < 0:
        if -code != _signal.SIGKILL:
            _signal.signal(-code, _signal.SIG_DFL)
        _raise_signal(-code)
    _exit(code)
