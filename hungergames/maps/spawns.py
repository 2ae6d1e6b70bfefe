"""Where tributes start, on any map."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import Location, Vec3
from hungergames.core.text import plural
from hungergames.maps.footing import (
    HALF_WIDTH,
    Floors,
    leads_somewhere,
    standing_position,
    walks_to_level,
)
from hungergames.maps.map import Map

SPACING = 3.0
EXTRAS_SPACING = 2.0  # between pedestals
LEAST_SPACING = 1.0  # one to a block
DETOUR = 16  # how far outside the circle to look for ground at first

_GOLDEN_RATIO = 0.618034

Column = tuple[float, float]  # x and z, from the middle of the centre block


class NoRoom(Exception):
    """The map has too little safe ground inside the limit."""


def circle(map: Map, count: int, radius: float, limit: float) -> list[Location]:
    """Evenly spaced places, facing the centre, none further than `limit` from it on x or z.

    They are the map's pedestals, and any more players stand between those.
    Without pedestals the radius grows to keep players SPACING apart, as far as the limit lets it.
    Whoever's place is unsafe or taken gets the nearest one that is safe and free.
    """
    if len(ring := ring_in_use(map, limit, count)) >= count:
        return [ring[index * len(ring) // count] for index in range(count)]
    taken = [(x, z) for x, _, z in (each.position - map.center.floor for each in ring)]
    if ring:
        ideal, gap = _between(taken, count - len(ring), limit), EXTRAS_SPACING
        radius = max(math.hypot(*column) for column in (*taken, *ideal))
    else:
        gap_per_radius = 2 * math.sin(math.pi / max(count, 2))
        radius = min(max(radius, SPACING / gap_per_radius), limit)
        gap = min(max(radius * gap_per_radius, LEAST_SPACING), SPACING)
        ideal = [_polar(radius, math.tau * index / count) for index in range(count)]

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
        if (places := ground.place(wanted, spacing, on_foot, taken)) is not None:
            others = [Location(place, (map.center.floor - place).yaw) for place in places]
            return _in_order(map, [*ring, *others]) if ring else others
    raise NoRoom(
        f"{map.name} has no safe ground for {plural(count, 'player')} "
        f"within {plural(limit, 'block')} of its centre"
    )


def ground_near(map: Map, point: Vec3, limit: float) -> Vec3:
    """Safe ground in play, close to the point or else on the way from it to the centre."""
    floors, middle = Floors(map, map.center), map.center.floor
    for share, reach in ((1, DETOUR // 2), *((each, 2 * DETOUR) for each in (1, 0.75, 0.5, 0.25))):
        anchor = (middle + (point - middle) * share).block
        heights = floors.around(reach, anchor)
        south, east = np.nonzero(leads_somewhere(heights))
        x, z = anchor.x + east - reach, anchor.z + south - reach
        is_inside = np.maximum(abs(x - map.center.x), abs(z - map.center.z)) <= limit
        if is_inside.any():
            best = np.where(is_inside, np.hypot(east - reach, south - reach), np.inf).argmin()
            y = float(heights[south[best], east[best]])
            return Vec3(int(x[best]) + 0.5, y, int(z[best]) + 0.5)
    return middle


def ring_in_use(map: Map, limit: float, count: int) -> list[Location]:
    """The usable pedestals, unless they are too few and the border has left most outside."""
    usable = usable_pedestals(map, limit)
    inside = sum(is_within(map, each.position, limit) for each in map.pedestals)
    return usable if len(usable) >= count or 2 * inside >= len(map.pedestals) else []


def usable_pedestals(map: Map, limit: float) -> list[Location]:
    """Those that are safe and within the limit, one to a block, in order round the centre."""
    usable = {}
    for pedestal in map.pedestals:
        position = standing_position(map, pedestal.position)
        if position and is_within(map, position, limit):
            usable[position.block] = pedestal._replace(position=position)
    return _in_order(map, usable.values())


def is_within(map: Map, position: Vec3, limit: float) -> bool:
    x, _, z = position - map.center.floor
    return max(abs(x), abs(z)) <= limit


def _in_order(map: Map, places: Iterable[Location]) -> list[Location]:
    return sorted(places, key=lambda each: (each.position - map.center.floor).yaw)


def _between(pedestals: Sequence[Column], count: int, limit: float) -> list[Column]:
    """In the gaps of their ring, so that nobody is nearer the centre. Then in rows behind it."""
    angles, radii = np.array(sorted((math.atan2(z, x), math.hypot(x, z)) for x, z in pedestals)).T
    radii = np.maximum(radii, SPACING)
    turns, rises = np.diff(angles, append=angles[0] + math.tau), np.roll(radii, -1) - radii
    lengths, shares = turns * (radii + rises / 2), np.zeros(len(angles), np.intp)
    # Of gaps that are about as wide, those far round the ring from each other are filled first.
    order = np.arange(len(angles)) * _GOLDEN_RATIO % 1
    while shares.sum() < count and (room := lengths / (shares + 2)).max() >= EXTRAS_SPACING:
        is_roomy = room >= max(0.8 * room.max(), EXTRAS_SPACING)
        shares[np.where(is_roomy, order, 1).argmin()] += 1
    found = [
        _polar(radii[gap] + rises[gap] * part, angles[gap] + turns[gap] * part)
        for gap, share in enumerate(shares.tolist())
        for part in np.arange(1, share + 1) / (share + 1)
    ]
    radius = radii.max()
    while left := count - len(found):
        radius += SPACING
        row = min(left, int(math.tau * radius / SPACING))
        found += [_polar(radius, math.tau * index / row) for index in range(row)]
    return [(min(max(x, -limit), limit), min(max(z, -limit), limit)) for x, z in found]


def _polar(radius: float, angle: float) -> Column:
    return float(radius * math.cos(angle)), float(radius * math.sin(angle))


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

    def place(
        self, ideal: Sequence[Column], spacing: float, on_foot: bool, pedestals: Sequence[Column]
    ) -> list[Vec3] | None:
        """`on_foot` leaves out roofs and ledges, from which there is no way down."""
        usable = self._walkable if on_foot else self._safe
        inside = abs(self._offsets) <= self.limit
        free = usable & inside & inside[:, None]
        if pedestals and spacing > LEAST_SPACING:  # nobody gets a head start, if it can be helped
            nearest = min(math.hypot(*column) for column in pedestals)
            free &= np.hypot(self._offsets, self._offsets[:, None]) >= nearest - 1
        for column in pedestals:
            self._take(free, column, LEAST_SPACING)
        is_vacant = usable if not pedestals else free
        taken: dict[tuple[int, int], int] = {}
        for index, column in enumerate(ideal):
            if is_vacant[self._cell(*column)] and self._is_level_at(column):
                taken.setdefault((_block(column[0]), _block(column[1])), index)
        chosen = {index: ideal[index] for index in taken.values()}

        for column in (*pedestals, *chosen.values()):
            self._take(free, column, spacing)
        for index in (index for index in range(len(ideal)) if index not in chosen):
            if (found := self._nearest(free, ideal[index])) is None:
                return None
            chosen[index] = found
            self._take(free, found, spacing)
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
