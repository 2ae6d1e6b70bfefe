"""Water and lava spread, dry up and meet.

A liquid moves only after a block beside it has changed, so a map's seas cost nothing. What flows
belongs to whoever poured it, or else to whoever let it loose.
"""

from functools import cache

from hungergames.core.geometry import MIN_Y, BlockPos, Face
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import has_full_face
from hungergames.world.blocks import breaking, fire, rights, sounds, updates
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.liquids import (
    FULL,
    LAVA,
    WATER,
    Fill,
    Liquid,
    fill_of,
    state_of,
)
from hungergames.world.blocks.states import SIDES, is_replaceable, waterlogged
from hungergames.world.blocks.ticks import SEARCH, STEP, BlockTicks
from hungergames.world.happenings import Particles
from hungergames.world.state import Level, Player
from hungergames.world.terrain import Cell, States

_BESIDE_AND_ABOVE = tuple(way.value for way in Face if way is not Face.down)


def wake(level: Level, position: BlockPos, by: Player | None) -> Changes:
    ticks, fill = level.system(BlockTicks), fill_of(level.states[position])
    if fill is None or ticks.is_preserved:
        return {}
    if fill.liquid is WATER or not _harden_if_wet(level, position, fill, by):
        ticks.schedule(position, fill.liquid.delay, _flow, by)
    return {}


def make_room(level: Level, position: BlockPos, liquid: Liquid, by: Player | None) -> bool:
    """Washes away or burns what is there. False if it stays."""
    state = level.states[position]
    if state.is_air or fill_of(state):
        return True
    if not (is_replaceable(state) or level.rules.may_dig(state.name)):
        return False
    return breaking.destroy(level, position, 1.0 if liquid is WATER else 0.0, by)


def _flow(level: Level, position: BlockPos, by: Player | None) -> None:
    states = level.states
    if (fill := fill_of(states[position])) is None:
        return
    level.system(BlockTicks).spend(STEP)
    if fill.is_source:
        _update_bubble_column(level, position, by)
    elif (new := _state_from_neighbours(states, position, fill.liquid)) is not states[position]:
        if not updates.change(level, {position: new}, by):
            wake(level, position, by)  # it keeps someone from a fall, so try again later
            return
        if (fill := fill_of(states[position])) is None:
            return
    if fill.liquid is LAVA and position in level.placers:
        fire.schedule_lava_spark(level, position)
    _spread(level, position, fill, level.placers.get(position, by))


def _state_from_neighbours(states: States, cell: Cell, liquid: Liquid) -> BlockState:
    """The state that the liquid beside and above a place gives it."""
    (x, y, z), here = cell, states[cell]
    highest = sources = 0
    for way, back, dx, dz in SIDES:
        state = states[x + dx, y, z + dz]
        fill = fill_of(state)
        if fill and fill.liquid is liquid and _can_pass(here, way, state, back):
            sources += fill.is_source
            highest = max(highest, fill.eighths)
    if sources >= 2 and liquid is WATER:
        below = states[x, y - 1, z]
        if "blocks_motion" in below.block.tags or fill_of(below) == (WATER, FULL, True):
            return state_of(WATER, FULL, True)
    above = states[x, y + 1, z]
    if (
        (fill := fill_of(above))
        and fill.liquid is liquid
        and _can_pass(here, Face.up, above, Face.down)
    ):
        return state_of(liquid, FULL)
    eighths = highest - liquid.drop_off
    return state_of(liquid, eighths) if eighths > 0 else blocks.by_id(blocks.AIR)


def _spread(level: Level, position: BlockPos, fill: Fill, by: Player | None) -> None:
    states, liquid, (x, y, z) = level.states, fill.liquid, position
    here, below = states[position], states[x, y - 1, z]
    if _can_pass(here, Face.down, below, Face.up):
        under = BlockPos(x, y - 1, z)
        if y == MIN_Y:
            return
        if liquid is LAVA and below.name == "water":
            _harden(level, under, "stone", by)
            return
        if _flow_into(level, [under], liquid, by):
            beside = (fill_of(states[x + dx, y, z + dz]) for _, _, dx, dz in SIDES)
            if sum(each == (liquid, FULL, True) for each in beside) < 3:
                return
        elif not fill.is_source and _is_hole(below):
            return
    if fill.eighths > liquid.drop_off:
        _flow_into(level, _downhill(level, position, liquid), liquid, by)


