"""One socket: framing, limits, queueing and closing, whatever the state."""

from __future__ import annotations

import json
import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol
from uuid import UUID

from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from twisted.internet.defer import Deferred

from hungergames.core.text import Message, Text
from hungergames.protocol import limits
from hungergames.protocol.components import component, text_nbt
from hungergames.protocol.connection_limiter import ConnectionLimiter
from hungergames.protocol.early_drops import EarlyDrops, Trace
from hungergames.protocol.entering import Entering
from hungergames.protocol.framing import BYTES_WITHOUT_GIL, FrameReader, Key, frame
from hungergames.protocol.host import Host
from hungergames.protocol.quarry_adapter import QuarryProtocol
from hungergames.protocol.session_server import SessionServer
from hungergames.protocol.states import State
from hungergames.protocol.twisted_adapter import read_now, write_now
from hungergames.protocol.wire import BadPacket, Reader, blob, string

log = logging.getLogger(__name__)

# Early on, these may mean that we have the client's version wrong.
_MISUNDERSTANDINGS = ("connection.bad_packet", "login.timed_out")


class Factory(Protocol):
    """What the connections of one port share."""

    host: Host
    clock: Callable[[], float]
    limiter: ConnectionLimiter
    entering: Entering
    early_drops: EarlyDrops
    session_server: SessionServer
    connections: set[Connection]
    playing: dict[UUID, Connection]
    keypair: RSAPrivateKey
    public_key: bytes


