"""The real standard streams, moved out of the student's reach, and the JSON that crosses them."""

from __future__ import annotations

import _json
import _thread
import os
from os import _exit, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    Message = dict[str, Any]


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
        self._requests = open(os.dup(0), "rb")  # noqa: SIM115 - open for the life of the process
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
        line = self._requests.readline()
        if not line:
            self.leave()
        request: Message = _scan(line.decode(), 0)[0]
        return request

    def send(self, message: Message) -> None:
        self.write(f"{self.marker}{''.join(_encode(message, 0))}\n".encode())

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        with self.lock:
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
        self.lock = _thread.RLock()
        os.dup2(self._spares[0], self._requests.fileno(), inheritable=False)
