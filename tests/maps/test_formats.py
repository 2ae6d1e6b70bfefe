"""Every layout of world and schematic gives the blocks that were saved in it."""

from struct import pack

import numpy as np
import pytest

from hungergames.core.scenery import SectionBiomes
from hungergames.maps.importing import regions
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import state
from tests.maps import saves
from tests.maps.saves import V1_13, V1_15, V1_16, V1_18, V1_21, V26_3, block_at, imported

# Enough states for values to straddle longs, and for Sponge's varints to take two bytes.
MANY = [repr(blocks.by_id(id)) for id in state("note_block").block.ids[:130]]


def assert_holds(map, saved):
    assert {at: block_at(map, *at) for at in saved} == {at: state(n) for at, n in saved.items()}
    sections = (section for chunk in map.chunks.values() for section in chunk.sections.values())
    assert sum(np.count_nonzero(section) for section in sections) == len(saved)


@pytest.mark.parametrize("version", [V1_13, V1_15, V1_16, V1_18, V1_21, V26_3])
@pytest.mark.parametrize("count", [3, 20, 130])
def test_palettes(convert, version, count):
    bottom = -64 if version >= V1_18 else 0
    saved = {(-520 + i % 7, bottom + i % 13, 510 - i // 14): MANY[i] for i in range(count)}
    saved |= {(-1, 200, 0): "oak_slab", (0, 200, -1): "chest[facing=west]"}
    map = convert(saved, version)
    assert_holds(map, saved)
    assert map.chests == {(0, 200, -1)}


def test_a_section_of_one_block_has_no_data(convert):
    saved = {(x, y - 16, z): "deepslate" for x, y, z in np.ndindex(16, 16, 16)}
    assert_holds(convert(saved, V26_3), saved)


@pytest.mark.parametrize("own_files", [False, True])
@pytest.mark.parametrize("method", [saves.GZIP, saves.ZLIB, saves.RAW, saves.LZ4])
def test_compressions(tmp_path, data, method, own_files):
    noise = np.random.default_rng(0).bytes(3000)  # which LZ4 stores as it is
    chunks = saves.chunks_of(saves.floor("sand"), V1_21, noise=noise)
    world = saves.write_world(tmp_path / "world", chunks, method, own_files=own_files)
    assert_holds(imported(world, data)[0], saves.floor("sand"))


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    ("wanted", "others"),
    [
        ("region", ["entities", "poi", "DIM-1/region", "DIM1/region"]),
        ("a/b c/dé/region", ["a/b c/dé_nether/DIM-1/region"]),
        ("w/dimensions/minecraft/overworld/region", ["w/dimensions/minecraft/the_end/region"]),
        ("dimensions/minecraft/overworld/region", ["region"]),
        ("world_nether/DIM-1/region", []),
        (".", []),
    ],
)
def test_the_overworld_is_found(tmp_path, data, wanted, others, as_zip):
    root = tmp_path / "download"
    for folder in (wanted, *others):
        block = "sand" if folder == wanted else "netherrack"
        saves.write_world(root, saves.chunks_of({(0, 0, 0): block}, V1_21), folder=folder)
    (root / wanted / "._r.0.0.mca").write_bytes(b"what macOS leaves in a zip")
    (root / wanted / "r.9.9.mca").write_bytes(b"")
    source = saves.zipped(root, tmp_path / "map.zip", "My Map\\v2/") if as_zip else root
    assert_holds(imported(source, data)[0], {(0, 0, 0): "sand"})


@pytest.mark.parametrize("file", ["level.dat", "region/r.0.0.mca"])
def test_a_file_of_the_world_will_do(tmp_path, data, file):
    world = saves.write_world(tmp_path / "world", saves.chunks_of({(0, 0, 0): "sand"}, V1_21))
    assert_holds(imported(world / file, data)[0], {(0, 0, 0): "sand"})


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (V1_13, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (V1_15, "stone_slab[type=top]", "stone_slab[type=top]"),
        (V1_13, "wall_sign[facing=east]", "oak_wall_sign[facing=east]"),
        (V1_15, "brick_wall[east=true,west=false,up=false]", "brick_wall[east=low,up=false]"),
        (V1_16, "cauldron[level=2]", "water_cauldron[level=2]"),
        (V1_16, "cauldron[level=0]", "cauldron"),
        (V1_16, "grass_path", "dirt_path"),
        (V1_18, "grass", "short_grass"),
        (V1_21, "chain[axis=x]", "iron_chain[axis=x]"),
        (V1_15, "jigsaw[facing=up]", "jigsaw"),
    ],
)
def test_renamed_blocks(convert, version, old, new):
    assert_holds(convert({(0, 0, 0): old}, version), {(0, 0, 0): new})


def test_what_cannot_be_converted_is_counted(tmp_path, data):
    saved = {(x, 0, 0): "create:cog[axis=x]" for x in range(-2, 3)} | {(0, 320, 0): "dirt"}
    world = saves.write_world(tmp_path / "new", saves.chunks_of(saved, V1_21))
    map, losses = imported(world, data)
    assert (losses.blocks, losses.out_of_height) == ({"create:cog": 5}, 1)
    assert block_at(map, 0, 0, 0).name == "stone"

    world = saves.write_world(tmp_path / "old", saves.chunks_of({(1, 0, 0): (1000, 3)}, 0))
    assert imported(world, data, replace=True)[1].blocks == {"id 1000": 1}


