"""A game's best rounds and players."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from hungergames.core.rankings import BestPlayer, BestRound
from hungergames.core.results import Outcome
from hungergames.stats import rankings
from hungergames.stats.archive import Archive
from tests.stats.services import PATIENCE
from tests.stats.support import Round, duel, interleaved, keep, siege


def test_rounds_rank_by_the_stat_then_by_which_was_first(storage):
    running = Round("Eve", mode="siege").score(days=50)
    other_game = Round("Hal", mode="farm").score(days=60).end()
    ended = [*(rest := siege(9, "Di"))[:-1], replace(rest[-1], outcome=Outcome.ENDED)]
    played = siege(3, "Ann"), siege(9, "Cy", "Bob"), ended, siege(0, "Flo"), siege(20, "Gus")
    store = keep(storage.store(), *(result for each in played for result in each), *duel())
    keep(store, *running, *other_game).void(5).result(PATIENCE)
    best = [BestRound(2, 9, ("Bob", "Cy")), BestRound(3, 9, ("Di",)), BestRound(1, 3, ("Ann",))]
    assert repr(store.best_rounds("siege", "days", 10).result()) == repr(best)  # 9, not 9.0
    assert store.best_rounds("siege", "days", 1).result() == best[:1]


@pytest.mark.parametrize("small_share", [0, 1])  # each of the two ways to sum
def test_players_rank_by_their_sums_over_the_rounds_that_count(storage, monkeypatch, small_share):
    monkeypatch.setattr(rankings, "_SMALL_SHARE", small_share)
    random, store, games = Random(1), storage.store(), []
    sums = {stat: Counter() for stat in ("wins", "kills", "rounds", "blocks")}
    for _ in range(40):
        winner, loser = random.sample(["Al", "bea", "Cy", "Di", "Robo"], 2)
        mode, blocks = random.choice(["spleef", "spleef", "race"]), random.randrange(-4, 9) / 2
        game = Round(winner, loser, bots=["Robo"], mode=mode, picture=None)
        game.score(loser, blocks=blocks, other=1).kill(loser, by=winner)
        outcome = random.choice([*Outcome, Outcome.WIN, None])
        games.append(game.end(outcome) if outcome else game)
        is_void = outcome in (None, Outcome.INTERRUPTED, Outcome.CANCELLED)
        if mode == "spleef" and not is_void and "Robo" not in (winner, loser):
            sums["wins"].update({winner: int(outcome is Outcome.WIN), loser: 0})
            sums["kills"].update({winner: 1, loser: 0})
            sums["rounds"].update([winner, loser])
            sums["blocks"].update({loser: blocks})
    keep(store, *interleaved(*games))
    for stat, expected in sums.items():
        ranked = sorted(expected.items(), key=lambda each: (-each[1], each[0].lower()))
        best = [BestPlayer(name, int(n) if n == int(n) else n) for name, n in ranked]
        assert len(best) > 2
        assert repr(store.best_players("spleef", stat, 9).result()) == repr(best)
        assert store.best_players("spleef", stat, 2).result() == best[:2]
    leaders = store.cached_game_rankings("spleef", 9).result().leaderboard
    assert {each.name: (each.wins, each.stats.get("blocks")) for each in leaders} == {
        name: (wins, sums["blocks"].get(name)) for name, wins in sums["wins"].items()
    }
    assert store.top(9).result() == []


def test_a_question_about_nothing_has_an_empty_answer(storage):
    store = keep(storage.store(), *Round("Al", mode="race").score("Al", laps=1).score(laps=1).end())
    for ask in (store.best_players, store.best_rounds):
        assert len(ask("race", "laps", 1).result()) == 1
        for mode, stat in (("RACE", "laps"), ("race", "laps "), ("race", "x"), ("\udcff", "wins")):
            assert ask(mode, stat, 1).result() == []
        assert ask("race", "laps", 0).result() == ask("race", "laps", -1).result() == []


def test_a_sum_is_kept_until_a_round_of_its_own_game_ends_or_is_voided(on_sqlite, monkeypatch):
    monkeypatch.setattr("hungergames.stats.sum_cache._REST_FACTOR", 1e9)
    asked, best_players = [], Archive.best_players
    monkeypatch.setattr(Archive, "best_players", lambda *a: asked.append(a) or best_players(*a))
    store = keep(on_sqlite.store(), *duel(mode="race"))

    def wins(count=1):
        return store.best_players("race", "wins", count).result()[0].value, len(asked)

    assert wins() == (1, 1)
    keep(store, *duel(mode="spleef"))
    assert wins(5) == (1, 1)
    keep(store, *duel(mode="race"))
    assert wins() == (2, 2)
    store.void(1).result()
    assert wins() == (1, 3)
