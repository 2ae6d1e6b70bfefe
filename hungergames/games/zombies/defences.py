"""The structures, and whom they shoot."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from hungergames.api import Arena, Location, Player, Vec3, to_ticks
from hungergames.games.zombies.horde import Horde
from hungergames.games.zombies.player_index import PlayerIndex
from hungergames.games.zombies.settings import Structure
from hungergames.games.zombies.structures import DESIGNS, SHOT_TICKS, Model

CHEST_HEIGHT = 1.2
LOOK_TICKS = 5  # between a loaded structure's looks for a target
RAYS_PER_LOOK = 2  # they are costly
# Between shots at one zombie. It outlasts a player's immunity after a hit, so every shot hurts,
# and it lets a horde get through the defences of thirty builders.
TARGET_COOLDOWN = 14
MAX_STRUCTURES = 800  # with their parts and shots, they must fit among a world's 5,000 entities


@dataclass
class _Gun:
    model: Model
    rules: Structure
    owner: Player
    looks_at: int = 0  # the tick at which it next looks for a target


class Defences:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._guns: list[_Gun] = []  # the hardest hitting first, and so first to choose

    @property
    def is_full(self) -> bool:
        return len(self._guns) >= MAX_STRUCTURES

    def has_room(self, kind: str, position: Vec3) -> bool:
        models, radius = (gun.model for gun in self._guns), DESIGNS[kind].radius
        return all(math.dist(position, each.foot) >= radius + each.design.radius for each in models)

    def add(self, kind: str, rules: Structure, owner: Player, place: Location) -> None:
        model = Model(self._arena, DESIGNS[kind], place)
        self._guns.append(_Gun(model, rules, owner))
        self._guns.sort(key=lambda gun: -gun.rules.damage)

    async def shoot(self, horde: Horde) -> None:
        arena, safe_until = self._arena, dict[Player, int]()
        for index, gun in enumerate(self._guns):  # so that they do not all look on the same tick
            gun.looks_at = arena.tick + 1 + index % LOOK_TICKS
        while True:
            await arena.ticks()
            now = arena.tick
            targets = (each for each in horde.exposed if safe_until.get(each, 0) <= now)
            aim_points = {zombie: zombie.position.above(CHEST_HEIGHT) for zombie in targets}
            zombies = PlayerIndex(aim_points)
            for gun in [each for each in self._guns if each.looks_at <= now]:
                target = self._target(gun, zombies, aim_points)
                gun.looks_at = now + (to_ticks(gun.rules.reload) if target else LOOK_TICKS)
                if target:
                    arena.start(gun.model.fire(aim_points.pop(target)))
                    arena.start(self._strike(gun, target, horde))
                    safe_until[target] = now + TARGET_COOLDOWN

    def _target(
        self, gun: _Gun, zombies: PlayerIndex, aim_points: Mapping[Player, Vec3]
    ) -> Player | None:
        """`aim_points` no longer has those who were shot at in this tick."""
        muzzle, world = gun.model.muzzle, self._arena.world
        nearest = [
            each for each, _ in zombies.within(gun.rules.range, muzzle) if each in aim_points
        ]
        return next(
            (e for e in nearest[:RAYS_PER_LOOK] if not world.cast(muzzle, aim_points[e])), None
        )

    async def _strike(self, gun: _Gun, zombie: Player, horde: Horde) -> None:
        """A structure outlasts its builder, but its kills are then nobody's."""
        await self._arena.ticks(SHOT_TICKS)
        if gun.owner in horde.builders:
            zombie.blame(gun.owner)
        if zombie.hurt(gun.rules.damage, "mob_projectile"):
            zombie.knock_back(gun.model.foot, gun.rules.knockback)
