"""RCON to a back end that drops its connection, hangs, or mixes up its clients' replies."""

from contextlib import closing
from threading import Event
from types import SimpleNamespace

import pytest

from hungergames.core.items import ItemStack
from hungergames.proxy import commands, rcon_session
from hungergames.proxy.rcon_session import BackendError, RconSession
from tests.rcon.double import HANG_UP, RconDouble

PLAYERS = "There are 0 of a max of 20 players online: "
STORED = "Storage hungergames:players has the following contents: "
HAS_TAG = commands.has_tag("Alice", "hg_away")


def plainly(command):
    return "Test passed" if " unless " in command else "Test failed"


@pytest.fixture
def server():
    with closing(RconDouble(plainly)) as server:
        server.dimension = "overworld"
        yield server


@pytest.fixture
def session(server, monkeypatch):
    monkeypatch.setattr(rcon_session, "ATTEMPT_PAUSE", 0)
    with closing(RconSession(server)) as session:
        session.run(commands.always())
        server.commands.clear()
        yield session


def script(server, *replies):
    replies = iter(replies)
    server.answer = lambda command: next(replies, None) or plainly(command)


def exactly(server, *replies):
    """Any further question fails the test."""
    replies = iter(replies)
    server.answer = lambda _: next(replies, HANG_UP)


@pytest.mark.parametrize(
    ("command", "times"),
    [
        (commands.clear("Alice"), 2),  # or she would keep what is also in the storage
        (commands.hurt_by_border("Alice", 1), 1),
    ],
)
def test_after_a_lost_connection_only_what_is_safe_to_repeat_is_sent_again(
    server, session, command, times
):
    script(server, HANG_UP)
    session.run(command)
    assert sum(command.action in each for each in server.commands) == times


def test_a_gift_that_is_sent_again_runs_only_if_it_left_no_result(server, session):
    checks = ["Test passed", "Test failed"]  # of the new connection
    exactly(server, "", HANG_UP, *checks, "", f"{STORED}1")
    assert session.result(commands.give("Alice", ItemStack("bread"))) == 1
    first, again = [each for each in server.commands if "give" in each]
    assert first == again and "unless data storage hungergames:players result store" in again


@pytest.mark.parametrize(
    "garbled", ["", PLAYERS, f"{PLAYERS}Test failed", f"Test failed{PLAYERS}", "Test passedSaved"]
)
def test_only_an_exact_answer_counts(server, session, garbled):
    exactly(server, garbled, garbled, "Test passed. Count: 12")
    assert session.count(HAS_TAG) == 12


def test_an_error_is_no_no(server, session):
    server.answer = lambda _: "Unknown or incomplete command"
    with pytest.raises(BackendError, match="was answered with 'Unknown or incomplete"):
        session.count(HAS_TAG)


def test_a_chain_fails_by_silence_twice_in_a_row(server, session):
    chain = commands.all_loaded([(0, 0), (1, 0)])
    exactly(server, "", "Test passed", "", PLAYERS, "", "")
    assert (session.count(chain), session.count(chain), len(server.commands)) == (1, 0, 6)


@pytest.mark.parametrize("theirs", ["Test failed", "No entity was found"])
def test_another_clients_answer_to_a_test_does_not_pass_for_ours(server, session, theirs):
    exactly(
        server, theirs, "Test failed. Count: 1", "Test passed. Count: 1", "Test failed. Count: 1"
    )
    assert session.verify(HAS_TAG)


@pytest.mark.parametrize("value", ["31", "5b", "1.0E-5f", "[-0.5d, 64.0d, 1.5E7d]", '"my:a/b"'])
def test_a_stored_value_is_read_again_until_it_stands_alone(server, session, value):
    is_there = ["Test passed. Count: 1", "Test failed. Count: 1"]
    joined = [f"{STORED}{value}{PLAYERS}", *is_there, f"{PLAYERS}20", *is_there, "", *is_there]
    exactly(server, *joined, f"{STORED}{value}")
    assert session.read("a.b") == value


def test_a_hang_fails_what_is_queued_behind_it_until_the_back_end_answers(
    server, session, monkeypatch
):
    now, woken = [0], Event()
    monkeypatch.setattr(rcon_session, "time", SimpleNamespace(monotonic=lambda: now[0]))
    server.answer = lambda command: woken.wait() and plainly(command)
    session._rcon._socket.settimeout(0.01)
    for _ in range(3):
        with pytest.raises(BackendError, match="timed out"):
            session.run(commands.save())
    woken.set()
    now[0] += rcon_session.RETRY_SECONDS
    assert session.run(commands.always()) == "Test passed"
    assert sum("save-all" in each for each in server.commands) <= 1
