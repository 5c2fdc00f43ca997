"""In a build with the probe `loops`, says which loops are running, and since when."""

from __future__ import annotations

import builtins
from time import monotonic

from .channel import channel
from .faults import reporter
from .output import output

# loop_probes.py has the same.
_INTERVAL_SECONDS = 0.05


def install_loop_hooks() -> None:
    vars(builtins).update(__katabook_clock__=monotonic, __katabook_looping__=_report)


def _report(since: float) -> float:
    """Gives the time at which the loop is to report again."""
    if not (output.silenced or channel.in_child):
        channel.send({"looping": reporter.here(), "ms": int(1000 * (monotonic() - since))})
    return monotonic() + _INTERVAL_SECONDS
