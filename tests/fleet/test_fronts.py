"""Logins through Velocity and through a load balancer."""

import logging
import socket

import pytest

from hungergames.core.permissions import ADMIN
from hungergames.protocol.wire import blob, varint
from tests.fleet.member import SECRET, VELOCITY

BALANCER = "10.0.0.5"
BALANCED = {"proxy_protocol": [BALANCER]}
V2 = b"\r\n\r\n\0\r\nQUIT\n"
TCP4 = socket.inet_aton("203.0.113.7") + bytes(8)
TCP6 = socket.inet_pton(socket.AF_INET6, "2001:db8::7") + bytes(20)
HEADERS = [
    (b"PROXY TCP4 203.0.113.7 10.0.0.1 50000 25565\r\n", "203.0.113.7"),
    (b"PROXY TCP6 2001:db8::7 ::1 50000 25565\r\n", "2001:db8::7"),
    (b"PROXY UNKNOWN\r\n", BALANCER),
    (V2 + b"\x21\x11\x00\x0c" + TCP4, "203.0.113.7"),
    (V2 + b"\x21\x11\x00\x11" + TCP4 + b"\xea\x00\x02hi", "203.0.113.7"),  # with an extension
    (V2 + b"\x21\x21\x00\x24" + TCP6, "2001:db8::7"),
    (V2 + b"\x20\x00\x00\x00", BALANCER),  # its own health check
    (V2 + b"\x20\x11\x00\x0c" + TCP4, BALANCER),  # the same, with addresses to be ignored
    (V2 + b"\x20\x21\x00\x29" + TCP6 + b"\xea\x00\x02hi", BALANCER),
    (V2 + b"\x21\x00\x00\x0c" + TCP4, BALANCER),  # of an unknown family
]


def through(rig, header, name="Alice", balancer=BALANCER, piece=1000):
    peer = rig.connect(balancer)
    handshake, *rest = peer.login(name)
    first = header + handshake
    for data in [*(first[at : at + piece] for at in range(0, len(first), piece)), *rest]:
        peer.write(data)
    return peer


def test_a_forwarded_player_is_authenticated_at_their_own_address(member):
    rig = member(velocity={})
    rig.run("op Alice")
    alice = rig.forward("Alice", "2001:db8:0:0:0:0:0:7")  # as Java writes it
    assert b"\x14velocity:player_info\x01" in alice.heard
    assert alice.connection.address == "2001:db8::7"
    assert rig.server.sessions[alice.connection.profile.uuid].sender.allows(ADMIN)


def test_behind_velocity_an_admin_gets_into_a_full_server(member):
    rig = member(velocity={}, server={"max_players": 2})
    rig.run("op Host")
    playing = [rig.forward(name).is_playing for name in ("Alice", "Bob", "Carol", "Host")]
    assert playing == [True, True, False, True]


@pytest.mark.parametrize("online_mode", [True, False])
def test_a_direct_connection_is_told_where_to_go(member, online_mode):
    peer = member(velocity={}, server={"online_mode": online_mode}).connect()
    not_understood = blob(peer.packet("login", "custom_query_answer", varint(0), b"\0"))
    peer.write(b"".join(peer.login("Alice")[:2]) + not_understood)
    assert b"Join through this network's proxy" in peer.heard


def test_ignoring_the_query_is_no_way_in(member):
    peer = member(velocity={}).join("Alice")
    assert b"out of turn" in peer.heard
    assert not peer.is_playing


@pytest.mark.parametrize(
    "fault",
    [
        {"secret": "another"},
        {"alter": lambda signed: signed.replace(b"Alice", b"Admin")},
        {"alter": lambda signed: signed[:20]},
        {"address": "no\naddress"},
    ],
)
def test_a_claim_that_does_not_hold_is_refused(member, caplog, fault):
    caplog.set_level(logging.INFO)
    peer = member(velocity={}).forward("Alice", **fault)
    assert not peer.is_playing
    assert "forwarding secret must be this server's" in caplog.text
    assert SECRET not in caplog.text + str(peer.heard)


def test_limits_count_the_player_and_not_velocity(member):
    rig = member(velocity={}, server={"limits": {"connections_per_address": 2}})
    assert all(rig.forward(f"Player{n}", f"203.0.113.{n}").is_playing for n in range(12))
    crowd = [rig.forward(name, "198.51.100.1").is_playing for name in ("Ann", "Ben", "Cy")]
    assert crowd == [True, True, False]


def test_limits_count_the_player_and_not_the_balancer(member):
    rig = member(server=BALANCED | {"limits": {"connections_per_address": 2}})
    header = b"PROXY TCP4 203.0.113.%d 10.0.0.1 50000 25565\r\n"
    assert all(through(rig, header % n, f"Player{n}").is_playing for n in range(12))
    crowd = [through(rig, header % 99, name).is_playing for name in ("Ann", "Ben", "Cy")]
    assert crowd == [True, True, False]


@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_the_header_names_the_client_however_it_arrives(member, piece):
    rig = member(server=BALANCED)
    for number, (header, address) in enumerate(HEADERS):
        peer = through(rig, header, f"Player{number}", piece=piece)
        assert (peer.is_playing, peer.connection.address) == (True, address)


def test_a_header_is_believed_only_from_a_listed_address(member):
    rig = member(server=BALANCED)
    for header, _ in HEADERS:
        peer = through(rig, header, balancer="192.0.2.1")
        assert (peer.is_playing, peer.connection.address) == (False, "192.0.2.1")
    assert rig.join("Alice", "192.0.2.1").is_playing


@pytest.mark.parametrize(
    "header",
    [
        b"",
        b"PROXY TCP4 203.0.113.777 10.0.0.1 1 1\r\n",
        b"PROXY TCP4 \xff 10.0.0.1 1 1\r\n",
        b"PROXY " + b"x" * 5000,
        V2 + b"\x21\x11\x00\x02ab",
        V2 + b"\x21\x11\xff\xff",
    ],
    ids=["none", "address", "bytes", "endless", "short", "huge"],
)
def test_a_listed_address_needs_a_valid_header(member, caplog, header):
    caplog.set_level(logging.INFO)
    assert through(member(server=BALANCED), header).connection.closed
    assert "Dropped 10.0.0.5 (in proxy_protocol)" in caplog.text


def test_velocity_may_come_through_a_balancer(member):
    limits = {"connections_per_address": 1}
    rig = member(velocity={}, server={"proxy_protocol": [VELOCITY], "limits": limits})
    for n in range(6):
        peer = rig.forward(f"Player{n}", f"198.51.100.{n}", header=HEADERS[0][0])
        assert (peer.is_playing, peer.connection.address) == (True, f"198.51.100.{n}")
