"""What happens when a file reads, exits or reaches broken code while it is being imported.

See `Guardable` in the protocol. The compiler puts each top-level statement in a `try` whose
handler asks this module whether the file may go on.
"""

from __future__ import annotations

import builtins
import sys
from types import FrameType

from .channel import channel
from .conversation import Abandon, Unwind, conversation
from .faults import reporter
from .hints import Any, Callable, Message, NoReturn
from .output import output
from .sources import SOURCES, Source
from .unavailable import Unavailable

_VERBS = {"read": "reads input", "exit": "ends the program"}


class _Import:
    def __init__(self, source: Source, scope: dict[str, Any]) -> None:
        self.source = source
        self.scope = scope
        self.has_abandoned = False


class Guard:
    def __init__(self) -> None:
        self._is_on = True
        self._must_report = False
        self._noted: set[tuple[str, int]] = set()
        # The imports under way, the innermost last.
        self.imports: list[_Import] = []
        # How many Jupyter notebooks are running their cells.
        self.open_notebooks = 0
        vars(builtins).update(
            __katabook_abandon__=self._abandon,
            __katabook_unresolved__=self._unresolved,
            __katabook_broken__=self._broken,
            __katabook_unwind__=Unwind,
        )

    def start_running(self, source: Source, request: Message) -> None:
        """A program or a test of this file is about to run."""
        self._is_on = request.get("guardImports", False)
        self._must_report = source.from_course

    def run_import(self, source: Source, scope: dict[str, Any], run: Callable[[], None]) -> None:
        mutes = self._is_on and not source.is_suite and not output.muted
        self.imports.append(entry := _Import(source, scope))
        if mutes:
            output.mute()
        try:
            run()
        except BaseException as error:
            if self._is_on and not source.is_suite:
                reporter.blame_import(error, source)
            raise
        finally:
            self.imports.remove(entry)
            if mutes:
                output.unmute()

    def check(self, cause: str, fault: Message | None = None) -> None:
        """The code is about to read, exit or fail. In a guarded import, this does not return."""
        if not self.imports or channel.in_child:
            return
        if self._is_on:
            if fault or output.muted:
                raise Abandon(cause, fault)
        elif self._must_report and not all(each.source.from_course for each in self.imports):
            self._must_report = False
            channel.send({"unguarded": True})

    def fail(self, fault: Message) -> NoReturn:
        """The code has reached something that cannot run, which no `except` of its own may hide."""
        if self.open_notebooks:
            raise Abandon("broken", fault)
        self.check("broken", fault)
        conversation.interrupt({"fault": fault})

    def stand_in(self, fault: Message, **known: str) -> Unavailable:
        return Unavailable(lambda: self.fail(fault), set(SOURCES), **known)

    def _broken(self, path: str, index: int) -> NoReturn:
        self.fail(SOURCES[path].not_compiled(index))

    def _abandon(self, line: int, names: tuple[str, ...]) -> bool:
        """Whether the file goes on after the statement that has just raised."""
        error: Any = sys.exc_info()[1]
        scope = sys._getframe(1).f_globals
        current = next((each for each in self.imports if each.scope is scope), None)
        if not current or conversation.answered or channel.in_child:
            return False
        cause = "exit" if isinstance(error, SystemExit) else None
        if not self._is_on:
            if cause:
                self.check(cause)
            return False
        cause, fault = (error.cause, error.fault) if type(error) is Abandon else (cause, None)
        source = current.source
        if not cause and not current.has_abandoned:
            names_arguments = "argv" in source.text and not source.from_course
            if not (names_arguments and isinstance(error, (IndexError, ValueError))):
                return False
            cause = "read"

        if cause in _VERBS or (cause and not current.has_abandoned):
            self.note(source, line, cause)
        current.has_abandoned = True
        did = _VERBS.get(cause or "") or f"raises {reporter.summary(error)}"
        for name in set(names) - set(scope):
            message = f"{name} has no value: when {source.shown_as} is imported, line {line} {did}."
            scope[name] = self.stand_in(fault or _error(message, source, line))
        return True

    def _unresolved(self, line: int, names: tuple[str, ...]) -> bool:
        """Whether the file goes on after the import that has just failed."""
        error: Any = sys.exc_info()[1]
        frame = sys._getframe(1)
        source = SOURCES[frame.f_code.co_filename]
        # A driver may import a script only to run it, and must not go on as if it had.
        is_needed = source.from_course and not (self._is_on and self.imports)
        if is_needed or self._is_caught(frame, source):
            return False
        self.note(source, line, "import")
        why = reporter.summary(error)
        for name in set(names) - set(frame.f_globals):
            message = f"{source.shown_as} needs {name}, which could not be imported: {why}"
            frame.f_globals[name] = self.stand_in(_error(message, source, line))
        return True

    def _is_caught(self, frame: FrameType | None, importer: Source) -> bool:
        """Whether the same author's code would catch the ImportError, here or further out."""
        while frame:
            source = SOURCES.get(frame.f_code.co_filename)
            is_own = source and source.from_course == importer.from_course
            if source and is_own and source.catches_import_error(frame.f_lineno):
                return True
            frame = frame.f_back
        return False

    def note(self, source: Source, line: int, cause: str | None, raised: str | None = None) -> None:
        if (source.path, line) not in self._noted and not channel.in_child:
            self._noted.add((source.path, line))
            abandoned = {"file": source.path, "line": line, "cause": cause}
            abandoned.update({"raised": raised} if raised else {})
            channel.send({"abandoned": abandoned})


guard = Guard()


def _error(message: str, source: Source, line: int) -> Message:
    return {"status": "error", "message": message, "trace": [{"file": source.path, "line": line}]}
