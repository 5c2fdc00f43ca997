"""Lists and runs the tests of a pytest file, which is loaded anew for each."""

from __future__ import annotations

import json
import re
from collections import Counter
from posixpath import basename
from types import ModuleType
from typing import Any

from . import conventions, doctests
from .authorship import is_students
from .conversation import conversation
from .faults import Fault, reporter
from .guard import guard
from .hints import Message
from .importer import importer
from .pytest_session import Chooser, Host, Session, is_assertion, is_disabled, switch_on_skipped
from .sources import SOURCES, Source
from .suite_code import expected_sides
from .suite_loader import SuiteLoader
from .tampering import Framework
from .unavailable import Unavailable

_MAX_SHOWN = 10_000
# A student has no way to give pytest these options.
_ADVICE = re.compile(r"\n *Use -v to get .*|, use '-vv' to show|\n +$", re.MULTILINE)


class Suites:
    def __init__(self) -> None:
        self._loader = SuiteLoader()
        switch_on_skipped()
        if any("__katabook_doctest__" in each.text for each in SOURCES.values() if each.is_suite):
            doctests.install()
        self._framework = Framework()
        self._is_tampered = False

    def perform(self, request: Message) -> Message:
        source = SOURCES[request["file"]]
        try:
            if request["op"] == "tests":
                return self._list(source)
            return self._run(source, request, *json.loads(request["id"]))
        except Exception as error:
            # Unless it is a limit, or passed through a hook in the suite, it is ours or pytest's.
            reply = reporter.describe(error)
            if "fault" in reply or reply["thrown"]["trace"]:
                return reply
            return {"broken": f"pytest failed: {reporter.summary(error)}"}

    def _list(self, source: Source) -> Message:
        tests: list[Any] = []

        def note(items: list[Any]) -> list[Any]:
            # `from solution import *` also brings in any tests that the solution has.
            items = [item for item in items if not (source.from_course and is_students(item.obj))]
            for identity, name, item in zip(_identities(items), _titles(items), items):
                title = getattr(item.obj, "__katabook_title__", name)
                marks = conventions.marks_of(item)
                more = [is_disabled(item), marks] if marks else [True] if is_disabled(item) else []
                tests.append([json.dumps(identity), title, *more])
            return []

        session = self._session(source, note)
        for fault in self._loader.undefined.values():
            return {"fault": fault}
        return {"value": tests} if session.failed is None else self._failure(session, source)

    def _run(self, source: Source, request: Message, name: str, index: int, count: int) -> Message:
        chosen: list[Any] = []

        def choose(items: list[Any]) -> list[Any]:
            # A parameter's id may quote a random number, or a value from the student's code.
            cases = [item for item in items if _function(_name(item)) == _function(name)]
            placed = cases[index : index + 1] if len(cases) == count else []
            chosen.extend([item for item in cases if _name(item) == name][:1] or placed)
            guard.start_running(source, request)
            if chosen and conventions.gives_own_score(chosen[0]):
                test = chosen[0].obj
                conversation.additions = lambda: conventions.score_of(test)
                self._loader.lets_tests_catch = True
            return chosen

        session = self._session(source, choose, path := _function(name).split("::"))
        if source.from_course and chosen and session.passed:
            # A replaced runner may report a pass without having run the test.
            self._is_tampered |= not self._framework.is_unchanged()
        if self._is_tampered:
            return {"tampered": True}
        if fault := self._loader.undefined.get((source.path, path[0])):
            return {"fault": fault}
        if session.failed is not None:
            return self._failure(session, source)
        if not chosen:
            raise Fault("not-found", f"With this code, the suite does not have the test {name}.")
        if session.exceeded:
            message = f"The code went over the test's own time limit: {session.exceeded:g} s."
            raise Fault("timeout", message)
        if session.passed and session.skipped is None:
            return {"value": None}
        message = session.skipped or "The test did not run."
        return {
            "thrown": {"types": ["Skipped"], "message": message, "trace": [], "outcome": "skipped"}
        }

    def _session(self, source: Source, choose: Chooser, only: list[str] | None = None) -> Session:
        try:
            plugins = [_plugin(importer.load(each.place)) for each in self._conftests(source)]
            session = Session(importer.load(source.place), choose, only)
        except BaseException as error:
            raise Fault(**self._loader.fault_of(error)) from None
        conventions.point_to_submission()
        session.use = self._loader.use
        if source.from_course:
            session.examine = self._examine
        session.run(Host.shared or Host(), plugins)
        return session

    def _examine(self, item: Any) -> None:
        try:
            self._is_tampered |= not self._framework.is_intact(item)
        except Exception:
            self._is_tampered = True

    def _conftests(self, suite: Source) -> list[Source]:
        """Outermost first. A student's serves only that student's own tests."""
        own = [
            source
            for source in sorted(SOURCES.values(), key=lambda source: len(source.place))
            if source.is_suite
            and source.place[-1] == "conftest"
            and (source.from_course or not suite.from_course)
        ]
        # A suite may have been taken out of the folder that it shared with its conftest.py.
        return [
            c for c in own if suite.path.startswith(c.path.removesuffix(basename(c.path)))
        ] or own

    def _failure(self, session: Session, source: Source) -> Message:
        error = session.error
        if error is None:
            thrown = {"types": ["Failed"], "message": session.failed, "trace": []}
            return {"thrown": {**thrown, "outcome": "failed"}}
        if isinstance(error, SystemExit):
            raise error
        if fault := self._loader.absence(error) or self._loader.misfit(error):
            return {"fault": fault}
        reply = reporter.describe(error)
        if "thrown" in reply and is_assertion(error):
            message = _ADVICE.sub("", reply["thrown"]["message"])
            reply["thrown"].update(
                outcome="failed", message=message, **_sides(session, source, reply["thrown"])
            )
        elif "thrown" in reply and hasattr(error, "formatrepr"):
            reply["thrown"]["message"] = f"There is no fixture {getattr(error, 'argname', '')}."
        if "thrown" in reply:
            reply["thrown"].update(vars(error).get("__katabook_example__", {}))
        return reply


