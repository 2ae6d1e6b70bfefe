"""second_release/ holds a cup and three more rounds as release 0.2.0 stored them.

Users have such files, so never change these: add a migration, or a version of the journal.
"""

from pathlib import Path

import pytest

from hungergames.core.players import offline_uuid
from hungergames.core.tournaments import Scoring
from tests.stats.support import duel, keep
from tests.stats.test_first_release import restore_database, restore_journal

SAMPLES = Path(__file__).with_name("second_release")


@pytest.mark.parametrize("restore", [restore_journal, restore_database])
def test_its_results_are_read_and_added_to(storage, restore):
    restore(storage, SAMPLES)
    store = keep(storage.store())
    reports = store.browse(lambda db: [db.round(number) for number in range(1, 7)]).result()
    assert [(r.mode, r.outcome, r.winner, r.voided) for r in reports] == [
        ("hunger_games", "win", "A", False),
        ("hunger_games", "cancelled", None, True),
        ("hunger_games", "win", "C", False),
        ("zombie_event", "ended", None, False),
        ("spleef", "win", "A", False),
        ("hunger_games", "win", "A", True),
    ]
    first, spleef = reports[0], reports[4]
    assert first.seconds == 3.65
    assert [(e.seconds, e.name, e.cause, e.killer, e.alive) for e in first.timeline] == [
        (1.5, "B", "generic", "A", 3),
        (2, "B", None, None, 4),
        (2.55, "D", "disqualified", None, 3),
        (3.1, "B", "generic", "C", 2),
        (3.6, "C", "generic", "A", 1),
    ]
    assert [each.name for each in first.players if each.disqualified] == ["D"]
    assert (spleef.stats, spleef.players[0].stats) == ({"depth": 2.5}, {"blocks": 7})
    prizes = {"hungergames.participant", "hungergames.winner", "spleef.winner"}
    held = "SELECT permission FROM player_permissions WHERE player_uuid = "
    assert {name for (name,) in storage.sql(f"{held}'{offline_uuid('A')}'")} == prizes
    due = "SELECT command, state FROM prize_commands WHERE kind = 'winner' ORDER BY id"
    assert storage.sql(due) == [("pay A", "pending"), ("pay C", "pending")]

    keep(store, *duel("B", "A"))
    totals = storage.sql("SELECT name, rounds, wins FROM leaderboard ORDER BY name")
    assert totals == [("A", 3, 1), ("B", 2, 1), ("C", 2, 1)]


def test_its_tournament_and_season(storage):
    restore_database(storage, SAMPLES)
    store = keep(storage.store())
    cup = store.latest_tournament().result()
    assert (cup.name, cup.is_over, cup.scoring) == (
        "Spring",
        True,
        Scoring((10, 6, 5), 2, (1, 1.5)),
    )
    assert [(each.name, each.points, each.is_cut) for each in cup.standings] == [
        *(("C", 28.5, False), ("A", 23, False), ("B", 5, True))
    ]
    assert [(each.reason, each.by) for each in cup.corrections] == [("lost to a bug", "A")]
    season, leaders = store.season_top("winter").result()
    assert (season.name, sorted(each.name for each in leaders)) == ("Winter", ["A", "B", "C"])

    store.void(3).result()  # the stored prize passes to the new champion
    crowns = "SELECT command, state FROM prize_commands WHERE kind = 'champion' ORDER BY id"
    assert storage.sql(crowns) == [("crown C", "cancelled"), ("crown A", "pending")]


def test_its_journal_puts_rounds_into_their_tournament(on_sqlite):
    restore_database(on_sqlite, SAMPLES)
    for table in ("tournament_rounds", "round_players", "rounds"):
        on_sqlite.sql(f"DELETE FROM {table}")
    restore_journal(on_sqlite, SAMPLES)
    cup = keep(on_sqlite.store()).latest_tournament().result()
    assert [each.counts for each in cup.rounds] == [True, False, True]
