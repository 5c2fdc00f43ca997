"""Whether a test can still fail, now that the student's code has run in its process."""

# pytest is the machine's, and not at hand where types are checked.
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import builtins
import inspect
import sys
import unittest
from typing import Any, Callable

import pytest

from .authorship import is_function, is_students, is_trusted

# These decide a test's outcome, together with the classes that they define.
_MODULES = (
    *("unittest", "unittest.case", "unittest.result", "pytest", "_pytest.outcomes"),
    *("_pytest.python", "_pytest.python_api", "_pytest.raises", "_pytest.reports"),
    *("_pytest.runner", "_pytest.unittest", "doctest"),
)
# These hold assertions, and are loaded only by the tests that use them.
_LIBRARIES = ("numpy.testing", "pandas.testing")
# What `from solution import *` must not bring into a test file.
_IMPORTED = ("pytest", "unittest", "raises", "approx", "TestCase")
_MUST_FAIL: dict[str, tuple[object, ...]] = {
    "assertEqual": (1, 2),
    "assertNotEqual": (1, 1),
    "assertAlmostEqual": (1.0, 2.0),
    "assertTrue": (False,),
    "assertFalse": (True,),
    "assertIs": (1, None),
    "assertIsNone": (1,),
    "assertIsNotNone": (None,),
    "assertIn": (1, ()),
    "assertNotIn": (1, (1,)),
    "assertIsInstance": (1, str),
    "assertLess": (2, 1),
    "assertGreater": (1, 2),
    "assertRaises": (ValueError, int),
    "fail": (),
}
_FAILURES = (AssertionError, pytest.fail.Exception)


class Framework:
    """pytest and unittest, as they were before any of the student's code ran."""

    def __init__(self) -> None:
        self._modules = {name: sys.modules[name] for name in _MODULES if name in sys.modules}
        owners: list[object] = [*self._modules.values()]
        for name, module in self._modules.items():
            kinds = (each for each in vars(module).values() if isinstance(each, type))
            owners += [kind for kind in kinds if kind.__module__ == name]
        self._members = [(vars(owner), dict(vars(owner))) for owner in owners]
        functions = (each for each in vars(unittest.TestCase).values() if is_function(each))
        self._codes = [(each, each.__code__) for each in functions]

    def is_intact(self, item: Any) -> bool:
        used = [inspect.unwrap(item.obj), *map(vars(item.module).get, _IMPORTED)]
        test = getattr(item.obj, "__self__", None)
        return self.is_unchanged() and not any(map(is_students, used)) and _can_fail(test)

    def is_unchanged(self) -> bool:
        """Other than by the course's own code, or by another library."""
        replacements = [
            now.get(name)
            for now, before in self._members
            for name, value in before.items()
            if now.get(name) is not value and callable(value)
        ]
        for module in filter(None, map(sys.modules.get, _LIBRARIES)):
            replacements += [v for name, v in vars(module).items() if name.startswith("assert_")]
        return (
            builtins.AssertionError is _FAILURES[0]
            and all(sys.modules.get(name) is module for name, module in self._modules.items())
            and all(function.__code__ is code for function, code in self._codes)
            and all(map(is_trusted, replacements))
        )


def _can_fail(test: object) -> bool:
    plain = unittest.TestCase()
    if isinstance(test, unittest.TestCase):
        # A test's class may have assertions of its own, which may do anything when they are called.
        names = [name for name in dir(plain) if name.startswith("assert")]
        if not all(is_trusted(getattr(test, name)) for name in [*names, "fail"]):
            return False
    return (
        all(_fails(getattr(plain, name), *args) for name, args in _MUST_FAIL.items())
        and _fails(pytest.fail)
        and _fails(_expect_error)
        and 2.0 not in [pytest.approx(1.0)]
    )


def _expect_error() -> None:
    with pytest.raises(ValueError):
        pass


def _fails(assertion: Callable[..., object], *args: object) -> bool:
    try:
        assertion(*args)
    except _FAILURES:
        return True
    return False
