"""Who is near whom, for a stage to report."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import numpy as np

from hungergames.core.geometry import Vec3

T = TypeVar("T")

NEAR = 10.0
NEIGHBOURS = 3  # of each player, so that a crowd costs no more than it must
MOST_VIEWS = 60  # pairs past this many get the benefit of the doubt


def near_pairs(
    positions: Mapping[T, Vec3], see_each_other: Callable[[T, T], bool]
) -> dict[frozenset[T], bool]:
    players = list(positions)
    pairs: dict[frozenset[T], bool] = {}
    if len(players) > 1:
        points = np.array(list(positions.values()), np.float32)
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        np.fill_diagonal(distances, np.inf)
        nearest = np.argsort(distances, axis=1)[:, :NEIGHBOURS]
        is_near = np.take_along_axis(distances, nearest, axis=1) <= NEAR
        for index, other in zip(np.nonzero(is_near)[0], nearest[is_near], strict=True):
            pair = frozenset((players[index], players[other]))
            if pair not in pairs:
                pairs[pair] = len(pairs) < MOST_VIEWS and see_each_other(*pair)
    return pairs
