"""Finds a file's syntax errors, and confines each to its function where that is safe.

A broken function becomes a stub that fails whichever part calls it. With no tree to go by, its
extent is read from the indentation, and on any doubt the whole file stays broken.
"""

from __future__ import annotations

import ast
import re
from typing import Any, NamedTuple

_MAX_STUBS = 25
_STUB = "__katabook_broken__"
_HEADER = re.compile(r"([ \t]*)(?:async\s+)?def\s+([^\W\d]\w*)\s*[(:\[]")
_DEFINITION = re.compile(r"\s*(?:@|(?:async\s+)?def\b|class\b)")
_ASSIGNMENT = re.compile(r"\s*\w+\s*(?::[^=]+)?=")
_METHOD = re.compile(r"\s*def\s+\w+\s*\(\s*(?:self|cls)\b")
_NEEDS_A_BLOCK = re.compile(r"\s*(?:return|yield|else|elif|except|finally|break|continue)\b")
_CLASS = re.compile(r"^[ \t]*class[ \t]+(\w+)", re.MULTILINE)


class _Problem(NamedTuple):
    line: int
    column: int | None
    message: str


def check_file(path: str, text: str) -> dict[str, Any]:
    """`errors`, with the `text` to compile, or else the `classes` that the file seems to hold."""
    original = lines = text.split("\n")
    problems: list[_Problem] = []
    problem = _first_problem(path, lines)
    while problem:
        problems.append(problem)
        stub = f"{_STUB}({path!r}, {len(problems) - 1})"
        repair = _confine(path, lines, problem, stub) if len(problems) <= _MAX_STUBS else None
        if repair is None:
            break
        lines, problem = repair
    if problem or (problems and _count_stubs(lines) != len(problems)):
        # After a repair that led nowhere, the last error may be of our own making.
        certain = problems[:-1] if problem and not _stands_alone(problem, original) else problems
        errors = [_describe(each, original) for each in certain or problems[:1]]
        return {"errors": errors, "classes": _CLASS.findall(text)}
    return {"errors": [_describe(each, original) for each in problems], "text": "\n".join(lines)}


def first_error(path: str, text: str, flags: int = 0) -> dict[str, Any] | None:
    lines = text.split("\n")
    problem = _first_problem(path, lines, flags)
    return _describe(problem, lines) if problem else None


def _first_problem(path: str, lines: list[str], flags: int = 0) -> _Problem | None:
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            return _Problem(number, None, "SyntaxError: source code cannot contain null bytes")
    try:
        compile("\n".join(lines), path, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        column = error.offset if error.offset and error.offset > 0 else None
        number = min(error.lineno or 1, len(lines))
        return _Problem(number, column, f"{type(error).__name__}: {error.msg}")
    except (RecursionError, MemoryError, ValueError, OverflowError):
        return _Problem(1, None, "The code is too large or too deeply nested to compile.")
    return None


def _confine(
    path: str, lines: list[str], problem: _Problem, stub: str
) -> tuple[list[str], _Problem | None] | None:
    at = problem.line - 1
    suspects = [at]
    # An empty block or an open bracket may be noticed only at the next definition.
    if _DEFINITION.match(lines[at]) or not _is_code(lines[at]):
        suspects += [index for index in range(at) if _is_code(lines[index])][-1:]
    for suspect in suspects:
        extent = _function_around(lines, suspect)
        header = extent and _HEADER.match(lines[extent.start])
        if not extent or not header or not _is_self_contained(lines[extent.start : extent.stop]):
            continue
        stubbed = lines[:]
        stubbed[extent.start : extent.stop] = [""] * len(extent)
        stubbed[extent.start] = f"{header[1]}def {header[2]}(*args, **options): {stub}"
        remaining = _first_problem(path, stubbed)
        if remaining is None or (
            remaining.line != problem.line and remaining.line - 1 not in extent
        ):
            return stubbed, remaining
    return None


def _function_around(lines: list[str], at: int) -> range | None:
    """The lines of the outermost function that holds a line."""
    if not _is_code(lines[at]):
        return None
    start = None
    depth = _depth(lines[at]) + 1
    for index in range(at, -1, -1):
        if _starts_statement(lines[index]) and _depth(lines[index]) < depth:
            depth = _depth(lines[index])
            if _HEADER.match(lines[index]):
                start = index
    if start is None:
        return None
    end = start + 1
    while end < len(lines):
        if _starts_statement(lines[end]) and _depth(lines[end]) <= _depth(lines[start]):
            break
        end += 1
    return range(start, end)


def _is_self_contained(function: list[str]) -> bool:
    """False if a stub might swallow something else, such as a method that is indented wrongly."""
    text = "\n".join(function)
    if text.count('"""') % 2 or text.count("'''") % 2:
        return False
    body = [line for line in function[1:] if _starts_statement(line)]
    indent = body[0][: -len(body[0].lstrip())] if body else ""
    strays = [line for line in body if not line.startswith(indent)]
    if any(_DEFINITION.match(line) or _ASSIGNMENT.match(line) for line in strays):
        return False
    # After a function at the top level, a stray line could as well belong to the program.
    if _depth(function[0]) == 0 and not all(map(_NEEDS_A_BLOCK.match, strays)):
        return False
    return not any(map(_METHOD.match, body))


def _count_stubs(lines: list[str]) -> int:
    """One that landed inside a string is not counted."""
    tree = ast.parse("\n".join(lines))
    return sum(isinstance(node, ast.Name) and node.id == _STUB for node in ast.walk(tree))


def _stands_alone(problem: _Problem, original: list[str]) -> bool:
    """Whether the line is wrong in itself, whatever was stubbed before it."""
    line = original[problem.line - 1]
    return not line[:1].isspace() and '"""' not in line and "'''" not in line


def _describe(problem: _Problem, lines: list[str]) -> dict[str, Any]:
    column = {"column": problem.column} if problem.column else {}
    source = lines[problem.line - 1][:500]
    return {"line": problem.line, **column, "message": problem.message, "source": source}


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _starts_statement(line: str) -> bool:
    return _is_code(line) and line.lstrip()[0] not in ")]}"


def _depth(line: str) -> int:
    expanded = line.expandtabs(8)
    return len(expanded) - len(expanded.lstrip())
