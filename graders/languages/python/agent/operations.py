"""The requests that reach into the student's classes and objects."""

from __future__ import annotations

from .faults import Fault, not_found
from .members import find_member, require_member, show, title_of
from .names import conventional
from .signatures import invoke
from .unavailable import require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .catalog import Catalog
    from .channel import Message
    from .coroutines import Coroutines
    from .faults import Reporter
    from .values import Values

_DONE = object()


class Operations:
    def __init__(
        self, catalog: Catalog, values: Values, coroutines: Coroutines, reporter: Reporter
    ) -> None:
        self._catalog = catalog
        self._values = values
        self._coroutines = coroutines
        self._reporter = reporter

    def perform(self, request: Message) -> Message:
        reply: Message = getattr(self, f"_{request['op']}")(request)
        return reply

    def _new(self, request: Message) -> Message:
        name = request["class"]
        kind = self._catalog.find_class(name)
        if not callable(kind):
            raise self._catalog.missing_class(name)
        return self._invoke(kind, request["args"], name, self._values.handle)

    def _call(self, request: Message) -> Message:
        target = self._target(request)
        member = require_member(target, request["name"])
        title = f"{title_of(target).removesuffix('.py')}.{member.name}"
        if member.method is None:
            message = f"{title} is an attribute, but it should be a method that can be called."
            raise not_found(message, conventional(request["name"]), [])
        return self._invoke(member.method, request["args"], title, self._result)

    def _apply(self, request: Message) -> Message:
        function = self._object(request)
        title = getattr(function, "__name__", title_of(function))
        return self._invoke(function, request["args"], title, self._result)

    def _get(self, request: Message) -> Message:
        member = require_member(self._target(request), request["name"])
        if require(member.method):
            return {"method": True}
        return {"value": self._result(getattr(member.owner, member.name))}

    def _set(self, request: Message) -> Message:
        member = require_member(self._target(request), request["name"])
        setattr(member.owner, member.name, self._argument(request["value"]))
        return {"value": None}

    def _has(self, request: Message) -> Message:
        name = request["name"]
        if request["what"] == "class":
            return {"value": self._catalog.has_class(name)}
        if request["what"] == "program":
            return {"value": self._catalog.has_program(name)}
        return {"value": find_member(self._target(request), name) is not None}

    def _is(self, request: Message) -> Message:
        kind = self._catalog.find_class(request["class"])
        return {"value": isinstance(kind, type) and isinstance(self._object(request), kind)}

    def _show(self, request: Message) -> Message:
        return {"value": self._values.encode(str.__str__(show(self._object(request))))}

    def _iterate(self, request: Message) -> Message:
        return {"value": self._values.handle(iter(self._object(request)))}

    def _next(self, request: Message) -> Message:
        item = next(self._object(request), _DONE)
        return {"done": True} if item is _DONE else {"value": self._values.encode(item)}

    def _invoke(
        self, callee: Callable[..., Any], wires: list[Any], title: str, encode: Callable[[Any], Any]
    ) -> Message:
        args = [self._argument(wire) for wire in wires]
        try:
            reply: Message = {"value": encode(invoke(callee, args, title))}
        except Exception as error:
            reply = self._reporter.describe(error)
        copied = [type(arg) in (list, tuple, dict, set) for arg in args]
        if any(copied) and "fault" not in reply:
            reply["args"] = [self._values.encode(a) if c else None for a, c in zip(args, copied)]
        return reply

    def _argument(self, wire: Any) -> Any:
        try:
            return self._values.decode(wire)
        except TypeError as error:
            # An object with __eq__ and no __hash__, in a set: no check may expect this exception.
            raise Fault("error", f"An argument could not be passed: {error}.") from None

    def _result(self, value: Any) -> Any:
        return self._values.encode(self._coroutines.settle(value))

    def _target(self, request: Message) -> Any:
        target = request["target"]
        if "class" in target:
            return self._catalog.find_class(target["class"])
        return self._object(target)

    def _object(self, reference: Message) -> Any:
        return self._values.object(reference["handle"])
