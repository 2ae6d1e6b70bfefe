"""Finds every block of a kind."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.maps.map import Chunk, States, StateValues
from hungergames.vanilla import playable
from hungergames.vanilla.blocks import BlockState, by_id, state_count

_PORTALS = ("nether_portal", "end_portal", "end_gateway")
_FURNITURE = ("_sign", "_bed", "campfire", "flower_pot")  # a map has these for their looks


class BlockFinder:
    def __init__(self, wanted: Callable[[BlockState], bool]) -> None:
        self._is_wanted = StateValues(wanted)

    def find(self, chunk: ChunkPos, sections: Mapping[int, States]) -> list[BlockPos]:
        """From the bottom up."""
        west, north = chunk[0] * 16, chunk[1] * 16
        return [
            BlockPos(west + (cell & 15), y * 16 + (cell >> 8), north + (cell >> 4 & 15))
            for y in sorted(sections)
            for cell in np.flatnonzero(self._is_wanted(sections[y])).tolist()
        ]


def idle_blocks(chunks: Iterable[Chunk]) -> Counter[str]:
    """Those that would do something in vanilla, by name."""
    sections = [section for chunk in chunks for section in chunk.sections.values()]
    uses, totals = Counter(map(id, sections)), np.zeros(state_count(), np.int64)
    for key, section in {id(section): section for section in sections}.items():
        counts = np.bincount(section.ravel())
        totals[: len(counts)] += uses[key] * counts
    found: Counter[str] = Counter()
    for state in map(by_id, np.flatnonzero(totals).tolist()):
        if _is_idle(state):
            found[state.name] += int(totals[state.id])
    return found


def _is_idle(state: BlockState) -> bool:
    if state.block.item is None or state.name.endswith(_FURNITURE):
        return state.name in _PORTALS
    return playable.places_an_idle_block(state.block.item)
