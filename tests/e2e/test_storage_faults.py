"""Storage faults, against the real process with real bots."""

# The fixtures are imported, and then named as parameters.
# ruff: noqa: F401, F811

import json
import re
import socket
import urllib.request
from contextlib import closing, suppress

import pymysql
import pytest

from tests.e2e.harness.server import Server
from tests.rcon.double import RconDouble
from tests.stats.conftest import mariadb, on_mariadb
from tests.stats.services import PASSWORD, until

ROUNDS = "SELECT outcome FROM rounds ORDER BY id"
BOARD = "SELECT name, rounds, wins FROM leaderboard ORDER BY name"
DEATHS = """
    SELECT name, death_cause FROM round_players JOIN players ON uuid = player_uuid
    WHERE round_id = 1 ORDER BY name"""
PRIZES = """
    SELECT name, permission FROM player_permissions JOIN players ON uuid = player_uuid
    ORDER BY name, permission"""


def test_every_round_arrives_once_through_each_fault_of_mariadb(server, mariadb, on_mariadb):
    def stored(count):
        return lambda: on_mariadb.sql(ROUNDS) == [("win",)] * count

    with mariadb.killed():  # down at start-up
        server.start(server={"database": on_mariadb.url})
        alice, bob = server.bot("Alice"), server.bot("Bob")
        server.start_round(alice, bob)
        win(server, alice, bob)
        server.logs("Cannot use the database")
        alice.say("/hg top")
        alice.hears("database is not answering")
    server.logs("The database is back")
    until(lambda: on_mariadb.sql(ROUNDS))

    for count, fault in enumerate((mariadb.killed, mariadb.hung), 2):
        next_round(server, alice, bob)
        until(lambda: on_mariadb.sql(ROUNDS)[-1] == (None,))
        with fault():
            win(server, alice, bob)
            until(lambda: b"round_ended" in journal(server).read_bytes())
        until(stored(count))

    next_round(server, alice, bob)
    for connection in mariadb.connections():  # as wait_timeout does
        with suppress(pymysql.OperationalError):  # one of the test's own, which has just closed
            mariadb.run(f"KILL CONNECTION {connection}")
    win(server, alice, bob)
    until(stored(4))
    server.stop()
    assert on_mariadb.sql(BOARD) == [("Alice", 4, 4), ("Bob", 4, 0)]
    assert len(on_mariadb.sql(PRIZES)) == 3
    assert journal(server).read_bytes() == b""
    assert PASSWORD not in "".join(server.log)


def test_a_killed_server_finds_its_round_in_a_torn_journal_and_spares_anothers(
    server,
    mariadb,
    on_mariadb,
    bot_host,
    tmp_path_factory,
):
    other = Server(tmp_path_factory.mktemp("other"), bot_host)
    try:
        for each in (server, other):
            each.start(server={"database": on_mariadb.url})
        server.start_round(*(server.bot(name) for name in ("Alice", "Bob", "Carol")))
        until(lambda: tables_exist(on_mariadb) and on_mariadb.sql(ROUNDS))
        dave, erin = other.bot("Dave"), other.bot("Erin")
        other.start_round(dave, erin)
        with mariadb.killed():
            server.console("hg remove Carol")
            until(lambda: b'"removed"' in journal(server).read_bytes())
            server.kill()
        with journal(server).open("ab") as file:
            file.write(b'{"version":1,"kind":"round_ended","result":{"ui')

        server.start()
        server.logs("damaged or cut off")
        until(lambda: on_mariadb.sql(ROUNDS) == [("interrupted",), (None,)])
        assert on_mariadb.sql(DEATHS) == [("Alice", None), ("Bob", None), ("Carol", "removed")]
        win(other, dave, erin)
        until(lambda: on_mariadb.sql(ROUNDS) == [("interrupted",), ("win",)])
    finally:
        other.stop()


