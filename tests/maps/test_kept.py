"""What an import keeps besides blocks, the other kinds of schematic, and what it says it lost."""

import json

import numpy as np
import pytest
from typer.testing import CliRunner

from hungergames.cli.main import app
from hungergames.core import map_entities as kept
from hungergames.core.geometry import Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.scenery import Head
from hungergames.maps.importing import draft, reading
from hungergames.maps.map import MapError
from hungergames.maps.summary import summary
from tests.maps import saves
from tests.maps.saves import V1_15, V1_21, block_at, imported

POOL = kept.Painting((3, 65, 4), "west", "painting", "pool")
AT_POOL = {"Pos": [3.96875, 65.5, 5.0], "TileX": 3, "TileY": 65, "TileZ": 4}
AT_FRAME = {"Pos": [3.5, 65.5, 4.03125], "TileX": 3, "TileY": 65, "TileZ": 4}
FRAME = kept.ItemFrame((3, 65, 4), "south", "item_frame", ItemStack("bread"), 2)
HERE = Location(Vec3(3.5, 64, 4.5), 90, 0)
AT_HERE = {"Pos": [3.5, 64.0, 4.5], "Rotation": [90.0, 0.0]}


def world_with(tmp_path, version, entities):
    block = "stone" if version else (1, 0)
    chunks = saves.chunks_of({(1, 63, 1): block}, version, Entities=entities * (version < V1_21))
    if version >= V1_21:
        own = {(0, 0): {"DataVersion": version, "Entities": entities}}
        saves.write_world(tmp_path / "w", own, folder="entities")
    return saves.write_world(tmp_path / "w", chunks)


@pytest.mark.parametrize(
    ("version", "saved", "wanted"),
    [
        (0, {"id": "Painting", "Motive": "Pool", "Direction": 1, **AT_POOL, "TileX": 4}, POOL),
        (0, {"id": "Painting", "Motive": "Pool", "Facing": 1, **AT_POOL}, POOL),
        (
            V1_21,
            {"id": "minecraft:painting", "variant": "minecraft:pool", "facing": 1, **AT_POOL},
            POOL,
        ),
        (
            0,
            {"id": "ItemFrame", "Direction": 0, "Item": {"id": 297}, "ItemRotation": 1, **AT_FRAME},
            FRAME,
        ),
        (
            0,
            {
                "id": "ItemFrame",
                "Facing": 0,
                "Item": {"id": "bread"},
                "ItemRotation": 2,
                **AT_FRAME,
            },
            FRAME,
        ),
        (
            V1_15,
            {
                "id": "item_frame",
                "Facing": 3,
                "Item": {"id": "bread"},
                "ItemRotation": 2,
                **AT_FRAME,
            },
            FRAME,
        ),
    ],
)
def test_what_hangs_in_each_release(tmp_path, data, version, saved, wanted):
    assert imported(world_with(tmp_path, version, [saved]), data)[0].entities == (wanted,)


BOOTS = {"id": "leather_boots", "tag": {"display": {"color": 255}}}
BOW, SKULL = {"id": "bow"}, {"id": "player_head", "components": {"minecraft:profile": "Notch"}}


@pytest.mark.parametrize(
    ("version", "worn"),
    [
        (
            0,
            {
                "Equipment": [
                    BOW,
                    BOOTS,
                    {},
                    {},
                    {"id": "skull", "Damage": 3, "tag": {"SkullOwner": "Notch"}},
                ]
            },
        ),
        (V1_21, {"HandItems": [BOW, {}], "ArmorItems": [BOOTS, {}, {}, SKULL]}),
        (saves.V26_3, {"equipment": {"mainhand": BOW, "feet": BOOTS, "head": SKULL}}),
    ],
)
def test_an_armour_stand_in_each_release(tmp_path, data, version, worn):
    saved = {"id": "armor_stand", "Small": 1, "Pose": {"Body": [1.0, 2.0, 3.0]}, **AT_HERE, **worn}
    (stand,) = imported(world_with(tmp_path, version, [saved]), data)[0].entities
    assert (stand.location, stand.is_small, stand.pose[:2]) == (HERE, True, (None, (1, 2, 3)))
    assert dict(stand.equipment) == {
        "mainhand": ItemStack("bow"),
        "feet": ItemStack("leather_boots", dye=255),
        "head": ItemStack("player_head", skin=Head("Notch", "")),
    }


