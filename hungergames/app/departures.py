"""Seeing players off: back to the hub after a game, and out of a server that is to stop."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from hungergames.app.session import Session
from hungergames.core.permissions import BYPASS
from hungergames.core.results import Outcome, Result, RoundEnded, RoundProgressed, RoundStarted
from hungergames.core.text import Message
from hungergames.core.ticks import clock_face
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round
from hungergames.stats.store import Store

log = logging.getLogger(__name__)

HUB_SECONDS = 8  # Velocity allows itself 5 to reach the hub, and says nothing if it cannot


class Departures:
    def __init__(
        self, hub: Hub, sessions: Mapping[UUID, Session], store: Store, stop: Callable[[], None]
    ) -> None:
        self.clock: Callable[[], float] = time.monotonic
        self.is_draining = False
        self.games_played = 0
        self._hub = hub
        self._sessions = sessions
        self._store = store
        self._settings = hub.context.settings
        self._stop = stop
        self._deadline = math.inf
        self._expected: set[UUID] = set()  # they may come back while it drains
        self._ended: set[Round] = set()  # whose players go to the hub once they close
        self._leaving: set[UUID] = set()
        self._leave_by = 0.0
        self._has_said_why = False

    def terminate(self) -> None:
        """For SIGTERM: drains within the configured time. A second one stops at once."""
        if self._deadline != math.inf:
            self._stop()
            return
        wait = self._settings().server.shutdown_wait
        self._deadline = self.clock() + wait
        self.drain()
        if wait and self._hub.arenas:
            log.info("Stopping after this game. Signal again, or type stop, to stop at once.")
            self._hub.announce(Message("departures.last_game", time=clock_face(math.ceil(wait))))

    def drain(self) -> None:
        """Stops once every game is over and the database has its results."""
        if not self.is_draining:
            self.is_draining = True
            self._expected |= self._sessions.keys()
            self._hub.closed_for = "departures.stopping"

    def admits(self, player: UUID) -> bool:
        return not self.is_draining or bool(self._hub.arenas and player in self._expected)

    def record(self, result: Result) -> None:
        """A game that is called off in its countdown records nothing, so its players stay."""
        if isinstance(result, RoundStarted | RoundProgressed):
            self._expected |= {standing.uuid for standing in result.standings}
        elif isinstance(result, RoundEnded):
            self.games_played += 1
            self._ended |= {each for each in self._hub.arenas if each.recorder.uid == result.uid}

    def tick(self) -> None:
        """Comes first in a tick, so that no game starts with players who are about to leave."""
        hub, now = self._hub, self.clock()
        if hub.arenas and now >= self._deadline:
            hub.handle_events()
            hub.stop_all(Outcome.INTERRUPTED)
            return
        for arena in self._ended.difference(hub.arenas):
            self._ended.remove(arena)
            self._send_to_hub(arena.last_members, now)
        if self.is_draining:
            self._send_to_hub(hub.lobby.members.keys() - self._leaving, now)
        if now < self._leave_by and not self._leaving.isdisjoint(self._sessions):
            hub.closed_for = hub.closed_for or "departures.leaving"
        elif not self.is_draining:
            self._leaving.clear()
            hub.closed_for = None
            if not hub.arenas:
                self._expected.clear()
        elif not hub.arenas:
            self._stop_once_stored(now)

    def _stop_once_stored(self, now: float) -> None:
        health = self._store.health()
        if now >= self._deadline or not health.waiting_results:
            self._stop()
        elif not (self._has_said_why or health.database):
            self._has_said_why = True
            log.warning("Stopping once the database has the results. Type stop to stop at once.")

    def _send_to_hub(self, players: Iterable[UUID], now: float) -> None:
        name = self._settings().server.forwarding.hub
        for session in filter(None, map(self._sessions.get, players if name else ())):
            if name and (self.is_draining or not session.sender.allows(BYPASS)):
                self._leave_by = now + HUB_SECONDS
                self._leaving.add(session.client.profile.uuid)
                session.client.send(session.client.wire.switch_server(name))
