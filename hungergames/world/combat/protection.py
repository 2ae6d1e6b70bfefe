"""How much of a blow gets through armour, Resistance and protection enchantments."""

from hungergames.world.items import equipment
from hungergames.world.state import Player

# Enchantment: the damage tag it works against (None for all), and its points per level.
PROTECTIONS = {
    "protection": (None, 1),
    "fire_protection": ("is_fire", 2),
    "blast_protection": ("is_explosion", 2),
    "projectile_protection": ("is_projectile", 2),
    "feather_falling": ("is_fall", 3),
}
MAX_POINTS = 20
POINTS_FOR_ALL = 25
SHARE_PER_BREACH = 0.15


def absorb(victim: Player, amount: float, tags: frozenset[str], breach: int = 0) -> float:
    """Returns what is left of the amount, and wears the armour."""
    if "bypasses_armor" not in tags:
        amount = _after_armor(victim, amount, breach)
    if "bypasses_effects" in tags:
        return amount
    if "bypasses_resistance" not in tags:
        amount *= max(1 - 0.2 * victim.effect_level("resistance"), 0)
    if tags & {"bypasses_enchantments", "bypasses_invulnerability"}:
        return amount
    points = sum(
        per_level * equipment.enchantment_worn(victim, name)
        for name, (tag, per_level) in PROTECTIONS.items()
        if tag is None or tag in tags
    )
    return amount * (1 - min(points, MAX_POINTS) / POINTS_FOR_ALL)


def _after_armor(victim: Player, amount: float, breach: int) -> float:
    points = equipment.armor(victim)
    if victim.level.rules.combat == "modern":
        points = max(points - amount / (2 + equipment.toughness(victim) / 4), points / 5)
    if amount > 0:
        for slot, _, _ in equipment.worn(victim):
            equipment.wear(victim, slot, max(int(amount / 4), 1))
    stopped = min(points, MAX_POINTS) / POINTS_FOR_ALL - SHARE_PER_BREACH * breach
    return amount * (1 - max(stopped, 0))
