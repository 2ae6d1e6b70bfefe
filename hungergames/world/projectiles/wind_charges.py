"""Wind charges. They fly straight, and burst on whatever they meet."""

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.world.combat import gusts
from hungergames.world.combat.damage import hurt
from hungergames.world.items import equipment
from hungergames.world.mobs import Mob
from hungergames.world.player_parts import Using
from hungergames.world.projectiles import flight
from hungergames.world.state import Player

SPEED = 1.5
COOLDOWN = 10
DAMAGE = 1.0
POWER, STRENGTH = 1.2, 1.22
OFF_THE_WALL = 0.25
LIFETIME = 200


def throw(player: Player, using: Using) -> None:
    level = player.level
    equipment.use_up(player, using.hand)
    equipment.cool_down(player, using.stack.item, COOLDOWN)
    level.spawn(WindCharge(player, flight.thrown(player, SPEED)))
    flight.show_throw(player, using, "entity.wind_charge.throw", "neutral")


class WindCharge(flight.Projectile):
    kind = "wind_charge"
    width = height = 0.3125

    def tick(self) -> None:
        if self.age < LIFETIME:
            self.fly(self.velocity)
        else:
            self._burst(self.position)

    def hit_player(self, player: Player) -> bool:
        hurt(player, self.blow("wind_charge", DAMAGE, player))
        self._burst(self.position)
        return True

    def hit_mob(self, mob: Mob) -> bool:
        self.hurt_mob(mob, "wind_charge", DAMAGE)
        self._burst(mob.box.nearest(self.position))
        return True

    def hit_block(self, block: BlockPos | None) -> None:
        self._burst(self.position + self._outwards(block) * OFF_THE_WALL)

    def _outwards(self, block: BlockPos | None) -> Vec3:
        """From the face that it has struck."""
        for sides in [b.moved(*block) for b in self.level.state_at(*block).boxes] if block else ():
            for face in Face:
                way = Vec3(*face.value)
                axis = [abs(part) for part in way].index(1)
                plane = sides[axis + 3 * (way[axis] > 0)]
                if way.dot(self.velocity) < 0 and abs(plane - self.position[axis]) < 1e-6:
                    return way
        return self.velocity.unit() * -1

    def _burst(self, center: Vec3) -> None:
        self.level.despawn(self)
        gusts.burst(self.level, center, POWER, STRENGTH, self.owner)
