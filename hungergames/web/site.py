"""The site's HTTP server. It shares the reactor with the game, so a visitor gets little of it."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from prometheus_client import CollectorRegistry
from twisted.internet.interfaces import IListeningPort
from twisted.web.http import HTTPChannel
from twisted.web.server import Request, Site

from hungergames.core.game_info import Games
from hungergames.core.live import LiveRound
from hungergames.core.rate_limits import Rate, RateLimiter, origin_of
from hungergames.replays.library import Library
from hungergames.stats.store import Store
from hungergames.web.live import Joining
from hungergames.web.routes import Routes
from hungergames.web.storage_metrics import StorageMetrics

MAX_CONNECTIONS = 256
ADDRESS_REQUESTS, ALL_REQUESTS = Rate(600, 6), Rate(100, 0.4)
_SECONDS = 30  # for a whole connection
_MAX_LINES, _MAX_FIRST_LINE = 100, 2048
_REVERSE_PROXY = ("127.0.0.1", "::/64")  # on this machine, with every visitor behind it


def listen(
    reactor: Any,
    host: str,
    port: int,
    store: Store,
    live: Callable[[], Sequence[LiveRound]],
    games: Games,
    registry: CollectorRegistry,
    is_exempt: Callable[[str], bool] = lambda address: False,
    is_ticking: Callable[[], bool] = lambda: True,
    replays: Library | None = None,
    joining: Callable[[], Joining] = Joining,
    map_title: Callable[[str], str] = str,
) -> IListeningPort:
    """Raises CannotListenError if the port is taken."""
    routes = Routes(reactor, store, live, games, registry, is_ticking, replays, joining, map_title)
    listening = serve(reactor, host, port, routes.app.resource(), is_exempt)
    registry.register(StorageMetrics(store))
    return listening


def serve(
    reactor: Any, host: str, port: int, resource: Any, is_exempt: Callable[[str], bool]
) -> IListeningPort:
    site = _Site(resource, reactor, is_exempt)
    listening: IListeningPort = reactor.listenTCP(port, site, interface=host)
    site.port = listening
    return listening


class _Channel(HTTPChannel):
    """One request without a body: no upload fills the disk, and no pipeline holds the reactor."""

    factory: "_Site"
    transport: Any
    _line_count = 0

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self._deadline = self.factory.reactor.callLater(_SECONDS, self.transport.abortConnection)

    def connectionLost(self, reason: Any = None) -> None:
        self.factory.visitors.pop(self, None)
        if self._deadline.active():
            self._deadline.cancel()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        self._line_count += 1
        if self._line_count > _MAX_LINES or (not self.requests and len(line) > _MAX_FIRST_LINE):
            self.transport.write(b"HTTP/1.1 400 Request Too Large\r\n\r\n")
            self.loseConnection()  # type: ignore[no-untyped-call]
        else:
            super().lineReceived(line)  # type: ignore[no-untyped-call]

    def checkPersistence(self, request: Request, version: bytes) -> bool:
        request.setHeader("Connection", "close")  # type: ignore[no-untyped-call]
        return False

    def rawDataReceived(self, data: bytes) -> None:
        self.loseConnection()  # type: ignore[no-untyped-call]


class _Site(Site):
    noisy = False
    port: Any
    reactor: Any

    def __init__(self, resource: Any, reactor: Any, is_exempt: Callable[[str], bool]) -> None:
        super().__init__(resource, reactor=reactor)  # type: ignore[no-untyped-call]
        self.visitors: dict[_Channel, str] = {}  # with their origins, the oldest first
        self._is_exempt = is_exempt
        self._rate_limiter = RateLimiter()
        self._resuming: Any = None

    def buildProtocol(self, addr: Any) -> Any:
        origin, now = origin_of(addr.host), time.monotonic()
        is_exempt = origin in _REVERSE_PROXY or self._is_exempt(addr.host)
        if not is_exempt and not self._rate_limiter.take(origin, ADDRESS_REQUESTS, now):
            return None
        if not self._rate_limiter.take("all", ALL_REQUESTS, now):
            self._pause_accepting(now)
        if len(self.visitors) >= MAX_CONNECTIONS:
            self._close_oldest()
        channel: Any = _Channel()  # type: ignore[no-untyped-call]
        channel.factory = channel.site = self
        channel.requestFactory = self.requestFactory
        self.visitors[channel] = origin
        return channel

    def _close_oldest(self) -> None:
        """Of the address with the most connections, so that slow requests lock nobody out."""
        ((busiest, _),) = Counter(self.visitors.values()).most_common(1)
        oldest = next(each for each, origin in self.visitors.items() if origin == busiest)
        del self.visitors[oldest]
        oldest.transport.abortConnection()

    def _pause_accepting(self, now: float) -> None:
        """Leaves further visitors in the system's queue, where they cost the game nothing."""
        self._rate_limiter.charge("all", ALL_REQUESTS, now, 1)
        seconds = ALL_REQUESTS.seconds / ALL_REQUESTS.burst
        if self._resuming and self._resuming.active():
            self._resuming.delay(seconds)
        else:
            self.port.stopReading()
            self._resuming = self.reactor.callLater(seconds, self._resume_accepting)

    def _resume_accepting(self) -> None:
        if self.port.connected:
            self.port.startReading()

    def log(self, request: Any) -> None:
        """The console is for the game."""
