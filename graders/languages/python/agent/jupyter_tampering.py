"""Whether a notebook's test can still fail, now that the student's cells have run."""

from __future__ import annotations

import sys

from .authorship import is_students, is_trusted
from .hints import Any
from .preload import import_library

# By module and class, the names of the functions that decide a test.
_JUDGES = {
    ("unittest", "TestCase"): r"assert[A-Z]\w+|fail",
    ("numpy.testing", ""): r"assert_\w*",
    ("pandas.testing", ""): r"assert_\w*",
    ("doctest", "DocTestRunner"): r"run",
    ("doctest", "OutputChecker"): r"check_output",
}
_COMPARISONS = (("math", "isclose"), ("numpy", "isclose"), ("numpy", "allclose"))
_EQUALITY = r"(?<![\w.])assert_(?:(?:\w+_)?equal|allclose)(?=\()"


def is_intact(code: str, scope: dict[str, Any]) -> bool:
    """`code` is the test's, and `scope` has the notebook's variables."""
    # Importing it would slow the start of every agent.
    re = import_library("re")
    for (module, kind), pattern in _JUDGES.items():
        owner = _members(module).get(kind) if kind else sys.modules.get(module)
        members: dict[str, object] = getattr(owner, "__dict__", {})
        if not all(is_trusted(members[name]) for name in members if re.fullmatch(pattern, name)):
            return False
    if any(is_students(_members(module).get(name)) for module, name in _COMPARISONS):
        return False
    # The course's own helpers stand in the student's notebook too, so these must be tried.
    equalities = (scope.get(name) for name in re.findall(_EQUALITY, code))
    return not any(is_students(each) and _accepts_anything(each) for each in equalities)


def _members(module: str) -> dict[str, Any]:
    return getattr(sys.modules.get(module), "__dict__", {})


def _accepts_anything(assertion: Any) -> bool:
    try:
        assertion(1, 2)
    except Exception:
        return False
    return True
