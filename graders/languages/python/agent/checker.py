"""The warm compiler: a line of JSON in, a line of JSON out. It runs none of the code."""

from __future__ import annotations

import json
import os
import sys
import warnings
from typing import Any

from .compiler import compile_cell, compile_file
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
            request = json.loads(line)
            print(
                json.dumps([_answer(request["op"], file) for file in request["files"]]), flush=True
            )
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
    finally:
        os._exit(0)


def _answer(operation: str, file: dict[str, Any]) -> dict[str, Any]:
    if operation == "check":
        return check_file(file["path"], file["text"])
    if operation == "cell":
        error = first_error(file["path"], file["text"])
        return {"errors": [error]} if error else compile_cell(file["path"], file["text"])
    return compile_file(file["path"], file["text"], file.get("measure"))
