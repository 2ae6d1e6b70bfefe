import zlib
from random import Random
from uuid import UUID

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hungergames.core.players import Profile, Property
from hungergames.protocol import forwarding, limits
from hungergames.protocol.framing import COMPRESSION_THRESHOLD, FrameReader
from hungergames.protocol.tables import tables
from hungergames.protocol.upstream import (
    LoginRefused,
    Upstream,
    WantsAuthentication,
    WantsForwarding,
)
from hungergames.protocol.wire import BadPacket, Reader, blob, string, varint

PROTOCOL = 777
IDS = tables(PROTOCOL).packets["play"]["clientbound"]
SKIN = Property("textures", "abc", "signed")
PLAYER = forwarding.Forwarded("2001:db8::1", Profile(UUID(int=7), "Alice", (SKIN,)))


def unframed(frames, threshold):
    """As Velocity reads them: compressed from the threshold up, and never below it."""
    reader = FrameReader(limits.RELAYED_PACKET_BYTES)
    reader.feed(frames)
    for body in iter(reader.next_packet, None):
        fields = Reader(body)
        size = fields.varint() if threshold >= 0 else 0
        packet = zlib.decompress(fields.rest()) if size else fields.rest()
        assert size == (len(packet) if 0 <= threshold <= len(packet) else 0)
        yield packet


class Client:
    def __init__(self):
        self.packets, self.intercepted, self.observed, self.bytes = [], [], [], b""

    def upstream_logged_in(self, uuid, login_finished):
        self.login_finished = login_finished

    def upstream_observed(self, name, packet):
        self.observed.append(packet.read(packet.size).packet)

    def relay(self, frames):
        self.bytes += frames
        self.packets += unframed(frames, COMPRESSION_THRESHOLD)

    def upstream_packet(self, name, packet):
        self.intercepted.append(name)
        self.packets.append(packet.packet)


def framed(packet, threshold):
    if threshold < 0:
        return blob(packet)
    is_large = len(packet) >= threshold
    return blob(varint(len(packet)) + zlib.compress(packet, 9) if is_large else b"\0" + packet)


def playing(threshold, write=lambda data: None):
    client = Client()
    upstream = Upstream(write, client, PROTOCOL, PLAYER, None)
    upstream.received(blob(b"\x03" + varint(threshold)) + framed(b"\x02" + bytes(30), threshold))
    upstream.enter_state("play", ["set_health", "waypoint"], ["show_dialog"])
    return upstream, client


NAMES = st.sampled_from(["set_health", "waypoint", "add_entity", "show_dialog"])


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(NAMES, st.sampled_from([0, 1, 126, 254, 255, 600, 20000]))),
    st.sampled_from([-1, 0, 64, 256, 512]),
    st.integers(1, 3000),
)
@example([("add_entity", 254), ("add_entity", 255), ("show_dialog", 254)], 512, 3000)
def test_packets_arrive_whole_and_in_order_however_the_stream_is_cut(sent, threshold, step):
    packets = [
        varint(IDS[name]) + bytes(range(200)) * (size // 200) + bytes(size % 200)
        for name, size in sent
    ]
    stream = b"".join(framed(packet, threshold) for packet in packets)
    upstream, client = playing(threshold)
    for start in range(0, len(stream), step):
        upstream.received(stream[start : start + step])
    assert client.packets == packets
    assert client.intercepted == [name for name, _ in sent if name in ("set_health", "waypoint")]
    assert client.observed == [
        each for each in packets if each.startswith(varint(IDS["show_dialog"]))
    ]


@pytest.mark.parametrize("threshold", [-1, 64, 256])
def test_a_spoiled_stream_is_at_worst_a_bad_packet(threshold):
    random, refusals = Random(1), 0
    packets = [
        varint(IDS[name]) + bytes(size)
        for name in ("set_health", "waypoint", "add_entity")
        for size in (0, 20, 600)
    ]
    for _ in range(1000):
        stream = bytearray(b"".join(framed(each, threshold) for each in random.sample(packets, 3)))
        for _ in range(2):
            stream[random.randrange(min(len(stream), 40))] = random.choice(b"\0\1\x7f\x80\xff")
        upstream, client = playing(threshold)
        client.relay = lambda frames: None
        try:
            upstream.received(bytes(stream))
        except BadPacket:
            refusals += 1
    assert 0 < refusals < 1000


@pytest.mark.parametrize("threshold", [-1, 0, 64, 256, 512])
def test_the_back_end_gets_frames_that_fit_its_own_threshold(threshold):
    written, packets = [], [b"\1" * size for size in (1, 63, 64, 255, 256, 511, 512, 9000)]
    upstream, _ = playing(threshold, written.append)
    for packet in packets:
        upstream.send(packet)
    assert list(unframed(b"".join(written), threshold)) == packets


@pytest.mark.parametrize("threshold", [64, 256, 512])
def test_a_compressed_frame_passes_as_it_came(threshold):
    upstream, client = playing(threshold)
    chunk = framed(varint(IDS["level_chunk_with_light"]) + bytes(range(250)) * 99, 256)
    upstream.received(chunk)
    assert client.bytes == chunk


@pytest.mark.parametrize(
    "data",
    [b"\xff\xff\xff\x01", b"\x00", blob(varint(2**30) + b"xx"), blob(varint(300) + b"not zlib")],
)
def test_a_broken_frame_is_refused(data):
    with pytest.raises(BadPacket):
        playing(256)[0].received(data)


@pytest.mark.parametrize(
    ("packet", "error"),
    [
        (b"\x00" + string('"Banned"'), LoginRefused),
        (b"\x01", WantsAuthentication),
        (b"\x04\x01" + string(forwarding.CHANNEL), WantsForwarding),
        (b"\x7f", BadPacket),
    ],
)
def test_a_login_that_cannot_work_names_its_cause(packet, error):
    with pytest.raises(error):
        Upstream(lambda data: None, Client(), PROTOCOL, PLAYER, None).received(blob(packet))


@pytest.mark.parametrize("threshold", [-1, 64])
def test_on_26_4_compression_starts_after_the_acknowledgement(threshold):
    client, written, profile = Client(), [], bytes(range(100))
    upstream = Upstream(written.append, client, 778, PLAYER, None)
    setup = blob(b"\x03" + varint(threshold)) * (threshold >= 0)
    upstream.received(setup + blob(b"\x02" + profile + bytes([2 * (threshold >= 0)])))
    upstream.acknowledge_login()
    upstream.send(b"\x01")
    upstream.received(framed(profile, threshold))
    assert written == [b"\x01\x03", framed(b"\x01", threshold)]
    assert (client.login_finished, client.packets) == (profile, [profile])


def test_on_26_4_an_earlier_option_is_answered_before_it_applies():
    written = []
    upstream = Upstream(written.append, Client(), 778, PLAYER, None)
    upstream.received(blob(b"\x03\x40") + blob(b"\x06\x02") + framed(b"\x02" + bytes(31), 64))
    upstream.acknowledge_login()
    assert written == [b"\x01\x05", framed(b"\x03", 64)]


def test_forwarding_is_verified_only_whole_and_with_the_secret():
    answer = forwarding.sign("sécret", PLAYER)
    assert forwarding.verify("sécret", answer) == PLAYER
    for secret, data in [("other", answer), ("sécret", answer[:-1]), ("sécret", b"")]:
        with pytest.raises(BadPacket, match="not signed"):
            forwarding.verify(secret, data)
