"""Tells a call that did not fit from a TypeError inside the student's code."""

from __future__ import annotations

from types import FunctionType

from .faults import entries_of, not_found
from .hints import Any, Callable

_TAKES_ANY_NUMBER = 0x04
_MAX_WRAPPERS = 20


def invoke(callee: Callable[..., Any], args: list[Any], title: str) -> Any:
    # Python's own attempt decides, since a decorator may accept what its function would not.
    try:
        return callee(*args)
    except TypeError as error:
        problem = _misfit(callee, len(args), title, error)
        if problem is None:
            raise
    raise not_found(problem, title, [])


def _misfit(callee: object, count: int, title: str, error: TypeError) -> str | None:
    entered = [entry.tb_frame.f_code for entry in entries_of(error)[1:]]
    names = getattr(callee, "__abstractmethods__", ()) if isinstance(callee, type) else ()
    if not entered and (abstract := ", ".join(sorted(names))):
        return f"{title} cannot be created: it is abstract, as it does not define {abstract}."
    wanted = f"{title} was called with {count} argument{'' if count == 1 else 's'}"
    function, bound = _underlying(callee)
    if function is None:
        if entered or "argument" not in str(error):
            return None
        if isinstance(callee, type) and callee.__init__ is object.__init__:  # type: ignore[misc]
            return f"{wanted}, but the class has no __init__ method to take any."
        return f"{wanted}, but {error}."
    if function.__code__ in entered or _fits(function, count + bound):
        return None
    found = f"{wanted}, but it is defined as {signature(function)}."
    if bound and _fits(function, count):
        return f"{found} Its first parameter receives the object itself, and is usually named self."
    return found


def _underlying(callee: Any) -> tuple[Any, int]:
    """The Python function that takes the arguments, and how many come before them."""
    bound = 0
    if isinstance(callee, type):
        makers = (callee.__init__, callee.__new__)  # type: ignore[misc]
        callee = next((maker for maker in makers if isinstance(maker, FunctionType)), None)
        bound = 1
    elif hasattr(callee, "__func__"):
        callee, bound = callee.__func__, 1
    for _ in range(_MAX_WRAPPERS):
        callee = getattr(callee, "__wrapped__", callee)
    return (callee if isinstance(callee, FunctionType) else None), bound


def _fits(function: Any, count: int) -> bool:
    code = function.__code__
    least = code.co_argcount - len(function.__defaults__ or ())
    return bool(
        count >= least
        and (count <= code.co_argcount or code.co_flags & _TAKES_ANY_NUMBER)
        and code.co_kwonlyargcount <= len(function.__kwdefaults__ or ())
    )


def signature(function: Any) -> str:
    code = function.__code__
    names = list(code.co_varnames[: code.co_argcount])
    for index in range(len(names) - len(function.__defaults__ or ()), len(names)):
        names[index] += "=..."
    end = code.co_argcount + code.co_kwonlyargcount
    if code.co_flags & _TAKES_ANY_NUMBER:
        names.append(f"*{code.co_varnames[end]}")
    elif code.co_kwonlyargcount:
        names.append("*")
    names += code.co_varnames[code.co_argcount : end]
    return f"{function.__name__}({', '.join(names)})"
