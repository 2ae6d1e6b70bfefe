"""From the login's hello to a known player: keys, authentication and forwarding."""

from __future__ import annotations

import math
import random
import re
from ipaddress import ip_address
from typing import Any

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from hungergames.core.players import ANY_NAME, JAVA_NAME, Profile, offline_uuid
from hungergames.core.text import Message
from hungergames.protocol import bungeeguard, forwarding, limits, states
from hungergames.protocol.connection import Factory
from hungergames.protocol.early_drops import Trace
from hungergames.protocol.framing import COMPRESSION_THRESHOLD
from hungergames.protocol.handshake import HandshakeConnection
from hungergames.protocol.key_exchange import Agreement, KeyExchange, RsaExchange, X25519Exchange
from hungergames.protocol.session_server import NotVerified
from hungergames.protocol.wire import BadPacket, Reader, string, varint

_QUERY_ID = 0
_ANSWER_SECONDS = 3  # left for the rest of a login, after the last call to the session server


class LoginConnection(HandshakeConnection):
    """A subclass takes over in `logged_in`, in the configuration state."""

    profile: Profile
    authenticated: bool = False
    _exchange: KeyExchange
    _agreement: Agreement
    _ask_again_at: float = math.inf
    _retries: int = 0
    _is_unverified: bool = False  # the session server was asked, and has not confirmed it

    def __init__(self, factory: Factory, remote_addr: Any) -> None:
        super().__init__(factory, remote_addr)
        self._login_deadline = factory.clock() + limits.LOGIN_SECONDS
        self._verifying: Deferred[Profile] | None = None

    @property
    def _has_options(self) -> bool:
        """From 26.4, the client encrypts and compresses only once it has confirmed the option."""
        return "apply_options" in states.state(self.protocol_version, "login").clientbound

    def admitted(self) -> None:
        """The player is known and welcome. A relay first logs them in elsewhere."""
        self.finish_login(self.wire.login_finished(self.profile))

    def finish_login(self, fields: bytes) -> None:
        """`fields` are those of `login_finished`, without 26.4's options."""
        if self._has_options:
            self.send_packet("setup_compression", varint(COMPRESSION_THRESHOLD))
            self.send_packet("login_finished", fields, bytes((states.COMPRESSION_OPTION,)))
            self.compresses = True
        else:
            self.send_packet("login_compression", varint(COMPRESSION_THRESHOLD))
            self.compresses = self.frames.compressed = True
            self.send_packet("login_finished", fields)
        self.outbound = states.state(self.protocol_version, "configuration")
        self._expected = ("login_acknowledged",)

    def logged_in(self) -> None:
        """The client has acknowledged its profile."""

    def close_if_refused(self) -> bool:
        """Closes the connection if the application will not have this player."""
        refusal = self.factory.host.refusal(self.profile, self.address)
        if refusal is not None:
            self.factory.limiter.report(self, f"Refused {self.label}: {refusal}")
            self.close(refusal)
        return refusal is not None

    def check_time(self, now: float) -> None:
        if self._verifying is not None and now >= self._verify_deadline:
            self._not_verified(NotVerified("login.auth_unavailable", "no answer in time"))
        elif now >= self._ask_again_at:
            self._ask_session_server()
        elif now >= self._login_deadline:
            self.refuse(Message("login.timed_out"))

    def ended(self) -> None:
        if self._is_unverified:  # also if it has hung up, or that would escape the charge
            self.factory.limiter.charge_unverified(self)
        if self._verifying is not None:
            self._verifying.cancel()

    def packet_login_hello(self, fields: Reader) -> None:
        name, _claimed_uuid = fields.string(limits.LOGIN_PACKET_BYTES), fields.uuid()
        fields.finish()
        if not self._accepts_name(name):
            return
        self.display_name = name
        self.label = f"{name} ({self.address})"
        if not self.factory.limiter.may_log_in(self):
            self.refuse(Message("login.too_many"))
        elif self._secret and self._secret.mode == "bungeeguard":
            self._read_bungeeguard(self._secret.text)
        elif self._secret:
            channel = string(forwarding.CHANNEL)
            self.send_packet("custom_query", varint(_QUERY_ID), channel, forwarding.REQUEST)
            self._expected = ("custom_query_answer",)
        elif self.factory.host.login_settings().online_mode:
            if self._has_options:
                self._exchange = X25519Exchange(self.protocol_version, name)
            else:
                self._exchange = RsaExchange(self.factory.keypair, self.factory.public_key)
            self.send_packet(self._exchange.packet, self._exchange.request)
            self._expected = ("key",)
        else:
            self._admit(Profile(offline_uuid(name), name))

    def packet_login_key(self, fields: Reader) -> None:
        agreement = self._agreement = self._exchange.agree(fields)
        if not self._has_options:
            self.start_encrypting(agreement.to_client)
            self.start_decrypting(agreement.to_server)
        self._ask_session_server()

    def packet_login_options_applied(self, fields: Reader) -> None:
        fields.finish()
        self.start_decrypting(self._agreement.to_server)
        self._admit(self.profile)

    def packet_login_custom_query_answer(self, fields: Reader) -> None:
        assert self._secret
        if fields.varint() != _QUERY_ID:
            raise BadPacket("it answers another query")
        if not fields.byte():  # as a client answers what it does not understand
            self.refuse(Message("login.needs_proxy"))
            return
        try:
            player = forwarding.verify(self._secret.text, fields.rest())
        except BadPacket:
            self.refuse(Message("login.wrong_secret"))
        else:
            self._admit_forwarded(player, "login.wrong_secret")

    def packet_login_login_acknowledged(self, fields: Reader) -> None:
        fields.finish()
        self.flush()
        self.inbound = self.outbound
        self.frames.compressed = True
        self.frames.limit = limits.PACKET_BYTES
        self.trace = Trace(self.protocol_version)
        self.logged_in()

    def _accepts_name(self, name: str) -> bool:
        is_valid = bool(re.fullmatch(ANY_NAME if self._secret else JAVA_NAME, name))
        if not is_valid:
            self.refuse(Message("login.invalid_name"))
        return is_valid

    def _read_bungeeguard(self, token: str) -> None:
        if not bungeeguard.is_forwarded(self.host_name):
            self.refuse(Message("login.needs_bungeeguard"))
            return
        try:
            player = bungeeguard.verify(token, self.host_name, self.display_name)
        except BadPacket:
            self.refuse(Message("login.wrong_token"))
        else:
            self._admit_forwarded(player, "login.wrong_token")

    def _admit_forwarded(self, player: forwarding.Forwarded, refusal: str) -> None:
        try:
            address = str(ip_address(player.address))
        except ValueError:
            self.refuse(Message(refusal))
            return
        self._set_address(address, has_proxy_address=False)
        if not self._accepts_name(player.profile.name):
            return
        if not self.factory.limiter.may_log_in(self):
            self.refuse(Message("login.too_many"))
        elif not self.closed:
            self.authenticated = True
            self._admit(player.profile)

    def _ask_session_server(self) -> None:
        url = self.factory.host.login_settings().session_server
        server_id = self._agreement.server_id
        self._is_unverified, self._ask_again_at = True, math.inf
        self._verify_deadline = self.factory.clock() + limits.SESSION_SERVER_SECONDS
        self._verifying = self.factory.session_server.verify(url, self.display_name, server_id)
        self._verifying.addBoth(self._answered)

    def _answered(self, answer: Profile | Failure) -> None:
        self._verifying = None
        if self.closed:
            return
        with self.contained():
            if isinstance(answer, Profile):
                self._verified(answer)
            elif isinstance(answer.value, NotVerified):
                self._not_verified(answer.value)
            else:
                answer.raiseException()

    def _verified(self, profile: Profile) -> None:
        self.authenticated, self._is_unverified = True, False
        if self._has_options:
            self.profile = profile
            self.send_packet("apply_options", bytes((states.ENCRYPTION_OPTION,)))
            # The client decrypts from here on, but answers in plain.
            self.start_encrypting(self._agreement.to_client)
            self._expected = ("options_applied",)
        else:
            self._admit(profile)
            self.flush()

    def _not_verified(self, error: NotVerified) -> None:
        self._is_unverified = error.message_key == "login.unverified"
        if error.message_key == "login.auth_busy":
            # Spread out, as a crowd that joined together was refused together.
            wait = max(error.retry_after, 2**self._retries) + random.random()
            if (again := self.factory.clock() + wait) < self._login_deadline - _ANSWER_SECONDS:
                self._ask_again_at, self._retries = again, self._retries + 1
                return
        self.factory.limiter.report(
            self, f"The session server did not verify {self.label}: {error}"
        )
        self.close(self.factory.host.render(Message(error.message_key)))

    def _admit(self, profile: Profile) -> None:
        self.profile = profile
        self.label = f"{profile.name} ({self.address})"
        if not self.factory.limiter.may_log_in_as(self, profile.uuid):
            self.refuse(Message("login.too_often"))
        if not (self.closed or self.close_if_refused()):
            self.admitted()
