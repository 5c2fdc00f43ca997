"""Compiles a test file as pytest would, and so that what it lacks fails only the tests using it."""

# pytest is the machine's, and not at hand where types are checked.
# mypy: disable-error-code="import-not-found"

from __future__ import annotations
import __future__

import ast
import re
from collections.abc import Sequence
from types import CodeType
from typing import Any, NamedTuple

from _pytest.assertion.rewrite import rewrite_asserts

from .handlers import bound_name, one_name_each, snippet
from .sources import FOLDER

# Only these may fail without failing the whole file: the rest are there for their effects.
_EXCUSABLE = (ast.Assign, ast.AnnAssign, ast.Try)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Python allows no call in a pattern, and may keep the rest as text.
_VERBATIM = ("pattern", "annotation", "returns", "type_params")
_LOOKUP_ERRORS = ("AttributeError", "NameError")
# Where Gradescope keeps the work, and where its runs copy it to.
_AUTOGRADER = re.compile(r"/autograder/(submission|source)(?=/|$)")


class Statement(NamedTuple):
    code: CodeType
    # The variables that it sets, or the function or class that it defines, if it may fail alone.
    variables: list[str]
    definition: str | None


def compile_suite(path: str, text: str) -> list[Statement]:
    tree = ast.parse(text, path)
    flags = compile(tree, path, "exec", dont_inherit=True).co_flags
    flags &= __future__.annotations.compiler_flag
    outside = {name for statement in tree.body for name in _variables(statement)}
    outside.update(bound_name(node) for node in ast.walk(tree) if isinstance(node, ast.alias))
    for node in ast.walk(tree):
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if is_text and "/autograder/" in vars(node)["value"]:
            vars(node)["value"] = _AUTOGRADER.sub(lambda _: FOLDER, vars(node)["value"])
    _Imports().visit(tree)
    rewrite_asserts(tree, text.encode(), path)
    for node in ast.walk(tree):
        # pytest gives its imports a start and no end, which would default to the first line.
        if hasattr(node, "lineno") and getattr(node, "end_lineno", None) is None:
            vars(node).update(end_lineno=node.lineno, end_col_offset=vars(node)["col_offset"])
    _Uses(outside).visit(tree)
    ast.fix_missing_locations(tree)
    return [
        Statement(
            compile(ast.Module([statement], []), path, "exec", flags, True),
            _variables(statement),
            _definition(statement),
        )
        for statement in tree.body
    ]


def expected_sides(text: str) -> dict[int, int]:
    """By the line of an `assert a == b`, which side is the expected one, where that is plain."""
    sides = {}
    for node in ast.walk(ast.parse(text)):
        test = node.test if isinstance(node, ast.Assert) else None
        if isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]:
            left, right = _is_expectation(test.left), _is_expectation(test.comparators[0])
            if left != right:
                sides[getattr(node, "lineno", 0)] = int(right)
    return sides


class _Imports(ast.NodeTransformer):
    """Imports one name at a time, and binds a stand-in for each that fails."""

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> Any:
        if getattr(node, "module", "") == "__future__" or node.names[0].name == "*":
            return node
        statements = []
        for alone in one_name_each(node):
            lost = f"{bound_name(alone.names[0])} = __katabook_lost__()"
            statements.append(attempt := snippet(f"try: pass\nexcept BaseException: {lost}", node))
            attempt.body = [alone]
        return statements

    visit_ImportFrom = visit_Import

    def visit_Try(self, node: ast.Try) -> ast.AST:
        """The file has its own plan for an import that fails here."""
        return node


class _Uses(ast.NodeTransformer):
    """A stand-in cannot see `callable(add)`, nor a missing method inside `pytest.raises`."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def generic_visit(self, node: ast.AST) -> ast.AST:
        kept = {field: getattr(node, field) for field in _VERBATIM if field in node._fields}
        vars(node).update(dict.fromkeys(kept))
        vars(super().generic_visit(node)).update(kept)
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self._names or not isinstance(node.ctx, ast.Load):
            return node
        use = ast.Call(ast.Name("__katabook_use__", ast.Load()), [node], [])
        return ast.copy_location(use, node)

    def visit_With(self, node: ast.With) -> ast.AST:
        is_lax = _expects_any_error(node.items)
        self.generic_visit(node)
        if is_lax:
            _sift(node)
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        kinds = "".join(ast.dump(each.type) for each in node.handlers if each.type)
        self.generic_visit(node)
        if node.handlers and not any(name in kinds for name in _LOOKUP_ERRORS):
            _sift(node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """For `assertRaises(Exception, lambda: stack.pop())`."""
        is_lax = _expects_any_error([node.func, *node.args[:1]])
        self.generic_visit(node)
        for index, argument in enumerate(node.args):
            if is_lax and isinstance(argument, ast.Lambda):
                sifted = ast.Call(ast.Name("__katabook_sifted__", ast.Load()), [argument], [])
                node.args[index] = ast.copy_location(sifted, argument)
        return node


def _expects_any_error(header: Sequence[ast.AST]) -> bool:
    text = "".join(map(ast.dump, header))
    return "raises" in text.lower() and not any(name in text for name in _LOOKUP_ERRORS)


def _sift(node: ast.With | ast.Try) -> None:
    """Shows the agent an error that may mean a missing name, before the block can swallow it."""
    errors = ", ".join(_LOOKUP_ERRORS)
    attempt = snippet(f"try: pass\nexcept ({errors}): __katabook_sift__(); raise", node)
    attempt.body, node.body = node.body, [attempt]


def _variables(statement: ast.stmt) -> list[str]:
    if not isinstance(statement, _EXCUSABLE):
        return []
    nodes = list(ast.walk(statement))
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return stored + [bound_name(node) for node in nodes if isinstance(node, ast.alias)]


def _definition(statement: ast.stmt) -> str | None:
    if not isinstance(statement, _DEFINITIONS):
        return None
    # No test asks for such a fixture, so none would miss it.
    is_automatic = any("autouse" in ast.dump(each) for each in statement.decorator_list)
    return None if is_automatic else statement.name


def _is_expectation(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", getattr(node.func, "attr", "")) == "approx"
    if isinstance(node, ast.Name):
        return node.id.lower().startswith(("expect", "want"))
    return not any(isinstance(part, (ast.Name, ast.Call)) for part in ast.walk(node))
