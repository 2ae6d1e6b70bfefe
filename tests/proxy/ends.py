"""A bridge between two lists."""

from contextlib import nullcontext
from struct import pack, unpack
from types import SimpleNamespace

from hungergames.core.players import Profile, offline_uuid
from hungergames.protocol import versions
from hungergames.protocol.relayed import Relayed
from hungergames.protocol.wire import varint
from hungergames.proxy.bridge import Bridge

ID = 5


class Ends:
    """Stands in for the connection. Every packet has the id 0, and its name beside it."""

    protocol_version, damage_types = 777, ("fall", "arrow", "outside_border")
    wire = versions.encoder(777)
    contained = staticmethod(nullcontext)

    def __init__(self, name="Alice", id=ID):
        self.profile = Profile(offline_uuid(name), name)
        self.now, self.up, self.down, self.refusals = 0.0, [], [], []
        self.factory = SimpleNamespace(clock=lambda: self.now)
        self.upstream = SimpleNamespace(
            send=lambda packet: self.up.append(packet[1:]), send_packet=lambda *_: None
        )
        self.send, self.refuse, self.flush = self.down.append, self.refusals.append, lambda: None
        self.authenticated, self.session = False, None
        self.bridge = Bridge(self, id)

    def play(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.bridge.note_packet()

    def hit(self, kind, attacker=-1, victim=ID):
        kind = self.damage_types.index(kind)
        self.backend("damage_event", varint(victim), varint(kind), varint(attacker + 1))

    def client(self, name, *fields):
        self.bridge.packet_received(Relayed(b"\0" + b"".join(fields)), "upstream", name)

    def backend(self, name, *fields):
        self.bridge.packet_received(Relayed(b"\0" + b"".join(fields)), "downstream", name)

    def move(self, *position, on_ground=True):
        self.client("move_player_pos", pack(">ddd?", *position, on_ground))
        return unpack(">ddd?", self.up[-1])[:3]

    def teleport(self, id, *position, relative=0):
        self.backend("player_position", varint(id), pack(">ddd32xi", *position, relative))

    def confirm(self, id, *position):
        self.client("accept_teleportation", varint(id), pack(">ddd8x", *position))
