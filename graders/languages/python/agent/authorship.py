"""Whose a function is: the student's, the course's or a library's."""

from __future__ import annotations

import os
import sys
from types import FunctionType, ModuleType

from .faults import reporter
from .hints import Any
from .sources import FOLDER, SOURCES


def is_students(value: object) -> bool:
    source = SOURCES.get(reporter.paths.get(_file_of(value), ""))
    return source is not None and not source.from_course


def is_trusted(value: object) -> bool:
    file = _file_of(value)
    if source := SOURCES.get(reporter.paths.get(file, "")):
        return source.from_course
    return os.path.isabs(file) and not file.startswith(FOLDER + os.sep)


def is_function(value: object) -> bool:
    return type(value) is FunctionType


def _file_of(value: Any) -> str:
    """Where a function, class or module was written. It runs no code of the value's own."""
    if type(value).__name__ in ("method", "staticmethod", "classmethod"):
        value = value.__func__
    if is_function(value):
        return str(value.__code__.co_filename)
    if issubclass(type(value), type):
        value = sys.modules.get(value.__module__)
    return str(vars(value).get("__file__")) if issubclass(type(value), ModuleType) else ""
