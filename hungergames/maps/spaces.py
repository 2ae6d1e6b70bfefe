"""The gaps in each column that a player fits into, and which of them touch."""

from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Vec3
from hungergames.maps.footing import is_earth
from hungergames.maps.map import Chunk, Map, Mask, StateValues
from hungergames.vanilla.blocks import BlockState

Indices = NDArray[np.intp]

VOID, SKY = MIN_Y - 32, MAX_Y + 32
CROUCHING = 1.5

_SOLID, _CLIMBABLE, _EARTH, _WATER = 1, 2, 4, 8
_OPENS = frozenset({"doors", "fence_gates", "trapdoors", "climbable"})
_COLUMN_STRIDE = 1024  # more than SKY - VOID, so that a column and a height sort as one number
_FIELDS = np.dtype([
    ("cell", np.int16), ("floor", np.float32), ("climb_height", np.float32),
    ("ceiling", np.float32), ("ground", np.uint16), ("feet", np.uint16), ("cover", np.int16),
    ("is_wet", np.bool_), ("has_floor", np.bool_),
])  # fmt: skip


class Spaces:
    """Those of the chunks round a point. Each array has one entry for each space."""

    def __init__(self, map: Map, middle: BlockPos, reach: int) -> None:
        self._xs, self._zs = (
            range(max((own - reach) >> 4, min(all)), min((own + reach) >> 4, max(all)) + 1)
            for own, all in zip((middle.x, middle.z), zip(*map.chunks, strict=True), strict=True)
        )
        read = _Reader()
        parts = [read(map.chunks.get((x, z))) for z, x in product(self._zs, self._xs)]
        found = np.concatenate([np.empty(0, _FIELDS), *parts])
        chunk = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
        south, east = np.divmod(chunk, max(len(self._xs), 1))
        self.x: NDArray[np.int32] = 16 * (east + self._xs.start) + (found["cell"] & 15)
        self.z: NDArray[np.int32] = 16 * (south + self._zs.start) + (found["cell"] >> 4)
        self.floor: NDArray[np.float32] = found["floor"].copy()  # VOID if there is none
        self.climb_height: NDArray[np.float32] = found["climb_height"].copy()  # or swims
        self.ceiling: NDArray[np.float32] = found["ceiling"].copy()
        self.ground: NDArray[np.uint16] = found["ground"]  # the state that is stood on
        self.feet: NDArray[np.uint16] = found["feet"]  # and the one above it
        self.cover: NDArray[np.int16] = found["cover"]  # how much earth and rock is overhead
        self.is_wet: Mask = found["is_wet"].copy()
        self.has_floor: Mask = found["has_floor"].copy()  # false over lava and the void
        columns = (256 * chunk + found["cell"]) * float(_COLUMN_STRIDE)
        self._floor_keys, self._ceiling_keys = columns + self.floor, columns + self.ceiling

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def touching(self) -> tuple[Indices, Indices]:
        """Each pair side by side with room to pass between them, once."""
        firsts, seconds = [], []
        for east, south in ((1, 0), (0, 1)):
            columns = self._columns(self.x + east, self.z + south)
            starts = np.searchsorted(self._ceiling_keys, columns + self.floor + CROUCHING)
            stops = np.searchsorted(self._floor_keys, columns + self.ceiling - CROUCHING, "right")
            counts = np.maximum(stops - starts, 0)
            firsts.append(np.repeat(np.arange(len(self)), counts))
            seconds.append(
                np.arange(counts.sum()) + (starts + counts - counts.cumsum())[firsts[-1]]
            )
        return np.concatenate(firsts), np.concatenate(seconds)

    def under(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Indices:
        """For each point, the highest space in its column whose floor is not above it, or -1."""
        columns = self._columns(np.asarray(x), np.asarray(z))
        found = np.searchsorted(self._floor_keys, columns + np.clip(y, VOID, SKY), "right") - 1
        is_in_column = self._floor_keys[found] >= columns + VOID if len(self) else False
        return np.where(is_in_column, found, -1)

    def nearest(self, point: BlockPos, among: Mask) -> int | None:
        """Height counts double, so that a cellar or a roof is the last choice."""
        if not len(found := np.flatnonzero(among)):
            return None
        across = np.hypot(self.x[found] - point.x, self.z[found] - point.z)
        return int(found[(across + 2 * abs(self.climb_height[found] - point.y)).argmin()])

    def distances(self, point: BlockPos) -> NDArray[np.int32]:
        """On x or z, whichever is further, as a border measures."""
        return np.maximum(abs(self.x - point.x), abs(self.z - point.z))

    def position(self, space: int) -> Vec3:
        return Vec3(int(self.x[space]) + 0.5, float(self.floor[space]), int(self.z[space]) + 0.5)

    def _columns(self, x: NDArray[Any], z: NDArray[Any]) -> NDArray[np.float64]:
        east, south = (x >> 4) - self._xs.start, (z >> 4) - self._zs.start
        is_inside = (east >= 0) & (east < len(self._xs)) & (south >= 0) & (south < len(self._zs))
        columns = (south * len(self._xs) + east) * 256 + (z & 15) * 16 + (x & 15)
        return np.where(is_inside, columns, -2) * float(_COLUMN_STRIDE)


def connected_components(count: int, firsts: Indices, seconds: Indices) -> Indices:
    """Labels each of `count` nodes with the lowest node that these edges connect it to."""
    labels = np.arange(count)
    while len(firsts):
        labels[np.maximum(firsts, seconds)] = np.minimum(firsts, seconds)
        while not np.array_equal(above := labels[labels], labels):
            labels = above
        firsts, seconds = labels[firsts], labels[seconds]
        apart = firsts != seconds
        firsts, seconds = firsts[apart], seconds[apart]
    return labels


class _Reader:
    def __init__(self) -> None:
        self._traits = StateValues(_traits)
        self._tops = StateValues(lambda s: max((box.max_y for box in s.boxes), default=1))
        self._bottoms = StateValues(lambda s: min((box.min_y for box in s.boxes), default=0))
        self._is_lava = StateValues(lambda state: state.name == "lava")
        self._done: dict[object, NDArray[Any]] = {}

    def __call__(self, chunk: Chunk | None) -> NDArray[Any]:
        chunk = chunk or Chunk({}, "plains")
        if chunk.blocks_key not in self._done:
            self._done[chunk.blocks_key] = self._read(chunk)
        return self._done[chunk.blocks_key]

    def _read(self, chunk: Chunk) -> NDArray[Any]:
        """The columns are laid end to end, each with a layer of air under and over it."""
        bottom, blocks = chunk.stacked()
        height = len(blocks) + 2
        columns = np.zeros((256, height), np.uint16)
        columns[:, 1:-1] = blocks.reshape(-1, 256).T
        traits = self._traits(columns).astype(np.uint8)
        is_open = traits & _SOLID == 0
        starts, ends = _runs(is_open)
        states, (cells, first), last = columns.ravel(), np.divmod(starts, height), ends % height

        found = np.zeros(len(starts), _FIELDS)
        found["cell"], found["ground"], found["feet"] = cells, states[starts - 1], states[starts]
        found["floor"] = np.where(first, bottom + first - 2 + self._tops(states[starts - 1]), VOID)
        overhead = self._bottoms(states.take(ends + 1, mode="clip"))
        found["ceiling"] = np.where(last < height - 1, bottom + last + overhead, SKY)
        earth = np.flatnonzero(traits & _EARTH != 0)
        found["cover"] = earth.searchsorted((cells + 1) * height) - earth.searchsorted(ends)
        found["is_wet"] = traits.ravel()[starts] & _WATER != 0
        found["has_floor"] = (first > 0) & (self._is_lava(states[starts - 1]) == 0)

        rises = traits & _CLIMBABLE != 0
        rises[:, :-1] |= rises[:, 1:] & is_open[:, :-1]  # a ladder may start at head height
        tops = np.append(_runs(rises)[1], rises.size)
        reached = bottom + tops[tops.searchsorted(starts)] % height
        found["climb_height"] = np.where(
            rises.ravel()[starts] & (first > 0), reached, found["floor"]
        )
        roomy: NDArray[Any] = found[found["ceiling"] - found["floor"] >= CROUCHING]
        return roomy


def _runs(rows: Mask) -> tuple[Indices, Indices]:
    """The flat places of the first and the last of each run of true values in a row."""
    starts, ends = rows.copy(), rows.copy()
    starts[:, 1:] &= ~rows[:, :-1]
    ends[:, :-1] &= ~rows[:, 1:]
    return np.flatnonzero(starts), np.flatnonzero(ends)


def _traits(state: BlockState) -> int:
    tags = state.block.tags
    is_solid = state.name == "lava" or (bool(state.boxes) and _OPENS.isdisjoint(tags))
    if is_solid:
        return _SOLID | _EARTH * is_earth(state)
    is_climbable = state.has_water or "climbable" in tags or "trapdoors" in tags
    return _CLIMBABLE * is_climbable | _WATER * state.has_water