def _plugin(conftest: ModuleType) -> ModuleType:
    """With no file, so that pytest does not confine its fixtures to a folder."""
    plugin = ModuleType(f"course_{conftest.__name__}")
    for name, value in vars(conftest).items():
        if not name.startswith("__") and type(value) is not Unavailable:
            setattr(plugin, name, value)
    return plugin


def _sides(session: Session, source: Source, thrown: Message) -> Message:
    where = thrown["trace"][0] if thrown["trace"] else {}
    if not session.compared or where.get("file") != source.path:
        return {}
    side = expected_sides(source.text).get(where["line"])
    if side is None:
        return {}
    try:
        shown = [repr(value)[:_MAX_SHOWN] for value in session.compared]
    except Exception:
        return {}
    return {"expected": shown[side], "actual": shown[1 - side]}


def _identities(items: list[Any]) -> list[tuple[str, int, int]]:
    """Each test's name, its place among the cases of its function, and their number."""
    names = [_name(item) for item in items]
    counts, seen = Counter(map(_function, names)), Counter[str]()
    identities = []
    for name in names:
        identities.append((name, seen[_function(name)], counts[_function(name)]))
        seen[_function(name)] += 1
    return identities


def _titles(items: list[Any]) -> list[str]:
    """A class that holds every test tells none from another."""
    names = [_name(item) for item in items]
    owners = {_function(name).partition("::")[:2] for name in names}
    shared = "".join(owners.pop()) if len(owners) == 1 else ""
    return [name.removeprefix(shared) if shared.endswith("::") else name for name in names]


def _name(item: Any) -> str:
    name: str = item.nodeid.partition("::")[2]
    return name


def _function(name: str) -> str:
    return name.partition("[")[0]
