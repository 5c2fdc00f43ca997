"""Describes values for a recording. It calls nothing that the student's code could have defined."""

from __future__ import annotations

import sys
from _collections import deque  # type: ignore[import-not-found]
from itertools import islice
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType, ModuleType

from .hints import Any, Message
from .sources import source_of

# In one snapshot, and in one object.
_MOST_VALUES = 500
_MOST_CHILDREN = 100
_LONGEST_TEXT = 200
_LONGEST_INT_BITS = 600

# A metaclass may answer for a class's attributes, and for its hash.
_name_of = vars(type)["__name__"].__get__
_lineage_of = vars(type)["__mro__"].__get__
_members_of = vars(type)["__dict__"].__get__
_SHORT = {id(kind) for kind in (bool, float, complex, range, type(None))}
_VARIABLE = {id(kind) for kind in (bool, int, float, str, list, dict, set, deque, type(None))}
_SEQUENCES: list[tuple[Any, str, str]] = [
    (list, "[", "]"),
    (tuple, "(", ")"),
    (set, "{", "}"),
    (frozenset, "frozenset({", "})"),
    (deque, "deque([", "])"),
]
# Modules whose values hold none of the student's.
_PLAIN_MODULES = ("decimal", "fractions", "datetime", "pathlib", "re")


class Snapshots:
    def __init__(self) -> None:
        # Objects go by their addresses, since holding on to one would delay its `__del__`.
        self._sent: dict[int, Message] = {}

    def take(self, values: list[object]) -> tuple[list[object], list[Message]]:
        """Each value as a text or a number, and the states that have changed of all they reach."""
        queue: list[object] = []
        seen: set[int] = set()

        def describe(value: object) -> object:
            text = _text_of(value)
            if text is not None:
                return text
            if id(value) not in seen:
                seen.add(id(value))
                queue.append(value)
            return id(value)

        described = [describe(value) for value in values]
        changed, room = [], _MOST_VALUES
        for value in queue:
            state, children, size = _open(value, min(room, _MOST_CHILDREN))
            room -= len(children)
            state["values"] = [describe(child) for child in children]
            if size > len(children):
                state["more"] = size - len(children)
            if self._sent.get(id(value)) != state:
                self._sent[id(value)] = state
                changed.append({"id": id(value), **state})
        queue.clear()
        return described, changed


def is_data(value: object) -> bool:
    """Not a module, a function, or a class with no variables of its own."""
    kind = type(value)
    if issubclass(kind, type):
        return bool(_class_variables(value))
    return not issubclass(kind, (ModuleType, FunctionType, type(len), MethodType))


def _class_variables(kind: Any) -> dict[str, object]:
    """Of a class in the build. Names that end in an underscore are mostly Python's own."""
    members = _members_of(kind).items() if _is_built(_module_of(kind)) else ()
    return {
        name: value
        for name, value in members
        if id(type(value)) in _VARIABLE and _word(name)[-1:] != "_" and name != "_field_defaults"
    }


def _is_built(module: str) -> bool:
    return module == "__main__" or source_of(sys.modules.get(module)) is not None


def _text_of(value: Any) -> str | None:
    """None for what has fields or items."""
    kind = type(value)
    if kind is int:
        bits = value.bit_length()
        return repr(value) if bits <= _LONGEST_INT_BITS else f"<int of {bits} bits>"
    if kind is str or kind is bytes or kind is bytearray:
        return repr(value[:_LONGEST_TEXT]) + ("…" if len(value) > _LONGEST_TEXT else "")
    if id(kind) in _SHORT:
        return repr(value)
    if issubclass(kind, (list, tuple, dict, set, frozenset, deque)):
        return None
    name: str = _name_of(kind)
    if issubclass(kind, type):
        return None if _class_variables(value) else f"<class {_name_of(value)}>"
    if kind is FunctionType:
        return f"<function {value.__name__}>"
    modules = [_module_of(each) for each in _lineage_of(kind)]
    if "enum" in modules:
        return f"{name}.{_word(_fields_of(value).get('_name_'))}"
    if issubclass(kind, BaseException):
        args = vars(BaseException)["args"].__get__(value)[:3]
        return f"{name}({', '.join(_text_of(arg) or '…' for arg in args)})"
    for base in (int, float, str):
        if issubclass(kind, base):
            return base.__repr__(value)[:_LONGEST_TEXT]
    if _is_built(modules[0]):
        return None
    return _text_of_foreign(value, name, modules[0].partition(".")[0])


