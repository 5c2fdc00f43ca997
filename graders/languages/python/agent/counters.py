"""In a build for coverage, tells the grader of each counter as it is first reached."""

from __future__ import annotations

import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .channel import Channel
    from .output import Output


def install_counters(count: int, channel: Channel, output: Output) -> None:
    reached = [False] * count

    def reach(counter: int) -> bool:
        # Unwinding runs code that the student's program never would.
        if not output.silenced:
            channel.send({"reached": [counter]})
            reached[counter] = True
        return True

    vars(builtins).update(__katabook_reached__=reached, __katabook_reach__=reach)
