"""Where a level's players have been lately. A client may still show them there, and be pushed."""

from collections import deque
from collections.abc import Mapping
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import Vec3

EVERY_TICKS = 3  # in which nobody runs as far as RADIUS
KEPT = 7
RADIUS = 1.8
HEIGHT = 2.4  # a player's, and what they may rise or fall between two footprints


class Footprints:
    def __init__(self) -> None:
        self._taken: deque[tuple[NDArray[np.int64], NDArray[np.float32]]] = deque(maxlen=KEPT)
        self._joined: tuple[NDArray[np.int64], NDArray[np.float32]] | None = None

    def take(self, positions: Mapping[int, Vec3]) -> None:
        """By entity id, once in EVERY_TICKS."""
        points = np.fromiter(chain.from_iterable(positions.values()), np.float32).reshape(-1, 3)
        self._taken.append((np.fromiter(positions, np.int64), points))
        self._joined = None

    def near(self, point: Vec3) -> set[int]:
        if not self._taken:
            return set()
        if self._joined is None:
            ids, points = map(np.concatenate, zip(*self._taken, strict=True))
            self._joined = ids, points.T.copy()
        ids, (x, y, z) = self._joined
        x, y, z = x - point.x, y - point.y, z - point.z
        return set(ids[(x * x + z * z < RADIUS * RADIUS) & (abs(y) < HEIGHT)].tolist())
