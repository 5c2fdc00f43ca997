"""Runs a file as Python runs a main program, up to and including what Python does at exit."""

from __future__ import annotations

import atexit
import gc
import sys

from .exits import exit_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .channel import Message
    from .conversation import Conversation
    from .faults import Reporter
    from .importer import Importer
    from .sources import Source


def run_program(
    source: Source,
    args: list[str],
    importer: Importer,
    conversation: Conversation,
    reporter: Reporter,
) -> Message:
    code = importer.code_of(source)[0]
    sys.argv = [source.path, *args]
    scope = vars(importer.create("__main__", source))
    reply: Message = {"exited": 0}
    try:
        exec(code, scope)
    except SystemExit as request:
        if request.code is not None and not isinstance(request.code, int):
            conversation.output.write(2, f"{request.code}\n".encode("utf-8", "replace"))
        reply = {"exited": exit_code(request.code), "trace": reporter.trace(request)}
    except BaseException as error:
        reply = reporter.describe(error)
        if "fault" in reply:
            return reply
        reply["exited"] = 1
    if not conversation.answered:
        _join_threads(conversation)
        atexit._run_exitfuncs()
        # A daemon thread that is still running would trip over the missing globals.
        if "threading" not in sys.modules or sys.modules["threading"].active_count() == 1:
            _run_finalizers(scope)
    return reply


def _run_finalizers(scope: dict[str, object]) -> None:
    """Frees the program's objects, and then its data, while the functions that they use stand."""
    for name in [name for name, value in scope.items() if _has_finalizer(value)]:
        scope[name] = None
    for name in [name for name, value in scope.items() if _may_hold_objects(name, value)]:
        scope[name] = None
    gc.collect()


def _has_finalizer(value: object) -> bool:
    return hasattr(getattr(type(value), "__del__", None), "__code__")


def _may_hold_objects(name: str, value: object) -> bool:
    is_code = callable(value) or isinstance(value, type(sys))
    return gc.is_tracked(value) and not is_code and not name.startswith("__")


def _join_threads(conversation: Conversation) -> None:
    threading = sys.modules.get("threading")
    while threading:
        me = threading.current_thread(), threading.main_thread()
        running = [t for t in threading.enumerate() if not t.daemon and t not in me]
        if not running:
            return
        # An executor's idle workers end only when told to, after which it takes no more work.
        for tell in reversed(threading._threading_atexits):
            conversation.reusable = False
            tell()
        for thread in running:
            thread.join()