def _flow_into(level: Level, cells: list[BlockPos], liquid: Liquid, by: Player | None) -> bool:
    """Returns whether it has flowed into any of them."""
    states, changes = level.states, {}
    for cell in cells:
        there = states[cell]
        if fill_of(there) or not _takes_liquid(there) or not rights.is_inside_border(level, cell):
            continue
        new = _state_from_neighbours(states, cell, liquid)
        if "waterlogged" in there.properties:
            if new is state_of(WATER, FULL, True):
                changes[cell] = waterlogged(there)
        elif not new.is_air and make_room(level, cell, liquid, by):
            changes[cell] = new
    return bool(changes) and updates.change(level, changes, by, is_placed=True)


def _downhill(level: Level, position: BlockPos, liquid: Liquid) -> list[BlockPos]:
    """The sides with the shortest way to a drop, or all of them if there is none in range."""
    states, (x, y, z) = level.states, position
    here, sides = states[position], []
    for way, back, dx, dz in SIDES:
        state = states[x + dx, y, z + dz]
        if _takes_liquid(state) and _can_pass(here, way, state, back):
            sides.append(BlockPos(x + dx, y, z + dz))
    if all(fill_of(states[side]) for side in sides):
        return []
    ticks = level.system(BlockTicks)
    ticks.spend(SEARCH)
    steps = liquid.slope_range + 1
    if not any(map(_is_hole, level.states_round(BlockPos(x, y - 1, z), steps))):
        return sides
    ways = [side for side in sides if _is_open(states[side])]
    front = {(side.x, side.z): 1 << index for index, side in enumerate(ways)}  # by which ways
    seen = {(x, z)}
    for _ in range(steps):
        found = [mask for at, mask in front.items() if _is_hole(states[at[0], y - 1, at[1]])]
        if found:
            return [side for bit, side in enumerate(ways) if any(m >> bit & 1 for m in found)]
        ticks.spend(SEARCH)
        seen.update(front)
        last, front = front, {}
        for (east, south), mask in last.items():
            for _, _, dx, dz in SIDES:
                step = east + dx, south + dz
                if step not in seen and _is_open(states[east + dx, y, south + dz]):
                    front[step] = front.get(step, 0) | mask
    return sides


def _harden_if_wet(level: Level, position: BlockPos, lava: Fill, by: Player | None) -> bool:
    x, y, z = position
    is_wet = any(level.states[x + dx, y + dy, z + dz].has_water for dx, dy, dz in _BESIDE_AND_ABOVE)
    return is_wet and _harden(level, position, "obsidian" if lava.is_source else "cobblestone", by)


def _harden(level: Level, position: BlockPos, name: str, by: Player | None) -> bool:
    """Never with someone inside whom `by` may not hurt."""
    stone = blocks.state(name)
    inside = (each for each in updates.players_in(level, position, stone) if each.can_die)
    if not all(each.may_be_hurt_by(by, directly=False) for each in inside):
        return False
    if not updates.change(level, {position: stone}, by, is_placed=True):
        return False
    sounds.play(level, position, "block.lava.extinguish", 0.5, 2.0)
    level.show(Particles("large_smoke", position.center.above(0.7), 8))
    return True


def _update_bubble_column(level: Level, position: BlockPos, by: Player | None) -> None:
    """Still water over soul sand rises, and over magma it sinks."""
    here, below = level.states[position], level.states[position.beside(Face.down)]
    if here.name in ("water", "bubble_column") and (wanted := _column_on(below)) is not here:
        updates.change(level, {position: wanted}, by)


@cache
def _column_on(below: BlockState) -> BlockState:
    if "enables_bubble_column_push_up" in below.block.tags:
        return blocks.state("bubble_column[drag=false]")
    if "enables_bubble_column_drag_down" in below.block.tags:
        return blocks.state("bubble_column[drag=true]")
    return below if below.name == "bubble_column" else blocks.state("water")


def _can_pass(state: BlockState, way: Face, other: BlockState, back: Face) -> bool:
    """Whether liquid gets from one block to the next: neither has a full face between them."""
    if state.boxes and has_full_face(state, way):
        return False
    return not (other.boxes and has_full_face(other, back))


@cache
def _is_open(state: BlockState) -> bool:
    """Whether flowing liquid can run through it."""
    fill = fill_of(state)
    is_washed = (
        "washed_away_by_fluids" in state.block.tags and "waterlogged" not in state.properties
    )
    return is_washed and not (fill and fill.is_source)


@cache
def _takes_liquid(state: BlockState) -> bool:
    return _is_open(state) or waterlogged(state) is not state


@cache
def _is_hole(below: BlockState) -> bool:
    return bool(_is_open(below) or fill_of(below)) and not has_full_face(below, Face.up)
