"""The limits for each address, each account and the whole port."""

import logging
import subprocess
import sys

import pytest

from hungergames.protocol import limits
from tests.app.kit import Rig

SCHOOL, OTHER = "192.0.2.1", "198.51.100.1"


@pytest.fixture
def rig(tmp_path, caplog):
    """Five connections for each address."""
    caplog.set_level(logging.INFO)
    keys = {"connections_per_address": 5, "exempt": ["203.0.113.0/24"]}
    return Rig(tmp_path, server={"limits": keys})


def visit(rig, name, address=SCHOOL):
    peer = rig.join(name, address)
    got_in = peer.is_playing
    peer.hang_up()
    return got_in


def test_a_school_pings_joins_drops_and_joins_again_within_five_seconds(tmp_path):
    rig = Rig(tmp_path)
    for _ in range(500):
        rig.connect(SCHOOL).hang_up()
    first = [rig.join(f"Pupil{number}", SCHOOL) for number in range(100)]
    second = [rig.join(f"Pupil{number}", SCHOOL) for number in range(100)]
    rig.tick(50)  # with so many online, two enter on each
    assert all(b"another location" in peer.heard for peer in first)
    assert all(peer.is_playing for peer in second)


def test_idle_sockets_make_way_for_their_neighbour_but_players_do_not(rig):
    idle = [rig.connect(SCHOOL) for _ in range(5)]
    players = [rig.join(f"P{number}", SCHOOL) for number in range(5)]
    assert all(peer.is_aborted for peer in idle)
    assert rig.connect(SCHOOL).is_aborted
    assert all(peer.is_playing for peer in players)
    players[0].hang_up()
    assert not rig.connect(SCHOOL).is_aborted


def test_an_ipv6_subscriber_is_one_address(rig):
    assert sum(visit(rig, f"P{n}", f"2001:db8::{n}") for n in range(9)) == 5
    assert visit(rig, "Next", "2001:db8:0:1::1")


def test_new_connections_have_a_rate(rig):
    def gets_in(address):
        peer = rig.connect(address)
        peer.hang_up()
        return not peer.is_aborted

    assert sum(gets_in(SCHOOL) for _ in range(100)) == 20
    assert gets_in(OTHER)
    rig.tick(30)
    assert sum(gets_in(SCHOOL) for _ in range(100)) == 1


def test_logins_have_a_rate_and_the_player_is_told(rig):
    assert all(visit(rig, f"P{number}") for number in range(5))
    assert b"Too many logins from your address" in rig.join("Late").heard
    assert visit(rig, "Late", OTHER)
    rig.tick(24 * 20)
    assert visit(rig, "Late")


def test_an_account_cannot_keep_rejoining(tmp_path):
    rig = Rig(tmp_path)
    assert sum(visit(rig, "Alice") for _ in range(20)) == limits.ACCOUNT_LOGINS.burst
    assert b"rejoining too often" in rig.join("Alice").heard
    assert visit(rig, "Bob") and visit(rig, "Alice", OTHER)


def test_an_exempt_address_has_none_of_these_limits(rig):
    assert all(visit(rig, "Alice", "203.0.113.9") for _ in range(30))
    assert all(rig.join(f"P{number}", "203.0.113.9").is_playing for number in range(10))


def test_idle_sockets_from_everywhere_lock_nobody_out_and_leave_nothing(rig):
    limiter, alice = rig.factory.limiter, rig.join("Alice")
    limiter.max_waiting = 10
    idle = [rig.connect(f"10.0.0.{number}") for number in range(50)]
    assert [peer.is_aborted for peer in idle] == [True] * 40 + [False] * 10
    assert rig.join("Bob").is_playing and alice.is_playing
    for peer in rig.peers:
        peer.hang_up()
    assert not (
        limiter._waiting or limiter._origins or limiter._by_origin or rig.factory.connections
    )


def test_refusals_do_not_flood_the_log_nor_hide_those_of_others(rig, caplog):
    for _ in range(500):
        rig.join("no good").hang_up()
    rig.join("no good", OTHER)
    assert len(caplog.messages) == limits.ADDRESS_LINES.burst + 1
    assert OTHER in caplog.messages[-1]
    rig.tick(limits.SUM_UP_SECONDS * 20)
    assert caplog.messages[-1] == "More connections turned away in the last minute: 480."
    for number in range(1000):
        rig.join("no good", f"10.0.{number // 250}.{number % 250}").hang_up()
    assert len(caplog.messages) < limits.ALL_LINES.burst + 30


def test_coming_and_going_under_new_names_is_soon_unannounced(rig, caplog):
    for number in range(8):
        assert visit(rig, f"P{number}")
        rig.server.ticks += 24 * 20
    visit(rig, "Alice", OTHER)
    announced = [line for line in caplog.messages if line.endswith(" the game")]
    assert len(announced) == 10 + 2
    assert announced[-1] == "Alice left the game"


def test_configuration_cannot_go_on_for_ever(rig):
    peer = rig.connect()
    *start, brand, _, _, _ = peer.login("Alice")
    peer.write(b"".join(start) + brand * limits.CONFIGURATION_PACKETS)
    assert b"too many packets before play" in peer.heard


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
@pytest.mark.parametrize(("hard", "room", "soft"), [(4096, 1024, 2888), (1024, 92, 1024)])
def test_waiting_connections_fit_into_the_open_files(hard, room, soft):
    script = f"""
from resource import *
from hungergames.app.open_files import room_for_waiting
setrlimit(RLIMIT_NOFILE, (256, {hard}))
print(room_for_waiting(100), getrlimit(RLIMIT_NOFILE)[0])"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"%d" % room,
        b"%d" % soft,
    ]
