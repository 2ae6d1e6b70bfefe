"""HTTPS through the proxy that `HTTPS_PROXY` names. Twisted has no client for CONNECT."""

from base64 import b64encode
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

_MAX_HEAD_BYTES = 16 * 1024


class TunnelError(Exception):
    """Never quotes the proxy's URL, which may hold a password."""


class Endpoints:
    """For `Agent.usingEndpointFactory`."""

    def __init__(self, reactor: Any, tls_policy: Any) -> None:
        self._reactor, self._tls_policy = reactor, tls_policy

    def endpointForURI(self, uri: Any) -> Any:
        host = uri.host.decode()
        endpoint: Any = HostnameEndpoint(self._reactor, host, uri.port)
        if uri.scheme != b"https":
            return endpoint
        if proxy := _proxy_for(host):
            endpoint = _Tunnel(self._reactor, proxy, f"{host}:{uri.port}")
        return wrapClientTLS(self._tls_policy.creatorForNetloc(uri.host, uri.port), endpoint)


def _proxy_for(host: str) -> SplitResult | None:
    written = getproxies().get("https")
    if not written or _is_loopback(host) or proxy_bypass(host):
        return None
    with suppress(ValueError):
        proxy = urlsplit(written if "://" in written else f"http://{written}")
        if proxy.scheme == "http" and proxy.hostname and proxy.port != 0:
            return proxy
    raise TunnelError("HTTPS_PROXY must be an address such as http://proxy.example:3128")


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


class _Tunnel:
    def __init__(self, reactor: Any, proxy: SplitResult, target: str) -> None:
        self._proxy = HostnameEndpoint(reactor, str(proxy.hostname), proxy.port or 80)
        lines = [f"CONNECT {target} HTTP/1.1", f"Host: {target}"]
        if proxy.username:
            login = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
            lines.append(f"Proxy-Authorization: Basic {b64encode(login.encode()).decode()}")
        self._request = "\r\n".join([*lines, "", ""]).encode()

    def connect(self, factory: Any) -> Deferred[Any]:
        return Deferred.fromCoroutine(self._connect(factory))

    async def _connect(self, factory: Any) -> Any:
        outer = _Outer()
        await connectProtocol(self._proxy, outer)  # type: ignore[no-untyped-call]
        outer.transport.write(self._request)
        await outer.opened
        inner = outer.inner = factory.buildProtocol(outer.transport.getPeer())
        inner.makeConnection(outer.transport)
        return inner


class _Outer(Protocol):
    """Reads the proxy's answer, and then passes everything on. In TLS the client speaks first."""

    transport: Any
    inner: Any = None

    def __init__(self) -> None:
        self.opened: Deferred[None] = Deferred(lambda _: self.transport.abortConnection())
        self._head = b""

    def dataReceived(self, data: bytes) -> None:
        if self.inner:
            self.inner.dataReceived(data)
            return
        self._head += data
        if self.opened.called or (b"\r\n\r\n" not in self._head[:_MAX_HEAD_BYTES]):
            if len(self._head) > _MAX_HEAD_BYTES:
                self.transport.abortConnection()
        elif (status := self._head.partition(b" ")[2][:3]) == b"200":
            self.opened.callback(None)
        else:
            self.transport.abortConnection()
            self.opened.errback(TunnelError(f"the proxy of HTTPS_PROXY answered {status!r}"))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self.inner:
            self.inner.connectionLost(reason)
        elif not self.opened.called:
            self.opened.errback(TunnelError("the proxy of HTTPS_PROXY hung up"))
