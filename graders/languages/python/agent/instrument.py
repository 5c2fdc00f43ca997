"""Adds counters to a syntax tree, and describes them in Istanbul's format.

Statements are those that coverage.py counts. Branches are those that Istanbul counts: each way of
an `if`, a conditional expression or a `match`, and each operand of `and` and `or`.
"""

from __future__ import annotations

import ast
from typing import Any, Union

from .handlers import is_future

Span = dict[str, dict[str, int]]
_Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]

# Python compiles no code for these.
_DECLARATIONS = (ast.Global, ast.Nonlocal)
# The decorators, and the base class, of functions that are never meant to run.
_DECLARING = ("abstractmethod", "overload", "Protocol")
# These fields may be kept as text, in which a counter would show.
_TYPES = ("annotation", "returns", "type_params")


def instrument(
    tree: ast.Module, path: str, text: str, first_counter: int, unreachable: list[Span]
) -> dict[str, Any]:
    """Changes the tree, and gives its map. `unreachable` statements join that with no counter."""
    counters = _Counters(text)
    _Instrumenter(counters).visit(tree)
    ast.fix_missing_locations(tree)
    counters.statements += [(span, ast.Constant(0)) for span in unreachable]
    return {"path": path, **counters.finish(first_counter)}


class _Counters:
    """Each is a constant in the tree, which gets its number once all are known."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self.statements: list[tuple[Span, ast.Constant]] = []
        self._functions: list[tuple[dict[str, Any], ast.Constant]] = []
        self._branches: list[tuple[dict[str, Any], list[ast.Constant]]] = []

    def statement(self, node: ast.AST) -> ast.expr:
        self.statements.append((self._span(node), number := ast.Constant(0)))
        return _probe(number, node)

    def function(self, name: str, node: ast.AST) -> ast.expr:
        span = self._span(node)
        start = span["start"]
        keyword = {"start": start, "end": {**start, "column": start["column"] + len("def")}}
        entry = {"name": name, "decl": keyword, "loc": span, "line": start["line"]}
        self._functions.append((entry, number := ast.Constant(0)))
        return _probe(number, node)

    def branch(self, kind: str, node: ast.AST, arms: list[Any]) -> list[ast.expr]:
        span = self._span(node)
        locations = [self._span(arm) for arm in arms]
        entry = {"type": kind, "loc": span, "locations": locations, "line": span["start"]["line"]}
        self._branches.append((entry, numbers := [ast.Constant(0) for _ in arms]))
        return [_probe(number, arm) for number, arm in zip(numbers, arms)]

    def finish(self, first: int) -> dict[str, Any]:
        numbers = [number for _, number in (*self.statements, *self._functions)]
        numbers += [number for _, arms in self._branches for number in arms]
        for value, number in enumerate(numbers, first):
            number.value = value
        return {
            "statementMap": dict(enumerate(span for span, _ in self.statements)),
            "fnMap": dict(enumerate(entry for entry, _ in self._functions)),
            "branchMap": dict(enumerate(entry for entry, _ in self._branches)),
            "s": dict.fromkeys(range(len(self.statements)), 0),
            "f": dict.fromkeys(range(len(self._functions)), 0),
            "b": dict(enumerate([0] * len(arms) for _, arms in self._branches)),
        }

    def _span(self, node: Any) -> Span:
        return {
            "start": self._position(node.lineno, node.col_offset),
            "end": self._position(node.end_lineno, node.end_col_offset),
        }

    def _position(self, line: int, offset: int) -> dict[str, int]:
        """Python counts columns in UTF-8 bytes, and Istanbul in UTF-16 units."""
        text = self._lines[line - 1]
        if not text.isascii():
            offset = len(text.encode()[:offset].decode(errors="replace").encode("utf-16-le")) // 2
        return {"line": line, "column": offset}


class _Instrumenter(ast.NodeVisitor):
    def __init__(self, counters: _Counters) -> None:
        self._counters = counters
        self._scopes: list[ast.AST] = []

    def generic_visit(self, node: ast.AST) -> None:
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if children and isinstance(children[0], ast.stmt):
                setattr(node, field, self._block(children))
            elif field not in _TYPES:
                for child in children:
                    if isinstance(child, ast.AST):
                        self.visit(child)

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        probes: list[ast.stmt] = []
        for statement in statements:
            if self._is_counted(statement):
                places = [*getattr(statement, "decorator_list", ()), statement]
                probes += [_step(self._counters.statement(place)) for place in places]
            self.visit(statement)
            if not is_future(statement):
                block += probes
                probes = []
            block.append(statement)
        return block + probes

    def _is_counted(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.AnnAssign) and statement.value is None:
            return not self._scopes or isinstance(self._scopes[-1], ast.ClassDef)
        return not isinstance(statement, _DECLARATIONS) and not _is_text(statement)

    def visit_ClassDef(self, node: ast.AST) -> None:
        self._scopes.append(node)
        self.generic_visit(node)
        self._scopes.pop()

    def visit_FunctionDef(self, node: _Function) -> None:
        if _is_declaration(node, self._scopes):
            return
        name = ".".join(getattr(scope, "name", "") for scope in (*self._scopes, node))
        probe = self._counters.function(name, node)
        if not _is_stub(node):
            self.visit_ClassDef(node)
            node.body.insert(int(_is_text(node.body[0])), _step(probe))

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> None:
        probe = self._counters.function(f"(lambda_{node.lineno}_{node.col_offset})", node)
        self.generic_visit(node)
        node.body = _after(probe, node.body)

    def visit_If(self, node: ast.If) -> None:
        arms = [node, node.orelse[0] if node.orelse else node]
        taken, passed = self._counters.branch("if", node, arms)
        self.generic_visit(node)
        node.body.insert(0, _step(taken))
        node.orelse.insert(0, _step(passed))

    def visit_IfExp(self, node: ast.IfExp) -> None:
        taken, passed = self._counters.branch("cond-expr", node, [node.body, node.orelse])
        self.generic_visit(node)
        node.body, node.orelse = _after(taken, node.body), _after(passed, node.orelse)

    def visit_BoolOp(self, node: ast.BoolOp) -> None:
        places = _operands(node)
        operands = [values[index] for values, index in places]
        probes = self._counters.branch("binary-expr", node, operands)
        for (values, index), probe in zip(places, probes):
            self.visit(values[index])
            values[index] = _after(probe, values[index])

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        probe = self._counters.statement(node)
        self.generic_visit(node)
        if node.type:
            node.type = _after(probe, node.type)
        else:
            node.body.insert(0, _step(probe))

    def visit_Match(self, node: Any) -> None:
        patterns = [case.pattern for case in node.cases]
        arms = self._counters.branch("switch", node, patterns)
        self.generic_visit(node)
        for case, arm in zip(node.cases, arms):
            case.body[:0] = [_step(self._counters.statement(case.pattern)), _step(arm)]

    def visit_TypeAlias(self, node: ast.AST) -> None:
        """Its value is a type, like an annotation."""


def _probe(number: ast.Constant, place: ast.AST) -> ast.expr:
    """An expression that is always true. Once reached, it costs a loop no call."""
    known = ast.Subscript(ast.Name("__katabook_reached__", ast.Load()), number, ast.Load())
    reach = ast.Call(ast.Name("__katabook_reach__", ast.Load()), [number], [])
    return ast.copy_location(ast.BoolOp(ast.Or(), [known, reach]), place)


def _step(probe: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(probe), probe)


def _after(probe: ast.expr, value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.BoolOp(ast.And(), [probe, value]), value)


def _operands(node: ast.BoolOp) -> list[tuple[list[ast.expr], int]]:
    """Where each is kept. As in Istanbul, `a and b or c` is one branch with three."""
    places: list[tuple[list[ast.expr], int]] = []
    for index, value in enumerate(node.values):
        places += _operands(value) if isinstance(value, ast.BoolOp) else [(node.values, index)]
    return places


def _is_text(statement: ast.stmt) -> bool:
    """A docstring, or a string used as a comment."""
    value = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def _is_declaration(function: _Function, scopes: list[ast.AST]) -> bool:
    """An abstract method, an overload or a protocol's method, whose body is a placeholder."""
    marks = [*function.decorator_list, *(getattr(scopes[-1], "bases", ()) if scopes else ())]
    is_marked = any(_last_name(mark) in _DECLARING for mark in marks)
    return is_marked and all(map(_is_placeholder, function.body))


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return _last_name(statement.exc) == "NotImplementedError"
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.Pass)


def _last_name(node: ast.AST | None) -> str:
    """`b`, of `b`, `a.b`, `b()` or `b[T]`."""
    if isinstance(node, ast.Call):
        node = node.func
    elif isinstance(node, ast.Subscript):
        node = node.value
    return str(getattr(node, "id", getattr(node, "attr", "")))


def _is_stub(function: _Function) -> bool:
    """Whether it stands in for a function that did not compile."""
    call = getattr(function.body[0], "value", None)
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") == "__katabook_broken__"
