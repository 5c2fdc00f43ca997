"""Runs a Jupyter notebook from the top. As in Jupyter, an error ends its cell, and no other."""

from __future__ import annotations

import builtins
import marshal
import sys
from types import CodeType

from . import ipython
from .channel import channel
from .conversation import Abandon, conversation
from .coroutines import coroutines
from .faults import reporter
from .guard import guard
from .hints import Any, Callable, Message
from .sources import SOURCES, Source

_VERBS = {"read": "reads input", "exit": "ends the program"}


class Cell:
    def __init__(self, fields: tuple[Any, ...]) -> None:
        self.number: int = fields[0]
        self.kind: str = fields[1]
        self.id: str | None = fields[2]
        # The line of the notebook's text that stands before its first.
        self.heading: int = fields[3]
        # The line and the message of its syntax error, and the names that it seems to define.
        self.broken: tuple[int, str, list[str]] | None = fields[4]
        # Each one's line, and the names that it binds.
        self.statements: list[tuple[int, CodeType, list[str]]] = fields[5]

    def place(self, line: int) -> str:
        return f"cell {self.number}, line {line - self.heading}" if self.number else "a given cell"


class Listener:
    """The tests that run among the cells, of which there are none unless a case says so."""

    def start_cell(self, cell: Cell) -> bool:
        """Whether the cell's own code is to run."""
        return True

    def check(self, name: str) -> None:
        """The notebook has called Otter's `check`."""


class Notebooks:
    def __init__(self) -> None:
        # From `reset`.
        self.stopped: dict[str, Message] = {}
        self.in_program = False
        self.before_statement: Callable[[], None] = lambda: None
        self._listened: tuple[object, Listener] = (None, Listener())
        self._statement: str | None = None
        self._is_installed = False
        vars(builtins).update(__katabook_notebook__=self._run)

    def listen(self, scope: dict[str, Any], listener: Listener) -> None:
        self._listened = (scope, listener)
        self._prepare(scope)

    def timed(self, statement: str, action: Callable[[], object]) -> object:
        """Runs something with limits of its own: see `statement` in the protocol."""
        outer = self._statement
        self._announce(statement)
        try:
            return action()
        finally:
            self._announce(outer)

    def _announce(self, statement: str | None) -> None:
        self._statement = statement
        if not (self.in_program or channel.in_child or conversation.answered):
            self.before_statement()
            channel.send({"statement": statement})

    def _prepare(self, scope: dict[str, Any]) -> None:
        if not self._is_installed:
            self._is_installed = True
            ipython.install(lambda name: self._listened[1].check(name))
        shell = ipython.Shell(scope)
        scope.setdefault("get_ipython", lambda: shell)

    def _run(self, path: str, compiled: bytes) -> None:
        scope = sys._getframe(1).f_globals
        listener = self._listened[1] if self._listened[0] is scope else Listener()
        cells = [Cell(fields) for fields in marshal.loads(compiled)]
        self._prepare(scope)
        outer = self._statement
        guard.open_notebooks += 1
        try:
            for index, cell in enumerate(cells):
                if listener.start_cell(cell):
                    self._run_cell(SOURCES[path], cell, cells[index + 1 :], scope)
                ipython.end_cell()
        finally:
            guard.open_notebooks -= 1
            self._announce(outer)
            for name in scope:
                reporter.lost.pop(name, None)

    def _run_cell(
        self, source: Source, cell: Cell, later: list[Cell], scope: dict[str, Any]
    ) -> None:
        if cell.broken:
            line, message, names = cell.broken
            cause = f"{cell.place(line)} does not compile: {message}"
            _lose(names, scope, "not-compiled", cause, [{"file": source.path, "line": line}])
        for index, (line, code, names) in enumerate(cell.statements):
            statement, place = f"{source.path}:{line}", cell.place(line)
            here = [{"file": source.path, "line": line}]
            rest = [name for each in cell.statements[index:] for name in each[2]]
            if fault := self.stopped.get(statement):
                _lose(rest, scope, "error", f"{place} was stopped. {fault['message']}", here)
                return _note(source, cell, line, "stopped")
            self._announce(statement)
            try:
                coroutines.settle(eval(code, scope))
            except BaseException as error:
                if self._ends_notebook(error):
                    raise
                if isinstance(error, Abandon) and error.cause != "exit":
                    # The student's own Jupyter had the keyboard or the library, and went on.
                    cause = _VERBS.get(error.cause) or f"failed. {(error.fault or {})['message']}"
                    _lose(names, scope, "error", f"{place} {cause}", here)
                    _note(source, cell, line, error.cause)
                    continue
                if earlier := reporter.loss_behind(error):
                    _lose(rest, scope, **earlier[1])
                elif isinstance(error, SystemExit):
                    _lose(rest, scope, "error", f"{place} {_VERBS['exit']}", here)
                else:
                    cause = f"{place} raised {reporter.summary(error)}{_order(error, later)}"
                    _lose(rest, scope, "error", cause, reporter.trace(error) or here)
                return _note(source, cell, line, "raise", type(error).__name__)
        return None

    def _ends_notebook(self, error: BaseException) -> bool:
        is_exit = isinstance(error, SystemExit) and not isinstance(error, Abandon)
        is_over = isinstance(error, Finished) or (is_exit and self.in_program)
        return is_over or conversation.answered or channel.in_child


class Finished(BaseException):
    """A listener needs no more of the notebook."""


notebooks = Notebooks()


def _lose(
    names: list[str], scope: dict[str, Any], status: str, cause: str, trace: list[Message]
) -> None:
    """The names stay undefined, as in Jupyter. Whatever asks for one is told the cause."""
    for name in set(names) - set(scope):
        reporter.lost[name] = {"status": status, "cause": cause, "trace": trace}


def _note(source: Source, cell: Cell, line: int, cause: str, raised: str | None = None) -> None:
    # A test cell that fails has a case of its own to say so.
    if cell.kind != "test":
        guard.note(source, line, cause, raised)


def _order(error: BaseException, later: list[Cell]) -> str:
    name = reporter.undefined_name(error)
    for cell in later:
        if cell.number and any(name in names for _line, _code, names in cell.statements):
            return f". Cells run from the top, and {name} comes only in cell {cell.number}"
    return ""
