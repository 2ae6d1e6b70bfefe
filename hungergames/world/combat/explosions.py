"""TNT."""

from hungergames.core.geometry import BlockPos, Vec3, direction
from hungergames.world import collision, mobs
from hungergames.world.blocks import breaking, liquids
from hungergames.world.blocks.ticks import BlockTicks
from hungergames.world.combat.blast import Blast
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.happenings import Exploded, Sound
from hungergames.world.items import equipment
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.projectiles import motion
from hungergames.world.state import Entity, Level, Player
from hungergames.world.vehicles.boats import Boats

POWER = 4.0
GRAVITY = 0.04
DRAG = 0.98
GROUND_GRIP = 0.7
FUSE = 80
CHAINED_FUSES = range(10, 30)
ITEM_HEALTH = 5
RESISTANCE_PER_BLAST_PROTECTION = 0.15


def prime(level: Level, position: BlockPos, igniter: Player | None, fuse: int = FUSE) -> None:
    """Lights TNT there, in place of the TNT block if that still stands."""
    if level.system(BlockTicks).is_preserved:
        return
    stands = level.state_at(*position).name == "tnt"
    if stands and not breaking.destroy(level, position, 0.0, igniter):
        return
    level.spawn(Tnt(level, position.floor, igniter, fuse))
    if fuse not in CHAINED_FUSES:
        level.show(Sound("entity.tnt.primed", position.floor, category="block"))


class Tnt(Entity):
    kind = "tnt"
    width = height = 0.98

    def __init__(self, level: Level, position: Vec3, igniter: Player | None, fuse: int) -> None:
        super().__init__(level, position)
        self.velocity = (direction(level.random.uniform(0, 360)) * 0.02).above(0.2)
        self.sender = igniter
        self.fuse = fuse

    def tick(self) -> None:
        level = self.level
        if self.fuse:
            self.fuse -= 1
            grip = DRAG * GROUND_GRIP if self.on_ground else DRAG
            x, y, z = motion.tumble(self, liquids.carried(self).above(-GRAVITY))
            self.velocity = Vec3(x * grip, y * DRAG, z * grip)
        # One blast a tick, so that a chain takes a little longer instead of stalling everyone.
        if not self.fuse and level.blasted_at != level.now:
            level.blasted_at = level.now
            level.despawn(self)
            explode(level, self.position.above(self.height / 16), self.sender)


def explode(level: Level, center: Vec3, igniter: Player | None, power: float = POWER) -> None:
    blast = Blast(level, center, power)
    level.show(Exploded(center, power))
    # Before the players, so that what the dead drop is spared.
    for entity in list(level.entities.values()):
        if isinstance(entity, Tnt | DroppedItem) and (impact := blast.impact_on(entity)) > 0:
            _shake(blast, entity, impact)
    for player in level.active_players():
        if (impact := blast.impact_on(player)) > 0:
            _strike(blast, player, impact * blast.exposure(player.box), igniter)
    for mob in mobs.living(level):
        if (impact := blast.impact_on(mob)) > 0:
            amount = _damage(blast, impact * blast.exposure(mob.box))
            mob.hurt(amount, "player_explosion" if igniter else "explosion", igniter, center)
    for boat in list(level.system(Boats).values()):
        if (impact := blast.impact_on(boat)) > 0:
            boat.strike(_damage(blast, impact * blast.exposure(boat.box)), igniter)
    for position in blast.reached_blocks():
        name = level.state_at(*position).name
        if not level.border.contains(position.center, level.now):
            continue
        if name == "tnt":
            prime(level, position, igniter, level.random.choice(CHAINED_FUSES))
        elif level.rules.may_dig(name):
            breaking.destroy(level, position, 1 / power, igniter)


def knockback_share(player: Player) -> float:
    """The share of a blast's push that their armour lets through."""
    protection = equipment.enchantment_worn(player, "blast_protection")
    return 1 - RESISTANCE_PER_BLAST_PROTECTION * protection


def _damage(blast: Blast, impact: float) -> float:
    return (impact**2 + impact) / 2 * 7 * blast.radius + 1


def _strike(blast: Blast, player: Player, impact: float, igniter: Player | None) -> None:
    kind = "player_explosion" if igniter else "explosion"
    strength = impact * knockback_share(player)
    has_landed = hurt(player, Damage(kind, _damage(blast, impact), igniter, origin=blast.center))
    if has_landed and player.is_active and strength > 0:
        player.push(player.velocity + (player.eyes - blast.center).unit() * strength)


def _shake(blast: Blast, entity: Entity, impact: float) -> None:
    if collision.cast(entity.level, blast.center, entity.position.above(entity.height / 2)):
        return
    if isinstance(entity, DroppedItem) and _damage(blast, impact) >= ITEM_HEALTH:
        entity.level.despawn(entity)
    else:
        entity.velocity += (entity.position - blast.center).unit() * impact
        entity.revision += 1
