"""Compiles a file that has no syntax errors, both as a program and as a library."""

from __future__ import annotations
import __future__

import ast
import marshal
from collections.abc import Iterator
from types import CodeType
from typing import Any

from .instrument import instrument

_FUTURE_FLAGS = __future__.annotations.compiler_flag
_CLASS_FACTORIES = {"namedtuple", "NamedTuple", "make_dataclass", "Enum", "IntEnum"}
_DEFINITIONS = (
    ast.Import,
    ast.ImportFrom,
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
)


def compile_file(
    path: str, text: str, leave_out: list[list[list[int]]], measure: dict[str, Any] | None
) -> dict[str, Any]:
    """`leave_out` has ranges from one [line, column in UTF-8 bytes] up to another."""
    tree = ast.parse(text, path)
    facts: dict[str, Any] = {
        "classes": list(dict.fromkeys(_classes(tree, ""))),
        "isProgram": bool(leave_out) or not all(map(_only_defines, tree.body)),
    }
    if measure:
        facts["map"] = instrument(tree, path, text, measure["firstCounter"], measure["unreachable"])
    _let_unwind(tree)
    program = compile(tree, path, "exec", dont_inherit=True)

    # Each statement stands alone, so that one which reads input can be abandoned.
    def alone(statement: ast.stmt) -> CodeType:
        flags = program.co_flags & _FUTURE_FLAGS
        code: CodeType = compile(ast.Module([statement], []), path, "exec", flags, True)
        return code

    library = [
        alone(statement)
        for index, statement in enumerate(tree.body)
        if not any(
            start <= [statement.lineno, statement.col_offset] < end for start, end in leave_out
        )
        and not (index > 0 and _is_constant(statement))
    ]
    return {"code": marshal.dumps((program, library)).hex(), **facts}


def compile_cell(name: str, text: str) -> dict[str, Any]:
    """A notebook's cell, as its statements and then its last expression, if it ends in one."""
    tree = ast.parse(text, name)
    _let_unwind(tree)
    last = None
    if tree.body and isinstance(ending := tree.body[-1], ast.Expr):
        tree.body.pop()
        last = compile(ast.Expression(ending.value), name, "eval", dont_inherit=True)
    return {"code": marshal.dumps((compile(tree, name, "exec", dont_inherit=True), last)).hex()}


def _let_unwind(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Try):
            _let_unwind_through(node)


def _only_defines(statement: ast.stmt) -> bool:
    return isinstance(statement, _DEFINITIONS) or _is_constant(statement)


def _is_constant(statement: ast.stmt) -> bool:
    """Alone, a string used as a comment would replace the module's docstring."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _let_unwind_through(node: ast.Try) -> None:
    """Otherwise `while True: try: input() except: ...` could never be left."""
    if not any(map(_catches_exit, node.handlers)):
        return
    guard = ast.ExceptHandler(ast.Name("__katabook_unwind__", ast.Load()), None, [ast.Raise()])
    for part in ast.walk(guard):
        ast.copy_location(part, node.handlers[0])
    node.handlers.insert(0, guard)


def _catches_exit(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or any(
        isinstance(part, ast.Name) and part.id in ("BaseException", "SystemExit")
        for part in ast.walk(handler.type)
    )


def _classes(node: ast.AST, prefix: str) -> Iterator[str]:
    """The dotted names of the classes that exist once the file is loaded."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef):
            yield prefix + child.name
            yield from _classes(child, f"{prefix}{child.name}.")
        elif isinstance(child, ast.Assign) and _makes_class(child.value):
            yield from (prefix + name.id for name in child.targets if isinstance(name, ast.Name))
        elif isinstance(child, (ast.If, ast.Try, ast.ExceptHandler, ast.With)):
            yield from _classes(child, prefix)


def _makes_class(value: ast.expr) -> bool:
    if not isinstance(value, ast.Call):
        return False
    return getattr(value.func, "id", getattr(value.func, "attr", None)) in _CLASS_FACTORIES
