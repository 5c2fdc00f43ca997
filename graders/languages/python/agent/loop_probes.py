"""Puts into each loop of a syntax tree what loops.py needs, on the loop's own line."""

from __future__ import annotations

import ast

from .handlers import snippet

_LOOPS = (ast.While, ast.For, ast.AsyncFor)


def watch_loops(tree: ast.Module) -> None:
    """The times are kept in variables, since a call at each turn would slow a short loop down."""
    blocks = [
        block
        for node in ast.walk(tree)
        for _field, block in ast.iter_fields(node)
        if isinstance(block, list) and any(isinstance(each, _LOOPS) for each in block)
    ]
    for block in blocks:
        for index, loop in enumerate(block):
            if not isinstance(loop, _LOOPS):
                continue
            due = f"__katabook_due{loop.lineno}__"
            since = f"__katabook_since{loop.lineno}__"
            turn = f"if __katabook_clock__() > {due}: {due} = __katabook_looping__({since})"
            loop.body.insert(0, snippet(turn, loop))
            # One statement takes the place of one, as the guard of a file's top level expects.
            start = snippet(
                f"if True: {since} = __katabook_clock__(); {due} = {since} + 0.05", loop
            )
            start.body.append(loop)
            block[index] = start
