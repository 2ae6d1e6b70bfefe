"""Every result arrives exactly once, whatever fails on its way."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import pymysql
import pytest

from hungergames.core.players import offline_uuid
from hungergames.core.results import PrizesAwarded, RoundProgressed, RoundStarted
from hungergames.stats import journal_format
from hungergames.stats.address import database_address
from hungergames.stats.database import Database
from hungergames.stats.store import Store, StoreError
from tests.games.kit import Table
from tests.stats.services import PASSWORD, until
from tests.stats.support import Round, Storage, duel, keep, seen

OUTCOMES = "SELECT outcome FROM rounds ORDER BY id"
DEATHS = "SELECT name FROM round_players JOIN players ON uuid = player_uuid WHERE deaths > 0"


def leave_journal(storage, content, data="data"):
    storage.journal(data).parent.mkdir(exist_ok=True)
    storage.journal(data).write_bytes(content)


def lines(results):
    return b"".join(journal_format.encode(result) + b"\n" for result in results)


def journalled(storage, results):
    return until(
        lambda: all(journal_format.encode(r) in storage.journal().read_bytes() for r in results)
    )


def test_the_journal_holds_a_round_until_it_is_over_and_stored(storage):
    start, kill, end = duel()
    store = keep(storage.store(), start, seen("Cy"), kill)
    until(lambda: storage.journal().read_bytes().split() == lines([start, kill]).split())
    keep(store, end)
    until(lambda: storage.journal().read_bytes() == b"")


@pytest.mark.parametrize(
    ("whole", "part", "outcomes", "deaths"),
    [
        (0, 0.5, [], []),
        (1, 0.01, [("interrupted",)], []),
        (2, 0.99, [("interrupted",)], [("Bob",)]),
        (2, 1.0, [("win",)], [("Bob",)]),
    ],
)
def test_a_journal_cut_off_keeps_every_whole_record(storage, whole, part, outcomes, deaths):
    results = duel().results
    torn = journal_format.encode(results[whole])
    leave_journal(storage, lines(results[:whole]) + torn[: int(len(torn) * part)])
    keep(storage.store(), seen("Cy"))
    assert (storage.sql(OUTCOMES), storage.sql(DEATHS)) == (outcomes, deaths)
    assert storage.sql("SELECT name FROM players WHERE name = 'Cy'")
    until(lambda: storage.journal().read_bytes() == b"")


def test_damage_costs_one_record_and_a_newer_release_none(on_sqlite, caplog):
    start, *rest = duel()
    newer = b'{"version":3,"kind":"player_seen"}'
    leave_journal(on_sqlite, b"\0\xff" + lines([start])[50:] + newer + b"\n" + lines(rest))
    keep(on_sqlite.store()).close()
    assert (on_sqlite.sql(OUTCOMES), on_sqlite.sql(DEATHS)) == ([("win",)], [("Bob",)])
    assert on_sqlite.journal().read_bytes().strip() == newer
    assert "cut off" in caplog.text
    assert "newer release" in caplog.text


def played():
    """What the game itself records for a win."""
    table = Table("Alice", "Bob").release()
    table.kill("Bob", by="Alice")
    table.tick(2)
    return table.results


def test_no_bad_byte_and_no_cut_changes_a_record():
    line = journal_format.encode(end := played()[-1])
    for index, byte in enumerate(line):
        flipped = (line[:index] + bytes([byte ^ bit]) + line[index + 1 :] for bit in (1, 2, 128))
        for damaged in (line[:index], *flipped):
            assert [result for result, _ in journal_format.parse([damaged]).results] in ([], [end])


@pytest.mark.parametrize(
    ("index", "outcome", "prizes"),
    [(0, "win", ["participant", "winner"]), (-1, "interrupted", ["participant"])],
)
def test_a_damaged_record_is_kept_aside_with_its_prizes(on_sqlite, index, outcome, prizes):
    journal = lines(played()).splitlines()
    damaged = journal[index] = journal[index].replace(b"Alice", b"Alicf", 1)
    leave_journal(on_sqlite, b"\n".join(journal))
    store = keep(on_sqlite.store())
    store.close()
    assert on_sqlite.sql("SELECT outcome, mode FROM rounds") == [(outcome, "hunger_games")]
    assert store.permissions_of(offline_uuid("Alice")) == {f"hungergames.{each}" for each in prizes}
    assert on_sqlite.journal().with_name("journal-damaged.jsonl").read_bytes().strip() == damaged

    mended = damaged.replace(b"Alicf", b"Alice").partition(b',"crc32"')[0] + b"}"
    leave_journal(on_sqlite, b"\xef\xbb\xbf" + mended + b"\r\n")  # as Notepad saves it
    keep(on_sqlite.store())
    assert on_sqlite.sql("SELECT name FROM leaderboard WHERE wins") == [("Alice",)]
    assert on_sqlite.sql("SELECT COUNT(*) FROM player_permissions") == [(3,)]


def test_a_damaged_record_stays_in_the_journal_until_it_can_be_kept_aside(on_sqlite):
    leave_journal(on_sqlite, b"damaged\n" + lines(duel()))
    on_sqlite.journal().with_name("journal-damaged.jsonl").mkdir()
    keep(on_sqlite.store()).close()
    assert b"damaged" in on_sqlite.journal().read_bytes()


ENDLESS_ROUNDS = """
import pathlib, sys, time
from tests.stats.support import *
store = keep(Storage(sys.argv[1], pathlib.Path(sys.argv[2])).store())
while True:
    for result in duel().award("Alice", "crown", commands=["go"]):
        store.record(result)
        time.sleep(0.005)
        print(flush=True)
