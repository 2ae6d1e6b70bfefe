"""A map while it is being imported."""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, ChunkPos
from hungergames.core.map_entities import MapEntity
from hungergames.core.scenery import Biomes, Decoration
from hungergames.maps import renames
from hungergames.maps.importing.nbt import Damaged
from hungergames.maps.map import Chunk, Contents, MapError, States
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import AIR, BlockState

MAX_CHUNKS = 40_000  # with blocks
MAX_SAVED_CHUNKS = 250_000  # with the empty and unfinished ones, which must be read to be known
MAX_ENTITIES, MAX_ENTITIES_IN_A_CHUNK = 20_000, 1000  # any more are left out
MAX_SECTIONS = 80_000  # distinct ones, of 8 KiB each
MAX_BLOCK_ENTITIES = 100_000
CROP_ADVICE = "import a part of it with --center X Z --radius BLOCKS"

SECTION_YS = range(MIN_Y >> 4, (MAX_Y >> 4) + 1)


class Crop(NamedTuple):
    x: int
    z: int
    radius: int

    def touches(self, chunk: ChunkPos) -> bool:
        return all(
            (middle - self.radius) >> 4 <= own <= (middle + self.radius) >> 4
            for middle, own in zip((self.x, self.z), chunk, strict=True)
        )


class Palette:
    """What each number in a source's array of blocks stands for: a state, or an unknown name."""

    def __init__(self, entries: list[BlockState | str]) -> None:
        stand_in = blocks.state(renames.STAND_IN)
        known = [stand_in if isinstance(entry, str) else entry for entry in entries]
        self.states = np.array([state.id for state in known], np.uint16)
        self.unknown = {at: entry for at, entry in enumerate(entries) if isinstance(entry, str)}


@dataclass
class Losses:
    """What could not be carried over."""

    blocks: Counter[str] = field(default_factory=Counter)
    items: Counter[str] = field(default_factory=Counter)
    entities: Counter[str] = field(default_factory=Counter)
    details: Counter[str] = field(default_factory=Counter)  # such as "the pages of books"
    idle_blocks: Counter[str] = field(default_factory=Counter)  # they stand there, and do nothing
    out_of_height: int = 0
    unfinished_chunks: int = 0
    damaged_chunks: list[str] = field(default_factory=list)


@dataclass
class DraftChunk:
    sections: dict[int, States] = field(default_factory=dict)
    biome: Biomes = "plains"
    decorations: dict[BlockPos, Decoration] = field(default_factory=dict)
    needs_joining: bool = False  # its blocks do not record how they meet their neighbours


class Draft:
    def __init__(self, crop: Crop | None) -> None:
        self.chunks: dict[ChunkPos, DraftChunk] = {}
        self.contents: dict[BlockPos, Contents] = {}
        self.entities: list[MapEntity] = []
        self.losses = Losses()
        self._entity_counts: Counter[ChunkPos] = Counter()
        self._crop = crop
        self._block_entity_count = 0
        self._distinct: WeakValueDictionary[bytes, States] = WeakValueDictionary()

    def wants(self, chunk: ChunkPos) -> bool:
        return self._crop is None or self._crop.touches(chunk)

    def add_section(self, chunk: ChunkPos, y: int, cells: NDArray[Any], palette: Palette) -> None:
        """`cells` holds 4,096 places in the palette, in [y, z, x] order."""
        if cells.max() >= len(palette.states):
            raise Damaged("it has a block that its palette lacks")
        section = palette.states.take(cells).reshape(16, 16, 16)
        if y not in SECTION_YS:
            self.losses.out_of_height += int(np.count_nonzero(section))
        elif section.any():
            self.chunks.setdefault(chunk, DraftChunk()).sections[y] = self._shared(section)
            if len(self.chunks) > MAX_CHUNKS:
                raise too_many_chunks(MAX_CHUNKS, "chunks")
            if palette.unknown:
                self._note_unknown(cells, palette)

    def keep_entity(self, entity: MapEntity) -> bool:
        """Returns whether there was room for it."""
        self._entity_counts[entity.position.chunk] += 1
        is_crowded = self._entity_counts[entity.position.chunk] > MAX_ENTITIES_IN_A_CHUNK
        if is_crowded or len(self.entities) == MAX_ENTITIES:
            return False
        self.entities.append(entity)
        return True

    def count_block_entity(self) -> None:
        self._block_entity_count += 1
        if self._block_entity_count > MAX_BLOCK_ENTITIES:
            raise MapError(
                f"the map has more than the limit of {MAX_BLOCK_ENTITIES:,} signs, heads, "
                f"banners and filled containers; {CROP_ADVICE}"
            )

    def state_at(self, x: int, y: int, z: int) -> BlockState:
        chunk = self.chunks.get((x >> 4, z >> 4))
        section = chunk.sections.get(y >> 4) if chunk else None
        return blocks.by_id(AIR if section is None else section.item(y & 15, z & 15, x & 15))

    def change(self, position: BlockPos, state: BlockState) -> None:
        """Only for a block that is not air. Call `seal` when done with the chunk."""
        x, y, z = position
        sections = self.chunks[position.chunk].sections
        if not sections[y >> 4].flags.writeable:
            sections[y >> 4] = sections[y >> 4].copy()
        sections[y >> 4][y & 15, z & 15, x & 15] = state.id

    def seal(self, chunk: DraftChunk) -> None:
        chunk.sections = {
            y: self._shared(section) if section.flags.writeable else section
            for y, section in chunk.sections.items()
        }

    def finished(self) -> dict[ChunkPos, Chunk]:
        return {at: Chunk(c.sections, c.biome, c.decorations) for at, c in self.chunks.items()}

    def _shared(self, section: States) -> States:
        section.flags.writeable = False
        section = self._distinct.setdefault(sha256(section.data).digest(), section)
        if len(self._distinct) > MAX_SECTIONS:
            raise MapError(
                f"the map has more than the limit of {MAX_SECTIONS:,} different sections "
                f"of 16x16x16 blocks; {CROP_ADVICE}"
            )
        return section

    def _note_unknown(self, cells: NDArray[Any], palette: Palette) -> None:
        places, counts = np.unique(cells, return_counts=True)
        for place, count in zip(places.tolist(), counts.tolist(), strict=True):
            if place in palette.unknown:
                self.losses.blocks[palette.unknown[place][:80]] += count


def too_many_chunks(limit: int, what: str) -> MapError:
    return MapError(f"the world has more than the limit of {limit:,} {what}; {CROP_ADVICE}")
