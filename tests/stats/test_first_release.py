"""first_release/ holds six rounds as release 0.1.0 stored them, in each of its formats.

Users have such files, so never change these: add a migration, or a version of the journal.
"""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
import sqlalchemy as sa

from hungergames.core.players import offline_uuid
from hungergames.core.rankings import BestRound
from hungergames.stats.reports import ArenaLayout, PictureFrame
from tests.stats.services import PASSWORD, program
from tests.stats.support import NOON, Storage, duel, keep, seen

SAMPLES = Path(__file__).with_name("first_release")


def restore_journal(storage, samples=SAMPLES):
    storage.journal().parent.mkdir()
    shutil.copy(samples / "journal.jsonl", storage.journal())


def restore_database(storage, samples=SAMPLES):
    url = storage.engine.url
    if url.get_backend_name() == "sqlite":
        with closing(sqlite3.connect(url.database)) as database:
            database.executescript((samples / "sqlite.sql").read_text(encoding="utf-8"))
    else:
        login = ["--no-defaults", "-h127.0.0.1", f"-P{url.port}", "-ugame", f"-p{PASSWORD}"]
        dump = (samples / "mariadb.sql").read_bytes()
        subprocess.run([program("mariadb"), *login, url.database], input=dump, check=True)


@pytest.mark.parametrize("restore", [restore_journal, restore_database])
def test_its_results_are_read_and_added_to(storage, restore):
    restore(storage)
    store = keep(storage.store(), seen("Alice", 600))
    reports = store.browse(lambda db: [db.round(number) for number in range(1, 7)]).result()
    assert [(r.mode, r.map, r.outcome, r.winner or r.winning_team, r.days) for r in reports] == [
        ("hunger_games", "flat", "win", "Alice", None),
        ("zombie_event", "🏝", "win", "Builders", None),
        ("siege", "settlement", "loss", None, 7),
        *(("hunger_games", "flat", end, None, None) for end in ("draw", "ended", "interrupted")),
    ]
    assert [report.stats for report in reports] == [{}, {}, {"days": 7}, {}, {}, {}]
    assert store.best_rounds("siege", "days", 9).result() == [BestRound(3, 7, ("Bob",))]
    first, event = reports[:2]
    assert (first.started_at, first.ended_at) == (NOON, NOON + timedelta(seconds=30))
    assert first.arena == ArenaLayout(0.5, 0.5, 100, 40, PictureFrame(-1, -1, 3, 3))
    assert store.browse(lambda db: db.picture(1)).result() == b"\xff\xfe\xfd"
    alice, bob = first.players
    assert (alice.kills, alice.won, alice.placement, alice.seconds_alive) == (1, True, 1, 30)
    assert (bob.deaths, bob.death_cause, bob.killer) == (1, "player_attack", "Alice")
    assert (bob.death_x, bob.death_y, bob.death_z) == (-31.25, 64, 17.75)
    sides = [(player.name, player.team, player.is_bot) for player in event.players]
    assert sides == [("Zoë", "Builders", False), ("Bot", "Zombies", True)]
    assert store.permissions_of(offline_uuid("Alice")) == {"crown"}
    assert storage.sql("SELECT command, state FROM prize_commands") == [("say Alice", "pending")]

    keep(store, *duel())
    totals = storage.sql("SELECT name, rounds, wins FROM leaderboard ORDER BY name")
    assert totals == [("Alice", 4, 2), ("Bob", 2, 0)]


@pytest.mark.parametrize("release", ["first_release", "second_release"])
def test_a_released_database_is_migrated_to_the_layout_of_a_new_one(storage, request, release):
    """Fails if a migration that users have already run is edited."""
    is_sqlite = storage.url.startswith("sqlite")
    url = f"{storage.url}.new" if is_sqlite else request.getfixturevalue("mariadb").new_database()
    restore_database(storage, SAMPLES.with_name(release))
    with closing(Storage(url, storage.folder)) as new:
        keep(storage.store("old"))
        keep(new.store("new"))
        assert layout(storage) == layout(new)


@pytest.mark.parametrize(
    "damage",
    [
        lambda end, prize: [end, prize[:-9]],
        lambda end, prize: [end, prize[:9]],
        lambda end, prize: [end.replace(b'"outcome"', b'"outcomf"'), prize],
        lambda end, prize: [b"\0" + end[1:], prize],
    ],
)
def test_its_journal_gives_a_win_and_its_prize_together_or_neither(on_sqlite, damage):
    *before, end, prize = (SAMPLES / "journal.jsonl").read_bytes().split(b"\n")[:6]
    on_sqlite.journal().parent.mkdir()
    on_sqlite.journal().write_bytes(b"\n".join(before + damage(end, prize)))
    keep(on_sqlite.store()).close()
    assert on_sqlite.sql("SELECT outcome FROM rounds") == [("interrupted",)]
    assert on_sqlite.sql("SELECT * FROM player_permissions") == []
    kept = on_sqlite.journal().with_name("journal-damaged.jsonl").read_bytes()
    assert kept.strip().split(b"\n") == damage(end, prize)


@pytest.mark.parametrize(
    ("was", "state"),
    [
        ("attempts = 1", "unconfirmed"),
        ("state = 'delivered', reply = 'No player was found'", "failed"),
        ("state = 'delivered', reply = ''", "delivered"),
    ],
)
def test_a_command_that_it_may_have_sent_is_left_to_staff(storage, was, state):
    restore_database(storage)
    storage.sql(f"UPDATE prize_commands SET {was}")
    keep(storage.store())
    assert storage.sql("SELECT state FROM prize_commands") == [(state,)]


def layout(storage):
    inspector = sa.inspect(storage.engine)
    parts = (
        inspector.get_columns,
        inspector.get_pk_constraint,
        inspector.get_foreign_keys,
        inspector.get_indexes,
        inspector.get_unique_constraints,
    )
    tables = {name: [repr(part(name)) for part in parts] for name in inspector.get_table_names()}
    return tables | {
        name: inspector.get_view_definition(name) for name in inspector.get_view_names()
    }
