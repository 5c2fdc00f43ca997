"""The agent's main loop: one submission, any number of parts."""

from __future__ import annotations

import _thread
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
from .importer import Importer
from .operations import Operations
from .output import Output
from .program import run_program
from .shared_state import SharedState
from .sources import Layout, Source
from .stack import run_on_large_stack
from .streams import Streams
from .values import Values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .channel import Message
    from .suites import Suites


class Server:
    def __init__(
        self, channel: Channel, program: Message, chance: Chance, suites: type[Suites] | None
    ) -> None:
        sources = [Source(data) for data in program["files"]]
        self._channel = channel
        self._output = Output(channel)
        self._conversation = Conversation(channel, self._output)
        self._reporter = Reporter(sources)
        self._importer = Importer(Layout(sources), self._conversation, self._reporter)
        self._catalog = Catalog(sources, self._importer)
        self._values = Values(program["valueLimits"], self._catalog.find_class)
        self._coroutines = Coroutines()
        self._operations = Operations(self._catalog, self._values, self._coroutines, self._reporter)
        self._cells = Cells(
            sources, self._catalog, self._importer, self._coroutines, self._reporter
        )
        self._streams = Streams(self._conversation)
        self._exits = Exits(self._conversation, self._reporter)
        self._chance = chance
        if "counters" in program:
            install_counters(program["counters"], channel, self._output)
        self._suites = (
            suites(sources, self._importer, self._conversation, self._reporter) if suites else None
        )
        self._shared = SharedState()
        self._importer.on_library_import = self._shared.remember
        self._own_threads = _thread._count()
        self._used = False
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._prepare_fork, after_in_child=self._enter_child)
        self._shared.restore()
        self._shared.collect_garbage()
        self._reset(0)

    def serve(self) -> None:
        self._channel.send({"ready": True})
        while True:
            request = self._conversation.next_request()
            operation = request["op"]
            if operation == "reset":
                self._reset(request.get("seed"))
            elif operation == "input":
                self._streams.keyboard.type(request["text"], request["end"])
            elif operation == "end":
                self._channel.reply(self._end())
            else:
                self._answer(request)

    def _answer(self, request: Message) -> None:
        self._used = True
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
        if reply.get("fault", {}).get("status") == "memory":
            self._conversation.reusable = False
        self._conversation.finish(reply)

    def _run(self, request: Message) -> Message:
        source = self._catalog.find_program(request["name"])
        reply = run_program(
            source, request["args"], self._importer, self._conversation, self._reporter
        )
        self._output.flush()
        self._streams.close_files()
        return reply

    def _end(self) -> Message:
        # Threads and multiprocessing's helpers would go on into the next part.
        if _thread._count() > self._own_threads or "multiprocessing" in sys.modules:
            self._conversation.reusable = False
        reply: Message = {"ended": True}
        self._output.flush()
        self._output.silenced = True
        if self._conversation.reusable:
            self._clear()
        if error := self._coroutines.take_unseen_error():
            message = f"A task that nothing awaited raised {self._reporter.summary(error)}"
            trace = self._reporter.trace(error)
            reply["late"] = {"status": "error", "message": message, "trace": trace}
        return {**reply, "reusable": self._conversation.reusable}

    def _clear(self) -> None:
        if not self._used:
            return
        self._used = False
        self._output.silenced = True
        try:
            self._coroutines.close()
            self._values.forget()
            self._cells.forget()
            self._reporter.forget()
            self._importer.forget()
            self._streams.close_files()
            self._shared.restore()
            self._shared.collect_garbage()
            self._channel.restore_descriptors()
        except BaseException:
            # The code changed something that cannot be put back, so a new process takes over.
            self._conversation.reusable = False

    def _reset(self, seed: int | None) -> None:
        self._clear()
        self._streams.renew()
        self._chance.reset(seed)

    def _prepare_fork(self) -> None:
        self._output.flush()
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
        if not channel.forked:
            channel.send({"broken": f"The Python agent failed: {error!r}"})
    finally:
        channel.leave(1)


def _help(*topics: object) -> None:
    """Python gets this built-in from `site`, which the agent does without."""
    import pydoc

    pydoc.help(*topics)


def _stand_apart() -> None:
    """The student's code can neither import the agent nor upset it by replacing a built-in."""
    del sys.path[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        scope = vars(sys.modules.pop(name))
        for key, value in vars(builtins).items():
            scope.setdefault(key, value)
