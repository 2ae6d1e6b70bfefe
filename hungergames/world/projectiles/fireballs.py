"""A fire charge from a dispenser. It flies straight, and sets fire to what it meets."""

from hungergames.core.geometry import BlockPos
from hungergames.world.blocks import fire
from hungergames.world.combat.damage import hurt, ignite
from hungergames.world.mobs import Mob
from hungergames.world.projectiles.flight import Projectile
from hungergames.world.state import Player

THRUST, AIR_DRAG, WATER_DRAG = 0.1, 0.95, 0.8
DAMAGE, BURN_SECONDS = 5.0, 5
LIFETIME = 200


class Fireball(Projectile):
    kind = "small_fireball"
    width = height = 0.3125

    def tick(self) -> None:
        drag = WATER_DRAG if self.is_in_water else AIR_DRAG
        self.velocity = (self.velocity + self.velocity.unit() * THRUST) * drag
        self.fly(self.velocity)
        if self.age >= LIFETIME:
            self.level.despawn(self)

    def hit_player(self, player: Player) -> bool:
        self.level.despawn(self)
        if hurt(player, self.blow("fireball", DAMAGE, player)):
            ignite(player, BURN_SECONDS)
        return True

    def hit_mob(self, mob: Mob) -> bool:
        self.level.despawn(self)
        self.hurt_mob(mob, "fireball", DAMAGE)
        return True

    def hit_block(self, block: BlockPos | None) -> None:
        self.level.despawn(self)
        if block:
            fire.ignite(self.level, (self.position - self.velocity * 1e-3).block, self.owner)
