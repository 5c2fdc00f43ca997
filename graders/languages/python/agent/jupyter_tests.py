"""Runs one test among a notebook's cells, and with its variables, as nbgrader and Otter do."""

from __future__ import annotations

import builtins
from types import FunctionType

from .conversation import Abandon, conversation
from .coroutines import coroutines
from .faults import reporter
from .guard import guard
from .hints import Any, Message
from .importer import importer
from .jupyter import Cell, Finished, Listener, notebooks
from .jupyter_tampering import is_intact
from .output import output
from .preload import import_library
from .sources import SOURCES, Source

# The file of the test's own frames.
_TEST = "<test>"
_MAX_SHOWN = 10_000


class _Mismatch(AssertionError):
    def __init__(self, message: str, line: int = 0, **sides: str) -> None:
        super().__init__(message)
        self.line, self.sides = line, sides


class _Run(Listener):
    def __init__(self, source: Source, scope: dict[str, Any], request: Message) -> None:
        self._lines = source.text.split("\n")
        self._scope = scope
        self._setup: str = request.get("setup", "")
        self._tests: list[Message] = request["tests"]
        self._at = self._tests[-1].get("at")
        self._unreached = self._tests[:]
        self._compared: tuple[int, object, object] | None = None
        self.reply: Message | None = None
        vars(builtins).update(__katabook_equal__=self._equal)

    def start_cell(self, cell: Cell) -> bool:
        # Of several checks of one question the last counts, as in Otter.
        rest = self._lines[cell.heading :] if self.reply else []
        if self.reply and not any("check(" in line and self._at in line for line in rest):
            raise Finished
        exec(self._setup, self._scope)
        is_replaced = cell.id is not None and any(t.get("at") == cell.id for t in self._tests)
        if is_replaced:
            self.check(cell.id)
        return not is_replaced

    def check(self, name: str | None) -> None:
        for test in self._tests:
            if test.get("at") == name:
                self._run(test)

    def finish(self) -> None:
        if not self.reply:
            exec(self._setup, self._scope)
            for test in self._unreached[:]:
                self._run(test)

    def _run(self, test: Message) -> None:
        self._unreached = [each for each in self._unreached if each is not test]
        is_judged = test is self._tests[-1]
        run = getattr(self, f"_{test['type']}")
        self._compared = None
        if fault := notebooks.stopped.get(test["key"]):
            reply: Message = {"fault": fault}
        else:
            try:
                file = _TEST if is_judged else "<earlier test>"
                reply = {"value": notebooks.timed(test["key"], lambda: run(test["code"], file))}
            except BaseException as error:
                if conversation.answered:
                    raise
                reply = self._failure(error) if is_judged else {}
        if is_judged:
            is_sound = "value" not in reply or is_intact(test["code"], self._scope)
            self.reply = reply if is_sound else {"tampered": True}

    def _cell(self, code: str, file: str) -> str | None:
        """Gives the cell's result if it reads as a number, which nbgrader takes for its points."""
        ast = import_library("ast")
        tree = self._parse(code, file)
        is_shown = tree.body and isinstance(tree.body[-1], ast.Expr)
        last = ast.Expression(tree.body.pop().value) if is_shown else None
        complaints = bytearray()
        output.on_error = complaints.extend
        try:
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            coroutines.settle(eval(compile(tree, file, "exec", flags, True), self._scope))
            value = None
            if last:
                value = coroutines.settle(
                    eval(compile(last, file, "eval", flags, True), self._scope)
                )
        finally:
            output.on_error = None
        if complaints:
            said = complaints[:_MAX_SHOWN].decode(errors="replace")
            raise _Mismatch(f"A test cell must print nothing to standard error, but got:\n{said}")
        try:
            return None if code.rstrip().endswith(";") else repr(float(repr(value)))
        except Exception:
            return None

    def _function(self, code: str, file: str) -> None:
        """The last function of the code is the test, and its parameters name the variables."""
        own: dict[str, Any] = {}
        tree = self._parse(code, file)
        exec(compile(tree, file, "exec", dont_inherit=True), own)
        test: FunctionType = own[[each.name for each in tree.body if hasattr(each, "args")][-1]]
        names = import_library("inspect").signature(test).parameters
        try:
            test(
                **{name: self._scope if name == "env" else self._scope.get(name) for name in names}
            )
        except Exception:
            # Otter passes None for what is not defined, and then that is the thing to tell.
            for name in names:
                if name != "env" and name not in self._scope:
                    raise NameError(f"name '{name}' is not defined") from None
            raise

    def _doctest(self, code: str, file: str) -> None:
        doctest = import_library("doctest")
        failures: list[BaseException] = []

        def differs(_out: object, _test: object, example: Any, got: str) -> None:
            sides = {"expected": example.want.rstrip("\n"), "actual": got.rstrip("\n")[:_MAX_SHOWN]}
            failures.append(
                _Mismatch("The result is not the expected one.", example.lineno + 1, **sides)
            )

        def raises(_out: object, _test: object, example: Any, info: Any) -> None:
            info[1].__katabook_line__ = example.lineno + 1
            failures.append(info[1])

        runner = doctest.DocTestRunner(verbose=False)
        runner.report_failure, runner.report_unexpected_exception = differs, raises
        test = doctest.DocTestParser().get_doctest(code, self._scope, file, None, None)
        runner.run(test, clear_globs=False)
        if failures:
            raise failures[0]

    def _parse(self, code: str, file: str) -> Any:
        """With each `assert a == b` made to keep its two sides."""
        ast = import_library("ast")
        tree = ast.parse(code, file)
        for node in ast.walk(tree):
            test: Any = node.test if isinstance(node, ast.Assert) else None
            if isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]:
                is_turned = isinstance(test.left, (ast.Constant, ast.List, ast.Dict))
                known = [ast.Constant(node.lineno), ast.Constant(is_turned)]
                name = ast.Name("__katabook_equal__", ast.Load())
                call = ast.Call(name, [*known, test.left, *test.comparators], [])
                node.test = ast.copy_location(call, test)
        return ast.fix_missing_locations(tree)

    def _equal(self, line: int, is_turned: bool, left: object, right: object) -> object:
        self._compared = (line, left, right) if is_turned else (line, right, left)
        return left == right

    def _failure(self, error: BaseException) -> Message:
        if isinstance(error, Abandon) and not error.fault:
            did = "read input" if error.cause == "read" else "end the program"
            message = f"The code tried to {did} while it was being tested."
            return {
                "fault": {"status": "error", "message": message, "trace": reporter.trace(error)}
            }
        reply = reporter.describe(error)
        if not (thrown := reply.get("thrown")):
            return reply
        if line := getattr(error, "__katabook_line__", isinstance(error, _Mismatch) and error.line):
            thrown["trace"].append({"file": _TEST, "line": line})
        if isinstance(error, AssertionError):
            thrown.update(outcome="failed", **self._sides(error, thrown["trace"]))
        return reply

    def _sides(self, error: AssertionError, trace: list[Message]) -> dict[str, str]:
        if isinstance(error, _Mismatch):
            return error.sides
        if not (self._compared and trace and trace[0]["file"] == _TEST):
            return {}
        line, expected, actual = self._compared
        try:
            sides = {"expected": repr(expected)[:_MAX_SHOWN], "actual": repr(actual)[:_MAX_SHOWN]}
        except Exception:
            return {}
        return sides if trace[0]["line"] == line else {}


def run_cell_test(request: Message) -> Message:
    source = SOURCES[request["file"]]
    code = source.code or guard.fail(source.not_compiled(0))
    scope = vars(importer.main_module(source))
    run = _Run(source, scope, request)
    reporter.paths[_TEST] = _TEST
    notebooks.listen(scope, run)

    def run_all() -> None:
        try:
            exec(code, scope)
        except Finished:
            return
        run.finish()

    guard.run_import(source, scope, run_all)
    return run.reply or {"broken": "The test did not run."}
