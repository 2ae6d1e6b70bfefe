"""Keeps garbage collections, which stop everything, rare and short.

The engine leaves no reference cycles, so what it drops is freed at once. Collections are for the
cycles of libraries and plugins. A full one takes longer than a tick in a crowd.
"""

import gc
import sys
from collections.abc import Collection
from typing import Protocol
from weakref import WeakSet

from hungergames.core.ticks import to_ticks

# Python's own young collections are only a backstop, and it starts no full one.
THRESHOLDS = 50_000, 3, 2**31 - 1
LOADED_AFTER = to_ticks(5)  # a migration imports its modules in the background
# A young collection walks all that was made since the last and is still there.
YOUNG_TICKS, YOUNG_GROWTH = to_ticks(2), 4000  # objects
# With few online, a full collection is cheap.
FEW, FULL_TICKS = 40, to_ticks(300)
# With more, it waits until memory has grown by so many of Python's small objects: some 100 MiB.
GROWTH, GROWTH_PER_PLAYER = 1_000_000, 2000
MOST_KEPT_ARENAS = 20  # closed ones. Each may hold a map, which is few objects but much memory


class Arena(Protocol):
    @property
    def stage(self) -> object:
        """Its players and its world refer to this too."""


class Collector:
    def __init__(self) -> None:
        gc.set_threshold(*THRESHOLDS)
        self._ticks = self._young_at = self._full_at = 0
        self._usual_seconds = 0.0
        self._blocks = sys.getallocatedblocks()  # after the last full collection
        self._stages: WeakSet[object] = WeakSet()  # of the arenas since then

    def tick(self, seconds: float, online: int, arenas: Collection[Arena]) -> None:
        """Call it after a tick, which took so many seconds. It adds nothing to a slow one."""
        self._ticks += 1
        self._stages.update(arena.stage for arena in arenas)
        self._usual_seconds += (seconds - self._usual_seconds) / 20
        if self._ticks == LOADED_AFTER:
            gc.freeze()
            self._blocks = sys.getallocatedblocks()
        is_due = self._ticks - self._young_at >= YOUNG_TICKS or gc.get_count()[0] > YOUNG_GROWTH
        if not is_due or seconds > self._usual_seconds:
            return
        self._young_at = self._ticks
        gc.collect(1)
        if self._needs_full(online, len(arenas)):
            gc.collect()
            self._full_at, self._blocks = self._ticks, sys.getallocatedblocks()
            self._stages.clear()

    def _needs_full(self, online: int, open_arenas: int) -> bool:
        return (
            (online <= FEW and self._ticks - self._full_at >= FULL_TICKS)
            or len(self._stages) - open_arenas > MOST_KEPT_ARENAS
            or sys.getallocatedblocks() - self._blocks > GROWTH + GROWTH_PER_PLAYER * online
        )
