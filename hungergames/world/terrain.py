"""A map's blocks in play. The map itself never changes: edits go to an overlay."""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from weakref import proxy

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Box, ChunkPos, Face
from hungergames.maps.map import Map
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.fair_play.decks import Decks
from hungergames.world.fair_play.lag import RecentEdits
from hungergames.world.happenings import BlocksChanged, Happening

Sections = Mapping[int, NDArray[np.uint16]]
Cell = tuple[int, int, int]

MOST_CACHED_STATES = 60_000
_EMPTY = np.zeros((16, 16, 16), np.uint16)


class States(dict[Cell, BlockState]):
    """`states[x, y, z]` is `state_at(x, y, z)`, for code that reads the same blocks many times."""

    def __init__(self, read: Callable[[int, int, int], BlockState]) -> None:
        self._read = read

    def __missing__(self, cell: Cell) -> BlockState:
        if len(self) >= MOST_CACHED_STATES:
            self.clear()
        state = self[cell] = self._read(*cell)
        return state


class Terrain:
    def __init__(self, map: Map) -> None:
        self.map = map
        self.now = 0
        self.happenings: list[Happening] = []
        self.revisions: dict[ChunkPos, int] = {}  # edits made to each chunk
        self.removed_entities: set[int] = set()  # the ids of those of the map's that are gone
        self.edits = RecentEdits()
        self.decks = Decks()
        self.states = States(self.state_at)
        self._batches: dict[Cell, tuple[int, BlocksChanged]] = {}  # by section, with their index
        self._overlay: dict[ChunkPos, dict[int, NDArray[np.uint16]]] = {}
        self._timers: defaultdict[int, list[Callable[[], None]]] = defaultdict(list)
        self._block_timers: dict[BlockPos, object] = {}

    def sections(self, chunk: ChunkPos) -> Sections:
        if self._overlay and chunk in self._overlay:
            return self._overlay[chunk]
        found = self.map.chunks.get(chunk)
        return {} if found is None else found.sections

    def state_at(self, x: int, y: int, z: int) -> BlockState:
        section = self.sections((x >> 4, z >> 4)).get(y >> 4)
        return blocks.by_id(blocks.AIR if section is None else section.item(y & 15, z & 15, x & 15))

    def ids_in(self, west: int, bottom: int, north: int, east: int, top: int, south: int) -> bytes:
        """A cuboid's states, corners included: 16 bits each, by y, then z, then x."""
        if (west ^ east | north ^ south) >> 4:  # it is in more than one chunk
            spans = range(bottom, top + 1), range(north, south + 1), range(west, east + 1)
            return array("H", [self.states[x, y, z].id for y, z, x in product(*spans)]).tobytes()
        sections, found = self.sections((west >> 4, north >> 4)), b""
        rows, columns = slice(north & 15, (south & 15) + 1), slice(west & 15, (east & 15) + 1)
        while bottom <= top:
            layers = slice(bottom & 15, top + 1 - (bottom & ~15))
            found += sections.get(bottom >> 4, _EMPTY)[layers, rows, columns].tobytes()
            bottom = (bottom | 15) + 1
        return found

    def around(self, position: BlockPos) -> Callable[[Face], BlockState]:
        return lambda way: self.states[position.beside(way)]

    def states_in(self, box: Box) -> Iterator[tuple[BlockPos, BlockState]]:
        """The blocks, other than air, whose cubes the box reaches into."""
        for x in range(math.floor(box.min_x), math.ceil(box.max_x)):
            for z in range(math.floor(box.min_z), math.ceil(box.max_z)):
                sections = self.sections((x >> 4, z >> 4))
                for y in range(math.floor(box.min_y), math.ceil(box.max_y)):
                    section = sections.get(y >> 4)
                    if section is not None and (state := section.item(y & 15, z & 15, x & 15)):
                        yield BlockPos(x, y, z), blocks.by_id(state)

    def states_round(self, center: BlockPos, radius: int) -> set[BlockState]:
        """The kinds that are in a level square."""
        (x, y, z), ids = center, set[int]()
        for west in range((x - radius) & ~15, x + radius + 1, 16):
            columns = slice(max(x - radius - west, 0), x + radius + 1 - west)
            for north in range((z - radius) & ~15, z + radius + 1, 16):
                rows = slice(max(z - radius - north, 0), z + radius + 1 - north)
                section = self.sections((west >> 4, north >> 4)).get(y >> 4)
                ids.update(
                    [blocks.AIR]
                    if section is None
                    else section[y & 15, rows, columns].ravel().tolist()
                )
        return set(map(blocks.by_id, ids))

    def revise(self, chunk: ChunkPos) -> None:
        """So that nothing that was worked out from the chunk is used again."""
        self.revisions[chunk] = self.revisions.get(chunk, 0) + 1

    def set_state(self, position: BlockPos, state: BlockState) -> None:
        """Changes this block alone. `blocks.updates.change` lets its neighbours answer."""
        x, y, z = position
        if not MIN_Y <= y <= MAX_Y:
            return
        old, chunk = self.states[position], (x >> 4, z >> 4)
        self.states[position] = state
        if state.block is not old.block:
            self._forget_block(position)
        if not _feel_alike(old, state):
            self.edits.record(position, old, self.now)
        if chunk not in self._overlay:
            self._overlay[chunk] = dict(self.sections(chunk))
        sections = self._overlay[chunk]
        # A new array each time, so that whoever holds the old one may keep it.
        section = sections.get(y >> 4, _EMPTY).copy()
        section[y & 15, z & 15, x & 15] = state.id
        sections[y >> 4] = section
        self.revise(chunk)
        self._batch_for((x >> 4, y >> 4, z >> 4)).states[position] = state.id

    def show(self, happening: Happening) -> None:
        self.happenings.append(happening)

    def show_in_order(self, happening: Happening) -> None:
        """Clients get it after the changes so far, and before any that follow."""
        self._batches.clear()
        self.show(happening)

    def after(self, ticks: int, action: Callable[[], None]) -> None:
        self._timers[self.now + max(ticks, 1)].append(action)

    def after_at(self, position: BlockPos, ticks: int, action: Callable[[], object]) -> None:
        """A block has one timer, the latest, which is dropped if the block goes."""
        timer = self._block_timers[position] = object()
        self.after(ticks, partial(self._run_block_timer, position, timer, action))

    def has_timer(self, position: BlockPos) -> bool:
        return position in self._block_timers

    def tick(self) -> None:
        self.now += 1
        self.edits.expire(self.now)
        for action in self._timers.pop(self.now, ()):
            action()

    def close(self) -> None:
        """Drops all that refers back to it. Its blocks can still be read and set."""
        self.states = States(partial(Terrain.state_at, proxy(self)))
        self.happenings.clear()
        self._timers.clear()
        self._block_timers.clear()

    def _run_block_timer(
        self, position: BlockPos, timer: object, action: Callable[[], object]
    ) -> None:
        if self._block_timers.get(position) is timer:
            del self._block_timers[position]
            action()

    def _forget_block(self, position: BlockPos) -> None:
        self._block_timers.pop(position, None)

    def _batch_for(self, section: Cell) -> BlocksChanged:
        if section in self._batches:
            index, batch = self._batches[section]
            if index < len(self.happenings) and self.happenings[index] is batch:  # not shown yet
                return batch
        batch = BlocksChanged(section, {})
        self._batches[section] = len(self.happenings), batch
        self.show(batch)
        return batch


def _feel_alike(old: BlockState, new: BlockState) -> bool:
    """To someone who moves there. A lamp that blinks need not be remembered."""
    is_dry = not (old.has_water or new.has_water)
    return old.block is new.block and is_dry and old.boxes == new.boxes
