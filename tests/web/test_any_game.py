"""What a game gets without any templates of its own."""

import re
from dataclasses import replace
from types import MappingProxyType

import pytest

from hungergames.core.live import Elimination, LiveRound
from hungergames.core.results import Outcome
from tests.stats.support import Round, duel, keep, siege
from tests.web import showcase
from tests.web.test_site import words


def spleef(**options):
    game = Round("Al", "Bo", mode="spleef", **options).score("Al", blocks=1200, jumps=1 / 3)
    return game.score("Bo", blocks=7, items=2).kill("Bo", cause="dug_out").score(floors=2).end()


def without_places(game):
    *before, ended = game
    standings = tuple(replace(each, placement=None) for each in ended.standings)
    return [*before, replace(ended, standings=standings, winner=None)]


def test_its_live_panel_has_its_title_and_figures_in_neutral_words(site):
    alive, figures = (("Al", 0), ("Bo", 0)), MappingProxyType({"top_score": 1500, "floors": 3})
    live = LiveRound("playing", 3, "ice", alive=alive, mode="spleef", figures=figures)
    feed = (Elimination(5, "Cy", "dug_out", "Al"),)
    for site.live, expected in (
        (live, "Live · Spleef · ice 2 players in the game Floors left 3 Top score 1,500 Online 3"),
        (replace(live, phase="placing"), "The players take their places"),
        (replace(live, eliminations=feed), "Out 0:05 Cy was killed (dug out) by Al"),
        (replace(live, phase="results", winner="Al"), "Al wins"),
    ):
        page = words(site.get("/live"))
        assert expected in page
        assert not re.search("tribute|cannon|Kill feed", page)
    assert site.get("/api/live")["figures"] == figures


def test_its_round_page_has_its_stats_under_its_headings(site):
    keep(site.store, *spleef())
    page = site.get("/rounds/1")
    assert "Al wins Floors left 2 Players 2 Length 0:30" in words(page)
    table = "# Player Jumps Blocks dug Items Alive 1 A Al 0.33 1,200 \N{EN DASH} 0:30 2 B Bo"
    assert table in words(page)
    assert "Bo died (dug out) Marker 2, at -32, 64, 17 1 left" in words(page)
    assert 'href="/games/spleef"' in page and "arena.png" in page and "Kills" not in page
    assert site.get("/api/rounds/1")["players"][1]["stats"] == {"blocks": 7, "items": 2}
    assert "#1 A Al won Spleef" in words(site.get("/rounds"))
    assert "died (dug out) Spleef" in words(site.get("/players/Bo"))


@pytest.mark.parametrize(
    ("count", "winners"), [(1, "P0 wins"), (3, "P0, P1 and P2 win"), (12, "12 players win")]
)
def test_a_round_may_have_many_winners_and_no_placings_kills_or_picture(site, count, winners):
    game = Round(*(f"P{n}" for n in range(count)), mode="spleef", picture=None).end()
    keep(site.store, *without_places(game))
    page = words(site.get("/rounds/1"))
    assert page.startswith(f"Round 1: {winners} ·") and "round 1 · flat ·" in page
    assert "Players Player P P0 Won" in page
    assert not re.search("Placings|Kills|Arena|Timeline|#", page)
    assert re.sub("wins?", "won Spleef", winners) in words(site.get("/rounds"))


def test_a_game_with_respawns_counts_deaths_and_not_who_is_left(site):
    *before, ended = duel(mode="spleef")
    standings = tuple(replace(each, deaths=4 * each.deaths) for each in ended.standings)
    keep(site.store, *before, replace(ended, standings=standings))
    page = words(site.get("/rounds/1"))
    assert "Kills Deaths Alive" in page and "Bob 0 4" in page
    assert "left" not in page


def test_a_border_that_never_moves_does_not_shrink_the_picture(site):
    keep(site.store, *Round("Al", mode="spleef", border=6e7).end(border=6e7))
    page = site.get("/rounds/1")
    assert 'x="-480.0" y="-480.0"' in page and "border" not in page


def test_its_own_page_has_its_description_leaderboard_and_rounds(site):
    assert "Nobody is on the board yet" in site.get("/games/spleef")
    cut_off = Round("Al", mode="spleef").score("Al", blocks=5).end(Outcome.INTERRUPTED)
    keep(site.store, *spleef(), *duel(), *spleef(), *cut_off)
    page = words(site.get("/games/spleef"))
    assert "Spleef Dig the floor from under the others. Records" in page
    assert "Floors left 2 #1 Al, Bo" in page
    assert "Wins Jumps Blocks dug Items Rounds Time alive 1 A Al 2 0.67 2,400" in page
    assert "Alice" not in page
    answer = site.get("/api/games/spleef")
    assert (answer["title"], answer["headings"]["blocks"]) == ("Spleef", "Blocks dug")
    assert answer["leaderboard"][1]["stats"] == {"blocks": 14, "items": 4}
    assert answer["records"] == {"floors": {"round": 1, "value": 2, "names": ["Al", "Bo"]}}
    assert [each["id"] for each in answer["rounds"]] == [4, 3, 1]
    assert 'href="/games/spleef"' in site.get("/")
    assert [each["name"] for each in site.get("/api/leaderboard")] == ["Alice", "Bob"]


def test_its_older_rounds_come_in_pages(site):
    keep(site.store, *(each for _ in range(21) for each in duel(mode="spleef", picture=None)))
    assert 'href="/games/spleef?before=2"' in site.get("/games/spleef")
    assert re.findall(r">#(\d+)<", site.get("/games/spleef?before=2")) == ["1"]


def test_a_reload_renames_a_game_and_a_removed_one_goes_by_its_mode(site):
    keep(site.store, *siege(7, "Ann"))
    site.live = LiveRound("playing", 1, mode="spleef")
    assert "Spleef" in site.get("/live")
    site.games = {"spleef": replace(site.games["spleef"], title="Snow fight")}
    assert "Snow fight" in site.get("/live")
    assert "siege · round 1" in (page := words(site.get("/rounds/1"))) and "Lost Days 7" in page
    assert "Days 7 #1 Ann" in words(site.get("/games/siege"))
    assert "/games/siege" not in site.get("/")


@pytest.mark.parametrize("name", ["race", "SPLEEF", "spleef%20", "%00", "x" * 99])
def test_a_game_that_never_was_is_not_found(site, name):
    keep(site.store, *spleef())
    assert site.get(f"/api/games/{name}", 404) == {"error": "There is no such game."}


def test_a_plugins_texts_stay_text(site):
    showcase.add_hostile_game(site)
    for site.live in (showcase.HOSTILE_LIVE, replace(showcase.HOSTILE_LIVE, phase="results")):
        for path in ("/", "/live", "/rounds", "/rounds/1", "/games/hostile", "/players/EmberFox"):
            page = site.get(path)
            assert "<script>x" not in page and "<img src=x" not in page
            assert "&lt;script&gt;" in page and "{{ 7*7 }}" in page
