"""Room for honest deep recursion, with a limit that endless recursion meets quickly."""

from __future__ import annotations

import _thread
import sys

from .hints import Callable

_DEFAULT_DEPTH = 25_000
# The agent's own frames need the least. Past the most, the process would crash with no trace.
_LEAST_DEPTH = 400
_MOST_DEPTH = 250_000 if sys.version_info >= (3, 11) else 100_000
# Linux keeps at least 128 MiB free below the main stack.
_STACK_BYTES = 120 * 1024 * 1024

_set_limit = sys.setrecursionlimit


def lift_limits() -> None:
    _set_limit(_DEFAULT_DEPTH)
    vars(sys).update(setrecursionlimit=_set_recursion_limit)
    lift_digit_limit()


def lift_digit_limit() -> None:
    """Only newer versions limit an integer's digits, and a grade must not depend on that."""
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def _set_recursion_limit(limit: int) -> None:
    _set_limit(min(max(limit, _LEAST_DEPTH), _MOST_DEPTH))


def run_on_large_stack(work: Callable[[], object]) -> None:
    """`work` must end the process. It stays on the main thread if it can, which signals need."""
    # From 3.12, Python's calls take no room on this stack, and it guards against those that do.
    if _grow_main_stack() or sys.version_info >= (3, 12):
        work()
        return
    _thread.stack_size(_STACK_BYTES)
    _thread.start_new_thread(work, ())
    _thread.stack_size(0)
    forever = _thread.allocate_lock()
    forever.acquire()
    forever.acquire()


def _grow_main_stack() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    try:
        _soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
    except (ValueError, OSError):
        return False
    return True
