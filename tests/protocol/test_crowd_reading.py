"""In a crowd, the tick reads the players' sockets in place of the reactor."""

import socket
import struct

import pytest

from hungergames.core.text import Text
from hungergames.protocol import server as listening


@pytest.fixture
def crowd(server, monkeypatch):
    monkeypatch.setattr(listening, "CROWD", 3)
    players = [server.play(name) for name in ("Alice", "Bob", "Carol")]
    server.factory.read()
    yield players
    for _, session in players:
        session.client.drop()


def until_read(server, condition):
    server.until(lambda: server.factory.read() or condition())


def test_packets_wait_for_the_tick(server, crowd):
    peer, session = crowd[0]
    peer.send("client_tick_end")
    server.reactor.iterate(0.02)
    assert not session.packets
    until_read(server, lambda: session.packets)


def test_nobody_is_always_read_first(server, crowd):
    order = []
    for _, session in crowd:
        session.received = lambda packet, name=session.client.profile.name: order.append(name)
    for turn in range(1, 61):
        for peer, _ in crowd:
            peer.send("client_tick_end")
        until_read(server, lambda turn=turn: len(order) == 3 * turn)
    assert set(order[::3]) == {"Alice", "Bob", "Carol"}


@pytest.mark.parametrize("is_reset", [False, True])
def test_one_who_hangs_up_is_noticed_and_the_rest_go_back_to_the_reactor(server, crowd, is_reset):
    (leaver, its_session), (peer, session), _ = crowd
    leaver.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", is_reset, 0))
    leaver.socket.close()
    until_read(server, lambda: ("closed", its_session) in server.events)
    server.factory.read()
    peer.send("client_tick_end")
    server.until(lambda: session.packets)


def test_a_closed_connection_ends_without_another_tick(server, crowd):
    peer, session = crowd[0]
    session.client.close(Text.literal("Bye"))
    assert peer.reason() == "Bye"
    peer.socket.close()
    server.until(lambda: session.client.gone.called)


def test_a_bad_packet_costs_one_connection(server, crowd):
    (bad, its_session), (peer, session), _ = crowd
    bad.write(b"\0")
    peer.send("client_tick_end")
    until_read(server, lambda: its_session.client.closed and session.packets)
    assert bad.reason().startswith("connection.bad_packet")
