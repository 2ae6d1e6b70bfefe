"""Biomes and decorations in chunk packets. tests/e2e has other people's clients read them."""

import zlib
from itertools import product
from random import Random

import numpy as np
import pytest

from hungergames.core.geometry import BlockPos
from hungergames.core.scenery import Head, SectionBiomes
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.layouts.sections import pack_biomes
from hungergames.protocol.tables import tables
from hungergames.protocol.wire import Reader
from hungergames.vanilla.blocks import state
from hungergames.view.chunks import LevelChunks, MapChunks
from hungergames.world.world import World
from tests.maps import saves


def inflated(frame):
    fields = Reader(frame)
    _length, size = fields.varint(), fields.varint()
    return zlib.decompress(fields.rest()) if size else fields.rest()


@pytest.mark.parametrize("protocol", [774, 777])
@pytest.mark.parametrize(("kinds", "bits"), [(2, 1), (3, 2), (8, 3), (9, 7)])
def test_biome_palettes_grow_to_the_global_one(protocol, kinds, bits):
    cells = [index % kinds for index in range(64)]
    names = tables(protocol).registries["worldgen/biome"][10 : 10 + kinds]
    packed = pack_biomes(tables(protocol), False, SectionBiomes(names, bytes(cells)))
    if kinds > 8:
        head, values = [bits], [10 + cell for cell in cells]
    else:
        head, values = [bits, kinds, *range(10, 10 + kinds)], cells
    assert packed == bytes(head) + saves.longs(values, bits).astype(">u8").tobytes()


@pytest.mark.parametrize(("kinds", "bits"), [(2, 1), (9, 4), (40, 6)])
def test_26_4_gets_a_biome_for_each_block(kinds, bits):
    cells = [index % kinds for index in range(64)]
    names = tables(778).registries["worldgen/biome"][:kinds]
    places = product(range(16), repeat=3)
    values = [cells[y // 4 * 16 + z // 4 * 4 + x // 4] for y, z, x in places]
    assert pack_biomes(tables(778), True, SectionBiomes(names, bytes(cells))) == (
        bytes([bits, kinds, *range(kinds)]) + saves.longs(values, bits).astype(">u8").tobytes()
    )


def test_a_data_pack_s_biome_shows_as_plains():
    mixed = SectionBiomes(("terralith:moonlight_grove", "plains"), b"\0\1" * 32)
    assert pack_biomes(tables(774), False, mixed) == bytes(
        [0, tables(774).id("worldgen/biome", "plains")]
    )


def test_text_goes_with_its_sign(convert):
    signs = {(1, 64, 1): {"Text1": "Kept"}, (2, 64, 1): {"Text1": "Broken"}}
    map = convert(dict.fromkeys(signs, "oak_sign"), saves.V1_15, signs)
    level = World(map, Random(0)).lobby
    level.set_state(BlockPos(2, 64, 1), state("birch_sign"))
    sent = inflated(LevelChunks(level, MapChunks(map)).encoded(Encoder(tables(774)), (0, 0)))
    assert (b"Kept" in sent, b"Broken" in sent) == (True, False)


def test_a_chunk_full_of_heads_fits_a_packet():
    heads = {BlockPos(*at): Head("", "x" * 2048) for at in np.ndindex(16, 16, 16)}
    section = np.full((16, 16, 16), state("player_head").id, np.uint16)
    frame = Encoder(tables(774)).chunk(0, 0, {0: section}, "plains", heads)
    assert 1 << 20 < len(inflated(frame)) < 2 << 20
