"""Runs a file as Python runs a main program, up to and including what Python does at exit."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from types import ModuleType

from .conversation import conversation
from .exits import exit_code
from .faults import reporter
from .hints import Message
from .importer import importer
from .output import output
from .sources import Source, source_of


def run_program(source: Source, args: list[str]) -> Message:
    scope = vars(importer.main_module(source))
    code = scope["__loader__"].get_code("__main__")
    sys.argv = [source.path, *args]
    sys.path[0] = os.path.dirname(source.file)
    reply: Message = {"exited": 0}
    try:
        exec(code, scope)
    except SystemExit as request:
        if request.code is not None and not isinstance(request.code, int):
            output.write(2, f"{request.code}\n".encode("utf-8", "replace"))
        reply = {"exited": exit_code(request.code), "trace": reporter.trace(request)}
    except BaseException as error:
        reply = reporter.describe(error)
        if "fault" in reply:
            return reply
        reply["exited"] = 1
    if not conversation.answered:
        threading = sys.modules.get("threading")
        if threading and not source_of(threading):
            threading._shutdown()
        atexit._run_exitfuncs()
        # A daemon thread that is still running would trip over the missing globals.
        if not threading or source_of(threading) or threading.active_count() <= 1:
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
    is_code = callable(value) or isinstance(value, ModuleType)
    return gc.is_tracked(value) and not is_code and not name.startswith("__")