def test_displays_with_their_riders_and_what_is_left_out(tmp_path, data):
    text = {"id": "text_display", "text": '"a\\nb"', "alignment": "left", "shadow": 1, **AT_HERE}
    shape = {"scale": [2.0, 2.0, float("nan")], "translation": [0.0, 1.0, 0.0]}
    block = {"id": "block_display", "block_state": {"Name": "grass"}, "transformation": shape}
    others = [{"id": "minecraft:pig"}, {"id": "pig"}, {"id": "painting", "variant": "mod:art"}]
    world = world_with(tmp_path, V1_21, [block | AT_HERE | {"Passengers": [text]}, *others])
    map, losses = imported(world, data)
    block, text = map.entities
    assert (block.block, block.appearance) == ("short_grass", kept.Appearance((0, 1, 0), (1, 1, 1)))
    assert (str(text.text), text.style, text.location) == ("a\nb", 9, HERE)
    assert losses.entities == {"pig": 2, "painting": 1}
    assert summary(map)["entities"] == {"block_display": 1, "text_display": 1}


def test_a_trap_keeps_its_arrows_and_a_chest_gets_loot(convert):
    blocks = {(0, 64, 0): "dispenser", (2, 64, 0): "hopper", (4, 64, 0): "chest"}
    saved = {"Items": [{"Slot": 2, "id": "arrow", "count": 9}]}
    map = convert(blocks, V1_21, dict.fromkeys(blocks, saved))
    assert {at: slots[2] for at, slots in map.contents.items()} == dict.fromkeys(
        [(0, 64, 0), (2, 64, 0)], ItemStack("arrow", 9)
    )


STILL = {"doDaylightCycle": "false", "doWeatherCycle": "false"}
STORM = {"DayTime": 42_000, "raining": 1, "thundering": 1}


@pytest.mark.parametrize(
    ("files", "sky"),
    [
        ({"level": {"Data": STORM | {"GameRules": STILL}}}, (18_000, "thunder")),
        ({"level": {"Data": STORM | {"GameRules": dict.fromkeys(STILL, "true")}}}, (None, None)),
        (
            {"level": {"Data": STORM | {"game_rules": {"minecraft:advance_weather": 1}}}},
            (18_000, None),
        ),
        (
            {
                "data/minecraft/world_clocks": {
                    "data": {"minecraft:overworld": {"total_ticks": 0}}
                },
                "data/minecraft/weather": {"data": {"raining": 1}},
            },
            (0, "rain"),
        ),
    ],
)
def test_a_time_and_weather_that_stood_still_are_the_map_s_own(tmp_path, data, files, sky):
    world = world_with(tmp_path, V1_21, [])
    (world / "data/minecraft").mkdir(parents=True)
    for name, root in files.items():
        saves.write_schematic(world / f"{name}.dat", root)
    map, _ = imported(saves.zipped(world, tmp_path / "a.zip", "SG/"), data)
    assert (map.time_of_day, map.weather) == sky


@pytest.mark.parametrize(
    ("fields", "is_kept"),
    [
        ({"Status": "minecraft:full"}, True),
        ({"Status": "minecraft:features"}, False),
        ({"Status": "noise"}, False),
        ({"Status": "spawn"}, True),
        ({"Status": "empty", "below_zero_retrogen": {"target_status": "heightmaps"}}, True),
        ({"Status": "carvers", "UpgradeData": {"Sides": 1}}, True),
    ],
)
def test_unfinished_chunks_are_left_out(tmp_path, data, fields, is_kept):
    chunks = saves.chunks_of({(0, 0, 0): "dirt"}, V1_21)
    chunks |= saves.chunks_of({(16, 0, 0): "dirt"}, V1_21, **fields)
    map, losses = imported(saves.write_world(tmp_path / "w", chunks), data)
    assert (len(map.chunks), losses.unfinished_chunks) == (1 + is_kept, 1 - is_kept)


def test_empty_chunks_do_not_count_towards_the_limit(tmp_path, data, monkeypatch):
    for module in (draft, reading):
        monkeypatch.setattr(module, "MAX_CHUNKS", 60)
    stubs = {(x, 1): {"Status": "structure_starts"} for x in range(200)}
    world = saves.write_world(tmp_path / "w", stubs | saves.chunks_of({(0, 0, 0): "dirt"}, V1_21))
    assert len(imported(world, data)[0].chunks) == 1


OLD_NAMES = {
    "planks[variant=dark_oak]": "dark_oak_planks",
    "grass[snowy=false]": "grass_block[snowy=false]",
    "stone[variant=smooth_granite]": "polished_granite",
    "log2[axis=x,variant=acacia]": "acacia_log[axis=x]",
    "wool[color=silver]": "light_gray_wool",
    "stone_slab[half=top,variant=stone]": "smooth_stone_slab[type=top,waterlogged=false]",
    "torch[facing=east]": "wall_torch[facing=east]",
    "quartz_block[variant=lines_z]": "quartz_pillar[axis=z]",
    "tallgrass[type=fern]": "fern",
    "snow": "snow_block",
    "lit_redstone_lamp": "redstone_lamp[lit=true]",
}


