import json
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from uuid import UUID

import pytest
from mcstatus import JavaServer, LegacyServer

from hungergames.core.players import Profile
from hungergames.core.text import Text
from hungergames.protocol.status import status_json

VERSIONS = "1.21.11, 26.1, 26.1.1, 26.1.2, 26.2, 26.3 or 26.4"


def in_thread(server, call):
    with ThreadPoolExecutor() as pool:
        future = pool.submit(call)
        server.until(future.done)
        return future.result()


def test_mcstatus_sees_the_listing(server):
    sample = [Profile(UUID(int=n), f"P{n}") for n in range(20)]
    motd = Text.styled("&6競技 🏹&r tonight")
    server.listing = replace(server.listing, motd=motd, sample=sample, icon_png=b"\x89PNG")
    client = JavaServer("127.0.0.1", server.port, timeout=60)
    status = in_thread(server, client.status)
    assert status.motd.to_plain() == "競技 🏹 tonight"
    assert "§6競技" in status.motd.to_minecraft()
    assert (status.players.online, status.players.max) == (3, 24)
    assert [(p.name, p.id) for p in status.players.sample] == [
        (p.name, str(p.uuid)) for p in sample[:12]
    ]
    assert status.icon == "data:image/png;base64," + b64encode(b"\x89PNG").decode()
    assert in_thread(server, client.ping) >= 0


@pytest.mark.parametrize(
    ("asked", "name", "protocol"),
    [
        (774, "1.21.11", 774),
        (775, "26.1.2", 775),
        (776, "26.2", 776),
        (777, "26.3", 777),
        (778, "26.4", 778),
        (47, "1.21.11 to 26.4", 775),
        (-1, "1.21.11 to 26.4", 775),
    ],
)
def test_a_client_sees_its_own_version_if_it_is_served(server, asked, name, protocol):
    peer = server.connect(asked)
    peer.handshake(1)
    peer.send("status_request")
    reply = json.loads(peer.expect("status_response").string(32767))
    assert reply["version"] == {"name": name, "protocol": protocol}
    peer.send("ping_request", b"12345678")
    assert peer.expect("pong_response").rest() == b"12345678"
    assert peer.rest() == b""


def test_viaversion_can_join_with_the_protocol_that_its_ping_is_given(server):
    ping = server.connect(-1)
    ping.handshake(1)
    ping.send("status_request")
    protocol = json.loads(ping.expect("status_response").string(32767))["version"]["protocol"]
    peer = server.connect(protocol)
    peer.hello("Alice")
    peer.finish_login()
    peer.configure(accept=False)
    assert peer.enter_play().client.profile.name == "Alice"


def test_an_icon_that_would_break_the_listing_is_left_out(server):
    assert "favicon" not in status_json(replace(server.listing, icon_png=bytes(25_000)), 777)


def test_status_is_answered_once(server):
    peer = server.connect()
    peer.handshake(1)
    peer.write(peer.frame("status_request") * 2)
    peer.expect("status_response")
    assert peer.rest() == b""


def test_a_legacy_ping_is_answered(server):
    status = in_thread(server, LegacyServer("127.0.0.1", server.port, timeout=60).status)
    assert (status.version.name, status.motd.to_plain()) == ("1.21.11 to 26.4", "Hunger Games")
    assert (status.players.online, status.players.max) == (3, 24)


def test_a_handshake_that_starts_like_a_legacy_ping_is_not_one(server):
    peer = server.connect()
    peer.handshake(1, host="a" * 246)  # a frame of 254 bytes: fe 01
    peer.send("status_request")
    peer.expect("status_response")


@pytest.mark.parametrize("protocol", [5, 47, 773, 779, 0x40000152])
def test_other_versions_are_told_which_work(server, protocol):
    peer = server.connect(protocol)
    peer.hello("Alice")
    assert peer.reason() == f"login.wrong_version {VERSIONS}"


def test_a_client_from_before_1_7_is_told_too(server):
    peer = server.connect()
    peer.write(b"\x02\x4e\x00\x01\x00A")
    kick = peer.rest()
    assert (kick[0], kick[3:].decode("utf-16-be")) == (0xFF, f"login.wrong_version {VERSIONS}")
