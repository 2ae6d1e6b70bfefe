"""The built-in world's side of the lobby and of an arena."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args
from uuid import UUID

from hungergames import api
from hungergames.api import events
from hungergames.api.backend import DrawnMap, Host, ItemAction
from hungergames.api.ui import BarColor
from hungergames.config.game import GameSettings
from hungergames.config.values import one_of
from hungergames.core.players import GameMode, Profile
from hungergames.core.sighting import near_pairs
from hungergames.core.text import Message, Sidebar
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.maps.map import Map
from hungergames.maps.pedestals import with_pedestals
from hungergames.world import (
    collision,
    graves,
    opening,
    pausing,
    placing,
    windows,
)
from hungergames.world.bars import Bar
from hungergames.world.blocks.handler import BlockHandlers
from hungergames.world.handles import behaviours
from hungergames.world.handles.entities import BarHandle, remove
from hungergames.world.handles.player import PlayerHandle
from hungergames.world.handles.world import WorldHandle, remove_projectiles_and_tnt
from hungergames.world.inventory.button_menu import ButtonMenu
from hungergames.world.items.handler import ItemHandlers
from hungergames.world.opening import Maps, Opening
from hungergames.world.podium import show_podium
from hungergames.world.puppets import Owned
from hungergames.world.state import Leavers, Level, Player
from hungergames.world.world import NoHost, World


class BuiltInStage:
    def __init__(self, world: World, host: Host) -> None:
        self.engine = world
        self.host = host
        self.members: dict[UUID, PlayerHandle] = {}
        self._handles: dict[UUID, PlayerHandle] = {}

    @property
    def world(self) -> api.World:
        return WorldHandle(self)

    @property
    def level(self) -> Level:
        raise NotImplementedError

    def holds(self, player: Player) -> bool:
        return player.level is self.level

    def enter(self, profile: Profile) -> api.Player:
        handle = self.members[profile.uuid] = self._handle(profile)
        return handle

    def leave(self, player: api.Player) -> None:
        del self.members[player.uuid]

    def set_rules(self, rules: api.Rules, exceptions: Mapping[api.Player, api.Rules]) -> None:
        level = self.level
        level.rules, level.exceptions = rules, {p.uuid: own for p, own in exceptions.items()}
        for player in level.players.values():
            pausing.follow_rules(player)

    def show_sidebar(self, player: api.Player, sidebar: Sidebar) -> None:
        found = self.engine.players.get(player.uuid)
        if found and player.uuid in self.members and found.sidebar != sidebar:
            found.sidebar = sidebar

    def show_bar(
        self, text: Message, progress: float, color: BarColor, player: api.Player | None
    ) -> api.BossBar:
        one_of("colour", color, get_args(BarColor))
        bar = Bar(text, 1.0, color, player.uuid if player else None, self.host.owner)
        handle = BarHandle(self.level, bar)
        handle.update(progress=progress)
        self.level.bars.append(bar)
        return handle

    def handle_blocks(self, blocks: str, behaviour: api.BlockBehaviour) -> Callable[[], None]:
        change = partial(behaviours.with_behaviour, behaviour)
        return self.level.system(BlockHandlers).add(blocks, change)

    def remove_owned(self, owner: object) -> None:
        level = self.level
        level.bars[:] = [each for each in level.bars if each.owner is not owner]
        for entity in list(level.entities.values()):
            if isinstance(entity, Owned) and entity.owner is owner:
                remove(entity)
        for player in level.players.values():
            if isinstance(player.menu, ButtonMenu) and player.menu.owner is owner:
                windows.close(player)

    def _handle(self, profile: Profile) -> PlayerHandle:
        if profile.uuid not in self._handles:
            self._handles[profile.uuid] = PlayerHandle(self, profile)
        return self._handles[profile.uuid]

    def _public(self, player: Player) -> api.Player:
        handle = self._handle(player.profile)
        if player.id in player.level.players:
            handle.last_seen = player
        return handle


class LobbyStage(BuiltInStage):
    def __init__(self, world: World, host: Host) -> None:
        super().__init__(world, host)
        world.lobby.host, world.lobby.public = host, self._public

    @property
    def level(self) -> Level:
        return self.engine.lobby

    def holds(self, player: Player) -> bool:
        """Staff who visit a map are still in the lobby's room."""
        return player.uuid in self.members and player.level not in self.engine.arenas

    def enter(self, profile: Profile) -> api.Player:
        player = self.engine.players.get(profile.uuid)
        if player and player.level is not self.level:
            self.engine.forfeit(player)
            self.engine.send_to_lobby(player)
        return super().enter(profile)

    def leave(self, player: api.Player) -> None:
        super().leave(player)
        self._handles.pop(player.uuid, None)

    def tick(self) -> None:
        for level in self.engine.levels:
            if level not in self.engine.arenas:
                self.engine.tick(level)


