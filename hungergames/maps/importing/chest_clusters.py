"""What a map's chests say about where its centre is."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos
from hungergames.maps.footing import is_earth
from hungergames.maps.map import Map
from hungergames.maps.play_area import DEEP
from hungergames.maps.spaces import connected_components

LEAST_CHESTS = 4

_SPAN = np.array([12, 4, 12])
_WIDEST_GAP = 15
_CORNUCOPIA_CHESTS = 6
_MOST_CHESTS = 3000
_MOST_CLUSTERS = 12
_HIGHEST_COVER = 48


@dataclass(frozen=True)
class Cluster:
    middle: BlockPos
    count: int
    is_cornucopia: bool


def all_chests(map: Map) -> NDArray[Any]:
    """One to a column, so that a store room's stacks count little."""
    lowest = {(x, z): (x, y, z) for x, y, z in sorted(map.chests, reverse=True)}
    chests = list(lowest.values())[:: len(lowest) // _MOST_CHESTS + 1]
    return np.array(chests, np.int64).reshape(-1, 3)


def without_dungeons(map: Map, chests: NDArray[Any]) -> NDArray[Any]:
    """Unless the whole arena is underground."""

    def is_buried(x: int, y: int, z: int) -> bool:
        above = (map.block_at(x, y + up, z) for up in range(_HIGHEST_COVER))
        return sum(is_earth(state) for state in above) > DEEP

    shallow = [chest for chest in chests.tolist() if not is_buried(*chest)]
    return np.array(shallow) if len(shallow) >= LEAST_CHESTS else chests


def middle_of(chests: NDArray[Any]) -> BlockPos:
    """Stray ones do not move it."""
    distances = abs(chests - np.median(chests, 0))[:, ::2].max(1)
    bulk = chests[distances <= 2 * np.quantile(distances, 0.75) + 16]
    x, _, z = ((bulk.min(0) + bulk.max(0)) // 2).tolist()
    return BlockPos(x, int(np.quantile(bulk[:, 1], 0.5, method="lower")), z)


def clusters(chests: NDArray[Any]) -> list[Cluster]:
    """The places where chests are thickest. The likeliest centre comes first."""
    found: list[NDArray[Any]] = []
    is_near = np.array([(abs(chests - chest) <= _SPAN).all(1) for chest in chests], np.bool_)
    is_left = np.ones(len(chests), np.bool_)
    while is_left.any() and len(found) < _MOST_CLUSTERS:
        thickest = np.where(is_left, (is_near & is_left).sum(1), 0).argmax()
        wide = chests[is_left & (abs(chests - chests[thickest]) <= 2 * _SPAN).all(1)]
        options = [
            _nearest_group(chests[is_left], start) for start in (chests[thickest], wide.mean(0))
        ]
        group = max(options, key=len)
        is_left &= ~is_near[thickest] & ~(chests[:, None] == group).all(2).any(1)
        if len(group) >= LEAST_CHESTS and not _is_a_row(group):
            found.append(group)
    weights = [len(group) * _centrality(group, chests) for group in found]
    ranked = [found[place] for place in np.argsort(weights, kind="stable")[::-1]]
    return [_cluster(group, chests, [g for g in found if g is not group]) for group in ranked]


def _is_a_row(group: NDArray[Any]) -> bool:
    narrow, wide = sorted(np.ptp(group[:, ::2], axis=0).tolist())
    return bool(narrow < max(2, wide / 3))


def _nearest_group(chests: NDArray[Any], middle: NDArray[Any]) -> NDArray[Any]:
    group = chests[:0]
    for _ in range(4):
        if not len(group := chests[(abs(chests - middle) <= _SPAN).all(1)]):
            break
        gaps = np.linalg.norm(group[:, None] - group, axis=2)
        labels = connected_components(len(group), *np.nonzero(np.tril(gaps <= _WIDEST_GAP, -1)))
        group = group[labels == np.bincount(labels).argmax()]
        middle = group.mean(0)
    return group


def _centrality(group: NDArray[Any], chests: NDArray[Any]) -> float:
    """1 in the middle of the map's chests, and a fifth at their edge."""
    if len(chests) - len(group) < 2 * LEAST_CHESTS:
        return 1
    middle = np.array(middle_of(chests))
    spread = np.quantile(abs(chests - middle)[:, ::2].max(1), 0.9) + 1
    return float(1 / (1 + (2 * abs(group.mean(0) - middle)[::2].max() / spread) ** 2))


def _cluster(group: NDArray[Any], chests: NDArray[Any], rivals: list[NDArray[Any]]) -> Cluster:
    x, _, z = np.floor(np.median([group.mean(0), group.min(0), group.max(0)], 0) + 0.5).tolist()
    # Where chests are many, a few fall together by chance.
    own, whole = (np.prod(np.ptp(each[:, ::2], axis=0) + _SPAN[0]) for each in (group, chests))
    by_chance = (len(chests) - len(group)) * own / whole
    stands_out = all(len(group) >= 1.5 * len(rival) for rival in rivals)
    is_enough = len(group) >= min(max(_CORNUCOPIA_CHESTS, 3 + 1.5 * by_chance), len(chests))
    is_cornucopia = bool(is_enough and (stands_out or _centrality(group, chests) > 0.8))
    return Cluster(BlockPos(int(x), int(group[:, 1].min()), int(z)), len(group), is_cornucopia)
