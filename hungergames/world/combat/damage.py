"""One blow, from shield and immunity through armour to health. The order is vanilla's."""

import math
from dataclasses import dataclass, replace

from hungergames import api
from hungergames.api import events
from hungergames.core.geometry import Vec3, direction
from hungergames.core.items import ARMOR_SLOTS
from hungergames.core.ticks import to_ticks
from hungergames.vanilla.damage_types import damage_tags, exhaustion
from hungergames.world.combat import death, protection, shields
from hungergames.world.happenings import Flinched, Hurt, Sound
from hungergames.world.items import equipment
from hungergames.world.player_parts import MAX_HEALTH
from hungergames.world.state import Entity, Player

IMMUNE_TICKS = 10
BASE_KNOCKBACK = 0.4
MAX_LIFT = 0.4
STANDING_FALL_SPEED = -0.0784  # gravity and drag act on a standing player too
BORDER = "outside_border"
THORNS_CHANCE_PER_LEVEL = 0.15
# Damage of any other type that a player causes is a trap of theirs.
DIRECT_ATTACKS = {
    *("player_attack", "mace_smash", "spear", "thorns", "generic"),
    *("arrow", "trident", "thrown", "wind_charge", "fireworks", "indirect_magic", "lightning_bolt"),
}


@dataclass(frozen=True)
class Damage:
    type: str  # vanilla's damage type
    amount: float
    attacker: Player | None = None
    direct: Entity | None = None  # the arrow, if it was one
    origin: Vec3 | None = None  # where it came from, for shields and knockback
    pierces_shield: bool = False
    mob: api.Mob | None = None
    breach: int = 0  # the level of the weapon's


def hurt(victim: Player, damage: Damage) -> bool:
    """Returns whether the blow landed. One that did not has no knockback either."""
    level, attacker, tags = victim.level, damage.attacker, damage_tags(damage.type)
    if not _may_land(victim, damage):
        return False
    if level.host.wants(events.Damaging) and not _is_immune(victim, damage):
        vitals, by = victim.vitals, level.public_or_none(attacker)
        event = events.Damaging(victim.public, damage.amount, damage.type, by, damage.mob)
        if not (level.host.fire(event) and victim.vitals is vitals and _may_land(victim, damage)):
            return False
        damage = replace(damage, amount=checked_amount(event.amount, damage.amount))
    if attacker and attacker is not victim and level.host.wants(events.Damaged):
        level.host.report(events.Damaged(victim.public, level.public(attacker), damage.amount))
    if "is_fire" in tags and victim.effect_level("fire_resistance"):
        return False
    can_block = not damage.pierces_shield and "bypasses_shield" not in tags
    if damage.origin and can_block and shields.block(victim, damage.origin, damage.amount):
        return False
    fight, now, amount = victim.fight, victim.level.now, damage.amount
    is_fresh = damage.type == BORDER or now - fight.hurt_at >= IMMUNE_TICKS
    if not is_fresh:
        if amount <= fight.hurt_by:
            return False
        amount, fight.hurt_by = amount - fight.hurt_by, amount
    elif damage.type != BORDER:  # it neither waits for immunity nor grants it, so its rate is exact
        fight.hurt_at, fight.hurt_by = now, amount
    if is_fresh:
        _show_hit(victim, damage, tags)
    victim.blame(damage.attacker)
    if amount > 0 and "bypasses_armor" not in tags and shields.is_parrying(victim):
        amount = (1 + amount) / 2
    amount = protection.absorb(victim, amount, tags, damage.breach)
    if _take_health(victim, amount, damage) and is_fresh:
        victim.level.show(
            Sound(_hurt_sound(damage.type, tags), victim.position, predicted_by=victim)
        )
    return True


def checked_amount(amount: object, otherwise: float) -> float:
    """What a listener has left in an event's `amount`."""
    is_number = isinstance(amount, int | float) and not math.isnan(amount)
    return min(max(float(amount), 0.0), 1e6) if is_number else otherwise  # type: ignore[arg-type]


def heal(player: Player, amount: float) -> None:
    player.vitals.health = min(player.vitals.health + amount, MAX_HEALTH)


def ignite(player: Player, seconds: float) -> None:
    if player.is_vulnerable:
        shortened = max(1 - 0.15 * equipment.enchantment_worn(player, "fire_protection"), 0)
        player.vitals.fire_ticks = max(player.vitals.fire_ticks, to_ticks(seconds * shortened))


def knock_back(victim: Player, away: Vec3, strength: float) -> None:
    strength *= 1 - equipment.knockback_resistance(victim)
    if strength <= 0 or not victim.is_active:
        return
    if away.horizontal.length < 1e-3:
        away = direction(victim.level.random.uniform(0, 360))
    x, y, z = victim.velocity
    if victim.on_ground and y <= 0:
        y = STANDING_FALL_SPEED  # not the speed of a fall that has just ended
    if victim.on_ground or victim.level.rules.combat == "classic":
        y = min(y / 2 + strength, MAX_LIFT)
    victim.push(Vec3(x / 2, y, z / 2) + away.horizontal.unit() * strength)


def apply_thorns(victim: Player, attacker: Player) -> None:
    random = victim.level.random
    for slot in ARMOR_SLOTS:
        chance = THORNS_CHANCE_PER_LEVEL * equipment.enchantment_in(victim, slot, "thorns")
        if attacker is not victim and random.random() < chance:
            sting = Damage("thorns", random.uniform(1, 5), victim, origin=victim.position)
            if hurt(attacker, sting):
                victim.level.show(Sound("enchant.thorns.hit", attacker.position))
            equipment.wear(victim, slot, 2)


def _may_land(victim: Player, damage: Damage) -> bool:
    is_direct = damage.type in DIRECT_ATTACKS
    return victim.is_vulnerable and victim.may_be_hurt_by(damage.attacker, is_direct)


def _is_immune(victim: Player, damage: Damage) -> bool:
    fight = victim.fight
    is_soon = damage.type != BORDER and victim.level.now - fight.hurt_at < IMMUNE_TICKS
    return is_soon and damage.amount <= fight.hurt_by


def _show_hit(victim: Player, damage: Damage, tags: frozenset[str]) -> None:
    cause = damage.direct if damage.mob else damage.attacker
    victim.level.show(Hurt(victim, damage.type, cause, damage.direct or cause))
    if damage.origin and "no_knockback" not in tags:
        knock_back(victim, victim.position - damage.origin, BASE_KNOCKBACK)
        victim.notices.append(Flinched((damage.origin - victim.position).yaw + 90 - victim.yaw))


def _hurt_sound(damage_type: str, tags: frozenset[str]) -> str:
    if "is_fire" in tags:
        return "entity.player.hurt_on_fire"
    return "entity.player.hurt_drown" if damage_type == "drown" else "entity.player.hurt"


def _take_health(victim: Player, amount: float, damage: Damage) -> bool:
    """Returns whether any health was left."""
    vitals = victim.vitals
    absorbed = min(amount, vitals.absorption)
    vitals.absorption -= absorbed
    if amount > absorbed:
        vitals.health -= amount - absorbed
        vitals.exhaustion += exhaustion(damage.type)
    # Vanilla counts in 32-bit floats, which leave no sliver of health after exact blows.
    if vitals.health >= 1e-5:
        return True
    vitals.health = 0.0
    if "bypasses_invulnerability" in damage_tags(damage.type) or not death.saved_by_totem(victim):
        death.die_unless_cancelled(victim, damage.type)
    return False
