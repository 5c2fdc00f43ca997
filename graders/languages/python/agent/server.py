"""The agent's main loop: one submission, any number of parts."""

from __future__ import annotations

import builtins
import os
import sys

from .catalog import Catalog
from .cells import Cells
from .chance import Chance
from .channel import Channel
from .conversation import Conversation
from .coroutines import Coroutines
from .counters import install_counters
from .exits import Exits, exit_code
from .faults import Reporter
from .forks import Forks
from .guard import Guard
from .importer import Importer
from .layout import Layout
from .operations import Operations
from .output import Output
from .preload import import_library, preload
from .program import run_program
from .sources import Source
from .stack import lift_limits, run_on_large_stack
from .streams import Streams
from .values import Values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .channel import Message
    from .suites import Suites


class Server:
    def __init__(
        self, channel: Channel, program: Message, chance: Chance, suites: type[Suites] | None
    ) -> None:
        lift_limits()
        sources = [Source(data) for data in program["files"]]
        layout = Layout(sources)
        self._channel = channel
        self._chance = chance
        self._forks = Forks(channel)
        self._output = Output(channel)
        self._conversation = conversation = Conversation(channel, self._output, self._handle)
        self._reporter = reporter = Reporter(sources)
        self._guard = guard = Guard(sources, conversation, reporter)
        self._importer = importer = Importer(layout, guard)
        self._catalog = catalog = Catalog(sources, importer)
        self._coroutines = coroutines = Coroutines()
        values = Values(program["valueLimits"], catalog.find_class, conversation.call_back)
        self._operations = Operations(catalog, values, coroutines, reporter)
        self._cells = Cells(sources, catalog, importer, coroutines, reporter)
        self._streams = Streams(conversation, guard)
        self._exits = Exits(conversation, guard, reporter)
        if "counters" in program:
            install_counters(program["counters"], channel, self._output)
        self._suites = suites(sources, importer, guard, conversation, reporter) if suites else None
        preload(layout)
        importer.install()
        sys.argv = [""]

    def serve(self) -> None:
        self._channel.send({"ready": True})
        self._forks.enter()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._prepare_child, after_in_child=self._enter_child)
        while True:
            self._handle(self._channel.receive())

    def _handle(self, request: Message) -> None:
        if request["op"] == "reset":
            self._chance.reset(request.get("seed", 0))
        elif request["op"] == "input":
            self._streams.keyboard.type(request["text"], request["end"])
        elif request["op"] == "end":
            self._end()
        else:
            self._answer(request)

    def _answer(self, request: Message) -> None:
        # A test may expect SystemExit.
        self._exits.in_program = request["op"] in ("run", "tests", "test")
        self._conversation.begin()
        try:
            if request["op"] == "run":
                reply = self._run(request)
            elif request["op"] == "eval":
                reply = self._cells.run(request["cell"])
            elif self._suites and request["op"] in ("tests", "test"):
                reply = self._suites.perform(request)
            else:
                reply = self._operations.perform(request)
        except SystemExit as error:
            reply = {"exited": exit_code(error.code), "trace": self._reporter.trace(error)}
        except BaseException as error:
            reply = self._reporter.describe(error)
        self._forks.report_peak()
        self._conversation.finish(reply)

    def _run(self, request: Message) -> Message:
        source = self._catalog.find_program(request["name"])
        self._guard.start_running(source, request)
        if request.get("unattended") and os.name == "posix":
            self._streams.keyboard.lend()
        reply = run_program(
            source, request["args"], self._importer, self._conversation, self._reporter
        )
        self._output.flush()
        self._streams.close_files()
        return reply

    def _end(self) -> NoReturn:
        self._output.flush()
        self._output.silenced = True
        self._streams.close_files()
        reply: Message = {"ended": True, "reusable": self._conversation.reusable}
        if error := self._coroutines.unseen_error():
            message = f"A task that nothing awaited raised {self._reporter.summary(error)}"
            trace = self._reporter.trace(error)
            reply["late"] = {"status": "error", "message": message, "trace": trace}
        self._forks.end(reply)

    def _prepare_child(self) -> None:
        self._output.flush()
        self._channel.write(b"")
        self._chance.prepare_fork()

    def _enter_child(self) -> None:
        self._channel.enter_child()
        self._streams.keyboard.clear()
        self._chance.enter_child()


def main() -> None:
    # It comes first, since pytest imports `random`.
    chance = Chance()
    suites = _load_pytest(sys.argv[2]) if len(sys.argv) > 2 else None
    _stand_apart()
    vars(builtins).update(help=_help)
    run_on_large_stack(lambda: _serve(chance, suites))


def _load_pytest(folder: str) -> type[Suites]:
    sys.path.append(folder)
    from .pytest_session import rehearse
    from .suites import Suites

    rehearse()
    return Suites


def _serve(chance: Chance, suites: type[Suites] | None) -> None:
    channel = Channel()
    try:
        request = channel.receive()
        channel.marker = request["marker"]
        Server(channel, request["program"], chance, suites).serve()
    except BaseException as error:
        if not channel.in_child:
            channel.send({"broken": f"The Python agent failed: {error!r}"})
    finally:
        channel.leave(1)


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
