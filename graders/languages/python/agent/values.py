"""Values to and from the wire. Whatever is not a plain value stays here as a handle."""

from __future__ import annotations

import builtins
import sys

from . import arrays, catalog
from .conversation import conversation
from .faults import Fault
from .hints import Any, Callable, Message
from .sources import source_of
from .stack import lift_digit_limit
from .unavailable import require

_MAX_SAFE_INTEGER = 2**53 - 1
_MAX_INTERNED = 4096
_PLAIN = (bool, int, float, str, list, tuple, dict, set, frozenset)
_SPECIAL_FLOATS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


class Values:
    def __init__(self) -> None:
        self.limits: dict[str, int] = {}
        self._objects: dict[int, object] = {}
        self._numbers: dict[int, int] = {}
        # The grader's functions by their numbers, and by id the form that each came in.
        self._functions: dict[int, Callable[..., Any]] = {}
        self._function_wires: dict[int, Message] = {}
        self._items_left = self._text_left = 0

    def object(self, number: int) -> Any:
        if number not in self._objects:
            raise Fault("error", "An object was used after the state that held it was reset.")
        return self._objects[number]

    def handle(self, value: Any) -> Message:
        number = self._numbers.get(id(value))
        if number is None:
            number = len(self._objects) + 1
            self._numbers[id(value)] = number
            self._objects[number] = value
        kind = type(value)
        wire = {"handle": number, "type": kind.__name__}
        if getattr(kind, "__iter__", hasattr(kind, "__getitem__")):
            wire["iterable"] = True
        if callable(value):
            wire["callable"] = True
        if shape := arrays.shape_of(value):
            wire["shape"] = shape
        return wire

    def decode(self, wire: Any) -> Any:
        if isinstance(wire, str):
            # Like a literal, so that `is` behaves as it does in the student's own tests.
            return sys.intern(wire) if len(wire) <= _MAX_INTERNED else wire
        if isinstance(wire, list):
            return [self.decode(item) for item in wire]
        if not isinstance(wire, dict):
            return wire
        if "handle" in wire:
            return self.object(wire["handle"])
        if "float" in wire:
            return float(wire["float"])
        if "int" in wire:
            lift_digit_limit()
            return int(wire["int"])
        if "tuple" in wire:
            return tuple(self.decode(item) for item in wire["tuple"])
        if "function" in wire:
            return self._functions.get(wire["function"]) or self._function(wire)
        if "set" in wire:
            return {_hashable(self.decode(item)) for item in wire["set"]}
        if "class" in wire:
            return catalog.find_class(wire["class"])
        if "as" in wire:
            return _force(wire["as"], self.decode(wire["value"]))
        entries = wire["map"] if "map" in wire else wire["object"]
        return {_hashable(self.decode(key)): self.decode(value) for key, value in entries}

    def encode(self, value: Any) -> Any:
        self._items_left, self._text_left = self.limits["items"], self.limits["bytes"]
        return self._encode(value, 0)

    def _function(self, wire: Message) -> Callable[..., Any]:
        def function(*args: object) -> Any:
            answer = conversation.call_back(wire["function"], self.encode(list(args)))
            if "thrown" in answer:
                raise _exception(answer["thrown"]["type"], answer["thrown"]["message"])
            return self.decode(answer["value"])

        self._functions[wire["function"]] = function
        self._function_wires[id(function)] = wire
        return function

    def _encode(self, value: Any, depth: int) -> Any:
        kind: type | None = type(value)
        if kind is int and -_MAX_SAFE_INTEGER <= value <= _MAX_SAFE_INTEGER:
            return value
        if value is None or kind is bool:
            return value
        if kind not in _PLAIN:
            kind = None if id(value) in self._numbers else _plain_base(type(value))
        if kind is None and (scalar := arrays.scalar_of(value)) is not value:
            return self._encode(scalar, depth)
        if kind is None:
            return self._function_wires.get(id(value)) or self.handle(require(value))
        if kind is str:
            self._text_left -= len(value)
            if self._text_left < 0:
                raise Fault("limit", "The value is too large: it holds too much text.")
            return value
        if kind is int:
            lift_digit_limit()
            return {"int": int.__repr__(value)}
        if kind is float:
            text = float.__repr__(value)
            return {"float": _SPECIAL_FLOATS.get(text, text)}
        self._enter(len(value), depth)
        depth += 1
        if kind is dict:
            pairs = list(value.items())
            return {"map": [[self._encode(k, depth), self._encode(v, depth)] for k, v in pairs]}
        items = [self._encode(item, depth) for item in list(value)]
        return items if kind is list else {"tuple" if kind is tuple else "set": items}

    def _enter(self, size: int, depth: int) -> None:
        deepest, most = self.limits["depth"], self.limits["items"]
        self._items_left -= size
        if depth >= deepest:
            raise Fault(
                "limit", f"The value is nested more than {deepest} deep, or contains itself."
            )
        if self._items_left < 0:
            raise Fault("limit", f"The value is too large: it has more than {most:,} items.")


values = Values()


def _plain_base(kind: type) -> type | None:
    """What a subclass crosses as: the library's do, and so does a named tuple with no methods."""
    base = next((plain for plain in _PLAIN if issubclass(kind, plain)), None)
    if base is None or hasattr(kind, "__members__"):
        return None
    own = [part for part in kind.__mro__ if source_of(sys.modules.get(part.__module__))]
    if base is tuple and hasattr(kind, "_fields"):
        return None if any(map(_has_methods, own)) else tuple
    return None if own else base


def _has_methods(kind: type) -> bool:
    functions = (getattr(member, "fget", member) for member in vars(kind).values())
    return any(getattr(f, "__globals__", {}).get("__name__") == kind.__module__ for f in functions)


def _exception(name: str, message: str) -> BaseException:
    kind = getattr(builtins, name, None)
    if not (isinstance(kind, type) and issubclass(kind, Exception)):
        return Exception(message)
    # Some take more arguments than a message.
    error = kind.__new__(kind)
    error.args = (message,)
    return error


def _hashable(value: Any) -> Any:
    if type(value) in (list, tuple):
        return tuple(map(_hashable, value))
    return frozenset(value) if type(value) is set else value


def _force(kind: str, value: Any) -> Any:
    if make := arrays.maker_of(kind):
        return make(value)
    if kind == "copy":
        return "".join((value[:1], value[1:])) if isinstance(value, str) else value
    if kind == "char":
        return value if isinstance(value, str) else chr(value)
    return float(value) if kind in ("float", "double") else int(value)
