"""One chunk of a world, in any of the layouts from 1.2 to 26.4."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.core.scenery import Biomes, SectionBiomes
from hungergames.maps import renames
from hungergames.maps.importing import biomes, legacy, packed
from hungergames.maps.importing.block_entities import add_block_entity
from hungergames.maps.importing.draft import SECTION_YS, Draft, Palette
from hungergames.maps.importing.entities import add_entity
from hungergames.maps.importing.nbt import Compound, Damaged
from hungergames.maps.importing.palettes import saved_block

_VOLUME = 16**3
_MAX_SECTIONS = 256
_FIRST_PADDED = 2527  # the DataVersion from which no value straddles two longs
_FIRST_BIOME_FOR_EACH_BLOCK = 5119
# Over the years. The last steps add no blocks, and an upgrade leaves whole builds waiting at them.
_FINISHED = frozenset({
    "", "full", "fullchunk", "postprocessed", "finalized", "mobs_spawned", "spawn", "heightmaps",
})  # fmt: skip
_SEA_LEVEL_CELLS = slice(16 * 16, 17 * 16)  # in the 4x64x4 biomes of 1.15 to 1.17


def add_chunk(draft: Draft, position: ChunkPos, root: Compound) -> None:
    level, version = root.compound("Level") or root, root.number("DataVersion")
    sections = level.compounds("sections", "Sections")
    if len(sections) > _MAX_SECTIONS:
        raise Damaged(f"it has {len(sections)} sections")
    if not _is_finished(level):
        draft.losses.unfinished_chunks += any(map(_has_blocks, sections))
        return
    add_entities(draft, level, version)
    is_numeric = any("Blocks" in section for section in sections)
    for section in sections:
        found = _numeric(section) if "Blocks" in section else _paletted(section, version)
        if found:
            draft.add_section(position, section.number("Y"), *found)
    if not (chunk := draft.chunks.get(position)):
        return
    # An old chunk that a newer release has opened is joined up only once a player has come near.
    chunk.needs_joining = is_numeric or bool(level.compound("UpgradeData").compound("Indices"))
    chunk.biome = _biomes(level, sections, version)
    west, north = (coordinate * 16 for coordinate in position)
    for entity in level.compounds("block_entities", "TileEntities"):
        x, y, z = (entity.number(axis) for axis in "xyz")
        place = BlockPos(west + (x & 15), y, north + (z & 15))
        add_block_entity(draft, place, entity, 0 if is_numeric else max(version, renames.V1_13))
    draft.seal(chunk)


def add_entities(draft: Draft, holder: Compound, version: int) -> None:
    """From 1.17 they are in region files of their own."""
    for entity in holder.compounds("Entities", "entities"):
        add_entity(draft, entity, version if version >= renames.FLAT_NAMES else 0)


def _is_finished(level: Compound) -> bool:
    """The game saves a rim of half-made chunks round those that players have seen."""
    status = level.compound("below_zero_retrogen").text("target_status") or level.text("Status")
    is_from_an_old_release = bool(level.compound("UpgradeData"))
    return renames.bare(status) in _FINISHED or is_from_an_old_release


def _has_blocks(section: Compound) -> bool:
    return len((section.compound("block_states") or section).entries("palette", "Palette")) > 1


def _numeric(section: Compound) -> tuple[NDArray[Any], Palette]:
    ids, data, extra = (section.array(1, key) for key in ("Blocks", "Data", "Add"))
    if (len(ids), len(data) * 2) != (_VOLUME, _VOLUME) or len(extra) * 2 not in (0, _VOLUME):
        raise Damaged("a section has the wrong number of blocks")
    cells = ids.astype(np.uint16) << 4 | packed.nibbles(data)
    if len(extra):
        cells |= packed.nibbles(extra).astype(np.uint16) << 12
    return cells, legacy.palette()


def _paletted(section: Compound, version: int) -> tuple[NDArray[Any], Palette] | None:
    container = section.compound("block_states") or section
    entries = container.entries("palette", "Palette")
    if not entries:
        return None  # it holds only light
    longs = container.array(8, "data", "BlockStates")
    cells: NDArray[Any]
    if len(entries) == 1:
        cells = np.zeros(_VOLUME, np.intp)
    elif version < _FIRST_PADDED:
        cells = _unpack_tight(longs)
    else:
        cells = packed.padded(longs, max(4, (len(entries) - 1).bit_length()), _VOLUME)
    return cells, Palette([saved_block(entry, max(version, 1)) for entry in entries])


def _biomes(level: Compound, sections: list[Compound], version: int) -> Biomes:
    numbers = max(level.array(1, "Biomes"), level.array(4, "Biomes"), key=len)
    if len(numbers) == 16 * 16:
        return biomes.of_columns(numbers, legacy.biome)
    if len(numbers) >= _SEA_LEVEL_CELLS.stop:
        return biomes.of_columns(numbers[_SEA_LEVEL_CELLS], legacy.biome)
    by_height = {section.number("Y"): section for section in sections}
    found = [_section_biomes(by_height.get(y, Compound()), version) for y in SECTION_YS]
    return biomes.of_chunk(found)


def _section_biomes(section: Compound, version: int) -> SectionBiomes:
    """From 26.4 each block has a biome. We keep the one in the middle of each 4x4x4 cell."""
    is_fine = version >= _FIRST_BIOME_FOR_EACH_BLOCK and "biomes" in section
    container = section.compound("biomes") or section.compound("noise_biomes")
    names = [name for name in container.entries("palette") if isinstance(name, str)]
    if len(names) < 2:
        return biomes.uniform(names[0]) if names else biomes.PLAINS
    bits = (len(names) - 1).bit_length()
    cells = packed.padded(container.array(8, "data"), bits, _VOLUME if is_fine else 4**3)
    if is_fine:
        cells = cells.reshape(16, 16, 16)[2::4, 2::4, 2::4].ravel()
    return biomes.of_section(cells, lambda place: names[place % len(names)])


def _unpack_tight(longs: NDArray[np.uint64]) -> NDArray[np.uint16]:
    bits, rest = divmod(len(longs) * 64, _VOLUME)
    if rest or not 1 <= bits <= 16:
        raise Damaged("a section has the wrong number of blocks")
    return packed.tight(longs, bits, 0, _VOLUME)