class Connection(QuarryProtocol):
    """Subclasses handle a packet with a method named `packet_STATE_NAME`."""

    has_proxy_address: bool = False  # `address` is a proxy's, which has yet to name the client
    compresses: bool = False  # what we send. `frames.compressed` is for what we receive

    def __init__(self, factory: Factory, remote_addr: Any, state: State) -> None:
        self.factory = factory
        self.closed = self.congested = self._is_read_by_tick = False
        self.trace: Trace | None = None
        self._packets_outside_play = 0
        self.address: str = remote_addr.host
        self.label = self.address  # in the log
        # The directions change state apart: ours when we say so, theirs when they acknowledge.
        self.inbound = self.outbound = state
        self._encrypt: Callable[[bytes], bytes] = bytes
        self._decrypt: Callable[[bytes], bytes] = bytes
        self.frames = FrameReader(limits.LOGIN_PACKET_BYTES)
        self.gone: Deferred[None] = Deferred()
        self._queue: list[bytes] = []
        self.send: Callable[[bytes], None] = self._queue.append
        self._backlog = bytearray()
        self._encrypted = b""  # ahead of the next write
        self._allowance: float = limits.PACKET_BURST
        self._last_heard = factory.clock()
        self._abort_at: float | None = None
        self._put_off: deque[bytes] = deque()
        self._seconds_spent = 0.0  # on its packets, since the last tick

    def send_packet(self, name: str, *fields: bytes) -> None:
        packet = self.outbound.clientbound[name] + b"".join(fields)
        self.send(frame(packet) if self.compresses else blob(packet))

    def start_encrypting(self, key: Key) -> None:
        """What is queued still goes out in plain."""
        self.flush()
        self._encrypt = key.cipher().encryptor().update

    def start_decrypting(self, key: Key) -> None:
        """From the byte after the packet that is being handled."""
        self._decrypt = key.cipher().decryptor().update
        self.frames.feed(self._decrypt(self.frames.drain()))

    def read(self) -> None:
        """Takes the socket from the reactor. From then on, call this and `catch_up` each tick."""
        if self.closed:
            return
        if not self._is_read_by_tick:
            self._is_read_by_tick = True
            self.transport.pauseProducing()
        if not read_now(self.transport):
            self.leave_reading_to_reactor()  # which finds the same, and ends the connection

    def catch_up(self) -> None:
        """Acts on what was read. However costly its packets are, they get a slice of each tick."""
        clock, waiting = self.factory.clock, self._put_off
        now = began = clock()
        deadline = began + limits.SECONDS_PER_TICK - self._seconds_spent
        try:  # as `contained`, which would cost a tenth of a move
            while waiting and now < deadline:
                self.handle(waiting.popleft())
                now = clock()
        except Exception as error:
            self._fail(error)
        self._seconds_spent += now - began

    def leave_reading_to_reactor(self) -> None:
        if self._is_read_by_tick:
            self._is_read_by_tick = False
            self.transport.resumeProducing()

    @property
    def has_much_to_encrypt(self) -> bool:
        is_ready = not (self.closed or self.congested or self._backlog or self._encrypt is bytes)
        return is_ready and sum(map(len, self._queue)) >= BYTES_WITHOUT_GIL

    def encrypt_ahead(self) -> None:
        """Of a `flush`. It touches only this connection, so it may run on another thread."""
        self._encrypted += self._encrypt(self._take_queue())

    def flush(self) -> None:
        """Writes the queue in one piece, or holds it while the socket is backed up."""
        if not (self._queue or self._backlog or self._encrypted):
            return
        data = self._take_queue()
        if self.closed:
            return
        if self.congested:
            self._backlog += data
            if len(self._backlog) > limits.BACKLOG_BYTES:
                self._backlog.clear()
                self.refuse(Message("connection.too_slow"))
        elif data or self._backlog or self._encrypted:
            self._write(data)

    def refuse(self, message: Message) -> None:
        """Closes for a reason of the protocol's own, which is worth one line in the log."""
        if not self.closed:
            reason = self.factory.host.render(message)
            if self.inbound.name not in ("handshake", "status"):  # those are passers-by
                line = f"Disconnected {self.label}: {reason}"
                if self.trace and message.key in _MISUNDERSTANDINGS:
                    line = f"{line.rstrip('.')}. It was {self._early_drop(self.trace)}"
                self.factory.limiter.report(self, line)
            self.close(reason)

    def close(self, reason: Text | None = None) -> None:
        if self.closed:
            return
        if reason is not None and "disconnect" in self.outbound.clientbound:
            self.send_packet("disconnect", text_nbt(reason))
        elif reason is not None and "login_disconnect" in self.outbound.clientbound:
            self.send_packet("login_disconnect", string(json.dumps(component(reason))))
        self.leave_reading_to_reactor()
        self.transport.unregisterProducer()
        self._write(b"".join(self._queue))
        # A full close with unread input resets the connection, and the reason could be lost.
        # So end our half, and give the peer a moment to end theirs.
        self.transport.loseWriteConnection()
        self._abort_at = self.factory.clock() + limits.LINGER_SECONDS
        self._end()

    def drop(self) -> None:
        """Frees the socket at once, without a word."""
        self.transport.abortConnection()
        if not self.closed:
            self._end()

    def tick(self, now: float) -> None:
        if not self.closed:
            self.check_time(now)
            if self.trace and self.trace.is_over(self.inbound, now):
                self.factory.early_drops.stayed(self.trace.protocol)
                self.trace = None
            self._seconds_spent = 0.0
            if self._put_off:
                self.catch_up()
        elif self._abort_at is not None and now >= self._abort_at:
            self.transport.abortConnection()

    @contextmanager
    def contained(self) -> Iterator[None]:
        """Whatever goes wrong inside costs this connection and no other."""
        try:
            yield
        except Exception as error:
            self._fail(error)

    # For subclasses

    def handle(self, packet: bytes) -> None:
        fields = Reader(packet)
        id = fields.varint()
        name = self.inbound.serverbound.get(id)
        if name is None:
            raise BadPacket(f"there is no {self.inbound.name} packet {id}")
        if self.trace and name != "client_tick_end":
            self.trace.last_received = name
        try:
            self.packet_received(fields, name)
        except BadPacket as error:
            raise BadPacket(f"{name}: {error}") from None

    def packet_received(self, fields: Reader, name: str) -> None:
        self.dispatch((self.inbound.name, name), fields)

    def check_time(self, now: float) -> None:
        """Called every tick while the connection is open."""

    def ended(self) -> None:
        """Called once, when either side has closed."""

    # Called by Twisted

    def connection_made(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.registerProducer(self, streaming=True)
        self.factory.connections.add(self)
        self.factory.limiter.admit(self)

    def data_received(self, data: bytes) -> None:
        if self.closed:
            return
        now = self.factory.clock()
        allowance = self._allowance + (now - self._last_heard) * limits.PACKETS_PER_SECOND
        self._allowance = allowance if allowance < limits.PACKET_BURST else limits.PACKET_BURST
        self._last_heard = now
        try:
            if self.inbound.name == "play":
                packets = self.frames.short_packets(self._decrypt(data))
                self._queue_up(packets, len(packets))
            else:
                self.frames.feed(self._decrypt(data))
            if not self.frames.is_empty:
                self._read_frames()
        except Exception as error:
            self._fail(error)
        if self.inbound.name != "play":  # a login should not wait for ticks
            self.flush()
        elif self._packets_outside_play and not self.closed:
            self._packets_outside_play = 0
            self.factory.limiter.mark_playing(self)

    def connection_lost(self, reason: object = None) -> None:
        self.factory.connections.discard(self)
        if not self.closed:
            if self.trace:
                self.factory.limiter.report(
                    self, f"{self.label} hung up {self._early_drop(self.trace)}"
                )
            self._end()
        self.factory.limiter.forget(self)
        self.gone.callback(None)

    def pauseProducing(self) -> None:
        self.congested = True

    def resumeProducing(self) -> None:
        self.congested = False

    def stopProducing(self) -> None:
        """`connection_lost` follows."""

    def _read_frames(self) -> None:
        while not self.closed and (packet := self.frames.next_packet()) is not None:
            cost = 1 + len(packet) // limits.BYTES_COUNTED_AS_A_PACKET
            if self._put_off or self.inbound.name == "play":
                self._queue_up([packet], cost)
                continue
            self._packets_outside_play += 1
            self._allowance -= cost
            if self._allowance < 0:
                self.refuse(Message("connection.too_fast"))
            elif self._packets_outside_play > limits.CONFIGURATION_PACKETS:
                raise BadPacket("there are too many packets before play")
            else:
                self.handle(packet)

    def _queue_up(self, packets: list[bytes], cost: int) -> None:
        self._allowance -= cost
        self._put_off += packets
        if self._allowance < 0 or len(self._put_off) > limits.PACKET_BURST:
            self.refuse(Message("connection.too_fast"))
        elif not self._is_read_by_tick:
            self.catch_up()

    def _early_drop(self, trace: Trace) -> str:
        description = trace.describe(self.inbound, self.factory.clock())
        return description + self.factory.early_drops.dropped(trace.protocol)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, BadPacket):
            self.refuse(Message("connection.bad_packet", cause=str(error)))
        else:
            log.error("Error while serving %s", self.label, exc_info=error)
            self.close(self.factory.host.render(Message("connection.error")))

    def _take_queue(self) -> bytes:
        data = b"".join(self._queue)
        self._queue.clear()
        if self.trace:
            self.trace.sent(self.inbound, data)
        return data

    def _write(self, data: bytes) -> None:
        if self._backlog:
            data = bytes(self._backlog) + data
            self._backlog.clear()
        ahead, self._encrypted = self._encrypted, b""
        write_now(self.transport, ahead + self._encrypt(data))

    def _end(self) -> None:
        self.closed = True
        self.trace = None
        self._put_off.clear()
        self._queue.clear()
        with self.contained():
            self.ended()