def test_a_prize_outlasts_a_kill_and_reaches_the_main_server(server):
    with closing(RconDouble()) as main:
        main.accepted_password = "not yet"
        prize_server = {"host": main.host, "rcon_port": main.rcon_port}
        prizes = {"winner": ["hungergames.admin"], "winner_commands": ["give {name} cake"]}
        server.start(
            server={"prize_server": prize_server | {"rcon_password": main.password}},
            game={"prizes": prizes},
        )
        alice, bob = server.bot("Alice"), server.bot("Bob")
        server.start_round(alice, bob)
        win(server, alice, bob)
        server.logs("Prize commands are waiting")
        server.kill()

        main.accepted_password = main.password
        server.start()
        server.stored("SELECT * FROM prize_commands WHERE state = 'delivered'")
        assert main.commands == ["give Alice cake"]
    assert main.password not in "".join(server.log)

    alice = server.bot("Alice")
    alice.say("/hg stats")  # answered once her join, and so her permissions, have been seen to
    alice.hears("Alice: 1 win")
    alice.say("/hg void 1")
    server.stored("SELECT * FROM rounds WHERE voided")
    assert server.query(BOARD) == server.query(PRIZES) == []


def test_a_full_disk_stops_no_round_and_loses_no_result(server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux's prlimit, to stop a running process from writing")
    server.start(server={"web": {"enabled": True}})
    site = server.logs(r"http://\S+")[0]
    alice, bob = server.bot("Alice"), server.bot("Bob")
    until(lambda: get(site + "healthz")["database"])

    _, most = before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, most))
    server.start_round(alice, bob)
    win(server, alice, bob)
    server.logs("Results are kept in memory")
    assert not get(site + "healthz")["journal"]
    assert server.query(ROUNDS) == []

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    server.logs("The journal can be written again")
    until(lambda: not get(site + "healthz")["waiting_results"])
    assert [tuple(row.values()) for row in server.query(BOARD)] == [("Alice", 1, 1), ("Bob", 1, 0)]
    assert get(site + "api/rounds/1")["arena"]["picture"]


def test_a_stop_that_loses_results_says_so_and_fails(server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux's prlimit, to stop a running process from writing")
    server.start()
    alice, bob = server.bot("Alice"), server.bot("Bob")
    server.start_round(alice, bob)
    server.stored("SELECT * FROM rounds")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, 0))
    win(server, alice, bob)
    with pytest.raises(AssertionError, match="exited with 1"):
        server.stop()
    log = "\n".join(server.log)
    assert "lost 2 results" in log
    assert "at the next start" not in log

    with journal(server).open("a", encoding="utf-8") as file:
        print(*re.findall("add this line to the journal: (.*)", log), sep="\n", file=file)
    server.start()
    server.stored("SELECT * FROM player_permissions WHERE permission = 'hungergames.winner'")
    assert server.query(ROUNDS) == [{"outcome": "win"}]


def test_a_cancelled_round_counts_for_nothing(server):
    server.start()
    alice, bob, carol = (server.bot(name) for name in ("Alice", "Bob", "Carol"))
    server.start_round(alice, bob, carol)
    carol.say("/hg leave")
    alice.hears("Carol left the round")
    server.console("hg cancel")
    alice.hears("It does not count")
    server.stored("SELECT * FROM rounds WHERE voided AND outcome = 'cancelled'")
    assert server.query(BOARD) == server.query(PRIZES) == []
    next_round(server, alice, bob)


def test_the_game_runs_when_the_sites_port_is_taken(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server.start(server={"web": {"enabled": True, "port": taken.getsockname()[1]}})
    server.logs("The game runs without its web pages")
    server.bot("Alice")


def win(server, winner, loser):
    server.console(f"hg remove {loser.name}")
    winner.hears(f"{winner.name} wins")


def next_round(server, *bots):
    bots[-1].until("bot.game.gameMode !== 'spectator'")
    server.start_round(*bots)


def journal(server):
    return server.data / "journal.jsonl"


def tables_exist(storage):
    return ("leaderboard",) in storage.sql("SHOW TABLES")


def get(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return json.load(reply)
