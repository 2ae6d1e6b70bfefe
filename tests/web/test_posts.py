"""Which posts several rounds of several games get."""

import gc
import weakref
from dataclasses import replace
from random import Random

import pytest

from hungergames.core.game_info import GameInfo
from hungergames.core.results import Outcome, RoundVoided
from hungergames.core.text import Message
from hungergames.web.posts import MAX_REMEMBERED, Posts
from tests.games.kit import defaults
from tests.stats.support import NOON, PICTURE, Round, duel, in_teams, interleaved, siege
from tests.web.games import GAMES

LAST_ROUND = "Staff have cancelled the last round. Its result does not count."


def posts(*results, games=GAMES):
    sent = []
    writer = Posts(
        lambda: games, defaults().messages.render, lambda post: sent.append(post) or True
    )
    for result in results:
        writer.record(result)
    return [(post.title, *post.text.splitlines()) for post in sent]


def void(game):
    return RoundVoided(game.uid, NOON)


def test_any_game_is_posted_with_its_name_and_stats():
    game = Round("Al", "Bo", mode="spleef").kill("Bo").score(floors=2.0, pace=1 / 3).end()
    assert posts(*game) == [
        (
            "Hunger Games: Spleef",
            "**Al** won!",
            "Map: flat | Length: 0:30 | Players: 2 | Kills: 0",
            "Floors left: **2**",
            "Pace: **0.33**",
            "",
            "**#1** Al",
            "**#2** Bo",
        )
    ]
    assert posts(*game, games={})[0][0] == "Hunger Games: spleef"
    assert posts(*duel(), games={})[0][0] == "Hunger Games"


def test_each_round_gets_the_post_that_it_would_get_alone():
    games = [
        list(duel(map="one")),
        list(duel("Cy", "Di", map="two", mode="spleef", at=NOON.replace(hour=3))),
        siege(7, "Ann"),
        list(Round("Eve", map="three").end(Outcome.CANCELLED)),
    ]
    alone = sorted(post for game in games for post in posts(*game))
    assert len(alone) == 3
    for seed in range(50):
        turns = [each for game in games for each in [iter(game)] * len(game)]
        Random(seed).shuffle(turns)
        assert sorted(posts(*map(next, turns))) == alone


def test_a_voided_round_is_named_unless_it_is_plainly_the_last():
    one, other = duel(map="one"), duel("Cy", "Di", map="two", mode="spleef")
    named = (
        "Hunger Games",
        "Staff have cancelled the round on one that ended at <t:1777636830:T>."
        " Its result does not count:",
        "> **Alice** won!",
    )
    start = other.results[0]
    assert posts(*one, void(one), void(one))[1:] == [("Hunger Games", LAST_ROUND)]
    assert posts(*one, *other, void(one))[-1] == named
    assert posts(*one, start, void(one))[-1] == posts(start, *one, void(one))[-1] == named
    both = posts(*interleaved(one, other), void(other), void(one))
    assert both[2:] == [("Hunger Games: Spleef", LAST_ROUND), named]


def test_a_round_that_is_voided_while_it_runs_is_not_posted():
    *running, end = game = duel()
    assert posts(*running, void(game), end) == []


def test_a_games_own_headline_takes_the_latest_stats():
    *before, end = Round("Al", mode="siege").score(days=3).end(Outcome.LOSS)
    [post] = posts(*before, replace(end, stats={}))
    assert post[:2] == ("Hunger Games: Siege", "The siege is over. Days survived: **3**")


@pytest.mark.parametrize(
    ("key", "lacking"),
    [("discord.siege", "days"), ("no.such", "no.such"), ("stats.top_line", "wins")],
)
def test_a_headline_that_cannot_be_filled_gives_way_to_the_usual_one(caplog, key, lacking):
    games = {"race": GameInfo("race", "Race", post=Message(key))}
    assert posts(*duel(mode="race"), games=games)[0][1] == "**Alice** won!"
    assert "post of race lacks" in caplog.text and lacking in caplog.text


def test_a_plugins_texts_stay_text():
    games = {"race": GameInfo("race", "[a](b)\n", stats={"laps": "@everyone"})}
    [post] = posts(*Round("Al", mode="race").score(laps=1).end(), games=games)
    assert (post[0], post[3]) == (r"Hunger Games: \[a\]\(b\)", r"\@everyone: **1**")


def test_winners_of_different_teams_are_no_team():
    *before, end = in_teams(Round("Al", "Bo").end(), {"Al": "Reds", "Bo": "Blues"}, "Reds")
    standings = tuple(replace(each, won=True) for each in end.standings)
    assert posts(*before, replace(end, standings=standings))[0][1] == "**Al, Bo** won!"


def test_nothing_is_kept_for_ever():
    posted, stuck = duel(), duel()
    later = [each for _ in range(MAX_REMEMBERED) for each in (*duel(), *Round("Al"))]
    sent = posts(*posted, stuck.results[0], *later, void(posted), stuck.results[-1])
    assert len(sent) == 1 + MAX_REMEMBERED

    writer, picture = Posts(dict, defaults().messages.render, bool), replace(PICTURE)
    writer.record(*Round("Al", picture=picture))
    picture = weakref.ref(picture)
    gc.collect()
    assert picture() is None
