"""The files of a build."""

from __future__ import annotations

import marshal
import os
from types import CodeType, ModuleType

from .hints import Any, Message

# A module's or a folder's place in the submission, such as ("models", "person").
Place = tuple[str, ...]

FOLDER = os.getcwd()
# By path. The server fills it from the request `load`.
SOURCES: dict[str, Source] = {}


class Source:
    def __init__(self, data: dict[str, Any]) -> None:
        self.path: str = data["path"]
        self.shown_as: str = data.get("shownAs", self.path)
        self.file = _file_of(self.path)
        self.place = place_of(self.path)
        # As it lies in the working folder, with a stub for each function that does not compile.
        self.text: str = data.get("text", "")
        self.from_course: bool = data.get("fromCourse", False)
        self.expected: bool = data.get("expected", False)
        self.is_suite: bool = data.get("isSuite", False)
        self.runs_skipped: bool = data.get("runsSkipped", False)
        self.is_program: bool = data.get("isProgram", True)
        self.classes: list[str] = data.get("classes", [])
        self.simple_classes = [dotted.rpartition(".")[2] for dotted in self.classes]
        self.imports: list[str] = data.get("imports", [])
        self._errors: list[dict[str, Any]] = data.get("errors", [])
        self._import_handlers: list[list[int]] = data.get("importHandlers", [])
        # None if the file as a whole does not compile.
        self.code: CodeType | None = (
            marshal.loads(bytes.fromhex(data["code"])) if "code" in data else None
        )

    def catches_import_error(self, line: int) -> bool:
        return any(first <= line <= last for first, last in self._import_handlers)

    def not_compiled(self, index: int) -> Message:
        error = self._errors[index]
        place: Message = {key: error[key] for key in ("line", "column") if key in error}
        message = f"{self.shown_as} does not compile. Line {error['line']}: {error['message']}"
        trace = [{"file": self.path, **place}]
        return {"status": "not-compiled", "message": message, "trace": trace}


def _file_of(path: str) -> str:
    """Windows 10 takes a name such as aux.py for a device, except in a path with this prefix."""
    file = os.path.join(FOLDER, *path.split("/"))
    return f"\\\\?\\{file}" if os.path.abspath(file).startswith("\\\\.\\") else file


def source_of(module: object) -> Source | None:
    """None for anything but the module of one of the build's files."""
    loader = vars(module).get("__loader__") if issubclass(type(module), ModuleType) else None
    source = getattr(loader, "source", None)
    return source if isinstance(source, Source) else None


def place_of(path: str) -> Place:
    place = tuple(path.rpartition(".")[0].split("/"))
    return place[:-1] if place[-1] == "__init__" and len(place) > 1 else place
