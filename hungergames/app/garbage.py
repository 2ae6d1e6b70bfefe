"""Frees finished rounds, and keeps full garbage collections, which can take a whole tick, rare."""

import gc
import math
from collections.abc import Collection

from hungergames.core.ticks import to_ticks

# A tick makes and drops thousands of objects. With these, only real growth starts a collection.
THRESHOLDS = 10_000, 3, 20
LOADED_AFTER = to_ticks(5)  # a migration imports its modules in the background
DUE_AFTER_GAME = to_ticks(3)  # everyone is back in the lobby first
APART_IN_GAMES = to_ticks(60)


class Collector:
    def __init__(self) -> None:
        gc.set_threshold(*THRESHOLDS)
        self._ticks = 0
        self._due_at = math.inf
        self._collected_at = 0
        self._arenas: set[object] = set()

    def tick(self, arenas: Collection[object]) -> None:
        self._ticks += 1
        if self._ticks == LOADED_AFTER:
            gc.freeze()
        before, self._arenas = self._arenas, set(arenas)
        if not before <= self._arenas:
            self._due_at = min(self._due_at, self._ticks + DUE_AFTER_GAME)
        must_wait = arenas and self._ticks < self._collected_at + APART_IN_GAMES
        if self._ticks >= self._due_at and not must_wait:
            self._due_at, self._collected_at = math.inf, self._ticks
            gc.collect()
