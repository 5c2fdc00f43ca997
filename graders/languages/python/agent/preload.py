"""Loads the standard modules that a submission imports once, in the parent of all its forks."""

from __future__ import annotations

import sys

from .sources import source_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from .layout import Layout

# Importing these prints nothing, starts nothing, and keeps nothing of the folder or the input.
_SAFE = (
    "__future__ argparse array asyncio bisect calendar collections collections.abc contextlib copy "
    "csv dataclasses datetime decimal enum fractions functools heapq inspect io itertools json "
    "logging math numbers operator pathlib pickle pprint queue random re statistics string "
    "struct textwrap threading traceback types typing unittest unittest.mock uuid warnings"
)
# The first entry leads to the agent itself.
_LIBRARY_PATH = sys.path[1:]


def preload(layout: Layout) -> None:
    """Does nothing where the code could tell: it looks at sys.modules, or hides a library."""
    sources = layout.sources
    if not layout.has_suite:
        # No standard module imports the package `test`, and many students have a test.py.
        names = {part for source in sources for part in source.place} - {"test"}
        for name in filter(layout.can_hide, names):
            sys.modules.pop(name, None)
        if any(map(layout.is_library, names)) or any("modules" in each.text for each in sources):
            return
    imported = {name for source in sources for name in source.imports}
    for name in _SAFE.split():
        if name in imported:
            __import__(name)


def import_library(name: str) -> ModuleType:
    """For the agent's own use in a fork, where a student's file may have a library's name."""
    own = {key: sys.modules.pop(key) for key, each in list(sys.modules.items()) if source_of(each)}
    path, sys.path = sys.path, _LIBRARY_PATH[:]
    try:
        return __import__(name)
    finally:
        sys.path = path
        sys.modules.update(own)