class BuiltInArenaStage(BuiltInStage):
    tie_ticks = 1

    def __init__(
        self, world: World, host: Host, maps: Maps, steer: Callable[[Player], api.Bot]
    ) -> None:
        super().__init__(world, host)
        self._maps = maps
        self._steer = steer
        self._level: Level | None = None  # until the map is there
        self._rules = api.Rules()
        self._opening: Opening | None = None

    @property
    def level(self) -> Level:
        if self._level is None:
            raise api.Refused("hg.not_released")
        return self._level

    def holds(self, player: Player) -> bool:
        return player.level is self._level

    def tick(self) -> None:
        if level := self._level:
            self.engine.tick(level)
            is_due = level.now % TICKS_PER_SECOND == 0 and not level.is_paused
            if is_due and level.rules.pvp and self.host.wants(events.Sighted):
                self.host.report(_sighting(level))
        if self._opening and (answer := self._opening.advance()):
            self._end_opening()
            self.host.report(answer)

    def set_rules(self, rules: api.Rules, exceptions: Mapping[api.Player, api.Rules]) -> None:
        self._rules = rules
        if self._level:
            super().set_rules(rules, exceptions)

    def place(
        self, players: Sequence[api.Player], map: str | DrawnMap, settings: GameSettings
    ) -> None:
        def level_on(map: Map) -> Level:
            if self._level is None:
                map = with_pedestals(map, len(players), settings)
                level = self._level = self.engine.new_level("arena", map, self.host)
                level.rules, level.public = self._rules, self._public
                opening.set_up(level, settings)
                self.engine.arenas.append(level)
            return self._level

        teams = {player.uuid: player.team for player in players}
        future = self._maps.get(map, settings, len(players))
        self._end_opening()
        self._opening = Opening(self.engine, teams, self.members, future, level_on)

    def release(self, keep_bodies: bool) -> None:
        self.level.leavers = Leavers.STAY if keep_bodies else Leavers.DIE

    def pause(self) -> None:
        pausing.pause(self.level)

    def resume(self) -> None:
        pausing.resume(self.level)

    def set_teams(self, teams: Mapping[api.Player, str]) -> None:
        self.level.teams = {player.uuid: team for player, team in teams.items()}

    def handle_item(self, id: str, action: ItemAction) -> None:
        self.level.system(ItemHandlers).add(id, behaviours.item_handler(action))

    def steer(self, player: api.Player) -> api.Bot:
        return self._steer(self.engine.players[player.uuid])

    def admit(self, player: api.Player) -> None:
        if found := self.engine.players.get(player.uuid):
            self.level.system(graves.Graves).pop(player.uuid, None)
            place = placing.late_spawn(self.level, player.team)
            self.engine.send(found, self.level, place, GameMode.SURVIVAL)

    def revive(self, player: api.Player) -> bool:
        level, found = self.level, self.engine.players.get(player.uuid)
        if not (found and (grave := level.system(graves.Graves).pop(player.uuid, None))):
            self.admit(player)
            return False
        ground = placing.ground_near(level, grave.location.position)
        self.engine.send(found, level, grave.location._replace(position=ground), GameMode.SURVIVAL)
        graves.restore(found, grave)
        return True

    def make_spectator(self, player: api.Player) -> None:
        if self._opening:
            self._opening.leave_out(player.uuid)
        found, level = self.engine.players.get(player.uuid), self._level
        if found and level and (player.uuid in self.members or found.level is level):
            self.engine.send(found, level, level.spawn_point, GameMode.SPECTATOR)

    def forfeit(self, player: api.Player) -> None:
        if (found := self.engine.players.get(player.uuid)) and self.holds(found):
            self.engine.forfeit(found)

    def end_fight(self) -> None:
        level = self.level
        level.leavers, size = Leavers.VANISH, level.border.size_at(level.now)
        level.bars.clear()
        level.border = replace(level.border, from_size=size, size=size, ends=0)
        self.resume()

    def celebrate(self, podium: Sequence[Sequence[api.Player]]) -> None:
        remove_projectiles_and_tnt(self.level)
        show_podium(self.level, [[each.uuid for each in players] for players in podium])

    def close(self) -> None:
        self._end_opening()
        if self._level:
            self.engine.close_arena(self._level)
        # Handles refer to this stage, and may outlast the round. From now on it refers to neither.
        self.host = NoHost(self.host.random)
        self._handles.clear()

    def _end_opening(self) -> None:
        if self._opening:
            self._opening.close()
            self._opening = None


def _sighting(arena: Level) -> events.Sighted:
    seen = {
        player.public: player
        for player in arena.players.values()
        if player.is_vulnerable and not player.is_away and not player.effect_level("invisibility")
    }

    def see_each_other(one: api.Player, other: api.Player) -> bool:
        return collision.cast(arena, seen[one].eyes, seen[other].eyes) is None

    positions = {handle: player.position for handle, player in seen.items()}
    return events.Sighted(positions, near_pairs(positions, see_each_other))
