"""One session of pytest itself, over one module that is already loaded."""

# pytest is the machine's, and not at hand where types are checked.
# mypy: disable-error-code="import-not-found, untyped-decorator, misc"

from __future__ import annotations

import io
import os
import sys
import tempfile
import unittest
from collections.abc import Generator
from contextlib import redirect_stdout
from pathlib import Path
from time import monotonic, process_time
from types import ModuleType
from typing import Any, Callable

import pytest
from _pytest.config import _prepareconfig
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

from .buffer import Buffer
from .packages import pytest_plugins
from .sources import SOURCES
from .suite_code import compile_suite

# No file in the working folder has a say, and prints go where a program's would.
_OPTIONS = ["--noconftest", "--assert=plain", "--capture=no", "--tb=native", "--no-summary", "-q"]
_UNWANTED = (
    *("cacheprovider", "doctest", "faulthandler", "junitxml", "pastebin"),
    *("threadexception", "unraisableexception"),
)
_PLUGINS = [f"-p{name}" for name in pytest_plugins()]
# Below this, noise would decide whether a test keeps its own time limit.
_LEAST_SECONDS = 0.1

Chooser = Callable[[list[Any]], list[Any]]


class Host:
    """A session that has started and collected nothing. That takes as long as ten tests."""

    # Where the rehearsal has left one, each fork gets a copy of it.
    shared: Host | None = None

    def __init__(self) -> None:
        scratch = os.path.join(tempfile.gettempdir(), "pytest-tmp")
        options = [*_OPTIONS, "-c", os.devnull, f"--rootdir={os.getcwd()}", f"--basetemp={scratch}"]
        options += [f"-pno:{name}" for name in _UNWANTED]
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        # pytest's own report goes to the stream that it finds as it starts.
        with redirect_stdout(io.StringIO()):
            self.config = _prepareconfig(options + _PLUGINS)
            self.config._do_configure()
            self.session = pytest.Session.from_config(self.config)
            self.config.hook.pytest_sessionstart(session=self.session)


class Session:
    """A plugin that collects the module, runs what `choose` picks, and keeps the result."""

    def __init__(self, module: ModuleType, choose: Chooser, only: list[str] | None = None) -> None:
        self._module = module
        self._choose = choose
        self._buffers: list[Any] = []
        # The names of the one function and its classes, where no other need be collected.
        self._only = only
        # Told of each parameter of a test that is about to run.
        self.use: Callable[[object], object] = lambda _value: None
        # Told of the test just before its body runs, and just after.
        self.examine: Callable[[Any], None] = lambda _item: None
        # The test's own time limit, if it went over it.
        self.exceeded: float | None = None
        self.passed = False
        self.skipped: str | None = None
        self.failed: str | None = None
        self.error: BaseException | None = None
        self.compared: tuple[object, object] | None = None
        self._latest_compared: tuple[object, object] | None = None

    def run(self, host: Host, conftests: list[ModuleType]) -> None:
        """The steps of `pytest.main` that follow the start of its session."""
        session, plugins = host.session, host.config.pluginmanager
        earlier = plugins.get_plugins()
        stdout, stderr = sys.stdout, sys.stderr
        try:
            for plugin in (*conftests, self):
                plugins.register(plugin)
            plugins.subset_hook_caller("pytest_sessionstart", earlier)(session=session)
            plugins.hook.pytest_collection(session=session)
            plugins.hook.pytest_runtestloop(session=session)
            if conftests:
                finish = plugins.subset_hook_caller("pytest_sessionfinish", earlier)
                finish(session=session, exitstatus=session.testsfailed)
        except (KeyboardInterrupt, pytest.exit.Exception) as error:
            self._fail("The tests were interrupted.", error)
        except BaseException:
            if self.failed is None:
                raise
        finally:
            sys.stdout, sys.stderr = stdout, stderr

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: Any) -> bool:
        file = _LoadedFile.from_parent(session, path=Path(self._module.__file__ or ""))
        file.loaded = self._module
        items = list(session.genitems(file))
        for item in items if _runs_skipped() else ():
            for node in item.listchain():
                node.own_markers[:] = [each for each in node.own_markers if each.name != "skip"]
        hook, config = session.config.hook, session.config
        hook.pytest_collection_modifyitems(session=session, config=config, items=items)
        session.items = self._choose(items)
        session.testscollected = len(session.items)
        hook.pytest_collection_finish(session=session)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str) -> list[Any] | None:
        """Another function's parameters would cost this test time, and might fail it."""
        return None if self._only is None or name in self._only else []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: Any) -> None:
        if issubclass(getattr(item, "cls", None) or object, unittest.TestCase):
            self._buffers = [Buffer(sys.stdout), Buffer(sys.stderr)]
            sys.stdout, sys.stderr = self._buffers
        for value in item.callspec.params.values() if hasattr(item, "callspec") else ():
            self.use(value)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, Any, None]:
        self.examine(item)
        # A test does not see what was printed while its class was set up.
        for buffer in self._buffers:
            buffer.clear()
        started, used = monotonic(), process_time()
        yield
        # Time spent waiting for a busy machine does not count.
        seconds = min(monotonic() - started, process_time() - used)
        if (limit := _time_limit(item)) and seconds > max(limit, _LEAST_SECONDS):
            self.exceeded = limit
        self.examine(item)

    def pytest_configure(self, config: Any) -> None:
        config.addinivalue_line("markers", "timeout: the test's own time limit")

    def pytest_assertrepr_compare(self, left: object, right: object) -> None:
        self._latest_compared = (left, right)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        error = call.excinfo.value if call.excinfo else None
        if report.failed:
            self._fail(str(report.longrepr), error)
        elif report.skipped:
            self.skipped = getattr(report, "wasxfail", None) or str(error or "")
        elif call.when == "call":
            self.passed = True

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        self._fail(str(report.longrepr), call.excinfo.value)

    def _fail(self, text: str, error: BaseException | None) -> None:
        if self.failed is None:
            self.failed, self.error, self.compared = text, error, self._latest_compared


