import logging
import subprocess
import sys

import pytest

from hungergames.core.players import Profile, offline_uuid
from hungergames.core.text import Text
from hungergames.protocol import configuration
from hungergames.protocol.serverbound import ClientInformation
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.versions import encoder
from hungergames.protocol.wire import string


def configuring(server, protocol=777):
    peer = server.connect(protocol)
    peer.hello("Alice")
    peer.finish_login()
    return peer


@pytest.mark.parametrize("protocol", RELEASES)
def test_every_version_reaches_play(server, protocol):
    _, session = server.play("Alice", protocol)
    client = session.client
    assert client.profile == Profile(offline_uuid("Alice"), "Alice")
    assert (client.address, client.authenticated) == ("127.0.0.1", False)
    assert client.wire is encoder(protocol)
    assert client.transport.getTcpNoDelay()


@pytest.mark.parametrize(("protocol", "extra"), [(774, 0), (775, 0), (776, 16), (777, 16)])
def test_login_ends_with_a_session_id_from_26_2(server, protocol, extra):
    peer = server.connect(protocol)
    peer.hello("Alice", intent=3)  # a transfer logs in like anyone else
    fields = peer.finish_login()
    assert fields.take(23) == offline_uuid("Alice").bytes + b"\x05Alice\x00"
    assert len(fields.rest()) == extra


@pytest.mark.parametrize("name", ["", "a" * 17, "a" * 3000, "Al ice", "Alice\n", "Алиса", "§cAl"])
def test_bad_names_are_refused(server, name):
    peer = server.connect()
    peer.hello(name)
    assert peer.reason() == "login.invalid_name"


@pytest.mark.parametrize(
    ("protocol", "releases"),
    [(774, ["1.21.11"]), (775, ["26.1", "26.1.1", "26.1.2"]), (778, ["26.4", "26.4.1", "26.4.2"])],
)
def test_the_core_pack_of_every_release_and_hotfix_is_offered(server, protocol, releases):
    offered = configuring(server, protocol).answer_packs()
    assert offered[:3] == [["minecraft", "core", release] for release in releases]


@pytest.mark.parametrize("protocol", RELEASES)
def test_a_client_with_the_core_pack_gets_names_and_tags(server, protocol):
    *registries, (last, fields) = configuring(server, protocol).configure()
    names = {}
    for packet, entries in registries:
        assert packet == "registry_data"
        registry = entries.string(99).removeprefix("minecraft:")
        listed = [(entries.string(99), entries.byte()) for _ in range(entries.varint())]
        entries.finish()
        assert not any(has_body for _, has_body in listed)
        names[registry] = tuple(name.removeprefix("minecraft:") for name, _ in listed)
    assert names == tables(protocol).registries
    assert last == "update_tags"
    tags = {
        (registry, fields.string(99)): [fields.varint() for _ in range(fields.varint())]
        for _ in range(fields.varint())
        for registry in [fields.string(99)]
        for _ in range(fields.varint())
    }
    fields.finish()
    assert tables(protocol).id("block", "ladder") in tags["minecraft:block", "minecraft:climbable"]


@pytest.mark.parametrize("protocol", [774, 775, 776])
def test_a_client_without_the_core_pack_gets_the_bodies(server, protocol):
    peer = configuring(server, protocol)
    sent = b"".join(fields.rest() for _, fields in peer.configure(accept=False))
    overworld = tables(protocol).id("dimension_type", "overworld")
    body = tables(protocol).registry_bodies()["dimension_type"][overworld]
    assert string("minecraft:overworld") + b"\x01" + body in sent
    peer.enter_play()


def test_it_is_refused_where_we_have_no_bodies(server, monkeypatch):
    monkeypatch.setattr(tables(777), "registry_bodies", lambda: None)
    monkeypatch.setattr(configuration, "registries", configuration.registries.__wrapped__)
    peer = configuring(server)
    peer.answer_packs(accept=False)
    assert peer.reason() == "login.core_pack 26.3"


def test_options_come_from_configuration_then_play(server):
    peer = configuring(server)
    peer.send("custom_payload", string("minecraft:brand"), string("vanilla"))
    peer.send("client_information", string("de_de"), bytes((12, 0, 1, 0x7F, 0, 0, 1, 0)))
    peer.configure()
    session = peer.enter_play()
    assert session.client.options == ClientInformation("de_de", 12, 0x7F, left_handed=True)
    peer.send("client_information", string("en_gb"), bytes((0xFF, 0, 1, 1, 1, 0, 1, 0)))
    assert peer.settle(session) == [session.client.options]
    assert session.client.options == ClientInformation("en_gb", 2, 1, left_handed=False)


def test_the_host_can_refuse_at_login(server):
    server.refusal = lambda profile, address: Text.literal(f"no {profile.name} from {address}")
    peer = server.connect()
    peer.hello("Alice")
    assert peer.reason() == "no Alice from 127.0.0.1"


def test_a_login_refused_just_before_play_does_not_replace_the_first(server):
    _, first = server.play()
    peer = configuring(server)
    peer.configure()
    server.refusal = lambda profile, address: Text.literal("full")
    peer.send("finish_configuration")
    assert peer.reason() == "full"
    assert server.events == [("joined", first)]


def test_a_second_login_replaces_the_first(server):
    peer, first = server.play()
    _, second = server.play()
    assert peer.reason() == "login.elsewhere"
    _, third = server.play()
    assert server.events == [
        *[("joined", first), ("closed", first)],
        *[("joined", second), ("closed", second)],
        ("joined", third),
    ]


def test_login_cannot_be_skipped(server):
    peer = server.connect()
    peer.handshake(2)
    peer.send("login_acknowledged")
    assert peer.reason() == "connection.bad_packet login_acknowledged: it is out of turn"


def test_configuration_cannot_be_skipped(server):
    peer = configuring(server)
    peer.send("finish_configuration")
    for _ in range(3):
        peer.read()
    assert peer.reason() == "connection.bad_packet finish_configuration: it is out of turn"


def test_the_registries_are_sent_once(server):
    peer = configuring(server)
    peer.configure()
    peer.send("select_known_packs", b"\x00")
    assert peer.reason() == "connection.bad_packet select_known_packs: it is out of turn"


def test_logging_in_may_take_30_seconds(server):
    silent, greeted, late, slow = *(server.connect() for _ in range(3)), configuring(server)
    greeted.handshake(2)
    late.hello("Bob")
    late.finish_login()
    late.configure()
    slow.configure()
    server.tick(29.9)
    session = slow.enter_play()
    server.tick(0.2)
    assert silent.rest() == b""
    assert greeted.reason() == late.reason() == "login.timed_out"
    assert server.events == [("joined", session)]


def test_a_connection_adds_no_timer_and_no_logger(server):
    loggers = set(logging.root.manager.loggerDict)
    server.play()
    assert server.reactor.getDelayedCalls() == []
    assert set(logging.root.manager.loggerDict) == loggers


def test_start_up_and_encryption_warn_of_nothing():
    script = """
from hungergames.protocol import framing, server
server.MinecraftFactory(None, None).session_server._http
framing.Key(bytes(16), bytes(16)).cipher().encryptor()
"""
    result = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
