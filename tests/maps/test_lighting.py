from dataclasses import replace
from random import Random

import numpy as np
import pytest

from hungergames.core.geometry import BlockPos, Location
from hungergames.core.scenery import BRIGHT, DARK, LIGHT_YS, Light
from hungergames.maps.lighting import ChangingLight, with_light
from hungergames.maps.map import Chunk, Map
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.releases.v26_3 import Encoder26_3
from hungergames.protocol.tables import tables
from hungergames.vanilla.blocks import state
from hungergames.view.chunks import LevelChunks, MapChunks
from hungergames.world.terrain import Terrain
from hungergames.world.world import World
from tests.maps.test_scenery import inflated


def map_of(blocks):
    chunks = {}
    for (x, y, z), block in blocks.items():
        sections = chunks.setdefault((x >> 4, z >> 4), {})
        section = sections.setdefault(y >> 4, np.zeros((16, 16, 16), np.uint16))
        section[y & 15, z & 15, x & 15] = state(block).id
    chunks = {at: Chunk(sections, "plains") for at, sections in chunks.items()}
    return with_light(Map("test", chunks, BlockPos(0, 64, 0), Location(BlockPos(0, 64, 0).floor)))


def levels(map, x, y, z):
    """Of the sky, and of blocks."""
    sections = map.light.get((x >> 4, z >> 4), Light()).spanning(range(y >> 4, (y >> 4) + 1))
    cell = (y & 15) << 8 | (z & 15) << 4 | x & 15
    return tuple(each[cell >> 1] >> 4 * (cell & 1) & 15 for (each,) in sections)


def tunnel(roof="stone"):
    """From x -20 to 20, across the corner where four tiles meet."""
    solid = {(x, y, z): "stone" for x in range(-21, 22) for y in (63, 64) for z in (-1, 0, 1)}
    inside = {(x, 64, 0): "air" for x in range(-20, 21)}
    return solid | inside | {(x, 65, 0): roof for x in range(-20, 21)}


def test_a_tunnel_is_dark_but_for_a_torch_and_a_hole():
    map = map_of(tunnel() | {(3, 64, 0): "torch", (-3, 65, 0): "air"})
    assert [levels(map, x, 64, 0) for x in (-20, -10, -3, 0, 3, 11, 16, 17)] == [
        *[(0, 0), (8, 1), (15, 8), (12, 11), (9, 14), (1, 6), (0, 1), (0, 0)]
    ]
    assert levels(map, 3, 66, 0) == (15, 0)
    assert levels(map, 0, -60, 0) == (13, 0)


@pytest.mark.parametrize(
    ("roof", "daylight"),
    [
        ("glass", 15),
        ("barrier", 15),
        ("oak_fence", 15),
        ("oak_leaves", 13),
        ("water", 13),
        ("tinted_glass", 0),
        ("oak_slab[type=bottom]", 0),
        ("oak_slab[type=top]", 0),
        ("oak_stairs", 0),
    ],
)
def test_roofs(roof, daylight):
    walls = {(x, 65, z): "stone" for x in range(-21, 22) for z in (-1, 0, 1)}
    assert levels(map_of(walls | tunnel(roof)), 0, 64, 0) == (daylight, 0)


@pytest.mark.parametrize(
    ("lamp", "beside"),
    [
        ("glowstone", 14),
        ("redstone_lamp[lit=false]", 0),
        ("furnace[lit=true]", 12),
        ("candle[candles=2,lit=true]", 5),
        ("light[level=9]", 8),
    ],
)
def test_a_lamp_shines_into_the_void_of_the_next_chunk(lamp, beside):
    assert levels(map_of({(15, 79, 8): lamp}), 16, 79, 8) == (15, beside)


@pytest.mark.parametrize("seed", range(3))
def test_light_that_follows_changes_is_as_if_worked_out_anew(seed):
    random = Random(seed)
    layers = {(x, y, z): "stone" for x in range(-9, 9) for z in range(-9, 9) for y in (20, 61, 66)}
    map = map_of(layers | {(2, 62, 2): "torch"})
    terrain, light = Terrain(map), ChangingLight(map)
    for _ in range(3):
        for _ in range(12):
            x, y, z = random.randrange(-3, 3), random.choice((61, 62, 66, 90)), random.randrange(3)
            block = random.choice(["air", "air", "stone", "lantern", "water", "oak_slab"])
            terrain.set_state(BlockPos(x, y, z), state(block))
        for chunk in terrain.revisions:
            light.follow(chunk, terrain.sections(chunk))
    anew = with_light(
        replace(map, chunks={at: Chunk(terrain.sections(at), "") for at in map.chunks})
    )
    world = LIGHT_YS[1:]
    assert anew.light != map.light
    for chunk, wanted in anew.light.items():
        assert light.of(chunk).spanning(world) == wanted.spanning(world)


def test_light_that_a_change_leaves_alone_is_not_copied():
    map = map_of(tunnel())
    terrain, light = Terrain(map), ChangingLight(map)
    terrain.set_state(BlockPos(1, 64, 0), state("torch"))
    light.follow((0, 0), terrain.sections((0, 0)))
    before, after = map.light[0, 0], light.of((0, 0))
    assert after.block != before.block
    assert all(new is old for new, old in zip(after.sky, before.sky, strict=True))


def test_a_chunk_is_sent_with_the_light_of_a_torch_that_was_put_next_to_it():
    map = map_of(tunnel())
    level, wire = World(map, Random(0)).lobby, Encoder(tables(777))
    chunks = LevelChunks(level, MapChunks(map))
    dark = chunks.encoded(wire, (-1, 0))
    level.set_state(BlockPos(1, 64, 0), state("torch"))
    (torchlight,) = map_of(tunnel() | {(1, 64, 0): "torch"}).light[-1, 0].block[-1:]
    assert torchlight in inflated(chunks.encoded(wire, (-1, 0)))
    level.set_state(BlockPos(1, 64, 0), state("air"))
    assert chunks.encoded(wire, (-1, 0)) == dark


def test_dark_sections_cost_one_bit_each():
    dim, size = b"\x12" * 2048, b"\x80\x10"
    light = Light((DARK, dim), (DARK, DARK, dim))
    sent = inflated(Encoder26_3(tables(777)).chunk(0, 0, {}, "plains", light=light))
    masks = bytes([1, 0b110, 1, 0b100, 1, 0b001, 0])
    assert sent.endswith(masks + b"\2" + size + dim + size + BRIGHT + b"\1" + size + dim)
