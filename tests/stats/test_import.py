"""`hungergames db import`, and a start on a new database beside the old file."""

import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from hungergames.cli.main import app
from hungergames.core.players import offline_uuid
from hungergames.stats import schema
from tests.rcon.double import RconDouble
from tests.stats.services import until
from tests.stats.support import Round, Storage, duel, keep, seen
from tests.stats.test_first_release import restore_database

ALICE = offline_uuid("Alice")
COMMANDS = "SELECT command, state FROM prize_commands ORDER BY id"


@pytest.fixture
def old(tmp_path):
    """The default database of the data folder that `storage` uses too."""
    (tmp_path / "data").mkdir()
    with closing(Storage(f"sqlite:///{tmp_path}/data/hungergames.db", tmp_path)) as storage:
        storage.file = tmp_path / "data" / "hungergames.db"
        yield storage


def run(target, file, status=0):
    folders = ["--config", str(target.folder / "config"), "--data", str(target.folder / "data")]
    result = CliRunner().invoke(
        app,
        ["db", "import", str(file), *folders],
        env={"HG_DATABASE_URL": target.url},
        catch_exceptions=False,
    )
    assert result.exit_code == status, result.output
    return result.output


def everything(storage):
    with storage.engine.connect() as db:
        return {
            name: db.execute(sa.select(table).order_by(*table.c)).all()
            for name, table in schema.metadata.tables.items()
        }


def test_the_first_releases_file_is_copied_whole_once_and_left_as_it_was(old, storage):
    restore_database(old)
    old.sql(f"INSERT INTO player_permissions VALUES ('{ALICE}', 'gift', '2026-01-01', NULL)")
    old.sql("DELETE FROM round_players WHERE round_id = 4")
    old.sql("DELETE FROM rounds WHERE id = 4")
    before = old.file.read_bytes()
    assert "rounds 5" in run(storage, old.file)
    assert old.file.read_bytes() == before
    keep(old.store()).close()
    filled = {name for name, rows in everything(old).items() if rows}
    assert filled >= {
        "rounds",
        "round_stats",
        "arena_pictures",
        "prize_commands",
        "prize_permissions",
    }
    assert everything(storage) == everything(old)

    storage.sql("DELETE FROM player_permissions WHERE permission = 'gift'")
    copied = everything(storage)
    assert "there already: 5" in run(storage, old.file)
    assert everything(storage) == copied


def test_it_joins_what_the_database_has_and_the_start_stops_warning(old, storage, caplog):
    keep(old.store(), seen("Alice"), *duel().award("Alice", "crown", "cape"), *duel()).close()
    renamed = seen("Alicia", 60, ALICE)
    store = keep(storage.store(), renamed, *duel().award("Alice", "crown"))
    assert "hungergames.db is ignored, and holds 2 rounds" in caplog.text
    assert "Round 1 is now 2, and so on up to 2, which is now 3" in run(storage, old.file)
    assert storage.sql("SELECT name, wins FROM leaderboard WHERE wins") == [("Alicia", 3)]
    assert store.void(2).result()
    assert store.permissions_of(ALICE) == {"crown"}
    store.close()
    caplog.clear()
    keep(storage.store())
    assert "ignored" not in caplog.text


def test_a_games_own_stats_follow_their_round_to_its_new_number(old, storage):
    game = Round("Alice", "Bob", mode="spleef").score("Bob", blocks=2.5).score(floors=3).end()
    keep(old.store(), *game).close()
    store = keep(storage.store(), *duel())
    run(storage, old.file)
    run(storage, old.file)
    report = store.browse(lambda db: db.round(2)).result()
    assert report.stats == {"floors": 3}
    assert [player.stats for player in report.players] == [{}, {"blocks": 2.5}]


def test_only_commands_that_never_ran_are_sent_and_only_once(old, storage):
    states = ["delivered", "sending", "unconfirmed", "failed", "pending"]
    keep(old.store(), *duel().award("Alice", commands=states)).close()
    old.sql("UPDATE prize_commands SET state = command, attempts = command <> 'pending'")
    with closing(RconDouble()) as main_server:
        keep(storage.store(prize_server=main_server))
        run(storage, old.file)
        until(lambda: storage.sql(COMMANDS)[-1] == ("pending", "delivered"))
        run(storage, old.file)
        assert storage.sql(COMMANDS)[1::3] == [("sending", "unconfirmed"), ("pending", "delivered")]
    assert main_server.commands == ["pending"]


def test_a_second_import_learns_what_the_old_server_has_sent_since(old, storage):
    keep(old.store(), *duel().award("Alice", commands=["pay"])).close()
    run(storage, old.file)
    old.sql("UPDATE prize_commands SET state = 'delivered', attempts = 1")
    run(storage, old.file)
    assert storage.sql(COMMANDS) == [("pay", "delivered")]


def test_a_round_that_a_crash_left_in_the_journal_does_not_pay_again(old, storage):
    game = Round("Alice", "Bob").award("Alice", commands=["pay"], kind="participation")
    store = keep(old.store(), *game)
    journal = old.journal().read_bytes()
    store.close()
    old.sql("UPDATE prize_commands SET state = 'delivered', attempts = 1")
    old.journal().write_bytes(journal)
    keep(storage.store())
    assert storage.sql(COMMANDS) == [("pay", "delivered")]


def test_an_import_that_is_cut_off_leaves_no_half_round_and_can_be_finished(old, on_sqlite):
    keep(old.store(), *duel(), *duel().award("Alice", commands=["pay"])).close()
    keep(on_sqlite.store("new")).close()
    on_sqlite.sql(
        "CREATE TRIGGER full BEFORE INSERT ON prize_commands BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    assert "full" in run(on_sqlite, old.file, status=1)
    assert on_sqlite.sql("SELECT id FROM rounds") == [(1,)]
    on_sqlite.sql("DROP TRIGGER full")
    run(on_sqlite, old.file)
    assert everything(on_sqlite) == everything(old)


def test_results_that_are_only_in_the_write_ahead_log_come_too(old, on_sqlite, tmp_path):
    restore_database(old)
    with closing(sqlite3.connect(old.file)) as released:
        released.executescript("PRAGMA journal_mode = WAL; UPDATE rounds SET map = 'late'")
        crashed = shutil.copytree(old.file.parent, tmp_path / "crashed")
    run(on_sqlite, crashed / old.file.name)
    assert on_sqlite.sql("SELECT DISTINCT map FROM rounds") == [("late",)]


def test_a_wrong_file_is_refused_with_the_cause(old, on_sqlite, caplog):
    store = keep(old.store(), *duel())
    assert "A server is running on" in run(on_sqlite, old.file, status=1)
    store.close()
    assert "is the configured database" in run(old, old.file, status=1)
    old.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "a newer release" in run(on_sqlite, old.file, status=1)
    old.file.write_bytes(b"")
    assert "no database of this program" in run(on_sqlite, old.file, status=1)
    old.file.write_text("-- MariaDB dump\n" * 99)
    assert "not a database" in run(on_sqlite, old.file, status=1)
    keep(on_sqlite.store(), *duel())
    assert "hungergames.db cannot be read" in caplog.text
