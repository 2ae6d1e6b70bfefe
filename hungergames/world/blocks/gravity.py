"""Sand, gravel and anvils."""

from functools import partial

from hungergames.core.geometry import MIN_Y, BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import is_replaceable, remains
from hungergames.world.blocks.updates import change, is_in_a_player
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player

FALL_DELAY = 2


def fall_if_loose(level: Level, position: BlockPos, by: Player | None) -> Changes:
    name, neighbour = level.states[position].name, level.around(position)
    is_powder = name.endswith("_concrete_powder")
    if is_powder and any(neighbour(way).has_water for way in Face if way is not Face.down):
        return {position: blocks.state(name.removesuffix("_powder"))}
    if is_replaceable(neighbour(Face.down)):
        level.after_at(position, FALL_DELAY, partial(_fall, level, position, by))
    return {}


def _fall(level: Level, position: BlockPos, by: Player | None) -> None:
    """It lands at once. Nobody could dodge that, so on a player it breaks, as on a torch."""
    state, (x, y, z) = level.state_at(*position), position
    if not is_replaceable(level.state_at(x, y - 1, z)):
        return
    if not change(level, {position: remains(state)}, by):
        return
    while not (floor := level.state_at(x, y - 1, z).boxes):
        y -= 1
        if y < MIN_Y:
            return
    landing = BlockPos(x, y, z)
    has_room = max(box.max_y for box in floor) >= 1 and is_replaceable(level.state_at(*landing))
    is_free = has_room and not is_in_a_player(level, landing, state)
    if not (is_free and change(level, {landing: state}, by)):
        dropped.spill(level, landing.center, [ItemStack(state.name)])
    elif by:
        level.placers[landing] = by
