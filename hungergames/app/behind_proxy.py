"""A vanilla or Paper server behind us, to which we relay every player."""

import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from twisted.internet.defer import Deferred

from hungergames.api.backend import ArenaStage, Host, MapDetails, Stage
from hungergames.commands.command import Argument, Command, Sender
from hungergames.config.game import GameSettings
from hungergames.config.server import Backend
from hungergames.core.permissions import ADMIN
from hungergames.core.text import Refused, Text
from hungergames.hub.hub import Hub
from hungergames.hub.supervisor import Supervisor
from hungergames.plugins.configuration import Configuration
from hungergames.protocol import serverbound
from hungergames.protocol.clientbound import CommandNode
from hungergames.protocol.server import Client, MinecraftFactory
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.connection import RelayedConnection
from hungergames.proxy.console import Console
from hungergames.proxy.presence import Presence
from hungergames.proxy.rooms import ProxyArena, ProxyLobby
from hungergames.proxy.screen import COMMAND
from hungergames.proxy.stage import ProxyStage

log = logging.getLogger(__name__)

NEED_BUILT_IN = (
    *("hg bots", "hg visit", "hg lobby", "hg center", "hg setspawn", "hg clearspawns"),
    *("hg edit", "hg save", "hg discard", "hg undo", "hg redo", "hg tier"),
    *("hg setdeathmatch", "hg cleardeathmatch"),
    *("tp", "give", "gamemode", "mute", "unmute", "freeze", "unfreeze", "invsee"),
)
CLEANUP_SECONDS = 20  # at a stop; what is left then is done at the next start
COMPLAINT_SECONDS = 60

_ANYTHING = (Argument("...", is_optional=True, takes_rest=True),)


class BehindProxy:
    is_built_in = False

    def __init__(
        self,
        backend: Backend,
        settings: Callable[[], Configuration],
        data: Path,
        random: Random,
        deliver_events: Callable[[], None],
    ) -> None:
        console = self._console = Console(backend)
        self.stage = ProxyStage(console, backend, settings, data, random, deliver_events)
        self.arrivals = self.stage.arrivals
        self._settings = settings
        self._backend = backend
        self._presence = Presence(self.stage, console)
        self._complained_at: dict[str, float] = {}

    def open_lobby(self, host: Host) -> Stage:
        self.stage.is_staff = lambda player: host.has_permission(player, ADMIN)
        return ProxyLobby(self.stage, host)

    def open_arena(self, host: Host) -> ArenaStage:
        return ProxyArena(self.stage, host)

    def prepare(self, map: str | None, settings: GameSettings) -> None:
        """The world is there already."""

    def describe(self, map: str) -> MapDetails:
        return MapDetails(map)

    def map_names(self) -> Sequence[str]:
        return self._settings().game.maps

    def commands(self, hub: Hub) -> list[Command]:
        return [
            *(Command(name, _needs_built_in, _ANYTHING) for name in NEED_BUILT_IN),
            *(Command(name, _needs_built_in, _ANYTHING, None) for name in ("hg vote", "hg watch")),
        ]

    def open(self, factory: MinecraftFactory, reactor: Any, supervisor: Supervisor) -> None:
        self._console.reactor = reactor
        factory.protocol = partial(
            RelayedConnection,
            reactor=reactor,
            backend=self._backend,
            log_error=self._log_error,
            hoppers=self.stage.hoppers,
        )
        self._watch = Deferred.fromCoroutine(self._presence.watch_backend())
        reactor.addSystemEventTrigger("after", "shutdown", self._console.close)
        log.info("Players are relayed to %s:%d.", self._backend.host, self._backend.port)

    def connect(self, client: Client) -> "Link":
        assert isinstance(client, RelayedConnection) and client.bridge
        return Link(self._presence, client.bridge, self._settings)

    def before_command(self) -> None:
        """Nothing here waits for a tick."""

    def tick(self) -> None:
        """Nothing moves here but the back end's own world."""

    def flush(self) -> None:
        """All is queued as it happens."""

    def close(self) -> Deferred[None]:
        self._watch.addErrback(lambda _: None).cancel()
        if not self.stage.jobs.is_idle:
            log.info("Giving players their things back before the stop.")
        done = self.stage.jobs.when_done().addTimeout(CLEANUP_SECONDS, self._console.reactor)
        return done.addErrback(lambda _: log.warning("The rest is undone at the next start."))

    def _log_error(self, text: str) -> None:
        """Each player who tries meets the same fault."""
        now = time.monotonic()
        if now - self._complained_at.get(text, -COMPLAINT_SECONDS) >= COMPLAINT_SECONDS:
            self._complained_at = {text: now}
            log.error("%s", text)


class Link:
    """Only our own commands and spectators' chat come this way: the bridge relays the rest."""

    def __init__(
        self, presence: Presence, bridge: Bridge, settings: Callable[[], Configuration]
    ) -> None:
        self._presence, self._bridge, self._settings = presence, bridge, settings
        self.activity = bridge.state.activity
        presence.enter(bridge)

    @property
    def is_spectator(self) -> bool:
        rules = self._bridge.chat.rules
        is_out = self._bridge.state.has_snapshot and self._bridge.round is None
        return is_out or (rules is not None and rules.is_silenced())

    def received(self, packet: serverbound.Packet) -> None:
        raise AssertionError(f"{packet} belongs to the back end")

    def show_prefix(self, prefix: Text | None) -> None:
        """The tab list is the back end's."""

    def show_commands(self, nodes: Sequence[CommandNode]) -> None:
        """The rest, such as /kick and /help, are left to the back end."""
        ours = [node for node in nodes if node.name == COMMAND]
        plugins = self._settings().plugins.values()
        roots = {"game", *(name.split()[0] for each in plugins for name in each.parts.commands)}
        added = [CommandNode(name, False, True, ()) for name in roots - {COMMAND}]
        self._bridge.screen.show_commands([*ours, *added])

    def close(self) -> None:
        self._presence.leave(self._bridge)


def _needs_built_in(sender: Sender, *_: str) -> None:
    raise Refused("backend.needs_built_in")
