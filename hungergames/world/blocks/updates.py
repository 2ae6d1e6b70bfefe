"""Changes blocks, and lets their neighbours answer: join up, swing, drop off or fall."""

from collections import deque
from functools import partial

from hungergames.core.geometry import HORIZONTAL, MIN_Y, BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.vanilla import connections
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import Neighbour
from hungergames.vanilla.drops import drops
from hungergames.world.blocks import attacks, doors, signals, support
from hungergames.world.blocks.states import (
    chest_joint,
    facing,
    flag,
    is_chest,
    is_replaceable,
    other_half,
    remains,
)
from hungergames.world.blocks.table import one_of
from hungergames.world.happenings import BlockBroken
from hungergames.world.items import dropped
from hungergames.world.level import Level
from hungergames.world.player import Player

FALL_DELAY = 2

_falls = one_of("#sand #concrete_powders #anvil *gravel dragon_egg")


def change(level: Level, states: attacks.Changes, by: Player | None = None) -> bool:
    """All are set before any neighbour answers, so that a door's halves find each other.

    `by` answers for the change and all that follows from it. A step that would harm someone whom
    they may not hurt is left out, and if that is the first, this returns False.
    """
    waiting: deque[BlockPos] = deque()
    is_done = _set(level, states, by, waiting)
    while waiting:
        if answer := _answer(level, waiting.popleft(), by):
            _set(level, answer, by, waiting)
    return is_done


def shaped(state: BlockState, neighbour: Neighbour) -> BlockState:
    if "snowy" in state.properties:
        return state.changed(snowy=flag("snow" in neighbour(Face.up).block.tags))
    return connections.connected(state, neighbour)


def is_in_a_player(level: Level, position: BlockPos, state: BlockState) -> bool:
    boxes = [box.moved(*position).grown(-1e-5, -1e-5, -1e-5) for box in state.boxes]
    bodies = (player.box for player in level.players.values() if not player.is_spectator)
    return any(body.overlaps(box) for body in bodies for box in boxes)


def _set(
    level: Level, states: attacks.Changes, by: Player | None, waiting: deque[BlockPos]
) -> bool:
    if not attacks.attempt(level, states, by):
        return False
    for position, state in states.items():
        old = level.state_at(*position)
        level.set_state(position, state)
        waiting.append(position)
        waiting.extend(signals.reached(position, old if signals.is_on(old) else state))
    return True


def _answer(level: Level, position: BlockPos, by: Player | None) -> attacks.Changes:
    state, neighbour = level.state_at(*position), level.around(position)
    half = other_half(state)
    is_whole = half is None or neighbour(half[0]).block is state.block
    if not is_whole or not support.is_supported(state, neighbour):
        if attacks.is_refused(level, {position: remains(state)}, by):
            return {}
        if "fire" not in state.block.tags:
            level.show(BlockBroken(position, state.id, None))
        if is_whole:  # otherwise the half that went first has dropped for both
            dropped.spill(level, position.center, drops(state, None, level.random))
        return {position: remains(state)}
    if _falls(state.block) and is_replaceable(neighbour(Face.down)):
        level.after_at(position, FALL_DELAY, partial(_fall, level, position, by))
    new = _paired(state, neighbour) if is_chest(state.block) else shaped(state, neighbour)
    if new is not state:
        return {position: new}
    return doors.swung_by_signal(level, position) if doors.is_door(state.block) else {}


def _paired(chest: BlockState, neighbour: Neighbour) -> BlockState:
    """A half without a partner becomes single, and a single chest joins a half that needs one."""

    def is_alike(other: BlockState) -> bool:
        return other.block is chest.block and facing(other) is facing(chest)

    if way := chest_joint(chest):
        has_partner = is_alike(neighbour(way)) and chest_joint(neighbour(way)) is not way
        return chest if has_partner else chest.changed(type="single")
    for way in HORIZONTAL:
        if is_alike(neighbour(way)) and chest_joint(neighbour(way)) is way.opposite:
            return chest.changed(type="left" if way is facing(chest).clockwise else "right")
    return chest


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
