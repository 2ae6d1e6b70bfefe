"""The mace's smash: a blow on the way down, which turns the fall into damage."""

from hungergames.core.geometry import Vec3
from hungergames.core.items import ItemStack
from hungergames.world.combat import gusts
from hungergames.world.happenings import Smashed, Sound
from hungergames.world.items import equipment
from hungergames.world.state import Entity, Player
from hungergames.world.survival import falling

LEAST_FALL, HEAVY_FALL = 1.5, 5.0
# Damage for each block fallen, up to so many blocks.
DAMAGE_BANDS = ((4.0, 3.0), (2.0, 8.0), (1.0, float("inf")))
DAMAGE_PER_DENSITY = 0.5
SHOCK_RADIUS, SHOCK_STRENGTH = 3.5, 0.7
VELOCITY_AFTER = Vec3(0.0, 0.01, 0.0)
BURST_POWER = 3.5
BURST_STRENGTHS = (1.2, 1.75, 2.2)


def smashing_fall(player: Player) -> float:
    """How far they have fallen if a blow now would be a smash, or else 0."""
    held, distance = player.held, player.vitals.fall_distance
    has_mace = held is not None and held.item == "mace" and not held.blade
    return distance if has_mace and distance > LEAST_FALL and falling.is_falling(player) else 0.0


def bonus(mace: ItemStack | None, fall: float) -> float:
    damage, counted = DAMAGE_PER_DENSITY * (mace.level_of("density") if mace else 0) * fall, 0.0
    for per_block, limit in DAMAGE_BANDS:
        damage, counted = damage + per_block * (min(fall, limit) - counted), min(fall, limit)
    return damage


def follow_through(player: Player, mace: ItemStack | None, victim: Entity, fall: float) -> None:
    """After a smash that has landed."""
    level, is_heavy = player.level, fall > HEAVY_FALL
    kind = "air" if not victim.on_ground else "ground_heavy" if is_heavy else "ground"
    level.show(Sound(f"item.mace.smash_{kind}", player.position))
    level.show(Smashed(victim.position))
    for other in level.active_players():
        if other not in (player, victim) and other.may_be_hurt_by(player):
            _shock(other, other.position - victim.position, 2 if is_heavy else 1, player)
    if not player.is_active:  # Thorns may have killed them
        return
    player.vitals.fall_distance = 0.0
    player.push(VELOCITY_AFTER)
    gusts.cushion(player)
    if mace and (burst := mace.level_of("wind_burst")):
        gusts.burst(level, player.position, BURST_POWER, _burst_strength(burst), player)


def _burst_strength(level: int) -> float:
    return BURST_STRENGTHS[level - 1] if level <= len(BURST_STRENGTHS) else 1.15 + 0.35 * level


def _shock(other: Player, away: Vec3, factor: int, by: Player) -> None:
    strength = (SHOCK_RADIUS - away.length) * SHOCK_STRENGTH * factor
    strength *= 1 - equipment.knockback_resistance(other)
    if strength > 0:
        other.push(other.velocity + (away.unit() * strength)._replace(y=SHOCK_STRENGTH))
        other.blame(by)
