"""What staff commands leave in the database: /hg end, /hg cancel and /hg prizes."""

from contextlib import closing
from dataclasses import replace

import pytest

from hungergames.core.players import offline_uuid
from tests.app.kit import Rig
from tests.rcon.double import HANG_UP, RconDouble
from tests.stats.services import until
from tests.stats.support import QUICK, Storage, keep

STARTS = ("hg start", "zombieevent", "siege start")
ROUNDS = "SELECT outcome, voided FROM rounds"


class Host(Rig):
    """Its store starts with `open_database()`. Until then, it is as if the database were away."""

    def __init__(self, folder, main_server):
        address = {"host": main_server.host, "rcon_port": main_server.rcon_port}
        network = {"prize_server": address | {"rcon_password": main_server.password}}
        prizes = {"winner_commands": ["pay {name}"]}
        super().__init__(
            folder, server=network | {"trusted_addresses": ["192.0.2.1"]}, prizes=prizes
        )
        self.store, self.main_server = self.server.store, main_server
        self.store._timing = QUICK
        self.sql = Storage(f"sqlite:///{folder}/data/hungergames.db", folder).sql
        self.told = []
        self.server.hub.tell = lambda *told: self.told.append(told)
        self.people = {name: self.join(name) for name in ("Al", "Bo", "Cy")}

    def open_database(self):
        self.store.start()
        keep(self.store)

    def answer(self, line):
        replies = []
        self.server.run_command(replace(self.server.console, reply=replies.append), line)
        if line.startswith("hg prizes"):
            until(lambda: replies)
            self.store.totals("").result()  # the rest of the lines come before this answer
        return " ".join(str(self.server.render(each)) for each in replies)

    def play(self, start):
        self.run(start)
        while self.server.hub.live()[0].phase != "playing":
            self.tick()

    def win(self):
        self.play("hg start")
        self.run("hg remove Bo")
        self.run("hg remove Cy")
        while not self.server.hub.arenas[0].is_decided:
            self.tick()

    def assert_nothing_counts(self):
        keep(self.store)
        assert not self.server.hub.arenas
        assert self.sql("SELECT * FROM leaderboard") == []
        assert self.sql("SELECT * FROM player_permissions") == []
        assert self.sql("SELECT * FROM prize_commands WHERE state <> 'cancelled'") == []
        assert self.store.best_rounds("siege", "days", 1).result() == []
        assert self.store.permissions_of(offline_uuid("Al")) == set()


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.delenv("HG_DATABASE_URL", raising=False)
    with closing(RconDouble()) as main_server:
        host = Host(tmp_path, main_server)
        yield host
        host.store.close()


@pytest.mark.parametrize("start", STARTS)
def test_cancel_voids_any_game_and_the_next_one_counts(host, start):
    host.open_database()
    host.play(start)
    keep(host.store)
    assert "The round is void" in host.answer("hg cancel")
    host.assert_nothing_counts()
    assert host.sql(ROUNDS) == [("cancelled", 1)]
    host.tick()
    assert b"cancelled the round" in host.people["Al"].heard
    host.win()
    keep(host.store)
    assert host.sql("SELECT name, rounds FROM leaderboard WHERE wins") == [("Al", 1)]


def test_cancel_before_the_release_leaves_the_round_before_alone(host):
    assert "No round is running" in host.answer("hg cancel")
    host.win()
    host.run("hg end")
    for start, ticks in (("hg start", 0), ("hg start", 5), ("zombieevent", 0)):
        host.run(start)
        host.tick(ticks)
        assert "nothing is kept" in host.answer("hg cancel")
        assert not host.server.hub.arenas
    host.open_database()
    assert host.sql(ROUNDS) == [("win", 0)]


def test_cancel_names_no_winner_even_if_only_one_is_left(host):
    host.play("hg start")
    for line in ("hg pause", "hg remove Bo", "hg remove Cy", "hg cancel"):
        host.run(line)
    host.tick()
    assert b"wins the Hunger Games" not in host.people["Al"].heard
    assert not host.people["Al"].player.frozen
    host.open_database()
    host.assert_nothing_counts()


def test_a_win_on_show_is_cancelled_while_the_database_is_away(host):
    host.win()
    assert "hungergames.winner" in host.store.permissions_of(offline_uuid("Al"))
    host.run("hg cancel")
    assert host.store.permissions_of(offline_uuid("Al")) == set()
    host.open_database()
    host.assert_nothing_counts()
    assert (host.sql(ROUNDS), host.sql("SELECT * FROM prize_commands")) == ([("win", 1)], [])


def test_end_says_that_the_round_counts(host):
    host.play("hg start")
    assert "kills, deaths, scores and prizes count" in host.answer("hg end")
    host.open_database()
    assert host.sql("SELECT DISTINCT rounds, wins FROM leaderboard") == [(1, 0)]


def test_a_game_that_fails_to_stop_is_stored_as_interrupted(host):
    host.play("hg start")
    host.server.hub.arenas[0].scopes.advance_scripts = None
    host.run("hg end")
    host.open_database()
    assert host.sql(ROUNDS) == [("interrupted", 0)]


def test_staff_hear_of_an_unconfirmed_prize_and_send_it_again(host):
    def hears(name, words):
        told = [message for player, message in host.told if player == offline_uuid(name)]
        return any(words in str(host.server.render(message)) for message in told)

    host.main_server.answer = lambda command: HANG_UP
    host.run("op Bo")
    host.run("op Di")
    host.open_database()
    assert host.answer("hg prizes").startswith("No prize command")
    host.win()
    until(lambda: hears("Bo", "may have run"))
    assert not hears("Al", "may have run")
    until(lambda: "#1 (round 1, Al) pay Al: unconfirmed" in host.answer("hg prizes"))
    host.join("Di")
    until(lambda: hears("Di", "1 prize command needs"))

    host.main_server.answer = lambda command: "Paid"
    assert "/hg prizes resend ID" in host.answer("hg prizes 1")
    assert "no prize command #2" in host.answer("hg prizes resend 2")
    assert "will be sent again: pay Al" in host.answer("hg prizes resend 1")
    until(lambda: host.answer("hg prizes").startswith("No prize command"))
    assert "not sent again: delivered" in host.answer("hg prizes resend 1")
    assert host.main_server.commands == ["pay Al"] * 2
