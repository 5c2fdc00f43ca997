"""The real standard streams, moved out of the student's reach, and the JSON that crosses them."""

from __future__ import annotations

import _json
import _thread
import os
from io import BufferedWriter, FileIO
from mmap import mmap
from os import _exit

from .hints import Any, Message

_BUFFER_BYTES = 65536
_START, _END = 0, 1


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
        self._requests = FileIO(os.dup(0))
        self._out = BufferedWriter(FileIO(os.dup(1), "w"), _BUFFER_BYTES)
        # Forks share this memory, so the requests that one has left unread are there for the next.
        self._input = mmap(-1, _BUFFER_BYTES)
        self._unread = memoryview(mmap(-1, 8)).cast("I")
        self.marker = ""
        self.lock = _thread.RLock()
        # Whether this process is one that the student's code has forked.
        self.in_child = False
        # Descriptor 0 becomes the null device, so that no reader or child ever sees a request.
        self.null_device = os.open(os.devnull, os.O_RDWR)
        os.dup2(self.null_device, 0)
        if os.name == "nt":
            # There the null device counts as a terminal, which `input()` would read by itself.
            ended, writer = os.pipe()
            os.dup2(ended, 0)
            os.close(ended)
            os.close(writer)

    def await_request(self) -> None:
        if self._unread[_START] == self._unread[_END]:
            self.write(b"")
            self._unread[_START] = 0
            self._unread[_END] = self._requests.readinto(self._input) or _exit(0)

    def receive(self) -> Message:
        line = bytearray()
        while not line.endswith(b"\n"):
            self.await_request()
            start, end = self._unread
            self._unread[_START] = end = self._input.find(b"\n", start, end) + 1 or end
            line += self._input[start:end]
        request: Message = _scan(line.decode(), 0)[0]
        return request

    def frame(self, message: Message) -> bytes:
        return f"{self.marker}{''.join(_encode(message, 0))}\n".encode()

    def send(self, message: Message) -> None:
        self.write(self.frame(message))

    def reply(self, message: Message) -> None:
        """While requests are at hand their replies go together: each write wakes the grader."""
        self.write(self.frame(message), hold=self._unread[_START] < self._unread[_END])

    def write(self, data: bytes, *, hold: bool = False) -> None:
        with self.lock:
            try:
                self._out.write(data)
                if not hold:
                    self._out.flush()
            except ConnectionError:
                _exit(0)

    def enter_child(self) -> None:
        """A child may print, but it neither hears requests nor holds its parent's lock."""
        self.in_child = True
        self.lock = _thread.RLock()
        os.dup2(self.null_device, self._requests.fileno(), inheritable=False)


channel = Channel()
