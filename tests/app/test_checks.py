"""`hungergames check` on maps, spawns and loot tiers."""

import json
import re

import pytest
import yaml
from typer.testing import CliRunner

from hungergames.cli.main import app
from tests.maps import saves

CHESTS = {
    (3, 64, 0): "chest[facing=north,type=left]",
    (4, 64, 0): "chest[facing=north,type=right]",
    (-9, 64, 0): "barrel",
    (0, 64, 9): "chest",
    (15, 64, 15): "chest",  # outside the border
}


def tier(**conditions):
    return {"items": [{"item": "bread"}], **conditions}


@pytest.fixture
def check(tmp_path):
    config, data = tmp_path / "config", tmp_path / "data"
    config.mkdir()

    def run(*options, blocks=None, entities=None, map=None, tables=None, players=8, **game):
        chunks = saves.chunks_of(blocks or saves.floor("stone", 16) | CHESTS, 3955, entities)
        saves.imported(saves.write_world(tmp_path / "world", chunks), data)
        files = {
            data / "maps/arena/map.yml": {"center": [0, 64, 0], "border_size": 24, **(map or {})},
            config / "game.yml": {"maps": ["arena"], "spawn_radius": 6, **game},
            config / "server.yml": {"max_players": players},
            config / "loot.yml": {"tables": {"default": tier(), **(tables or {})}},
        }
        for path, content in files.items():
            path.write_text(yaml.safe_dump(content, sort_keys=False))
        arguments = ["check", "--config", str(config), "--data", str(data), *options]
        return CliRunner(charset="cp1252").invoke(app, arguments, catch_exceptions=False)

    return run


def test_a_good_map_is_reported_without_warnings(check):
    tables = {
        "middle": tier(within=3),
        "late": tier(from_refill=1),
        "barrels": tier(containers=["barrel"]),
        "drop": tier(supply_drop=True),
    }
    result = check(tables=tables, refills=[60])
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        "Map arena: border 24 blocks wide",
        "  Centre [0, 64, 0]: safe",
        "  Spawns for 2: safe, round the centre, at least 12 blocks apart",
        "  Spawns for 8: safe, round the centre, at least 4.6 blocks apart",
        "  Chests and barrels: 3, and 1 outside the border (a double chest counts as one)",
        "    default: 1",
        "    middle: 1",
        "    late: 2 from refill 1",
        "    barrels: 1",
        "    drop: supply drops (game.yml sets none)",
        "The settings are valid.",
    ]


def test_idle_tables_and_positions_without_a_chest_are_named(check):
    tables = {"spot": tier(at=[[4, 64, 0], [4, 65, 0]]), "shadowed": tier(within=4)}
    assert check(tables=tables).stderr.splitlines() == [
        "warning: loot.yml: tables.spot.at: no chest inside the border at [4, 65, 0]",
        "warning: loot.yml: tables.shadowed: claims no chest on any map: "
        "none fits its conditions, or an earlier table takes them all",
    ]


def test_a_table_for_one_map_of_several_is_no_mistake(check):
    result = check(tables={"spot": tier(at=[[-9, 64, 0]])}, maps=["arena", "flat"])
    assert (result.stderr, re.findall(r"spot: (\d)", result.stdout)) == ("", ["1", "0"])


def test_saved_contents_take_the_place_of_loot(check):
    saved = {(0, 64, 9): {"id": "minecraft:chest", "Items": [{"Slot": 0, "id": "minecraft:egg"}]}}
    result = check(entities=saved, map={"keep_contents": True})
    assert "saved contents: 1\n    default: 2\n" in result.stdout


def test_a_deadly_centre_a_shut_chest_and_a_bad_pedestal_are_warnings(check):
    blocks = saves.floor("stone", 16) | CHESTS | {(0, 63, 0): "lava", (4, 65, 0): "stone"}
    result = check(blocks=blocks, map={"pedestals": [[5, 64, 5], [-5, 64, 5], [5, 90, -5]]})
    assert result.exit_code == 0
    assert "Spawns for 2: safe, on pedestals, at least 10 blocks" in result.stdout
    assert "Spawns for 8: safe, on 2 pedestals and nearby" in result.stdout
    assert "nobody can stand at the centre, [0, 64, 0]" in result.stderr
    assert "lid shut on the chests at [3, 64, 0]" in result.stderr
    assert "1 of 3 pedestals" in result.stderr


def test_a_small_island_says_how_many_fit(check):
    result = check(blocks=saves.floor("stone", 3), players=100)
    assert result.exit_code == 0
    assert "for 32 players, but max_players is 100" in result.stderr  # 6 by 6, less the corners
    assert "32 players would start under 2 blocks apart" in result.stderr
    assert "no chests inside the border" in result.stderr


@pytest.mark.parametrize(
    ("trouble", "error"),
    [
        ({"min_players": 40}, "map arena: there is no safe ground inside the border for min_pl"),
        ({"maps": ["arna"]}, "game.yml:2: maps[1]: unknown map 'arna'; did you mean 'arena'?"),
        ({"map": {"border_size": "wide"}}, "map.yml:5: border_size: expected a whole number"),
    ],
)
def test_a_map_that_cannot_be_played_is_an_error(check, trouble, error):
    result = check("--json", blocks=saves.floor("stone", 3), **trouble)
    assert (result.exit_code, result.stdout) == (1, "")
    assert error in result.stderr


def test_each_mistake_in_a_map_yml_has_a_line_of_its_own(check, tmp_path):
    checked = check(map={"border_size": "wide", "weather": "snow"})
    described = CliRunner().invoke(app, ["map", "info", "arena", "--data", str(tmp_path / "data")])
    for result in (checked, described):
        lines = [re.findall(r"map\.yml:\d+: (\w+)", line) for line in result.stderr.splitlines()]
        assert lines == [["border_size"], ["weather"]]


def test_map_info_counts_chests_as_check_does(check, tmp_path):
    checked = check(map={"border_size": 34, "pedestals": [[5, 64, 5]]}).stdout
    assert "Chests and barrels: 4 (a double" in checked and "on 1 pedestal and nearby" in checked
    described = CliRunner().invoke(app, ["map", "info", "arena", "--data", str(tmp_path / "data")])
    assert "Chests:     3 (a double chest counts as one)\nBarrels:    1\n" in described.stdout


BOW = {
    "rolls": 2,
    "within": 1,
    "items": [{"item": "bow", "name": "&6弓", "enchants": {"power": 2}}],
}


def test_sample_chests_print_on_any_console(check):
    lines = check("--chests", "3", tables={"bows": BOW}).stdout.splitlines()
    assert lines[-5:-1] == [
        "Sample chests of bows",
        *(f'  {n}. 1 bow ("?"; power 2), 1 bow ("?"; power 2)' for n in (1, 2, 3)),
    ]


def test_json_holds_the_findings_and_nothing_else_is_on_standard_output(check):
    printed = json.loads(check("--json", "--chests", "1", tables={"bows": BOW}).stdout)
    assert printed["maps"][0]["tables"] == {"default": 3, "bows": 0}
    assert printed["chests"]["bows"] == [['1 bow ("弓"; power 2)'] * 2]
    assert "claims no chest" in printed["warnings"][0]
