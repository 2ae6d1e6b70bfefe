"""A server on a private reactor, and a bare client on a real socket that turns that reactor."""

import hmac
import json
import socket
import time
import zlib
from base64 import b32hexencode

from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import load_der_public_key

from hungergames.core.text import Text
from hungergames.protocol import key_exchange
from hungergames.protocol.server import LoginSettings, MinecraftFactory, Status
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.wire import Reader, array, blob, string, varint

NEWEST = max(RELEASES)
SECRET = bytes(range(16))


class Session:
    def __init__(self, host, client):
        self.host, self.client, self.packets = host, client, []

    def received(self, packet):
        self.packets.append(packet)

    def closed(self):
        self.host.events.append(("closed", self))


class Server:
    """Also the host. It renders a message as its key and values."""

    def __init__(self, reactor):
        self.reactor = reactor
        self.now = 0.0
        self.protocol = NEWEST  # of the clients
        self.listing = Status(Text.styled("&6Hunger Games"), 3, 24)
        self.settings = LoginSettings(online_mode=False, session_server="")
        self.events, self.sessions, self.peers = [], [], []
        self.factory = MinecraftFactory(self, reactor, lambda: self.now)
        self.port = reactor.listenTCP(0, self.factory, interface="127.0.0.1").getHost().port

    def status(self):
        return self.listing

    def login_settings(self):
        return self.settings

    def render(self, message):
        return Text.literal(" ".join([message.key, *(str(value) for _, value in message.values)]))

    def refusal(self, profile, address):
        return None

    def joined(self, client):
        self.sessions.append(Session(self, client))
        self.events.append(("joined", self.sessions[-1]))
        return self.sessions[-1]

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never came true"
            self.reactor.iterate(0.001)
        return result

    def tick(self, seconds=0.0):
        self.now += seconds
        self.factory.tick()

    def connect(self, protocol=None):
        before = set(self.factory.connections)
        self.peers.append(Peer(self, protocol or self.protocol))
        self.until(lambda: self.factory.connections - before)
        return self.peers[-1]

    def play(self, name="Alice", protocol=None):
        peer = self.connect(protocol)
        peer.hello(name)
        peer.finish_login()
        peer.configure()
        return peer, peer.enter_play()


