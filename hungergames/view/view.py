"""Shows the world to every client, once a tick."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from uuid import UUID

from hungergames.config.messages import LANGUAGES, language_of
from hungergames.config.settings import Settings
from hungergames.core.text import Message
from hungergames.protocol.server import Client
from hungergames.vanilla.recipes import recipes
from hungergames.view import acts
from hungergames.view.chunks import MapChunks
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.view.knife import Offer
from hungergames.view.scene import Scene
from hungergames.view.tab_list import TabList
from hungergames.view.teams import TeamList
from hungergames.view.viewer import Viewer
from hungergames.view.wording import Wording
from hungergames.world.level import Level
from hungergames.world.player import Player
from hungergames.world.world import World

log = logging.getLogger(__name__)

# Terrain takes what time a tick can spare, a few chunks for each client in turn.
TERRAIN_SECONDS = 0.008
TERRAIN_BYTES = 400_000  # encrypting them takes as long again
CHUNKS_PER_TURN = 4
TURNS_PER_TICK = 6
# Entering a crowded level takes milliseconds, so a crowd does it over several ticks.
ARRIVALS_PER_TICK = 6


class View:
    def __init__(self, world: World, settings: Callable[[], Settings]) -> None:
        self.viewers: dict[UUID, Viewer] = {}
        self._world = world
        self._settings = settings
        self._shown_settings = settings()
        self._wordings = _wordings(settings())
        self._tab_list = TabList()
        self._teams = TeamList()
        self._recipe_book = EncodedPacket(lambda wire: wire.recipe_book(recipes()))
        self._scenes: dict[Level, Scene] = {}
        self._map_chunks: dict[str, MapChunks] = {}  # the last map of each level name
        self._turns: deque[Viewer] = deque()
        self._in_transit: dict[Viewer, None] = {}  # their players are in another level by now
        self._offer: Offer | None = None

    def add(self, client: Client, player: Player) -> Viewer:
        viewer = self.viewers[player.uuid] = Viewer(client, player)
        self._turns.append(viewer)
        acts.dress(player, client.options)
        return viewer

    def remove(self, viewer: Viewer) -> None:
        del self.viewers[viewer.player.uuid]
        self._turns.remove(viewer)
        self._in_transit.pop(viewer, None)
        viewer.leave_scene()

    def offer_pack(self, offer: Offer | None) -> None:
        self._offer = offer

    def flush(self) -> None:
        settings = self._settings()
        if settings is not self._shown_settings:
            self._wordings = _wordings(settings)
        self._scenes = {level: self._scene_of(level) for level in self._world.levels}
        tab_updates = self._tab_list.update(self._world.players)
        tab_updates += self._teams.update(self._world, settings.messages.render)
        everyone = self._tab_list.everyone() if any(self._newcomers()) else None
        for viewer in list(self.viewers.values()):
            try:
                if viewer.scene is None and everyone is not None:
                    self._welcome(viewer, everyone[viewer.wire])
                else:
                    for update in tab_updates:
                        viewer.send(update[viewer.wire])
                    self._follow(viewer)
                if viewer not in self._in_transit:
                    viewer.flush_place(settings.server.view_distance)
            except Exception:
                self._drop(viewer)
        for viewer in list(self._in_transit)[:ARRIVALS_PER_TICK]:
            try:
                self._arrive(viewer)
            except Exception:
                self._drop(viewer)
        self._shown_settings = settings
        self._send_terrain()
        for scene in self._scenes.values():
            scene.flush()
        for viewer in list(self.viewers.values()):
            try:
                wording = self._wordings[language_of(viewer.client.options.locale)]
                if viewer in self._in_transit:
                    viewer.hud.flush(wording)
                else:
                    viewer.flush_rest(wording, self._offer)
            except Exception:
                self._drop(viewer)

    def _newcomers(self) -> Iterator[Viewer]:
        return (viewer for viewer in self.viewers.values() if viewer.scene is None)

    def _scene_of(self, level: Level) -> Scene:
        if level in self._scenes:
            return self._scenes[level]
        chunks = self._map_chunks.get(level.name)
        if chunks is None or chunks.map.chunks is not level.map.chunks:
            chunks = self._map_chunks[level.name] = MapChunks(level.map)
        return Scene(level, chunks)

    def _welcome(self, viewer: Viewer, tab_list: bytes) -> None:
        player, server = viewer.player, self._settings().server
        viewer.send(
            viewer.wire.join(
                player.id,
                player.level.name,
                player.game_mode,
                server.view_distance,
                server.max_players,
                server.verifies_accounts,
            )
        )
        viewer.send(tab_list + self._teams.everyone(self._settings().messages.render)[viewer.wire])
        viewer.send(self._recipe_book[viewer.wire])
        viewer.enter(self._scenes[player.level])

    def _follow(self, viewer: Viewer) -> None:
        if (settings := self._settings()) is not self._shown_settings:
            viewer.send(viewer.wire.view_distance(settings.server.view_distance))
        assert viewer.scene is not None
        if viewer.scene.level is not viewer.player.level:
            self._in_transit[viewer] = None

    def _arrive(self, viewer: Viewer) -> None:
        player, wire = viewer.player, viewer.wire
        assert viewer.scene is not None
        del self._in_transit[viewer]
        viewer.leave_scene()
        if viewer.scene.level.name == player.level.name:
            # The client drops its level only for one of another name.
            viewer.send(wire.respawn("limbo", player.game_mode))
            viewer.send(wire.await_terrain())
        viewer.send(wire.respawn(player.level.name, player.game_mode))
        viewer.enter(self._scenes[player.level])
        viewer.flush_place(self._settings().server.view_distance)

    def _send_terrain(self) -> None:
        deadline, size = time.perf_counter() + TERRAIN_SECONDS, 0
        for _ in range(TURNS_PER_TICK):
            has_sent = False
            for _ in range(len(self._turns)):
                viewer = self._turns[0]
                self._turns.rotate(-1)
                if viewer.terrain and viewer.terrain.missing and not viewer.client.congested:
                    size += viewer.terrain.send_next(CHUNKS_PER_TURN)
                    has_sent = True
                    if size > TERRAIN_BYTES or time.perf_counter() > deadline:
                        return
            if not has_sent:
                return

    def _drop(self, viewer: Viewer) -> None:
        """An error in showing one client something costs that connection alone."""
        log.exception("Could not update %s", viewer.player.profile.name)
        viewer.client.close(self._settings().messages.render(Message("connection.error")))


def _wordings(settings: Settings) -> dict[str, Wording]:
    return {language: Wording(settings.messages, language) for language in LANGUAGES}
