"""The structures, and whom they shoot."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from hungergames.api import Arena, Location, Player, Vec3, to_ticks
from hungergames.games.zombies.horde import Horde
from hungergames.games.zombies.settings import Structure
from hungergames.games.zombies.structures import DESIGNS, SHOT_TICKS, Model

CHEST_HEIGHT = 1.2
LOOK_TICKS = 5  # between a loaded structure's looks for a target
RAYS_PER_LOOK = 2  # they are costly
# Between shots at one zombie. It outlasts a player's immunity after a hit, so every shot hurts,
# and it lets a horde get through the defences of thirty builders.
RESPITE_TICKS = 14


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

    def has_room(self, kind: str, position: Vec3) -> bool:
        models, radius = (gun.model for gun in self._guns), DESIGNS[kind].radius
        return all(math.dist(position, each.foot) >= radius + each.design.radius for each in models)

    def add(self, kind: str, rules: Structure, owner: Player, place: Location) -> None:
        model = Model(self._arena, DESIGNS[kind], place)
        self._guns.append(_Gun(model, rules, owner))
        self._guns.sort(key=lambda gun: -gun.rules.damage)

    async def shoot(self, horde: Horde) -> None:
        arena, spared_until = self._arena, dict[Player, int]()
        for index, gun in enumerate(self._guns):  # so that they do not all look on the same tick
            gun.looks_at = arena.tick + 1 + index % LOOK_TICKS
        while True:
            await arena.ticks()
            now = arena.tick
            targets = (each for each in horde.exposed if spared_until.get(each, 0) <= now)
            marks = {zombie: zombie.position.above(CHEST_HEIGHT) for zombie in targets}
            for gun in [each for each in self._guns if each.looks_at <= now]:
                target = self._target(gun, marks)
                gun.looks_at = now + (to_ticks(gun.rules.reload) if target else LOOK_TICKS)
                if target:
                    arena.start(gun.model.fire(marks.pop(target)))
                    arena.start(self._strike(gun, target, horde))
                    spared_until[target] = now + RESPITE_TICKS

    def _target(self, gun: _Gun, marks: Mapping[Player, Vec3]) -> Player | None:
        muzzle, world = gun.model.muzzle, self._arena.world
        distances = {zombie: math.dist(muzzle, mark) for zombie, mark in marks.items()}
        in_range = (each for each in marks if distances[each] <= gun.rules.range)
        nearest = sorted(in_range, key=lambda each: distances[each])[:RAYS_PER_LOOK]
        return next((each for each in nearest if not world.cast(muzzle, marks[each])), None)

    async def _strike(self, gun: _Gun, zombie: Player, horde: Horde) -> None:
        """A structure outlasts its builder, but its kills are then nobody's."""
        await self._arena.ticks(SHOT_TICKS)
        if gun.owner in horde.builders:
            zombie.blame(gun.owner)
        if zombie.hurt(gun.rules.damage, "mob_projectile"):
            zombie.knock_back(gun.model.foot, gun.rules.knockback)
