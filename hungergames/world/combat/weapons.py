"""A held item's strength and speed, in both styles of combat."""

from hungergames.core.items import Blade, EquipmentSlot
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.vanilla.items import Item, item
from hungergames.world.items.equipment import enchantment_in
from hungergames.world.state import Player

BARE_HAND = Item("air")
NO_COOLDOWN = 1024.0  # the highest attack speed that the client accepts
# A client waits this much longer than a stab lasts, so that an uneven connection loses no attack.
STAB_RECOVERY_TICKS = 2

# In 1.8 a tool did its kind's damage plus its material's.
CLASSIC_KINDS = {"sword": 5, "axe": 4, "pickaxe": 3, "shovel": 2}
CLASSIC_MATERIALS = {
    "wooden": 0,
    "golden": 0,
    "stone": 1,
    "copper": 1,
    "iron": 2,
    "diamond": 3,
    "netherite": 4,
}


def weapon(player: Player) -> Item:
    if own := blade(player):
        speed = TICKS_PER_SECOND / (own.stab_ticks + STAB_RECOVERY_TICKS)
        return Item("blade", attack_damage=own.damage, attack_speed=speed)
    return item(player.held.item) if player.held else BARE_HAND


def blade(player: Player) -> Blade | None:
    return held.blade if (held := player.held) else None


def is_classic(player: Player) -> bool:
    return player.level.rules.combat == "classic"


def attack_damage(player: Player) -> float:
    held = weapon(player)
    damage = held.attack_damage
    strength, weakness = player.effect_level("strength"), player.effect_level("weakness")
    if not is_classic(player):
        return max(damage + 3 * strength - 4 * weakness, 0)
    material, _, kind = held.name.partition("_")
    if kind in CLASSIC_KINDS:
        damage = CLASSIC_KINDS[kind] + CLASSIC_MATERIALS[material]
    return max(damage - 0.5 * weakness, 0) * (1 + 1.3 * strength)


def enchanted_damage(player: Player, hand: EquipmentSlot = EquipmentSlot.MAIN_HAND) -> float:
    sharpness = enchantment_in(player, hand, "sharpness")
    if is_classic(player):
        return 1.25 * sharpness
    return 0.5 * sharpness + 0.5 if sharpness else 0.0


def attack_speed(player: Player) -> float:
    if blade(player):
        return weapon(player).attack_speed
    if is_classic(player):
        return NO_COOLDOWN
    haste = 1 + 0.1 * player.effect_level("haste")
    fatigue = max(1 - 0.1 * player.effect_level("mining_fatigue"), 0)
    return weapon(player).attack_speed * haste * fatigue


def charge(player: Player, ticks_ahead: int = 0) -> float:
    """From 0 just after a swing to 1 when the cooldown is over."""
    ticks = player.level.now - player.fight.charging_since + ticks_ahead
    if own := blade(player):
        return float(ticks >= own.stab_ticks)
    return min((ticks + 0.5) * attack_speed(player) / TICKS_PER_SECOND, 1.0)
