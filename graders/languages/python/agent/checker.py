"""The warm compiler: a line of JSON in, a line of JSON out. It runs none of the code."""

from __future__ import annotations

import json
import os
import sys
import warnings
from typing import Any

from .compiler import compile_cell, compile_file
from .jupyter_compiler import check_notebook, is_notebook
from .repair import check_file, first_error
from .stack import lift_digit_limit, run_on_large_stack

_MAX_TREE_DEPTH = 20_000


def main() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(_MAX_TREE_DEPTH)
    lift_digit_limit()
    run_on_large_stack(_serve)


def _serve() -> None:
    try:
        for line in sys.stdin:
            operation, *args = json.loads(line)
            print(json.dumps(_OPERATIONS[operation](*args)), flush=True)
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
    finally:
        os._exit(0)


def _build(files: list[dict[str, str]]) -> list[dict[str, Any]]:
    checked = [
        (file["path"], (check_notebook if is_notebook(file["text"]) else check_file)(**file))
        for file in files
    ]
    return [
        each | compile_file(path, each["text"]) if "text" in each else each
        for path, each in checked
    ]


def _cell(name: str, text: str) -> dict[str, Any]:
    error = first_error(name, text)
    return {"errors": [error]} if error else compile_cell(name, text)


_OPERATIONS: dict[str, Any] = {"build": _build, "measure": compile_file, "cell": _cell}
