"""A client whom we authenticate and then relay to the back end, through each state."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from uuid import UUID

from twisted.internet.defer import Deferred, succeed
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.protocol import Protocol
from twisted.python.failure import Failure

from hungergames.config.server import Backend
from hungergames.core.text import Message, harmless
from hungergames.protocol import limits, relayed, states, upstream
from hungergames.protocol.connection import Factory
from hungergames.protocol.forwarding import Forwarded
from hungergames.protocol.framing import frame
from hungergames.protocol.login import LoginConnection
from hungergames.protocol.relayed import Observed, Relayed
from hungergames.protocol.server import Session
from hungergames.protocol.serverbound import ClientInformation
from hungergames.protocol.tables import tables
from hungergames.protocol.versions import decoder
from hungergames.protocol.wire import BadPacket, Reader, string
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.hoppers import HopperFinder

CONNECT_SECONDS = 10
ONLINE_MODE = "it is in online mode. Set online-mode=false in its server.properties"
NO_SECRET = "it expects Velocity's forwarding. Give its secret as backend.velocity_secret"
UNSIGNED_CHAT = (
    "it refuses chat from players whose accounts are not checked. Set "
    "enforce-secure-profile=false in its server.properties"
)

_CONFIGURATION = ("registry_data", "commands", "finish_configuration")


class RelayedConnection(LoginConnection):
    """In play, it is the application's `Client` and its bridge's `RelayedClient`."""

    latency_ms: int = 0
    keep_alives_answered: int = 0
    options: ClientInformation = ClientInformation()
    upstream: upstream.Upstream
    backend_uuid: UUID  # made from the name, unless the back end takes forwarding
    bridge: Bridge | None = None
    session: Session | None = None

    def __init__(
        self,
        factory: Factory,
        remote_addr: Any,
        reactor: Any,
        backend: Backend,
        log_error: Callable[[str], None],
        hoppers: HopperFinder | None = None,
    ) -> None:
        super().__init__(factory, remote_addr)
        self.damage_types: list[str] = []
        self.was_dropped = False  # by the back end, rather than by the player or by us
        self.leaving: Deferred[None] = succeed(None)  # they stay on the back end until it fires
        self._reactor = reactor
        self._backend = backend
        self._log_error = log_error
        self._hoppers = hoppers
        self._early_commands: Relayed | None = None  # 26.4 may send them before play
        self._socket: _Socket | None = None
        self._unsent: list[bytes] = []

    def admitted(self) -> None:
        host, port = self._backend.host, self._backend.port
        player = Forwarded(self.address, self.profile)
        self.upstream = upstream.Upstream(
            self._unsent.append, self, self.protocol_version, player, self._backend.velocity_secret
        )
        self._unsent.append(upstream.handshake(self.protocol_version, host, port, is_login=True))
        self.upstream.log_in()
        endpoint = HostnameEndpoint(self._reactor, host, port, timeout=CONNECT_SECONDS)
        connecting = connectProtocol(endpoint, _Socket(self))  # type: ignore[no-untyped-call]
        connecting.addCallbacks(self._connected, self._unreachable)

    def logged_in(self) -> None:
        self.upstream.acknowledge_login()
        self._configured_by = self.factory.clock() + limits.CONFIGURATION_SECONDS

    def packet_received(self, fields: Reader, name: str) -> None:
        if self.inbound.name not in ("configuration", "play"):
            super().packet_received(fields, name)
            return
        packet = Relayed(fields.whole)
        if name == "client_information":
            self.options = decoder(self.protocol_version).read_client_information(fields)
        if name in ("finish_configuration", "configuration_acknowledged"):
            self._change_state(packet)
        elif self.bridge:
            self.bridge.packet_received(packet, "upstream", name)
        elif self.inbound.name == "configuration" or name == "keep_alive":
            self.upstream.send(packet.packet)

    def data_received(self, data: bytes) -> None:
        if self.bridge:
            self.bridge.note_packet()
        super().data_received(data)
        self.flush()

    def flush(self) -> None:
        """Both ways, and as soon as anything has come: a relay should not wait for ticks."""
        super().flush()
        if self._socket and self._unsent:
            self._socket.transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def check_time(self, now: float) -> None:
        if self.inbound.name not in ("configuration", "play"):
            super().check_time(now)
        elif now - self._backend_heard_at >= limits.KEEP_ALIVE_SECONDS or (
            self.bridge and self.bridge.is_overdue(now)
        ):
            self.backend_lost()
        elif not self.bridge and now >= self._configured_by:
            self.refuse(Message("login.timed_out"))

    def ended(self) -> None:
        super().ended()
        self._leave_play()
        if socket := self._socket:
            socket.transport.unregisterProducer()
            self.leaving.addCallback(lambda _: socket.transport.abortConnection())

    # Called by the upstream

    def upstream_logged_in(self, uuid: UUID, login_finished: bytes) -> None:
        if self._backend.velocity_secret and not self.upstream.is_forwarded:
            self._log_error("The back end does not ask for forwarding, so anyone can bypass us.")
        self.backend_uuid = uuid
        self.upstream.enter_state("configuration", _CONFIGURATION)
        self.finish_login(login_finished)

    def relay(self, frames: bytes) -> None:
        self.send(frames)

    def upstream_observed(self, name: str, packet: Observed) -> None:
        assert self._hoppers
        self._hoppers.look_at(name, packet, tables(self.protocol_version))

    def upstream_packet(self, name: str, packet: Relayed) -> None:
        if self.closed:
            return
        if name == "login":
            packet.claim_online_mode(self.protocol_version, self.authenticated)
        if self.bridge and name != "start_configuration":
            self.bridge.packet_received(packet, "downstream", name)
            return
        self.send(frame(packet.packet))
        match name:
            case "registry_data" if packet.string(relayed.MAX_TEXT) == "minecraft:damage_type":
                self.damage_types = relayed.registry_names(packet)
            case "commands":
                self._early_commands = packet
            case "finish_configuration":
                self.outbound = states.state(self.protocol_version, "play")
                observed = self._hoppers.PACKETS if self._hoppers else ()
                self.upstream.enter_state(
                    "play", (*Bridge.INTERCEPTED, "start_configuration"), observed
                )
            case "login":
                is_unchecked = self.upstream.is_forwarded and not self.authenticated
                if is_unchecked and relayed.demands_signed_chat(packet):
                    self._log_error(f"The back end is not set up for us: {UNSIGNED_CHAT}.")
                self._enter_play(*packet.unpack(">i"))
            case "start_configuration":
                self._leave_play()
                self.outbound = states.state(self.protocol_version, "configuration")
                self._configured_by = self.factory.clock() + limits.CONFIGURATION_SECONDS
                self.upstream.enter_state("configuration", _CONFIGURATION)

    def _change_state(self, packet: Relayed) -> None:
        if self.inbound.name == self.outbound.name:
            raise BadPacket("it is out of turn")
        self.upstream.send(packet.packet)
        self.inbound, self.upstream.outbound = self.outbound, self.outbound.name

    def _enter_play(self, entity_id: int) -> None:
        if self.close_if_refused():
            return
        if earlier := self.factory.playing.get(self.profile.uuid):
            earlier.refuse(Message("login.elsewhere"))
        self.bridge = Bridge(self, entity_id)
        if tree := self._early_commands:
            self._early_commands = None
            self.bridge.screen.backend_commands(tree)
        self.factory.playing[self.profile.uuid] = self
        self.session = self.factory.host.joined(self)

    def _leave_play(self) -> None:
        if bridge := self.bridge:
            self.bridge, bridge.is_gone = None, True
            del self.factory.playing[self.profile.uuid]
            bridge.downstream_disconnected()
            if session := self.session:
                self.session = None
                session.closed()

    def _connected(self, socket: _Socket) -> None:
        if self.closed:
            socket.transport.abortConnection()
            return
        self._socket, self._backend_heard_at = socket, self.factory.clock()
        socket.transport.setTcpNoDelay(True)
        # While the back end does not read, neither do we, so nothing piles up here.
        socket.transport.registerProducer(socket, streaming=True)
        self.flush()

    def _unreachable(self, failure: Failure) -> None:
        self._give_up("backend.down", failure.getErrorMessage().rstrip("."))

    def backend_data_received(self, data: bytes) -> None:
        if self.closed:
            return
        self._backend_heard_at = self.factory.clock()
        with self.contained():
            try:
                self.upstream.received(data)
            except upstream.LoginRefused as refusal:
                reason = harmless(refusal.reason[:300])
                self.factory.limiter.report(self, f"The back end refused {self.label}: {reason}")
                self.send_packet("login_disconnect", string(refusal.reason))
                self.close()
            except upstream.WantsAuthentication:
                self._give_up("backend.misconfigured", ONLINE_MODE)
            except upstream.WantsForwarding:
                self._give_up("backend.misconfigured", NO_SECRET)
            except BadPacket as error:
                self._give_up("backend.misconfigured", f"it sent something invalid: {error}")
        self.flush()

    def backend_lost(self) -> None:
        """A client reads no further than the back end's own reason, if it gave one."""
        if not self.closed:
            self.was_dropped = True
            self.close(self.factory.host.render(Message("backend.lost")))

    def _give_up(self, key: str, cause: str) -> None:
        where = f"{self._backend.host}:{self._backend.port}"
        self._log_error(f"Players cannot join the back end at {where}: {cause}.")
        self.was_dropped = True
        self.close(self.factory.host.render(Message(key)))


class _Socket(Protocol):
    transport: Any

    def __init__(self, client: RelayedConnection) -> None:
        self._client = client

    def dataReceived(self, data: bytes) -> None:
        self._client.backend_data_received(data)

    def connectionLost(self, reason: object = None) -> None:
        self._client.backend_lost()

    def pauseProducing(self) -> None:
        self._client.transport.pauseProducing()

    def resumeProducing(self) -> None:
        self._client.transport.resumeProducing()

    def stopProducing(self) -> None:
        """Closing the client's socket here could reset it before it has read the reason."""
