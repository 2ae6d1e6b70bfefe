"""A player's connection to another server, without its socket: the login, then frames to relay.

A frame that is not intercepted is passed on as it came, neither inflated nor copied by itself.
"""

import zlib
from collections.abc import Callable, Collection
from typing import Protocol
from uuid import UUID

from hungergames.protocol import forwarding, limits
from hungergames.protocol.framing import COMPRESSION_THRESHOLD, frame, frame_length
from hungergames.protocol.relayed import MAX_TEXT, Observed, Relayed
from hungergames.protocol.states import COMPRESSION_OPTION, Intent
from hungergames.protocol.tables import tables
from hungergames.protocol.wire import NO, BadPacket, Reader, blob, optional, string, varint

_INTENTION = varint(0)
_ID_BYTES = 2


class LoginRefused(Exception):
    """The other server will not have this player. `reason` is its text component, as JSON."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class WantsAuthentication(Exception):
    """The other server is in online mode."""


class WantsForwarding(Exception):
    """The other server expects Velocity's forwarding, and we have no secret."""


class Listener(Protocol):
    def upstream_logged_in(self, uuid: UUID, login_finished: bytes) -> None:
        """With that packet's fields, but for 26.4's options."""

    def relay(self, frames: bytes) -> None:
        """Fit for a client with our compression threshold."""

    def upstream_packet(self, name: str, packet: Relayed) -> None:
        """An intercepted one, which is left to the listener to relay."""

    def upstream_observed(self, name: str, packet: Observed) -> None:
        """An observed one, which is relayed all the same."""


def handshake(protocol: int, host: str, port: int, is_login: bool) -> bytes:
    intent = varint(Intent.LOGIN if is_login else Intent.STATUS)
    return blob(_INTENTION + varint(protocol) + string(host) + port.to_bytes(2) + intent)


class Upstream:
    """`received` raises BadPacket, or one of the exceptions above."""

    def __init__(
        self,
        write: Callable[[bytes], object],
        listener: Listener,
        protocol: int,
        player: forwarding.Forwarded,
        secret: str | None,
    ) -> None:
        self.is_forwarded = False
        self.outbound = "login"  # the state of what we send
        self._write = write
        self._listener = listener
        self._packets = tables(protocol).packets
        self._player = player
        self._secret = secret
        self._buffer = bytearray()
        self._threshold = -1
        self._offered_threshold = -1  # from 26.4, it waits for an option that turns it on
        self._options = 0
        self.enter_state("login", self._packets["login"]["clientbound"])

    def log_in(self) -> None:
        """Follows the handshake."""
        profile = self._player.profile
        self.send_packet("hello", string(profile.name), profile.uuid.bytes)

    def acknowledge_login(self) -> None:
        self._answer_options("login_acknowledged")
        self.outbound = "configuration"

    def enter_state(
        self, state: str, intercepted: Collection[str], observed: Collection[str] = ()
    ) -> None:
        """For what we receive. Packets that this version lacks are left out."""
        ids = self._packets[state]["clientbound"]
        self._inbound = state
        self._intercepted = {ids[name]: name for name in intercepted if name in ids}
        self._observed = {ids[name]: name for name in observed}
        self._wanted = self._intercepted.keys() | self._observed.keys()

    def send_packet(self, name: str, *fields: bytes) -> None:
        self.send(varint(self._packets[self.outbound]["serverbound"][name]) + b"".join(fields))

    def send(self, packet: bytes) -> None:
        if self._threshold < 0:
            self._write(blob(packet))
        elif len(packet) < self._threshold:
            self._write(blob(NO + packet))
        else:
            self._write(blob(varint(len(packet)) + zlib.compress(packet)))

    def received(self, data: bytes) -> None:
        buffer = self._buffer
        buffer += data
        size, at, unsent = len(buffer), 0, 0
        while at < size:
            length, start = buffer[at], at + 1
            if length > 0x7F:
                length, start = frame_length(buffer, at)
            end = start + length
            if end > size:
                break
            if not self._passes(start, end):
                if unsent < at:
                    self._listener.relay(bytes(buffer[unsent:at]))
                self._handle(self._inflated(bytes(buffer[start:end])))
                unsent = end
            at = end
        if unsent < at:
            self._listener.relay(bytes(buffer[unsent:at]))
        del buffer[:at]

    def _passes(self, start: int, end: int) -> bool:
        """Velocity refuses a frame that is on the wrong side of our threshold, either way."""
        if self._threshold < 0 or self._inbound == "login" or end - start < 2:
            return False
        buffer = self._buffer
        if buffer[start] == 0 and (id := buffer[start + 1]) < 0x80 and id not in self._wanted:
            return end - start <= COMPRESSION_THRESHOLD
        body = bytes(buffer[start:end])
        size = Reader(body).varint()
        if not (size >= COMPRESSION_THRESHOLD if size else len(body) <= COMPRESSION_THRESHOLD):
            return False
        id = Reader(self._inflated(body, _ID_BYTES)).varint()
        self._observe(id, Observed(size or len(body), lambda n: Relayed(self._inflated(body, n))))
        return id not in self._intercepted

    def _observe(self, id: int, packet: Observed) -> None:
        if name := self._observed.get(id):
            self._listener.upstream_observed(name, packet)

    def _inflated(self, body: bytes, limit: int = limits.RELAYED_PACKET_BYTES) -> bytes:
        if self._threshold < 0:
            return body
        fields = Reader(body)
        size = fields.count(limits.RELAYED_PACKET_BYTES)
        try:
            rest = fields.rest()
            return zlib.decompressobj().decompress(rest, min(size, limit)) if size else rest
        except zlib.error:
            raise BadPacket("compressed data is corrupt") from None

    def _handle(self, packet: bytes) -> None:
        id = Reader(packet).varint()
        name = self._intercepted.get(id)
        if self._inbound == "login":
            self._continue_login(name, Relayed(packet))
        elif name is None:
            self._observe(id, Observed(len(packet), lambda _: Relayed(packet)))
            self._listener.relay(frame(packet))
        else:
            self._listener.upstream_packet(name, Relayed(packet))

    def _continue_login(self, name: str | None, fields: Relayed) -> None:
        match name:
            case "login_compression":
                self._threshold = fields.varint()
            case "setup_compression":
                self._offered_threshold = fields.varint()
            case "apply_options":
                self._options = fields.byte()
                self._answer_options("options_applied")
            case "custom_query":
                id, channel = fields.varint(), fields.string(MAX_TEXT)
                answer = self._forwarding_answer() if channel == forwarding.CHANNEL else None
                self.send_packet("custom_query_answer", varint(id), optional(answer))
            case "cookie_request":
                self.send_packet("cookie_response", fields.rest(), NO)
            case "login_finished":
                self.enter_state("configuration", ())
                uuid, profile = fields.uuid(), fields.packet[fields.id_size :]
                if "apply_options" in self._packets["login"]["clientbound"]:
                    profile, self._options = profile[:-1], profile[-1]
                self._listener.upstream_logged_in(uuid, profile)
            case "login_disconnect":
                raise LoginRefused(fields.string(limits.RELAYED_PACKET_BYTES))
            case "hello" | "key":
                raise WantsAuthentication
            case _:
                raise BadPacket("it is not a Minecraft login")

    def _answer_options(self, name: str) -> None:
        """They take effect after the answer, both ways."""
        self.send_packet(name)
        if self._options & COMPRESSION_OPTION:
            self._threshold = self._offered_threshold

    def _forwarding_answer(self) -> bytes:
        if self._secret is None:
            raise WantsForwarding
        self.is_forwarded = True
        return forwarding.sign(self._secret, self._player)
