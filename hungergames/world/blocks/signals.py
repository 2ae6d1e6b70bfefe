"""Redstone's signal: what gives it, where it reaches, and who is told when it changes.

A source powers the blocks beside it. One that it powers strongly passes that on, if it conducts.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.handler import BlockHandlers
from hungergames.world.blocks.states import NEIGHBOURS, conducts, facing, is_set, mount
from hungergames.world.blocks.table import one_of
from hungergames.world.blocks.ticks import CHANGE, BlockTicks
from hungergames.world.state import Level, Player
from hungergames.world.terrain import Cell

Step = tuple[int, int, int]  # from a block to its neighbour

FULL = 15
DUST = "redstone_wire"

is_source = one_of(
    "redstone_wire redstone_torch redstone_wall_torch redstone_block repeater comparator observer"
    " lever #buttons #pressure_plates tripwire_hook trapped_chest daylight_detector target"
    " detector_rail lectern jukebox #lightning_rods *sculk_sensor"
)
_ALL = frozenset(NEIGHBOURS)
_NEAR = ((0, 0, 0), *NEIGHBOURS)
_FAR = tuple(each for each in product(range(-2, 3), repeat=3) if sum(map(abs, each)) <= 2)


class Output(NamedTuple):
    strength: int | None  # None if the block keeps it in `Level.block_data`
    weak: frozenset[Step]
    strong: frozenset[Step] = frozenset()


def is_powered(level: Level, cell: Cell, but: Face | None = None) -> bool:
    x, y, z = cell
    return any(
        power_from(level, (x + dx, y + dy, z + dz), (-dx, -dy, -dz))
        for dx, dy, dz in (_ALL - {but.value} if but else NEIGHBOURS)
    )


def power_at_side(level: Level, cell: Cell, side: Face) -> int:
    dx, dy, dz = side.value
    return power_from(level, (cell[0] + dx, cell[1] + dy, cell[2] + dz), (-dx, -dy, -dz))


def power_from(level: Level, cell: Cell, step: Step, with_dust: bool = True) -> int:
    """What the block there gives to its neighbour that way."""
    states = level.states
    state = states[cell]
    if not conducts(state):
        output = output_of(state)
        reaches = output and step in output.weak and (with_dust or state.name != DUST)
        return strength(level, cell) if reaches else 0
    (x, y, z), best = cell, 0
    for dx, dy, dz in NEIGHBOURS:
        source = x - dx, y - dy, z - dz
        output = output_of(state := states[source])
        if output and (dx, dy, dz) in output.strong and (with_dust or state.name != DUST):
            best = max(best, strength(level, source))
    return best


def strength(level: Level, cell: Cell) -> int:
    state = level.states[cell]
    if (output := output_of(state)) is None:
        return 0
    if output.strength is None:
        return int(level.block_data.get(BlockPos(*cell), FULL * is_set(state, "powered")))
    return output.strength


def is_on(state: BlockState) -> bool:
    return is_set(state, "powered") or state.properties.get("power", "0") != "0"


def switch(level: Level, position: BlockPos, state: BlockState, by: Player | None) -> None:
    """Changes a part of a circuit, in a way that matters only to other parts."""
    level.system(BlockTicks).spend(CHANGE)
    level.set_state(position, state)
    notify_neighbours(level, [position], by, is_far=is_source(state.block))


def notify_neighbours(
    level: Level, cells: Iterable[Cell], by: Player | None, is_far: bool, to_dust: bool = True
) -> None:
    """Has the blocks there and beside them check their signal. With `is_far`, one further too."""
    handlers, ticks, states = level.system(BlockHandlers), level.system(BlockTicks), level.states
    listening, steps = handlers.signalled_states, _FAR if is_far else _NEAR
    for x, y, z in cells:
        for dx, dy, dz in steps:
            state = states[x + dx, y + dy, z + dz]
            if state.id in listening and (to_dust or state.name != DUST):
                signal = handlers.of(state.block).signal
                assert signal is not None
                ticks.schedule_first(BlockPos(x + dx, y + dy, z + dz), signal, by)


def owner_of_trap(level: Level, position: BlockPos, by: Player | None) -> Player | None:
    """Whoever sets a trap off on purpose is responsible. Otherwise its builder is."""
    is_deliberate = by is not None and by is not level.system(BlockTicks).chain(by).victim
    return by if is_deliberate else level.placers.get(position, by)


def is_armed(level: Level) -> bool:
    """A trap does not fire while it can hurt nobody, so that it is not wasted."""
    return level.rules.traps and level.rules.damage


@cache
def output_of(state: BlockState) -> Output | None:
    def only(*ways: Face) -> frozenset[Step]:
        return frozenset(way.value for way in ways)

    facts = state.properties
    power = int(facts.get("power", FULL * is_set(state, "powered")))
    match state.name:
        case "redstone_block":
            return Output(FULL, _ALL)
        case "redstone_torch" | "redstone_wall_torch" if is_set(state, "lit"):
            return Output(FULL, _ALL - only(mount(state)), only(Face.up))
        case "trapped_chest":
            return Output(None, _ALL, only(Face.down))
        case _ if not (power and is_source(state.block)):
            return None
        case "redstone_wire":
            ways = only(Face.down, *(way for way in HORIZONTAL if facts[way.name] != "none"))
            return Output(power, ways, ways)
        case "repeater" | "comparator" | "observer":
            front = only(facing(state).opposite)
            return Output(None if state.name == "comparator" else FULL, front, front)
        case "daylight_detector":
            return Output(power, _ALL)
    return Output(power, _ALL, only(mount(state)))
