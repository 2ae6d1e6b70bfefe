"""Firework rockets, shot from a crossbow or set off on a block. One with a star hurts."""

import math
from dataclasses import replace

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.world import collision, mobs
from hungergames.world.blocks.click import Click
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.happenings import Sound, Status, StatusShown
from hungergames.world.items import equipment
from hungergames.world.mobs import Mob
from hungergames.world.projectiles.flight import Muzzle, Projectile
from hungergames.world.state import Entity, Player

CROSSBOW_SPEED = 1.6
CROSSBOW_WEAR = 3
LIFT_OFF, THRUST = Vec3(0.0, 0.05, 0.0), 0.04
OFF_THE_BLOCK = 0.15
FLIGHT_TICKS = 20
DAMAGE, RADIUS = 7.0, 5.0  # of one star


def is_rocket(stack: ItemStack | None) -> bool:
    return stack is not None and stack.item == "firework_rocket" and stack.is_vanilla


def set_off(click: Click) -> bool:
    assert click.stack is not None
    rocket = Rocket(click.player, LIFT_OFF, replace(click.stack, count=1), is_aimed=False)
    spot = Vec3(*click.position) + Vec3(*(min(max(part, 0.0), 1.0) for part in click.cursor))
    rocket.position = spot + Vec3(*click.face.value) * OFF_THE_BLOCK
    equipment.use_up(click.player, click.hand)
    click.player.level.spawn(rocket)
    return True


class Rocket(Projectile):
    kind = "firework_rocket"

    def __init__(
        self, owner: Player | Muzzle, velocity: Vec3, stack: ItemStack, is_aimed: bool
    ) -> None:
        super().__init__(owner, velocity)
        self.stack = stack
        self.is_aimed = is_aimed
        random = self.level.random
        self._lifetime = FLIGHT_TICKS + random.randrange(6) + random.randrange(7)

    def tick(self) -> None:
        level = self.level
        if self.age == 1:
            level.show(Sound("entity.firework_rocket.launch", self.position, 3.0, 1.0, "ambient"))
        if not self.is_aimed:
            self.velocity = self.velocity.above(THRUST)
        self.fly(self.velocity)
        if self.age > self._lifetime and self.id in level.entities:
            self._explode()

    def hit_player(self, player: Player) -> bool:
        self._explode()
        return True

    def hit_mob(self, mob: Mob) -> bool:
        self.position = mob.box.nearest(self.position)
        self._explode()
        return True

    def hit_block(self, block: BlockPos | None) -> None:
        self.position -= self.velocity.unit() * OFF_THE_BLOCK
        self._explode()

    def _explode(self) -> None:
        level = self.level
        level.show(StatusShown(self, Status.FIREWORK_BURST))
        level.despawn(self)
        if not self.stack.firework_colors:
            return
        for player in level.active_players():
            if amount := self._damage_to(player):
                hurt(player, Damage("fireworks", amount, self.owner, self, self.position))
        for mob in mobs.living(level):
            if amount := self._damage_to(mob):
                mob.hurt(amount, "fireworks", self.owner, self.position)

    def _damage_to(self, victim: Entity) -> float:
        distance = victim.position.distance(self.position)
        marks = victim.position.above(0.01), victim.position.above(victim.height / 2)
        if distance >= RADIUS or all(collision.cast(self.level, self.position, m) for m in marks):
            return 0.0
        return DAMAGE * math.sqrt(1 - distance / RADIUS)
