"""Where tributes start, on any map."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import Location, Vec3
from hungergames.maps.footing import HALF_WIDTH, Floors, leads_somewhere, settled, walks_to_level
from hungergames.maps.map import Map

SPACING = 3.0
LEAST_SPACING = 1.0  # one to a block
DETOUR = 16  # how far outside the circle to look for ground at first

Column = tuple[float, float]  # x and z, from the middle of the centre block


class NoRoom(Exception):
    """The map has too little safe ground inside the limit."""


def circle(map: Map, count: int, radius: float, limit: float) -> list[Location]:
    """Evenly spaced places, facing the centre, none further than `limit` from it on x or z.

    They are the map's pedestals, if enough of those are usable.
    Otherwise the radius grows to keep players SPACING apart, as far as the limit lets it.
    Whoever's place is unsafe or taken gets the nearest one that is safe and free.
    """
    if len(listed := usable_pedestals(map, limit)) >= count:
        return [listed[index * len(listed) // count] for index in range(count)]

    gap_per_radius = 2 * math.sin(math.pi / max(count, 2))
    radius = min(max(radius, SPACING / gap_per_radius), limit)
    gap = min(max(radius * gap_per_radius, LEAST_SPACING), SPACING)
    angles = (math.tau * index / count for index in range(count))
    ideal = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]

    # Off the blocks' middles, two on neighbouring blocks could stand in each other.
    edge = int(limit)
    on_blocks = [
        (min(max(_block(x), -edge), edge), min(max(_block(z), -edge), edge)) for x, z in ideal
    ]
    # Looking costs by the area, and on a large map the ground is seldom far.
    reaches = sorted({min(limit, (radius + DETOUR) * factor) for factor in (1, 2, 4)} | {limit})
    attempts = [
        *((reach, gap, True) for reach in reaches),
        (limit, min(gap, 2), True),
        *((limit, spacing, False) for spacing in (gap, min(gap, 2), LEAST_SPACING)),
    ]
    ground = None
    for reach, spacing, on_foot in attempts:
        if ground is None or ground.limit != reach:
            ground = _Ground(map, reach)
        wanted = ideal if spacing > LEAST_SPACING else on_blocks
        if (places := ground.place(wanted, spacing, on_foot)) is not None:
            return [Location(place, (map.center.floor - place).yaw) for place in places]
    raise NoRoom(
        f"{map.name} has no safe ground for {count} players within {limit:g} blocks of its centre"
    )


def ground_near(map: Map, point: Vec3, limit: float) -> Vec3:
    """Safe ground close to the point, or else on the way from it to the centre."""
    for share in (1, 0.75, 0.5, 0.25):
        x, _, z = map.center.floor + (point - map.center.floor) * share
        anchor = Vec3(x, map.center.y, z).block
        heights = Floors(map, anchor).around(DETOUR // 2)
        cells = np.argwhere(leads_somewhere(heights)).tolist()
        places = (
            anchor.floor._replace(y=float(heights[south, east]))
            + Vec3(east - DETOUR // 2, 0, south - DETOUR // 2)
            for south, east in cells
        )
        if inside := [place for place in places if is_within(map, place, limit)]:
            return min(inside, key=lambda place: (place - anchor.floor).horizontal.length)
    return map.center.floor


def usable_pedestals(map: Map, limit: float) -> list[Location]:
    """Those that are safe and within the limit, one to a block, in order round the centre."""
    usable = {}
    for pedestal in map.pedestals:
        position = settled(map, pedestal.position)
        if position and is_within(map, position, limit):
            usable[position.block] = pedestal._replace(position=position)
    return sorted(usable.values(), key=lambda each: (each.position - map.center.floor).yaw)


def is_within(map: Map, position: Vec3, limit: float) -> bool:
    x, _, z = position - map.center.floor
    return max(abs(x), abs(z)) <= limit


class _Ground:
    """The height at which a player would stand in each column round the centre; NaN if nowhere."""

    def __init__(self, map: Map, limit: float) -> None:
        self.limit = limit
        self._center = map.center
        self._reach = max(0, math.ceil(limit)) + 1
        self._offsets = np.arange(-self._reach, self._reach + 1.0)
        self._heights = Floors(map, map.center).around(self._reach)
        self._safe = leads_somewhere(self._heights)
        self._walkable = self._safe & walks_to_level(self._heights, map.center.y)

    def place(self, ideal: Sequence[Column], spacing: float, on_foot: bool) -> list[Vec3] | None:
        """`on_foot` leaves out roofs and ledges, from which there is no way down."""
        usable = self._walkable if on_foot else self._safe
        taken: dict[tuple[int, int], int] = {}
        for index, column in enumerate(ideal):
            if usable[self._cell(*column)] and self._is_level_at(column):
                taken.setdefault((_block(column[0]), _block(column[1])), index)
        chosen = {index: ideal[index] for index in taken.values()}

        inside = abs(self._offsets) <= self.limit
        free = usable & inside & inside[:, None]
        for column in chosen.values():
            self._take(free, column, spacing)
        for index in (index for index in range(len(ideal)) if index not in chosen):
            if (nearest := self._nearest(free, ideal[index])) is None:
                return None
            chosen[index] = nearest
            self._take(free, nearest, spacing)
        return [self._position(chosen[index]) for index in range(len(ideal))]

    def _take(self, free: NDArray[np.bool_], column: Column, spacing: float) -> None:
        window, squares = self._around(column, math.ceil(spacing) + 1)
        free[window] &= squares >= spacing**2
        free[self._cell(*column)] = False

    def _nearest(self, free: NDArray[np.bool_], column: Column) -> Column | None:
        """Looks close by first, as the whole of a large map takes a millisecond."""
        for reach in (DETOUR, 4 * DETOUR, len(free)):
            window, squares = self._around(column, reach)
            squares[~free[window]] = np.inf
            south, east = np.unravel_index(squares.argmin(), squares.shape)
            if squares[south, east] < (reach if reach < len(free) else 2 * reach) ** 2:
                return float(self._offsets[window[1]][east]), float(self._offsets[window[0]][south])
        return None

    def _around(self, column: Column, reach: int) -> tuple[tuple[slice, slice], NDArray[Any]]:
        """The cells in a square round the column, and their squared distances from it."""
        rows, files = (slice(max(at - reach, 0), at + reach + 1) for at in self._cell(*column))
        east, south = self._offsets[files] - column[0], self._offsets[rows] - column[1]
        return (rows, files), east**2 + south[:, None] ** 2

    def _is_level_at(self, column: Column) -> bool:
        """A player off a block's middle overhangs its neighbours."""
        x, z = column
        sides = (-HALF_WIDTH, HALF_WIDTH)
        heights = {self._heights[self._cell(x + dx, z + dz)] for dx in sides for dz in sides}
        return len(heights) == 1

    def _position(self, column: Column) -> Vec3:
        middle = self._center.floor
        height = float(self._heights[self._cell(*column)])
        return Vec3(middle.x + column[0], height, middle.z + column[1])

    def _cell(self, x: float, z: float) -> tuple[int, int]:
        return _block(z) + self._reach, _block(x) + self._reach


def _block(offset: float) -> int:
    return math.floor(offset + 0.5)
