"""Loads test files. What the student's code lacks becomes a stand-in that fails whoever uses it."""

from __future__ import annotations

import ast
import builtins
import os
import re
import sys
from types import FunctionType
from typing import Any, Callable

from .conversation import conversation
from .faults import Fault, not_found, reporter
from .guard import guard
from .hints import Message
from .importer import importer
from .signatures import signature
from .sources import SOURCES, Source, source_of
from .suite_code import compile_suite
from .unavailable import Unavailable, require

_NO_NAME = re.compile(r"cannot import name '(\w+)' from '([\w.]+)'")
_NO_ATTRIBUTE = re.compile(
    r"(?:module |type object )?'([\w.]+)' (?:object )?has no attribute '(\w+)'"
)
_MISFIT = re.compile(r"([\w.]+)\(\) (?:takes|missing|got) ")
_NO_VARIABLE = re.compile(r"name '(\w+)' is not defined")


class SuiteLoader:
    def __init__(self) -> None:
        self._statements = {
            source.path: compile_suite(source.path, source.text)
            for source in SOURCES.values()
            if source.is_suite and source.code
        }
        # By file and name, the functions and classes that could not be defined.
        self.undefined: dict[tuple[str, str], Message] = {}
        # A test that gives partial credit decides for itself what a missing name costs.
        self.lets_tests_catch = False
        importer.execute_suite = self._execute
        vars(builtins).update(
            __katabook_lost__=self._lost,
            __katabook_use__=self.use,
            __katabook_sift__=self._sift,
            __katabook_sifted__=self._sifted,
        )

    def use(self, value: object) -> object:
        """While tests are only being declared, a stand-in may be passed around."""
        return value if guard.imports else require(value)

    def fault_of(self, error: BaseException) -> Message:
        """For an error that is no test's own doing."""
        fault: Message | None = self.absence(error) or reporter.describe(error).get("fault")
        message = f"Before the test could run, it met {reporter.summary(error)}"
        return fault or {"status": "error", "message": message, "trace": reporter.trace(error)}

    def absence(self, error: BaseException) -> Message | None:
        """The fault, if a test file asked for something that the student's code does not have."""
        trace = reporter.trace(error)
        fault = _absent(error) if _suite_at(trace) else None
        return {"trace": trace, **fault.fault} if fault else None

    def misfit(self, error: BaseException) -> Message | None:
        """The fault, if a test's call does not fit the student's function."""
        match = _MISFIT.match(str(error)) if type(error) is TypeError else None
        trace = reporter.trace(error)
        if not match or not (asker := _suite_at(trace)):
            return None
        calls = _calls_at(asker.text, trace[0]["line"])
        name = match[1]
        if name == "__init__":
            # Before 3.10, Python's message names a method without its class.
            classes = {kind for source in SOURCES.values() for kind in source.classes}
            name = next((f"{called}.{name}" for called in calls if called in classes), name)
        found = {
            signature(each) for module in _tested_modules() for each in _functions(module, name)
        }
        if not found:
            return None
        called = name.removesuffix(".__init__").rpartition(".")[2]
        wanted = f"The tests call {calls.get(called, called)}"
        message = f"{wanted}, but it is defined as {' and as '.join(sorted(found))}."
        return {"status": "not-found", "message": message, "trace": trace}

    def _execute(self, source: Source, scope: dict[str, Any]) -> None:
        # The file is not laid, but a path that starts from `__file__` leads through its folder.
        os.makedirs(os.path.dirname(source.file), exist_ok=True)
        for code, variables, definition in self._statements[source.path]:
            try:
                exec(code, scope)
            except BaseException as error:
                if conversation.answered or not (variables or definition):
                    raise
                scope.update(dict.fromkeys(variables, self._lost()))
                if definition:
                    self.undefined[source.path, definition] = self.fault_of(error)

    def _lost(self) -> Unavailable:
        """Stands for what the exception being handled has prevented."""
        error = sys.exc_info()[1]
        if conversation.answered or error is None:
            raise
        fault = self.fault_of(error)
        # A test's id may quote the name.
        return guard.stand_in(fault, __name__=fault.get("wanted", "unavailable"))

    def _sift(self) -> None:
        error = sys.exc_info()[1]
        if error and not self.lets_tests_catch and (fault := self.absence(error)):
            guard.fail(fault)

    def _sifted(self, function: Callable[..., object]) -> Callable[..., object]:
        def call(*args: object, **options: object) -> object:
            try:
                return function(*args, **options)
            except (AttributeError, NameError):
                self._sift()
                raise

        return call


def _suite_at(trace: list[Message]) -> Source | None:
    source = SOURCES.get(trace[0]["file"]) if trace else None
    return source if source and source.is_suite else None


def _absent(error: BaseException) -> Fault | None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        own = [each.place[-1] for each in SOURCES.values() if not each.from_course]
        message = f"The tests import {error.name}, but no such module was found."
        return not_found(message, error.name, own)
    if isinstance(error, ImportError) and (match := _NO_NAME.match(str(error))):
        return _lacks(match[2], match[1], None)
    if isinstance(error, AttributeError) and (match := _NO_ATTRIBUTE.match(str(error))):
        return _lacks(match[1], match[2], getattr(error, "obj", None))
    if isinstance(error, NameError) and (match := _NO_VARIABLE.match(str(error))):
        found = [name for module in _tested_modules() for name in _public(module)]
        return not_found(f"The tests use {match[1]}, which is not defined.", match[1], found)
    return None


def _lacks(owner: str, name: str, value: object) -> Fault | None:
    module = sys.modules.get(owner)
    if source := _file_of(module):
        return not_found(f"{source.shown_as} has no {name}.", name, _public(module))
    if any(owner in each.simple_classes for each in SOURCES.values() if not each.is_suite):
        return not_found(f"{owner} has no {name}.", name, _public(value))
    return None


def _file_of(module: Any) -> Source | None:
    source = source_of(module)
    return source if source and not source.is_suite else None


def _tested_modules() -> list[object]:
    return [module for module in sys.modules.values() if _file_of(module)]


def _functions(module: object, name: str) -> list[FunctionType]:
    values = list(vars(module).values())
    values += [each for kind in values if isinstance(kind, type) for each in vars(kind).values()]
    functions = (getattr(each, "__func__", each) for each in values)
    return [
        each
        for each in functions
        if type(each) is FunctionType and name in (each.__qualname__, each.__name__)
    ]


def _calls_at(text: str, line: int) -> dict[str, str | None]:
    """The text of each call on a line, by the name that it calls."""
    return {
        getattr(node.func, "id", getattr(node.func, "attr", "")): ast.get_source_segment(text, node)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and node.lineno <= line <= (node.end_lineno or 0)
    }


def _public(value: object) -> list[str]:
    return [name for name in dir(value) if not name.startswith("_")]
