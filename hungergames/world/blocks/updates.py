"""Changes blocks, and lets their neighbours answer: join up, swing, drop off or fall."""

from collections import deque

from hungergames.core.geometry import BlockPos, Face
from hungergames.vanilla import connections
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import Neighbour
from hungergames.vanilla.drops import drops
from hungergames.world.blocks import attacks, signals, support
from hungergames.world.blocks.handler import Changes, handler_of
from hungergames.world.blocks.states import (
    flag,
    other_half,
    remains,
)
from hungergames.world.happenings import BlockBroken
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player


def change(level: Level, states: Changes, by: Player | None = None) -> bool:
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


def _set(level: Level, states: Changes, by: Player | None, waiting: deque[BlockPos]) -> bool:
    if not attacks.attempt(level, states, by):
        return False
    for position, state in states.items():
        old = level.state_at(*position)
        level.set_state(position, state)
        waiting.append(position)
        waiting.extend(signals.reached(position, old if signals.is_on(old) else state))
    return True


def _answer(level: Level, position: BlockPos, by: Player | None) -> Changes:
    state, neighbour = level.state_at(*position), level.around(position)
    half = other_half(state)
    is_whole = half is None or neighbour(half[0]).block is state.block
    if not is_whole or not support.is_supported(state, neighbour):
        if attacks.is_refused(level, {position: remains(state)}, by):
            return {}
        if "fire" not in state.block.tags:
            level.show(BlockBroken(position, state.id, None))
        if (
            is_whole and level.rules.block_drops
        ):  # otherwise the half that went first has dropped for both
            dropped.spill(level, position.center, drops(state, None, level.random))
        return {position: remains(state)}
    if (new := shaped(state, neighbour)) is not state:
        return {position: new}
    update = handler_of(level, state).update
    return update(level, position, by) if update else {}