def test_a_schematic_with_names_from_before_1_13(tmp_path, data):
    blocks = {(x, 0, 0): name for x, name in enumerate(OLD_NAMES)}
    root = saves.schematic(blocks, (len(blocks), 1, 1), 1)
    map, losses = imported(saves.write_schematic(tmp_path / "a.schem", root), data)
    assert [repr(block_at(map, *at)) for at in blocks] == list(OLD_NAMES.values())
    assert not losses.blocks


@pytest.mark.parametrize(
    "fields",
    [
        {"Version": 1, "BlockData": bytes([0x10, 0x52, 0xBE, 0x04])},
        {"Blocks": b"\1\5\x23", "Data": b"\0\2\x0e", "AddBlocks": b"\0"},
    ],
    ids=["no palette", "short AddBlocks"],
)
def test_schematics_that_leave_something_out(tmp_path, data, fields):
    root = {"Width": 3, "Height": 1, "Length": 1, **fields}
    map, _ = imported(saves.write_schematic(tmp_path / "a.schem", root), data)
    assert [block_at(map, x, 0, 0).name for x in range(3)] == ["stone", "birch_planks", "red_wool"]


@pytest.mark.parametrize("format", [2, 3, "mcedit"])
def test_a_schematic_s_entities_are_moved_with_it(tmp_path, data, format):
    saved = {"Motive": "Pool", "Facing": 1, "TileX": 103, "TileY": 75, "TileZ": 4}
    moved = {"Pos": [103.96875, 75.5, 5.0]}
    fields = {
        2: {"Entities": [saved | moved | {"Id": "painting"}], "Offset": np.int32([100, 10, 0])},
        3: {"Entities": [{"Id": "painting", "Pos": AT_POOL["Pos"], "Data": saved | moved}]},
        "mcedit": {
            "Entities": [saved | moved | {"id": "Painting"}],
            "WEOriginX": 100,
            "WEOriginY": 10,
        },
    }[format]
    block = (1, 0) if format == "mcedit" else "stone"
    root = saves.schematic({(0, 0, 0): block}, (5, 66, 6), format, **fields)
    assert imported(saves.write_schematic(tmp_path / "a", root), data)[0].entities == (POOL,)


PALETTE = [{"Name": name} for name in ("air", "stone", "dirt", "sand", "dispenser")]
ARROWS = {"Items": [{"Slot": 0, "id": "arrow", "count": 2}]}


def xyz(*values):
    return dict(zip("xyz", values, strict=True))


def test_a_litematica_file_with_a_region_that_grows_backwards(tmp_path, data):
    cells = [index % 5 for index in range(64)]
    backwards = {
        "Position": xyz(9, 0, 3),
        "Size": xyz(-8, 2, -4),
        "BlockStatePalette": PALETTE,
        "BlockStates": saves.longs(cells, 3, padded=False),
        "TileEntities": [xyz(4, 0, 0) | ARROWS],
        "Entities": [{"id": "armor_stand", "Pos": [-0.5, 1.0, 0.5]}],
    }
    corner = {"Position": xyz(-1, 0, 0), "Size": xyz(1, 1, 1), "BlockStatePalette": PALETTE[:3]}
    regions = {"a": backwards, "b": corner | {"BlockStates": np.uint64([2])}}
    root = {"MinecraftDataVersion": V1_21, "Regions": regions}
    map, _ = imported(saves.write_schematic(tmp_path / "a.litematic", root), data)
    found = [block_at(map, x + 3, y, z).name for y, z, x in np.ndindex(2, 4, 8)]
    assert found == [PALETTE[cell]["Name"] for cell in cells]
    assert (block_at(map, 0, 0, 0).name, list(map.contents)) == ("dirt", [(7, 0, 0)])
    assert map.entities[0].position == (9.5, 1, 3.5)


@pytest.mark.parametrize("palette", [{"palette": PALETTE}, {"palettes": [PALETTE, PALETTE[::-1]]}])
def test_a_structure_file(tmp_path, data, palette):
    blocks = [{"pos": [0, 0, 0], "state": 1}, {"pos": [17, 2, 1], "state": 4, "nbt": ARROWS}]
    entities = [{"pos": [1.5, 1.0, 0.5], "nbt": {"id": "armor_stand", "Pos": [901.5, 70.0, 8.5]}}]
    root = {"DataVersion": V1_21, "size": [18, 3, 2], "blocks": blocks, "entities": entities}
    map, _ = imported(saves.write_schematic(tmp_path / "a.nbt", root | palette), data)
    assert (summary(map)["blocks"], list(map.contents)) == (2, [(17, 2, 1)])
    assert map.entities[0].position == (1.5, 1, 0.5)