"""


def test_a_kill_at_any_moment_loses_nothing_that_was_journalled(storage):
    journalled_kinds = set()
    for moment in (5, 14, 23, 32):  # just after each kind of result
        command = [sys.executable, "-c", ENDLESS_ROUNDS, storage.url, storage.folder]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
        ) as run:
            assert run.stdout.read(moment)
            run.kill()
        for line in storage.journal().read_bytes().split():
            with suppress(ValueError):
                result = journal_format.decode(line)
                journalled_kinds.add(
                    (str(result.uid), getattr(result, "outcome", None) or type(result))
                )
    keep(storage.store())
    rounds = storage.sql(
        "SELECT uid, outcome, SUM(deaths), SUM(kills), COUNT(*),"
        " (SELECT COUNT(*) FROM prize_commands c WHERE c.round_id = r.id)"
        " FROM rounds r JOIN round_players ON round_id = r.id GROUP BY r.id"
    )
    stored = set()
    for uid, outcome, deaths, kills, players, prizes in rounds:
        assert (outcome, deaths, kills, players, prizes) in [
            ("interrupted", 0, 0, 2, 0),
            ("interrupted", 1, 1, 2, 0),
            ("win", 1, 1, 2, 0),
            ("win", 1, 1, 2, 1),
        ]
        kinds = [RoundStarted, outcome, deaths and RoundProgressed, prizes and PrizesAwarded]
        stored |= {(uid, kind) for kind in kinds}
    assert journalled_kinds
    assert journalled_kinds <= stored


def test_closing_interrupts_a_running_round(storage):
    keep(storage.store(), *Round("Alice", "Bob", "Cy").kill("Bob")).close()
    assert (storage.sql(OUTCOMES), storage.sql(DEATHS)) == ([("interrupted",)], [("Bob",)])


def test_a_refused_result_holds_up_nothing_and_arrives_once_it_is_taken(storage, caplog):
    store = keep(storage.store())
    storage.sql(
        "CREATE TRIGGER picky BEFORE INSERT ON arena_pictures FOR EACH ROW "
        + {
            "sqlite": "BEGIN SELECT RAISE(ABORT, 'no pictures'); END",
            "mysql": "SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no pictures'",
        }[storage.engine.name]
    )
    for result in [*duel().award("Alice", "crown"), *duel("Cy", "Di", picture=None)]:
        store.record(result)
    until(lambda: storage.sql(OUTCOMES) == [("win",), ("win",)])
    assert storage.sql("SELECT permission FROM player_permissions") == [("crown",)]
    assert caplog.text.count("refused a result (no pictures)") == 1
    store.close()

    store = storage.store()
    until(lambda: caplog.text.count("refused a result (no pictures)") == 2)
    storage.sql("DROP TRIGGER picky")
    until(lambda: storage.journal().read_bytes() == b"")
    assert [(t.name, t.wins, t.kills) for t in store.top(2).result()] == [
        ("Alice", 1, 1),
        ("Cy", 1, 1),
    ]


def test_a_result_that_breaks_the_connection_holds_up_nothing(on_mariadb, mariadb):
    with mariadb.setting("max_allowed_packet", 65536):
        store = keep(on_mariadb.store())
        for result in [*duel(), *duel(picture=None)]:
            store.record(result)
        until(lambda: on_mariadb.sql(OUTCOMES) == [("win",), ("win",)])
        assert on_mariadb.sql("SELECT * FROM arena_pictures") == []
    until(lambda: on_mariadb.sql("SELECT digest FROM arena_pictures"))


def test_a_malformed_result_costs_only_itself(on_sqlite, caplog):
    keep(on_sqlite.store(), seen("\udcff", uuid=offline_uuid("x")), *duel())
    assert on_sqlite.sql(OUTCOMES) == [("win",)]
    assert "malformed result" in caplog.text


@pytest.mark.parametrize("fault", ["killed", "hung"])
def test_results_wait_in_the_journal_while_mariadb_is_away(on_mariadb, mariadb, fault, caplog):
    start, *rest = duel().award("Alice", "crown")
    store = keep(on_mariadb.store(answer=0.3), start)
    with getattr(mariadb, fault)():
        for result in rest:
            store.record(result)
        journalled(on_mariadb, rest)
        assert store.permissions_of(offline_uuid("Alice")) == {"crown"}
        for question in (store.top(1), store.totals("Alice"), store.totals("Bob")):
            with pytest.raises(StoreError):
                question.result()
    keep(store)
    assert on_mariadb.sql("SELECT name, rounds FROM leaderboard WHERE wins") == [("Alice", 1)]
    assert PASSWORD not in caplog.text


@pytest.mark.parametrize("fault", ["killed", "hung"])
def test_a_server_may_come_and_go_while_mariadb_is_away(on_mariadb, mariadb, fault):
    with getattr(mariadb, fault)():
        store = on_mariadb.store(close=0.5)
        game = duel().award("Alice", "crown")
        for result in game:
            store.record(result)
        journalled(on_mariadb, game)
        store.close()
        store = on_mariadb.store()
        assert store.permissions_of(offline_uuid("Alice")) == {"crown"}
    keep(store)
    assert on_mariadb.sql(OUTCOMES) == [("win",)]


def test_a_connection_closed_for_idling_is_no_fault(on_mariadb, mariadb, caplog):
    with mariadb.setting("wait_timeout", 1):
        store = keep(on_mariadb.store(heartbeat=600, retry=600))
        idle = mariadb.connections()
        until(lambda: not idle & mariadb.connections())
        keep(store, *duel())
    assert on_mariadb.sql(OUTCOMES) == [("win",)]
    assert not caplog.records


def test_a_wrong_password_is_reported_once_and_never_shown(on_mariadb, caplog):
    on_mariadb.url = on_mariadb.url.replace(PASSWORD, "wr0ng@p4rt/tw0")
    with pytest.raises(StoreError, match="Access denied") as refusal:
        on_mariadb.store().top(1).result()
    assert caplog.text.count("Access denied") == 1
    assert not any(part in f"{caplog.text}{refusal.value}" for part in ("wr0ng", "p4rt", "tw0"))


def test_a_locked_sqlite_file_delays_results_but_not_the_journal(on_sqlite):
    store, game = keep(on_sqlite.store()), duel()
    with closing(sqlite3.connect(on_sqlite.folder / "results.db")) as admin:
        admin.execute("BEGIN IMMEDIATE")
        for result in game:
            store.record(result)
        journalled(on_sqlite, game)
        assert on_sqlite.sql(OUTCOMES) == []
    keep(store)
    assert on_sqlite.sql(OUTCOMES) == [("win",)]


def test_sqlite_needs_no_shared_memory_even_if_the_file_once_did(on_sqlite):
    """A network share has none."""
    with closing(sqlite3.connect(on_sqlite.folder / "results.db")) as released:
        released.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
    keep(on_sqlite.store(), *duel())
    assert on_sqlite.sql("PRAGMA journal_mode") == [("delete",)]
    assert not list(on_sqlite.folder.glob("*-shm"))


def fill_disk(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


def test_a_full_disk_is_told_and_the_journal_catches_up_later(on_sqlite, monkeypatch, caplog):
    game = Round("Alice", "Bob", "Cy").kill("Bob")
    store = keep(on_sqlite.store())
    fill_disk(monkeypatch)
    keep(store, *game)
    assert not store.health().journal
    assert caplog.text.count("No space left on device). Results are kept in memory") == 1
    monkeypatch.undo()
    until(lambda: store.health().journal)
    assert on_sqlite.journal().read_bytes().split() == lines(game).split()


def test_what_neither_disk_nor_database_took_is_logged_at_the_end(tmp_path, monkeypatch, caplog):
    store = Storage(f"sqlite:///{tmp_path}/no/such.db", tmp_path).store()
    fill_disk(monkeypatch)
    store.record(seen("Alice"))
    store.close()
    assert journal_format.encode(seen("Alice")).decode() in caplog.text
    assert store.lost_count == 1
    assert "at the next start" not in caplog.text


def test_a_disk_that_hangs_at_the_end_loses_nothing_in_silence(on_sqlite, monkeypatch, caplog):
    store, mended = keep(on_sqlite.store(close=0.2)), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: mended.wait())
    for result in duel():
        store.record(result)
    store.close()
    mended.set()
    assert store.lost_count == caplog.text.count("Not saved") == 3


def test_servers_of_one_name_leave_each_others_rounds_alone(storage):
    start, kill, end = duel()
    busy = keep(storage.store("busy"), start, kill)
    leave_journal(storage, lines(Round("Cy", "Di")), "crashed")
    keep(storage.store("crashed")).close()
    assert storage.sql(OUTCOMES) == [(None,), ("interrupted",)]
    keep(busy, end)
    assert storage.sql(OUTCOMES) == [("win",), ("interrupted",)]


def test_a_silent_round_is_given_up_until_its_server_reports(storage):
    start, kill, end = duel()
    silent = keep(storage.store("silent", heartbeat=600), start, kill)
    other = keep(storage.store("other", abandoned=4), *Round("Cy", "Di"))
    storage.sql("UPDATE rounds SET heartbeat_at = '2026-05-01 12:01:00' WHERE id = 1")
    until(lambda: storage.sql(OUTCOMES) == [("interrupted",), (None,)])
    guessed = other.browse(lambda db: db.round(1)).result()
    assert (guessed.arena, {player.death_x for player in guessed.players}) == (None, {None})
    keep(silent, end)
    assert storage.sql(OUTCOMES) == [("win",), (None,)]


def test_a_round_given_up_by_mistake_goes_on(storage):
    keep(storage.store(), *Round("Alice", "Bob"))
    storage.sql("UPDATE rounds SET outcome = 'interrupted', ended_at = heartbeat_at")
    until(lambda: storage.sql("SELECT outcome, ended_at FROM rounds") == [(None, None)])


def test_an_old_copy_of_the_data_folder_spoils_no_result(storage):
    start, kill, end = duel()
    store = keep(storage.store(), start)
    shutil.copytree(storage.folder / "data", storage.folder / "copy")
    keep(store, kill, end)
    keep(storage.store("copy"))
    assert (storage.sql(OUTCOMES), storage.sql(DEATHS)) == ([("win",)], [("Bob",)])


@pytest.mark.parametrize(
    "url", ["postgresql://a:hunter2@h/d", "mariadb://a:hunter2@h", "hunter2", "sqlite://"]
)
def test_a_hopeless_url_is_refused_without_being_shown(tmp_path, url):
    with pytest.raises(StoreError, match="must look like") as refusal:
        Store(tmp_path, url, "main", lambda: None).start()
    assert "hunter2" not in str(refusal.value)


def test_a_data_folder_must_be_writable_and_serve_one_server(on_sqlite):
    (on_sqlite.folder / "file").touch()
    with pytest.raises(StoreError, match="Cannot write to the data folder"):
        on_sqlite.store("file/data")
    on_sqlite.store()
    with pytest.raises(StoreError, match="Another server is using"):
        on_sqlite.store()


def test_a_wrong_option_in_the_url_stops_the_start(tmp_path):
    with pytest.raises(StoreError, match="a wrong option") as refusal:
        Store(tmp_path, "mariadb://a:b@127.0.0.1/d?connect_timeout=hunter2", "main", None).start()
    assert "hunter2" not in str(refusal.value)


def test_a_connection_lost_just_after_a_commit_logs_no_traceback(
    mariadb, on_mariadb, monkeypatch, caplog
):
    commit = pymysql.Connection.commit

    def commit_and_be_cut_off(connection):
        commit(connection)
        mariadb.run(f"KILL CONNECTION {connection.thread_id()}")

    with closing(Database(database_address(on_mariadb.url, Path()))) as database:
        with monkeypatch.context() as patch, database.writing() as db:
            patch.setattr(pymysql.Connection, "commit", commit_and_be_cut_off)
            db.exec_driver_sql("CREATE TABLE kept AS SELECT 7")
        with database.reading() as db:
            assert db.exec_driver_sql("SELECT * FROM kept").all() == [(7,)]
    assert [record.message for record in caplog.records if record.exc_info] == []
