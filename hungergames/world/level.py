"""A map in play. The map itself never changes: edits go to an overlay that ends with the level."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from hungergames.config.settings import GameSettings
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Box, ChunkPos, Face
from hungergames.core.items import ItemStack
from hungergames.games.events import Event
from hungergames.maps.map import Map
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.border import NO_BORDER
from hungergames.world.crowd import Crowd
from hungergames.world.entity import Entity
from hungergames.world.fair_play.lag import RecentEdits
from hungergames.world.happenings import BlockChanged, Happening
from hungergames.world.inventory.inventory import Slots

if TYPE_CHECKING:
    from hungergames.world.player import Player

Sections = Mapping[int, NDArray[np.uint16]]


class Level:
    def __init__(
        self,
        name: str,
        map: Map,
        rules: GameSettings,
        random: Random,
        entity_ids: Iterator[int],
        report: Callable[[Event], None],
    ) -> None:
        self.name = name
        self.map = map
        self.rules = rules
        self.random = random
        self.entity_ids = entity_ids
        self.report = report
        self.now = 0
        self.border = NO_BORDER
        self.is_dangerous = False
        self.allows_pvp = False
        self.is_paused = False
        self.keeps_bodies = False
        self.game: str | None = None  # the mode that is played here, where players fight
        self.knife: ItemStack | None = None  # that everyone here has
        self.teams: dict[UUID, str] = {}
        self.players: dict[int, Player] = {}
        self.entities: dict[int, Entity] = {}  # all but the players
        self.chests: dict[BlockPos, Slots] = {}
        self.placers: dict[BlockPos, Player] = {}  # who put each block there, or lit it
        self.happenings: list[Happening] = []
        self.revisions: dict[ChunkPos, int] = {}  # edits made to each chunk
        self.edits = RecentEdits()
        self.blasted_at = -1  # the tick of the last explosion
        self._crowd: Crowd | None = None
        self._overlay: dict[ChunkPos, dict[int, NDArray[np.uint16]]] = {}
        self._timers: defaultdict[int, list[Callable[[], None]]] = defaultdict(list)
        self._block_timers: dict[BlockPos, Callable[[], None]] = {}

    def sections(self, chunk: ChunkPos) -> Sections:
        if chunk in self._overlay:
            return self._overlay[chunk]
        return self.map.chunks[chunk].sections if chunk in self.map.chunks else {}

    def state_at(self, x: int, y: int, z: int) -> BlockState:
        section = self.sections((x >> 4, z >> 4)).get(y >> 4)
        return blocks.by_id(blocks.AIR if section is None else section.item(y & 15, z & 15, x & 15))

    def around(self, position: BlockPos) -> Callable[[Face], BlockState]:
        return lambda way: self.state_at(*position.beside(way))

    def states_in(self, box: Box) -> Iterator[tuple[BlockPos, BlockState]]:
        """The blocks, other than air, whose cubes the box reaches into."""
        for x in range(math.floor(box.min_x), math.ceil(box.max_x)):
            for z in range(math.floor(box.min_z), math.ceil(box.max_z)):
                sections = self.sections((x >> 4, z >> 4))
                for y in range(math.floor(box.min_y), math.ceil(box.max_y)):
                    section = sections.get(y >> 4)
                    if section is not None and (state := section.item(y & 15, z & 15, x & 15)):
                        yield BlockPos(x, y, z), blocks.by_id(state)

    def set_state(self, position: BlockPos, state: BlockState) -> None:
        """Changes this block alone. `blocks.updates.change` lets its neighbours answer."""
        x, y, z = position
        if not MIN_Y <= y <= MAX_Y:
            return
        if state.block is not self.state_at(x, y, z).block:
            self.placers.pop(position, None)
            self._block_timers.pop(position, None)
        self.edits.record(position, self.state_at(x, y, z), self.now)
        chunk = position.chunk
        sections = self._overlay.setdefault(chunk, dict(self.sections(chunk)))
        # A new array each time, so that whoever holds the old one may keep it.
        section = sections[y >> 4].copy() if y >> 4 in sections else np.zeros((16,) * 3, np.uint16)
        section[y & 15, z & 15, x & 15] = state.id
        sections[y >> 4] = section
        self.revisions[chunk] = self.revisions.get(chunk, 0) + 1
        self.show(BlockChanged(position))

    def show(self, happening: Happening) -> None:
        self.happenings.append(happening)

    def spawn(self, entity: Entity) -> None:
        self.entities[entity.id] = entity

    def despawn(self, entity: Entity) -> None:
        self.entities.pop(entity.id, None)

    def after(self, ticks: int, action: Callable[[], None]) -> None:
        self._timers[self.now + max(ticks, 1)].append(action)

    def after_at(self, position: BlockPos, ticks: int, action: Callable[[], object]) -> None:
        """A block has one timer, the latest, which is dropped if the block goes."""

        def run() -> None:
            if self._block_timers.get(position) is run:
                del self._block_timers[position]
                action()

        self._block_timers[position] = run
        self.after(ticks, run)

    def active_players(self) -> list[Player]:
        return [player for player in self.players.values() if player.is_active]

    @property
    def crowd(self) -> Crowd:
        """For entities as they tick. Shuffled, so that nobody always wins a race for an item."""
        if self._crowd is None:
            players = self.active_players()
            self.random.shuffle(players)
            self._crowd = Crowd(players)
        return self._crowd

    def tick(self) -> None:
        self.now += 1
        self.edits.expire(self.now)
        self._crowd = None
        for action in self._timers.pop(self.now, ()):
            action()
        for entity in list(self.entities.values()):
            if entity.id in self.entities:
                entity.tick()
