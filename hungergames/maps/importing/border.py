"""Guesses how wide an imported map's border should be."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.config.maps import MAX_SIZE
from hungergames.core.geometry import BlockPos
from hungergames.maps.guesses import Basis
from hungergames.maps.importing.footprint import Footprint
from hungergames.maps.importing.rings import widest_angle
from hungergames.maps.map import Map, Mask
from hungergames.maps.play_area import PlayArea

_ISLAND_MARGIN = 4  # for the trees and ledges that builders get to
_LEAST_OPEN_REACH = 32  # on a plain with no edge of its own
_MARGIN = 8  # round the last chest or building
_CORNUCOPIA_REACH = 24  # chests no further out say nothing of where the arena ends
_OPEN_EDGE = 48  # blocks of the end of the explored world that players must be able to walk to


def half_width(
    area: PlayArea,
    ground: Mask,
    footprint: Footprint,
    center: BlockPos,
    is_open: bool,
    is_cut_out: bool,
) -> tuple[int, Basis]:
    """How far from the centre it should be."""
    if not ground.any():
        return 0, Basis("unsure", "there is no ground to stand on")
    chests = np.array(area.chests(ground), np.int64).reshape(-1, 3)[:, ::2] - center[::2]
    furthest = int(area.spaces.distances(center)[ground].max())
    whole = max(furthest, int(abs(chests).max(initial=0)))
    if area.has_islands:
        return whole + _ISLAND_MARGIN, Basis("sure", "it takes in all the islands")
    if not is_open:
        return whole, Basis("sure", "it takes in all that players can reach")
    used = _without_strays(chests)
    if footprint.is_on_superflat and not footprint.is_bare:
        built = footprint.corners(area.chunks_of(ground)) - center[::2]
        used = max(used, _without_strays(built))
    elif used <= _CORNUCOPIA_REACH:
        return whole, Basis("unsure", "nothing shows where the arena ends, so it is all the land")
    wanted = max(used + _MARGIN, _LEAST_OPEN_REACH)
    if is_cut_out:
        x, z = area.spaces.x[ground] - center.x, area.spaces.z[ground] - center.z
        wanted = max(wanted, int(min(-x.min(), x.max(), -z.min(), z.max())))
    if whole <= 1.25 * wanted:
        return whole, Basis("likely", "it takes in all the land")
    what = "what is built" if footprint.is_on_superflat else "the chests"
    return wanted, Basis("likely", f"the arena has no wall, so it takes in {what}")


def has_open_edge(map: Map, area: PlayArea, ground: Mask) -> bool:
    """Whether players can walk to where the game stopped making land."""
    x, z, columns = area.spaces.x[ground], area.spaces.z[ground], 0
    for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        on_seam = ((x + east) >> 4 != x >> 4) | ((z + south) >> 4 != z >> 4)
        beyond = ((x[on_seam] + east) >> 4) + 1j * ((z[on_seam] + south) >> 4)
        for chunk, count in zip(*np.unique(beyond, return_counts=True), strict=True):
            columns += 16 * (count >= 16 and (int(chunk.real), int(chunk.imag)) not in map.chunks)
    furthest = area.spaces.distances(area.center)[ground].max(initial=0)
    return bool(columns >= _OPEN_EDGE or furthest > MAX_SIZE // 2)


def _without_strays(offsets: NDArray[Any]) -> int:
    """How far the things reach from the centre, but for a few far off on one side: a village."""
    offsets = offsets[abs(offsets).max(1).argsort()]
    distances = abs(offsets).max(1)
    for first in np.flatnonzero(np.diff(distances) > np.maximum(64, distances[:-1] / 2)) + 1:
        is_one_sided = widest_angle(offsets[first:]) > math.pi
        if len(offsets) - first <= len(offsets) * (0.3 if is_one_sided else 0.05):
            return int(distances[first - 1])
    return int(distances.max(initial=0))
