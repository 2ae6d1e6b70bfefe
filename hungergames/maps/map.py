"""A map never changes: a round writes to an overlay, so one map serves any number of rounds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, ChunkPos, Location
from hungergames.core.items import ItemStack
from hungergames.core.map_entities import MapEntity
from hungergames.core.results import ArenaPicture
from hungergames.core.scenery import Biomes, Decoration, Light
from hungergames.maps.guesses import Guesses
from hungergames.vanilla.blocks import AIR, BlockState, by_id, state_count

States = NDArray[np.uint16]  # indexed [y, z, x]
Field = NDArray[np.float32]  # indexed [z, x]
Mask = NDArray[np.bool_]
Point = tuple[int, int, int]
Contents = tuple[ItemStack | None, ...]  # 27 slots, of which a smaller container uses the first

AIR_SECTION: States = np.full((16, 16, 16), AIR, np.uint16)
AIR_SECTION.flags.writeable = False


class MapError(Exception):
    """Why a map cannot be imported, read or changed: a line for each problem."""

    @property
    def problems(self) -> tuple[str, ...]:
        return self.args

    def __str__(self) -> str:
        return "; ".join(self.problems)


@dataclass(frozen=True, eq=False)
class Chunk:
    """Chunks and sections that are alike may be one object."""

    sections: Mapping[int, States]  # by section y; an absent one is air
    biome: Biomes
    decorations: Mapping[BlockPos, Decoration] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for section in self.sections.values():
            section.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        # So that unpickled arrays are read-only too.
        return Chunk, (self.sections, self.biome, self.decorations)

    @property
    def blocks_key(self) -> Hashable:
        """The same for chunks that share all their sections."""
        return frozenset((y, id(section)) for y, section in self.sections.items())

    def stacked(self) -> tuple[int, States]:
        """The lowest section's bottom y, and the blocks from there to the top of the highest."""
        low, high = min(self.sections, default=0), max(self.sections, default=0)
        sections = [self.sections.get(y, AIR_SECTION) for y in range(low, high + 1)]
        return low * 16, np.concatenate(sections)


@dataclass(frozen=True, eq=False, repr=False)
class Map:
    name: str
    chunks: Mapping[ChunkPos, Chunk]  # an absent one is void
    center: BlockPos  # the block in which a player at the centre stands
    spawn: Location  # where players appear in the lobby, and spectators in an arena
    chests: frozenset[BlockPos] = frozenset()  # barrels too
    picture: ArenaPicture | None = None
    pedestals: tuple[Location, ...] = ()
    lobby: Location | None = None  # where players wait on this map, instead of in the built-in one
    border_size: float | None = None  # overrides game.yml
    contents: Mapping[BlockPos, Contents] = field(default_factory=dict)  # of containers with any
    floors: Mapping[Chunk, Field] = field(default_factory=dict)  # the centre's, worked out ahead
    spawns: tuple[tuple[Location, str | None], ...] = ()  # as a plugin gave them, each for a team
    spawn_radius: float | None = None  # overrides game.yml
    marks: Mapping[str, tuple[BlockPos, ...]] = field(default_factory=dict)
    light: Mapping[ChunkPos, Light] = field(default_factory=dict)  # with none, all is in daylight
    original: "Map | None" = None  # if this is that map with a few blocks added for one round
    entities: tuple[MapEntity, ...] = ()
    is_full_bright: bool = False
    time_of_day: int | None = None
    weather: str | None = None
    tiers: Mapping[BlockPos, str] = field(default_factory=dict)  # the loot tables set for chests
    deathmatch: BlockPos | None = None  # the middle of an arena for it
    deathmatch_floors: Mapping[Chunk, Field] = field(default_factory=dict)
    guesses: Guesses | None = None

    def state_at(self, x: int, y: int, z: int) -> int:
        chunk = self.chunks.get((x >> 4, z >> 4))
        section = chunk.sections.get(y >> 4) if chunk else None
        return AIR if section is None else section.item(y & 15, z & 15, x & 15)

    def block_at(self, x: int, y: int, z: int) -> BlockState:
        return by_id(self.state_at(x, y, z))

    def with_blocks(self, states: Mapping[BlockPos, BlockState]) -> "Map":
        """A copy that shares the untouched sections. A replaced block loses its decoration."""
        changed: defaultdict[ChunkPos, dict[int, States]] = defaultdict(dict)
        chunks, void = dict(self.chunks), Chunk({}, "plains")
        for (x, y, z), state in states.items():
            sections = changed[at := (x >> 4, z >> 4)]
            if y >> 4 not in sections:
                sections[y >> 4] = chunks.get(at, void).sections.get(y >> 4, AIR_SECTION).copy()
            sections[y >> 4][y & 15, z & 15, x & 15] = state.id
        for at, new in changed.items():
            old = chunks.pop(at, void)
            sections = {y: each for y, each in {**old.sections, **new}.items() if each.any()}
            decorations = {
                position: each
                for position, each in old.decorations.items()
                if position not in states
                or states[position].block is self.block_at(*position).block
            }
            if sections:
                chunks[at] = Chunk(sections, old.biome, decorations)
        return replace(self, chunks=chunks)

    def surrounds(self, position: BlockPos) -> bool:
        """The void between floating islands counts."""
        axes = zip(position.chunk, zip(*self.chunks, strict=True), strict=True)
        return all(min(others) <= own <= max(others) for own, others in axes)

    def per_column(
        self, west: int, north: int, width: int, of: Callable[[Chunk], Field], void: Field
    ) -> Field:
        """Tiles what `of` finds in each chunk's columns, over a square. `void` fills the gaps."""
        found: dict[Chunk | None, Field] = {None: void}
        rows = []
        for z in range(north >> 4, (north + width + 15) >> 4):
            row = [self.chunks.get((x, z)) for x in range(west >> 4, (west + width + 15) >> 4)]
            found |= {chunk: of(chunk) for chunk in set(row) if chunk and chunk not in found}
            rows.append(np.concatenate([found[chunk] for chunk in row], axis=1))
        return np.concatenate(rows)[north & 15 :, west & 15 :][:width, :width]


def border_distance(one: BlockPos, other: BlockPos) -> int:
    """On x or z, whichever is further, as a square border measures."""
    return max(abs(one.x - other.x), abs(one.z - other.z))


def holds_loot(state: BlockState) -> bool:
    return state.block.block_entity in ("chest", "trapped_chest", "barrel")


class StateValues:
    """A number for each block in an array, worked out only for the states that turn up."""

    def __init__(self, of: Callable[[BlockState], float]) -> None:
        self._of = of

    @cached_property
    def _values(self) -> NDArray[np.float32]:
        return np.full(state_count(), np.nan, np.float32)

    def __call__(self, states: States) -> NDArray[np.float32]:
        values = self._values.take(states)
        new = np.isnan(values)
        if not new.any():
            return values
        for state in np.unique(states[new]).tolist():
            self._values[state] = self._of(by_id(state))
        return self._values.take(states)
