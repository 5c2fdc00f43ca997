"""Runs a notebook's cells in one scope, where the submission's names need no import."""

from __future__ import annotations

import builtins
import marshal

from . import catalog
from .coroutines import coroutines
from .faults import Fault, reporter
from .hints import Any, Callable, Message
from .importer import importer
from .members import show
from .names import loosely
from .sources import SOURCES, Source

_MAX_SHOWN = 100_000


class _Builtins(dict[str, object]):
    """Python looks here last, so a file is loaded only when a cell reaches one of its names."""

    def __init__(self, find: Callable[[str], object]) -> None:
        super().__init__(vars(builtins))
        self._find = find

    def __missing__(self, name: str) -> object:
        self[name] = self._find(name)
        return self[name]


class Cells:
    def __init__(self) -> None:
        self._sources = sorted(SOURCES.values(), key=lambda source: not source.expected)
        self._scope: dict[str, Any] = {}

    def run(self, cell: Message) -> Message:
        if not self._scope:
            # Cells import as a file at the top of the submission would.
            self._scope = vars(importer.main_module(Source({"path": "notebook.py"})))
            self._scope["__builtins__"] = _Builtins(self._find)
        reporter.paths[cell["name"]] = cell["name"]
        statements, last = marshal.loads(bytes.fromhex(cell["code"]))
        exec(statements, self._scope)
        value = coroutines.settle(eval(last, self._scope)) if last else None
        if value is None:
            return {"value": None}
        text = show(value)
        return {"value": text[:_MAX_SHOWN] + ("..." if len(text) > _MAX_SHOWN else "")}

    def _find(self, name: str) -> object:
        """Raises KeyError, which Python turns into the usual NameError."""
        try:
            found = self._named(name)
        except KeyError as error:
            # This one came from loading a file, and must not pass for a missing name.
            raise Fault(**reporter.describe(error)["fault"]) from None
        if not found:
            raise KeyError(name)
        return found[0]

    def _named(self, name: str) -> list[object]:
        classes = [kind for source in self._sources for kind in source.simple_classes]
        if name in classes:
            return [catalog.find_class(name)]
        for source in self._sources:
            if _seems_to_define(source, name):
                scope = vars(importer.load(source.place))
                if name in scope:
                    return [scope[name]]
        # Beside a class Rook, `rook` is far more likely a forgotten variable than its module.
        if loosely(name) not in map(loosely, classes) and catalog.has_class(name):
            return [catalog.find_class(name)]
        return []


def _seems_to_define(source: Source, name: str) -> bool:
    """A function or a CONSTANT. It goes by the text, so that a broken file can say what broke."""
    starts = [f"def{name}(", f"def{name}[", f"asyncdef{name}("]
    if name.isupper():
        starts += [f"{name}=", f"{name}:"]
    return any(
        line.replace(" ", "").startswith(tuple(starts))
        for line in source.text.split("\n")
        if name in line and not line[0].isspace()
    )