def _text_of_foreign(value: Any, name: str, package: str) -> str:
    try:
        if package == "numpy" and not value.dtype.hasobject and value.size <= _MOST_CHILDREN:
            items = repr(value.tolist())[:_LONGEST_TEXT]
            return f"array({items})" if value.shape else items
        if package in ("numpy", "pandas"):
            return f"<{name} of shape {value.shape}>"
        # A time zone may be a class of the student's.
        if package in _PLAIN_MODULES and getattr(value, "tzinfo", None) is None:
            return repr(value)[:_LONGEST_TEXT]
    except Exception:
        pass  # It has no shape, or is only half made.
    return f"<{name}>"


def _open(value: Any, room: int) -> tuple[Message, list[object], int]:
    """How an object is written, its first children, and how many it has."""
    kind = type(value)
    name = _name_of(kind)
    if issubclass(kind, dict):
        pairs = list(islice(dict.items(value), room))
        opening, closing = ("{", "}") if kind is dict else (name + "({", "})")
        names = [_key(key) for key, _item in pairs]
        state: Message = {"open": opening, "close": closing, "names": names, "between": ": "}
        return state, [item for _key, item in pairs], dict.__len__(value)
    for base, opening, closing in _SEQUENCES:
        if not issubclass(kind, base):
            continue
        items, size = list(islice(base.__iter__(value), room)), base.__len__(value)
        fields = _members_of(kind).get("_fields")
        if type(fields) is tuple and len(fields) == size:
            names = [_word(field) for field in fields[:room]]
            return {"open": f"{name}(", "close": ")", "names": names, "isRecord": True}, items, size
        if base is set and size == 0:
            opening, closing = "set(", ")"
        elif base is tuple and size == 1:
            closing = ",)"
        return {"open": opening, "close": closing}, items, size
    is_class = issubclass(kind, type)
    fields = _class_variables(value) if is_class else _fields_of(value)
    name = f"class {_name_of(value)}" if is_class else name
    names = [_word(field) for field in islice(fields, room)]
    state = {"open": f"{name}(", "close": ")", "names": names, "isRecord": True}
    return state, list(islice(fields.values(), room)), len(fields)


def _fields_of(value: object) -> dict[str, object]:
    """Through Python's own descriptors, which no property or `__getattr__` replaces."""
    fields: dict[str, object] = {}
    for kind in _lineage_of(type(value))[:-1]:
        members = _members_of(kind)
        if type(members.get("__dict__")) is GetSetDescriptorType:
            fields.update(dict.items(members["__dict__"].__get__(value)))
        for name, member in members.items() if "__slots__" in members else ():
            if type(member) is MemberDescriptorType:
                try:
                    fields[name] = member.__get__(value)
                except (AttributeError, TypeError):
                    continue  # The slot has no value yet.
    return fields


def _key(key: Any, depth: int = 0) -> str:
    if issubclass(type(key), tuple) and depth < 2:
        items = islice(tuple.__iter__(key), 10)
        return f"({', '.join(_key(item, depth + 1) for item in items)})"
    return _text_of(key) or f"<{_name_of(type(key))}>"


def _module_of(kind: type) -> str:
    return _word(vars(type)["__module__"].__get__(kind))


def _word(name: object) -> str:
    return name if type(name) is str else "?"
