import csv
import json
import re

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from hungergames.cli.main import app
from tests.stats.services import PASSWORD
from tests.stats.support import Round, Storage, duel, in_teams, keep, siege


def run(storage, *arguments, status=0):
    folders = ["--config", str(storage.folder / "config"), "--data", str(storage.folder / "data")]
    result = CliRunner().invoke(
        app, [*arguments, *folders], env={"HG_DATABASE_URL": storage.url}, catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output


def rows(output):
    return list(csv.DictReader(output.splitlines()))


def test_each_view_comes_in_each_format(storage):
    keep(storage.store(), *duel(), *duel(loser="Cy"))
    assert "Alice 2 2 2 0 1:00" in " ".join(run(storage, "stats").split())
    assert [row["name"] for row in rows(run(storage, "stats", "--format=csv"))] == [
        "Alice",
        "Bob",
        "Cy",
    ]
    [leader] = json.loads(run(storage, "stats", "--format=json", "--limit=1"))
    assert (leader["name"], leader["wins"], leader["seconds_alive"]) == ("Alice", 2, 60)

    assert "Alice: rounds 2, wins 2, kills 2, deaths 0" in run(storage, "stats", "ALICE")
    assert [row["round"] for row in rows(run(storage, "stats", "alice", "--format=csv"))] == [*"21"]
    bob = json.loads(run(storage, "stats", "bob", "--format=json"))
    assert (bob["deaths"], bob["history"][0]["killer"]) == (1, "Alice")

    assert "Round 2 on flat: won by Alice" in run(storage, "stats", "--round=2")
    assert rows(run(storage, "stats", "--round=2", "--format=csv"))[1]["death_x"] == "-31.25"
    second = json.loads(run(storage, "stats", "--round=2", "--format=json"))
    assert [player["name"] for player in second["players"]] == ["Alice", "Cy"]

    listed = run(storage, "stats", "--rounds")
    assert "2 2026-05-01 12:00 hunger_games flat 2 Alice won" in " ".join(listed.split())
    assert max(map(len, listed.splitlines())) <= 80


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2", "@SUM(A1)", " =1", '="a","b"'])
def test_a_name_is_no_formula_in_csv(on_sqlite, name):
    keep(on_sqlite.store(), *duel(name))
    placings = rows(run(on_sqlite, "stats", "--round=1", "--format=csv"))
    assert placings[0]["name"] == placings[1]["killer"] == f"'{name}"


def test_a_name_is_no_markup_in_a_table(on_sqlite):
    keep(on_sqlite.store(), *duel("[/red]:smile:", "\x1b[2J"))
    output = run(on_sqlite, "stats", "--round=1")
    assert output.count("[/red]:smile:") == 3
    assert "\x1b" not in output


def test_a_running_round_shows_no_place_of_death(on_sqlite):
    keep(on_sqlite.store(), *Round("Alice", "Bob", "Cy").kill("Bob"))
    output = run(on_sqlite, "stats", "--round=1", "--format=json")
    assert "player_attack" in output
    assert "31.25" not in output


def test_the_default_database_is_made_by_upgrade_not_by_looking(tmp_path):
    default = Storage(None, tmp_path)
    assert "holds no results yet" in run(default, "stats", status=1)
    assert not (tmp_path / "data").exists()
    assert "is up to date" in run(default, "db", "upgrade")
    assert (tmp_path / "data" / "hungergames.db").exists()
    assert run(default, "stats", "--format=json") == "[]\n"
    assert "No rounds yet" in run(default, "stats")
    assert "no round 7" in run(default, "stats", "--round=7", status=1)
    assert "Nobody named 'Al'" in run(default, "stats", "Al", status=1)
    assert "only one of" in run(default, "stats", "Al", "--round=7", status=2)


def test_a_database_fault_is_one_line_without_the_password(on_mariadb):
    on_mariadb.url += "_missing"
    [line] = run(on_mariadb, "db", "upgrade", status=1).splitlines()
    assert "Access denied" in line
    assert PASSWORD not in line


def test_a_team_rounds_table_names_the_teams(on_sqlite):
    keep(on_sqlite.store(), *in_teams(duel(), {"Alice": "Reds", "Bob": "Blues"}, "Reds"), *duel())
    assert "Blues" in run(on_sqlite, "stats", "--round=1")
    assert "team" not in run(on_sqlite, "stats", "--round=2")


def test_any_games_stats_are_columns(on_sqlite):
    game = Round("Al", "Bo", mode="spleef").score("Al", blocks=12, speed=1 / 3, name=5)
    keep(on_sqlite.store(), *game.score("Bo", blocks=-2).score(floors=3, blocks=10).end())
    table = " ".join(run(on_sqlite, "stats", "--round=1").split())
    assert table.startswith("Round 1 of spleef on flat: won by Al, blocks 10, floors 3")
    assert "name placement won blocks player.name speed" in table
    assert table.endswith("Al 1 yes 12 5 0.33 Bo 1 yes -2")
    al, bo = rows(run(on_sqlite, "stats", "--round=1", "--format=csv"))
    own = ["blocks", "player.name", "speed", "round.blocks", "floors"]
    assert (list(al)[-5:], al["name"]) == (own, "Al")
    assert [al[key] for key in own] == ["12", "5", str(1 / 3), "10", "3"]
    assert [bo[key] for key in own] == ["-2", "", "", "10", "3"]
    whole = json.loads(run(on_sqlite, "stats", "--round=1", "--format=json"))
    assert (whole["stats"]["floors"], whole["players"][1]["stats"]) == (3, {"blocks": -2})


def test_the_released_columns_of_each_game_stay(on_sqlite):
    games = duel(), duel(mode="zombie_event"), siege(7, "Ann"), siege(1, "Bob")[:-1]
    keep(on_sqlite.store(), *(result for game in games for result in game))
    sheets = [run(on_sqlite, "stats", f"--round={n}", "--format=csv") for n in (1, 2, 3, 4)]
    assert [sheet.splitlines()[0] for sheet in sheets] == [
        "name,placement,kills,seconds_alive,death_cause,killer,team,won,deaths,"
        "death_x,death_y,death_z,died_at,uuid",
        "name,team,won,deaths,kills,seconds_alive,death_cause,killer,uuid",
        *["name,seconds_alive,days,uuid"] * 2,
    ]
    assert [rows(sheet)[0]["days"] for sheet in sheets[2:]] == ["7", ""]
    assert '"days": 7,\n  "voided"' in run(on_sqlite, "stats", "--round=3", "--format=json")
    table = run(on_sqlite, "stats", "--round=3")
    assert "on settlement: loss, days 7" in table and "kills" not in table


def options_with_values(command, words=()):
    for name, below in getattr(command, "commands", {}).items():
        yield from options_with_values(below, (*words, name))
    for each in command.params:
        if each.param_type_name == "option" and not (each.is_flag or each.multiple):
            yield [*words, *[each.opts[0], *["1"] * each.nargs] * 2], each.opts[0]


def test_no_option_of_any_command_drops_a_repeated_value(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    repeats = [(["stats", "--round=2", "--round", "4"], "--round")]
    repeats += options_with_values(get_command(app))
    assert len(repeats) > 25
    for arguments, option in repeats:
        result = CliRunner().invoke(app, arguments)
        assert result.exit_code == 2
        assert f"{option} is given 2 times" in re.sub(r"\x1b\[[\d;]*m", "", result.output)


def test_a_limit_applies_to_a_round_too(on_sqlite):
    keep(on_sqlite.store(), *duel(".Bed_Rock"))
    [first] = rows(run(on_sqlite, "stats", "--round=1", "--limit=1", "--format=csv"))
    assert first["name"] == ".Bed_Rock"
    assert ".Bed_Rock: rounds 1" in run(on_sqlite, "stats", ".bed_rock")
