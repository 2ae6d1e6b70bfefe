"""A classic map, imported with the command and played by clients of every version."""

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
