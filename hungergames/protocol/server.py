"""Listens for Minecraft clients on behalf of a `Host`."""

import time
from collections.abc import Callable
from random import Random
from typing import Any
from uuid import UUID

from twisted.internet.defer import Deferred, DeferredList

from hungergames.core.text import Text
from hungergames.protocol import helper_thread, limits
from hungergames.protocol.connection import Connection
from hungergames.protocol.connection_limiter import ConnectionLimiter
from hungergames.protocol.early_drops import EarlyDrops
from hungergames.protocol.entering import Entering
from hungergames.protocol.host import Client, Host, LoginSettings, Session, Status
from hungergames.protocol.play import PlayConnection
from hungergames.protocol.quarry_adapter import QuarryFactory
from hungergames.protocol.session_server import SessionServer

__all__ = ["Client", "Host", "LoginSettings", "MinecraftFactory", "Session", "Status"]

CROWD = 24  # players. With fewer, packets are handled in the order of their arrival


class MinecraftFactory(QuarryFactory):
    protocol: Callable[["MinecraftFactory", Any], Connection] = PlayConnection
    noisy = False

    def __init__(
        self, host: Host, reactor: Any, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        super().__init__()
        self.host = host
        self.clock = clock
        self.limiter = ConnectionLimiter(host, clock)
        self.entering = Entering()
        self.early_drops = EarlyDrops()
        self.session_server = SessionServer(reactor)
        self.connections: set[Connection] = set()
        self.playing: dict[UUID, Connection] = {}
        self._reactor = reactor
        self._random = Random()

    def read(self) -> None:
        """Call it first in every tick. In a crowd, it reads all that the players have sent.

        Waking for each packet is costly, and nobody would see its effects before the tick.
        """
        players = [each for each in self.playing.values() if isinstance(each, PlayConnection)]
        if len(players) < CROWD:
            for connection in players:
                connection.leave_reading_to_reactor()
            return
        self._random.shuffle(players)  # so that nobody always wins a race
        for connection in players:
            connection.read()
        for connection in players:  # apart, since system calls in between slow the interpreter
            connection.catch_up()

    def tick(self) -> None:
        """Call it last in every tick: it keeps the deadlines, and writes once to each client."""
        now = self.clock()
        self.limiter.tick(now)
        connections = list(self.connections)
        for connection in connections:
            connection.tick(now)
        helper_thread.share([e.encrypt_ahead for e in connections if e.has_much_to_encrypt])
        for connection in connections:
            connection.flush()
        self.entering.tick(len(self.playing))

    def close_all(self, reason: Text) -> Deferred[object]:
        """Fires when every socket has gone, which takes a moment at most and needs no ticks."""
        connections = list(self.connections)
        for connection in connections:
            connection.close(reason)
        abort = self._reactor.callLater(limits.LINGER_SECONDS, self._abort, connections)
        all_gone = DeferredList([connection.gone for connection in connections])
        return all_gone.addCallback(lambda _: abort.active() and abort.cancel())

    def _abort(self, connections: list[Connection]) -> None:
        for connection in self.connections.intersection(connections):
            connection.transport.abortConnection()
