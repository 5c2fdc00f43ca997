"""Where the student's standard output and standard error go."""

from __future__ import annotations

import codecs
import sys
from os import write
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .channel import Channel

# The first writes leave at once, so that they survive a kill and keep their order with a child's.
# Later ones are batched: a system call for each would use up the student's time.
_PROMPT_WRITES = 2000
_BATCH_BYTES = 16384
# A person may be watching, so output that comes slowly is not held back for long.
_BATCH_SECONDS = 0.05


class Output:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._pending = {1: bytearray(), 2: bytearray()}
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._prompt_writes = _PROMPT_WRITES
        self._batch_due = 0.0
        self.silenced = False
        self.imports_under_way = 0

    def write(self, descriptor: int, data: bytes) -> None:
        if self.silenced or self.imports_under_way:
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
        channel = self._channel
        with channel.lock:
            if self._pending[1]:
                channel.write(self._take(1))
            if self._pending[2] and channel.forked:
                write(2, self._take(2))
            elif self._pending[2]:
                channel.send({"stderr": self._decoder.decode(self._take(2))})

    def _take(self, descriptor: int) -> bytes:
        # Another thread may append in between, so only what was copied is removed.
        data = bytes(self._pending[descriptor])
        del self._pending[descriptor][: len(data)]
        return data
