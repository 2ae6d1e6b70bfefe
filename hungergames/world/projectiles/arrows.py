"""Arrows: in the air, in a player, and in the ground."""

import math

from hungergames.core.geometry import ZERO, BlockPos, Box, Vec3
from hungergames.core.items import ItemStack
from hungergames.vanilla.effects import Effect, potion_effects
from hungergames.world import collision
from hungergames.world.combat import explosions
from hungergames.world.combat.damage import apply_thorns, hurt, ignite
from hungergames.world.happenings import Jingle, Sound
from hungergames.world.items import dropped, equipment
from hungergames.world.mobs import Mob
from hungergames.world.projectiles.flight import Muzzle, Projectile
from hungergames.world.projectiles.motion import Rest
from hungergames.world.state import Player
from hungergames.world.survival import effects
from hungergames.world.vehicles.boats import Boat

GRAVITY = 0.05
AIR_DRAG = 0.99
WATER_DRAG = 0.6
DAMAGE_PER_SPEED = 2.0
PUNCH_PER_LEVEL = 0.6
FLAME_SECONDS = 5
BOUNCE = -0.1
STICK_GAP = 0.05
SHAKE_TICKS = 7
LIFETIME = 1200
SPARE_LIFETIME = 100  # of one that nobody can pick up, which would only be clutter
TIP_DILUTION = 8
SPECTRAL_GLOW = Effect("glowing", 0, 200)
FLAMES = {"fire", "soul_fire", "lava"}


class Arrow(Projectile):
    width = height = 0.5
    water_drag = WATER_DRAG

    def __init__(
        self,
        owner: Player | Muzzle,
        velocity: Vec3,
        ammo: ItemStack,
        weapon: ItemStack,
        is_critical: bool,
        is_spare: bool,
    ) -> None:
        """A spare arrow, from Infinity or Multishot, was never in an inventory."""
        super().__init__(owner, velocity)
        self.kind = "spectral_arrow" if ammo.item == "spectral_arrow" else "arrow"
        self.ammo = ammo
        self.is_critical = is_critical
        self.is_spare = is_spare
        self.is_burning = weapon.level_of("flame") > 0
        self._weapon = weapon
        self._passed: set[Player] = set()
        self._rest: Rest | None = None
        self._stuck_at = 0
        self._point_ahead()

    def tick(self) -> None:
        if self._rest:
            self._stay(self._rest)
            return
        inside, travel = self.level.state_at(*self.position.block), self.velocity
        is_burning = not inside.has_water and (self.is_burning or inside.name in FLAMES)
        if is_burning != self.is_burning:
            self.is_burning = is_burning
            self.revision += 1
        if inside.has_water:
            self.velocity *= self.water_drag
        self._point_ahead()
        self.fly(travel)
        if not self._rest:
            self.velocity = (self.velocity * (1 if inside.has_water else AIR_DRAG)).above(-GRAVITY)

    def hit_player(self, player: Player) -> bool:
        if player in self._passed:
            return False
        self._passed.add(player)
        piercing = self._weapon.level_of("piercing")
        if not hurt(player, self.blow("arrow", self._damage(), player, pierces=piercing > 0)):
            self._bounce()
            return True
        self._afflict(player)
        archer = None if self.is_dispensed else self.owner
        if archer:
            apply_thorns(player, archer)
        self._thud("entity.arrow.hit")
        if archer and player is not archer:
            archer.notices.append(Jingle("entity.arrow.hit_player", 0.45, volume=0.18))
        is_spent = len(self._passed) > piercing
        if is_spent:
            self.level.despawn(self)
        return is_spent

    def hit_mob(self, mob: Mob) -> bool:
        if self.hurt_mob(mob, "arrow", self._damage()):
            self._thud("entity.arrow.hit")
            self.level.despawn(self)
        else:
            self._bounce()
        return True

    def hit_boat(self, boat: Boat) -> bool:
        if has_struck := boat.strike(self._damage(), self.owner):
            self._thud("entity.arrow.hit")
            self.level.despawn(self)
        return has_struck

    def hit_block(self, block: BlockPos | None) -> None:
        if block is None:
            self._bounce()
            return
        level = self.level
        self.position -= Vec3(*(math.copysign(STICK_GAP, v) if v else 0 for v in self.velocity))
        self.velocity, self.on_ground, self.is_critical = ZERO, True, False
        self._rest, self._stuck_at = Rest(self), level.now
        self.revision += 1
        self._thud(self._landing_sound())
        if self.is_burning and level.state_at(*block).name == "tnt":
            explosions.prime(level, block, self.owner)

    def _landing_sound(self) -> str:
        return "item.crossbow.hit" if self._weapon.item == "crossbow" else "entity.arrow.hit"

    def _damage(self) -> int:
        power = self._weapon.level_of("power")
        per_speed = DAMAGE_PER_SPEED + (0.5 * power + 0.5 if power else 0)
        damage = math.ceil(self.velocity.length * per_speed)
        return damage + (self.level.random.randrange(damage // 2 + 2) if self.is_critical else 0)

    def _afflict(self, player: Player) -> None:
        punch = self._weapon.level_of("punch") * (1 - equipment.knockback_resistance(player))
        if punch > 0 and player.is_active:
            shove = self.velocity.horizontal.unit() * (PUNCH_PER_LEVEL * punch)
            player.push(player.velocity + shove.above(0.1))
        if self.is_burning:
            ignite(player, FLAME_SECONDS)
        if self.kind == "spectral_arrow":
            effects.apply(player, SPECTRAL_GLOW, self.owner)
        for effect in potion_effects(self.ammo.potion or "water"):
            effects.apply(player, effect._replace(ticks=effect.ticks // TIP_DILUTION), self.owner)

    def _bounce(self) -> None:
        self.velocity *= BOUNCE
        self.revision += 1

    def _stay(self, rest: Rest) -> None:
        level, age = self.level, self.level.now - self._stuck_at
        lifetime = SPARE_LIFETIME if self.is_spare else LIFETIME
        if age >= lifetime:
            level.despawn(self)
        elif rest.is_disturbed() and self._is_loose():
            self._rest, self.on_ground = None, False
            self.revision += 1
        elif age >= SHAKE_TICKS:
            self.idle(rest.cell, self._stuck_at + lifetime)
            if not self.is_spare:
                self._offer(rest)

    def _offer(self, rest: Rest) -> None:
        dropped.offer(self, self.ammo, rest.cell)

    def _is_loose(self) -> bool:
        grip = STICK_GAP + 0.01
        tip = Box(*self.position, *self.position).grown(grip, grip, grip)
        return collision.is_free(self.level, tip)

    def _point_ahead(self) -> None:
        # An arrow's angles run the opposite way to a player's.
        self.yaw, self.pitch = -self.velocity.yaw, -self.velocity.pitch

    def _thud(self, sound: str) -> None:
        pitch = 1.2 / self.level.random.uniform(0.9, 1.1)
        self.level.show(Sound(sound, self.position, pitch=pitch, category="neutral"))
