"""Where the student's standard output and standard error go."""

from __future__ import annotations

import codecs
import sys
from os import close, dup, dup2, write
from time import monotonic

from .channel import channel
from .hints import Callable

# The first writes leave at once, so that they survive a kill and keep their order with a child's.
# Later ones are batched: a system call for each would use up the student's time.
_PROMPT_WRITES = 2000
_BATCH_BYTES = 16384
# A person may be watching, so output that comes slowly is not held back for long.
_BATCH_SECONDS = 0.05


class Output:
    def __init__(self) -> None:
        self._pending = {1: bytearray(), 2: bytearray()}
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._prompt_writes = _PROMPT_WRITES
        self._batch_due = 0.0
        # Once the open request is answered, whatever the code still prints is dropped.
        self.silenced = False
        # During a guarded import, copies of the real descriptors 1 and 2.
        self.muted: list[int] = []
        # Hears standard error, even while that is muted.
        self.on_error: Callable[[bytes], None] | None = None

    def mute(self) -> None:
        """Also for the programs that the code starts, as with `os.system("clear")`."""
        self.flush()
        self.muted = [dup(1), dup(2)]
        for descriptor in (1, 2):
            dup2(channel.null_device, descriptor)

    def unmute(self) -> None:
        self.flush()
        for descriptor, copy in enumerate(self.muted, 1):
            dup2(copy, descriptor)
            close(copy)
        self.muted = []

    def write(self, descriptor: int, data: bytes) -> None:
        if self.on_error and descriptor == 2:
            self.on_error(data)
        if self.silenced or self.muted:
            return
        pending = self._pending[descriptor]
        pending += data
        if self._prompt_writes > 0 or len(pending) > _BATCH_BYTES or monotonic() > self._batch_due:
            self._prompt_writes -= 1
            self._batch_due = monotonic() + _BATCH_SECONDS
            self.deliver()

    def flush(self) -> None:
        """Sends all that was printed, also through a stream that the student put in place."""
        for name in ("stdout", "stderr"):
            try:
                getattr(sys, name).flush()
            except Exception:
                continue  # It may be closed, or no stream at all.
        self.deliver()
        self._prompt_writes = _PROMPT_WRITES

    def deliver(self) -> None:
        with channel.lock:
            if self._pending[1]:
                channel.write(self._take(1))
            if self._pending[2] and channel.in_child:
                write(2, self._take(2))
            elif self._pending[2]:
                channel.send({"stderr": self._decoder.decode(self._take(2))})

    def _take(self, descriptor: int) -> bytes:
        # Another thread may append in between, so only what was copied is removed.
        data = bytes(self._pending[descriptor])
        del self._pending[descriptor][: len(data)]
        return data


output = Output()
