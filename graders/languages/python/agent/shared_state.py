"""Puts back what ordinary code changes outside its own modules."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import atexit
import builtins
import gc
import os
import sys
import time

from .stack import DEFAULT_DEPTH, set_recursion_limit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_Module = type(sys)
_SIGNALS = ("SIGINT", "SIGTERM", "SIGALRM", "SIGVTALRM", "SIGCHLD", "SIGUSR1", "SIGUSR2", "SIGPIPE")


class SharedState:
    """Made once every hook is in place, since it restores the hooks too."""

    def __init__(self) -> None:
        vars(sys).update(setrecursionlimit=set_recursion_limit)
        self._modules: dict[str, tuple[Any, dict[str, Any]]] = {}
        lists: list[list[Any]] = [sys.path, sys.meta_path, sys.path_hooks]
        self._lists = [(items, items[:]) for items in lists]
        self._environment = dict(os.environ)
        self._folder = os.getcwd()
        self._umask = os.umask(0o022)
        os.umask(self._umask)
        self._thresholds = gc.get_threshold()
        self._switch_interval = sys.getswitchinterval()
        numbers = [getattr(_signal, name) for name in _SIGNALS if hasattr(_signal, name)]
        self._handlers = {number: _signal.getsignal(number) for number in numbers}
        self._warning_filters = _warning_filters()[:]
        self._frozen_at = 0
        for module in (builtins, sys, os):
            self.remember(module.__name__)

    def remember(self, name: str) -> None:
        """Notes a library module's globals before the student's code first gets hold of it."""
        module = sys.modules.get(name)
        if name not in self._modules and name != "__main__" and isinstance(module, _Module):
            self._modules[name] = (module, dict(vars(module)))

    def restore(self) -> None:
        for name, (module, original) in self._modules.items():
            _restore_globals(vars(module), original)
            sys.modules[name] = module
        for items, original_items in self._lists:
            items[:] = original_items
        self._restore_interpreter()
        self._restore_process()
        for name, restore in _LIBRARY_STATE.items():
            if name in sys.modules:
                restore(sys.modules[name])

    def collect_garbage(self) -> None:
        """Runs the last part's finalizers now, so that they cannot print in the next one."""
        gc.collect()
        # The library's objects last, and skipping them keeps each collection short.
        if self._frozen_at != len(sys.modules):
            self._frozen_at = len(sys.modules)
            gc.freeze()

    def _restore_interpreter(self) -> None:
        sys.settrace(None)
        sys.setprofile(None)
        sys.setswitchinterval(self._switch_interval)
        set_recursion_limit(DEFAULT_DEPTH)
        lift_digit_limit()
        sys.argv = [""]
        _thread.stack_size(0)
        _warning_filters()[:] = self._warning_filters
        atexit._clear()
        gc.enable()
        gc.set_threshold(*self._thresholds)
        gc.callbacks.clear()

    def _restore_process(self) -> None:
        os.chdir(self._folder)
        os.umask(self._umask)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
            if hasattr(time, "tzset"):
                time.tzset()
        if hasattr(_signal, "alarm"):
            _signal.alarm(0)
        for number, handler in self._handlers.items():
            if _signal.getsignal(number) != handler:
                _signal.signal(number, handler)


def lift_digit_limit() -> None:
    """Only newer versions limit an integer's digits, and a grade must not depend on that."""
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def _warning_filters() -> list[object]:
    module: Any = sys.modules.get("warnings") or sys.modules["_warnings"]
    filters: list[object] = module.filters
    return filters


def _restore_globals(current: dict[str, Any], original: dict[str, Any]) -> None:
    current.update(original)
    if len(current) != len(original):
        for name in current.keys() - original.keys():
            # A package gains its submodules as they are imported.
            if not isinstance(current[name], _Module):
                del current[name]


def _restore_decimal(decimal: Any) -> None:
    default = decimal.DefaultContext
    default.prec, default.rounding = 28, decimal.ROUND_HALF_EVEN
    decimal.setcontext(decimal.Context())


def _restore_logging(logging: Any) -> None:
    root = logging.root
    root.handlers.clear()
    root.filters.clear()
    root.manager.loggerDict.clear()
    root.setLevel(logging.WARNING)
    logging.disable(logging.NOTSET)


def _restore_locale(locale: Any) -> None:
    for category in ("LC_COLLATE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME"):
        locale.setlocale(getattr(locale, category), "C")


def _restore_csv(csv: Any) -> None:
    csv.field_size_limit(128 * 1024)
    for name in set(csv.list_dialects()) - {"excel", "excel-tab", "unix"}:
        csv.unregister_dialect(name)


def _restore_weakref(weakref: Any) -> None:
    weakref.finalize._shutdown = weakref.finalize._registered_with_atexit = False
    weakref.finalize._registry.clear()


# Settings that live inside a library's objects, where restoring its globals does not reach.
_LIBRARY_STATE: dict[str, Callable[[Any], None]] = {
    "asyncio.events": lambda events: setattr(events, "_event_loop_policy", None),
    "calendar": lambda calendar: calendar.setfirstweekday(0),
    "csv": _restore_csv,
    "decimal": _restore_decimal,
    "locale": _restore_locale,
    "logging": _restore_logging,
    "weakref": _restore_weakref,
}
