"""One client's connection: it logs in, answers what it must, and counts what arrives."""

import os
import socket
import struct
import time
from collections import Counter

from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.serialization import load_der_public_key
from quarry.net.crypto import make_digest

from benchmarks.load.dialects import dialect
from benchmarks.load.player import Player
from benchmarks.load.stream import Decryptor, inflated, next_frame, skipper
from benchmarks.load.watch import Watch
from hungergames.core.players import offline_uuid
from hungergames.protocol.framing import Key, frame
from hungergames.protocol.wire import Reader, blob, string, varint

VIEW_DISTANCE = 8
CHUNKS_UNDERFOOT = 9
LOGIN = 2
CHANGE_GAME_MODE, SPECTATOR = 3, 3
KEEPS_ROTATION = 0x18
CHUNKS_PER_TICK = 64.0  # the most that the game asks for
NEEDED = (
    *("login", "respawn", "player_position", "player_abilities", "game_event", "open_screen"),
    *("level_chunk_with_light", "chunk_batch_finished", "keep_alive", "disconnect", "ping"),
    "set_health",
)
MOVES = "move_entity_pos", "move_entity_pos_rot", "entity_position_sync", "teleport_entity"
WITNESSED = *NEEDED, *MOVES, "damage_event", "add_entity"


class Client:
    """With `sessions`, it joins at that mock of the session server and encrypts."""

    def __init__(self, port, name, protocol, is_witness, sessions):
        self.name, self.is_witness, self.dialect = name, is_witness, dialect(protocol)
        self.player = Player(self)
        self.watch = Watch(self.player)
        self.counts = Counter()  # packets by name, and what they add up to, such as "set_backs"
        self.began, self.join_seconds = time.monotonic(), None
        self.is_loaded = False
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sessions = sessions
        self._encrypt = self._decrypt = bytes
        self._wanted = self.dialect.ids(*(WITNESSED if is_witness else NEEDED))
        self._skip = None  # until it is in the world
        self._own_push = None  # how a packet starts that sets this player's speed
        self._moves, self._moved = self.dialect.ids(*MOVES), []
        self._now = 0.0  # of the last read
        self._state, self._is_compressed = "login", False
        self._input, self._output = b"", []
        self._chunks = 0
        address = string("127.0.0.1") + struct.pack(">H", port)
        intention = self.dialect.packet("handshake", "intention", varint(protocol), address)
        self._output.append(blob(intention + varint(LOGIN)))
        self.send("hello", string(name), offline_uuid(name).bytes)
        self.flush()

    def send(self, name, *fields):
        packet = self.dialect.packet(self._state, name, *fields)
        self._output.append(frame(packet) if self._is_compressed else blob(packet))

    def flush(self):
        if self._output:
            self.socket.sendall(self._encrypt(b"".join(self._output)))
            self._output.clear()

    def tick(self, swarm):
        if self._state != "play":
            return
        if self.is_loaded:
            neighbours = swarm.neighbours()
            self.player.tick(swarm)
            if self.is_witness:
                self.watch.look(swarm.now(), neighbours)
        self.send("client_tick_end")
        self.flush()

    def read(self, now):
        if not (received := self.socket.recv(1 << 16)):
            raise ConnectionError(f"{self.name} was disconnected")
        self.counts["bytes"] += len(received)
        self._now = now
        data = self._input + self._decrypt(received)
        at, push_at = 0, -1
        while at < len(data):
            if self._skip:
                # Everyone's pushes come in one kind of packet, and nearly all are others'.
                if push_at < at and (push_at := data.find(self._own_push, at)) < 0:
                    push_at = len(data)
                at = self._skip(data, at, push_at).end()
            start, end = next_frame(data, at)
            if end > len(data):
                break
            body = data[start:end]
            packet = inflated(body) if self._is_compressed else body
            if self._skip and packet[0] in self._moves:
                self._moved.append(Reader(packet[1:]).varint())
            else:
                self._handle(Reader(packet))
            if self._own_push and not self._skip:
                self._skip = skipper(self._wanted, is_padded=data[start - 1] == 0)
            at = end
        self._input = data[at:]
        if self._moved:
            self.counts["moves_seen"] += len(self._moved)
            self.watch.moved(self._moved, now)
            self._moved.clear()
        self.flush()

    def _handle(self, fields):
        name = self.dialect.names[self._state].get(fields.varint())
        self.counts[name] += 1
        if name in ("disconnect", "login_disconnect"):
            raise ConnectionError(f"{self.name} was disconnected: {fields.rest()}")
        if handler := getattr(self, f"_{self._state}_{name}", None):
            handler(fields)

    def _login_hello(self, fields):
        _server_id, key, token = fields.blob(20), fields.blob(512), fields.blob(16)
        secret, sessions = os.urandom(16), self._sessions
        sessions.joins[self.name.lower(), make_digest(b"", secret, key)] = sessions.account(
            self.name
        )
        public_key = load_der_public_key(key)
        self.send("key", *(blob(public_key.encrypt(each, PKCS1v15())) for each in (secret, token)))
        self.flush()
        self._encrypt = Key(secret, secret).cipher().encryptor().update
        self._decrypt = Decryptor(secret)

    def _login_login_compression(self, fields):
        self._is_compressed = True

    def _login_login_finished(self, fields):
        self.send("login_acknowledged")
        self._state = "configuration"
        options = bytes((VIEW_DISTANCE, 0, 1, 0x7F, 1, 0, 1, 0))
        self.send("client_information", string("en_us"), options)

    def _configuration_select_known_packs(self, fields):
        self.send("select_known_packs", fields.rest())

    def _configuration_finish_configuration(self, fields):
        self.send("finish_configuration")
        self._state = "play"

    def _play_login(self, fields):
        (self.player.id,) = fields.unpack(">i")
        self._own_push = b"\0" + self.dialect.ids("set_entity_motion") + varint(self.player.id)

    def _play_respawn(self, fields):
        self.is_loaded, self._chunks = False, 0
        self.player.respawn()

    def _play_level_chunk_with_light(self, fields):
        self._chunks += 1
        if self._chunks == CHUNKS_UNDERFOOT:
            self.is_loaded = True
            self.send("player_loaded")
            self.join_seconds = self.join_seconds or time.monotonic() - self.began

    def _play_chunk_batch_finished(self, fields):
        self.send("chunk_batch_received", struct.pack(">f", CHUNKS_PER_TICK))

    def _play_player_position(self, fields):
        id = fields.varint()
        x, y, z, flags = fields.unpack(">ddd32xi")
        is_set_back = flags == KEEPS_ROTATION  # other teleports turn the player
        self.counts["set_backs"] += is_set_back
        self.player.teleport(x, y, z, is_set_back)
        there = struct.pack(">dddff", x, y, z, self.player.yaw, 0)
        if self.dialect.accepts_with_position:
            self.send("accept_teleportation", varint(id), there)
        else:
            self.send("accept_teleportation", varint(id))
            self.send("move_player_pos_rot", there, b"\0")

    def _play_add_entity(self, fields):
        _id, _uuid = fields.varint(), fields.take(16)
        self.counts["arrows"] += fields.varint() == self.dialect.arrow

    def _play_damage_event(self, fields):
        victim, _kind, attacker = fields.varint(), fields.varint(), fields.varint() - 1
        self.counts["wounds"] += 1
        self.watch.wounded(victim, attacker, self._now)

    def _play_set_health(self, fields):
        _health, self.player.food = fields.take(4), fields.varint()

    def _play_player_abilities(self, fields):
        self.player.freeze(fields.unpack(">Bff")[2] == 0)

    def _play_game_event(self, fields):
        if fields.unpack(">Bf") == (CHANGE_GAME_MODE, SPECTATOR):
            self.player.is_dead = True
            self.counts["deaths"] += 1

    def _play_open_screen(self, fields):
        self.player.window = fields.varint()

    def _play_set_entity_motion(self, fields):
        if fields.varint() == self.player.id:
            self.player.push(*_packed_vector(fields))

    def _play_ping(self, fields):
        self.send("pong", fields.rest())

    def _play_keep_alive(self, fields):
        self.send("keep_alive", fields.rest())


def _packed_vector(fields):
    if not (first := fields.byte()):
        return 0.0, 0.0, 0.0
    bits = first | fields.byte() << 8 | int.from_bytes(fields.take(4)) << 16
    scale = bits & 3 | (fields.varint() << 2 if bits & 4 else 0)
    return (((bits >> at & 0x7FFF) / 32766 * 2 - 1) * scale for at in (3, 18, 33))
