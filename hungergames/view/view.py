"""Shows the world to every client, once a tick."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from uuid import UUID

from hungergames.config.settings import Settings
from hungergames.core.text import Message
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.server import Client
from hungergames.vanilla.recipes import recipes
from hungergames.view import acts
from hungergames.view.chunks import MapChunks
from hungergames.view.packs import Offer
from hungergames.view.scene import Scene
from hungergames.view.tab_list import ListedModes
from hungergames.view.viewer import Viewer
from hungergames.view.wording import Wording
from hungergames.world.state import Level, Player
from hungergames.world.world import World

log = logging.getLogger(__name__)

# Terrain takes what time a tick can spare, a few chunks for each client in turn.
TERRAIN_SECONDS = 0.008
TERRAIN_BYTES = 400_000  # encrypting them takes as long again
CHUNKS_PER_TURN = 4
TURNS_PER_TICK = 6
# Entering a crowded level takes milliseconds, so a crowd does it over several ticks.
ARRIVALS_PER_TICK = 6
MEETINGS_PER_TICK = 1100  # of one who arrives, with one who is there
IDLE_MAPS_KEPT = 1  # with their chunks encoded, for the next round


class View:
    def __init__(self, world: World, settings: Callable[[], Settings]) -> None:
        self.viewers: dict[UUID, Viewer] = {}
        self._world = world
        self._settings = settings
        self._shown_settings = settings()
        self._wordings: dict[str, Wording] = {}  # by language
        self._scenes: dict[Level, Scene] = {}
        self._map_chunks: list[MapChunks] = []  # the last used comes last
        self._turns: deque[Viewer] = deque()
        self._in_transit: dict[Viewer, None] = {}  # their players are in another level by now
        self._modes = ListedModes()
        self._offers: Sequence[Offer] = ()

    def add(self, client: Client, player: Player) -> Viewer:
        viewer = self.viewers[player.uuid] = Viewer(client, player, self._wording_for(client))
        self._turns.append(viewer)
        acts.dress(player, client.options)
        return viewer

    def remove(self, viewer: Viewer) -> None:
        del self.viewers[viewer.player.uuid]
        self._turns.remove(viewer)
        self._in_transit.pop(viewer, None)
        viewer.is_connected = False
        viewer.leave_scene()

    def offer_packs(self, offers: Sequence[Offer]) -> None:
        self._offers = tuple(offers)

    def flush(self) -> None:
        settings = self._settings()
        view_distance = settings.server.view_distance
        if is_reloaded := settings is not self._shown_settings:
            self._wordings = {}
        self._follow_levels()
        for viewer in _while_connected(self.viewers.values()):
            try:
                if is_reloaded or viewer.options is not viewer.client.options:
                    viewer.options = viewer.client.options
                    viewer.wording = self._wording_for(viewer.client)
                if viewer.looting.waiting:
                    acts.resume(self._world, viewer)
                    if not viewer.is_connected:
                        continue
                if (scene := viewer.scene) is None:
                    self._welcome(viewer)
                elif (
                    is_reloaded
                    or scene.level is not viewer.player.level
                    or scene.tab_list.listing is not viewer.listing
                ):
                    self._follow(viewer, scene, is_reloaded)
                if viewer not in self._in_transit:
                    viewer.flush_place(view_distance)
            except Exception:
                self._drop(viewer)
        self._admit_some()
        self._shown_settings = settings
        self._send_terrain()
        for scene in self._scenes.values():
            scene.flush()
        for viewer in _while_connected(self.viewers.values()):
            try:
                if viewer in self._in_transit:
                    viewer.hud.flush(viewer.wording)
                else:
                    viewer.flush_rest(self._offers)
            except Exception:
                self._drop(viewer)

    def _wording_for(self, client: Client) -> Wording:
        messages = self._settings().messages
        language = messages.language_of(client.options.locale)
        if language not in self._wordings:
            self._wordings[language] = Wording(messages, language)
        return self._wordings[language]

    def _follow_levels(self) -> None:
        old, self._scenes = self._scenes, {}
        self._modes.follow(self._world.players.values())
        for level in self._world.levels:
            scene = self._scenes[level] = old.get(level) or Scene(level, self._chunks_of(level))
            scene.tab_list.refresh(self._modes)
        if old.keys() != self._scenes.keys():
            in_use = [(level.map.original or level.map).chunks for level in self._scenes]
            idle = [e for e in self._map_chunks if not any(e.map.chunks is used for used in in_use)]
            self._map_chunks = [e for e in self._map_chunks if e not in idle[:-IDLE_MAPS_KEPT]]

    def _chunks_of(self, level: Level) -> MapChunks:
        """Arenas on one map share them."""
        map = level.map.original or level.map
        alike = (each for each in self._map_chunks if each.map.chunks is map.chunks)
        chunks = next(alike, None) or MapChunks(map)
        self._map_chunks = [*(each for each in self._map_chunks if each is not chunks), chunks]
        return chunks

    def _flush_tab_list(self, viewer: Viewer) -> None:
        tab_list = self._scenes[viewer.player.level].tab_list
        if viewer.listing is not tab_list.listing:
            update = tab_list.update_from(viewer.listing, self._settings().messages.render)
            viewer.listing = tab_list.listing
            viewer.send(update[viewer.wire])

    def _welcome(self, viewer: Viewer) -> None:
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
        self._flush_tab_list(viewer)
        viewer.send(recipe_book(viewer.wire))
        viewer.enter(self._scenes[player.level])

    def _follow(self, viewer: Viewer, scene: Scene, is_reloaded: bool) -> None:
        self._flush_tab_list(viewer)
        if is_reloaded:
            viewer.send(viewer.wire.view_distance(self._settings().server.view_distance))
        if scene.level is not viewer.player.level:
            self._in_transit[viewer] = None
            scene.audience.staying &= ~viewer.bit

    def _admit_some(self) -> None:
        meetings = 0
        for viewer in _while_connected(islice(self._in_transit, ARRIVALS_PER_TICK)):
            if meetings >= MEETINGS_PER_TICK:
                return
            meetings += len(viewer.player.level.players)
            try:
                self._arrive(viewer)
            except Exception:
                self._drop(viewer)

    def _arrive(self, viewer: Viewer) -> None:
        player, wire = viewer.player, viewer.wire
        assert viewer.scene is not None
        del self._in_transit[viewer]
        viewer.leave_scene()
        self._flush_tab_list(viewer)
        if viewer.scene.level.name == player.level.name:
            # The client drops its level only for one of another name.
            viewer.send(wire.respawn("limbo", player.game_mode))
            viewer.send(wire.await_terrain())
        viewer.send(wire.respawn(player.level.name, player.game_mode))
        viewer.send(wire.player_game_modes({player.uuid: player.game_mode}))
        viewer.enter(self._scenes[player.level])
        viewer.flush_place(self._settings().server.view_distance)

    def _send_terrain(self) -> None:
        deadline, size = time.perf_counter() + TERRAIN_SECONDS, 0
        waiting = [
            (place, viewer.terrain)
            for place, viewer in enumerate(self._turns)
            if viewer.terrain and viewer.terrain.missing and not viewer.client.congested
        ]
        for place, terrain in waiting * TURNS_PER_TICK:
            size += terrain.send_next(CHUNKS_PER_TURN)
            if size > TERRAIN_BYTES or time.perf_counter() > deadline:
                self._turns.rotate(-place - 1)
                return

    def _drop(self, viewer: Viewer) -> None:
        """An error in showing one client something costs that connection alone."""
        log.exception("Could not update %s", viewer.player.profile.name)
        viewer.client.close(self._settings().messages.render(Message("connection.error")))


def _while_connected(viewers: Iterable[Viewer]) -> Iterator[Viewer]:
    """One's turn can run a plugin, which may kick another."""
    return (each for each in list(viewers) if each.is_connected)


@cache
def recipe_book(wire: Encoder) -> bytes:
    return wire.recipe_book(recipes()) + wire.workstation_recipes()
