"""A boat's size, and the blocks and water around one of its moves."""

import math
from itertools import product

from hungergames.core.geometry import BlockPos, Box, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.world.fair_play import survey
from hungergames.world.fair_play.traits import VAGUE, describe
from hungergames.world.state import Level
from hungergames.world.survival.surroundings import fluid_top

WIDTH, HEIGHT = 1.375, 0.5625
GRAVITY = 0.04
GLIDE = 0.9  # what is left of its speed after a tick in water or air
SKIN = 1e-3


def box_at(position: Vec3) -> Box:
    return Box.standing_at(position, WIDTH, HEIGHT)


def swept(start: Vec3, end: Vec3) -> Box:
    return box_at(start).joined(box_at(end))


class BoatSurroundings:
    """A block that has changed since that tick counts in each of its states."""

    def __init__(self, level: Level, start: Vec3, end: Vec3, since: int) -> None:
        self.walls: list[Box] = []  # that are surely there
        self.floors: list[Box] = []  # that may be
        self.names: set[str] = set()
        self.is_slowed = self.is_bouncy = self.is_shoved = self.has_current = False
        # At the start of the move, which is when a boat looks at what it is in.
        self.surface: float | None = None
        self.is_submerged = False
        self._friction, self._is_on_a_block = 0.0, False
        self._level, self._box = level, box_at(start)
        x0, y0, z0, x1, y1, z1 = swept(start, end)
        spans = (x0, x1), (y0 - survey.DEPTH, y1 + SKIN), (z0, z1)
        for cell in product(*(range(math.floor(low), math.floor(top) + 1) for low, top in spans)):
            former = level.edits.former(position := BlockPos(*cell), since)
            for state in (level.state_at(*cell), *former):
                if not state.is_air:
                    self._add(position, state, is_sure=not former)

    @property
    def drag(self) -> float:
        """The most that a boat keeps of its speed."""
        is_dry = self._is_on_a_block and self.surface is None
        return self._friction if is_dry else max(self._friction, GLIDE)

    def _add(self, position: BlockPos, state: BlockState, is_sure: bool) -> None:
        self.names.add(state.name)
        hull, traits = self._box, describe(state.id)[1]
        if traits:
            self.is_bouncy |= traits.is_bouncy
            self.is_shoved |= traits.shove is not None
            self.is_slowed |= traits.is_vague or (traits.lift > 0 and not traits.is_wet)
        underside = hull._replace(min_y=hull.min_y - SKIN, max_y=hull.min_y)
        for part in state.boxes:
            self.floors.append(box := part.moved(*position))
            if is_wall := is_sure and state.name not in (*VAGUE, "lily_pad"):
                self.walls.append(box)
            if box.overlaps(underside):
                self._friction = max(self._friction, state.block.friction)
                self._is_on_a_block |= is_wall
        x, y, z = position
        is_under = hull.min_x < x + 1 and hull.max_x > x and hull.min_z < z + 1 and hull.max_z > z
        if state.has_water and is_under:
            top = fluid_top(self._level, position, state)
            self.has_current |= state.properties.get("level", "0") != "0" or not is_sure
            if y <= hull.max_y + SKIN and top > hull.min_y:
                self.surface = max(top, self.surface or -math.inf)
                self.is_submerged |= is_sure and top > hull.max_y + SKIN
