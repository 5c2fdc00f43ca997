"""The standard streams as the student's code sees them, by whichever way it reaches them."""

from __future__ import annotations

import _weakref
import builtins
import io
import os
import sys
from io import FileIO
from os import close, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .conversation import Conversation
    from .guard import Guard
    from .output import Output

_DEVICES = {
    path: descriptor
    for descriptor, name in enumerate(("stdin", "stdout", "stderr"))
    for path in (f"/dev/{name}", f"/dev/fd/{descriptor}", f"/proc/self/fd/{descriptor}")
}


class Keyboard:
    """Gives at most a line for each read, so that no reader's buffer takes another's input."""

    def __init__(self, conversation: Conversation, guard: Guard) -> None:
        self._conversation = conversation
        self._guard = guard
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
        self._typed = io.BytesIO(rest[write(writer, rest) :])
        os.dup2(reader, 0)
        close(reader)
        close(writer)

    def type(self, text: str, end: bool) -> None:
        self._typed = io.BytesIO(self._typed.read() + text.encode("utf-8", "replace"))
        self._ended = end

    def read(self, size: int) -> bytes:
        conversation = self._conversation
        self._guard.check("read")
        if self._is_lent:
            self._is_lent = False
            self._typed = io.BytesIO(FileIO(0, closefd=False).readall() + self._typed.read())
        while True:
            line = self._typed.readline(size)
            if line or size == 0 or self._ended or conversation.channel.in_child:
                return line
            conversation.ask_for_input()


class _RawReader(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, keyboard: Keyboard) -> None:
        self._read = keyboard.read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        line = self._read(len(buffer))
        buffer[: len(line)] = line
        return len(line)


class _Reader(io.BufferedReader):
    def close(self) -> None:
        """Later reads go on working."""


class _Writer(io.BufferedIOBase):
    closed = False

    def __init__(self, output: Output, descriptor: int) -> None:
        self._write = output.write
        self._descriptor = descriptor
        self.name = "<stdout>" if descriptor == 1 else "<stderr>"
        self.raw = self

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        self._write(self._descriptor, data)
        return len(data)

    def close(self) -> None:
        """Later writes go on working."""


class Streams:
    def __init__(self, conversation: Conversation, guard: Guard) -> None:
        self.keyboard = Keyboard(conversation, guard)
        self._output = conversation.output
        self._open_files: set[_weakref.ReferenceType[Any]] = set()
        self._hook_files()
        self._hook_descriptors()
        for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
            stream = self._text(descriptor)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def close_files(self) -> None:
        """Python saves a file that was never closed when it exits, and programs rely on that."""
        for reference in list(self._open_files):
            try:
                reference().close()  # type: ignore[union-attr]
            except Exception:
                continue  # Python ignores these too.
        self._open_files.clear()

    def _binary(self, descriptor: int) -> Any:
        if descriptor == 0:
            return _Reader(_RawReader(self.keyboard))
        return _Writer(self._output, descriptor)

    def _text(self, descriptor: int) -> io.TextIOWrapper:
        stream = io.TextIOWrapper(
            self._binary(descriptor),
            encoding="utf-8",
            errors="backslashreplace",
            newline=None if descriptor == 0 else "\n",
            write_through=True,
        )
        stream.mode = "r" if descriptor == 0 else "w"  # type: ignore[misc]
        return stream

    def _hook_files(self) -> None:
        real_open, real_file = io.open, io.FileIO
        binary = self._binary

        def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
            descriptor = _standard_descriptor(file)
            if descriptor is not None:
                return binary(descriptor) if "b" in mode else self._text(descriptor)
            opened = real_open(file, mode, *args, **options)
            if opened.writable():
                self._open_files.add(_weakref.ref(opened, self._open_files.discard))
            return opened

        class FileIO(io.FileIO):
            def __new__(cls, file: Any, *_args: Any, **_options: Any) -> Any:
                descriptor = _standard_descriptor(file)
                return real_file.__new__(cls) if descriptor is None else binary(descriptor)

        vars(builtins).update(open=_Builtin(open_file))
        vars(io).update(open=builtins.open, FileIO=FileIO)

    def _hook_descriptors(self) -> None:
        real_open, real_read, real_write, real_close = os.open, os.read, os.write, os.close

        def open_path(path: Any, *args: Any, **options: Any) -> int:
            descriptor = _standard_descriptor(path)
            return real_open(path, *args, **options) if descriptor is None else descriptor

        def read(descriptor: int, size: int) -> bytes:
            return self.keyboard.read(size) if descriptor == 0 else real_read(descriptor, size)

        def write(descriptor: int, data: bytes) -> int:
            if descriptor not in (1, 2):
                return real_write(descriptor, data)
            self._output.write(descriptor, data)
            return len(data)

        def close(descriptor: int) -> None:
            if descriptor not in (0, 1, 2):
                real_close(descriptor)

        for name, hook in dict(open=open_path, read=read, write=write, close=close).items():
            setattr(os, name, _Builtin(hook))


class _Builtin:
    """Like the function that it replaces, it takes no `self` when a class keeps it as a field."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._function(*args, **options)


def _standard_descriptor(file: object) -> int | None:
    if isinstance(file, int):
        return file if 0 <= file <= 2 else None
    path = os.fspath(file) if isinstance(file, os.PathLike) else file
    return _DEVICES.get(path) if isinstance(path, str) else None
