"""What the pages say of rounds that were really played."""

import gzip
import json
import re
from urllib.request import Request, urlopen

import pytest
from typer.testing import CliRunner

from hungergames.api import events
from hungergames.cli.main import app
from hungergames.core.results import RoundEnded
from hungergames.world.blocks import containers
from tests.stats.support import keep
from tests.web.played import evening_on_site, play_a_round
from tests.web.test_site import words


@pytest.fixture
def evening(on_sqlite):
    with evening_on_site(on_sqlite.store()) as evening:
        yield evening


def test_the_timeline_goes_by_the_rounds_clock_and_tells_of_additions(storage):
    with evening_on_site(storage.store()) as evening:
        evening.start()
        evening.skip(2)
        evening.command("hg pause"), evening.skip(3), evening.command("hg resume")
        evening.skip(3)
        for name in ("Bob", "Cy"):
            evening[name].kill(by=evening["Ann"])
        evening.add("Ed")
        evening.skip(1)
        for line in ("add Ed", "add Bob", "remove Di"):
            evening.command(f"hg {line}")
        evening.skip(1)
        evening.command("hg end")
        page = words(evening.site.get("/rounds/1"))
        assert re.search(
            "0:00 4 players in the arena 0:05 Bob was killed by Ann 3 left"
            r" 0:05 Cy was killed by Ann Marker \d, at -?\d+, 6\d, -?\d+ 2 left"
            " 0:06 Ed was added to the round 3 alive 0:06 Bob was put back into the round 4 alive"
            " 0:06 Di was removed from the round by staff 3 left 0:07 Ended early",
            page,
        ), page
        assert "Length 0:07" in page
        assert "Round 1 : Ended early" in words(evening.site.get("/live"))


def test_after_a_crash_survivors_have_lived_until_the_last_news(storage):
    with evening_on_site(storage.store()) as evening:
        store, results = evening.site.store, []
        evening.hub.context.record = results.append
        evening.start()
        evening.skip(2)
        evening["Bob"].kill(by=evening["Ann"])
        evening.skip(19)
        assert not any(isinstance(each, RoundEnded) for each in results)
        keep(store, *results, *results).close()  # a restart stores its journal again
        report = storage.store().browse(lambda db: db.round(1)).result()
    assert (report.outcome, report.seconds, len(report.timeline)) == ("interrupted", 20, 1)
    times = {each.name: int(each.seconds_alive) for each in report.players}
    assert times == {"Ann": 20, "Bob": 2, "Cy": 20, "Di": 20}


def test_the_live_panel_tells_every_stage(on_sqlite):
    with evening_on_site(on_sqlite.store(), countdown=3, deathmatch={"warning": 1}) as evening:

        def panel():
            return words(evening.site.get("/live"))

        evening.command("hg start")
        arena = evening.hub.arenas[0]
        evening.until(lambda: arena.state == "countdown")
        assert "Starts in 0:03" in panel()
        evening.until(lambda: arena.state == "playing")
        assert 'href="/rounds/1"' in evening.site.get("/live") and "Starts in" not in panel()
        evening.command("hg pause")
        assert panel().startswith("Paused") and evening.site.get("/api/live")["is_paused"]
        evening.command("hg resume"), evening.command("hg deathmatch")
        assert "The deathmatch is about to begin" in panel()
        evening.skip(1.2)
        assert re.search("Deathmatch Starts in 0:0[45]", panel())
        evening.skip(6)
        for player in arena.alive:
            player.kill()
        evening.until(lambda: arena.is_decided)
        assert "round 1 Draw" in panel() and "Deathmatch" not in panel()
        evening.command("hg cancel")
        assert "Round 1 : Cancelled" in panel()


def test_a_replay_is_public_once_the_round_is_over_and_its_flags_never(evening, on_sqlite):
    site, arena = evening.site, evening.start()
    evening.skip(1.5)
    arena.report(events.Flagged(evening["Bob"], "reach", "hit from 5.1 blocks"))
    evening.skip(2)
    assert "once it is over" in site.get("/api/rounds/1/replay", 404)["error"]
    site.get("/maps/flat", 404)
    assert 'id="replay"' not in site.get("/rounds/1")
    evening.command("hg end")

    replay = site.get("/api/rounds/1/replay")
    assert replay["records"][-1][1] == "end" and site.get("/api/rounds/1")["has_replay"]
    assert not re.search("flag|reach|5.1 blocks", json.dumps(replay) + site.get("/rounds/1"))
    asked = Request(f"{site.url}/api/rounds/1/replay", headers={"Accept-Encoding": "br, gzip"})
    with urlopen(asked) as answer:
        assert json.loads(gzip.decompress(answer.read())) == replay
    (evening.folder / "server.yml").write_text(f"database: {on_sqlite.url}")
    folders = ["--config", str(evening.folder), "--data", str(evening.folder / "data")]
    listed = CliRunner().invoke(app, ["flags", "1", *folders]).output
    assert re.fullmatch(r"0:01  Bob  reach: hit from 5.1 blocks  /rounds/1#t=1.\d+&p=Bob\n", listed)
    assert "no finished round 2" in CliRunner().invoke(app, ["flags", "2", *folders]).output

    for file in (evening.folder / "data" / "replays").iterdir():
        file.unlink()
    assert "no replay" in site.get("/api/rounds/1/replay", 404)["error"]
    assert 'id="replay"' not in site.get("/rounds/1")
    assert "this server has none" in site.get("/maps/flat")


def test_a_maps_page_counts_deaths_and_the_chests_that_stay_shut(evening):
    level = play_a_round(evening).stage.level
    opened = containers.halves(level, min(level.map.chests))
    shut = level.map.chests - set(opened)
    evening.until(lambda: not evening.hub.arenas)
    evening.start()  # which is still running, and so tells nothing
    evening["Bob"].kill()
    evening.skip(0.2)
    report = evening.site.get("/api/maps/flat")
    [cell] = report["cells"]
    assert (report["round_count"], cell["deaths"]) == (1, 3)
    assert (cell["x"], cell["z"]) == pytest.approx((20.5, -30.5), abs=report["cell_size"] / 2)
    chests = {(e["x"], e["y"], e["z"]): e["opened"] for e in report["chests"]}
    assert chests == dict.fromkeys(opened, 1) | dict.fromkeys(shut, 0)
    assert f"Never opened {len(shut)}" in words(evening.site.get("/maps/flat"))
    assert 'href="/maps/flat"' in evening.site.get("/rounds/1")


@pytest.mark.parametrize("game", ["zombie_event", "siege"])
def test_every_games_page_has_one_replay(evening, game):
    evening.start(f"game start {game}")
    evening.command("hg end")
    assert evening.site.get("/rounds/1").count('id="replay"') == 1
