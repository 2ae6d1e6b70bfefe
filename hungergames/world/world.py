"""The lobby, the arenas, and everyone in them."""

import itertools
import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from random import Random
from uuid import UUID
from weakref import proxy

from hungergames.api.backend import Connected, Disconnected, Host, LevelChanged
from hungergames.api.events import Event
from hungergames.api.rules import Rules
from hungergames.core.geometry import Location, Vec3
from hungergames.core.players import GameMode, Profile
from hungergames.maps.map import Map
from hungergames.world import bodies, movement, pausing, placing, spectating, windows
from hungergames.world.blocks import contact, digging
from hungergames.world.blocks.handler import BlockHandlers
from hungergames.world.blocks.hoppers import Hoppers
from hungergames.world.blocks.registry import vanilla_block
from hungergames.world.blocks.ticks import BlockTicks
from hungergames.world.combat import credit, death, gusts, melee, riptide
from hungergames.world.fair_play import hanging
from hungergames.world.graves import Graves
from hungergames.world.happenings import CoolingDown
from hungergames.world.items import compasses, dropped, using
from hungergames.world.items.handler import ItemHandlers
from hungergames.world.items.registry import vanilla_item
from hungergames.world.mobs import Mobs
from hungergames.world.navigation.paths import Pathfinder
from hungergames.world.projectiles.motion import VOID_Y
from hungergames.world.state import Leavers, Level, Player
from hungergames.world.survival import effects, hazards, hunger
from hungergames.world.vehicles.boats import Boats

LOBBY_SPREAD = 3.0
# Further than this from the centre there is nothing to see, on any map.
FARTHEST = 4096
HARMLESS = Rules(damage=False, dig=True, place=True)


class NoHost:
    """For a level where no plugin listens, such as a map that staff are visiting."""

    owner = None

    def __init__(self, random: Random) -> None:
        self.random = random

    def fire(self, event: Event) -> bool:
        return True

    def report(self, event: Event) -> None:
        pass

    def wants(self, kind: type[Event]) -> bool:
        return False

    def has_permission(self, player: UUID, permission: str) -> bool:
        return False

    def guarded(self, callback: Callable[..., object]) -> Callable[..., None]:
        return lambda *_: None


