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
        x, y, z = np.array(list(positions.values()), np.float32).T.copy()
        squares = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 + (z[:, None] - z) ** 2
        np.fill_diagonal(squares, np.inf)
        rows = np.arange(len(players))
        nearest = np.empty((len(players), NEIGHBOURS), np.intp)
        is_near = np.empty(nearest.shape, bool)
        for rank in range(NEIGHBOURS):  # much quicker than sorting each row
            found = nearest[:, rank] = squares.argmin(axis=1)
            is_near[:, rank] = squares[rows, found] <= NEAR**2
            squares[rows, found] = np.inf
        for index, other in zip(np.nonzero(is_near)[0], nearest[is_near], strict=True):
            pair = frozenset((players[index], players[other]))
            if pair not in pairs:
                pairs[pair] = len(pairs) < MOST_VIEWS and see_each_other(*pair)
    return pairs
