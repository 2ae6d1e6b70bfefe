"""Redstone dust. A change is worked out for the whole wire, so each piece is set only once."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import has_full_face
from hungergames.world.blocks import signals
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.signals import DUST
from hungergames.world.blocks.states import NEIGHBOURS, SIDES, conducts, facing
from hungergames.world.blocks.ticks import CHANGE, BlockTicks
from hungergames.world.state import Level, Player
from hungergames.world.terrain import Cell, States

# A larger change may be interrupted, and so is checked again afterwards.
MOST_UNCHECKED_PIECES = 48

_UNJOINED = ("none",) * 4


def toggle_dot(click: Click) -> bool:
    """Dust on its own is a cross or a dot."""
    level, state, position = click.player.level, click.state, click.position
    if not click.player.may_build or _links(level.states, position) != _UNJOINED:
        return False
    sides = dict.fromkeys((way.name for way in HORIZONTAL), "side" if _is_dot(state) else "none")
    signals.switch(level, position, state.changed(**sides), click.player)
    level.system(BlockTicks).run_pending(click.player)
    return True


def follow_signal(level: Level, position: BlockPos, by: Player | None) -> Iterator[None] | None:
    states = level.states
    state = states[position]
    if (shaped := _shaped(state, _links(states, position))) is not state:
        signals.switch(level, position, shaped, by)
        return None  # `switch` has scheduled another check
    power = _power_due(level, position, {})
    return None if power == _power(state) else _update_wire(level, position, power, by)


def _update_wire(level: Level, start: Cell, power: int, by: Player | None) -> Iterator[None]:
    states, powers = level.states, {start: power}
    if power < _power(states[start]):
        yield from _lower_power(level, start, powers)
    yield from _raise_power(states, powers)
    for cell, power in powers.items():
        state = states[cell]
        if state.name == DUST and _power(state) != power:
            if _is_dot(state):  # maps from before 1.13 saved no shapes
                state = _shaped(state, _links(states, cell))
            level.system(BlockTicks).spend(CHANGE)
            level.set_state(BlockPos(*cell), _with_power(state, power))
            is_large = len(powers) > MOST_UNCHECKED_PIECES
            signals.notify_neighbours(level, [cell], by, is_far=True, to_dust=is_large)
            yield


def _lower_power(level: Level, start: Cell, powers: dict[Cell, int]) -> Iterator[None]:
    """All that may have had its power through `start` is left with what it gets from elsewhere."""
    states, affected = level.states, [start]
    powers[start] = 0
    for cell in affected:
        was = _power(states[cell])
        for other in _powered_by(states, cell):
            if other not in powers and 0 < _power(states[other]) < was:
                powers[other] = 0
                affected.append(other)
        yield
    for cell in affected:
        powers[cell] = _power_due(level, cell, powers)
        yield


def _raise_power(states: States, powers: dict[Cell, int]) -> Iterator[None]:
    by_power = defaultdict(list)
    for cell, power in powers.items():
        by_power[power].append(cell)
    for power in range(max(by_power), 1, -1):
        for cell in by_power[power]:
            for other in _powered_by(states, cell):
                if powers.get(other, _power(states[other])) < power - 1:
                    powers[other] = power - 1
                    by_power[power - 1].append(other)
            yield


def _power_due(level: Level, cell: Cell, powers: dict[Cell, int]) -> int:
    """From sources, and from the dust that leads to it. `powers` are those not yet set."""
    states, (x, y, z), best = level.states, cell, 0
    for dx, dy, dz in NEIGHBOURS:
        if not states[source := (x - dx, y - dy, z - dz)].is_air:
            best = max(best, signals.power_from(level, source, (dx, dy, dz), with_dust=False))
    is_covered = conducts(states[x, y + 1, z])
    for _, _, dx, dz in SIDES:
        side = states[x + dx, y, z + dz]
        rise = 0 if side.name == DUST else 1 if conducts(side) else -1
        other = x + dx, y + rise, z + dz
        if states[other].name == DUST and not (rise == 1 and is_covered):
            best = max(best, powers.get(other, _power(states[other])) - 1)
    return best


def _powered_by(states: States, cell: Cell) -> list[Cell]:
    """A signal climbs glass, but comes down only from a block that conducts."""
    (x, y, z), found = cell, []
    may_climb, may_descend = not conducts(states[x, y + 1, z]), conducts(states[x, y - 1, z])
    for _, _, dx, dz in SIDES:
        side = states[x + dx, y, z + dz]
        if side.name == DUST:
            found.append((x + dx, y, z + dz))
            continue
        if may_climb and states[x + dx, y + 1, z + dz].name == DUST:
            found.append((x + dx, y + 1, z + dz))
        if may_descend and not conducts(side) and states[x + dx, y - 1, z + dz].name == DUST:
            found.append((x + dx, y - 1, z + dz))
    return found


def _links(states: States, cell: Cell) -> tuple[str, ...]:
    (x, y, z), links = cell, []
    may_climb = not conducts(states[x, y + 1, z])
    for way, back, dx, dz in SIDES:
        side = states[x + dx, y, z + dz]
        if may_climb and side.boxes and states[x + dx, y + 1, z + dz].name == DUST:
            links.append("up" if has_full_face(side, back) else "side")
        else:
            descends = not conducts(side) and states[x + dx, y - 1, z + dz].name == DUST
            links.append("side" if descends or _connects_to_dust(side, way) else "none")
    return tuple(links)


@cache
def _connects_to_dust(state: BlockState, way: Face) -> bool:
    if state.name == "repeater":
        return facing(state) in (way, way.opposite)
    return facing(state) is way if state.name == "observer" else signals.is_source(state.block)


@cache
def _shaped(state: BlockState, links: tuple[str, ...]) -> BlockState:
    """With links on one axis alone, it is a line right across its block."""
    if links == _UNJOINED and _is_dot(state):
        return state
    sides = {}
    for index, way in enumerate(HORIZONTAL):
        is_crossed = links[index - 1] != "none" or links[index - 3] != "none"
        sides[way.name] = links[index] if is_crossed or links[index] != "none" else "side"
    return state.changed(**sides)


@cache
def _is_dot(state: BlockState) -> bool:
    return all(state.properties[way.name] == "none" for way in HORIZONTAL)


@cache
def _power(state: BlockState) -> int:
    return int(state.properties["power"]) if state.name == DUST else 0


@cache
def _with_power(state: BlockState, power: int) -> BlockState:
    return state.changed(power=str(power))
