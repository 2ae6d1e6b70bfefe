import logging

import pytest

from hungergames.core.text import Text


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO)
    return caplog


def hang_up(server, peer):
    before = len(server.factory.connections)
    peer.socket.close()
    server.until(lambda: len(server.factory.connections) < before)


def drop_in_configuration(server, protocol):
    peer = server.connect(protocol)
    peer.hello("Alice")
    peer.finish_login()
    peer.configure()
    hang_up(server, peer)


def stay(server, protocol):
    peer, _ = server.play("Bob", protocol)
    server.tick()
    server.tick(10)
    hang_up(server, peer)


def test_a_drop_in_configuration_names_the_version_and_the_last_packets(server, log):
    drop_in_configuration(server, 778)
    assert log.messages == [
        "Alice (127.0.0.1) hung up during configuration, on Minecraft 26.4 (protocol 778). "
        "Last sent: custom_payload, update_enabled_features, select_known_packs, "
        "registry_data x34, update_tags, finish_configuration. Last received: select_known_packs."
    ]


def test_so_does_a_drop_in_the_first_seconds_of_play(server, log):
    peer, session = server.play()
    client = session.client
    server.tick()
    client.send(client.wire.chat(Text.literal("x" * 999)) * 2 + client.wire.held_slot(1))
    server.tick(1.5)
    hang_up(server, peer)
    (line,) = log.messages
    assert "hung up 1.5 s into play, on Minecraft 26.4" in line
    assert line.endswith("system_chat x2, set_held_slot. Last received: finish_configuration.")


def test_a_packet_that_we_cannot_read_gets_the_same_line(server, log):
    peer, _ = server.play()
    peer.send("player_action", b"\x00")
    server.until(lambda: log.messages)
    (line,) = log.messages
    assert "player_action: it ends early. It was 0.0 s into play, on Minecraft 26.4" in line


def test_leaving_later_or_being_kicked_is_no_drop(server, log):
    stay(server, 778)
    peer, session = server.play()
    session.client.close(Text())
    hang_up(server, peer)
    assert log.messages == []


def test_repeats_on_one_version_name_another_to_pick(server, log):
    for _ in range(2):
        drop_in_configuration(server, 778)
    assert "pick" not in log.messages[0]
    assert "2 in a row on 26.4" in log.messages[1] and "pick Minecraft 26.1.2" in log.messages[1]
    stay(server, 777)
    drop_in_configuration(server, 778)
    assert "pick Minecraft 26.3" in log.messages[-1]
    stay(server, 778)
    drop_in_configuration(server, 778)
    assert "pick" not in log.messages[-1]
