from dataclasses import replace

from hungergames.core.live import Elimination, LiveRound
from tests.stats.support import Round, in_teams, keep, siege
from tests.web.test_site import words


def test_a_siege_is_shown_by_its_days_and_defenders(site):
    keep(site.store, *siege(7, "Ann", "Bob"), *siege(1, "Cy")[:-1])
    page = words(site.get("/rounds/1"))
    assert "7 days survived Players 2 Result Lost Length 7:00" in page
    assert "Defenders Player Played A Ann 7:00 B Bob 7:00" in page
    assert "Kills" not in page and "Placings" not in page
    assert "In progress" in words(site.get("/rounds/2"))
    assert "#1 7 days survived Siege" in words(site.get("/rounds"))


def test_a_live_siege_tells_its_day(site):
    site.live = LiveRound(
        "playing", 1, "settlement", alive=(("Ann", 0),), figures={"day": 4}, mode="siege"
    )
    page = words(site.get("/live"))
    assert "Day 4 of the siege" in page and "Defenders A Ann" in page
    assert [site.get("/api/live")[key] for key in ("day", "zombies")] == [4, None]
    site.live = replace(site.live, phase="results")
    assert "The siege is over, on day 4" in words(site.get("/live"))


def test_a_round_of_teams_names_them(site):
    teams = {"Al": "Reds", "Bo": "Blues", "Cy": "Reds"}
    game = Round(*teams).kill("Cy", by="Bo").kill("Bo", by="Al").end()
    keep(site.store, *in_teams(game, teams, "Reds"))
    page = words(site.get("/rounds/1"))
    assert page.startswith("Round 1: Reds wins") and "Reds wins Players 3 Teams 2" in page
    assert "1 A Al Reds 1 1:00 1 C Cy Reds 0 0:30 2 B Bo Blues" in page
    assert "Reds won" in words(site.get("/rounds"))
    assert site.get("/api/rounds")[0]["winning_team"] == "Reds"

    alive = tuple((name, 0) for name in teams)
    site.live = LiveRound("playing", 3, alive=alive, mode="hunger_games", teams=teams)
    page = words(site.get("/live"))
    assert "2 teams still standing" in page and "Bo Blues" in page
    assert site.get("/api/live")["alive"][1]["team"] == "Blues"


def test_a_zombie_event_has_words_of_its_own(site):
    placing = LiveRound("placing", 2, alive=(("Al", 0),), mode="zombie_event")
    playing = replace(placing, phase="playing", figures={"zombies": 1})
    for live, heading in (
        (placing, "The players take their places"),
        (playing, "1 builder against 1 zombie"),
        (replace(playing, phase="results", winner="Builders"), "Builders win Online"),
    ):
        site.live = live
        page = words(site.get("/live"))
        assert heading in page
        assert not any(word in page for word in ("tribute", "cannon", "Alive", "Kill feed"))

    teams = {"Al": "Builders", "Bo": "Zombies"}
    keep(site.store, *in_teams(Round(*teams, mode="zombie_event").end(), teams, "Builders"))
    assert "Builders win Players 2" in words(site.get("/rounds/1"))
    assert "Builders won" in words(site.get("/rounds"))
    assert "lost Zombie event" in words(site.get("/players/Bo"))


def test_an_infection_is_called_so_on_every_page(site):
    teams = {"Al": "Builders", "Bo": "Zombies"}
    game = Round(*teams, mode="zombie_event").kill("Al", by="Bo", cause="infected").end()
    keep(site.store, *in_teams(game, teams, "Zombies"))
    feed, figures = (Elimination(30, "Al", "infected", "Bo"),), {"zombies": 2}
    site.live = LiveRound("playing", 2, eliminations=feed, mode="zombie_event", figures=figures)
    for path in ("/live", "/rounds/1", "/players/Al"):
        assert "was infected by Bo" in words(site.get(path))
    assert words(site.get("/rounds/1")).startswith("Round 1: Zombies win ·")
    assert [site.get("/api/live")[key] for key in ("day", "zombies")] == [None, 2]
