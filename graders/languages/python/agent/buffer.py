"""A standard stream as unittest's `--buffer` gives it, which a test can read back."""

from __future__ import annotations

import io
from typing import Any


class Buffer:
    """It writes through as well, so that the limit on output holds and the stream lacks nothing."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._kept = kept = io.StringIO()
        self.getvalue, self.seek, self.tell = kept.getvalue, kept.seek, kept.tell
        self.truncate = kept.truncate

    def write(self, text: str) -> int:
        self._stream.write(text)
        return self._kept.write(text)

    def writelines(self, lines: Any) -> None:
        self.write("".join(lines))

    def clear(self) -> None:
        self.seek(0)
        self.truncate()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
