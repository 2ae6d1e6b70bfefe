"""A whole server with its real connections, on transports in memory and a clock of ticks."""

import struct
from dataclasses import replace
from random import Random
from weakref import proxy

import yaml
from twisted.internet.address import IPv4Address
from twisted.internet.task import Clock

from hungergames.app.server import Server
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.maps import library
from hungergames.plugins.loading import load
from hungergames.protocol.framing import frame
from hungergames.protocol.server import MinecraftFactory
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.wire import array, blob, block_pos, string, varint
from hungergames.simulation.server import build_at_once

NEWEST = max(RELEASES)


class Rig:
    def __init__(self, folder, seed=1, server=None, **game):
        rules = {"seed": 1, "maps": ["flat"], "countdown": 1, "results_time": 1} | game
        network = {"online_mode": False, "view_distance": 2} | (server or {})
        for name, content in (("game", rules), ("server", network)):
            (folder / f"{name}.yml").write_text(yaml.safe_dump(content), encoding="utf-8")
        (folder / "data").mkdir(exist_ok=True)
        settings = load(folder, library.names(folder / "data"))
        self.server = Server(settings, folder, folder / "data", lambda call: call(), None)
        self.server.backend.maps.build = build_at_once
        self.server.backend.maps.get(rules["maps"][0], self.server.settings().game)
        self.server.hub.context.random.seed(seed)
        self.random = Random(seed)
        self.world = self.server.backend.world
        self.factory = MinecraftFactory(self.server, Clock(), self.now)
        self.peers = []

    @property
    def round(self):
        return self.server.hub.arenas[0]

    @property
    def level(self):
        """The oldest arena's."""
        return next(iter(self.world.arenas), None)

    def now(self):
        return self.server.ticks / TICKS_PER_SECOND

    def tick(self, count=1):
        for _ in range(count):
            self.server.tick()
            self.factory.tick()
            for peer in self.peers:
                peer.keep_up()
            self.peers = [peer for peer in self.peers if not peer.is_lost]

    def run(self, line):
        self.server.run_command(replace(self.server.console, reply=lambda message: None), line)

    def connect(self, address="192.0.2.1", protocol=NEWEST):
        self.peers.append(Peer(self, address, protocol))
        return self.peers[-1]

    def join(self, name, address="192.0.2.1", protocol=NEWEST):
        peer = self.connect(address, protocol)
        for data in peer.login(name):
            peer.write(data)
        return peer

    def start_round(self):
        """Returns when the players are released."""
        self.run("hg start")
        while self.round.state != "playing":
            self.tick()
        self.tick(2)


class Peer:
    """A client, and the transport that the server has of it."""

    def __init__(self, rig, address, protocol):
        self.rig, self.protocol = rig, protocol
        self.packets = tables(protocol).packets
        self.heard = bytearray()
        self.is_lost = self.is_aborted = False
        self.connection = rig.factory.buildProtocol(IPv4Address("TCP", address, 50000))
        self.connection.makeConnection(_Transport(self))

    @property
    def is_playing(self):
        return self.connection in self.rig.factory.playing.values()

    @property
    def player(self):
        return self.rig.world.players[self.connection.profile.uuid]

    @property
    def window(self):
        return self.rig.server.backend.view.viewers[self.connection.profile.uuid].window

    def packet(self, state, name, *fields):
        return varint(self.packets[state]["serverbound"][name]) + b"".join(fields)

    def login(self, name, host="localhost", locale="en_us", brand="vanilla"):
        """Every frame from the handshake to play."""
        version, core = varint(self.protocol), ("minecraft", "core", RELEASES[self.protocol][0])
        configuration = [
            ("custom_payload", string("minecraft:brand"), string(brand)),
            ("client_information", options(locale)),
            ("select_known_packs", array([b"".join(map(string, core))])),
            ("finish_configuration",),
        ]
        return [
            blob(self.packet("handshake", "intention", version, string(host), b"\x63\xdd\x02")),
            blob(self.packet("login", "hello", string(name), bytes(16))),
            (frame if self.protocol < 778 else blob)(self.packet("login", "login_acknowledged")),
            *(frame(self.packet("configuration", *each)) for each in configuration),
        ]

    def write(self, data):
        self.connection.dataReceived(data)

    def send(self, name, *fields):
        self.write(frame(self.packet("play", name, *fields)))

    def chat(self, text):
        self.send("chat", string(text), bytes(22))

    def command(self, text):
        self.send("chat_command", string(text))

    def move(self, x, y, z):
        self.send("move_player_pos", struct.pack(">dddB", x, y, z, 1))

    def attack(self, id):
        if "attack" in self.packets["play"]["serverbound"]:
            self.send("attack", varint(id))
        else:
            self.send("interact", varint(id), b"\x01\x00")

    def act(self, action, position=(0, 0, 0), face=1):
        """`action` is numbered as in this peer's version."""
        self.send("player_action", varint(action), block_pos(position), bytes((face,)), varint(1))

    def use_on(self, position, face=1, hand=0, cursor=(0.5, 0.5, 0.5)):
        aim = block_pos(position) + varint(face) + struct.pack(">fff??", *cursor, False, False)
        self.send("use_item_on", varint(hand), aim, varint(1))

    def click(self, window, slot, button=0, mode=0):
        what = struct.pack(">hb", slot, button) + varint(mode)
        self.send("container_click", varint(window), varint(0), what, b"\0\0")

    def confirm_teleport(self):
        if teleport := self.player.pending_teleport:
            self.send(
                "accept_teleportation", varint(teleport.id), bytes(32 * (self.protocol > 776))
            )

    def keep_up(self):
        """What any client does by itself."""
        if self.is_aborted:
            self.hang_up()
        elif self.is_playing:
            if self.connection._keep_alive:
                self.send("keep_alive", self.connection._keep_alive)
            self.confirm_teleport()
            if not self.player.has_terrain:
                self.send("player_loaded")

    def hang_up(self):
        if not self.is_lost:
            self.is_lost = True
            self.connection.connectionLost(None)
            self.connection.transport._peer = proxy(self)  # Twisted leaves no cycle either


def options(locale="en_us", view_distance=8, skin_parts=0x7F):
    return string(locale) + struct.pack("bBBBBBBB", view_distance, 0, 1, skin_parts, 1, 0, 1, 0)


class _Transport:
    dataBuffer = b""

    def __init__(self, peer):
        self._peer = peer

    def writeSomeData(self, data):
        self._peer.heard += data
        return len(data)

    def abortConnection(self):
        self._peer.is_aborted = True

    def _ignore(self, *_, **__):
        """Nothing here backs up, and a peer hangs up when its test says so."""

    setTcpNoDelay = registerProducer = unregisterProducer = loseWriteConnection = _ignore