SPAWNS = [(-5, 64, -5), (-5, 64, 5), (5, 64, -5), (5, 64, 5)]


def lines(template, above=0):
    return "".join(
        template.format(n=n, x=x, y=y + above, z=z) for n, (x, y, z) in enumerate(SPAWNS)
    )


ARENA_FILES = {
    "HungerGames/arenas.yml": "arenas:\n other:\n  spawns: [nether:1:64:1:0:0, nether:2:64:2:0:0]\n"
    " sg:\n  spawns:\n" + lines("  - sg4:{x}:{y}:{z}:90.5:-2.0\n"),
    "HungerGames/arenas/one.yml": "locations:\n spawns:\n"
    + lines(" - sg4:{x}.5:{y}.0:{z}.0:0:0\n").replace("-5.5", "-4.5"),
    "HungerGames/sg4/setspawn.yml": "spawnpoints:\n" + lines("- sg4,{x}.0,{y}.0,{z}.0\n", -1),
    "SurvivalGames/database.yml": "Games:\n g:\n  Arenas:\n   a:\n    Spawns:\n"
    + lines("    - sg4,{x},{y},{z},0,0\n"),
    "SurvivalGames/arenas/a/data.yml": "world: sg4\nspawnpoints:\n"
    + lines(" '{n}': {{x: {x}, y: {y}, z: {z}}}\n"),
    "Skywars/mapsData/sg4.yml": "spawns:\n" + lines(" team-{n}: ['{x}:{y}:{z}']\n", 12),
    "spawns.yml": "spawns:\n '2':\n  count: 2\n"
    "  '1': {x: 900, y: 64, z: 0}\n  '2': {x: 909, y: 64, z: 0}\n"
    " '1':\n  count: 4\n" + lines("  '{n}': {{x: {x}, y: {y}, z: {z}}}\n"),
}


@pytest.fixture
def server_world(tmp_path):
    return saves.write_world(tmp_path / "server/sg4", saves.chunks_of(saves.floor("stone"), V1_21))


@pytest.mark.parametrize("name", ARENA_FILES)
def test_the_spawns_in_a_plugin_s_file_become_pedestals(server_world, data, name):
    path = server_world.parent / "plugins" / name
    path.parent.mkdir(parents=True)
    path.write_text(ARENA_FILES[name])
    map, _ = imported(server_world, data, spawns=None if "/" in name else path)
    assert sorted(each.position for each in map.pedestals) == [
        (x + 0.5, y, z + 0.5) for x, y, z in SPAWNS
    ]
    assert (map.center, str(map.guesses.pedestals_basis)) == ((0, 64, 0), f"sure: from {path.name}")


def test_a_spawn_that_cannot_be_used_is_counted(tmp_path, server_world, data):
    (tmp_path / "a.yml").write_text("spawns:\n- 1,sixty,1\n" + lines("- {x},{y},{z}\n"))
    map, _ = imported(server_world, data, spawns=tmp_path / "a.yml")
    assert "but for 1 that had no ground or could not be read" in map.guesses.pedestals_basis.reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("items: [a]", "lists no spawns"),
        ("spawns: ['900:64:0', '905:64:0']", "are not on this map's ground"),
        ("spawns:\n\t- a", "indented with a tab"),
        (
            "a: {spawns: ['1,64,1', '2,64,2']}\nb: {spawns: ['3,64,1', '4,64,2']}",
            "a.spawns, b.spawns",
        ),
    ],
)
def test_an_arena_file_that_cannot_be_used(tmp_path, server_world, data, text, cause):
    (tmp_path / "a.yml").write_text(text)
    with pytest.raises(MapError, match=cause):
        imported(server_world, data, spawns=tmp_path / "a.yml")
    assert not data.exists()


def test_the_command_says_how_sure_it_is_and_what_is_lost(tmp_path, data):
    blocks = saves.floor("stone") | {(0, 64, 0): "command_block", (2, 64, 0): "dropper"}
    book = {"id": "written_book", "Count": 1, "tag": {"pages": ["a"]}}
    chunks = saves.chunks_of(
        blocks, V1_15, {(2, 64, 0): {"Items": [book]}}, Entities=[{"id": "cow"}]
    )
    world = saves.write_world(tmp_path / "w", chunks)
    result = CliRunner().invoke(
        app, ["map", "import", str(world), "--name", "a", "--data", str(data)]
    )
    assert "Border:     18 (sure: it takes in all that players can reach)" in result.stdout
    for loss in ("left out: 4 cow", "the pages of books (1)", "do nothing here: 1 command_block"):
        assert loss in result.stderr
    result = CliRunner().invoke(app, ["map", "info", "a", "--json", "--data", str(data)])
    assert json.loads(result.stdout)["guesses"]["border_size"]["sureness"] == "sure"
