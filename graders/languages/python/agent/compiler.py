"""Compiles a file that has no syntax errors, and tells what it declares."""

from __future__ import annotations

import ast
import marshal
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from .handlers import add_handlers, import_handlers, let_unwind
from .instrument import instrument
from .jupyter_compiler import compile_notebook, is_notebook
from .loop_probes import watch_loops

_CLASS_FACTORIES = {"namedtuple", "NamedTuple", "make_dataclass", "Enum", "IntEnum"}
# A notebook gets these from ipython.py.
_SUBSTITUTED = ("IPython.", "google.colab.", "otter.")
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def compile_file(
    path: str, text: str, measure: dict[str, Any] | None = None, watch: bool = False
) -> dict[str, Any]:
    tree = ast.parse(text, path)
    facts: dict[str, Any] = {
        "classes": list(dict.fromkeys(_classes(tree, ""))),
        "isProgram": not all(map(_only_defines, tree.body)),
        "seesAddresses": any(map(_sees_addresses, ast.walk(tree))),
        "imports": sorted(set(_imports(tree))),
        "importHandlers": (handlers := import_handlers(tree)),
        "foreignImports": sorted(set(_foreign_imports(tree, handlers))),
    }
    if measure:
        facts["map"] = instrument(tree, path, text, measure["firstCounter"], measure["unreachable"])
    if watch:
        watch_loops(tree)
    let_unwind(tree)
    if is_notebook(text):
        # The agent needs these to run a test among the cells, and so should have them loaded.
        facts["imports"] += ["ast", "doctest"]
        facts["foreignImports"] = [
            name for name in facts["foreignImports"] if not f"{name}.".startswith(_SUBSTITUTED)
        ]
        return {"code": marshal.dumps(compile_notebook(path, text, tree)).hex(), **facts}
    try:
        code = compile(add_handlers(tree), path, "exec", dont_inherit=True)
    except SyntaxError:
        # Python limits how deeply blocks nest, and the file left no room for one more.
        code = compile(text, path, "exec", dont_inherit=True)
    return {"code": marshal.dumps(code).hex(), **facts}


def compile_cell(name: str, text: str) -> dict[str, Any]:
    """A notebook's cell, as its statements and then its last expression, if it ends in one."""
    tree = ast.parse(text, name)
    watch_loops(tree)
    let_unwind(tree)
    last = None
    if tree.body and isinstance(ending := tree.body[-1], ast.Expr):
        tree.body.pop()
        last = compile(ast.Expression(ending.value), name, "eval", dont_inherit=True)
    return {"code": marshal.dumps((compile(tree, name, "exec", dont_inherit=True), last)).hex()}


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        return not any(getattr(call, "id", "") in ("input", "print", "main") for call in calls)
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, _DEFINITIONS)


def _sees_addresses(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in ("set", "frozenset", "id", "hash")
    if isinstance(node, ast.Set):
        return not all(isinstance(item, ast.Constant) for item in node.elts)
    return isinstance(node, ast.SetComp)


def _foreign_imports(tree: ast.Module, handlers: list[Any]) -> Iterator[str]:
    """Those that are not Python's own, unless the file is ready to do without them."""
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        if not any(first <= node.lineno <= last for first, last in handlers):
            yield from (name for name in _imports(node) if not _is_standard(name.split(".")[0]))


def _is_standard(name: str) -> bool:
    known = name in sys.modules or name in getattr(sys, "stdlib_module_names", ())
    return known or find_spec(name) is not None


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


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
