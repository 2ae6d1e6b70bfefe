"""Starts on SkyWars maps: one on each outer island, and none shut in a cage."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import Vec3
from hungergames.maps.footing import FLOOR_HEIGHTS
from hungergames.maps.importing.rings import Points, widest_angle
from hungergames.maps.play_area import ARM, DEEP, PlayArea
from hungergames.maps.spaces import connected_components

_LEAST_ISLANDS = 4
_ISLAND_GAP = 11  # chests that are closer than this are on one island
_ISLAND_SIZES = math.log(1.6)  # how much those that players start on may differ


def starts(area: PlayArea, chests: Points) -> tuple[Vec3, ...]:
    """One on each of the outer islands that are alike in size and chests, as in SkyWars."""
    if len(chests) < _LEAST_ISLANDS or not area.has_islands:
        return ()
    spaces, landmasses = area.spaces, area.landmasses()
    gaps = np.hypot(*(chests[:, None, ::2] - chests[:, ::2]).transpose(2, 0, 1))
    land = landmasses[spaces.under(chests[:, 0], chests[:, 1] + DEEP, chests[:, 2])]
    is_together = (gaps < _ISLAND_GAP) & (land[:, None] == land)
    labels = connected_components(len(chests), *np.nonzero(np.tril(is_together, -1)))
    firsts, counts = np.unique(labels, return_counts=True)
    middles = np.array([chests[labels == first].mean(0) for first in firsts])
    offsets = (middles - (middles.min(0) + middles.max(0)) / 2)[:, ::2]
    distances = np.hypot(*offsets.T)
    is_outermost, sizes = distances >= 0.7 * distances.max(), np.bincount(landmasses)[land[firsts]]
    is_alike = counts == np.bincount(counts[is_outermost]).argmax()
    is_alike &= abs(np.log(sizes / np.median(sizes[is_alike & is_outermost]))) < _ISLAND_SIZES
    if not len(outer := np.flatnonzero(is_alike & (distances >= 0.45 * distances.max()))):
        return ()
    ground = np.flatnonzero(area.in_play & ~spaces.is_wet & (spaces.cover <= DEEP))
    found = (
        _landing(area, ground[landmasses[ground] == land[firsts[island]]], middles[island])
        for island in outer
    )
    # Those in one region are not on islands of their own.
    places = {area.region[space]: spaces.position(space) for space in found if space is not None}
    is_all_round = widest_angle(offsets[outer]) < 0.4 * math.tau
    is_enough = len(places) >= max(_LEAST_ISLANDS, 0.75 * len(outer))
    return tuple(places.values()) if is_enough and is_all_round else ()


def outside_cages(area: PlayArea, places: tuple[Vec3, ...]) -> tuple[Vec3, ...]:
    """No cage opens here, so whoever would be shut in starts under it, or else beside it."""
    spaces, leads_out = area.spaces, area.leads_out()

    def outside(place: Vec3) -> Vec3:
        x, _, z = place.block
        own = space = int(spaces.under(x, place.y + 0.01, z))
        if own < 0 or leads_out[own]:
            return place
        while space >= 0 and spaces.has_floor[space] and not leads_out[space]:
            space = int(spaces.under(x, spaces.floor[space] - 1, z))
        is_under = space >= 0 and leads_out[space] and spaces.cover[space] <= spaces.cover[own]
        start = spaces.position(space).block if is_under else place.block
        is_near = leads_out & ~spaces.is_wet & (spaces.distances(start) <= ARM)
        is_near[is_near] = FLOOR_HEIGHTS(spaces.ground[is_near]) > 0
        found = spaces.nearest(start, is_near)
        return place if found is None else spaces.position(found)

    return tuple(map(outside, places))


def _landing(area: PlayArea, ground: NDArray[np.intp], chests: NDArray[Any]) -> int | None:
    """In the middle of the largest piece of ground near an island's chests."""
    spaces, (x, y, z) = area.spaces, chests
    is_near = np.hypot(spaces.x[ground] - x, spaces.z[ground] - z) < _ISLAND_GAP
    is_floor = FLOOR_HEIGHTS(spaces.ground[ground]) > 0
    near = ground[is_near & is_floor & (abs(spaces.floor[ground] - y) < 3 * ARM)]
    if not len(near):
        return None
    own = near[area.region[near] == np.bincount(area.region[near]).argmax()]
    is_cramped = spaces.ceiling[own] - spaces.floor[own] < 3
    is_uneven = abs(spaces.floor[own] - np.median(spaces.floor[own])) >= 1
    east, south = spaces.x[own] - spaces.x[own].mean(), spaces.z[own] - spaces.z[own].mean()
    return int(own[(np.hypot(east, south) + 2 * is_uneven + 8 * is_cramped).argmin()])
