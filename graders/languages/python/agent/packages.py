"""The exercise's packages, whose imports are not the student's time."""

from __future__ import annotations

import gc
import os
import sys
from time import process_time

from .channel import channel
from .hints import Callable

FOLDER = os.environ.get("PYTHONPATH", "")

# Large packages whose import prints nothing and starts no thread, so that a fork can inherit them.
_SAFE = (
    "PIL bs4 datascience geopandas matplotlib mpl_toolkits networkx nltk numpy pandas plotly "
    "requests scipy seaborn skimage sklearn statsmodels sympy xarray"
)

# As pip's own folder would, it comes after the standard library.
if FOLDER and FOLDER in sys.path:
    sys.path.append(sys.path.pop(sys.path.index(FOLDER)))


def import_ahead(imported: set[str]) -> None:
    """In the parent of all forks. A name may also be that of something inside a module."""
    # Nearly all that an import makes lives on, so collecting meanwhile only takes time.
    gc.disable()
    for name in sorted(imported):
        top = name.partition(".")[0]
        if top not in _SAFE.split() or "._" in name or not os.path.isdir(os.path.join(FOLDER, top)):
            continue
        parent, _, last = name.rpartition(".")
        try:
            if not (parent and hasattr(__import__(parent, fromlist=["__name__"]), last)):
                __import__(name)
        except Exception:
            continue  # The student's own import meets the same error.
    gc.freeze()
    gc.enable()


def pytest_plugins() -> list[str]:
    """pytest's own search would also take one that a student's folder announces."""
    if not FOLDER:
        return []
    from importlib.metadata import distributions

    points = (point for each in distributions(path=[FOLDER]) for point in each.entry_points)
    return sorted({point.value.partition(":")[0] for point in points if point.group == "pytest11"})


class ImportClock:
    """For the imports that are left to a fork, as are those that a package makes on first use."""

    def __init__(self) -> None:
        self._is_running = False

    def run(self, path: str, load: Callable[[], None]) -> None:
        is_package = FOLDER and path.startswith(FOLDER + os.sep)
        if self._is_running or channel.in_child or not is_package:
            load()
            return
        self._is_running = True
        channel.send({"importing": True})
        start = process_time()
        try:
            load()
        finally:
            self._is_running = False
            channel.send({"importedMs": round(1000 * (process_time() - start))})


import_clock = ImportClock()
