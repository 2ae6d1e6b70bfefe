"""Packs one 16x16x16 section, and notes what the rest of a chunk packet needs to know of it."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hungergames.core.scenery import SectionBiomes
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import NO, array, varint
from hungergames.vanilla import blocks

# The heightmaps that clients get: world surface, motion blocking, and the same without leaves.
HEIGHTMAP_TYPES = (1, 4, 5)

_NOT_AIR, _BLOCKS_MOTION, _BLOCKS_MOTION_NOT_LEAVES, _FLUID, _BLOCK_ENTITY = 1, 2, 4, 8, 16
_HEIGHTMAP_TRAITS = np.array([_NOT_AIR, _BLOCKS_MOTION, _BLOCKS_MOTION_NOT_LEAVES], np.uint8)
_LAYER_HEIGHTS = np.arange(1, 17, dtype=np.uint8)[:, None]
_MIN_PALETTE_BITS, _MAX_PALETTE_BITS = 4, 8
_MAX_BIOME_PALETTE_BITS = 3


class PackedSection(NamedTuple):
    block_count: int
    fluid_count: int
    container: bytes
    heights: NDArray[np.int16]  # by heightmap and column: 1 to 16, or 0 if nothing counts
    block_entities: tuple[tuple[int, int], ...]  # index in [y, z, x] order, and type id


def pack_section(tables: Tables, content: bytes) -> PackedSection:
    """`content` is the section's array of our states. As bytes, it can key a cache."""
    cells = np.frombuffer(content, np.uint16).astype(np.intp)
    states, indices = _index(cells)
    traits = np.array([_traits(state) for state in states.tolist()], np.uint8).take(indices)
    counted = traits.reshape(16, 256) & _HEIGHTMAP_TRAITS[:, None, None] != 0
    block_entities = (
        (index, _block_entity(int(cells[index])))
        for index in np.flatnonzero(traits & _BLOCK_ENTITY).tolist()
    )
    return PackedSection(
        block_count=int(np.count_nonzero(traits & _NOT_AIR)),
        fluid_count=int(np.count_nonzero(traits & _FLUID)),
        container=_container(tables, states, indices),
        heights=(counted * _LAYER_HEIGHTS).max(axis=1).astype(np.int16),
        block_entities=tuple(
            (index, tables.id("block_entity_type", name))
            for index, name in block_entities
            if name and tables.has("block_entity_type", name)
        ),
    )


def pack_biomes(tables: Tables, for_each_block: bool, biomes: SectionBiomes) -> bytes:
    ids = np.array([_biome_id(tables, name) for name in biomes.names])
    cells = ids.take(np.frombuffer(biomes.cells or b"\0", np.uint8))
    if for_each_block and biomes.cells:
        cells = cells.reshape(4, 4, 4).repeat(4, 0).repeat(4, 1).repeat(4, 2).ravel()
    most_bits = _MAX_PALETTE_BITS if for_each_block else _MAX_BIOME_PALETTE_BITS
    return _paletted(*_index(cells), 1, most_bits, len(tables.registries["worldgen/biome"]))


def pack_longs(values: NDArray[np.integer[Any]], bits: int) -> bytes:
    """The first value takes a long's lowest bits, and none straddles two longs."""
    per_long = 64 // bits
    padded = np.zeros(len(values) + -len(values) % per_long, np.uint64)
    padded[: len(values)] = values
    weights = np.uint64(1) << np.arange(0, per_long * bits, bits, dtype=np.uint64)
    longs: NDArray[np.uint64] = padded.reshape(-1, per_long) @ weights
    return longs.astype(">u8").tobytes()


def _biome_id(tables: Tables, name: str) -> int:
    try:
        return tables.id("worldgen/biome", name)
    except KeyError:  # an imported map may have a data pack's
        return tables.id("worldgen/biome", "plains")


def _index(cells: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The distinct states, and each cell's index among them: `np.unique` without the sort."""
    present = np.zeros(cells.max() + 1, np.bool_)
    present[cells] = True
    states = np.flatnonzero(present)
    lookup = np.empty(len(present), np.intp)
    lookup[states] = np.arange(len(states))
    return states, lookup.take(cells)


def _container(tables: Tables, states: NDArray[np.intp], indices: NDArray[np.intp]) -> bytes:
    wire_ids = tables.block_states[states]
    palette = np.array(sorted(set(wire_ids.tolist())))  # states that a version lacks can merge
    indices = palette.searchsorted(wire_ids).take(indices)
    return _paletted(
        palette, indices, _MIN_PALETTE_BITS, _MAX_PALETTE_BITS, tables.block_state_count
    )


def _paletted(
    palette: NDArray[np.intp],
    indices: NDArray[np.intp],
    least_bits: int,
    most_bits: int,
    id_count: int,
) -> bytes:
    """One id, or a palette and indices into it, or with too many for that the ids themselves."""
    if len(palette) == 1:
        return NO + varint(int(palette[0]))
    bits = max((len(palette) - 1).bit_length(), least_bits)
    if bits > most_bits:
        bits = (id_count - 1).bit_length()
        return bytes((bits,)) + pack_longs(palette.take(indices), bits)
    entries = array([varint(id) for id in palette.tolist()])
    return bytes((bits,)) + entries + pack_longs(indices, bits)


@cache
def _traits(id: int) -> int:
    state = blocks.by_id(id)
    is_fluid = state.has_water or state.name == "lava"
    blocks_motion = is_fluid or bool(state.boxes)
    return (
        _NOT_AIR * (not state.is_air)
        | _BLOCKS_MOTION * blocks_motion
        | _BLOCKS_MOTION_NOT_LEAVES * (blocks_motion and "leaves" not in state.block.tags)
        | _FLUID * is_fluid
        | _BLOCK_ENTITY * (_block_entity(id) is not None)
    )


def _block_entity(id: int) -> str | None:
    block = blocks.by_id(id).block
    # Beds have lost theirs, but the versions that still have one draw nothing without it.
    return "bed" if "beds" in block.tags else block.block_entity
