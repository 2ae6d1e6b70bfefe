import logging
import socket
import struct
import zlib
from random import Random

import pytest

from hungergames.core.geometry import Vec3
from hungergames.core.text import Text
from hungergames.protocol import limits
from hungergames.protocol import serverbound as sb
from hungergames.protocol.framing import frame
from hungergames.protocol.wire import blob, string, varint

MOVE = struct.pack(">dddB", 1.5, 64, -2, 1)
NOISE = Random(0).randbytes(100_000)


def filler(client):
    """A large frame that does not compress."""
    return client.wire.packet("custom_payload", NOISE)


def until_congested(server, client):
    """Returns how many fillers the kernel's buffers took."""
    data = filler(client)
    for count in range(1, 2000):
        client.send(data)
        server.tick()
        for _ in range(10):
            server.reactor.iterate()
        if client.congested:
            return count
    raise AssertionError("the socket never backed up")


def test_packets_survive_any_split(server):
    peer, session = server.play()
    for byte in peer.frame("move_player_pos", MOVE) + peer.frame("chat_command", string("é" * 200)):
        peer.write(bytes([byte]))
        server.reactor.iterate()
    assert peer.settle(session) == [sb.Move(Vec3(1.5, 64, -2), None, True), sb.Command("é" * 200)]


def test_packets_that_the_game_has_no_use_for_are_dropped(server):
    peer, session = server.play()
    peer.send("custom_payload", string("minecraft:register"), bytes(32767))
    peer.send("chat_session_update", bytes(800))
    assert peer.settle(session) == []


def test_a_tick_makes_one_write(server):
    peer, session = server.play()
    client, writes = session.client, []
    write = client.transport.writeSomeData
    client.transport.writeSomeData = lambda data: writes.append(data) or write(data)
    client.send(client.wire.packet("ping", struct.pack(">i", 1)))
    client.send(client.wire.packet("ping", struct.pack(">i", 2)))
    peer.send("ping_request", b"12345678")
    peer.settle(session)
    assert writes == []
    server.tick()
    server.tick()
    assert len(writes) == 1
    assert [peer.expect("ping").unpack(">i") for _ in range(2)] == [(1,), (2,)]
    assert peer.expect("pong_response").rest() == b"12345678"


def test_keep_alive_measures_latency_and_keeps_a_client(server):
    peer, session = server.play()
    for _ in range(10):
        server.tick(5)
        id = peer.expect("keep_alive").rest()
        server.tick(0.125)
        peer.send("keep_alive", id)
        assert peer.settle(session) == []
    assert session.client.latency_ms == 125


def test_a_client_that_does_not_answer_keep_alive_is_closed(server):
    peer, session = server.play()
    server.tick(5)
    peer.expect("keep_alive")
    peer.send("keep_alive", b"guessing")
    server.tick(29)
    peer.settle(session)
    server.tick(1)
    assert peer.reason() == "connection.timed_out"


def test_close_sends_what_is_queued_and_tells_the_session_once(server):
    peer, session = server.play()
    client = session.client
    client.send(client.wire.packet("ping", struct.pack(">i", 1)))
    client.close(Text.literal("bye"))
    assert server.events[-1] == ("closed", session)
    client.send(client.wire.packet("ping", struct.pack(">i", 2)))
    client.close(Text.literal("again"))
    peer.send("move_player_pos", MOVE)
    server.tick()
    peer.expect("ping")
    assert peer.reason() == "bye"
    peer.socket.close()
    server.until(lambda: not server.factory.connections)
    assert server.events == [("joined", session), ("closed", session)]
    assert session.packets == []


def test_a_client_that_vanishes_closes_its_session(server):
    peer, session = server.play()
    peer.socket.close()
    server.until(lambda: not server.factory.connections)
    assert server.events == [("joined", session), ("closed", session)]
    assert server.factory.playing == {}


def test_the_host_may_close_a_client_as_it_joins(server):
    joined = server.joined
    server.joined = lambda client: (client.close(Text.literal("no")), joined(client))[1]
    peer, session = server.play()
    assert peer.reason() == "no"
    assert server.events == [("joined", session), ("closed", session)]


def test_an_error_in_a_session_costs_only_its_connection(server, caplog):
    peer, session = server.play("Alice")
    other_peer, other = server.play("Bob")
    session.received = session.closed = lambda *_: 1 / 0
    peer.send("move_player_pos", MOVE)
    assert peer.reason() == "connection.error"
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError] * 2
    assert other_peer.settle(other) == []


def test_close_all_ends_every_socket_without_ticks(server):
    polite, _ = server.play("Alice")
    _, deaf = server.play("Bob")
    until_congested(server, deaf.client)
    done = server.factory.close_all(Text.literal("stopping"))
    assert polite.reason() == "stopping"
    server.until(lambda: done.called)
    assert server.factory.connections == set()


