"""A connection's first bytes: a load balancer's header, the handshake, and the server list."""

from typing import Any

from hungergames.core.text import Message
from hungergames.protocol import limits, states, status, versions
from hungergames.protocol.connection import Connection, Factory
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.proxy_header import ProxyHeader
from hungergames.protocol.states import Intent
from hungergames.protocol.tables import RELEASES
from hungergames.protocol.wire import BadPacket, Reader, string

_WRONG_VERSION = Message("login.wrong_version", versions=status.VERSIONS)


class HandshakeConnection(Connection):
    """A subclass takes over with the login's `hello`."""

    protocol_version: int
    wire: Encoder

    def __init__(self, factory: Factory, remote_addr: Any) -> None:
        super().__init__(factory, remote_addr, states.HANDSHAKE)
        self._expected: tuple[str, ...] = ("intention",)
        self._is_first_data = True
        settings = factory.host.login_settings()
        self._secret = settings.forwarding_secret
        self._header = ProxyHeader() if settings.sends_proxy_header(self.address) else None
        self.has_proxy_address = bool(self._header or self._secret)

    def data_received(self, data: bytes) -> None:
        if self._header and not self.closed and not (data := self._past_header(self._header, data)):
            return
        is_first, self._is_first_data = self._is_first_data, False
        if is_first and not self.closed and status.is_legacy_ping(data):
            self.send(status.legacy_status(self.factory.host.status()))
            self.close()
        elif is_first and not self.closed and status.is_legacy_login(data):
            self.send(status.legacy_kick(str(self.factory.host.render(_WRONG_VERSION))))
            self.close()
        else:
            super().data_received(data)

    def packet_received(self, fields: Reader, name: str) -> None:
        if name not in self._expected:
            raise BadPacket("it is out of turn")
        self._expected = ()
        super().packet_received(fields, name)

    def packet_handshake_intention(self, fields: Reader) -> None:
        self.protocol_version = fields.varint()
        self.host_name, _port = fields.string(limits.LOGIN_PACKET_BYTES), fields.unpack(">H")
        intent = fields.varint()
        fields.finish()
        if intent == Intent.STATUS:
            self.inbound = self.outbound = states.STATUS
            self._expected = ("status_request", "ping_request")
        elif intent not in (Intent.LOGIN, Intent.TRANSFER):
            raise BadPacket(f"there is no intent {intent}")
        elif self.protocol_version in RELEASES:
            self.inbound = self.outbound = states.state(self.protocol_version, "login")
            self.wire = versions.encoder(self.protocol_version)
            self._expected = ("hello",)
        else:
            self.inbound = self.outbound = states.FOREIGN_LOGIN
            self.refuse(_WRONG_VERSION)

    def packet_status_status_request(self, fields: Reader) -> None:
        fields.finish()
        reply = status.status_json(self.factory.host.status(), self.protocol_version)
        self.send_packet("status_response", string(reply))
        self._expected = ("ping_request",)

    def packet_status_ping_request(self, fields: Reader) -> None:
        self.send_packet("pong_response", fields.take(8))
        self.close()

    def _past_header(self, header: ProxyHeader, data: bytes) -> bytes:
        try:
            data = header.feed(data)
        except BadPacket as error:
            self.factory.limiter.report(self, f"Dropped {self.label} (in proxy_protocol): {error}")
            self.close()
            return b""
        if header.is_complete:
            self._header = None
            if header.client:
                self._set_address(header.client, has_proxy_address=bool(self._secret))
        return data

    def _set_address(self, address: str, has_proxy_address: bool) -> None:
        self.address = self.label = address
        self.has_proxy_address = has_proxy_address
        self.factory.limiter.admit(self)
