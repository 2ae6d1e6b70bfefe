"""A pedestal for each tribute of a round on a generated arena."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from hungergames.config.game import GameSettings
from hungergames.core.geometry import BlockPos, ChunkPos, Face, Location, Vec3
from hungergames.maps import spawns
from hungergames.maps.cornucopia import LEAST_RING
from hungergames.maps.generated import USUAL_RING, Plan
from hungergames.maps.map import Map, States
from hungergames.vanilla.blocks import by_id, state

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
    places = list(_ring(map, count, radius, limit))
    if len(places) < count:
        try:
            found = spawns.circle(map, count, radius, limit)
        except spawns.NoRoom:
            return map
        places = [each.position.above(0.99).block for each in found]
    blocks = dict.fromkeys(places, PEDESTAL)
    for x, y, z in places:
        around = (BlockPos(x + east, y, z + south) for east, south in _SQUARE)
        blocks |= {at.beside(Face.down): FOOTING for at in around if _is_open(map, at)}
    tops = (each.floor.above(1) for each in dict.fromkeys(places))
    pedestals = tuple(Location(top, (map.center.floor - top).yaw) for top in tops)
    return replace(_with_blocks(map, blocks), pedestals=pedestals, original=map)


def _radius(count: int, least: float) -> float:
    roomy, crowded = (count * each / math.tau for each in (SPACING, CROWDED_SPACING))
    return max(least, min(roomy, WIDEST_RING), crowded)


def _ring(map: Map, count: int, radius: float, limit: float) -> Iterator[BlockPos]:
    """Stops short where the ground is not level and open, or the circle too crowded."""
    center, chosen = map.center, list[BlockPos]()
    gap = min(spawns.SPACING, 0.87 * math.tau * radius / max(count, 4))
    for index in range(count):
        # From the east, so that two tributes have the horn between them and not one behind it.
        angle = math.tau * index / count
        ideal = Vec3(radius * math.cos(angle), 0, radius * math.sin(angle))
        nearby = (BlockPos(round(ideal.x) + x, 0, round(ideal.z) + z) for x, z in _SQUARE)
        ranked = sorted(
            (ideal.distance(Vec3(*at)) + 2 * abs(math.hypot(at.x, at.z) - radius), at)
            for at in nearby
            if max(abs(at.x), abs(at.z)) <= limit and _is_apart(at, chosen[:1] + chosen[-1:], gap)
        )
        if not ranked:
            return
        chosen.append(best := ranked[0][1])
        place = BlockPos(center.x + best.x, center.y, center.z + best.z)
        if not _is_open(map, place, headroom=3):
            return
        yield place


def _is_apart(place: BlockPos, others: Sequence[BlockPos], gap: float) -> bool:
    return all(math.dist(place, other) >= max(gap, 1) for other in others)


def _is_open(map: Map, place: BlockPos, headroom: int = 1) -> bool:
    x, y, z = place
    floor, *above = (by_id(map.state_at(x, y + up, z)) for up in range(-1, headroom))
    return floor.is_full and not any(each.boxes or each.has_water for each in above)


def _with_blocks(map: Map, blocks: dict[BlockPos, str]) -> Map:
    """A plant on one of them goes."""
    plants = {at.beside(Face.up): "air" for at in blocks if _is_open(map, at.beside(Face.up))}
    edited: dict[ChunkPos, dict[int, States]] = {}
    for (x, y, z), block in (plants | blocks).items():
        at = x >> 4, z >> 4
        sections = edited.setdefault(at, dict(map.chunks[at].sections))
        section = sections.get(y >> 4, np.zeros((16, 16, 16), np.uint16))
        if not section.flags.writeable:
            section = section.copy()
        section[y & 15, z & 15, x & 15] = state(block).id
        sections[y >> 4] = section
    chunks = {at: replace(map.chunks[at], sections=each) for at, each in edited.items()}
    return replace(map, chunks={**map.chunks, **chunks})
