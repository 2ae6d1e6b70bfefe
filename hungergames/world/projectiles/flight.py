"""What everything in flight has in common: its launch, and what it meets on the way."""

import math
from typing import NamedTuple

from hungergames.api import events
from hungergames.core.geometry import ZERO, BlockPos, Box, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.world import collision, mobs
from hungergames.world.combat import melee
from hungergames.world.combat.damage import Damage
from hungergames.world.happenings import Sound
from hungergames.world.mobs import Mob
from hungergames.world.player_parts import Using
from hungergames.world.projectiles.motion import VOID_Y
from hungergames.world.state import Entity, Level, Player
from hungergames.world.vehicles.boats import Boat, Boats

SCATTER = 0.0172275
BELOW_EYES = 0.1
MAX_MARGIN = 0.3
STRIDE_TICKS = 3  # moves arrive unevenly, so a thrower's speed is a mean


class Muzzle(NamedTuple):
    """Where a dispenser shoots from, and on whose account."""

    level: Level
    position: Vec3
    owner: Player | None


class Projectile(Entity):
    def __init__(self, source: Player | Muzzle, velocity: Vec3) -> None:
        self.is_dispensed = self._has_left_owner = isinstance(source, Muzzle)
        if isinstance(source, Player):
            source = Muzzle(source.level, source.eyes.above(-BELOW_EYES), source)
        super().__init__(source.level, source.position)
        self.owner = self.sender = owner = source.owner
        self.velocity = velocity
        self._launched_at = self.level.now
        self._owner_relocations = owner and owner.relocations
        self._owner_vitals = owner and owner.vitals  # a player gets new ones on dying

    @property
    def age(self) -> int:
        return self.level.now - self._launched_at

    @property
    def is_in_water(self) -> bool:
        return self.level.state_at(*self.position.block).has_water

    @property
    def owner_lives(self) -> bool:
        if (owner := self.owner) is None:
            return False
        is_same = owner.vitals is self._owner_vitals and owner.id in self.level.players
        return is_same and not owner.is_spectator

    @property
    def owner_was_relocated(self) -> bool:
        return self.owner is not None and self.owner.relocations != self._owner_relocations

    def hit_player(self, player: Player) -> bool:
        """Returns whether the flight ends here."""
        raise NotImplementedError

    def hit_block(self, block: BlockPos | None) -> None:
        """None is the border."""

    def hit_mob(self, mob: Mob) -> bool:
        """Returns whether the flight ends here."""
        return False

    def hit_boat(self, boat: Boat) -> bool:
        """Returns whether the flight ends here."""
        return False

    def fly(self, travel: Vec3) -> None:
        level, start = self.level, self.position
        end = start + travel
        if end.y < VOID_Y:
            level.despawn(self)
        elif not level.border.contains(end, level.now) and level.border.contains(start, level.now):
            self.hit_block(None)
        else:
            wall = collision.cast(level, start, end)
            travel = wall.point - start if wall else travel
            if not (self.hits_someone(travel) or self._hits_a_boat(travel)):
                self.position = wall.point if wall else end
                if wall:
                    self._report_hit(block=wall.block)
                    self.hit_block(wall.block)

    def hits_someone(self, travel: Vec3) -> bool:
        """Hits those on the way, nearest first, and returns whether one of them stopped it."""
        start, margin = self.position, self.margin
        x, y, z = travel * 0.5
        area = Box(*start, *start).moved(x, y, z).grown(abs(x), abs(y), abs(z))
        if self.owner and not self._has_left_owner:
            self._has_left_owner = not area.grown(1, 1, 1).overlaps(self.owner.box)
        near: list[Player | Mob] = [
            each
            for each in self.level.crowd.touching(area.grown(margin, margin, margin))
            if self._can_hit(each) and (self._has_left_owner or each is not self.owner)
        ]
        ahead = []
        for target in near + mobs.living(self.level):
            fraction = collision.entry(start, travel, target.box.grown(margin, margin, margin))
            if fraction is not None:
                ahead.append((fraction, target))
        for fraction, target in sorted(ahead, key=lambda each: each[0]):
            if isinstance(target, Mob):
                self.position = start  # so that what bounces off is clear of it
                if self.hit_mob(target):
                    return True
                continue
            self.position = start + travel * fraction
            if self.hit_player(target):
                self._report_hit(victim=target)
                return True
        self.position = start
        return False

    def _can_hit(self, player: Player) -> bool:
        return player.may_be_hurt_by(self.owner)

    def _hits_a_boat(self, travel: Vec3) -> bool:
        near = travel.length + 2
        return any(
            boat.position.distance(self.position) < near
            and collision.entry(self.position, travel, boat.box) is not None
            and self.owner not in boat.riders
            and self.hit_boat(boat)
            for boat in list(self.level.system(Boats).values())
        )

    def _report_hit(self, block: BlockPos | None = None, victim: Player | None = None) -> None:
        level = self.level
        if self.owner and level.host.wants(events.ProjectileHit):
            shooter, hit = level.public(self.owner), level.public_or_none(victim)
            level.host.report(events.ProjectileHit(shooter, self.kind, self.position, block, hit))

    @property
    def margin(self) -> float:
        """How near to a player is a hit. It grows in flight, so a shot can pass a bystander."""
        if self.level.rules.combat == "classic":
            return MAX_MARGIN
        return min(max(self.age - 2, 0) / 20, MAX_MARGIN)

    def blow(self, type: str, amount: float, victim: Player, pierces: bool = False) -> Damage:
        """It knocks back along its flight, wherever its owner is by now."""
        return Damage(type, amount, self.owner, self, victim.position - self.velocity, pierces)

    def hurt_mob(self, mob: Mob, type: str, amount: float) -> bool:
        """As `blow`, and returns whether it landed."""
        return mob.hurt(amount, type, self.owner, mob.position - self.velocity)


def show_throw(
    player: Player, using: Using, sound: str, category: str = "player", volume: float = 0.5
) -> None:
    pitch = 0.4 / player.level.random.uniform(0.8, 1.2)
    player.level.show(Sound(sound, player.position, volume, pitch, category))
    melee.swing(player, using.hand is EquipmentSlot.OFF_HAND)


def aimed(player: Player, aim: Vec3, speed: float) -> Vec3:
    scatter = Vec3(*(player.level.random.triangular(-SCATTER, SCATTER) for _ in "xyz"))
    return (aim.unit() + scatter) * speed


def thrown(player: Player, speed: float, lift_degrees: float = 0.0) -> Vec3:
    """Along the gaze, with the player's own movement added."""
    aim = player.gaze._replace(y=-math.sin(math.radians(player.pitch - lift_degrees)))
    trail, rise = player.motion.trail, 0.0 if player.on_ground else player.velocity.y
    stride = ZERO
    if len(trail) > STRIDE_TICKS:
        stride = (trail[-1] - trail[-1 - STRIDE_TICKS]).horizontal * (1 / STRIDE_TICKS)
    return aimed(player, aim, speed) + stride.above(rise)
