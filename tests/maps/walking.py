"""Where a player gets on a map, worked out from its blocks alone, and figures that follow."""

import math
from functools import cached_property
from itertools import product

import numpy as np

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.maps.footing import HAZARDS
from hungergames.maps.map import StateValues

OPEN, CLIMB, FLOOR, WALL = range(4)
DIRT_SIDED = {"grass_block", "dirt", "coarse_dirt", "podzol"}
BOTTOM, TOP = 48, 128
CENTRAL = 12  # how far from the centre the cornucopia's chests lie


def kind(state):
    if state.has_water or state.name == "ladder":
        return CLIMB
    if state.name in HAZARDS:
        return WALL
    if not state.boxes or "wooden_doors" in state.block.tags:
        return OPEN
    return FLOOR if max(box.max_y for box in state.boxes) <= 1 else WALL


class Walk:
    """By steps of one block, doors, ladders and swimming, no further than `reach` on x or z."""

    def __init__(self, arena, reach):
        self.arena, self.reach = arena, reach
        self.blocks = blocks_of(arena, reach + 1)
        kinds = StateValues(kind)(self.blocks).astype(np.uint8)
        kinds[:, [0, -1]] = kinds[:, :, [0, -1]] = WALL
        passes = kinds <= CLIMB
        self._fits = passes & np.roll(passes, -1, 0)
        self._stands = self._fits & np.roll((kinds == FLOOR) | (kinds == CLIMB), 1, 0)
        self._stands[[0, -2, -1]] = False
        self._width = 2 * reach + 3
        self.steps = self._spread([self._index(arena.center)])  # -1 where one does not get

    def steps_to(self, position):
        return int(self.steps.flat[self._index(position)])

    def steps_beside(self, chest):
        """It may be on a shelf."""
        places = (
            each.beside(side) for each in (chest, chest.beside(Face.down)) for side in HORIZONTAL
        )
        counts = list(map(self.steps_to, places))
        return min((each for each in counts if each >= 0), default=None)

    @property
    def share_reached(self):
        """Of all columns, so that trunks, walls and the faces of cliffs count against it."""
        return (self.steps >= 0).any(0)[1:-1, 1:-1].mean()

    def traps(self):
        """Places that one can drop into, and neither walk nor drop out of."""
        fits, stands, layer = self._fits.ravel(), self._stands.ravel(), self._width**2

        def onward(places):
            for side in (1, -1, self._width, -self._width):
                start = places[fits[places + side]]
                end = start + side
                while (falls := fits[end] & ~stands[end]).any():
                    end[falls] -= layer
                yield start[stands[end]], end[stands[end]]
            yield from self._neighbours(places)

        seen = self.steps.ravel() >= 0
        edge, moves = np.flatnonzero(seen), []
        while len(edge):
            moves += (new := list(onward(edge)))
            edge = np.unique(np.concatenate([end[~seen[end]] for _, end in new]))
            seen[edge] = True
        starts, ends = map(np.concatenate, zip(*moves, strict=True))
        free = self.steps.ravel() >= 0
        starts, ends = starts[~free[starts]], ends[~free[starts]]
        while len(freed := starts[free[ends] & ~free[starts]]):
            free[freed] = True
        return [self._position(each) for each in np.flatnonzero(seen & ~free)]

    def longest_detour(self):
        """The most steps by which a way along the ground is longer than on an empty plain."""
        away = abs(np.arange(self._width) - self.reach - 1)
        is_reached = self.steps >= 0
        lowest = np.take_along_axis(self.steps, is_reached.argmax(0)[None], 0)[0]
        return int((lowest - away - away[:, None])[is_reached.any(0)].max())

    def share_of_dirt_stairs(self):
        """Of all columns: those of soil that have a step up on one side and down on the other."""
        is_soil = StateValues(lambda state: state.name in DIRT_SIDED)(self.blocks) > 0
        is_soil[:-1] &= StateValues(lambda state: state.is_full)(self.blocks[1:]) == 0
        heights = np.where(is_soil.any(0), len(is_soil) - is_soil[::-1].argmax(0), np.nan)
        is_stair = np.zeros(heights.shape, bool)
        for each, marks in ((heights, is_stair), (heights.T, is_stair.T)):
            rises = np.diff(each, axis=0)
            marks[1:-1] |= (abs(rises[1:]) == 1) & (rises[1:] == rises[:-1])
        return is_stair.mean()

    @cached_property
    def outer_chests(self):
        return [each for each in self.arena.chests if math.hypot(each.x, each.z) > CENTRAL]

    def chests_by_quarter(self):
        quarters = [2 * (each.x > 0) + (each.z > 0) for each in self.outer_chests]
        return np.bincount(quarters, minlength=4)

    def runs_from(self, start):
        """How far it is on the level to each central chest."""
        reach, y = 20, self.arena.center.y - BOTTOM
        middle = slice(self.reach + 1 - reach, self.reach + 2 + reach)
        is_open = (self.steps[y : y + 2, middle, middle] >= 0).any(0)  # one jumps over a chest
        far = np.full(is_open.shape, np.inf)
        far[start.block.z + reach, start.block.x + reach] = 0
        moves = []  # in 32 directions, so that no way is more than 1% too long
        for move in product(range(-3, 4), repeat=2):
            if math.gcd(*move) == 1:
                passed = {tuple(np.rint(np.multiply(move, n / 6)).astype(int)) for n in range(7)}
                is_clear = np.all([np.roll(is_open, each, (0, 1)) for each in passed], 0)
                is_clear[:3] = is_clear[-3:] = is_clear[:, :3] = is_clear[:, -3:] = False
                moves.append((move, np.where(is_clear, math.hypot(*move), np.inf)))
        for _ in range(8):
            for move, length in moves:
                far = np.minimum(far, np.roll(far, move, (0, 1)) + length)
        runs = {}
        for chest in self.arena.chests.difference(self.outer_chests):
            x, z = chest.x + reach, chest.z + reach
            # Those on the steps in the horn's mouth are opened from the front.
            is_raised = chest.y > self.arena.center.y
            runs[chest] = far[z + 2 : z + 4, x].min() + 2 if is_raised else far[z, x]
        return runs

    def _spread(self, start):
        steps = np.full(self._stands.size, -1, np.int16)
        edge, count = np.array(start), 0
        while len(edge):
            steps[edge] = count
            ends = np.concatenate([end for _, end in self._neighbours(edge)])
            edge, count = np.unique(ends[steps[ends] < 0]), count + 1
        return steps.reshape(self._stands.shape)

    def _neighbours(self, places):
        """Every step that can be taken back."""
        fits, stands, layer = self._fits.ravel(), self._stands.ravel(), self._width**2
        sides = np.array([1, -1, self._width, -self._width])
        for moves, through in (
            (np.array([*sides, layer, -layer]), 0),
            (sides + layer, layer),
            (sides - layer, sides),
        ):
            ends = places[:, None] + moves
            can = stands[ends] & fits[places[:, None] + through]
            yield places[np.nonzero(can)[0]], ends[can]

    def _index(self, position):
        x, y, z = position
        return np.ravel_multi_index(
            (y - BOTTOM, z + self.reach + 1, x + self.reach + 1), self._stands.shape
        )

    def _position(self, index):
        y, z, x = map(int, np.unravel_index(index, self._stands.shape))
        return BlockPos(x - self.reach - 1, y + BOTTOM, z - self.reach - 1)


def blocks_of(arena, reach):
    """Indexed [y - BOTTOM, z + reach, x + reach]."""
    half = reach // 16 + 1
    blocks = np.zeros((TOP - BOTTOM, 32 * half, 32 * half), np.uint16)
    for x, z in product(range(-half, half), repeat=2):
        for y, section in arena.chunks[x, z].sections.items():
            if 16 * y >= BOTTOM:
                blocks[16 * y - BOTTOM :, 16 * (z + half) :, 16 * (x + half) :][:16, :16, :16] = (
                    section
                )
    middle = slice(16 * half - reach, 16 * half + reach + 1)
    return np.ascontiguousarray(blocks[:, middle, middle])


def is_in_sight(arena, eyes, point):
    """Up to a block from the point."""
    line, solid = point - eyes, StateValues(lambda state: bool(state.boxes))
    parts = np.arange(0, 1 - 1 / line.length, 0.25 / line.length)
    return not solid(
        np.array([arena.state_at(*(eyes + line * each).block) for each in parts])
    ).any()