class _LoadedFile(pytest.Module):
    loaded: ModuleType

    def _getobj(self) -> ModuleType:
        return self.loaded


def _runs_skipped() -> bool:
    return any(source.runs_skipped for source in SOURCES.values())


def _time_limit(item: Any) -> float:
    """From the mark of the plug-in pytest-timeout."""
    mark = item.get_closest_marker("timeout")
    return float((mark.args[0] if mark.args else mark.kwargs.get("timeout")) or 0) if mark else 0


def switch_on_skipped() -> None:
    """Where the case asks for it. `unittest.skip` replaces a test's body as the file loads."""
    if _runs_skipped():
        vars(unittest)["skip"] = lambda why: why if callable(why) else lambda test: test


def is_disabled(item: Any) -> bool:
    """A test that is expected to fail says nothing of a solution either way, so it is off too."""
    owners = (getattr(item, "obj", None), getattr(item, "cls", None))
    flags = ("__unittest_skip__", "__unittest_expecting_failure__")
    is_flagged = any(getattr(owner, flag, False) for owner in owners for flag in flags)
    return is_flagged or bool(evaluate_skip_marks(item) or evaluate_xfail_marks(item))


def is_assertion(error: BaseException) -> bool:
    return isinstance(error, (AssertionError, pytest.fail.Exception))


def rehearse() -> None:
    """Shows that this pytest works, and loads what it would otherwise load in a student's time."""
    for setting in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(setting, None)
    module = ModuleType("rehearsal")
    module.__file__ = os.path.abspath("rehearsal.py")
    for statement in compile_suite("rehearsal.py", "def test_lists(): assert [1] == [2]"):
        exec(statement.code, vars(module))
    session = Session(module, lambda items: items)
    host = Host()
    session.run(host, [])
    if session.compared != ([1], [2]):
        raise RuntimeError(f"pytest {pytest.__version__} failed: {session.error or session.failed}")
    # Another plug-in may draw a seed or start a thread, which each fork must do for itself.
    if _PLUGINS:
        host.config._ensure_unconfigure()
    else:
        host.config.pluginmanager.unregister(session)
        host.session.testsfailed = 0
        Host.shared = host