class Peer:
    def __init__(self, server, protocol):
        self.server, self.protocol = server, protocol
        self.packets = tables(protocol if protocol in RELEASES else NEWEST).packets
        self.socket = socket.create_connection(("127.0.0.1", server.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.sends = self.reads = "handshake"
        self.compressed = False
        self.encrypt = self.decrypt = bytes
        self.buffer = bytearray()

    def frame(self, name, *fields):
        packet = varint(self.packets[self.sends]["serverbound"][name]) + b"".join(fields)
        if not self.compressed:
            return blob(packet)
        if len(packet) < 256:
            return blob(b"\0" + packet)
        return blob(varint(len(packet)) + zlib.compress(packet))

    def send(self, name, *fields):
        self.write(self.frame(name, *fields))

    def write(self, data):
        unsent = bytearray(self.encrypt(data))

        def all_sent():
            try:
                del unsent[: self.socket.send(unsent)]
            except BlockingIOError:
                return False
            return not unsent

        self.server.until(all_sent)

    def take(self, count):
        self.server.until(lambda: len(self.buffer) >= count or self._receive())
        assert len(self.buffer) >= count, "the server hung up"
        data = bytes(self.buffer[:count])
        del self.buffer[:count]
        return data

    def rest(self):
        """All that comes until the server hangs up."""
        self.server.until(self._receive)
        return self.take(len(self.buffer))

    def read(self):
        prefix = self.take(1)
        while prefix[-1] & 0x80:
            prefix += self.take(1)
        fields = Reader(self.take(Reader(prefix).varint()))
        if self.compressed and fields.varint():
            fields = Reader(zlib.decompress(fields.rest()))
        names = {id: name for name, id in self.packets[self.reads]["clientbound"].items()}
        name = names[fields.varint()]
        if name != "apply_options":
            return name, fields
        assert (fields.rest(), self.buffer) == (b"\x01", b"")
        self.send("options_applied")
        self.encrypt, self.decrypt = self.ciphers
        return self.read()

    def expect(self, name):
        got, fields = self.read()
        assert got == name, fields.rest()
        return fields

    def reason(self):
        """The text of the disconnect packet, which must be the next and the last."""
        if self.reads == "login":
            reason = json.loads(self.expect("login_disconnect").string(32767))["text"]
        else:
            fields = self.expect("disconnect")
            assert fields.take(8) == b"\x0a\x08\x00\x04text"
            reason = fields.take(*fields.unpack(">H")).decode()
        assert self.rest() == b""
        return reason

    def handshake(self, intent, host="localhost"):
        self.send("intention", varint(self.protocol), string(host), b"\x63\xdd", varint(intent))
        self.sends = self.reads = "status" if intent == 1 else "login"

    def hello(self, name, intent=2):
        self.name = name
        self.handshake(intent)
        self.send("hello", string(name), bytes(16))

    def answer_encryption(self, secret=SECRET, token=None):
        """Up to 26.3. Returns the server's id and public key."""
        fields = self.expect("hello")
        server_id, der, asked = fields.string(20), fields.blob(512), fields.blob(16)
        assert fields.rest() == b"\x01"
        key = load_der_public_key(der)
        self.send("key", *(blob(key.encrypt(x, PKCS1v15())) for x in (secret, token or asked)))
        if secret == SECRET and token is None:
            cipher = Cipher(algorithms.AES(secret), CFB8(secret))
            self.encrypt, self.decrypt = cipher.encryptor().update, cipher.decryptor().update
        return server_id, der

    def answer_key(self, alter=bytes, name=None):
        """From 26.4. Returns the id that the client gives to Mojang."""
        fields, name = self.expect("key"), name or self.name
        salt, server, theirs = fields.take(8), fields.string(20), fields.blob(384)
        assert fields.rest() == b"\x01"
        private = X25519PrivateKey.generate()
        ours = theirs[:12] + private.public_key().public_bytes_raw()
        secret = private.exchange(load_der_public_key(theirs))

        def key(purpose, length, more=""):
            info = f"{purpose};a={server};b={name}{more}".encode()
            return HKDF(SHA256(), length, salt + key_exchange._SALT_SUFFIX, info).derive(secret)

        signed = [self.protocol.to_bytes(4), salt, b"\1", server.encode(), theirs, name.encode()]
        signature = hmac.digest(key("verify", 32), b"+".join([*signed, ours]), "sha256")
        self.send("key", alter(blob(ours) + signature))
        ivs, version = key_exchange._ivs(signature), f";protocol={self.protocol}"
        self.ciphers = (
            Cipher(algorithms.AES(key("b_to_a", 16, version)), CFB8(ivs[16:])).encryptor().update,
            Cipher(algorithms.AES(key("a_to_b", 16, version)), CFB8(ivs[:16])).decryptor().update,
        )
        id = hmac.digest(key("authenticate", 32), theirs + b"+" + ours, "sha256")
        return b32hexencode(id[:25])

    def finish_login(self):
        if self.protocol < 778:
            assert self.expect("login_compression").varint() == 256
            self.compressed = True
        else:
            assert self.expect("setup_compression").varint() == 256
        profile = self.expect("login_finished")
        self.send("login_acknowledged")
        self.compressed = True
        self.sends = self.reads = "configuration"
        return profile

    def answer_packs(self, accept=True):
        assert self.expect("custom_payload").rest() == b"\x0fminecraft:brand\x0bhungergames"
        self.expect("update_enabled_features")
        fields = self.expect("select_known_packs")
        packs = [[fields.string(99) for _ in range(3)] for _ in range(fields.varint())]
        known = [b"".join(map(string, packs[0]))] if accept else []
        self.send("select_known_packs", array(known))
        return packs

    def configure(self, accept=True):
        """Returns the packets between the known packs and the end of configuration."""
        self.answer_packs(accept)
        packets = []
        while (packet := self.read())[0] != "finish_configuration":
            packets.append(packet)
        self.reads = "play"
        return packets

    def enter_play(self):
        before = len(self.server.sessions)
        self.send("finish_configuration")
        self.sends = "play"
        return self.server.until(lambda: self.server.sessions[before:])[0]

    def settle(self, session):
        """Waits until the server has handled all that was sent, and returns what it made of it."""
        self.send("command_suggestion", varint(-1), string(""))
        self.server.until(lambda: session.packets and getattr(session.packets[-1], "id", 0) == -1)
        packets, session.packets = session.packets[:-1], []
        return packets

    def _receive(self):
        try:
            data = self.socket.recv(1 << 20)
        except BlockingIOError:
            return False
        self.buffer += self.decrypt(data)
        return not data
