"""Sorting, paging and searching, and what each row says about whether it counts."""

import math
import re
from contextlib import closing
from itertools import combinations
from random import Random
from uuid import UUID

import pytest

from hungergames.config.server import ServerSettings
from hungergames.core.live import LiveRound
from hungergames.core.results import HUNGER_GAMES, Outcome, RoundVoided
from hungergames.web import leaderboard_page, routes
from hungergames.web.live import Joining
from tests.stats.support import NOON, Round, duel, in_teams, keep, seen
from tests.web.showcase import hold_a_cup
from tests.web.site import Site
from tests.web.test_any_game import spleef
from tests.web.test_site import words


@pytest.fixture
def on_both(storage):
    with closing(Site(keep(storage.store()))) as site:
        yield site


def names(rows):
    return [each["name"] for each in rows]


def link(page, rel):
    found = re.search(f'rel="{rel}" href="(.*?)"', page)
    return found and found[1].replace("&amp;", "&")


def test_the_leaderboard_sorts_everyone_and_comes_in_pages(on_both, monkeypatch):
    site = on_both
    monkeypatch.setattr(leaderboard_page, "SIZE", 2)
    killer = Round("Al", "Bo", "Cy", "Di", "Ed")
    for name in ("Cy", "Di", "Ed"):
        killer.kill(name, by="Bo")
    keep(site.store, *killer.kill("Bo").end(), *duel("Cy", "Di"), *spleef())
    assert names(site.get("/api/leaderboard")) == ["Cy", "Al"]
    assert names(site.get("/api/leaderboard?sort=kills")) == ["Bo", "Cy"]
    assert names(site.get("/api/leaderboard?sort=deaths")) == ["Di", "Cy"]
    assert [e["rank"] for e in site.get("/api/leaderboard?sort=rounds&page=3")] == [5]
    page = site.get("/leaderboard?sort=kills&page=2")
    assert link(page, "prev") == "/leaderboard?sort=kills"
    assert link(site.get(link(page, "next")), "next") is None
    assert site.get("/api/players/Bo")["rank"] == 3
    assert 'href="/leaderboard?page=2#rank3"' in site.get("/players/Bo")
    assert 'id="rank3"' in site.get("/leaderboard?page=2")
    own = site.get("/api/leaderboard?game=spleef&sort=items")
    assert names(own) == ["Bo", "Al"] and own[0]["stats"]["items"] == 2
    assert "Blocks dug" in site.get("/leaderboard?game=spleef&sort=items")
    assert "wins, kills, deaths" in site.get("/api/leaderboard?sort=name", 400)["error"]
    for query, status in (("page=4", 404), ("page=0", 404), ("page=x", 400), ("game=no", 404)):
        site.get(f"/leaderboard?{query}", status)


@pytest.mark.parametrize("count", [6, 7])
def test_pages_of_rounds_lead_both_ways_and_never_to_an_empty_one(site, monkeypatch, count):
    monkeypatch.setattr(routes, "PAGE_SIZE", 2)
    monkeypatch.setattr(routes, "_GAME_SIZE", 2)
    keep(site.store, *(each for _ in range(count) for each in duel(picture=None)))
    for first in ("/rounds", "/players/Bob", "/games/hunger_games"):
        paths, shown = [first], []
        while paths[-1]:
            page = site.get(paths[-1])
            assert link(page, "prev") == (paths[-2] if paths[1:] else None)
            shown.append([int(each) for each in re.findall(r">#(\d+)<", page)])
            paths.append(link(page, "next"))
        assert all(shown) and sum(shown, []) == [*range(count, 0, -1)]  # noqa: RUF017


def test_part_of_a_name_finds_players_and_stays_in_the_box(on_both):
    site = on_both
    keep(site.store, seen("xFox_1", 9), seen("Foxy"), seen("Fo"), seen("FoxA1"))
    assert names(site.get("/api/players?name=FOX")) == ["FoxA1", "Foxy", "xFox_1"]
    assert names(site.get("/api/players?name=x_")) == ["xFox_1"]
    assert site.get("/api/players?name=%25") == site.get("/api/players?name=%F0%9F%A6%8A") == []
    page = site.get("/players?name=ox")
    assert 'value="ox"' in page and 'href="/players/Foxy"' in page
    assert 'value="&#34;zed"' in site.get("/players?name=%22zed", 404)
    assert "History" in site.get("/players?name=fo")


def test_a_trailing_slash_changes_nothing(site):
    keep(site.store, *duel())
    for path in ("/rounds", "/rounds/1", "/leaderboard", "/players/Bob", "/games/spleef", "/live"):
        assert site.get(f"{path}/") == site.get(path)
    assert site.get("/api/rounds/1/") == site.get("/api/rounds/1")
    assert site.get("/api") == site.get("/api/")


def test_every_row_and_page_says_whether_it_counts(site):
    cut_off = Round("Alice", "Bob", "Cy").kill("Bob", by="Alice").end(Outcome.INTERRUPTED)
    keep(site.store, *duel(), *cut_off, *duel(mode="spleef"), *duel(bots=["Bob"]), *duel())
    site.store.void(5).result()
    keep(site.store, *Round("Alice", "Bob", "Cy").kill("Alice"))
    rows = [words(row) for row in site.get("/players/Alice").split("<tr")[:1:-1]]
    notes = [re.findall(r"Not counted:? \w+|Counts only for that game", row) for row in rows]
    assert notes == [
        *([], ["Not counted: interrupted"], ["Counts only for that game"]),
        *(["Not counted: practice"], ["Not counted: voided"], ["Not counted yet"]),
    ]
    assert site.get("/api/players/Alice")["rounds"] == 1
    pages = [words(site.get(f"/rounds/{number}")) for number in range(1, 6)]
    assert ["towards no leaderboard" in each for each in pages] == [False, True, False, True, True]
    assert "not towards the Hunger Games totals" in pages[2]
    assert "wins" not in pages[4] and pages[4].startswith("Round 5: Voided")
    assert "#5 Voided Not counted: voided" in words(site.get("/rounds"))


