"""Fishing rods. They catch players, not fish."""

import math

from hungergames.core.geometry import ZERO, Vec3, direction
from hungergames.world import collision
from hungergames.world.combat.damage import hurt
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.projectiles import motion
from hungergames.world.projectiles.flight import Projectile, show_throw
from hungergames.world.state import Player

GRAVITY = 0.03
DRAG = 0.92
SCATTER = 0.0103365
MAX_SLOPE = 5.0
LINE_LENGTH = 32.0
PULL_PER_BLOCK = 0.1
HOOK_HEIGHT = 0.8
WEAR_FROM_PLAYER = 5
WEAR_FROM_GROUND = 2


def cast_or_reel(player: Player, using: Using) -> None:
    level, bobber = player.level, player.fight.bobber
    if isinstance(bobber, Bobber) and bobber.id in level.entities:
        equipment.wear(player, using.hand, bobber.reel_in())
        show_throw(player, using, "entity.fishing_bobber.retrieve", "neutral", volume=1.0)
    else:
        player.fight.bobber = Bobber(player)
        level.spawn(player.fight.bobber)
        show_throw(player, using, "entity.fishing_bobber.throw", "neutral")


class Bobber(Projectile):
    kind = "fishing_bobber"

    owner: Player

    def __init__(self, owner: Player) -> None:
        slope = min(max(-math.tan(math.radians(owner.pitch)), -MAX_SLOPE), MAX_SLOPE)
        aim, scatter = direction(owner.yaw).above(slope), owner.level.random.triangular
        speed = 0.6 / aim.length + 0.5
        super().__init__(owner, Vec3(*(v * (speed + scatter(-SCATTER, SCATTER)) for v in aim)))
        self.position = owner.eyes
        self.hooked: Player | None = None
        self._catch_relocations = 0
        self._rest: motion.Rest | None = None

    def tick(self) -> None:
        if not self._is_held():
            self._cut_line()
        elif self.hooked:
            self._follow(self.hooked)
        elif self._rest is None or self._rest.is_disturbed():
            self._move()

    def hit_player(self, player: Player) -> bool:
        is_classic = self.level.rules.combat == "classic"
        if player is self.owner or (
            is_classic and not hurt(player, self.blow("thrown", 0, player))
        ):
            return False
        self.hooked, self.velocity, self._rest = player, ZERO, None
        self._catch_relocations = player.relocations
        self.revision += 1
        return True

    def reel_in(self) -> int:
        """Returns the wear on the rod."""
        self._cut_line()
        catch = self.hooked
        if catch and catch.may_be_hurt_by(self.owner) and not self._has_snapped():
            catch.push(catch.velocity + (self.owner.position - self.position) * PULL_PER_BLOCK)
            catch.blame(self.owner)
            return WEAR_FROM_PLAYER
        return WEAR_FROM_GROUND if self.on_ground else 0

    def _move(self) -> None:
        level, start, travel = self.level, self.position, self.velocity.above(-GRAVITY)
        wall = collision.cast(level, start, start + travel)
        if not self.hits_someone(wall.point - start if wall else travel):
            self.velocity = motion.tumble(self, travel) * DRAG
            self._rest = None
            if self.on_ground or self.is_in_water:
                self.velocity, self._rest = ZERO, motion.Rest(self)

    def _is_held(self) -> bool:
        owner = self.owner
        return (
            owner.fight.bobber is self
            and not self._has_snapped()
            and owner.id in self.level.players
            and owner.position.distance(self.position) <= LINE_LENGTH
            and any(
                (stack := owner.inventory[hand]) and stack.item == "fishing_rod"
                for hand in equipment.HANDS
            )
        )

    def _has_snapped(self) -> bool:
        """The line does, when a game or a command moves the player at either end."""
        catch = self.hooked
        was_moved = catch and catch.is_active and catch.relocations != self._catch_relocations
        return bool(was_moved) or self.owner_was_relocated

    def _follow(self, catch: Player) -> None:
        if catch.is_vulnerable:
            self.position = catch.position.above(catch.height * HOOK_HEIGHT)
        else:
            self.hooked = None
            self.revision += 1

    def _cut_line(self) -> None:
        self.level.despawn(self)
        if self.owner.fight.bobber is self:
            self.owner.fight.bobber = None
