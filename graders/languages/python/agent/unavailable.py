"""Stands in for what could not be imported or defined, and fails only the part that uses it."""

from __future__ import annotations

import sys

from .hints import Any, Callable, NoReturn

_OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
_USES = (
    "call bool len iter next getitem setitem delitem contains enter exit await neg pos abs invert "
    "int float index round lt le gt ge fspath mro_entries instancecheck subclasscheck"
)
# pytest does these to every global and parameter, so they count only in the build's own files.
_INSPECTIONS = "getattribute setattr repr str format eq ne hash"


class Unavailable:
    def __init__(self, fail: Callable[[], NoReturn], paths: set[str], **known: str) -> None:
        """Reading one of the `known` attributes is no use of it."""
        vars(self).update(known, __fail__=fail, __paths__=paths)


def require(value: Any) -> Any:
    if type(value) is Unavailable:
        vars(value)["__fail__"]()
    return value


def _use(self: Unavailable, *_args: object, **_options: object) -> None:
    require(self)


def _inspection(usual: Callable[..., object]) -> Callable[..., object]:
    def inspect(self: Unavailable, *args: object) -> object:
        own = object.__getattribute__(self, "__dict__")
        is_known = usual is object.__getattribute__ and args[0] in own
        if not is_known and sys._getframe(1).f_code.co_filename in own.get("__paths__", ()):
            require(self)
        return usual(self, *args)

    return inspect


for _name in [*_USES.split(), *(side + name for name in _OPERATORS.split() for side in ("", "r"))]:
    setattr(Unavailable, f"__{_name}__", _use)
for _name in _INSPECTIONS.split():
    setattr(Unavailable, f"__{_name}__", _inspection(getattr(object, f"__{_name}__")))
