"""Which of vanilla's items, enchantments and effects this server makes work."""

import re
from collections.abc import Iterator

from hungergames.core.items import ARMOR_SLOTS, ItemStack
from hungergames.vanilla import effects, items

POTION_HOLDERS = ("potion", "splash_potion", "lingering_potion", "tipped_arrow")

EFFECTS = frozenset(
    {
        *("speed", "slowness", "haste", "mining_fatigue", "jump_boost", "slow_falling"),
        *("strength", "weakness", "instant_health", "instant_damage", "regeneration"),
        *("resistance", "fire_resistance", "water_breathing", "absorption"),
        *("hunger", "saturation", "poison", "wither"),
        *("invisibility", "glowing", "night_vision", "blindness", "darkness", "nausea"),
    }
)

_ARMOR_ENCHANTMENTS = frozenset(
    {
        *("protection", "fire_protection", "blast_protection", "projectile_protection"),
        *("feather_falling", "thorns", "respiration", "aqua_affinity", "depth_strider"),
        "binding_curse",
    }
)
_WEAPON_OF = {
    **dict.fromkeys(("power", "punch", "flame", "infinity"), "bow"),
    **dict.fromkeys(("quick_charge", "multishot", "piercing"), "crossbow"),
    **dict.fromkeys(("density", "wind_burst"), "mace"),
    **dict.fromkeys(("loyalty", "riptide"), "trident"),
}
ENCHANTMENTS = frozenset(
    {
        *("sharpness", "knockback", "fire_aspect", "sweeping_edge", "breach", "lunge"),
        *("efficiency", "silk_touch", "unbreaking", "mending", "vanishing_curse"),
        *_ARMOR_ENCHANTMENTS,
        *_WEAPON_OF,
    }
)

_NOTHING = "does nothing here"
_UNUSABLE = "can be placed, but not used here"
_UNWIRED = "can be placed, but takes no part in circuits here"
# Patterns of item names, and what a player would miss. The first that matches counts.
_LIMITS = {
    "ominous_bottle": "can be drunk, but starts no raid here",
    ".*_chest_(boat|raft)": "carries one player, but its chest does not open here",
    "cartography_table|loom|beacon|crafter|ender_chest"
    "|flower_pot|jukebox|respawn_anchor|(trial_)?spawner|.*_bed"
    "|decorated_pot|.*copper_golem_statue|bell|chiseled_bookshelf|.*_shelf|vault|beehive|bee_nest"
    "|lodestone|end_portal_frame|dragon_egg|composter|lectern|conduit"
    "|(.*_)?command_block": _UNUSABLE,
    "daylight_detector|target|note_block|(.*_)?sculk_sensor": _UNWIRED,
    ".*_spawn_egg|(.*_)?minecart"
    "|elytra|firework_star|end_crystal|ender_eye"
    "|(writable|written|knowledge)_book"
    "|saddle|lead|name_tag|.*_on_a_stick|.*_harness|(.*_horse|.*_nautilus|wolf)_armor"
    "|armor_stand|painting|(glow_)?item_frame|(.*_)?map|(.*_)?bundle|goat_horn|brush|bone_meal"
    "|music_disc_.*|.*_trim_smithing_template|.*_banner_pattern|(ominous_)?trial_key"
    "|recovery_compass|debug_stick|.*_cushion|.*_sherd": _NOTHING,
}


def shortcomings(stack: ItemStack) -> Iterator[str]:
    """Says each way in which the stack would do less than a player expects."""
    if limit := _limit(stack.item):
        yield f"{stack.item} {limit}"
    elif stack.item in POTION_HOLDERS:
        yield from _of_potion(stack)
    elif stack.item == "firework_rocket" and not stack.firework_colors:
        yield "firework_rocket hurts nobody without a star: give it a colour, such as `dye: red`"
    elif stack.item == "enchanted_book" and not stack.enchantments:
        yield "enchanted_book does nothing without `enchants` or `enchant_levels`"
    elif stack.item == "book" and stack.enchantments:
        yield "an anvil takes enchantments only from an enchanted_book"
    for enchantment, _ in stack.enchantments:
        if enchantment not in ENCHANTMENTS:
            yield f"{enchantment} does nothing here"
        elif not _acts_on(enchantment, stack.item):
            yield f"{enchantment} does nothing on {stack.item}"


def does_nothing(item: str) -> bool:
    return _limit(item) == _NOTHING


def places_an_idle_block(item: str) -> bool:
    return _limit(item) in (_UNUSABLE, _UNWIRED)


def _limit(item: str) -> str | None:
    return next((text for names, text in _LIMITS.items() if re.fullmatch(names, item)), None)


def _of_potion(stack: ItemStack) -> Iterator[str]:
    if stack.potion is None:
        yield f"{stack.item} does nothing without a `potion:`, such as `potion: healing`"
        return
    given = [effect.name for effect in effects.potion_effects(stack.potion)]
    if not given:
        yield f"the potion {stack.potion} has no effect"
    yield from (f"the effect {name} does nothing here" for name in given if name not in EFFECTS)


def _acts_on(enchantment: str, item: str) -> bool:
    if item == "enchanted_book":
        return True
    if enchantment in _ARMOR_ENCHANTMENTS:
        return items.item(item).slot in ARMOR_SLOTS
    if enchantment == "lunge":
        return "spears" in items.item(item).tags
    return _WEAPON_OF.get(enchantment, item) == item
