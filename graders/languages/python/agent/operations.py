"""The requests that reach into the student's classes and objects."""

from __future__ import annotations

from . import arrays, catalog
from .coroutines import coroutines
from .faults import Fault, not_found, reporter
from .hints import Any, Callable, Message
from .members import find_member, require_member, show, title_of
from .names import conventional
from .signatures import invoke
from .unavailable import require
from .values import values

_DONE = object()


def perform(request: Message) -> Message:
    reply: Message = globals()[f"_{request['op']}"](request)
    return reply


def _new(request: Message) -> Message:
    name = request["class"]
    kind = catalog.find_class(name)
    if not callable(kind):
        raise catalog.missing_class(name)
    return _invoke(kind, request["args"], name, values.handle)


def _call(request: Message) -> Message:
    target = _target(request)
    member = require_member(target, request["name"])
    title = f"{title_of(target).removesuffix('.py')}.{member.name}"
    if member.method is None:
        message = f"{title} is an attribute, but it should be a method that can be called."
        raise not_found(message, conventional(request["name"]), [])
    return _invoke(member.method, request["args"], title, _result)


def _apply(request: Message) -> Message:
    function = _object(request)
    title = getattr(function, "__name__", title_of(function))
    return _invoke(function, request["args"], title, _result)


def _get(request: Message) -> Message:
    member = require_member(_target(request), request["name"])
    if require(member.method):
        return {"method": True}
    return {"value": _result(getattr(member.owner, member.name))}


def _set(request: Message) -> Message:
    member = require_member(_target(request), request["name"])
    setattr(member.owner, member.name, _argument(request["value"]))
    return {"value": None}


def _has(request: Message) -> Message:
    name = request["name"]
    if request["what"] == "class":
        return {"value": catalog.has_class(name)}
    if request["what"] == "program":
        return {"value": catalog.has_program(name)}
    return {"value": find_member(_target(request), name) is not None}


def _is(request: Message) -> Message:
    kind = catalog.find_class(request["class"])
    return {"value": isinstance(kind, type) and isinstance(_object(request), kind)}


def _show(request: Message) -> Message:
    return {"value": values.encode(str.__str__(show(_object(request))))}


def _contents(request: Message) -> Message:
    return {"value": values.encode(arrays.contents_of(_object(request), values.limits["items"]))}


def _iterate(request: Message) -> Message:
    return {"value": values.handle(iter(_object(request)))}


def _next(request: Message) -> Message:
    item = next(_object(request), _DONE)
    return {"done": True} if item is _DONE else {"value": values.encode(item)}


def _invoke(
    callee: Callable[..., Any], wires: list[Any], title: str, encode: Callable[[Any], Any]
) -> Message:
    args = [_argument(wire) for wire in wires]
    try:
        reply: Message = {"value": encode(invoke(callee, args, title))}
    except Exception as error:
        reply = reporter.describe(error)
    copied = [type(arg) in (list, tuple, dict, set) or arrays.shape_of(arg) for arg in args]
    if any(copied) and "fault" not in reply:
        reply["args"] = [values.encode(a) if c else None for a, c in zip(args, copied)]
    return reply


def _argument(wire: Any) -> Any:
    try:
        return values.decode(wire)
    except (TypeError, ValueError, ImportError) as error:
        # An object with __eq__ and no __hash__, in a set: no check may expect this exception.
        raise Fault("error", f"An argument could not be passed: {error}.") from None


def _result(value: Any) -> Any:
    return values.encode(coroutines.settle(value))


def _target(request: Message) -> Any:
    target = request["target"]
    if "class" in target:
        return catalog.find_class(target["class"])
    return _object(target)


def _object(reference: Message) -> Any:
    return values.object(reference["handle"])
