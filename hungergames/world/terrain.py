"""A map's blocks in play. The map itself never changes: edits go to an overlay."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Box, ChunkPos, Face
from hungergames.maps.map import Map
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.fair_play.lag import RecentEdits
from hungergames.world.happenings import BlockChanged, Happening

Sections = Mapping[int, NDArray[np.uint16]]


class Terrain:
    def __init__(self, map: Map) -> None:
        self.map = map
        self.now = 0
        self.happenings: list[Happening] = []
        self.revisions: dict[ChunkPos, int] = {}  # edits made to each chunk
        self.edits = RecentEdits()
        self._overlay: dict[ChunkPos, dict[int, NDArray[np.uint16]]] = {}
        self._timers: defaultdict[int, list[Callable[[], None]]] = defaultdict(list)
        self._block_timers: dict[BlockPos, Callable[[], None]] = {}

    def sections(self, chunk: ChunkPos) -> Sections:
        if chunk in self._overlay:
            return self._overlay[chunk]
        return self.map.chunks[chunk].sections if chunk in self.map.chunks else {}

    def state_at(self, x: int, y: int, z: int) -> BlockState:
        section = self.sections((x >> 4, z >> 4)).get(y >> 4)
        return blocks.by_id(blocks.AIR if section is None else section.item(y & 15, z & 15, x & 15))

    def around(self, position: BlockPos) -> Callable[[Face], BlockState]:
        return lambda way: self.state_at(*position.beside(way))

    def states_in(self, box: Box) -> Iterator[tuple[BlockPos, BlockState]]:
        """The blocks, other than air, whose cubes the box reaches into."""
        for x in range(math.floor(box.min_x), math.ceil(box.max_x)):
            for z in range(math.floor(box.min_z), math.ceil(box.max_z)):
                sections = self.sections((x >> 4, z >> 4))
                for y in range(math.floor(box.min_y), math.ceil(box.max_y)):
                    section = sections.get(y >> 4)
                    if section is not None and (state := section.item(y & 15, z & 15, x & 15)):
                        yield BlockPos(x, y, z), blocks.by_id(state)

    def set_state(self, position: BlockPos, state: BlockState) -> None:
        """Changes this block alone. `blocks.updates.change` lets its neighbours answer."""
        x, y, z = position
        if not MIN_Y <= y <= MAX_Y:
            return
        if state.block is not self.state_at(x, y, z).block:
            self._forget_block(position)
        self.edits.record(position, self.state_at(x, y, z), self.now)
        chunk = position.chunk
        sections = self._overlay.setdefault(chunk, dict(self.sections(chunk)))
        # A new array each time, so that whoever holds the old one may keep it.
        section = sections[y >> 4].copy() if y >> 4 in sections else np.zeros((16,) * 3, np.uint16)
        section[y & 15, z & 15, x & 15] = state.id
        sections[y >> 4] = section
        self.revisions[chunk] = self.revisions.get(chunk, 0) + 1
        self.show(BlockChanged(position))

    def show(self, happening: Happening) -> None:
        self.happenings.append(happening)

    def after(self, ticks: int, action: Callable[[], None]) -> None:
        self._timers[self.now + max(ticks, 1)].append(action)

    def after_at(self, position: BlockPos, ticks: int, action: Callable[[], object]) -> None:
        """A block has one timer, the latest, which is dropped if the block goes."""

        def run() -> None:
            if self._block_timers.get(position) is run:
                del self._block_timers[position]
                action()

        self._block_timers[position] = run
        self.after(ticks, run)

    def has_timer(self, position: BlockPos) -> bool:
        return position in self._block_timers

    def tick(self) -> None:
        self.now += 1
        self.edits.expire(self.now)
        for action in self._timers.pop(self.now, ()):
            action()

    def _forget_block(self, position: BlockPos) -> None:
        self._block_timers.pop(position, None)
