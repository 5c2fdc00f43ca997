"""The standard streams as the student's code sees them, by whichever way it reaches them."""

from __future__ import annotations

import _weakref
import builtins
import io
import os
import sys
from os import close, read, write

from .channel import channel
from .conversation import conversation
from .guard import guard
from .hints import Any
from .output import output
from .preload import import_library

_plain_open, _plain_os_open, _PlainFile = io.open, os.open, io.FileIO
_DEVICES = {
    path: descriptor
    for descriptor, name in enumerate(("stdin", "stdout", "stderr"))
    for path in (f"/dev/{name}", f"/dev/fd/{descriptor}", f"/proc/self/fd/{descriptor}")
}


class Keyboard:
    """Gives at most a line for each read, so that no reader's buffer takes another's input."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._typed = io.BytesIO()
        self._ended = False
        self._is_lent = False

    def lend(self) -> None:
        """Until the program reads its input itself, a process that it starts may read it."""
        rest, self._is_lent = self._typed.read(), True
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        self._typed = io.BytesIO()
        if write(writer, rest) == len(rest):
            os.dup2(reader, 0)
        else:
            with import_library("tempfile").TemporaryFile() as larger_than_a_pipe:
                larger_than_a_pipe.write(rest)
                larger_than_a_pipe.seek(0)
                os.dup2(larger_than_a_pipe.fileno(), 0)
        close(reader)
        close(writer)

    def type(self, text: str, end: bool) -> None:
        self._typed = io.BytesIO(self._typed.read() + text.encode("utf-8", "replace"))
        self._ended = end

    def read(self, size: int) -> bytes:
        guard.check("read")
        if self._is_lent:
            self._is_lent = False
            self._typed = io.BytesIO(_PlainFile(0, closefd=False).readall() + self._typed.read())
        while True:
            line = self._typed.readline(size)
            if line or size == 0 or self._ended or channel.in_child:
                return line
            conversation.ask_for_input()


keyboard = Keyboard()


class _RawReader(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        line = keyboard.read(len(buffer))
        buffer[: len(line)] = line
        return len(line)


class _Reader(io.BufferedReader):
    def close(self) -> None:
        """Later reads go on working."""


class _Writer(io.BufferedIOBase):
    closed = False

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self.name = "<stdout>" if descriptor == 1 else "<stderr>"
        self.raw = self

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        output.write(self._descriptor, data)
        return len(data)

    def close(self) -> None:
        """Later writes go on working."""


class FileIO(io.FileIO):
    def __new__(cls, file: Any, *_args: Any, **_options: Any) -> Any:
        descriptor = _standard_descriptor(file)
        return _PlainFile.__new__(cls) if descriptor is None else _binary(descriptor)


class Streams:
    """Its hooks are bound methods: like built-ins, those take no `self` when a class keeps one."""

    def __init__(self) -> None:
        self._open_files: set[_weakref.ReferenceType[Any]] = set()
        vars(builtins).update(open=self._open)
        vars(io).update(open=builtins.open, FileIO=FileIO)
        vars(os).update(open=self._os_open, read=self._read, write=self._write, close=self._close)
        for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
            vars(sys).update(dict.fromkeys((name, f"__{name}__"), _text(descriptor)))

    def close_files(self) -> None:
        """Python saves a file that was never closed when it exits, and programs rely on that."""
        for reference in list(self._open_files):
            try:
                reference().close()  # type: ignore[union-attr]
            except Exception:
                continue  # Python ignores these too.
        self._open_files.clear()

    def _open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        descriptor = _standard_descriptor(file)
        if descriptor is not None:
            return _binary(descriptor) if "b" in mode else _text(descriptor)
        opened = _plain_open(file, mode, *args, **options)
        if opened.writable():
            self._open_files.add(_weakref.ref(opened, self._open_files.discard))
        return opened

    def _os_open(self, path: Any, *args: Any, **options: Any) -> int:
        descriptor = _standard_descriptor(path)
        return _plain_os_open(path, *args, **options) if descriptor is None else descriptor

    def _read(self, descriptor: int, size: int) -> bytes:
        return keyboard.read(size) if descriptor == 0 else read(descriptor, size)

    def _write(self, descriptor: int, data: bytes) -> int:
        if descriptor not in (1, 2):
            return write(descriptor, data)
        output.write(descriptor, data)
        return len(data)

    def _close(self, descriptor: int) -> None:
        if descriptor not in (0, 1, 2):
            close(descriptor)


def _binary(descriptor: int) -> Any:
    return _Reader(_RawReader()) if descriptor == 0 else _Writer(descriptor)


def _text(descriptor: int) -> io.TextIOWrapper:
    stream = io.TextIOWrapper(
        _binary(descriptor),
        encoding="utf-8",
        errors="backslashreplace",
        newline=None if descriptor == 0 else "\n",
        write_through=True,
    )
    stream.mode = "r" if descriptor == 0 else "w"  # type: ignore[misc]
    return stream


def _standard_descriptor(file: object) -> int | None:
    if isinstance(file, int):
        return file if 0 <= file <= 2 else None
    path = os.fspath(file) if isinstance(file, os.PathLike) else file
    return _DEVICES.get(path) if isinstance(path, str) else None
