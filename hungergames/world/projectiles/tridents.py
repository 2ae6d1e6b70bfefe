"""Throwing a trident, which Loyalty brings back."""

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.vanilla.items import durability_of
from hungergames.world.combat import riptide
from hungergames.world.combat.damage import apply_thorns, hurt
from hungergames.world.happenings import PickedUp, Sound
from hungergames.world.items import dropped, equipment
from hungergames.world.mobs import Mob
from hungergames.world.player_parts import Using
from hungergames.world.projectiles import arrows, flight
from hungergames.world.projectiles.motion import Rest
from hungergames.world.state import Player
from hungergames.world.vehicles.boats import Boat

SPEED = 2.5
DAMAGE = 8.0
REBOUND = Vec3(-0.01, -0.1, -0.01)
TICKS_BEFORE_RETURN = 5
# For each level of Loyalty.
RETURN_THRUST, RETURN_LIFT = 0.05, 0.015
RETURN_DRAG = 0.95 * arrows.AIR_DRAG


def wind_up(player: Player, using: Using) -> bool:
    """It is never thrown to pieces."""
    trident, player.fight.wound_up_at = using.stack, player.client_ticks
    is_sound = trident.unbreakable or trident.damage + 1 < durability_of(trident)
    return is_sound and (not trident.level_of("riptide") or riptide.is_possible(player))


def let_go(player: Player, using: Using) -> None:
    level = player.level
    if using.stack.level_of("riptide"):
        riptide.launch(player, using)
    elif level.now - using.since >= riptide.WIND_UP_TICKS:
        equipment.wear(player, using.hand, 1)
        stack = player.inventory[using.hand] or using.stack
        equipment.use_up(player, using.hand)
        level.spawn(Trident(player, stack, is_spare=player.inventory[using.hand] is not None))
        level.show(Sound("item.trident.throw", player.position))


class Trident(arrows.Arrow):
    """Only its thrower can pick it up, for as long as they live."""

    water_drag = arrows.AIR_DRAG

    owner: Player

    def __init__(self, owner: Player, stack: ItemStack, is_spare: bool) -> None:
        super().__init__(owner, flight.thrown(owner, SPEED), stack, stack, False, is_spare)
        self.kind = "trident"
        self.loyalty = stack.level_of("loyalty")
        self.is_returning = False
        self._is_spent = False  # it has struck someone, or lain in the ground

    def tick(self) -> None:
        if not (self.loyalty and self._is_spent):
            super().tick()
        elif self.owner_lives:
            self._return()
        else:
            self.level.despawn(self)
            dropped.spill(self.level, self.position, [None if self.is_spare else self.ammo])

    def hit_player(self, player: Player) -> bool:
        if self._is_spent:
            return False
        if hurt(player, self.blow("trident", DAMAGE, player)):
            apply_thorns(player, self.owner)
        return self._rebound()

    def hit_mob(self, mob: Mob) -> bool:
        if self._is_spent:
            return False
        self.hurt_mob(mob, "trident", DAMAGE)
        return self._rebound()

    def hit_boat(self, boat: Boat) -> bool:
        return not self._is_spent and boat.strike(DAMAGE, self.owner) and self._rebound()

    def hit_block(self, block: BlockPos | None) -> None:
        self._is_spent |= block is None
        super().hit_block(block)

    def _rebound(self) -> bool:
        self._is_spent = True
        self.velocity = Vec3(*(a * b for a, b in zip(self.velocity, REBOUND, strict=True)))
        self.revision += 1
        self.level.show(Sound("item.trident.hit", self.position, category="neutral"))
        return True

    def _landing_sound(self) -> str:
        return "item.trident.hit_ground"

    def _stay(self, rest: Rest) -> None:
        self._is_spent |= self.level.now - self._stuck_at >= TICKS_BEFORE_RETURN
        super()._stay(rest)
        if self.loyalty:
            self.idle_until = 0

    def _offer(self, rest: Rest) -> None:
        if self.owner_lives:
            self._give_back()
        else:
            super()._offer(rest)

    def _return(self) -> None:
        """Through walls, as its thrower's client draws it."""
        if not self.is_returning:
            self.is_returning, self.on_ground = True, False
            self.revision += 1
            self.level.show(Sound("item.trident.return", self.position, 10.0, category="neutral"))
        way = self.owner.eyes - self.position
        thrust = way.unit() * (RETURN_THRUST * self.loyalty)
        # However high the level, it does not overshoot by more than an arm can reach.
        velocity = self.velocity * RETURN_DRAG + thrust
        self.velocity = velocity if velocity.length < way.length + 1 else way
        self.position += self.velocity.above(way.y * min(RETURN_LIFT * self.loyalty, 0.5))
        self._give_back()

    def _give_back(self) -> None:
        thrower = self.owner
        is_near = self.box.grown(1.0, 0.5, 1.0).overlaps(thrower.box) and thrower.is_active
        if is_near and (self.is_spare or thrower.inventory.add(self.ammo) is None):
            self.level.show(PickedUp(self, thrower, 1))
            self.level.despawn(self)
