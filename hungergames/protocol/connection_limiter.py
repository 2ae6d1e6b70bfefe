"""The limits that span connections: for each address, each account and the whole port."""

import logging
from collections.abc import Callable
from typing import Protocol
from uuid import UUID

from hungergames.core.rate_limits import Rate, RateLimiter, origin_of
from hungergames.protocol import limits
from hungergames.protocol.host import Host

log = logging.getLogger(__name__)


class Peer(Protocol):
    """A connection, as the limiter sees it."""

    address: str
    label: str
    has_proxy_address: bool
    closed: bool

    def drop(self) -> None: ...


class ConnectionLimiter:
    def __init__(self, host: Host, clock: Callable[[], float]) -> None:
        self.max_waiting = limits.WAITING_CONNECTIONS
        self._host = host
        self._clock = clock
        self._allowances = RateLimiter()
        self._waiting: dict[Peer, None] = {}  # those not in play, the oldest first
        self._origins: dict[Peer, str] = {}  # of those that are not exempt
        self._by_origin: dict[str, dict[Peer, None]] = {}
        self._unlogged = 0
        self._sum_up_at = 0.0

    def admit(self, connection: Peer) -> None:
        """Counts it under its address, or drops it. Call it again if a proxy gives the real one.

        Where there is no room, the connection that has waited longest is dropped. So idle sockets
        lock nobody out, and a real login, which is quick, is the last to go.
        """
        self.forget(connection)
        settings = self._host.login_settings()
        if not (connection.has_proxy_address or settings.is_exempt(connection.address)):
            origin, most = origin_of(connection.address), settings.connections_per_address
            rate = Rate(most * limits.CONNECTS_FACTOR, limits.CONNECTS_SECONDS)
            if not self._allowances.take(("connect", origin), rate, self._clock()):
                self._drop(connection, "too many new connections from one address")
                return
            if len(others := self._by_origin.get(origin, {})) >= most:
                oldest = next((each for each in others if each in self._waiting), connection)
                self._drop(oldest, "its address has limits.connections_per_address connections")
                if oldest is connection:
                    return
            self._origins[connection] = origin
            self._by_origin.setdefault(origin, {})[connection] = None
        if len(self._waiting) >= self.max_waiting:
            self._drop(next(iter(self._waiting)), "too many connections are waiting to log in")
        self._waiting[connection] = None

    def may_log_in(self, connection: Peer) -> bool:
        origin = self._origins.get(connection)
        return origin is None or self._allowances.take(
            ("login", origin), self._login_rate(), self._clock()
        )

    def may_log_in_as(self, connection: Peer, account: UUID) -> bool:
        """Counted for each address, so that nobody can use up the logins of someone elsewhere."""
        origin = self._origins.get(connection)
        return origin is None or self._allowances.take(
            (account, origin), limits.ACCOUNT_LOGINS, self._clock()
        )

    def charge_unverified(self, connection: Peer) -> None:
        """It cost a call to the session server in vain, and all players share that quota."""
        if origin := self._origins.get(connection):
            self._allowances.charge(
                ("login", origin), self._login_rate(), self._clock(), limits.UNVERIFIED_LOGIN_COST
            )

    def mark_playing(self, connection: Peer) -> None:
        """It is in play, and is never dropped for a newcomer."""
        self._waiting.pop(connection, None)

    def forget(self, connection: Peer) -> None:
        self._waiting.pop(connection, None)
        if origin := self._origins.pop(connection, None):
            del self._by_origin[origin][connection]
            if not self._by_origin[origin]:
                del self._by_origin[origin]

    def report(self, connection: Peer, line: str) -> None:
        """Logs why a peer was turned away, unless there has been too much of that."""
        now, take = self._clock(), self._allowances.take
        origin = origin_of(connection.address)
        if take(("log", origin), limits.ADDRESS_LINES, now) and take("log", limits.ALL_LINES, now):
            log.info("%s", line)
            return
        if not self._unlogged:
            self._sum_up_at = now + limits.SUM_UP_SECONDS
        self._unlogged += 1

    def tick(self, now: float) -> None:
        if self._unlogged and now >= self._sum_up_at:
            log.info("More connections turned away in the last minute: %d.", self._unlogged)
            self._unlogged = 0

    def _login_rate(self) -> Rate:
        return Rate(self._host.login_settings().connections_per_address, limits.LOGINS_SECONDS)

    def _drop(self, connection: Peer, cause: str) -> None:
        if not connection.closed:
            self.report(connection, f"Dropped {connection.label}: {cause}")
        connection.drop()
        self.forget(connection)
