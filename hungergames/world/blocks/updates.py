"""Changes blocks, and lets their neighbours react: connect, open, break off or fall."""

from collections import deque
from collections.abc import Callable
from functools import cache

from hungergames.core.geometry import BlockPos, Face
from hungergames.vanilla import blocks, connections
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import Neighbour
from hungergames.vanilla.drops import drops
from hungergames.world.blocks import attacks, signals, support
from hungergames.world.blocks.handler import BlockHandlers, Changes, handler_of
from hungergames.world.blocks.states import NEIGHBOURS, flag, other_half, remains
from hungergames.world.blocks.ticks import CHANGE, SPAWN, STEP, Action, BlockTicks
from hungergames.world.happenings import BlockBroken
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player
from hungergames.world.terrain import Cell

NEAR = 1.5  # from a block's middle: further off, no player touches even a shape that juts out


def change(
    level: Level, states: Changes, by: Player | None = None, is_placed: bool = False
) -> bool:
    """All are set before any neighbour reacts, so that a door's halves find each other.

    `by` is responsible for the change and all that follows. A step that would harm someone whom
    they may not hurt is left out, and if that is the first, this returns False. With `is_placed`,
    the new blocks are theirs.
    """
    if not attacks.attempt(level, states, by):
        return False
    force(level, states, by, is_placed)
    return True


def force(level: Level, states: Changes, by: Player | None, is_placed: bool = False) -> None:
    """Like `change`, for a first step that has been allowed already."""
    waiting: deque[Cell] = deque()
    _set(level, states, by, waiting, is_placed)
    handlers, known = level.system(BlockHandlers), level.states
    while waiting:
        cell = waiting.popleft()
        if known[cell].id in handlers.updated_states or _reacts_to_neighbours(known[cell]):
            reaction = _react(level, BlockPos(*cell), by)
            if reaction and attacks.attempt(level, reaction, by):
                _set(level, reaction, by, waiting)
    level.system(BlockTicks).run_pending(by)


def on_signal(follow: Callable[[Level, BlockPos, Player | None], Changes]) -> Action:
    """Makes a handler's `signal` of a function that says what changes."""

    def act(level: Level, position: BlockPos, by: Player | None) -> None:
        if changes := follow(level, position, by):
            change(level, changes, by)

    return act


def shaped(state: BlockState, neighbour: Neighbour) -> BlockState:
    if "snowy" in state.properties:
        return state.changed(snowy=flag("snow" in neighbour(Face.up).block.tags))
    return connections.connected(state, neighbour)


def is_in_a_player(level: Level, position: BlockPos, state: BlockState) -> bool:
    return bool(players_in(level, position, state))


def players_in(level: Level, position: BlockPos, state: BlockState) -> list[Player]:
    """Those whom that block would overlap, spectators aside."""
    boxes = [box.moved(*position).grown(-1e-5, -1e-5, -1e-5) for box in state.boxes]
    x, _, z = position.floor
    near = level.players_within(x - NEAR, x + NEAR, z - NEAR, z + NEAR) if boxes else ()
    return [each for each in near if not each.is_spectator and any(map(each.box.overlaps, boxes))]


def _set(
    level: Level, states: Changes, by: Player | None, waiting: deque[Cell], is_placed: bool = False
) -> None:
    level.system(BlockTicks).spend(CHANGE * len(states))
    for position, state in states.items():
        old, (x, y, z) = level.states[position], position
        level.set_state(position, state)
        if is_placed and by and (state.block is not old.block or state.name in ("water", "lava")):
            level.placers[position] = by
        waiting.append(position)
        waiting.extend([(x + dx, y + dy, z + dz) for dx, dy, dz in NEIGHBOURS])
        is_far = signals.is_source(old.block) or signals.is_source(state.block)
        signals.notify_neighbours(level, [position], by, is_far)


def _react(level: Level, position: BlockPos, by: Player | None) -> Changes:
    state = level.states[position]
    if state.has_water and state.name != "water":
        _update(level, blocks.state("water"), position, by)
    if _has_shape_rules(state):
        level.system(BlockTicks).spend(STEP)
        neighbour, half = level.around(position), other_half(state)
        is_whole = half is None or neighbour(half[0]).block is state.block
        if not is_whole or not support.is_supported(state, neighbour):
            return _break_off(level, position, is_whole, by)
        if (new := shaped(state, neighbour)) is not state:
            return {position: new}
    return _update(level, state, position, by)


def _update(level: Level, state: BlockState, position: BlockPos, by: Player | None) -> Changes:
    update = handler_of(level, state).update
    return update(level, position, by) if update else {}


def _break_off(level: Level, position: BlockPos, is_whole: bool, by: Player | None) -> Changes:
    state = level.states[position]
    if attacks.is_refused(level, {position: remains(state)}, by):
        return {}
    if "fire" not in state.block.tags:
        level.system(BlockTicks).spend(SPAWN)
        level.show(BlockBroken(position, state.id, None))
        # Of two halves, the one that went first has dropped for both.
        if is_whole and level.rules.block_drops:
            dropped.spill(level, position.center, drops(state, None, level.random))
    return {position: remains(state)}


@cache
def _reacts_to_neighbours(state: BlockState) -> bool:
    return state.has_water or _has_shape_rules(state)


@cache
def _has_shape_rules(state: BlockState) -> bool:
    is_shaped = "snowy" in state.properties or connections.connects(state.block)
    return is_shaped or support.needs_support(state.block) or other_half(state) is not None
