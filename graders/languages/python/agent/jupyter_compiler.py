"""Compiles a Jupyter notebook's text, in which a comment starts each cell: see model/cells.ts."""

from __future__ import annotations
import __future__

import ast
import marshal
import re
from types import CodeType
from typing import Any

from .handlers import excuse_imports, is_future
from .repair import first_error

_HEADING = re.compile(r"# %% \[cell (\d+), (code|text|locked|test)\](?: (.+))?")
_DEFINED = re.compile(r"^(?:(?:async +)?def +(\w+)|class +(\w+)|(\w+) *=)", re.MULTILINE)
_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# Only the comment that is left of a broken cell has this, and then the cell's error as a literal.
_BROKEN = "# katabook: does not compile "


def is_notebook(text: str) -> bool:
    return _HEADING.fullmatch(text.partition("\n")[0]) is not None


def check_notebook(path: str, text: str) -> dict[str, Any]:
    """As `check_file`. Like Jupyter, it runs nothing of a cell that does not compile."""
    lines = [line.replace(_BROKEN, "#") for line in text.split("\n")]
    errors: list[dict[str, Any]] = []
    for _heading, start, end in _cells(lines):
        code = "\n".join(lines[start:end])
        # The blank lines keep the numbers right, also those that a message quotes.
        if first_error(path, code, _FLAGS) and (
            error := first_error(path, "\n" * start + code, _FLAGS)
        ):
            error["line"] = max(error["line"], start + 1)
            error["message"] = _within_cell(error["message"], start)
            errors.append(error)
            names = ["".join(groups) for groups in _DEFINED.findall(code)]
            lines[start:end] = [""] * (end - start)
            lines[start] = _BROKEN + ascii((error["line"], error["message"], names))
    return {"errors": errors, "text": "\n".join(lines)}


def compile_notebook(path: str, text: str, tree: ast.Module) -> CodeType:
    """Code that hands the cells to jupyter.py, each statement compiled apart."""
    lines = text.split("\n")
    statements = excuse_imports(tree)
    flags, cells = _FLAGS, []
    for heading, start, end in _cells(lines):
        compiled = []
        for statement, body, names in statements:
            if start < statement.lineno <= end:
                if is_future(statement):
                    flags |= _future_flags(statement)
                    continue
                code = compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True)
                compiled.append((statement.lineno, code, names))
        first = "".join(lines[start:end][:1])
        broken = ast.literal_eval(first[len(_BROKEN) :]) if first.startswith(_BROKEN) else None
        cells.append((int(heading[1]), heading[2], heading[3], start, broken, compiled))
    return compile(f"__katabook_notebook__({path!r}, {marshal.dumps(cells)!r})", "<cells>", "exec")


def _cells(lines: list[str]) -> list[tuple[re.Match[str], int, int]]:
    """Each cell's heading, and the slice of the lines that it holds."""
    found = [(match, at) for at, line in enumerate(lines) if (match := _HEADING.fullmatch(line))]
    ends = [at for _match, at in found[1:]] + [len(lines)]
    return [(match, at + 1, end) for (match, at), end in zip(found, ends)]


def _within_cell(message: str, start: int) -> str:
    return re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) - start), message)


def _future_flags(statement: Any) -> int:
    is_wanted = any(alias.name == "annotations" for alias in statement.names)
    return __future__.annotations.compiler_flag if is_wanted else 0
