"""Snowballs, eggs, ender pearls and potions. A thing to throw has one entry in THROWS."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from hungergames.core.geometry import ZERO, BlockPos, Box, Vec3
from hungergames.core.items import ItemStack
from hungergames.vanilla.effects import potion_effects
from hungergames.world import collision, orbs
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.happenings import Particles, Sound, Splashed, Status, StatusShown
from hungergames.world.items import equipment
from hungergames.world.mobs import Mob
from hungergames.world.player_parts import Using
from hungergames.world.projectiles import flight
from hungergames.world.projectiles.clouds import Cloud
from hungergames.world.state import Player
from hungergames.world.survival import effects

AIR_DRAG = 0.99
WATER_DRAG = 0.8
PEARL_DAMAGE = 5.0
SPLASH_RADIUS = 4.0
SPLASH_HEIGHT = 2.0
SHORTEST_SPLASH_EFFECT = 21


class Throw(NamedTuple):
    kind: str
    land: Callable[[Thrown, Player | None], None]
    speed: float = 1.5
    gravity: float = 0.03
    lift_degrees: float = 0.0
    cooldown: int = 0


def throw(player: Player, using: Using) -> None:
    level, facts = player.level, THROWS[using.stack.item]
    equipment.use_up(player, using.hand)
    if facts.cooldown:
        equipment.cool_down(player, using.stack.item, facts.cooldown)
    level.spawn(Thrown(player, replace(using.stack, count=1)))
    flight.show_throw(player, using, f"entity.{facts.kind}.throw")


class Thrown(flight.Projectile):
    def __init__(
        self, owner: Player | flight.Muzzle, stack: ItemStack, velocity: Vec3 = ZERO
    ) -> None:
        self._facts = THROWS[stack.item]
        if isinstance(owner, Player):
            velocity = flight.thrown(owner, self._facts.speed, self._facts.lift_degrees)
        super().__init__(owner, velocity)
        self.kind = self._facts.kind
        self.stack = stack

    def tick(self) -> None:
        drag = WATER_DRAG if self.is_in_water else AIR_DRAG
        self.velocity = self.velocity.above(-self._facts.gravity) * drag
        self.fly(self.velocity)

    def hit_player(self, player: Player) -> bool:
        self.level.despawn(self)
        self._facts.land(self, player)
        return True

    def hit_mob(self, mob: Mob) -> bool:
        self.hurt_mob(mob, "thrown", 0)
        self.hit_block(None)
        return True

    def _can_hit(self, player: Player) -> bool:
        """A snowball does no harm, so a game without fights may still make something of a hit."""
        is_harmless = self._facts.land is _burst
        return super()._can_hit(player) or (
            is_harmless and player.may_be_hurt_by(self.owner, False)
        )

    def hit_block(self, block: BlockPos | None) -> None:
        self.level.despawn(self)
        self._facts.land(self, None)


def _burst(thrown: Thrown, victim: Player | None) -> None:
    # Since 1.9 a player ignores a blow that does no damage.
    if victim and thrown.level.rules.combat == "classic":
        hurt(victim, thrown.blow("thrown", 0, victim))
    thrown.level.show(StatusShown(thrown, Status.PROJECTILE_BURST))


def _teleport(pearl: Thrown, victim: Player | None) -> None:
    pearl.level.show(Particles("portal", pearl.position.above(1), 32, Vec3(0.0, 0.6, 0.0), 1.0))
    _move_owner(pearl)


def _move_owner(pearl: Thrown) -> None:
    level, owner = pearl.level, pearl.owner
    if not (owner and pearl.owner_lives and owner.is_active) or pearl.owner_was_relocated:
        return
    if owner.motion.is_overdue:  # their late moves may show that they did not live to see it land
        level.after(1, partial(_move_owner, pearl))
    elif spot := _landing(pearl, owner):
        owner.vitals.fall_distance = 0.0
        owner.teleport(spot)
        level.show(Sound("entity.player.teleport", spot))
        hurt(owner, Damage("ender_pearl", PEARL_DAMAGE))


def _landing(pearl: Thrown, owner: Player) -> Vec3 | None:
    """Room to stand round a point on the last of the flight, so never in or beyond a wall."""
    level = pearl.level
    backwards, sideways = pearl.velocity.unit() * -1, (0.0, owner.width / 2, -owner.width / 2)
    for distance in (0.01, 0.5, 1.0, 1.5, 2.0):
        point = pearl.position + backwards * distance
        if distance > 0.01 and collision.cast(level, pearl.position + backwards * 0.01, point):
            break
        heights = (point.y, math.floor(point.y), math.floor(point.y) - 1, point.y - 1.8)
        for y, x, z in product(heights, sideways, sideways):
            spot = Vec3(point.x + x, float(y), point.z + z)
            box = Box.standing_at(spot, owner.width, 1.8)
            if box.max_y >= point.y - 1e-6 and collision.is_free(level, box):
                return spot
    return None


def _splash(bottle: Thrown, victim: Player | None) -> None:
    level, potion, margin = bottle.level, bottle.stack.potion or "water", bottle.margin
    level.show(Splashed(bottle.position, potion))
    is_attack = effects.is_harmful(potion)
    for player in level.crowd.touching(
        bottle.box.grown(SPLASH_RADIUS, SPLASH_HEIGHT, SPLASH_RADIUS)
    ):
        gap = _gap(bottle.box, player.box.grown(margin, margin, margin))
        if gap >= SPLASH_RADIUS or (is_attack and not player.may_be_hurt_by(bottle.owner)):
            continue
        dose = 1 - gap / SPLASH_RADIUS
        if potion == "water":
            player.vitals.fire_ticks = 0
        for effect in potion_effects(potion):
            if (
                effect.name in effects.INSTANT
                or dose * effect.ticks + 0.5 >= SHORTEST_SPLASH_EFFECT
            ):
                effects.apply(player, effect, bottle.owner, dose)


def _linger(bottle: Thrown, victim: Player | None) -> None:
    level, potion = bottle.level, bottle.stack.potion or "water"
    if potion_effects(potion):
        level.show(Splashed(bottle.position, potion))
        level.spawn(Cloud(level, bottle.position, potion, bottle.owner))
    else:
        _splash(bottle, victim)


def _spill_experience(bottle: Thrown, victim: Player | None) -> None:
    level = bottle.level
    level.show(Splashed(bottle.position, "water"))
    points = 3 + level.random.randrange(5) + level.random.randrange(5)
    orbs.award(level, bottle.position - bottle.velocity.unit() * 0.5, points)  # clear of a wall


def _gap(one: Box, other: Box) -> float:
    return math.hypot(*(max(one[i] - other[i + 3], other[i] - one[i + 3], 0) for i in range(3)))


THROWS = {
    "snowball": Throw("snowball", _burst),
    **dict.fromkeys(("egg", "blue_egg", "brown_egg"), Throw("egg", _burst)),
    "experience_bottle": Throw(
        "experience_bottle", _spill_experience, speed=0.7, gravity=0.07, lift_degrees=20
    ),
    "ender_pearl": Throw("ender_pearl", _teleport, cooldown=20),
    "splash_potion": Throw("splash_potion", _splash, speed=0.5, gravity=0.05, lift_degrees=20),
    "lingering_potion": Throw("lingering_potion", _linger, 0.5, gravity=0.05, lift_degrees=20),
}
