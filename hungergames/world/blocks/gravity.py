"""Sand, gravel and concrete powder fall. Anvils do too, in `falling_anvils`."""

from collections.abc import Callable

from hungergames.core.geometry import MIN_Y, BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import is_replaceable, remains
from hungergames.world.blocks.updates import change, is_in_a_player
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player

FALL_DELAY = 2

Fall = Callable[[Level, BlockPos, BlockState, Player | None], None]


def fall_if_loose(level: Level, position: BlockPos, by: Player | None) -> Changes:
    name, neighbour = level.states[position].name, level.around(position)
    is_powder = name.endswith("_concrete_powder")
    if is_powder and any(neighbour(way).has_water for way in Face if way is not Face.down):
        return {position: blocks.state(name.removesuffix("_powder"))}
    schedule_fall(level, position, by, _land_at_once)
    return {}


def schedule_fall(level: Level, position: BlockPos, by: Player | None, fall: Fall) -> None:
    """If the block is loose now and after the delay, it is removed and given to `fall`."""

    def start() -> None:
        state = level.state_at(*position)
        if is_loose(level, position) and change(level, {position: remains(state)}, by):
            fall(level, position, state, by)

    if is_loose(level, position):
        level.after_at(position, FALL_DELAY, start)


def is_loose(level: Level, position: BlockPos) -> bool:
    return is_replaceable(level.states[position.beside(Face.down)])


def land(level: Level, position: BlockPos, state: BlockState, by: Player | None) -> bool:
    """Sets the fallen block there. Returns False if there is no room for it."""
    is_free = is_replaceable(level.states[position]) and not is_in_a_player(level, position, state)
    if not (is_free and change(level, {position: state}, by)):
        return False
    if by:
        level.placers[position] = by
    return True


def _land_at_once(level: Level, position: BlockPos, state: BlockState, by: Player | None) -> None:
    """Nobody could dodge that, so on a player it drops as an item, as it does on a torch."""
    x, y, z = position
    while not (floor := level.state_at(x, y - 1, z).boxes):
        y -= 1
        if y < MIN_Y:
            return
    landing = BlockPos(x, y, z)
    if not (max(box.max_y for box in floor) >= 1 and land(level, landing, state, by)):
        dropped.spill(level, landing.center, [ItemStack(state.name)])
