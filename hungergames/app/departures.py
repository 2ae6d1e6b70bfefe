"""Seeing players off: back to the hub after a game, and out of a server that is to stop."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING
from uuid import UUID

from hungergames.core.permissions import BYPASS
from hungergames.core.results import Result, RoundEnded, RoundProgressed, RoundStarted
from hungergames.core.text import Message
from hungergames.core.ticks import clock_face

if TYPE_CHECKING:
    from hungergames.app.server import Server

log = logging.getLogger(__name__)

HUB_SECONDS = 8  # Velocity allows itself 5 to reach the hub, and says nothing if it cannot


class Departures:
    def __init__(self, server: Server, stop: Callable[[], None]) -> None:
        self.clock: Callable[[], float] = time.monotonic
        self.is_draining = False
        self.games_played = 0
        self._server = server
        self._stop = stop
        self._deadline = math.inf
        self._expected: set[UUID] = set()  # they may come back while it drains
        self._hub_is_due = False
        self._leaving: set[UUID] = set()
        self._leave_by = 0.0
        self._has_said_why = False

    def terminate(self) -> None:
        """For SIGTERM: drains within the configured time. A second one stops at once."""
        if self._deadline != math.inf:
            self._stop()
            return
        wait = self._server.settings().server.shutdown_wait
        self._deadline = self.clock() + wait
        self.drain()
        if wait and self._server.director.game:
            log.info("Stopping after this game. Signal again, or type stop, to stop at once.")
            self._server.venue.stage.announce(
                Message("departures.last_game", time=clock_face(math.ceil(wait)))
            )

    def drain(self) -> None:
        """Stops once the game is over and the database has its results."""
        if not self.is_draining:
            self.is_draining = self._hub_is_due = True
            self._expected |= self._server.sessions.keys()
            self._server.director.closed_for = "departures.stopping"

    def admits(self, player: UUID) -> bool:
        return not self.is_draining or bool(self._server.director.game and player in self._expected)

    def record(self, result: Result) -> None:
        """A game that is called off in its countdown records nothing, so its players stay."""
        if isinstance(result, RoundStarted | RoundProgressed):
            self._expected |= {standing.uuid for standing in result.standings}
        elif isinstance(result, RoundEnded):
            self.games_played += 1
            self._hub_is_due = True

    def tick(self) -> None:
        """Comes first in a tick, so that no game starts with players who are about to leave."""
        server, now = self._server, self.clock()
        if server.director.game:
            if now >= self._deadline:
                server.interrupt()
            return
        self._expected.clear()
        if self._hub_is_due:
            self._hub_is_due = False
            self._send_to_hub(now)
        if now < self._leave_by and not self._leaving.isdisjoint(server.sessions):
            server.director.closed_for = server.director.closed_for or "departures.leaving"
        elif not self.is_draining:
            self._leaving.clear()
            server.director.closed_for = None
        elif now >= self._deadline or not server.store.health().waiting_results:
            self._stop()
        elif not (self._has_said_why or server.store.health().database):
            self._has_said_why = True
            log.warning("Stopping once the database has the results. Type stop to stop at once.")

    def _send_to_hub(self, now: float) -> None:
        if hub := self._server.settings().server.forwarding.hub:
            self._leave_by = now + HUB_SECONDS
            for player, session in self._server.sessions.items():
                if self.is_draining or not session.sender.allows(BYPASS):
                    self._leaving.add(player)
                    session.client.send(session.client.wire.switch_server(hub))
