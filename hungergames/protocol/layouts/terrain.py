"""Chunks and blocks."""

from collections.abc import Mapping
from functools import lru_cache, partial
from struct import pack

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import HEIGHT, MIN_Y, BlockPos, Face
from hungergames.core.scenery import (
    DARK,
    LIGHT_YS,
    Biomes,
    Decoration,
    Grill,
    Light,
    SectionBiomes,
    Sign,
)
from hungergames.protocol.components import nbt
from hungergames.protocol.layouts.base import FACE_IDS, Layouts
from hungergames.protocol.layouts.decorations import decoration_nbt
from hungergames.protocol.layouts.sections import (
    HEIGHTMAP_TYPES,
    PackedSection,
    pack_biomes,
    pack_longs,
    pack_section,
)
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import NO, YES, array, blob, block_pos, varint

_SECTION_YS = range(MIN_Y >> 4, (MIN_Y + HEIGHT) >> 4)
_AIR_SECTION = bytes(16 * 16 * 16 * 2)
_LID_EVENT = 1
_STROKES = ("extend", "pull", "retract")
_MAX_DECORATION_BYTES = 1 << 20  # of one chunk; a packet of over 2 MiB disconnects the client


class TerrainLayouts(Layouts):
    _HAS_BIOME_FOR_EACH_BLOCK = False

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._section = lru_cache(maxsize=128)(partial(pack_section, tables))
        biomes = partial(pack_biomes, tables, self._HAS_BIOME_FOR_EACH_BLOCK)
        self._biomes = lru_cache(maxsize=256)(biomes)

    def chunk_center(self, x: int, z: int) -> bytes:
        return self.packet("set_chunk_cache_center", varint(x), varint(z))

    def forget_chunk(self, x: int, z: int) -> bytes:
        return self.packet("forget_level_chunk", pack(">ii", z, x))

    def chunk(
        self,
        x: int,
        z: int,
        sections: Mapping[int, NDArray[np.uint16]],
        biomes: Biomes,
        decorations: Mapping[BlockPos, Decoration | Grill] | None = None,
        light: Light | None = None,
    ) -> bytes:
        """Sections are keyed by their y, and hold our states as [y, z, x]. One left out is air."""
        packed = {y: self._section(section.tobytes()) for y, section in sections.items()}
        air = self._section(_AIR_SECTION)
        if isinstance(biomes, str):
            biomes = (SectionBiomes((biomes,)),) * len(_SECTION_YS)
        column = (packed.get(y, air) for y in _SECTION_YS)
        parts = (
            self._counts(section) + section.container + self._biomes(its_biomes)
            for section, its_biomes in zip(column, biomes, strict=True)
        )
        return self.packet(
            "level_chunk_with_light",
            pack(">ii", x, z),
            _heightmaps(packed),
            blob(b"".join(parts)),
            self._block_entities(x, z, packed, decorations or {}),
            self._light(light or Light(), max(packed, default=_SECTION_YS.start)),
        )

    def block(self, position: BlockPos, state: int) -> bytes:
        wire_id = int(self.tables.block_states[state])
        return self.packet("block_update", block_pos(position), varint(wire_id))

    def blocks(self, section: tuple[int, int, int], states: Mapping[BlockPos, int]) -> bytes:
        """Changes within one section."""
        if len(states) < 2:
            return b"".join(self.block(*each) for each in states.items())
        wire_ids, (x, y, z) = self.tables.block_states[list(states.values())].tolist(), section
        records = [
            varint(id << 12 | (at.x & 15) << 8 | (at.z & 15) << 4 | at.y & 15)
            for at, id in zip(states, wire_ids, strict=True)
        ]
        place = pack(">Q", (x & 0x3FFFFF) << 42 | (z & 0x3FFFFF) << 20 | y & 0xFFFFF)
        return self.packet("section_blocks_update", place, array(records))

    def piston(self, position: BlockPos, block_name: str, facing: Face, stroke: str) -> bytes:
        return self._block_event(position, block_name, _STROKES.index(stroke), FACE_IDS[facing])

    def sign(self, position: BlockPos, is_hanging: bool, sign: Sign) -> bytes:
        return self._block_entity_data(position, "hanging_sign" if is_hanging else "sign", sign)

    def grill(self, position: BlockPos, grill: Grill) -> bytes:
        return self._block_entity_data(position, "campfire", grill)

    def sign_editor(self, position: BlockPos, is_front: bool) -> bytes:
        """From 26.3 the side is an enum, with the same bytes."""
        return self.packet("open_sign_editor", block_pos(position), YES if is_front else NO)

    def ping(self, id: int) -> bytes:
        """The client answers once it has acted on all that came before."""
        return self.packet("ping", id.to_bytes(4, signed=True))

    def block_ack(self, sequence: int) -> bytes:
        return self.packet("block_changed_ack", varint(sequence))

    def chest_lid(self, position: BlockPos, block_name: str, viewers: int) -> bytes:
        return self._block_event(position, block_name, _LID_EVENT, min(viewers, 0xFF))

    def block_cracks(self, entity_id: int, position: BlockPos, stage: int) -> bytes:
        """Stages run from 0 to 9; -1 clears them."""
        return self.packet(
            "block_destruction", varint(entity_id), block_pos(position), pack(">b", stage)
        )

    def _block_event(self, position: BlockPos, block_name: str, event: int, value: int) -> bytes:
        block = self._id("block", block_name)
        return self.packet("block_event", block_pos(position), bytes((event, value)), block)

    def _block_entity_data(self, position: BlockPos, kind: str, shown: Sign | Grill) -> bytes:
        id, data = self._id("block_entity_type", kind), nbt(decoration_nbt(self.tables, shown))
        return self.packet("block_entity_data", block_pos(position), id, data)

    def _counts(self, section: PackedSection) -> bytes:
        return pack(">h", section.block_count)

    def _block_entities(
        self,
        chunk_x: int,
        chunk_z: int,
        sections: Mapping[int, PackedSection],
        decorations: Mapping[BlockPos, Decoration | Grill],
    ) -> bytes:
        entries, room = [], _MAX_DECORATION_BYTES
        for section_y, section in sections.items():
            for index, kind in section.block_entities:
                x, y, z = index & 15, section_y * 16 + (index >> 8), index >> 4 & 15
                found = decorations.get(BlockPos(chunk_x * 16 + x, y, chunk_z * 16 + z))
                data = nbt(decoration_nbt(self.tables, found)) if found and room > 0 else NO
                room -= len(data)
                entries.append(pack(">Bh", x << 4 | z, y) + varint(kind) + data)
        return array(entries)

    def _light(self, light: Light, top_section: int) -> bytes:
        """From below the world to above the top section. The client knows the open sky."""
        stop = max(top_section + 2, LIGHT_YS.start + len(light.sky))
        sky, _ = light.spanning(range(LIGHT_YS.start, stop))
        lit_by_sky, lit_by_blocks = (
            sum(1 << index for index, section in enumerate(sections) if section != DARK)
            for sections in (sky, light.block)
        )
        # A section that is in neither of the sky's masks would copy the one above it.
        masks = lit_by_sky, lit_by_blocks, lit_by_sky ^ (1 << len(sky)) - 1, 0
        arrays = ([blob(each) for each in kind if each != DARK] for kind in (sky, light.block))
        return b"".join([*map(self._light_mask, masks), *map(array, arrays)])

    def _light_mask(self, bits: int) -> bytes:
        return YES + pack(">Q", bits) if bits else NO


def _heightmaps(sections: Mapping[int, PackedSection]) -> bytes:
    heights = np.zeros((len(HEIGHTMAP_TYPES), 256), np.int16)
    for y, section in sorted(sections.items()):
        np.add(section.heights, y * 16 - MIN_Y, out=heights, where=section.heights > 0)
    packed = [pack_longs(each, HEIGHT.bit_length()) for each in heights]
    return array(
        [
            varint(kind) + varint(len(longs) // 8) + longs
            for kind, longs in zip(HEIGHTMAP_TYPES, packed, strict=True)
        ]
    )
