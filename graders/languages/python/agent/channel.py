"""The real standard streams, moved out of the student's reach, and the JSON that crosses them."""

from __future__ import annotations

import _json
import _thread
import os
from os import _exit, read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    Message = dict[str, Any]

_CHUNK_BYTES = 65536


class _ScannerSettings:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


# The json package would import re, which takes longer than starting the whole agent.
_c_json: Any = _json
_scan = _c_json.make_scanner(_ScannerSettings)
_encode = _c_json.make_encoder(
    None, None, _json.encode_basestring_ascii, None, ":", ",", False, False, False
)


class Channel:
    def __init__(self) -> None:
        self._requests = os.dup(0)
        # The requests at hand, the next one last, and the start of the one after them.
        self._lines: list[str] = []
        self._unfinished: list[str] = []
        self._held: list[str] = []
        self._out = os.dup(1)
        self._spares = (os.open(os.devnull, os.O_RDONLY), self._out, os.dup(2))
        self.marker = ""
        self.lock = _thread.RLock()
        self.forked = False
        self.restore_descriptors()

    def restore_descriptors(self) -> None:
        """Descriptor 0 is the null device, so that no reader or child ever sees a request."""
        for descriptor, spare in enumerate(self._spares):
            os.dup2(spare, descriptor)

    def receive(self) -> Message:
        while not self._lines:
            self.flush()
            text = read(self._requests, _CHUNK_BYTES).decode()
            if not text:
                self.leave()
            *lines, rest = text.split("\n")
            if lines:
                lines[0] = "".join((*self._unfinished, lines[0]))
                self._lines, self._unfinished = lines[::-1], []
            self._unfinished.append(rest)
        request: Message = _scan(self._lines.pop(), 0)[0]
        return request

    def send(self, message: Message) -> None:
        self.write(self._frame(message).encode())

    def reply(self, message: Message) -> None:
        """While requests are at hand their replies go together: each write wakes the grader."""
        with self.lock:
            self._held.append(self._frame(message))
            if not self._lines:
                self.flush()

    def flush(self) -> None:
        if self._held:
            self.write(b"")

    def _frame(self, message: Message) -> str:
        return f"{self.marker}{''.join(_encode(message, 0))}\n"

    def write(self, data: bytes) -> None:
        with self.lock:
            rest = memoryview("".join(self._held).encode() + data)
            self._held.clear()
            try:
                while rest:
                    rest = rest[write(self._out, rest) :]
            except ConnectionError:
                self.leave()

    def leave(self, code: int = 0) -> NoReturn:
        _exit(code)

    def enter_child(self) -> None:
        """A forked child may print, but it neither hears requests nor holds the parent's lock."""
        self.forked = True
        self._lines, self._held = [], []
        self.lock = _thread.RLock()
        os.dup2(self._spares[0], self._requests, inheritable=False)
