"""A map's chests and barrels as a player counts them: a double chest is one."""

from collections.abc import Iterable
from dataclasses import dataclass

from hungergames.core.geometry import BlockPos
from hungergames.maps.map import Map
from hungergames.vanilla.chests import chest_joint


@dataclass(frozen=True)
class Chest:
    halves: tuple[BlockPos, ...]
    container: str  # the block's name


def whole_chests(map: Map, blocks: Iterable[BlockPos]) -> list[Chest]:
    """Those that have a half among these blocks, in the order of their positions."""
    return list(dict.fromkeys(_chest_at(map, position) for position in sorted(blocks)))


def _chest_at(map: Map, position: BlockPos) -> Chest:
    state = map.block_at(*position)
    way = chest_joint(state)
    if way and chest_joint(map.block_at(*position.beside(way))) is way.opposite:
        first = min(position, position.beside(way))
        return Chest((first, max(position, position.beside(way))), map.block_at(*first).name)
    return Chest((position,), state.name)
