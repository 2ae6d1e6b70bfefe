"""Asks Mojang, or a stand-in, whether a player has really joined."""

import re
import ssl
from functools import cached_property
from http import HTTPStatus
from importlib.metadata import version
from typing import Any
from uuid import UUID

import certifi
from pydantic import BaseModel, Field, ValidationError
from treq.client import HTTPClient
from twisted.internet.defer import Deferred, DeferredSemaphore
from twisted.internet.protocol import Protocol, connectionDone
from twisted.internet.ssl import Certificate, trustRootFromCertificates
from twisted.python.failure import Failure
from twisted.web.client import Agent, BrowserLikePolicyForHTTPS

from hungergames.core.players import JAVA_NAME, Profile, Property
from hungergames.protocol import limits
from hungergames.protocol.tunnel import Endpoints

_HEADERS: Any = {"User-Agent": f"hungergames/{version('hungergames')}"}


class NotVerified(Exception):
    def __init__(self, message_key: str, cause: str, retry_after: int = 0) -> None:
        super().__init__(cause)
        self.message_key = message_key
        self.retry_after = retry_after  # seconds, if the session server said


class SessionServer:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._calls = DeferredSemaphore(limits.SESSION_SERVER_CALLS)

    def verify(self, url: str, name: str, digest: str) -> Deferred[Profile]:
        """Fails with `NotVerified`. It has no time-out of its own: cancel it."""
        return self._calls.run(self._verify, url, name, digest)

    async def _verify(self, url: str, name: str, digest: str) -> Profile:
        try:
            status, retry_after, body = await self._get(
                url.rstrip("/") + "/session/minecraft/hasJoined",
                {"username": name, "serverId": digest},
            )
        except Exception as error:  # DNS, TCP, TLS and HTTP each have failures of their own
            raise NotVerified("login.auth_unavailable", repr(error)) from None
        if status != HTTPStatus.OK:
            key = _REFUSALS.get(status, "login.auth_unavailable")
            raise NotVerified(key, f"HTTP {status}", retry_after)
        try:
            reply = _Reply.model_validate_json(body)
        except ValidationError:
            raise NotVerified("login.auth_unavailable", "the reply is not a profile") from None
        return Profile(reply.id, reply.name, tuple(each.plain() for each in reply.properties))

    async def _get(self, url: str, query: dict[str, str]) -> tuple[int, int, bytes]:
        response = await self._http.get(url, params=query, headers=_HEADERS, unbuffered=True)
        body = _Body()
        response.deliverBody(body)
        wait = response.headers.getRawHeaders("Retry-After", [""])[0]
        seconds = int(wait) if re.fullmatch(r"\d{1,9}", wait) else 0
        return response.code, seconds, await body.complete

    @cached_property
    def _http(self) -> HTTPClient:
        # Twisted by itself finds no authorities on Windows, or in an image without any.
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        authorities = [Certificate.load(der) for der in context.get_ca_certs(binary_form=True)]
        trust = trustRootFromCertificates(authorities)  # type: ignore[no-untyped-call]
        policy = BrowserLikePolicyForHTTPS(trust)  # type: ignore[no-untyped-call]
        endpoints = Endpoints(self._reactor, policy)
        agent = Agent.usingEndpointFactory(self._reactor, endpoints)  # type: ignore[no-untyped-call]
        return HTTPClient(agent)


_REFUSALS: dict[int, str] = {
    HTTPStatus.NO_CONTENT: "login.unverified",
    HTTPStatus.TOO_MANY_REQUESTS: "login.auth_busy",
}


class ProfileProperty(BaseModel):
    """Lengths are the client's limits: this goes to every player, and more would throw them out."""

    name: str = Field(max_length=64)
    value: str
    signature: str | None = Field(default=None, max_length=1024)

    def plain(self) -> Property:
        return Property(self.name, self.value, self.signature)


class _Reply(BaseModel):
    id: UUID
    name: str = Field(pattern=f"^{JAVA_NAME}$")
    properties: list[ProfileProperty] = Field(default=[], max_length=16)


class _Body(Protocol):
    """Unlike treq's own collector it is bounded, and hangs up when cancelled."""

    transport: Any

    def __init__(self) -> None:
        self.complete: Deferred[bytes] = Deferred(lambda _: self.transport.stopProducing())
        self._data = b""

    def dataReceived(self, data: bytes) -> None:
        self._data += data
        if len(self._data) > limits.SESSION_SERVER_REPLY_BYTES and not self.complete.called:
            self.transport.stopProducing()
            self.complete.errback(ValueError("the reply is too long"))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self.complete.called:
            self.complete.callback(self._data)  # one that was cut short is not valid JSON
