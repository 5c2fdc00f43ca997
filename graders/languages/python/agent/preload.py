"""Loads the modules that a submission imports once, in the parent of all its forks."""

from __future__ import annotations

import sys
from types import ModuleType

from . import packages
from .layout import Layout
from .sources import SOURCES, source_of

# Importing these prints nothing, starts nothing, and keeps nothing of the folder or the input.
_SAFE = (
    "__future__ argparse array ast asyncio base64 bisect calendar cmath collections "
    "collections.abc concurrent.futures configparser contextlib copy csv dataclasses datetime "
    "decimal difflib doctest enum fileinput fractions functools getpass glob graphlib hashlib "
    "heapq importlib inspect json locale logging math numbers operator pathlib pickle pprint queue "
    "random re runpy secrets shlex shutil signal statistics string struct subprocess tempfile "
    "textwrap threading timeit traceback types typing unicodedata unittest unittest.mock uuid "
    "warnings weakref"
)
# The first entry leads to the agent itself.
_LIBRARY_PATH = sys.path[1:]


class _Hidden(BaseException):
    """It is no ImportError, for which a library might have a fallback."""


class _HiddenFinder:
    """Stops the import of a library that would have got a student's file in place of another."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> None:
        if name in self._names:
            raise _Hidden


def preload(layout: Layout) -> None:
    """Leaves out whatever the code could tell from an import of its own."""
    sources = SOURCES.values()
    hidden = {name for source in sources for name in source.place if layout.can_hide(name)}
    for name in hidden:
        sys.modules.pop(name, None)
    imported = {name for source in sources for name in source.imports}
    if "sys.modules" in imported or any(".modules" in source.text for source in sources):
        return
    sys.meta_path.insert(0, _HiddenFinder(hidden))
    for name in filter(imported.__contains__, _SAFE.split()):
        try:
            __import__(name)
        except (_Hidden, ImportError):
            continue
    del sys.meta_path[0]
    # An import of a package that was stopped halfway cannot be made again.
    if packages.FOLDER and not any(map(layout.is_library, hidden)):
        packages.import_ahead(imported)


def import_library(name: str) -> ModuleType:
    """For the agent's own use in a fork, where a student's file may have a library's name."""
    own = {key: sys.modules.pop(key) for key, each in list(sys.modules.items()) if source_of(each)}
    path, sys.path = sys.path, _LIBRARY_PATH[:]
    try:
        return __import__(name)
    finally:
        sys.path = path
        sys.modules.update(own)
