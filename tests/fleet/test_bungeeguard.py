"""BungeeGuard forwarding, and Floodgate's names."""

import json
import logging
from uuid import UUID

import pytest

from hungergames.core.permissions import ADMIN
from hungergames.core.players import Profile, Property
from tests.fleet.member import SECRET, VELOCITY

GUARDED = {"mode": "bungeeguard"}
ID = "069a79f444e94726a5befca90e38aaf5"
SKIN = {"name": "textures", "value": "c2tpbg==" * 150, "signature": "c2ln" * 170}
TOKEN = {"name": "bungeeguard-token", "value": SECRET, "signature": ""}


def forwarded(*properties, address="203.0.113.7", id=ID):
    return "\0".join(["play.example", address, id, json.dumps(properties)])


def join(rig, host, name="Alice", **options):
    peer = rig.connect(VELOCITY, **options)
    for data in peer.login(name, host):
        peer.write(data)
    return peer


@pytest.mark.parametrize("protocol", [775, 778])
def test_the_token_admits_a_player_and_reaches_no_client(member, protocol):
    rig = member(velocity=GUARDED, server={"online_mode": True})
    rig.run("op Alice")
    bob = join(rig, forwarded(TOKEN, id="1" * 32), "Bob")
    alice = join(rig, forwarded(SKIN, TOKEN), protocol=protocol)
    rig.tick(3)
    assert alice.connection.profile == Profile(UUID(ID), "Alice", (Property(**SKIN),))
    assert alice.connection.address == "203.0.113.7"
    assert rig.server.sessions[UUID(ID)].sender.allows(ADMIN)
    assert bob.is_playing and SECRET not in repr(bob.connection.profile)


@pytest.mark.parametrize(
    "host",
    [
        forwarded(SKIN),
        forwarded(TOKEN | {"value": "another"}),
        forwarded(TOKEN | {"value": ""}),
        forwarded(TOKEN | {"value": "ñ"}),
        forwarded(TOKEN | {"value": "another"}, TOKEN),
        forwarded(TOKEN, id="nobody"),
        forwarded(TOKEN, address="no address"),
        forwarded(TOKEN).rpartition("\0")[0],
        forwarded().removesuffix("[]") + "[" * 4000,
        forwarded().removesuffix("[]") + json.dumps(TOKEN),
    ],
    ids=lambda host: repr(host[-30:]),
)
def test_without_the_right_token_nobody_gets_in(member, caplog, host):
    caplog.set_level(logging.INFO)
    peer = join(member(velocity=GUARDED), host)
    assert not peer.is_playing
    assert b"BungeeGuard token must be this server's" in peer.heard
    assert SECRET not in caplog.text + str(peer.heard)


def test_a_direct_connection_is_told_where_to_go(member):
    assert b"takes only BungeeGuard" in join(member(velocity=GUARDED), "localhost").heard


def test_a_forwarded_handshake_means_nothing_in_other_modes(member):
    peer = join(member(), forwarded(SKIN, TOKEN))
    assert (peer.connection.address, peer.connection.authenticated) == (VELOCITY, False)
    assert peer.connection.profile.uuid != UUID(ID)


def test_a_floodgate_name_comes_through_bungeeguard_and_works_in_commands(member):
    rig = member(velocity=GUARDED)
    rig.run("op .Bedrock_Fan")
    peer = join(rig, forwarded(TOKEN), ".Bedrock_Fan")
    assert rig.server.sessions[UUID(ID)].sender.allows(ADMIN)
    rig.run("kick .bedrock_fan")
    assert not peer.is_playing


@pytest.mark.parametrize(
    ("name", "gets_in"), [(".Steve", True), (".", False), ("..Steve", False), ("St.eve", False)]
)
def test_velocity_may_bring_a_floodgate_name(member, name, gets_in):
    assert member(velocity={}).forward(name).is_playing == gets_in


def test_nobody_else_may_claim_one(member):
    assert b"Names have 1 to 16" in member().join(".Steve").heard