def test_a_slow_reader_gets_everything_in_order(server):
    peer, session = server.play()
    client = session.client
    count = until_congested(server, client)
    client.send(client.wire.packet("ping", struct.pack(">i", 1)))
    server.tick()
    for _ in range(count):
        assert peer.expect("custom_payload").rest() == NOISE
    server.until(lambda: not client.congested)
    server.tick()
    assert peer.expect("ping").unpack(">i") == (1,)


@pytest.mark.parametrize("is_backed_up", [False, True])
def test_writing_to_a_socket_that_was_reset_only_ends_its_session(server, caplog, is_backed_up):
    peer, session = server.play()
    client = session.client
    if is_backed_up:
        until_congested(server, client)
    peer.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    peer.socket.close()
    for _ in range(3):  # before the reactor has heard of it
        client.send(filler(client))
        client.flush()
    server.until(lambda: not server.factory.connections)
    client.send(filler(client))
    client.flush()
    client.close()
    assert server.events == [("joined", session), ("closed", session)]
    assert not caplog.records


def test_a_client_that_stops_reading_is_closed_and_really_goes(server, caplog):
    caplog.set_level(logging.INFO)
    _, session = server.play()
    data = filler(session.client)
    until_congested(server, session.client)
    for _ in range(limits.BACKLOG_BYTES // len(data)):
        session.client.send(data)
        server.tick()
    assert server.events == [("joined", session)]
    session.client.send(data)
    server.tick()
    assert server.events[-1] == ("closed", session)
    assert caplog.messages == ["Disconnected Alice (127.0.0.1): connection.too_slow"]
    server.tick(limits.LINGER_SECONDS)
    server.until(lambda: not server.factory.connections)


def test_half_a_minute_of_lag_arrives_at_once(server):
    peer, session = server.play()
    one_tick = (
        peer.frame("move_player_pos", MOVE)
        + peer.frame("punch")
        + peer.frame("player_input", b"\x01")
        + peer.frame("client_tick_end")
    )
    for _ in range(3):
        peer.write(one_tick * 20 * 30)
        assert len(peer.settle(session)) == 4 * 20 * 30
        server.now += 30


def test_a_flood_is_cut_off(server):
    peer, session = server.play()
    server.now += 3600  # silence earns no more than one burst
    peer.write(peer.frame("client_tick_end") * limits.PACKET_BURST)
    server.until(lambda: len(session.packets) == limits.PACKET_BURST)
    peer.send("client_tick_end")
    assert peer.reason() == "connection.too_fast"
    assert len(session.packets) == limits.PACKET_BURST


def test_large_packets_count_for_more(server):
    peer, _ = server.play()
    peer.write(peer.frame("custom_payload", bytes(100_000)) * 20)
    assert peer.reason() == "connection.too_fast"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x00", "a frame of 0 bytes is not from 1 to 131072"),
        (b"\xff\xff\x7f", "a frame of 2097151 bytes is not from 1 to 131072"),
        (b"\xff\xff\xff\xff\x07", "a frame's length takes more than 3 bytes"),
        (b"\x01\x00", "it ends early"),
        (frame(b"\x7f"), "there is no play packet 127"),
        (frame(b"\xff" * 6), "a varint is longer than 5 bytes"),
        (blob(varint(1 << 28) + b"x"), "an inflated size of 268435456 is not from 256 to 131072"),
        (blob(varint(-1) + b"x"), "an inflated size of -1 is not from 256 to 131072"),
        (blob(varint(300) + b"not zlib"), "compressed data is corrupt"),
        (
            blob(varint(300) + zlib.compress(bytes(10_000_000))),
            "a packet does not inflate to its stated 300 bytes",
        ),
        (frame(b"\x00\x01" + bytes(33)), "accept_teleportation: 1 bytes are left over"),
        (frame(b"\x00\x01"), "accept_teleportation: it ends early"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_bytes_close_with_their_cause_and_one_log_line(server, caplog, data, cause):
    caplog.set_level(logging.INFO)
    peer, session = server.play()
    peer.write(data * 2)
    assert peer.reason() == f"connection.bad_packet {cause}"
    assert [(r.levelname, r.exc_info) for r in caplog.records] == [("INFO", None)]
    assert session.packets == []


def test_frames_are_smaller_before_login(server):
    peer = server.connect()
    peer.handshake(2)
    peer.write(varint(8193))
    assert peer.reason() == "connection.bad_packet a frame of 8193 bytes is not from 1 to 8192"


def test_a_port_scan_is_not_worth_a_log_line(server, caplog):
    caplog.set_level(logging.INFO)
    peer = server.connect()
    peer.write(b"GET / HTTP/1.1\r\n" * 10)
    assert peer.rest() == b""
    assert caplog.records == []
