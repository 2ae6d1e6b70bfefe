"""Finds the players near a point without measuring the distance to all of them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from hungergames.api import Player, Vec3


class PlayerIndex:
    def __init__(self, positions: Mapping[Player, Vec3]) -> None:
        self._by_x = sorted(positions.items(), key=lambda each: each[1].x)
        self._xs = [position.x for _, position in self._by_x]

    def within(self, radius: float, point: Vec3) -> list[tuple[Player, Vec3]]:
        """The nearest first."""
        low, high = (
            bisect_left(self._xs, point.x - radius),
            bisect_right(self._xs, point.x + radius),
        )
        found = [each for each in self._by_x[low:high] if math.dist(each[1], point) <= radius]
        return sorted(found, key=lambda each: math.dist(each[1], point))
