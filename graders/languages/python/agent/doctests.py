"""Runs one text's examples with doctest itself. queries/doctests.ts writes the calls to this."""

from __future__ import annotations

import builtins
from typing import Any, Callable

from .preload import import_library
from .unavailable import require


def install() -> None:
    """doctest loads the debugger and much else, so only a suite that needs it pays for it."""
    doctest = import_library("doctest")
    vars(builtins).update(__katabook_doctest__=lambda *facts: _test_of(doctest, *facts))


def _test_of(
    doctest: Any, name: str, file: str, line: int, scope: Any, text: str
) -> Callable[[], None]:
    """`scope` is a module, a module's variables, or None for a text file."""

    def test() -> None:
        names = {"__name__": "__main__"} if scope is None else require(scope)
        variables = dict(names if isinstance(names, dict) else vars(names))
        examples = doctest.DocTestParser().get_doctest(text, variables, name, file, line)
        error: BaseException
        try:
            doctest.DebugRunner(verbose=False).run(examples)
            return
        except doctest.DocTestFailure as failure:
            error, example = AssertionError("The example gave another result."), failure.example
            details = {"expected": example.want.rstrip("\n"), "actual": failure.got.rstrip("\n")}
        except doctest.UnexpectedException as failure:
            error, example, details = failure.exc_info[1], failure.example, {}
        details["call"] = f"{example.source.strip()}  ({file}:{line + example.lineno})"
        vars(error)["__katabook_example__"] = details
        raise error

    vars(test)["__katabook_title__"] = name
    return test
