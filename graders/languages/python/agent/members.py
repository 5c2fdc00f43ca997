"""Finds the method or field that a name means, without running any property."""

from __future__ import annotations

import sys
from types import FunctionType, ModuleType

from .faults import not_found
from .hints import Any, Callable
from .idioms import fallback
from .names import conventional, hidden_spellings, public_spellings
from .sources import source_of
from .unavailable import require

_ABSENT = object()
_IDIOMS = ("toString", "equals", "hashCode")


class Member:
    def __init__(self, owner: object, name: str, method: Callable[..., Any] | None = None) -> None:
        self.owner = owner
        self.name = name
        self.method = method


def show(value: object) -> str:
    kind: Any = type(require(value))
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        return f"<{kind.__name__} object>"
    text = str(value)
    # Generators and functions give their address.
    return text if kind.__module__ != "builtins" else text.replace(f" at {id(value):#x}", "")


def find_member(target: object, name: str) -> Member | None:
    is_static = isinstance(target, (type, ModuleType))
    idiom = _idiom(target, name) if name in _IDIOMS and not is_static else None
    if idiom and getattr(type(target), idiom.name) is not getattr(object, idiom.name):
        return _among(target, [name]) or idiom
    if member := _in(target, name):
        return member
    # What Java keeps static in a class, Python often keeps beside it.
    for kind in target.__mro__ if isinstance(target, type) else ():
        module = sys.modules.get(kind.__module__)
        if source_of(module) and (member := _in(module, name)):
            return member
    method = None if is_static else fallback(target, name)
    return idiom or (Member(target, name, method) if method else _dynamic(target, name))


def require_member(target: object, name: str) -> Member:
    if member := find_member(target, name):
        return member
    wanted = conventional(name)
    found = [
        key
        for scope in (_own_scope(target), *(vars(kind) for kind in _classes(target)[:-1]))
        for key, value in scope.items()
        if isinstance(key, str) and not key.endswith("__") and not isinstance(value, ModuleType)
    ]
    kinds = "function or variable" if isinstance(target, ModuleType) else "method or attribute"
    raise not_found(f"{title_of(target)} has no {kinds} named {wanted}.", wanted, found)


def title_of(target: object) -> str:
    if source := source_of(target):
        return source.shown_as
    return (target if isinstance(target, type) else type(target)).__name__


def _idiom(target: object, name: str) -> Member:
    def to_string() -> str:
        return show(target)

    def equals(other: object) -> bool:
        return bool(target == other)

    def hash_code() -> int:
        return hash(target)

    idioms = {
        "toString": Member(target, "__str__", to_string),
        "equals": Member(target, "__eq__", equals),
        "hashCode": Member(target, "__hash__", hash_code),
    }
    return idioms[name]


def _in(target: object, name: str) -> Member | None:
    return _among(target, public_spellings(name)) or _among(
        target, hidden_spellings(name, _classes(target))
    )


def _among(target: object, spellings: list[str]) -> Member | None:
    """The first that is a method, or else the first."""
    scope, classes = _own_scope(target), _classes(target)
    first = None
    for spelling in spellings:
        member = _exactly(target, spelling, scope.get(spelling, _ABSENT), classes)
        if member and member.method:
            return member
        first = first or member
    return first


def _exactly(target: object, name: str, own: Any, classes: tuple[type, ...]) -> Member | None:
    if own is not _ABSENT and _is_function(own):
        return Member(target, name, own)
    for kind in classes:
        declared = vars(kind).get(name, _ABSENT)
        if declared is _ABSENT:
            continue
        instance, owner = (None, target) if isinstance(target, type) else (target, type(target))
        if _is_function(declared):
            bind = getattr(type(declared), "__get__", None)
            return Member(target, name, bind(declared, instance, owner) if bind else declared)
        if isinstance(target, type):
            return None if isinstance(declared, property) else Member(kind, name)
        return Member(target, name)
    return None if own is _ABSENT or isinstance(own, ModuleType) else Member(target, name)


def _dynamic(target: object, name: str) -> Member | None:
    if not hasattr(type(target), "__getattr__"):
        return None
    for spelling in public_spellings(name):
        value = getattr(target, spelling, _ABSENT)
        if value is not _ABSENT:
            return Member(target, spelling, value if _is_function(value) else None)  # type: ignore[arg-type]
    return None


def _is_function(value: object) -> bool:
    if isinstance(value, (FunctionType, staticmethod, classmethod)):
        return True
    if type(value).__name__ in ("partialmethod", "singledispatchmethod"):
        return True
    return callable(value) and not isinstance(value, type)


def _own_scope(target: object) -> dict[str, Any]:
    if isinstance(target, type):
        return {}
    try:
        scope: dict[str, Any] = object.__getattribute__(target, "__dict__")
    except AttributeError:
        return {}
    return scope


def _classes(target: object) -> tuple[type, ...]:
    if isinstance(target, ModuleType):
        return ()
    return (target if isinstance(target, type) else type(target)).__mro__
