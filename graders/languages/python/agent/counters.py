"""In a build for coverage, tells the grader of each counter as it is first reached."""

from __future__ import annotations

import builtins

from .channel import channel
from .output import output


def install_counters(count: int) -> None:
    reached = [False] * count

    def reach(counter: int) -> bool:
        # Unwinding runs code that the student's program never would.
        if not output.silenced:
            channel.send({"reached": [counter]})
            reached[counter] = True
        return True

    vars(builtins).update(__katabook_reached__=reached, __katabook_reach__=reach)
