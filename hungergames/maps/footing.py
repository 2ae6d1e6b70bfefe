"""Where a player can safely stand."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import MAX_Y, BlockPos, Box, Vec3
from hungergames.maps.map import Chunk, Field, Map, StateValues
from hungergames.vanilla.blocks import BlockState

HALF_WIDTH = 0.3  # of a player
HAZARDS = frozenset({
    "lava", "fire", "soul_fire", "magma_block", "cobweb", "powder_snow", "sweet_berry_bush",
    "wither_rose", "nether_portal", "end_portal", "cactus", "campfire", "soul_campfire",
})  # fmt: skip

_BODY_HEIGHT = 1.8
_SLACK = 2  # how far above or below the floor a position that an admin gives may be
_EARTH_TAGS = frozenset({"base_stone_overworld", "substrate_overworld", "sand"})
_THICKEST_ROOF = 2  # under more earth than this is a cave
_SAFE_FALL = 3
_CRUST = 32  # layers from a chunk's top, below which there is usually nothing but caves


def standing_position(map: Map, position: Vec3) -> Vec3 | None:
    """The position, moved up or down onto what is there to stand on. None if that is not safe."""
    if position == position.block.floor and is_on_open_floor(map, position.block):
        return position  # the usual case, of which a round's start checks hundreds
    column = Box.standing_at(position, 2 * HALF_WIDTH, 0)
    cells = product(
        range(math.floor(column.min_x), math.ceil(column.max_x)),
        range(position.block.y - _SLACK - 1, position.block.y + _SLACK + 3),
        range(math.floor(column.min_z), math.ceil(column.max_z)),
    )
    states = {cell: map.block_at(*cell) for cell in cells}
    reach = column.grown(0, _SLACK + 3, 0)
    boxes = [box.moved(*cell) for cell, state in states.items() for box in state.boxes]
    boxes = [box for box in boxes if box.overlaps(reach)]
    floors = {box.max_y for box in boxes if abs(box.max_y - position.y) <= _SLACK}
    for y in sorted(floors, key=lambda y: abs(y - position.y)):
        body = column._replace(min_y=y, max_y=y + _BODY_HEIGHT)
        touched = (state for cell, state in states.items() if y - 1 <= cell[1] < body.max_y)
        is_dry = not map.block_at(*position._replace(y=body.max_y).block).has_water
        is_harmless = not any(state.name in HAZARDS for state in touched)
        if is_dry and is_harmless and not any(box.overlaps(body) for box in boxes):
            return position._replace(y=y)
    return None


def is_on_open_floor(map: Map, place: BlockPos, headroom: int = 3) -> bool:
    """Whether it is on a whole, harmless block, with so many clear ones from there up."""
    x, y, z = place
    floor = map.block_at(x, y - 1, z)
    above = (map.block_at(x, y + up, z) for up in range(headroom))
    return floor.is_full and floor.name not in HAZARDS and all(_is_clear(each) for each in above)


def feet_block(position: Vec3) -> BlockPos:
    """One stands in a carpet's block, and above a slab's."""
    return position.above(0.74).block


class Floors:
    """One floor for each column: of those that are not in a cave, the nearest to an anchor."""

    def __init__(self, map: Map, anchor: BlockPos) -> None:
        self._map = map
        self._anchor = anchor
        # An arena that is itself underground is no cave.
        above = (map.block_at(anchor.x, y, anchor.z) for y in range(anchor.y, MAX_Y + 1))
        self._is_underground = sum(is_earth(state) for state in above) > _THICKEST_ROOF

    def around(self, reach: int, middle: BlockPos | None = None) -> Field:
        """The heights at which a player would stand, in a square round the anchor; else NaN."""
        x, _, z = middle or self._anchor
        west, north = x - reach, z - reach
        void = np.full((16, 16), np.nan, np.float32)
        return self._map.per_column(west, north, 2 * reach + 1, self.of_chunk, void)

    def of_chunk(self, chunk: Chunk) -> Field:
        if self._anchor == self._map.center and chunk in self._map.floors:
            return self._map.floors[chunk]
        bottom, blocks = chunk.stacked()
        crust = blocks[-_CRUST:]
        if not self._is_underground and _EARTH(crust).sum(0).min() > _THICKEST_ROOF:
            bottom, blocks = bottom + len(blocks) - len(crust), crust
        floors = FLOOR_HEIGHTS(blocks)
        blocked = _CLEAR(blocks) == 0
        floors[:-1][blocked[1:]] = 0
        floors[:-2][blocked[2:]] = 0
        if not self._is_underground:
            earth = _EARTH(blocks)
            floors[earth.sum(0) - earth.cumsum(0) > _THICKEST_ROOF] = 0
        levels = np.arange(bottom, bottom + len(blocks), dtype=np.float32)[:, None, None]
        heights = np.where(floors > 0, levels + floors, np.inf)
        best = np.take_along_axis(heights, abs(heights - self._anchor.y).argmin(0)[None], 0)[0]
        return np.where(np.isinf(best), np.nan, best)


def leads_somewhere(heights: Field) -> NDArray[np.bool_]:
    """Rules out pits, pillars and the tops of walls."""
    padded = np.pad(heights, 1, constant_values=np.nan)
    beside = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    ways: NDArray[np.intp] = np.sum([abs(other - heights) <= 1 for other in beside], axis=0)
    return ways >= 3


def walks_to_level(heights: Field, level: float) -> NDArray[np.bool_]:
    """Where single steps lead to about that height: true on a hill, but not on a roof."""
    reached: NDArray[np.bool_] = abs(heights - level) <= _SAFE_FALL
    steps_south = abs(np.diff(heights, axis=0)) <= 1
    steps_east = abs(np.diff(heights, axis=1)) <= 1
    for _ in range(len(heights)):
        before = np.count_nonzero(reached)
        reached[1:] |= reached[:-1] & steps_south
        reached[:-1] |= reached[1:] & steps_south
        reached[:, 1:] |= reached[:, :-1] & steps_east
        reached[:, :-1] |= reached[:, 1:] & steps_east
        if np.count_nonzero(reached) == before:
            break
    return reached


def _floor_height(state: BlockState) -> float:
    """How high in its block a safe floor's top is; 0 if it is none."""
    unfit = state.name in HAZARDS or state.name == "barrier" or "leaves" in state.block.tags
    if unfit or state.has_water or len(state.boxes) != 1:
        return 0
    box = state.boxes[0]
    return box.max_y if (box.min_x, box.min_z, box.max_x, box.max_z) == (0, 0, 1, 1) else 0


def _is_clear(state: BlockState) -> bool:
    return not (state.boxes or state.has_water or state.name in HAZARDS)


def is_earth(state: BlockState) -> bool:
    return not _EARTH_TAGS.isdisjoint(state.block.tags)


FLOOR_HEIGHTS = StateValues(_floor_height)
_CLEAR, _EARTH = StateValues(_is_clear), StateValues(is_earth)
