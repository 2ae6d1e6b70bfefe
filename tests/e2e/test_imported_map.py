"""A classic map, imported with the command and played by clients of every version."""

import math
import subprocess
import sys

from tests.e2e.harness.bots import STRICT_VERSIONS
from tests.maps import saves

SIGN, HEAD, BANNER, BED, CHEST = [(1600 + x, 64, -795) for x in (1, 3, 5, 7, 9)]
PEDESTALS = [[1600 + x, 64, -808] for x in (-10, -6, -2, 2, 6, 10)]
BLOCKS = {SIGN: (63, 0), HEAD: (144, 1), BANNER: (176, 0), BED: (26, 8), CHEST: (54, 2)}
ENTITIES = {
    SIGN: {"Text1": "§cMay the odds", "Text2": '{"text": "🏹", "clickEvent": {"value": "/op"}}'},
    HEAD: {"SkullType": 3, "Owner": {"Properties": {"textures": [{"Value": "e30="}]}}},
    BANNER: {"Base": 4, "Patterns": [{"Pattern": "cre", "Color": 1}]},
    BED: {"color": 5},
    CHEST: {"Items": [{"Slot": 3, "id": 297, "Count": 5}]},
}


def test_a_round_on_an_imported_map(server, tmp_path):
    ground = {(1600 + x, y, z - 800): (2, 0) for x, y, z in saves.floor(None, 16)}
    biomes = bytes(([6] * 8 + [2] * 8) * 16)
    chunks = saves.chunks_of(ground | BLOCKS, 0, ENTITIES, Biomes=biomes)
    download = saves.zipped(saves.write_world(tmp_path / "w", chunks), tmp_path / "a.zip", "SG 4/")
    command = ["map", "import", download, "--name", "classic", "--data", server.data]
    subprocess.run([sys.executable, "-m", "hungergames", *command], check=True)
    settings = f"border_size: 32\nkeep_contents: true\npedestals: {PEDESTALS}"
    (server.data / "maps/classic/map.yml").write_text(settings)

    server.start(game={"maps": ["classic"]})
    strict = [server.strict(f"Strict{n}", version) for n, version in enumerate(STRICT_VERSIONS)]
    flayer = server.bot("Flayer")
    server.start_round(*strict, flayer)
    for bot in strict:
        sent = bot.until("bot.ready && bot.terrain.blockEntities.get('100,-50')")
        data = {entity["type"]: entity.get("nbtData") for entity in sent}
        assert data["sign"]["front_text"]["messages"] == [
            *({"text": "May the odds", "color": "red"}, {"text": "🏹"}, {"text": ""}, {"text": ""})
        ]
        assert data["skull"] == {"profile": {"properties": [{"name": "textures", "value": "e30="}]}}
        assert data["banner"] == {"patterns": [{"pattern": "minecraft:creeper", "color": "red"}]}
        names = bot.run("at.map(each => bot.terrain.blockAt(vec(each)).name)", at=[BANNER, BED])
        assert (names, bot.run("bot.level.border.size")) == (["blue_banner", "lime_bed"], 32)
    places = sorted(bot.position for bot in (*strict, flayer))
    assert places == [(x + 0.5, y, z + 0.5) for x, y, z in PEDESTALS]

    assert "May the odds" in flayer.until("JSON.stringify(bot.blockAt(vec(at))?.entity)", at=SIGN)
    seen = "[bot.registry.biomes[bot.world.getBiome(vec(at))].name, bot.world.getSkyLight(vec(at))]"
    assert [flayer.run(seen, at=(x, 60, -786)) for x in (1605, 1609)] == [
        ["swamp", 13],
        ["desert", 13],
    ]

    server.teleport(strict[0], CHEST[0] + 0.5, 64, CHEST[2] - 1.5)
    slots = strict[0].run("bot.act.open(vec(chest))", chest=CHEST)["slots"]
    assert [(stack["name"], stack["count"]) for stack in slots if stack] == [("bread", 5)]


