"""Proxy mode has a connection class of its own, under the same limits."""

from dataclasses import replace
from functools import partial

import pytest

from hungergames.config.server import Backend
from hungergames.protocol import limits
from hungergames.proxy.connection import RelayedConnection
from tests.protocol.peer import Server


@pytest.fixture
def backend(server):
    """A second server of our own, to which `server` relays."""
    backend = Server(server.reactor)
    settings = Backend(port=backend.port, rcon_password="unused", center="0 64 0")
    server.factory.protocol = partial(
        RelayedConnection, reactor=server.reactor, backend=settings, log_error=pytest.fail
    )
    return backend


def relayed(server, backend, name="Alice"):
    peer, before = server.connect(), len(backend.sessions)
    peer.hello(name)
    peer.finish_login()
    peer.configure()
    peer.send("finish_configuration")
    peer.sends = "play"
    server.until(lambda: backend.sessions[before:])
    return peer


def test_a_flood_closes_both_sockets(server, backend):
    peer = relayed(server, backend)
    peer.write(peer.frame("client_tick_end") * 2 * limits.PACKET_BURST)
    assert peer.reason() == "connection.too_fast"
    server.until(lambda: not backend.factory.connections)


def test_a_relayed_player_never_makes_way_for_idle_sockets(server, backend):
    server.factory.limiter.max_waiting = 1
    relayed(server, backend)
    first, _ = server.connect(), server.connect()
    with pytest.raises(ConnectionResetError):
        first.rest()
    assert [event for event, _ in backend.events] == ["joined"]


def test_a_login_beyond_the_rate_never_reaches_the_back_end(server, backend):
    server.settings = replace(server.settings, connections_per_address=1)
    relayed(server, backend).socket.close()
    server.until(lambda: not (server.factory.connections or backend.factory.connections))
    peer = server.connect()
    peer.hello("Bob")
    assert peer.reason() == "login.too_many"
    assert not backend.factory.connections


def test_a_client_that_is_still_sending_hears_that_the_back_end_is_lost(server, backend):
    peer = relayed(server, backend)
    [ours], [theirs] = server.factory.connections, backend.factory.connections
    theirs.drop()
    server.until(lambda: ours.closed)
    assert not ours.transport.disconnecting  # or its next packet would get a reset
    assert peer.reason() == "backend.lost"
