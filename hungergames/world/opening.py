"""Opens an arena: waits for its map, forms the circle, and waits until everyone can see it."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol
from uuid import UUID

from hungergames.config.settings import GameSettings
from hungergames.core.players import GameMode
from hungergames.core.text import Message
from hungergames.core.ticks import to_ticks
from hungergames.games.events import Placed, PlacingFailed
from hungergames.maps import spawns
from hungergames.maps.map import Map
from hungergames.world import placing
from hungergames.world.border import Border
from hungergames.world.level import Level
from hungergames.world.world import World

# One slow computer must not hold up everyone else for longer.
TERRAIN_WAIT = to_ticks(10)


class Maps(Protocol):
    def get(self, name: str, rules: GameSettings) -> Future[Map]: ...

    def ahead(self, name: str, rules: GameSettings) -> Map | None:
        """Works towards having the map, and gives it once it is there."""


class Opening:
    def __init__(
        self, world: World, tributes: Sequence[UUID], map: Future[Map], rules: GameSettings
    ) -> None:
        self._world = world
        self._tributes = list(tributes)
        self._map = map
        self._rules = rules
        self._deadline: int | None = None  # set once they stand on the circle

    def leave_out(self, player: UUID) -> None:
        self._tributes = [each for each in self._tributes if each != player]

    def advance(self) -> Placed | PlacingFailed | None:
        arena = self._world.arena
        if arena and self._deadline is not None:
            frozen = [player for player in arena.players.values() if player.frozen]
            if arena.now < self._deadline and not all(each.has_terrain for each in frozen):
                return None
            map, border = arena.map, arena.border
            return Placed(
                map.name, border.center, border.size, map.picture, frozenset(map.contents)
            )
        if arena is None and not self._map.done():
            return None
        if arena is None and self._map.exception():
            return PlacingFailed(Message("round.no_arena"))
        try:
            self._form_circle(arena or self._new_arena(self._map.result()))
        except spawns.NoRoom:
            return PlacingFailed(Message("round.no_room", count=len(self._tributes)))
        return None

    def _new_arena(self, map: Map) -> Level:
        arena = self._world.new_level("arena", map, self._rules)
        arena.game = "hunger_games"  # unless the game that asked says otherwise
        size = map.border_size or self._rules.border.start_size
        arena.border = Border(map.center.floor, size, size, damage=self._rules.border.damage)
        arena.chests = {position: list(slots) for position, slots in map.contents.items()}
        return arena

    def _form_circle(self, arena: Level) -> None:
        world, limit = self._world, arena.border.size / 2 - 1
        tributes = [uuid for uuid in self._tributes if uuid in world.players]
        circle = spawns.circle(
            arena.map, len(tributes), min(self._rules.spawn_radius, limit), limit
        )
        places = dict(zip(tributes, placing.made_safe(arena, circle), strict=True))
        world.arena = arena
        for uuid, player in world.players.items():
            if uuid in places:
                world.send(player, arena, places[uuid], GameMode.SURVIVAL)
                player.frozen = player.on_ground = True
            elif player.level is not arena:
                world.send(player, arena, arena.map.spawn, GameMode.SPECTATOR)
        self._deadline = arena.now + TERRAIN_WAIT
