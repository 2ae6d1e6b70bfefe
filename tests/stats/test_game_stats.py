"""A game's own stats, from the journal to the tables and back."""

import json
import math
import zlib
from dataclasses import replace
from types import MappingProxyType

import pytest

from hungergames.core.results import Outcome
from hungergames.stats import journal_format
from tests.stats.support import Round, duel, in_teams, keep


def stats_of(store, number=1):
    report = store.browse(lambda db: db.round(number)).result()
    return report.stats, {player.name: player.stats for player in report.players}


def test_a_later_record_replaces_them_and_whole_numbers_stay_whole(storage):
    game = Round("Al", "Bo").score("Al", blocks=1, jumps=2).score("Bo", blocks=3).score(old=1)
    store = keep(storage.store(), *game)
    assert stats_of(store) == ({"old": 1}, {"Al": {"blocks": 1, "jumps": 2}, "Bo": {"blocks": 3}})
    game.score("Al", big=2**53, blocks=4.0, part=0.1).score("Bo").score(floors=-2).end()
    expected = {"floors": -2}, {"Al": {"big": 2**53, "blocks": 4, "part": 0.1}, "Bo": {}}
    assert repr(stats_of(keep(store, *game))) == repr(expected)
    assert stats_of(keep(store, *reversed(game.results))) == expected


def test_a_round_that_is_cut_off_keeps_its_last_ones(storage):
    keep(storage.store(), *Round("Al").score("Al", blocks=1).score(days=2)).close()
    assert stats_of(storage.store()) == ({"days": 2}, {"Al": {"blocks": 1}})
    assert storage.sql("SELECT outcome, days FROM rounds") == [("interrupted", 2)]


def test_what_the_database_would_refuse_costs_no_result(storage, caplog):
    wrong = {"nan": math.nan, "far": math.inf, "x" * 33: 1, "Good": 2, "good": 3}
    game = Round("Al", "Bo").score("Al", **wrong).score(**wrong, days=1e12)
    game.kill("Bo", cause="c" * 300).end()
    store = keep(storage.store(), *in_teams(game, {"Al": "🏝" * 300, "Bo": "b"}, "b"))
    assert stats_of(store) == ({"days": 10**12, "good": 3}, {"Al": {"good": 3}, "Bo": {}})
    assert "left out: 'nan' is nan" in caplog.text
    assert storage.sql("SELECT outcome, days FROM rounds") == [("win", None)]
    labels = storage.sql("SELECT team, death_cause FROM round_players ORDER BY deaths")
    assert labels == [("🏝" * 255, None), ("b", "c" * 255)]


def test_sums_too_large_to_hold_break_no_leaderboard(storage):
    games = [Round("Al", mode="idle").score("Al", gold=1e308).end() for _ in range(2)]
    store = keep(storage.store(), *games[0], *games[1])
    assert 1e308 <= store.best_players("idle", "gold", 1).result()[0].value < math.inf


def test_they_go_when_their_round_is_deleted(on_mariadb):
    keep(on_mariadb.store(), *Round("Al").score("Al", blocks=1).score(floors=2).end())
    on_mariadb.sql("DELETE FROM rounds")
    assert (
        on_mariadb.sql("SELECT stat FROM round_stats UNION SELECT stat FROM round_player_stats")
        == []
    )


@pytest.mark.parametrize(("days", "stats"), [(7, {"days": 7}), (0, {"days": 0}), (None, {})])
def test_days_in_an_older_record_become_a_stat(days, stats):
    ended = duel().end(Outcome.LOSS).results[-1]
    line = json.loads(journal_format.encode(ended))
    del line["crc32"], line["result"]["stats"]
    line["result"]["days"] = days
    rest = json.dumps(line).encode()[:-1]
    checked = b'%s,"crc32":"%08x"}' % (rest, zlib.crc32(rest))
    assert journal_format.decode(checked) == replace(ended, stats=stats)


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_a_read_only_mapping_is_journalled_too():
    ended = replace(duel().results[-1], stats=MappingProxyType({"laps": 2}))
    assert journal_format.decode(journal_format.encode(ended)).stats == {"laps": 2}


def test_winners_have_a_team_only_if_they_share_it(storage):
    *before, ended = in_teams(Round("Al", "Bo").end(), {"Al": "Reds", "Bo": "Blues"}, "Reds")
    both = tuple(replace(standing, won=True) for standing in ended.standings)
    store = keep(storage.store(), *before, replace(ended, standings=both))
    [summary] = store.browse(lambda db: db.recent_rounds(None, 9)).result()
    assert (summary.winning_team, summary.winners) == (None, ("Al", "Bo"))
