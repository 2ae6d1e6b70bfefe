"""The built-in world as a stage for games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from hungergames.config.settings import GameSettings
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ARMOR_SLOTS, ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Message, Sidebar
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.games.events import Sighted, SuppliesLanded
from hungergames.games.sighting import sighting
from hungergames.vanilla.effects import Effect
from hungergames.vanilla.items import item
from hungergames.world import collision, game_modes, pausing, placing, spectacle
from hungergames.world.blocks import chests
from hungergames.world.combat.explosions import Tnt
from hungergames.world.happenings import Chat, Jingle, Notice, Title
from hungergames.world.items import dropped
from hungergames.world.level import Level
from hungergames.world.opening import Maps, Opening
from hungergames.world.player import Player
from hungergames.world.projectiles.flight import Projectile
from hungergames.world.survival import effects
from hungergames.world.world import World


class BuiltInStage:
    tie_ticks = 1

    def __init__(self, world: World, maps: Maps, to_console: Callable[[Message], None]) -> None:
        self._world = world
        self._maps = maps
        self._to_console = to_console
        self._opening: Opening | None = None

    def tick(self) -> None:
        if self._opening and (answer := self._opening.advance()):
            self._opening = None
            self._world.events.append(answer)
        arena = self._world.arena
        if arena and arena.allows_pvp and not arena.is_paused and arena.now % TICKS_PER_SECOND == 0:
            self._world.events.append(_sighting(arena))

    def prepare(self, map: str, rules: GameSettings) -> None:
        if ready := self._maps.ahead(map, rules):
            self._world.wait_on(ready)

    def place(self, tributes: Sequence[UUID], map: str, rules: GameSettings) -> None:
        self._opening = Opening(self._world, tributes, self._maps.get(map, rules), rules)

    def release(self, keep_bodies: bool) -> None:
        self._arena.is_dangerous = True
        self._arena.keeps_bodies = keep_bodies
        self.resume()

    def pause(self) -> None:
        pausing.pause(self._arena)

    def resume(self) -> None:
        pausing.resume(self._arena)

    def regroup(self, tributes: Sequence[UUID]) -> None:
        players, arena = self._found(tributes), self._arena
        _clear_the_air(arena)
        circle = placing.circle_inside_border(arena, len(players), arena.rules.spawn_radius)
        for player, spot in zip(players, circle, strict=True):
            player.relocate(spot)

    def set_teams(self, teams: Mapping[UUID, str]) -> None:
        self._arena.teams = dict(teams)

    def allow_pvp(self) -> None:
        self._arena.allows_pvp = True

    def end_fight(self) -> None:
        self.resume()
        self._arena.is_dangerous = False
        self.move_border(self._arena.border.size_at(self._arena.now), 0)

    def admit(self, player: UUID) -> None:
        if found := self._world.players.get(player):
            arena = self._arena
            self._world.send(found, arena, placing.late_spawn(arena), GameMode.SURVIVAL)
            found.frozen = arena.is_paused

    def make_spectator(self, player: UUID) -> None:
        if self._opening:
            self._opening.leave_out(player)
        if (found := self._world.players.get(player)) and (arena := self._world.arena):
            self._world.send(found, arena, arena.map.spawn, GameMode.SPECTATOR)

    def is_spectator(self, player: UUID) -> bool:
        return not self._found([player])

    def forfeit(self, player: UUID) -> None:
        if found := self._world.players.get(player):
            self._world.forfeit(found)

    def celebrate(self, podium: Sequence[Sequence[UUID]]) -> None:
        arena = self._arena
        _clear_the_air(arena)
        steps = zip(podium, spectacle.build_podium(arena), strict=True)
        places = {player: step for players, step in steps for player in players}
        for player in arena.players.values():
            player.vitals.fire_ticks = 0
            if player.uuid in places:
                game_modes.become(player, GameMode.ADVENTURE)
                player.relocate(places[player.uuid])
            else:
                game_modes.become(player, GameMode.SPECTATOR)
                player.relocate(spectacle.audience_spot(arena))

    def reset(self) -> None:
        self._opening = None
        self._world.close_arena()

    def move_border(self, size: float, ticks: int) -> None:
        arena = self._arena
        now, border = arena.now, arena.border
        arena.border = replace(
            border, from_size=border.size_at(now), size=size, starts=now, ends=now + ticks
        )

    def fill_chest(self, position: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        chests.fill(self._arena, position, slots)

    def drop_supplies(self, near: Vec3) -> None:
        position = placing.ground_near(self._arena, near).above(0.99).block
        spectacle.land_supplies(self._arena, position)
        self._world.events.append(SuppliesLanded(position))

    def equip(self, player: UUID, stacks: Sequence[ItemStack]) -> None:
        for found in self._found([player]):
            for stack in stacks:
                slot = item(stack.item).slot
                if slot in ARMOR_SLOTS and stack.count == 1 and found.inventory[slot] is None:
                    found.inventory[slot] = stack
                else:
                    dropped.give(found, stack)

    def apply_effect(self, player: UUID, effect: Effect) -> None:
        for found in self._found([player]):
            effects.apply(found, effect)

    def reveal_nearby(self, player: UUID, radius: float, ticks: int) -> None:
        for found in self._found([player]):
            found.sight_radius, found.sight_until = radius, found.level.now + ticks

    def track_nearest(self, player: UUID, ticks: int) -> None:
        for found in self._found([player]):
            found.tracking_until = max(found.tracking_until, found.level.now) + ticks
            # The power-up is spent, and a needle is needed to read it by.
            if found.inventory.find(lambda stack: stack == ItemStack("compass")) is None:
                dropped.give(found, ItemStack("compass"))

    def announce(self, message: Message) -> None:
        self._to_console(message)
        self._notify_all(Chat(message))

    def tell(self, player: UUID, message: Message) -> None:
        if found := self._world.players.get(player):
            found.notices.append(Chat(message))

    def show_title(self, title: Message, subtitle: Message, ticks: int) -> None:
        self._notify_all(Title(title, subtitle, ticks))

    def play_sound(self, sound: str, pitch: float = 1.0) -> None:
        self._notify_all(Jingle(sound, pitch))

    def show_sidebar(self, player: UUID, sidebar: Sidebar) -> None:
        if found := self._world.players.get(player):
            found.sidebar = sidebar

    @property
    def _arena(self) -> Level:
        assert self._world.arena is not None
        return self._world.arena

    def _found(self, players: Sequence[UUID]) -> list[Player]:
        """Those who are there, and not merely watching."""
        found = map(self._world.players.get, players)
        return [player for player in found if player and not player.is_spectator]

    def _notify_all(self, notice: Notice) -> None:
        for player in self._world.players.values():
            player.notices.append(notice)


def _clear_the_air(arena: Level) -> None:
    """What was aimed before everyone is moved must not land on them afterwards."""
    for entity in list(arena.entities.values()):
        if isinstance(entity, Tnt) or (isinstance(entity, Projectile) and not entity.on_ground):
            arena.despawn(entity)


def _sighting(arena: Level) -> Sighted:
    seen = {
        player.uuid: player
        for player in arena.players.values()
        if player.is_vulnerable and not player.is_away and not player.effect_level("invisibility")
    }

    def see_each_other(one: UUID, other: UUID) -> bool:
        return collision.cast(arena, seen[one].eyes, seen[other].eyes) is None

    return sighting({uuid: player.position for uuid, player in seen.items()}, see_each_other)
