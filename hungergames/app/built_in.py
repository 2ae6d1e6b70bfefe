"""The built-in world with all that only it has: the view, maps and practice bots."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from twisted.internet.defer import Deferred, succeed

from hungergames.api.backend import ArenaStage, Host, MapDetails, Stage
from hungergames.app import warm_up
from hungergames.app.map_cache import MapCache
from hungergames.app.pack_host import PackHost
from hungergames.commands import map_points, practice, staff, vanilla
from hungergames.commands import world as world_commands
from hungergames.commands.command import Command
from hungergames.commands.editing import Editor
from hungergames.commands.later import OnMainThread
from hungergames.config.game import GameSettings
from hungergames.core.activity import Activity
from hungergames.core.text import Text
from hungergames.hub.hub import Hub
from hungergames.hub.supervisor import Supervisor
from hungergames.maps import library
from hungergames.maps.lobby import lobby
from hungergames.plugins.configuration import Configuration
from hungergames.practice.bots import PracticeBots
from hungergames.protocol import serverbound
from hungergames.protocol.clientbound import CommandNode
from hungergames.protocol.server import Client, MinecraftFactory
from hungergames.view import acts
from hungergames.view.view import View
from hungergames.world.stage import BuiltInArenaStage, LobbyStage
from hungergames.world.world import World

_BY_HAND = {
    *(serverbound.Swing, serverbound.Attack, serverbound.Interact, serverbound.UseItem),
    *(serverbound.UseOnBlock, serverbound.Dig, serverbound.Click, serverbound.Input),
}


class BuiltIn:
    is_built_in = True

    def __init__(
        self,
        settings: Callable[[], Configuration],
        data: Path,
        random: Random,
        on_main_thread: OnMainThread,
        has_free_arena: Callable[[], bool],
    ) -> None:
        self.maps = MapCache(data, random)
        self.world = World(lobby(), random)
        self.arrivals = self.world.arrivals
        self.view = View(self.world, settings)
        self.bots = PracticeBots(self.world, random, lambda: not has_free_arena())
        self._data = data
        self._on_main_thread = on_main_thread
        self._settings = settings
        self._warm_up: Iterator[object] = iter(())
        self._pack_host: PackHost | None = None
        self._editor: Editor | None = None

    def open_lobby(self, host: Host) -> Stage:
        return LobbyStage(self.world, host)

    def open_arena(self, host: Host) -> ArenaStage:
        return BuiltInArenaStage(self.world, host, self.maps, self.bots.steer)

    def prepare(self, map: str | None, settings: GameSettings) -> None:
        count = len(self.world.lobby.players if settings.max_arenas > 1 else self.world.players)
        count = min(count, settings.max_tributes or count)
        upcoming = self.maps.ahead(map, settings, count) if map else None
        if settings.lobby:
            if ready := self.maps.for_lobby(settings.lobby, settings):
                self.world.wait_on(ready)
        elif settings.max_arenas > 1:  # it would move at every start
            self.world.wait_on(None)
        elif upcoming:
            self.world.wait_on(upcoming)

    def describe(self, map: str) -> MapDetails:
        return self.maps.describe(map)

    def map_names(self) -> Sequence[str]:
        return list(library.names(self._data))

    def commands(self, hub: Hub) -> list[Command]:
        self._editor = self._editor or Editor(
            hub, self.world, self.maps, self._data, self._on_main_thread
        )
        return [
            *self._editor.commands(),
            *practice.commands(self.bots),
            *staff.in_the_world(hub),
            *vanilla.commands(hub, self.world),
            *map_points.commands(hub, self.world, self.maps, self._data, self._on_main_thread),
            *world_commands.commands(self.world, self._settings),
        ]

    def open(self, factory: MinecraftFactory, reactor: Any, supervisor: Supervisor) -> None:
        """The factory's own connections are the ones for this world."""
        self._pack_host = PackHost(reactor, self._settings, supervisor, self.view.offer_packs)
        self._warm_up = warm_up.steps()

    def close(self) -> Deferred[None]:
        if self._editor:
            self._editor.close()
        return succeed(None)

    def connect(self, client: Client) -> "Link":
        return Link(self, client)

    def before_command(self) -> None:
        """A round may have ended since the last tick."""
        self.bots.apply_count()

    def tick(self) -> None:
        next(self._warm_up, None)
        self.bots.tick()
        if self._editor:
            self._editor.tick()

    def flush(self) -> None:
        if self._pack_host:
            self._pack_host.tick()
        self.bots.read_updates()
        self.view.flush()
        self.world.forget_happenings()


class Link:
    """Joins one client to its player."""

    def __init__(self, built_in: BuiltIn, client: Client) -> None:
        self._world, self._view = built_in.world, built_in.view
        self._viewer = self._view.add(client, self._world.join(client.profile))
        self.activity = Activity()

    @property
    def is_spectator(self) -> bool:
        return self._viewer.player.is_spectator

    def received(self, packet: serverbound.Packet) -> None:
        if not self.activity.has_acted:
            self._record_activity(packet)
        acts.perform(self._world, self._viewer, packet)

    def show_prefix(self, prefix: Text | None) -> None:
        self._viewer.player.prefix = prefix

    def show_commands(self, nodes: Sequence[CommandNode]) -> None:
        self._viewer.hud.commands = nodes

    def close(self) -> None:
        self._view.remove(self._viewer)
        self._world.leave(self._viewer.player)

    def _record_activity(self, packet: serverbound.Packet) -> None:
        if type(packet) is serverbound.Move:
            self.activity.moved(packet.position, packet.rotation)
        elif type(packet) is serverbound.AcceptTeleport:
            self.activity.teleported()
        else:
            self.activity.has_acted = type(packet) in _BY_HAND
