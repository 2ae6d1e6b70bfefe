"""Opens an arena: waits for its map, puts players at their spawns, and waits until they see it."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import Protocol
from uuid import UUID

from hungergames.api.backend import DrawnMap, Placed, PlacingFailed
from hungergames.config.game import GameSettings
from hungergames.core.geometry import Location
from hungergames.core.players import GameMode
from hungergames.core.text import Message
from hungergames.core.ticks import to_ticks
from hungergames.maps import spawns
from hungergames.maps.map import Map
from hungergames.world import map_entities, placing
from hungergames.world.blocks import containers
from hungergames.world.border import NO_BORDER
from hungergames.world.state import Level
from hungergames.world.world import World

# One slow computer must not hold up everyone else for longer.
TERRAIN_WAIT = to_ticks(10)
CROWD = 40  # for more players, the level, the places and the move each have a tick


class Maps(Protocol):
    def get(self, map: str | DrawnMap, settings: GameSettings, players: int = 0) -> Future[Map]: ...

    def ahead(self, name: str, settings: GameSettings, players: int) -> Map | None:
        """Works towards having the map, and gives it once it is there."""


class Opening:
    def __init__(
        self,
        world: World,
        teams: Mapping[UUID, str | None],
        members: Collection[UUID],
        map: Future[Map],
        level_on: Callable[[Map], Level],
    ) -> None:
        """`teams` has those who play, in order. The other members watch."""
        self._world = world
        self._teams = dict(teams)
        self._members = members
        self._steps = self._open(map, level_on)

    def leave_out(self, player: UUID) -> None:
        self._teams.pop(player, None)

    def advance(self) -> Placed | PlacingFailed | None:
        """One tick's share of the work. It returns the outcome once, when there is one."""
        return next(self._steps)

    def close(self) -> None:
        self._steps = iter(())  # they refer back to this, and to the level

    def _open(
        self, future: Future[Map], level_on: Callable[[Map], Level]
    ) -> Iterator[Placed | PlacingFailed | None]:
        world = self._world
        # One opens in a tick: each takes milliseconds, and many may be ready at once.
        while not future.done() or world.arena_opened_at == world.lobby.now:
            yield None
        if future.exception():
            yield PlacingFailed(Message("round.no_arena"))
            return
        world.arena_opened_at = world.lobby.now
        level = level_on(future.result())
        is_crowd = len(self._teams) > CROWD
        if is_crowd:
            yield None
        try:
            places = self._places_in(level)
        except spawns.NoRoom:
            yield PlacingFailed(Message("round.no_room", count=len(self._teams)))
            return
        if is_crowd:
            yield None
        # All in one tick, or each would leave the others' tab lists and be sent again with a skin.
        for player in filter(None, map(world.players.get, self._members)):
            if player.uuid in places and player.uuid in self._teams:
                world.send(player, level, places[player.uuid], GameMode.SURVIVAL)
                player.on_ground = True
            elif player.level is not level:
                world.send(player, level, level.map.spawn, GameMode.SPECTATOR)
        yield None
        deadline, players = level.now + TERRAIN_WAIT, level.players.values()
        while level.now < deadline and not all(e.has_terrain or e.is_spectator for e in players):
            yield None
        yield Placed(level.map.picture, _too_few_pedestals(level, len(self._teams)))

    def _places_in(self, level: Level) -> dict[UUID, Location]:
        teams = {uuid: team for uuid, team in self._teams.items() if uuid in self._world.players}
        return _given_spawns(level.map, teams) if level.map.spawns else _circle(level, teams)


def set_up(level: Level, settings: GameSettings) -> None:
    map = level.map
    level.install(settings)  # practice bots pace themselves by these
    level.border = replace(NO_BORDER, center=map.center.floor, damage=settings.border.damage)
    if (size := map.border_size or settings.border.start_size) != math.inf:
        level.border = replace(level.border, from_size=size, size=size)
    level.spawn_radius = map.spawn_radius or settings.spawn_radius
    map_entities.watch_walls(level)
    level.chests = {position: list(slots) for position, slots in map.contents.items()}
    for position in map.contents:
        containers.changed(level, position)


def _circle(level: Level, players: Collection[UUID]) -> dict[UUID, Location]:
    limit = placing.limit_of(level)
    circle = spawns.circle(level.map, len(players), min(level.spawn_radius, limit), limit)
    return dict(zip(players, placing.made_safe(level, circle), strict=True))


def _too_few_pedestals(level: Level, count: int) -> Message | None:
    map = level.map
    usable = len(spawns.ring_in_use(map, placing.limit_of(level), count))
    if not map.pedestals or count <= usable:
        return None
    return Message("staff.few_pedestals", map=map.name, pedestals=usable, count=count)


def _given_spawns(map: Map, teams: Mapping[UUID, str | None]) -> dict[UUID, Location]:
    """Each team is spread evenly over its own."""
    named = {team for _, team in map.spawns}
    groups: defaultdict[str | None, list[UUID]] = defaultdict(list)
    for player, team in teams.items():
        groups[team if team in named else None].append(player)
    places: dict[UUID, Location] = {}
    for team, players in groups.items():
        own = placing.spawns_of(map, team)
        places |= {each: own[n * len(own) // len(players)] for n, each in enumerate(players)}
    return places
