"""One client, and all that it has been shown."""

import time
from collections.abc import Sequence
from math import floor

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.protocol.clientbound import EntityField
from hungergames.protocol.server import Client
from hungergames.view import appearance, camera
from hungergames.view.chunk_loader import ChunkLoader
from hungergames.view.highlights import Highlights
from hungergames.view.hud import Hud
from hungergames.view.looting import Looting
from hungergames.view.own_player import OwnPlayer
from hungergames.view.packs import Offer
from hungergames.view.scene import Scene
from hungergames.view.tab_list import Listing
from hungergames.view.watcher import Watcher
from hungergames.view.window import Window
from hungergames.view.wording import Wording
from hungergames.world.fair_play import clients
from hungergames.world.items import power_ups
from hungergames.world.state import Player

MIN_VIEW_DISTANCE = 2


class Viewer(Watcher):
    def __init__(self, client: Client, player: Player, wording: Wording) -> None:
        super().__init__(client, player, wording)
        player.set_clock(_real_ticks)
        self.options = client.options  # that its wording was chosen by
        self.is_connected = True
        self.listing = Listing()
        self.scene: Scene | None = None
        self.terrain: ChunkLoader | None = None
        self.window = Window(client, player, wording.render)
        self.hud = Hud(client, player)
        self.looting = Looting(player)
        self._own_player = OwnPlayer(client, player)
        self._highlights = Highlights(client, player)
        self._glowing: dict[int, int] = {}  # entity id, its revision when it was lit
        self._camera: int | None = None
        self._doubted_blocks: set[BlockPos] = set()
        self._sequence: int | None = None
        self._shown_with = wording, self.packs.models
        self._keep_alives_answered = 0
        # What the last flush of each kind followed from. On most ticks none of it has changed, and
        # the flush is skipped. So whatever a flush reads must be among its inputs.
        self._place_inputs: object = None
        self._inputs: object = None

    def doubt(self) -> None:
        """The client has done something, and may have changed its own side."""
        self._inputs = None

    def predicted(self, sequence: int, *blocks: BlockPos) -> None:
        """The client shows its own guess at these blocks until the sequence is acknowledged."""
        self._sequence = max(sequence, self._sequence or 0)
        self._doubted_blocks.update(blocks)

    def enter(self, scene: Scene) -> None:
        """Follows the packet that gives the client a new, empty level."""
        self.scene, self.terrain = scene, ChunkLoader(self, scene)
        scene.audience.add(self)
        self._place_inputs = self._inputs = None
        self._own_player = OwnPlayer(self.client, self.player)
        self._highlights = Highlights(self.client, self.player)
        self._glowing.clear()
        self._camera = None
        self.window.closed_by_client()
        self._own_player.flush_sky()
        self.send(self.wire.await_terrain())

    def leave_scene(self) -> None:
        terrain, self.terrain = self.terrain, None
        if not (self.scene and terrain):
            return
        shown = self.scene.dismiss(self, terrain.loaded)
        if self.is_connected:  # vanilla drops these with the level, but other clients keep them
            self.forget(shown + terrain.entity_ids())
            self.window.close()
            self._own_player.show_effects({})
            self._own_player.show_weather("clear")

    def flush_place(self, view_distance: int) -> None:
        player, position = self.player, self.player.position
        inputs = (
            floor(position.x) >> 4,
            floor(position.z) >> 4,
            view_distance,
            self.options,
            player.game_mode,
            player.frozen,
            player.may_fly,
            player.compass_target,
            player.vehicle,
            player.last_teleport_id,
        )
        if inputs == self._place_inputs:
            return
        assert self.terrain is not None
        self._place_inputs, self._inputs = inputs, None
        wanted = max(min(view_distance, self.options.view_distance), MIN_VIEW_DISTANCE)
        self.terrain.follow(position.chunk, wanted)
        self._own_player.flush_place()

    def flush_rest(self, offers: Sequence[Offer]) -> None:
        player, scene = self.player, self.scene
        assert scene is not None
        vitals, experience, tracked = player.vitals, player.experience, scene.players.get(player.id)
        inputs = (
            scene.changes,
            tracked and tracked.changes,
            vitals.health,
            vitals.food,
            vitals.saturation,
            vitals.air,
            vitals.absorption,
            experience.level,
            experience.points,
            player.speed,
            player.motion.paused_velocity,
            player.menu,
            player.menu.carried,
            player.sidebar,
            self.hud.commands,
            self.wording,
            self.client.keep_alives_answered,
            offers,
        )
        if (
            inputs != self._inputs
            or player.notices
            or vitals.effects
            or player.camera
            or player.outlined
            or player.highlights
            or player.sight_until > scene.level.now
        ):
            self._flush_all(offers)
            # These follow from other players and from blocks, so they are looked at on each tick.
            is_live = self.window.id or self._camera or self._glowing or self._highlights.are_shown
            self._inputs = None if is_live else inputs
        else:
            # The very objects are quicker to compare than their equals.
            self._inputs = inputs
        if ping := clients.ping(player):
            self.send(self.wire.ping(ping))

    def _flush_all(self, offers: Sequence[Offer]) -> None:
        wording = self.wording
        self._note_latency()
        if self.scene and (self.player.camera or self._camera):
            self._camera = camera.flush(self, self.scene, self._camera)
        self._flush_glow()
        self._flush_predictions()
        if self.terrain:
            self._highlights.flush(self.terrain.loaded)
        if self.player.has_terrain:  # or the question would cover the loading screen
            self.packs.follow(offers, wording.render)
        if self._shown_with != (wording, self.packs.models):
            self._show_again()
        self.window.flush(wording.render, self.packs.models)
        self._own_player.flush_state()
        self.hud.flush(wording)

    def _note_latency(self) -> None:
        player = self.player
        if self._keep_alives_answered != self.client.keep_alives_answered:
            self._keep_alives_answered = self.client.keep_alives_answered
            player.latency_ms = self.client.latency_ms
            clients.keep_alive_answered(player)

    def _flush_predictions(self) -> None:
        if self._sequence is None:
            return
        assert self.terrain is not None
        for block in self._doubted_blocks:
            if block.chunk in self.terrain.loaded and MIN_Y <= block.y <= MAX_Y:
                self.send(self.wire.block(block, self.player.level.state_at(*block).id))
        self.send(self.wire.block_ack(self._sequence))
        self._sequence = None
        self._doubted_blocks.clear()

    def _show_again(self) -> None:
        """All that depends on the client's language and packs."""
        assert self.scene is not None
        self._shown_with = self.wording, self.packs.models
        self.window.reword()
        for tracked in self.scene.tracked.values():
            tracked.show_again(self)

    def _flush_glow(self) -> None:
        assert self.scene is not None
        sensed = power_ups.revealed_to(self.player)
        if not (sensed or self.player.outlined or self._glowing):
            return
        revealed = {other.id for other in sensed} | self.player.outlined
        for id in revealed | self._glowing.keys():
            tracked, lit_at = self.scene.tracked.get(id), self._glowing.pop(id, None)
            if tracked is None or not tracked.viewers & self.bit:
                continue
            if id in revealed:
                self._glowing[id] = tracked.revision
            if self._glowing.get(id) != lit_at:
                own = appearance.flags(tracked.entity) if isinstance(tracked.entity, Player) else 0
                flags = own | appearance.GLOWING * (id in revealed)
                self.send(self.wire.entity_data(id, {EntityField.FLAGS: flags}))


def _real_ticks() -> float:
    return time.monotonic() * TICKS_PER_SECOND
