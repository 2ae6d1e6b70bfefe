"""Where a player would come down if they dropped straight from a place, and at what cost."""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Box, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.handler import handler_of
from hungergames.world.state import Player

SKIN = 1e-3


class Forecast(NamedTuple):
    y: float
    damage: float  # roughly, and before armour


VOID = Forecast(-math.inf, math.inf)


def of_drop(
    player: Player, start: Vec3, changes: Mapping[BlockPos, BlockState] | None = None
) -> Forecast:
    """With `changes`, as if those blocks were set. A harmful one counts only as a floor."""
    level, changes, middle = player.level, changes or {}, start.block
    shaft = Box.standing_at(start, player.width - SKIN, 0)._replace(min_y=-math.inf, max_y=math.inf)
    columns, burns = _columns_under(shaft), 0.0
    lowest = MIN_Y if (deadly := player.rules.deadly_below) is None else math.ceil(deadly) - 1
    for y in range(min(middle.y, MAX_Y), lowest - 1, -1):
        stops = []
        for x, z in columns:
            cell = BlockPos(x, y, z)
            state = changes.get(cell) or level.state_at(x, y, z)
            if state.is_air:
                continue
            harm, handler = 0.0, handler_of(level, state)
            if handler.hazard and cell not in changes:
                harm = math.inf if state.name == "lava" else 1.0
            is_climbed = "climbable" in state.block.tags and (x, z) == (middle.x, middle.z)
            if state.has_water or is_climbed or handler.is_snare or harm == math.inf:
                stops.append(Forecast(min(start.y, y + 1 - SKIN), harm))
            elif not state.boxes:
                burns = max(burns, harm)
            for box in state.boxes:
                if (top := y + box.max_y) <= start.y + SKIN and box.moved(*cell).overlaps(shaft):
                    distance = player.vitals.fall_distance + start.y - top
                    landing = handler.landing(state).damage(distance) * player.rules.fall_damage
                    stops.append(Forecast(top, landing + harm))
        if stops:
            first = max(stops)
            return first._replace(damage=first.damage + burns)
    return VOID


def _columns_under(box: Box) -> list[tuple[int, int]]:
    across = range(math.floor(box.min_x), math.ceil(box.max_x))
    return list(product(across, range(math.floor(box.min_z), math.ceil(box.max_z))))
