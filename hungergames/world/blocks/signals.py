"""Redstone without wires: a source reaches the blocks beside it, and beside the one it powers."""

from hungergames.core.geometry import BlockPos, Face
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.states import conducts, is_set, mount
from hungergames.world.blocks.table import one_of
from hungergames.world.state import Level

_is_switch = one_of("#buttons #pressure_plates lever")
_is_torch = one_of("redstone_torch redstone_wall_torch")


def is_powered(level: Level, position: BlockPos) -> bool:
    return any(_gives_signal(level, position.beside(way)) for way in Face)


def is_on(state: BlockState) -> bool:
    if _is_switch(state.block):
        return is_set(state, "powered") or state.properties.get("power", "0") != "0"
    return state.name == "redstone_block" or (_is_torch(state.block) and is_set(state, "lit"))


def reached(position: BlockPos, source: BlockState) -> list[BlockPos]:
    """Every place where this source could make a difference."""
    way = _powered_way(source)
    centers = (position, position.beside(way)) if way else (position,)
    return [center.beside(side) for center in centers for side in Face]


def _gives_signal(level: Level, position: BlockPos) -> bool:
    state = level.state_at(*position)
    if not conducts(state):
        return is_on(state)
    sources = ((way, level.state_at(*position.beside(way))) for way in Face)
    return any(is_on(source) and _powered_way(source) is way.opposite for way, source in sources)


def _powered_way(source: BlockState) -> Face | None:
    if _is_switch(source.block):
        return mount(source)
    return Face.up if _is_torch(source.block) else None