class World:
    def __init__(self, lobby: Map, random: Random) -> None:
        self.players: dict[UUID, Player] = {}
        self.arrivals: deque[Connected | Disconnected] = deque()
        self._random = random
        self._entity_ids = itertools.count(1)
        self._own_lobby = lobby
        self.lobby = self.new_level("lobby", lobby)
        self.arenas: list[Level] = []
        self.arena_opened_at = -1  # the lobby's tick
        self._entered: dict[Level, None] = {}  # all that have players, and some that had

    @property
    def levels(self) -> list[Level]:
        """With those that staff are visiting."""
        self._entered = {level: None for level in self._entered if level.players}
        return list(dict.fromkeys([self.lobby, *self.arenas, *self._entered]))

    def new_level(self, name: str, map: Map, host: Host | None = None) -> Level:
        level = Level(name, map, HARMLESS, host or NoHost(self._random), self._entity_ids)
        _install_systems(level)
        return level

    def join(self, profile: Profile) -> Player:
        if player := self.players.get(profile.uuid):
            player.is_away = player.has_terrain = False
            velocity = player.velocity
            player.teleport(player.position, (player.yaw, player.pitch))
            if any(velocity) and not player.on_ground:
                player.push(velocity)
            left = ((name, end - player.level.now) for name, end in player.cooldowns.items())
            player.notices += (CoolingDown(name, ticks) for name, ticks in left if ticks > 0)
        else:
            player = self.players[profile.uuid] = Player(profile, self.lobby)
            self.send_to_lobby(player)
        self.arrivals.append(Connected(profile))
        return player

    def leave(self, player: Player) -> None:
        may_stay = player.level.leavers is Leavers.STAY
        if may_stay and not player.is_spectator:
            bodies.take_over(player)  # which may be the death of them
        body_stays = may_stay and not player.is_spectator
        if body_stays:
            windows.close(player)
            player.is_away, player.using = True, None
            player.release_keys()
            digging.abort(player)
        else:
            self.forfeit(player)
            self._remove(player)
        self.arrivals.append(Disconnected(player.uuid, body_stays))

    def forfeit(self, player: Player) -> None:
        if player.level.leavers is not Leavers.VANISH and not player.is_spectator:
            death.die(player, "left")

    def close_arena(self, arena: Level) -> None:
        self.arenas.remove(arena)
        for body in [each for each in arena.players.values() if each.is_away]:
            self._remove(body)
        self.send_to_lobby(*arena.players.values())
        self.close_level(arena)

    def close_level(self, level: Level) -> None:
        """One that everyone has left. With no cycle in it, it goes with the last handle to it."""
        level.close()
        level.host = NoHost(self._random)
        _install_systems(proxy(level))  # empty ones, for a plugin that has kept a handle

    def wait_on(self, map: Map | None) -> None:
        """Moves the lobby to that map, if it has a place for it, and else to the built-in one."""
        wanted = replace(map, spawn=map.lobby) if map and map.lobby else self._own_lobby
        if wanted.chunks is not self.lobby.map.chunks:
            old = self.lobby
            self.lobby = self.new_level("lobby", wanted, old.host)
            self.lobby.rules, self.lobby.public = old.rules, old.public
            self.send_to_lobby(*old.players.values())
            old.host.report(LevelChanged())
            self.close_level(old)

    def send(self, player: Player, level: Level, location: Location, mode: GameMode) -> None:
        """The player arrives as new."""
        windows.shut(player)
        digging.abort(player)
        if level is not player.level:
            player.has_terrain = False
            player.release_keys()
            player.level.players.pop(player.id, None)
        player.level, player.rules = level, level.exceptions.get(player.uuid, level.rules)
        level.players[player.id], self._entered[level] = player, None
        player.reset(mode)
        player.frozen = pausing.must_freeze(player)
        player.relocate(location)

    def send_to_lobby(self, *players: Player) -> None:
        places = placing.made_safe(self.lobby, [self._lobby_spawn() for _ in players])
        for player, place in zip(players, places, strict=True):
            self.send(player, self.lobby, place, GameMode.ADVENTURE)

    def tick(self, level: Level) -> None:
        for spectator in [e for e in level.players.values() if e.is_spectator and e.is_away]:
            self._remove(spectator)
        spectating.tick(level)
        if level.is_paused:
            return
        level.system(Pathfinder).tick()
        level.tick()
        level.system(BlockTicks).tick()
        contact.tick_level(level)
        for player in list(level.players.values()):
            _tick_player(player)
        compasses.tick_level(level)
        dropped.merge(level)

    def forget_happenings(self) -> None:
        """Called once everyone has been shown this tick."""
        for level in self.levels:
            level.happenings.clear()
        for player in self.players.values():
            player.notices.clear()

    def _lobby_spawn(self) -> Location:
        spawn = self.lobby.spawn_point
        spread = LOBBY_SPREAD if spawn is self._own_lobby.spawn else 0
        x, z = (self._random.uniform(-spread, spread) for _ in "xz")
        return spawn._replace(position=spawn.position + Vec3(x, 0.0, z))

    def _remove(self, player: Player) -> None:
        windows.shut(player)
        digging.abort(player)
        del player.level.players[player.id], self.players[player.uuid]
        player.despawned()


def _install_systems(level: Level) -> None:
    level.install(BlockHandlers(vanilla_block))
    level.install(BlockTicks(level, is_preserved=level.name == "lobby"))
    level.install(contact.Contacts())
    level.install(ItemHandlers(vanilla_item))
    level.install(Pathfinder(level))
    level.install(Mobs())
    level.install(Graves())
    level.install(Boats())
    level.install(Hoppers())


def _tick_player(player: Player) -> None:
    if player.motion.hangs_at:
        hanging.restore(player)
    if player.is_away and player.is_active and not player.may_fly:
        bodies.tick(player)
    movement.tick(player)
    melee.tick(player)
    # Hanging in the air buys no time to eat or heal before the landing.
    is_overdue = player.motion.is_overdue
    if not is_overdue:
        using.tick(player)
    digging.tick(player)
    windows.tick(player)
    contact.tick(player)
    effects.tick(player)
    riptide.tick(player)
    gusts.tick(player)
    hazards.check_height(player)
    if player.is_vulnerable:
        hazards.tick(player)
        if not is_overdue:
            hunger.tick(player)
    elif _is_lost(player):
        spawn = player.level.spawn_point
        player.relocate(spawn if player.may_fly else placing.safe_near(player.level, spawn))
    credit.tick(player)
    hanging.expose(player)


def _is_lost(player: Player) -> bool:
    position = player.position
    return position.y < VOID_Y or math.dist(position, player.level.map.spawn.position) > FARTHEST
