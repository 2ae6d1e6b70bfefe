"""A logged-in player on this server: configuration, then play."""

from hungergames.core.text import Message
from hungergames.protocol import configuration, limits, states, versions
from hungergames.protocol.connection import Connection
from hungergames.protocol.host import Session
from hungergames.protocol.login import LoginConnection
from hungergames.protocol.serverbound import ClientInformation
from hungergames.protocol.tables import RELEASES
from hungergames.protocol.wire import BadPacket, Reader


class PlayConnection(LoginConnection):
    """The application knows it as a `Client`."""

    latency_ms: int = 0
    keep_alives_answered: int = 0
    options: ClientInformation = ClientInformation()
    _session: Session | None = None
    _keep_alive: bytes | None = None  # the one that awaits its answer
    _keep_alive_at: float

    def logged_in(self) -> None:
        self._decoder = versions.decoder(self.protocol_version)
        self.send(configuration.offer(self.protocol_version))

    def handle(self, packet: bytes) -> None:
        """Those of play that the session wants take the short way. Their ids are one byte long."""
        if not (packet and self._session and (known := self._decoder.readers.get(packet[0]))):
            super().handle(packet)
            return
        (name, read), fields = known, Reader(packet, 1)
        if self.trace and name != "client_tick_end":
            self.trace.last_received = name
        try:
            decoded = read(fields)
            fields.finish()
        except BadPacket as error:
            raise BadPacket(f"{name}: {error}") from None
        if type(decoded) is ClientInformation:
            self.options = decoded
        if decoded is not None:
            self._session.received(decoded)

    def packet_received(self, fields: Reader, name: str) -> None:
        if self.inbound.name in ("configuration", "play"):  # these come in no fixed order
            Connection.packet_received(self, fields, name)
        else:
            super().packet_received(fields, name)

    def check_time(self, now: float) -> None:
        if self._session is None:
            super().check_time(now)
        elif self._keep_alive is not None:
            if now - self._keep_alive_at >= limits.KEEP_ALIVE_SECONDS:
                self.refuse(Message("connection.timed_out"))
        elif now - self._keep_alive_at >= limits.KEEP_ALIVE_INTERVAL_SECONDS:
            self._keep_alive_at = now
            self._keep_alive = int(now * 1000).to_bytes(8, signed=True)
            self.send_packet("keep_alive", self._keep_alive)

    def ended(self) -> None:
        super().ended()
        session, self._session = self._session, None
        if session is not None:
            del self.factory.playing[self.profile.uuid]
            session.closed()

    def packet_configuration_client_information(self, fields: Reader) -> None:
        self.options = self._decoder.read_client_information(fields)
        fields.finish()

    def packet_configuration_select_known_packs(self, fields: Reader) -> None:
        if self.outbound.name != "configuration":
            raise BadPacket("it is out of turn")
        has_core_pack = configuration.has_core_pack(self.protocol_version, fields)
        fields.finish()
        registries = configuration.registries(self.protocol_version, has_core_pack)
        if registries is None:
            self.refuse(Message("login.core_pack", version=RELEASES[self.protocol_version][-1]))
            return
        self.send(registries)
        self.send_packet("finish_configuration")
        self.outbound = states.state(self.protocol_version, "play")

    def packet_configuration_finish_configuration(self, fields: Reader) -> None:
        if self.outbound.name != "play":
            raise BadPacket("it is out of turn")
        fields.finish()
        self.inbound = self.outbound
        self.factory.entering.add(self._enter, len(self.factory.playing))

    def packet_play_keep_alive(self, fields: Reader) -> None:
        if fields.rest() == self._keep_alive:
            self._keep_alive = None
            self.latency_ms = round((self.factory.clock() - self._keep_alive_at) * 1000)
            self.keep_alives_answered += 1

    def packet_play_ping_request(self, fields: Reader) -> None:
        self.send_packet("pong_response", fields.take(8))

    def _enter(self) -> None:
        if not self.closed:
            with self.contained():
                self._start_session()

    def _start_session(self) -> None:
        if self.close_if_refused():
            return
        if earlier := self.factory.playing.get(self.profile.uuid):
            earlier.refuse(Message("login.elsewhere"))
        session = self.factory.host.joined(self)
        if self.closed:
            session.closed()
            return
        self._session = session
        self._keep_alive_at = self.factory.clock()
        self.factory.playing[self.profile.uuid] = self
