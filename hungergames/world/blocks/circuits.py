"""Torches, repeaters, comparators, observers, lamps and TNT, with vanilla's delays."""

import math
from collections import deque

from hungergames.core.geometry import BlockPos
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import containers, signals, sounds
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.states import conducts, facing, is_set, mount, with_flag
from hungergames.world.blocks.ticks import SEARCH, SPAWN, BlockTicks
from hungergames.world.combat import explosions
from hungergames.world.state import Level, Player

DELAY = 2  # what players call one redstone tick
LAMP_DELAY = 4
BURNOUT_TOGGLES, BURNOUT_WITHIN, BURNOUT_TICKS = 8, 60, 160
FIRST, EARLIER, EARLY = -3, -2, -1  # among the work of one tick

_DIODES = ("repeater", "comparator")


def torch_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    if is_set(level.states[position], "lit") == _is_mount_powered(level, position):
        level.system(BlockTicks).schedule(position, DELAY, _toggle_torch, by)


def _toggle_torch(level: Level, position: BlockPos, by: Player | None) -> None:
    state, is_lit = level.states[position], not _is_mount_powered(level, position)
    off_ticks = level.block_data.setdefault(position, deque(maxlen=BURNOUT_TOGGLES))
    if is_lit == is_set(state, "lit"):
        return
    if not is_lit:
        off_ticks.append(level.now)
    is_burnt_out = len(off_ticks) == BURNOUT_TOGGLES and level.now - off_ticks[0] <= BURNOUT_WITHIN
    if is_burnt_out and not is_lit:
        sounds.play(level, position, "block.redstone_torch.burnout", 0.5, 2.0)
        level.system(BlockTicks).schedule(position, BURNOUT_TICKS, _toggle_torch, by)
    if not (is_burnt_out and is_lit):
        signals.switch(level, position, with_flag(state, "lit", is_lit), by)


def _is_mount_powered(level: Level, position: BlockPos) -> bool:
    return signals.power_at_side(level, position, mount(level.states[position])) > 0


def adjust(click: Click) -> bool:
    """A repeater's delay, or a comparator's mode."""
    player, state = click.player, click.state
    if not player.may_build:
        return False
    key = "delay" if state.name == "repeater" else "mode"
    choices = state.block.choices[key]
    value = choices[choices.index(state.properties[key]) + 1 - len(choices)]
    signals.switch(player.level, click.position, state.changed(**{key: value}), player)
    player.level.system(BlockTicks).run_pending(player)
    return True


def repeater_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    state, is_locked = level.states[position], _side_input(level, position, _DIODES) > 0
    if is_locked != is_set(state, "locked"):
        level.set_state(position, with_flag(state, "locked", is_locked))
    is_on = is_set(state, "powered")
    if not is_locked and is_on != (_input(level, position) > 0):
        priority = FIRST if _feeds_diode(level, position) else EARLIER if is_on else EARLY
        level.system(BlockTicks).schedule(position, _delay(state), _switch_repeater, by, priority)


def _switch_repeater(level: Level, position: BlockPos, by: Player | None) -> None:
    """A pulse that is shorter than its delay is lengthened to that."""
    state = level.states[position]
    is_on = is_set(state, "powered")
    if not is_set(state, "locked") and not (is_on and _input(level, position)):
        signals.switch(level, position, with_flag(state, "powered", not is_on), by)


def comparator_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    if _comparator_output(level, position) != signals.strength(level, position):
        priority = EARLY if _feeds_diode(level, position) else 0
        level.system(BlockTicks).schedule(position, DELAY, _switch_comparator, by, priority)


def comparator_items_changed(level: Level, position: BlockPos) -> None:
    """Whoever has the container open is responsible."""
    near = (
        p for p in level.players.values() if any(math.dist(b, position) < 3 for b in p.menu_blocks)
    )
    level.system(BlockTicks).schedule_first(position, comparator_signal, next(near, None))


def _switch_comparator(level: Level, position: BlockPos, by: Player | None) -> None:
    if (output := _comparator_output(level, position)) != signals.strength(level, position):
        level.block_data[position] = output
        signals.switch(
            level, position, with_flag(level.states[position], "powered", output > 0), by
        )


