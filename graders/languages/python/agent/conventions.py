"""What gradescope-utils and TestMyCode leave on a test. The grader decides what it means."""

from __future__ import annotations

import inspect
import math
import sys
from typing import Any

from .hints import Message
from .sources import FOLDER

# By the name of a decorator of gradescope-utils, the attribute that it sets.
_ATTRIBUTES = {
    "weight": "__weight__",
    "visibility": "__visibility__",
    "hide_errors": "__hide_errors__",
    "number": "__number__",
    "leaderboard": "__leaderboard_column__",
}


def marks_of(item: Any) -> list[Any]:
    """As `ListedTest` in the protocol has them."""
    found = {name: getattr(item.obj, key, None) for name, key in _ATTRIBUTES.items()}
    marks = {name: [value] for name, value in found.items() if value is not None}
    if marks and (docstring := (item.obj.__doc__ or "").strip()):
        marks["docstring"] = [docstring.splitlines()[0].strip()]
    if item.cls and (tmc := _module("tmc.points")):
        owner = f"{item.cls.__module__}.{item.cls.__name__}"
        register = tmc.point_register
        marks["points"] = [*register["test"][f"{owner}.{item.name}"], *register["suite"][owner]]
    return [
        [name, [[str(place), str(value)] for place, value in enumerate(values)]]
        for name, values in marks.items()
    ]


def gives_own_score(item: Any) -> bool:
    """Whether `partial_credit` wraps the test."""

    def is_wrapper(function: Any) -> bool:
        return "set_score" in getattr(getattr(function, "__code__", None), "co_freevars", ())

    return is_wrapper(inspect.unwrap(item.obj, stop=is_wrapper))


def score_of(test: object) -> Message:
    """What the test has given to `set_score` so far, as part of a reply."""
    score = getattr(test, "__score__", None)
    try:
        return {} if score is None else {"score": float(score) if math.isfinite(score) else 0}
    except (TypeError, OverflowError):
        return {"score": 0}


def point_to_submission() -> None:
    """`check_submitted_files` looks in Gradescope's own folder by default."""
    if files := _module("autograder_utils.files"):
        files.SUBMISSION_BASE = FOLDER
        files.check_submitted_files.__defaults__ = (FOLDER,)


def _module(ending: str) -> Any:
    """A course may keep its own copy of a library, in any folder."""
    names = (name for name in list(sys.modules) if f".{name}".endswith(f".{ending}"))
    return sys.modules.get(next(names, ""))
