"""Counts the lines of the student's code as they run, and reports those that are wanted."""

from __future__ import annotations

import _thread
import sys
from types import FrameType

from .channel import channel
from .hints import Any, Message
from .output import output
from .snapshots import Snapshots, is_data
from .sources import SOURCES

_MOST_CALLERS = 50
_IS_FUNCTION, _IS_GENERATOR = 0x1, 0x20 | 0x200
# As in later versions of Python, these are part of the line that holds them.
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_DEFINITIONS = ("def ", "async def ", "class ", "import ", "from ", "@", '"""', "'''")


class _Stack(_thread._local):
    def __init__(self) -> None:
        self.frames: list[FrameType] = []
        self.is_new = False


class Steps:
    def __init__(self, plan: Message) -> None:
        self._head, self._tail, self._end = plan["head"], plan["tail"], plan["end"]
        self._count: int = plan["count"]
        # Until this count, a step needs only to be counted.
        self._due = 0
        self._is_on = False
        # The thread of the latest step, if that was reported.
        self._reported: int | None = None
        self._raising: FrameType | None = None
        self._stack = _Stack()
        self._snapshots = Snapshots()
        own = [each for each in SOURCES.values() if not (each.from_course or each.is_suite)]
        self._sources = {name: each for each in own for name in (each.path, each.file)}
        self._lines = {each.path: each.text.split("\n") for each in own}
        self._on_line = self._trace_function

    def switch(self, is_on: bool) -> None:
        self._is_on = is_on
        sys.settrace(self._trace_call if is_on else None)
        if threading := sys.modules.get("threading"):
            vars(threading)["_trace_hook"] = sys.gettrace()

    def tell_count(self) -> None:
        output.deliver()
        channel.send({"counted": self._count})

    def _trace_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self._sources or code.co_name in _COMPREHENSIONS:
            return None
        is_function = code.co_flags & _IS_FUNCTION
        if not (is_function or code.co_name == "<module>"):
            return None
        stack = self._stack
        # Python stops tracing when the stack runs out, so the returns of that time were missed.
        if stack.frames and frame.f_back is not stack.frames[-1]:
            del stack.frames[_depth_below(frame, stack.frames) :]
        stack.frames.append(frame)
        stack.is_new = True
        return self._on_line if is_function else self._trace_module

    def _trace_module(self, frame: FrameType, event: str, arg: object) -> Any:
        lines = self._lines[self._sources[frame.f_code.co_filename].path]
        if event != "line" or _is_step(frame, "".join(lines[frame.f_lineno - 1 : frame.f_lineno])):
            self._trace_function(frame, event, arg)
        return self._trace_module

    def _trace_function(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            self._count += 1
            if self._count >= self._due:
                self._step(frame)
        elif event == "return":
            if self._reported is not None:
                self._return(frame, arg)
            stack = self._stack
            del stack.frames[-1:]
            stack.is_new = False
        elif self._reported is not None:
            self._raising = frame
        return self._on_line

    def _step(self, frame: FrameType) -> None:
        index = self._count - 1
        self._raising = None
        # Unwinding runs code that the student's program never would.
        if output.silenced or channel.in_child or not self._is_on:
            self._count = index
        elif index < self._head or self._tail <= index < self._end:
            with channel.lock:
                self._report(frame, index)
        else:
            self._reported = None
            # The count is told as it grows, so that a kill loses little of it.
            due = self._count + self._count // 20
            self._due = min(due, self._tail + 1) if index < self._tail else due
            self.tell_count()

    def _report(self, frame: FrameType, index: int) -> None:
        stack = self._stack
        variables = _variables_of(frame)
        values, objects = self._snapshots.take([*variables.values()])
        notice: Message = {"step": index, "at": self._place(frame), "depth": len(stack.frames) or 1}
        if stack.is_new and (index != self._tail or self._tail == self._head):
            notice["entered"] = True
        if self._reported != _thread.get_ident():
            notice["callers"] = list(map(self._place, stack.frames[-2 : -2 - _MOST_CALLERS : -1]))
        stack.is_new, self._reported = False, _thread.get_ident()
        notice.update(variables=[*zip(variables, values)], objects=objects)
        output.deliver()
        channel.send(notice)

    def _return(self, frame: FrameType, value: object) -> None:
        code = frame.f_code
        has_value = code.co_flags & _IS_FUNCTION and not code.co_flags & _IS_GENERATOR
        has_value = has_value and self._raising is not frame and code.co_name != "__init__"
        self._raising = None
        if self._reported != _thread.get_ident() or channel.in_child or self._stack.is_new:
            return
        with channel.lock:
            values, objects = self._snapshots.take([value, *_variables_of(frame).values()])
            returned, depth = values[0] if has_value else None, len(self._stack.frames) or 1
            output.deliver()
            channel.send({"returned": returned, "depth": depth, "objects": objects})

    def _place(self, frame: FrameType) -> Message:
        code = frame.f_code
        line = frame.f_lineno or code.co_firstlineno
        return {"file": self._sources[code.co_filename].path, "line": line, "name": code.co_name}


def _depth_below(frame: FrameType, frames: list[FrameType]) -> int:
    """How many of these frames are still running, of those that were when the last was called."""
    caller = frame.f_back
    while caller and caller is not frames[-1]:
        caller = caller.f_back
    return len(frames) if caller else 0


def _variables_of(frame: FrameType) -> dict[str, object]:
    """Its own, and the globals that its code names."""
    code, scope = frame.f_code, frame.f_globals
    own = _variables(frame.f_locals, only_data=not code.co_flags & _IS_FUNCTION)
    used = {name: scope[name] for name in code.co_names if name in scope and name not in own}
    return own | _variables(used, only_data=True)


def _variables(scope: Any, *, only_data: bool) -> dict[str, object]:
    return {
        name: value
        for name, value in list(scope.items())
        if type(name) is str and name.isidentifier() and not name.startswith("__")
        if not only_data or is_data(value)
    }


def _is_step(frame: FrameType, line: str) -> bool:
    """At a file's top level. Lines that only define or import would bury the rest."""
    traceback = sys.exc_info()[2]
    is_handling = traceback is not None and traceback.tb_frame is frame
    # The guard's own `except` has the line of the statement that it is around.
    is_guard = is_handling and not line.startswith((" ", "\t", "except", "finally"))
    return not (is_guard or line.lstrip().startswith(_DEFINITIONS))