def _comparator_output(level: Level, position: BlockPos) -> int:
    state = level.states[position]
    behind, main = position.beside(facing(state)), _input(level, position)
    if main < signals.FULL and conducts(level.states[behind]) and not containers.at(level, behind):
        behind = behind.beside(facing(state))
    if containers.at(level, behind):
        main = _fullness(level, behind)
    side = _side_input(level, position, None)
    if side > main:
        return 0
    return main - side if state.properties["mode"] == "subtract" else main


def _fullness(level: Level, position: BlockPos) -> int:
    container, halves = containers.at(level, position), containers.halves(level, position)
    assert container is not None
    level.system(BlockTicks).spend(SEARCH)
    stacks = sum(
        stack.count / max(container.capacity(index, stack), 1)
        for half in halves
        for index, stack in enumerate(level.chests.get(half, ()))
        if stack
    )
    share = min(stacks / (container.size * len(halves)), 1)
    return math.floor(share * (signals.FULL - 1)) + (stacks > 0)


def _input(level: Level, position: BlockPos) -> int:
    way = facing(level.states[position])
    if level.states[behind := position.beside(way)].name == signals.DUST:
        return signals.strength(level, behind)
    return signals.power_at_side(level, position, way)


def _side_input(level: Level, position: BlockPos, names: tuple[str, ...] | None) -> int:
    """From the blocks with these names, or else from any source that is right beside it."""
    best, side = 0, facing(level.states[position]).clockwise
    for way in (side, side.opposite):
        state = level.states[cell := position.beside(way)]
        if (output := signals.output_of(state)) and (names is None or state.name in names):
            counts = state.name in (signals.DUST, "redstone_block")
            if counts or way.opposite.value in output.strong:
                best = max(best, signals.strength(level, cell))
    return best


def _feeds_diode(level: Level, position: BlockPos) -> bool:
    way = facing(level.states[position]).opposite
    ahead = level.states[position.beside(way)]
    return ahead.name in _DIODES and facing(ahead) is not way


def _delay(repeater: BlockState) -> int:
    return DELAY * int(repeater.properties["delay"])


def observer_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    state = level.states[position]
    watched = position.beside(facing(state))
    is_from_map = level.map.state_at(*position) in state.block.ids
    at_first = level.map.state_at(*watched) if is_from_map else level.states[watched].id
    seen = level.block_data.get(position, at_first)
    level.block_data[position] = level.states[watched].id
    if seen != level.states[watched].id and not is_set(state, "powered"):
        level.system(BlockTicks).schedule(position, DELAY, _pulse, by)


def _pulse(level: Level, position: BlockPos, by: Player | None) -> None:
    is_on = not is_set(level.states[position], "powered")
    signals.switch(level, position, with_flag(level.states[position], "powered", is_on), by)
    if is_on:
        level.system(BlockTicks).schedule(position, DELAY, _pulse, by)


def lamp_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    state, is_powered = level.states[position], signals.is_powered(level, position)
    if is_powered and not is_set(state, "lit"):
        signals.switch(level, position, with_flag(state, "lit", True), by)
    elif not is_powered and is_set(state, "lit"):
        level.system(BlockTicks).schedule(position, LAMP_DELAY, _turn_lamp_off, by)


def _turn_lamp_off(level: Level, position: BlockPos, by: Player | None) -> None:
    if not signals.is_powered(level, position):
        signals.switch(level, position, with_flag(level.states[position], "lit", False), by)


def bulb_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    """Each pulse turns it on or off."""
    state, is_powered = level.states[position], signals.is_powered(level, position)
    if is_powered != is_set(state, "powered"):
        state = with_flag(state, "lit", is_set(state, "lit") != is_powered)
        signals.switch(level, position, with_flag(state, "powered", is_powered), by)


def tnt_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    if signals.is_armed(level) and signals.is_powered(level, position):
        level.system(BlockTicks).spend(SPAWN)
        explosions.prime(level, position, signals.owner_of_trap(level, position, by))
