"""A pedestal for each tribute of a round on a generated arena."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hungergames.config.game import GameSettings
from hungergames.core.geometry import BlockPos, Location
from hungergames.maps import spawns
from hungergames.maps.cornucopia import LEAST_RING
from hungergames.maps.footing import is_on_open_floor
from hungergames.maps.generated import USUAL_RING, Plan
from hungergames.maps.map import Map
from hungergames.vanilla.blocks import AIR, by_id, state

PEDESTAL, FOOTING = "chiseled_quartz_block", "polished_deepslate"
SPACING, CROWDED_SPACING = 3.5, 2.3  # along the circle, before places are moved onto blocks
WIDEST_RING = 58  # beyond this a crowd stands closer, so that there is an arena left to play in
RING_STEP = 6  # arenas are built for a few sizes of circle, so that one more player needs no other
_SQUARE = tuple(product((-1, 0, 1), repeat=2))


def plan_for(count: int, settings: GameSettings) -> Plan:
    """A very wide `spawn_radius` asks for a start in the country, not for a wide clearing."""
    radius = _radius(count, settings.spawn_radius)
    if radius < LEAST_RING:
        return Plan(settings.theme, LEAST_RING - 1)
    steps = 0 if settings.spawn_radius > WIDEST_RING else (radius - USUAL_RING) / RING_STEP
    return Plan(settings.theme, USUAL_RING + RING_STEP * max(math.ceil(steps), 0))


def with_pedestals(map: Map, count: int, settings: GameSettings) -> Map:
    """Any other map comes back as it is, and so does one with an admin's pedestals."""
    if map.name != "generated" or map.pedestals or not count:
        return map
    limit = (map.border_size or settings.border.start_size) / 2 - 1
    radius = min(_radius(count, settings.spawn_radius), limit)
    places = _ring(map.center, count, radius, limit)
    if len(set(places)) < count or not all(is_on_open_floor(map, each) for each in places):
        try:
            found = spawns.circle(map, count, radius, limit)
        except spawns.NoRoom:
            return map
        places = [each.position.above(0.99).block for each in found]
    around = {BlockPos(x + east, y, z + south) for x, y, z in places for east, south in _SQUARE}
    paved = [at for at in around if is_on_open_floor(map, at, headroom=1)]
    plants = dict.fromkeys((at for at in paved if map.state_at(*at) != AIR), by_id(AIR))
    footings = dict.fromkeys((BlockPos(x, y - 1, z) for x, y, z in paved), state(FOOTING))
    blocks = plants | dict.fromkeys(places, state(PEDESTAL)) | footings
    tops = (each.floor.above(1) for each in dict.fromkeys(places))
    pedestals = tuple(Location(top, (map.center.floor - top).yaw) for top in tops)
    return replace(map.with_blocks(blocks), pedestals=pedestals, original=map)


def _radius(count: int, least: float) -> float:
    roomy, crowded = (count * each / math.tau for each in (SPACING, CROWDED_SPACING))
    return max(least, min(roomy, WIDEST_RING), crowded)


def _ring(center: BlockPos, count: int, radius: float, limit: float) -> list[BlockPos]:
    """Of the blocks near each even place, those that best keep to the circle and apart."""
    # From the east, so that neither of two tributes starts behind the horn.
    ideal = radius * np.exp(1j * math.tau * np.arange(count) / count)[:, None]
    nearby = np.round(ideal) + [complex(*each) for each in _SQUARE]
    costs = abs(nearby - ideal) ** 2 + 8 * (abs(nearby) - radius) ** 2
    costs[np.maximum(abs(nearby.real), abs(nearby.imag)) > limit] = np.inf
    gap = min(spawns.SPACING, 0.86 * math.tau * radius / max(count, 4))

    def crowding(one: int, other: int) -> NDArray[np.bool_]:
        return np.asarray(abs(nearby[one][:, None] - nearby[other]) < gap)

    first = int(costs[0].argmin())
    totals, ways = np.where(np.arange(len(_SQUARE)) == first, 0, np.inf), []
    for index in range(1, count):
        through = totals[:, None] + 100 * crowding(index - 1, index) + costs[index]
        totals = through.min(0)
        ways.append(through.argmin(0))
    chosen = [int((totals + 100 * crowding(-1, 0)[:, first]).argmin())]
    for way in reversed(ways):
        chosen.append(int(way[chosen[-1]]))
    places = nearby[range(count), chosen[::-1]].tolist()
    return [BlockPos(center.x + int(at.real), center.y, center.z + int(at.imag)) for at in places]