SKULL = {
    "id": "player_head",
    "components": {"profile": {"properties": [{"name": "textures", "value": "e30="}]}},
}
SHAPE = {"transformation": {"scale": [2.0, 3.0, 4.0], "left_rotation": [0.0, 1.0, 0.0, 0.0]}}
FURNISHINGS = [
    {"id": "painting", "variant": "pool", "facing": 1, "Pos": [3.96875, 65.5, 5.0]},
    {"id": "glow_item_frame", "Facing": 1, "Item": {"id": "bread"}, "Pos": [1.5, 64.03, 1.5]},
    {
        "id": "armor_stand",
        "ArmorItems": [{}, {}, {}, SKULL],
        "Pose": {"Head": [1.0, 2.0, 3.0]},
        "ShowArms": 1,
        "Pos": [6.5, 64.0, 1.5],
    },
    {"id": "block_display", "block_state": {"Name": "lantern"}, "Pos": [2.0, 66.0, 2.0], **SHAPE},
    {"id": "item_display", "item": {"id": "bow"}, "item_display": "gui", "Pos": [2.0, 67.0, 2.0]},
    {
        "id": "text_display",
        "text": '"Good\\nluck"',
        "brightness": {"sky": 15, "block": 1},
        "Pos": [2.0, 68.0, 2.0],
    },
]


def test_a_furnished_map_is_seen_on_every_version_and_edited(server, tmp_path):
    plates = [(-6, 64, -6), (-6, 64, 6), (6, 64, -6), (6, 64, 6)]
    cellar = {(x, y, z): "stone" for x in range(8, 15) for y in (60, 61, 62) for z in (8, 9, 10)}
    cellar |= {(x, 61, 9): "air" for x in range(10, 14)} | {(9, 61, 9): "torch"}
    blocks = saves.floor("stone", 16) | cellar | {(0, 64, 0): "chest"}
    blocks |= dict.fromkeys(plates, "stone_pressure_plate")
    world = saves.write_world(tmp_path / "w", saves.chunks_of(blocks, saves.V1_21))
    entities = {(0, 0): {"DataVersion": saves.V1_21, "Entities": FURNISHINGS}}
    saves.write_world(world, entities, folder="entities")
    saves.write_schematic(world / "level.dat", {"Data": {"DayTime": 18_000, "raining": 1}})
    saves.imported(world, server.data)

    server.start(game={"maps": ["arena"]})
    strict = [server.strict(f"Strict{n}", version) for n, version in enumerate(STRICT_VERSIONS)]
    flayer = server.bot("Flayer")
    server.console("op Flayer")
    flayer.say("/hg edit arena")
    flayer.hears("You are editing arena")
    server.start_round(*strict)
    flayer.hears("arena has 4 usable pedestals for 5 players")
    assert set(plates) < {tuple(map(math.floor, bot.position)) for bot in strict}
    for bot in strict:
        bot.until("bot.entities.ofKind('text_display')[0]?.data.text")
        seen = bot.run("Object.fromEntries([...bot.entities.byId.values()].map(e => [e.kind, e]))")
        data = {kind: entity["data"] for kind, entity in seen.items()}
        assert data["painting"] == {"direction": "west", "painting_variant": "pool"}
        assert seen["painting"]["position"] == [3, 65, 4]
        frame = data["glow_item_frame"]
        assert (frame["direction"], frame["item"]["name"]) == ("up", "bread")
        assert (
            data["armor_stand"]["client_flags"],
            [*data["armor_stand"]["head_pose"].values()],
        ) == (4, [1, 2, 3])
        assert "e30=" in str(seen["armor_stand"]["equipment"]["head"]["components"]["profile"])
        assert data["block_display"]["block_state"] == "lantern"
        assert data["block_display"]["left_rotation"] == {"x": 0, "y": 1, "z": 0, "w": 0}
        assert (
            data["item_display"]["item_stack"]["name"],
            data["item_display"]["item_display"],
        ) == ("bow", 6)
        assert data["text_display"]["text"] == "Good\nluck"
        light = bot.run(
            "at.map(each => bot.terrain.lightAt(vec(each)))", at=[(12, 61, 9), (12, 64, 9)]
        )
        assert light == [[0, 11], [15, 0]]
        bot.until("bot.view.time === 18000 && bot.view.rain === 1")

    kinds = {entity["kind"] for entity in flayer.view["entities"]}
    assert kinds == {each["id"] for each in FURNISHINGS}
    flayer.attack(flayer.sees(kind="painting"))
    flayer.until("!bot.view.entities.some(each => each.kind === 'painting')")
    flayer.say("/hg save")
    flayer.hears("Saved arena")
    assert strict[0].sees(kind="painting")
    flayer.say("/hg undo")
    assert flayer.sees(kind="painting")
    flayer.say("/hg lobby")
    flayer.until("!bot.view.entities.some(each => each.kind === 'armor_stand')")
