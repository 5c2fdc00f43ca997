"""The agent's main loop: one submission, any number of parts."""

from __future__ import annotations

import builtins
import os
import sys
from os import _exit

from . import catalog, operations
from .cells import Cells
from .chance import chance
from .channel import channel
from .conversation import conversation
from .coroutines import coroutines
from .counters import install_counters
from .exits import Exits, exit_code
from .faults import reporter
from .forks import Forks
from .guard import guard
from .hints import TYPE_CHECKING, Message, NoReturn
from .importer import importer
from .jupyter import notebooks
from .jupyter_tests import run_cell_test
from .layout import Layout
from .loops import install_loop_hooks
from .output import output
from .preload import import_library, preload
from .program import run_program
from .sources import SOURCES, Source
from .stack import lift_limits, run_on_large_stack
from .steps import Steps
from .streams import Streams, keyboard
from .values import values

if TYPE_CHECKING:
    from .suites import Suites


class Server:
    _steps: Steps | None = None

    def __init__(self, program: Message, suites: type[Suites] | None) -> None:
        lift_limits()
        for source in map(Source, program["files"]):
            SOURCES[source.path] = source
            # What Python compiled itself has the whole path.
            reporter.paths.update({source.path: source.path, source.file: source.path})
        layout = Layout()
        values.limits = program["valueLimits"]
        conversation.start(self._handle)
        self._forks = Forks()
        notebooks.before_statement = self._forks.report_peak
        self._cells = Cells()
        self._streams = Streams()
        self._exits = Exits()
        install_counters(program["counters"])
        install_loop_hooks()
        self._suites = suites() if suites else None
        preload(layout)
        importer.install(layout)
        sys.argv = [""]

    def serve(self) -> None:
        self._forks.enter({"ready": True})
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._prepare_child, after_in_child=self._enter_child)
        while True:
            self._handle(channel.receive())

    def _handle(self, request: Message) -> None:
        if "steps" in request:
            self._steps = Steps(request["steps"])
        if self._steps and "recorded" in request:
            self._steps.switch(request["recorded"])
        if request["op"] == "reset":
            chance.reset(request.get("seed", 0))
            notebooks.stopped = request.get("stopped", {})
        elif request["op"] == "input":
            keyboard.type(request["text"], request["end"])
        elif request["op"] == "end":
            self._end()
        else:
            self._answer(request)

    def _answer(self, request: Message) -> None:
        # A test may expect SystemExit.
        self._exits.in_program = request["op"] in ("run", "tests", "test")
        conversation.begin()
        try:
            if request["op"] == "run":
                reply = self._run(request)
            elif request["op"] == "cellTest":
                reply = run_cell_test(request)
            elif request["op"] == "eval":
                reply = self._cells.run(request["cell"])
            elif self._suites and request["op"] in ("tests", "test"):
                reply = self._suites.perform(request)
            else:
                reply = operations.perform(request)
        except SystemExit as error:
            reply = {"exited": exit_code(error.code), "trace": reporter.trace(error)}
        except BaseException as error:
            reply = reporter.describe(error)
        self._forks.report_peak()
        conversation.finish(reply)

    def _run(self, request: Message) -> Message:
        source = catalog.find_program(request["name"])
        guard.start_running(source, request)
        notebooks.in_program = True
        if request.get("unattended") and os.name == "posix":
            keyboard.lend()
        reply = run_program(source, request["args"])
        output.flush()
        self._streams.close_files()
        return reply

    def _end(self) -> NoReturn:
        output.flush()
        output.silenced = True
        if self._steps:
            self._steps.tell_count()
        self._streams.close_files()
        reply: Message = {"ended": True, "reusable": conversation.reusable}
        if error := coroutines.unseen_error():
            message = f"A task that nothing awaited raised {reporter.summary(error)}"
            trace = reporter.trace(error)
            reply["late"] = {"status": "error", "message": message, "trace": trace}
        self._forks.end(reply)

    def _prepare_child(self) -> None:
        output.flush()
        channel.write(b"")
        chance.prepare_fork()

    def _enter_child(self) -> None:
        channel.enter_child()
        keyboard.clear()
        chance.enter_child()


def main() -> None:
    if pipe_name := os.environ.pop("KATABOOK_METER", None):
        from .meter import start_meter

        start_meter(pipe_name)
    suites = _load_pytest(sys.argv[2]) if len(sys.argv) > 2 else None
    _stand_apart()
    vars(builtins).update(help=_help)
    run_on_large_stack(lambda: _serve(suites))


def _load_pytest(folder: str) -> type[Suites]:
    sys.path.append(folder)
    from .pytest_session import rehearse
    from .suites import Suites

    rehearse()
    return Suites


def _serve(suites: type[Suites] | None) -> None:
    try:
        request = channel.receive()
        channel.marker = request["marker"]
        Server(request["program"], suites).serve()
    except BaseException as error:
        if not channel.in_child:
            channel.send({"broken": f"The Python agent failed: {error!r}"})
    finally:
        _exit(1)


def _help(*topics: object) -> None:
    """Python gets this built-in from `site`, which the agent does without."""
    import_library("pydoc").help(*topics)


def _stand_apart() -> None:
    """The student's code can neither import the agent nor upset it by replacing a built-in."""
    del sys.path[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        scope = vars(sys.modules.pop(name))
        for key, value in vars(builtins).items():
            scope.setdefault(key, value)