def test_a_crop_keeps_the_chunks_that_it_touches(tmp_path, data):
    chunks = saves.chunks_of({(x, 5, 0): "dirt" for x in range(-64, 64)}, V1_21) | {(-4, 0): b"?"}
    map, _ = imported(saves.write_world(tmp_path / "w", chunks), data, center=(20, 0), radius=12)
    assert (set(map.chunks), map.center[::2]) == ({(0, 0), (1, 0), (2, 0)}, (20, 0))


@pytest.mark.parametrize("format", [1, 2, 3])
def test_sponge_schematics(tmp_path, data, format):
    saved = {(i % 19, i % 18, i % 17): name for i, name in enumerate(MANY)}
    saved[18, 1, 2] = "oak_sign"
    root = saves.schematic(saved, (19, 18, 17), format, {(18, 1, 2): {"Text2": '"Hello"'}})
    map, _ = imported(saves.write_schematic(tmp_path / "a.schem", root), data)
    assert_holds(map, saved)
    assert str(map.chunks[1, 0].decorations[18, 1, 2].front.lines[1]) == "Hello"


def test_mcedit_schematics(tmp_path, data):
    saved = {(0, 0, 0): (35, 14), (2, 17, 4): (26, 8), (1, 1, 0): (600, 0), (0, 3, 1): (85, 0)}
    root = saves.schematic(
        saved | {(1, 3, 1): (1, 0)}, (3, 19, 5), "mcedit", {(2, 17, 4): {"color": 11}}
    )
    map, losses = imported(saves.write_schematic(tmp_path / "a.schematic", root), data)
    expected = ["red_wool", "blue_bed[facing=south,part=head]", "stone", "oak_fence[east=true]"]
    assert_holds(map, dict(zip(saved, expected, strict=True)) | {(1, 3, 1): "stone"})
    assert losses.blocks == {"id 600": 1}


SWAMP_THEN_DESERT = SectionBiomes(("desert", "swamp"), bytes([1, 1, 0, 0] * 16))


@pytest.mark.parametrize(
    ("version", "block", "numbers"),
    [
        (0, (1, 0), bytes(([134] * 8 + [2] * 8) * 16)),
        (V1_13, "stone", np.array(([134] * 8 + [2] * 8) * 16, np.int32)),
        (V1_16, "stone", np.array([6, 6, 2, 2] * 256, np.int32)),
    ],
    ids=["1.8", "1.13", "1.16"],
)
def test_numbered_biomes(convert, version, block, numbers):
    map = convert({(0, 0, 0): block}, version, Biomes=numbers)
    assert map.chunks[0, 0].biome == (SWAMP_THEN_DESERT,) * 24


def test_lz4_as_the_reference_library_writes_it():
    block = bytes.fromhex("3f61626303005d506263616263")
    stream = b"LZ4Block" + pack("<BIII", 0x26, len(block), 120, 0) + block
    assert regions._from_lz4(stream * 2) == b"abc" * 80


def test_named_biomes_vary_with_height(tmp_path, data):
    chunks = saves.chunks_of({(0, 0, 0): "stone", (0, 16, 0): "stone"}, V1_21)
    low, high = chunks[0, 0]["sections"]
    low["biomes"] = {"palette": ["minecraft:lush_caves"]}
    names = ["minecraft:desert", "minecraft:swamp"]
    high["biomes"] = {"palette": names, "data": saves.longs([1, 1, 0, 0] * 16, 1)}
    map, _ = imported(saves.write_world(tmp_path / "world", chunks), data)
    assert map.chunks[0, 0].biome[4:6] == (SectionBiomes(("lush_caves",)), SWAMP_THEN_DESERT)


@pytest.mark.parametrize(
    ("key", "cells"), [("biomes", ([1] * 8 + [0] * 8) * 256), ("noise_biomes", [1, 1, 0, 0] * 16)]
)
def test_26_4_has_a_biome_for_each_block_and_new_blocks(tmp_path, data, key, cells):
    saved = {(0, 0, 0): "calcite_slab[type=top,waterlogged=false]", (1, 0, 0): "snow_bricks"}
    chunks = saves.chunks_of(saved, 5132, status="minecraft:full")
    names = ["minecraft:desert", "minecraft:swamp"]
    chunks[0, 0]["sections"][0][key] = {"palette": names, "data": saves.longs(cells, 1)}
    map, _ = imported(saves.write_world(tmp_path / "world", chunks), data)
    assert map.chunks[0, 0].biome[4] == SWAMP_THEN_DESERT
    assert_holds(map, saved)


ROW, NAMES = [1] * 8 + [0] * 8, {"minecraft:desert": 0, "minecraft:swamp": 1}


@pytest.mark.parametrize(
    ("format", "fields"),
    [
        ("mcedit", {"Biomes": bytes([6] * 8 + [2] * 8)}),
        (2, {"BiomePalette": NAMES, "BiomeData": bytes(ROW)}),
        (3, {"Biomes": {"Palette": NAMES, "Data": bytes([0] * 16 + ROW)}}),
    ],
)
def test_the_biomes_of_schematics(tmp_path, data, format, fields):
    block = (1, 0) if format == "mcedit" else "stone"
    root = saves.schematic({(0, 0, 0): block}, (16, 2, 1), format, **fields)
    map, _ = imported(saves.write_schematic(tmp_path / "a.schem", root), data)
    assert map.chunks[0, 0].biome[4] == SWAMP_THEN_DESERT
