"""The API's world."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

from hungergames import api
from hungergames.api import checks, events
from hungergames.api.checks import location, number, point, ticks_in
from hungergames.api.items import one_stack
from hungergames.api.words import Words
from hungergames.api.world import Weather
from hungergames.config import names
from hungergames.config.values import one_of
from hungergames.core.geometry import FULL_BLOCK, ZERO, BlockPos, Box, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.maps import spawns
from hungergames.maps.drawing import positions
from hungergames.vanilla.mobs import SKINS, mob, mob_names
from hungergames.vanilla.particles import particle_names
from hungergames.world import collision, fireworks, mobs, placing, windows
from hungergames.world.blocks import attacks, chests
from hungergames.world.blocks.handler import handler_of
from hungergames.world.border import NO_BORDER
from hungergames.world.combat import explosions
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.handles.entities import HologramHandle, MobHandle, NpcHandle, PropHandle
from hungergames.world.handles.stage import Stage, body_of
from hungergames.world.happenings import Particles, Sound
from hungergames.world.items import dropped
from hungergames.world.projectiles.flight import Projectile
from hungergames.world.puppets import Costume, Hologram, Owned, Prop, Puppet
from hungergames.world.state import Level

OwnedT = TypeVar("OwnedT", bound=Owned)

MAX_ENTITIES = 5000
LIGHTNING_REACH, LIGHTNING_TICKS = 3.0, 10
TICKS_PER_HOUR, HOUR_AT_ZERO = 1000, 6


class WorldHandle(api.World):
    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    @property
    def _level(self) -> Level:
        return self._stage.level

    @property
    def center(self) -> Vec3:
        return self._level.map.center.floor

    @property
    def name(self) -> str:
        return self._level.map.name

    @property
    def spawn(self) -> Location:
        return self._level.spawn_point

    def set_spawn(self, at: Location | None) -> None:
        self._level.spawn_point = self._level.map.spawn if at is None else location(at)

    def holds(self, player: api.Player) -> bool:
        return (body := body_of(self._stage, player)) is not None and body.level is self._level

    @property
    def border_size(self) -> float:
        return self._level.border.size_at(self._level.now)

    @property
    def stocked_chests(self) -> frozenset[BlockPos]:
        return frozenset(self._level.map.contents)

    @property
    def chest_tiers(self) -> Mapping[BlockPos, str]:
        return self._level.map.tiers

    @property
    def has_deathmatch_arena(self) -> bool:
        return self._level.map.deathmatch is not None

    def open_deathmatch_arena(self) -> None:
        if not self.has_deathmatch_arena:
            raise ValueError("this map has no deathmatch arena, or it is open already")
        placing.move_to_deathmatch(self._level)

    def move_border(self, size: float, seconds: float = 0) -> None:
        level, now = self._level, self._level.now
        start, ticks = self.border_size, ticks_in(seconds)
        if start == NO_BORDER.size:  # from so far out it would be all but a jump
            start = max(2 * placing.limit_of(level) + 2, size)
        size = checks.border_size(size)
        level.border = replace(
            level.border, from_size=start, size=size, starts=now, ends=now + ticks
        )

    def fill_chest(self, chest: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        stacks = checks.chest_slots(slots)
        chests.fill(self._level, point(chest).block, stacks)

    def drop_supplies(self, near: Vec3) -> None:
        position = self.ground_near(near).above(0.99).block
        fireworks.land_supplies(self._level, position)
        self._stage.host.report(events.SuppliesLanded(position))

    def regroup(self, players: Iterable[api.Player]) -> None:
        found, level = (body_of(self._stage, each) for each in players), self._level
        bodies = [each for each in found if each and not each.is_spectator]
        remove_projectiles_and_tnt(level)
        circle = placing.circle_inside_border(level, len(bodies), level.spawn_radius)
        for body, spot in zip(bodies, circle, strict=True):
            body.relocate(spot)

    def block(self, position: BlockPos) -> str:
        return self._level.state_at(*point(position).block).name

    def set_block(
        self, where: BlockPos | Iterable[BlockPos], block: str, by: api.Player | None = None
    ) -> None:
        level, state, author = self._level, names.block_state(block), body_of(self._stage, by)
        for position in positions(where):
            old = level.state_at(*position)
            if old is state or not attacks.attempt(level, {position: state}, author):
                continue
            if old.block is not state.block and old.block.block_entity:
                windows.close_all_at(level, position)
                level.chests.pop(position, None)
            level.set_state(position, state)

    def marked(self, name: str) -> list[BlockPos]:
        marks = self._level.map.marks
        return list(marks[one_of("mark", name, marks)])

    def schedule_tick(self, block: BlockPos, seconds: float) -> None:
        level, position = self._level, point(block).block
        if not level.has_timer(position):
            ticks = ticks_in(seconds)
            level.after_at(position, ticks, partial(_tick_block, level, position))

    def cast(self, start: Vec3, end: Vec3) -> api.RayHit | None:
        number(point(start).distance(point(end)), 0, 4096)
        hit = collision.cast(self._level, point(start), point(end))
        return hit and api.RayHit(*hit)

    def is_free(self, box: Box) -> bool:
        return collision.is_free(self._level, box)

    def is_inside_border(self, point: Vec3) -> bool:
        return self._level.border.contains(point, self._level.now)

    def ground_near(self, point: Vec3) -> Vec3:
        return placing.ground_near(self._level, location(point).position)

    def circle(self, count: int, radius: float | None = None) -> list[Location]:
        level, count = self._level, int(number(count, 0, 1000))
        if radius is None:
            return placing.circle_inside_border(level, count, level.spawn_radius)
        limit = placing.limit_of(level)
        try:  # a map's pedestals are wherever its maker put them
            places = spawns.circle(
                replace(level.map, pedestals=()), count, min(radius, limit), limit
            )
        except spawns.NoRoom:
            return placing.circle_inside_border(level, count, radius)
        return placing.made_safe(level, places)

    def set_time(self, hour: float) -> None:
        ticks = round((number(hour, 0, 24) - HOUR_AT_ZERO) * TICKS_PER_HOUR)
        self._level.time_of_day = ticks % (24 * TICKS_PER_HOUR)

    def set_weather(self, weather: Weather) -> None:
        self._level.weather = one_of("weather", weather, get_args(Weather))

    def play_sound(self, sound: str, at: Vec3, volume: float = 1.0, pitch: float = 1.0) -> None:
        loudness = number(volume, 0, 100), number(pitch, 0, 2)
        self._level.show(Sound(names.sound(sound), point(at), *loudness, category="neutral"))

    def show_particles(
        self, particle: str, at: Vec3, count: int = 1, spread: Vec3 = ZERO, speed: float = 0.0
    ) -> None:
        name, count = one_of("particle", particle, particle_names()), int(number(count, 0, 10_000))
        spread, speed = point(Vec3(*spread)), number(speed, 0, 100)
        self._level.show(Particles(name, point(at), count, spread, speed, is_far=True))

    def strike_lightning(self, at: Vec3, damage: float = 5, by: api.Player | None = None) -> None:
        level, author, damage = self._level, body_of(self._stage, by), number(damage, 0, 1e6)
        bolt = fireworks.Lightning(level, point(at))
        level.spawn(bolt)
        level.after(LIGHTNING_TICKS, partial(level.despawn, bolt))
        area = bolt.box.grown(*(LIGHTNING_REACH,) * 3)
        for player in level.active_players():
            if damage and area.overlaps(player.box):
                hurt(player, Damage("lightning_bolt", damage, author))
        for each in mobs.living(level):
            if damage and area.overlaps(each.box):
                each.hurt(damage, "lightning_bolt", author)

    def explode(self, at: Vec3, power: float = 4, by: api.Player | None = None) -> None:
        explosions.explode(self._level, point(at), body_of(self._stage, by), number(power, 0.1, 8))

    def drop_item(self, item: ItemStack | str, at: Vec3) -> None:
        self._check_room()
        dropped.spill(self._level, point(at), [one_stack(item)])

    @property
    def entities(self) -> list[api.Entity]:
        owned = (each for each in self._level.entities.values() if isinstance(each, Owned))
        return [each.handle for each in owned if each.handle and each.handle.exists]

    def spawn_mob(
        self,
        kind: str,
        at: Vec3 | Location,
        *,
        name: Words | None = None,
        health: float | None = None,
        speed: float = 3.0,
        damage: float = 3.0,
    ) -> api.Mob:
        kind, place = one_of("mob", kind, mob_names()), location(at)
        health = number(mob(kind).health if health is None else health, 0.01, 1e6)
        figures = health, number(speed, 0, 20), number(damage, 0, 1e6)
        self._check_room()
        made = mobs.Mob(self._level, kind, place.position, *figures)
        made.costume = Costume(skin="steve" if kind == "mannequin" else None)
        handle = MobHandle(self._stage, self._spawn(made, place))
        handle.set_name(name)
        return handle

    def spawn_npc(
        self,
        at: Vec3 | Location,
        *,
        kind: str = "mannequin",
        name: Words | None = None,
        skin: str = "steve",
        on_click: Callable[[api.Player], object] | None = None,
    ) -> api.Npc:
        place = location(at)
        made = Puppet(self._level, one_of("mob", kind, mob_names()), place.position)
        made.costume = Costume(skin=one_of("skin", skin, SKINS) if kind == "mannequin" else None)
        if on_click:
            guarded = self._stage.host.guarded(on_click)
            made.on_click = lambda player: guarded(player.public, player.public)
        handle = NpcHandle(self._spawn(made, place))
        handle.set_name(name)
        return handle

    def spawn_hologram(self, at: Vec3, *lines: Words) -> api.Hologram:
        handle = HologramHandle(Hologram(self._level, point(at)))
        handle.set_lines(*lines)
        self._spawn(handle.entity, location(at))
        return handle

    def spawn_prop(self, block: str, at: Vec3 | Location, shape: Box = FULL_BLOCK) -> api.Prop:
        place, shape = location(at), Box(*(number(each, -256, 256) for each in shape))
        made = Prop(self._level, place.position, names.block_state(block), shape)
        return PropHandle(self._spawn(made, place))

    def _spawn(self, entity: OwnedT, place: Location) -> OwnedT:
        self._check_room()
        entity.yaw = place.yaw
        self._level.spawn(entity)
        return entity

    def _check_room(self) -> None:
        if len(self._level.entities) >= MAX_ENTITIES:
            raise ValueError(f"a world holds at most {MAX_ENTITIES} entities")


def remove_projectiles_and_tnt(level: Level) -> None:
    """What was aimed before everyone is moved must not land on them afterwards."""
    for entity in list(level.entities.values()):
        is_flying = isinstance(entity, Projectile) and not entity.on_ground
        if is_flying or isinstance(entity, explosions.Tnt):
            level.despawn(entity)


def _tick_block(level: Level, position: BlockPos) -> None:
    if tick := handler_of(level, level.state_at(*position)).tick:
        tick(level, position)
