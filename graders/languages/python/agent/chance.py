"""Seeds every ordinary source of chance, without paying for the import of `random`."""

from __future__ import annotations

import _random
import os
import sys
import time

from .hints import Any

_Generator = _random.Random
_CLOCKS = (time.time, time.monotonic, time.perf_counter)
_TICKS_PER_SECOND = (1, 10, 100, 1e3, 1e6, 1e7, 1e9)
_RECENT_SECONDS = 600


class Chance:
    def __init__(self) -> None:
        self._stream = _Generator(0)
        self._bytes = _Generator(0)
        self._global_seed = self._child_seed = 0
        choose = self._choose

        # `random.Random` extends whatever it finds under this name, and hands it every seed.
        class Random(_random.Random):
            def seed(self, seed: Any = None) -> None:
                super().seed(choose(seed))

        vars(_random).update(Random=Random)
        vars(os).update(urandom=self._urandom)

    def reset(self, seed: int) -> None:
        self._stream.seed(seed % 2**64)
        self._global_seed = self._next_seed()
        self._bytes.seed(self._next_seed())
        if shared := _global_generator():
            shared.seed(self._global_seed)
        # Each fork would otherwise draw what numpy chose when the parent imported it.
        if legacy := sys.modules.get("numpy.random"):
            legacy.seed(self._bytes.getrandbits(32))

    def prepare_fork(self) -> None:
        self._child_seed = self._next_seed()

    def enter_child(self) -> None:
        self.reset(self._child_seed)

    def _next_seed(self) -> int:
        # Far above any clock's reading, so that it is never taken for one.
        return self._stream.getrandbits(96) | 1 << 96

    def _choose(self, seed: object) -> Any:
        if seed is not None and not _is_from_clock(seed):
            return seed
        # The draws must not depend on whether `random` was preloaded.
        return self._next_seed() if _global_generator() else self._global_seed

    def _urandom(self, size: int) -> bytes:
        return self._bytes.getrandbits(size * 8).to_bytes(size, "little")


# It is made on import, and so before pytest imports `random`.
chance = Chance()


def _global_generator() -> Any:
    return getattr(sys.modules.get("random"), "_inst", None)


def _is_from_clock(seed: object) -> bool:
    if not isinstance(seed, (int, float)):
        return type(seed).__name__ == "datetime"
    if not 0 < seed < 2**80:
        return False
    wall, *uptimes = (clock() for clock in _CLOCKS)
    if any(abs(seed / ticks - wall) < _RECENT_SECONDS for ticks in _TICKS_PER_SECOND):
        return True
    # Time since boot can be small, so only a reading that no one would write as a constant counts.
    if isinstance(seed, float):
        return not seed.is_integer() and any(0 <= now - seed < 5 for now in uptimes)
    return seed > 2**32 and any(0 <= now - seed / 1e9 < 5 for now in uptimes)
