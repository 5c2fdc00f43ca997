"""Adds to a syntax tree the `except` clauses through which the guard hears of a failure."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator
from typing import Any

_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def add_handlers(tree: ast.Module) -> ast.Module:
    """Around each top-level statement, and each name that is imported outside a definition."""
    # A docstring and the future imports must stay first, and cannot fail.
    futures = [at + 1 for at, statement in enumerate(tree.body) if is_future(statement)]
    start = max(futures, default=int(ast.get_docstring(tree, clean=False) is not None))
    imports = _Imports(tree)
    for at, statement in enumerate(tree.body[start:], start):
        names = imports.names_of(statement)
        body = imports.visit(ast.Module([statement], [])).body
        tree.body[at] = _attempt(body, "except", "abandon", statement, names)
    return tree


def excuse_imports(tree: ast.Module) -> list[tuple[ast.stmt, list[ast.stmt], list[str]]]:
    """Each top-level statement, itself with a handler around each import, and what it binds."""
    imports = _Imports(tree)
    names = [imports.names_of(statement) for statement in tree.body]
    bodies = [imports.visit(ast.Module([statement], [])).body for statement in tree.body]
    return list(zip(tree.body, bodies, names))


def let_unwind(tree: ast.Module) -> None:
    """Otherwise `while True: try: input() except: ...` could never be left."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and _catches(node, {"BaseException", "SystemExit"}):
            attempt = snippet("try: pass\nexcept __katabook_unwind__: raise", node.handlers[0])
            node.handlers.insert(0, attempt.handlers[0])


def import_handlers(tree: ast.Module) -> list[list[int | None]]:
    """The first and last line of each block in which the file itself expects an ImportError."""
    blocks = [
        node.body
        for node in ast.walk(tree)
        if (isinstance(node, ast.Try) and _catches(node, _IMPORT_ERRORS))
        or (isinstance(node, ast.With) and any(_names(item, _IMPORT_ERRORS) for item in node.items))
    ]
    return [[block[0].lineno, block[-1].end_lineno] for block in blocks]


def snippet(text: str, place: ast.AST) -> Any:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def one_name_each(node: ast.Import | ast.ImportFrom) -> list[Any]:
    fields = dict(ast.iter_fields(node))
    return [ast.copy_location(type(node)(**{**fields, "names": [a]}), node) for a in node.names]


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


class _Imports(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree

    def names_of(self, statement: ast.stmt) -> list[str]:
        """A star stands for every name that the file uses and that nothing else gives a value."""
        names = set(_bound_names(statement))
        if "*" in names:
            nodes = list(ast.walk(self._tree))
            used = {node.id for node in nodes if isinstance(node, ast.Name)}
            given = {*vars(builtins), *_bound_names(self._tree)}
            names |= {name for name in used - given if not name.startswith("_")}
        return sorted(names - {"*"})

    def generic_visit(self, node: ast.AST) -> Any:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            return [
                _attempt([each], "except ImportError", "unresolved", node, self.names_of(each))
                for each in one_name_each(node)
            ]
        return node if isinstance(node, (*_DEFINITIONS, ast.expr)) else super().generic_visit(node)


def _attempt(
    body: list[ast.stmt], clause: str, hook: str, place: ast.stmt, names: list[str]
) -> Any:
    asks = f"__katabook_{hook}__({place.lineno}, {tuple(names)!r})"
    attempt = snippet(f"try: pass\n{clause}:\n if not {asks}: raise", place)
    attempt.body = body
    return attempt


def _bound_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield bound_name(node)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _bound_names(child)


def is_future(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def _catches(node: ast.Try, kinds: set[str]) -> bool:
    return any(each.type is None or _names(each.type, kinds) for each in node.handlers)


def _names(node: ast.AST, names: set[str]) -> bool:
    return any(isinstance(part, ast.Name) and part.id in names for part in ast.walk(node))