@pytest.mark.parametrize(("count", "spread"), [(24, 0), (64, 80), (200, 20)])
def test_no_death_marker_covers_another(site, count, spread):
    random, game = Random(count), Round(*(f"P{n}" for n in range(count)), picture=None)
    for number in range(1, count):
        game.kill(f"P{number}", where=[random.uniform(-spread, spread) for _ in "xyz"], after=1)
    *_, ended = game.end()
    keep(site.store, game.results[0], ended)
    marker = r'class="death"[^>]*translate\((\S+) (\S+)\).*?r="(.*?)"'
    found = [tuple(map(float, each)) for each in re.findall(marker, site.get("/rounds/1"), re.S)]
    assert len(found) == count - 1
    assert all(max(abs(x), abs(y)) + radius <= 500 for x, y, radius in found)
    assert all(math.dist(a[:2], b[:2]) > 2 * a[2] for a, b in combinations(found, 2))


def test_team_mates_markers_have_numbers_of_their_own_and_names(site):
    teams = {"Al": "Reds", "Bo": "Reds", "Cy": "Reds", "Di": "Blues"}
    keep(site.store, *in_teams(Round(*teams).kill("Cy").kill("Bo").kill("Di").end(), teams, "Reds"))
    assert "1 Cy 2 Bo 3 Di Deaths, in their order" in words(site.get("/rounds/1"))


@pytest.mark.parametrize(
    ("joining", "host", "shown"),
    [
        (Joining("play.example:25570", 25565), "www.example", "type play.example:25570"),
        (Joining(port=25565, versions=["26.1"]), "hg.lan:8080", "type hg.lan For versions 26.1"),
        (Joining(port=25566), "[::1]:8080", "type [::1]:25566"),
        (Joining(), "www.example", "Ask its staff for the address"),
    ],
)
def test_the_home_page_says_how_to_join(site, joining, host, shown):
    site.joining = joining
    page = words(site.get("/", headers={"Host": host}))
    assert "Minecraft: Java Edition server" in page and shown in page


@pytest.mark.parametrize("address", ["https://hg.example", "hg.example:99999", "hg example", "::1"])
def test_a_public_address_is_what_players_can_type(address):
    for typed in ("hg.example", "hg.example:25566", "[::1]:25566", "10.0.0.5", None):
        assert ServerSettings(public_address=typed).public_address == typed
    with pytest.raises(ValueError, match="public_address"):
        ServerSettings(public_address=address)


def test_pages_show_a_maps_title_while_addresses_and_json_keep_its_name(site):
    site.map_title = {"flat": "The <Plain>"}.get
    hold_a_cup(site.store)
    site.live = LiveRound("fight", 2, mode=HUNGER_GAMES, map="flat")
    for path in ("/", "/rounds/1", "/maps/flat", "/tournaments/Cup"):
        page = site.get(path)
        assert "The &lt;Plain&gt;" in page and "flat" not in words(page), path
    assert 'href="/maps/flat"' in site.get("/rounds/1")
    assert site.get("/api/rounds/1")["map"] == site.get("/api/maps/flat")["name"] == "flat"


def test_a_tournaments_page_has_its_multipliers_and_why_a_round_is_not_counted(site):
    hold_a_cup(site.store)
    page = words(site.get("/tournaments/Cup"))
    assert "Multipliers, round by round: 1, 2." in page and "Not counted" not in page
    first = site.get("/api/tournaments/Cup")["rounds"][0]
    keep(site.store, RoundVoided(UUID(first["uid"]), NOON))
    assert "Not counted: voided" in words(site.get("/tournaments/Cup"))


def test_tournaments_seasons_and_the_disqualified(on_both):
    site = on_both
    assert "No tournament has been held yet" in site.get("/tournaments")
    keep(site.store, *duel("Old", "Older"))
    end = hold_a_cup(site.store)
    cup = site.get("/api/tournaments/cup")
    assert [(e["name"], e["points"]) for e in cup["standings"]] == [("Al", 31), ("Bo", 4.5)]
    page = site.get("/tournaments/Cup")
    assert "1 A Al 31 2 1 11 20" in words(page) and "Bo -1.5 points: &lt;late&gt;" in words(page)
    assert 'class="running"' in page and "SecretMod" not in page + str(cup)
    end()
    assert "Al won Cup" in words(site.get("/tournaments/Cup"))
    assert re.findall(r'href="(/\w+s/\w+)"', site.get("/tournaments")) == [
        "/tournaments/Cup",
        "/seasons/Winter",
    ]
    assert names(site.get("/api/seasons/winter")) == ["Al", "Bo"]
    assert "Old" in names(site.get("/api/leaderboard"))
    assert 'href="/seasons/Winter?sort=kills"' in site.get("/leaderboard?sort=kills")
    assert "Season Winter" in site.get("/seasons/Winter")
    for path in ("/tournaments/no", "/tournaments/%00", "/seasons/no", "/maps/FLAT", "/maps/%00"):
        site.get(path, 404)
    page = words(site.get("/rounds/3"))
    assert "Al wins" in page and re.search("Al .* Cy Disqualified", page)
    assert "Not counted: disqualified" in site.get("/players/Cy")
    assert [e["disqualified"] for e in site.get("/api/rounds/3")["players"]] == [False, True]
