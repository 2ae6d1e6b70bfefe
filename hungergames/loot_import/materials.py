"""Items and enchantments as Bukkit plugins name them, before and after Minecraft 1.13."""

from collections.abc import Iterable
from functools import cache

from hungergames.config import names
from hungergames.loot_import import components
from hungergames.loot_import.loot import Stack
from hungergames.loot_import.node import Node
from hungergames.maps import renames
from hungergames.maps.importing import legacy
from hungergames.vanilla import enchantments

# The numeric ids of the materials that Bukkit did not name as Minecraft 1.12 did.
_OLD_MATERIALS = {
    "wood": 5, "note_block": 25, "powered_rail": 27, "piston_sticky_base": 29,
    "dead_bush": 32, "piston_base": 33, "red_rose": 38, "step": 44, "brick": 45,
    "wood_stairs": 53, "workbench": 58, "soil": 60, "rails": 66, "cobblestone_stairs": 67,
    "stone_plate": 70, "wood_plate": 72, "redstone_torch_on": 76, "snow": 78,
    "snow_block": 80, "jack_o_lantern": 91, "trap_door": 96, "monster_eggs": 97,
    "smooth_brick": 98, "huge_mushroom_1": 99, "huge_mushroom_2": 100, "iron_fence": 101,
    "thin_glass": 102, "smooth_stairs": 109, "mycel": 110, "water_lily": 111,
    "nether_fence": 113, "enchantment_table": 116, "ender_portal_frame": 120,
    "ender_stone": 121, "redstone_lamp_off": 123, "wood_step": 126,
    "spruce_wood_stairs": 134, "birch_wood_stairs": 135, "jungle_wood_stairs": 136,
    "command": 137, "cobble_wall": 139, "wood_button": 143, "gold_plate": 147,
    "iron_plate": 148, "stained_clay": 159, "leaves_2": 161, "log_2": 162,
    "slime_block": 165, "hard_clay": 172, "iron_spade": 256, "wood_sword": 268,
    "wood_spade": 269, "wood_pickaxe": 270, "wood_axe": 271, "stone_spade": 273,
    "diamond_spade": 277, "mushroom_soup": 282, "gold_sword": 283, "gold_spade": 284,
    "gold_pickaxe": 285, "gold_axe": 286, "sulphur": 289, "wood_hoe": 290, "gold_hoe": 294,
    "seeds": 295, "gold_helmet": 314, "gold_chestplate": 315, "gold_leggings": 316,
    "gold_boots": 317, "pork": 319, "grilled_pork": 320, "wood_door": 324, "snow_ball": 332,
    "clay_brick": 336, "sugar_cane": 338, "storage_minecart": 342, "powered_minecart": 343,
    "watch": 347, "raw_fish": 349, "ink_sack": 351, "diode": 356, "map": 358, "raw_beef": 363,
    "raw_chicken": 365, "nether_stalk": 372, "brewing_stand_item": 379,
    "cauldron_item": 380, "eye_of_ender": 381, "exp_bottle": 384, "fireball": 385,
    "book_and_quill": 386, "flower_pot_item": 390, "carrot_item": 391, "potato_item": 392,
    "empty_map": 395, "skull_item": 397, "carrot_stick": 398, "firework": 401,
    "redstone_comparator": 404, "nether_brick_item": 405, "explosive_minecart": 407,
    "iron_barding": 417, "gold_barding": 418, "diamond_barding": 419, "leash": 420,
    "spruce_door_item": 427, "birch_door_item": 428, "jungle_door_item": 429,
    "acacia_door_item": 430, "dark_oak_door_item": 431, "dragons_breath": 437,
    "boat_spruce": 444, "boat_birch": 445, "boat_jungle": 446, "boat_acacia": 447,
    "boat_dark_oak": 448, "totem": 449, "gold_record": 2256, "green_record": 2257,
    "record_3": 2258, "record_4": 2259, "record_5": 2260, "record_6": 2261, "record_7": 2262,
    "record_8": 2263, "record_9": 2264, "record_10": 2265, "record_12": 2267,
}  # fmt: skip
_SHORT_ENCHANTMENTS = {
    "prot": "protection", "fireprot": "fire_protection", "blastprot": "blast_protection",
    "projectileprot": "projectile_protection", "featherfall": "feather_falling",
    "dmg": "sharpness", "fire": "fire_aspect", "loot": "looting", "fort": "fortune",
}  # fmt: skip


def stack(material: Node, count: int, data: int = 0, is_old: bool = False) -> Stack | None:
    """`data` is wear, or before 1.13 a variant. `is_old` picks between two meanings."""
    name = _name(material.id())
    if name in ("air", "0"):
        return None
    old, new = _old_item(name, data), renames.item(name, renames.NEWEST)
    item = (old or new) if is_old or data else (new or old)
    if item := item or material.known(names.item):
        potion = None
        if item == "potion" and (data or is_old):
            item, potion = legacy.potion(data)
        return components.worn(Stack(item, count, potion=potion), data)
    return None


def are_old(materials: Iterable[str]) -> bool:
    """Whether any can only be from before 1.13, when MELON was a slice."""
    found = map(_name, materials)
    return any(_old_item(each, 0) and not renames.item(each, renames.NEWEST) for each in found)


def enchanted(stack: Stack, written: Node) -> Stack:
    """From `name:level`, where the name may be short or without underscores."""
    name, _, level = written.id().partition(":")
    name = _SHORT_ENCHANTMENTS.get(name) or _without_underscores().get(name, name)
    return components.with_level(stack, written.holding(name), written.holding(level or 1))


def _name(written: str) -> str:
    return "_".join(written.lower().split()).removeprefix("legacy_")


def _old_item(name: str, data: int) -> str | None:
    is_number = name.isdecimal() and len(name) < 9
    return legacy.item(int(name) if is_number else _OLD_MATERIALS.get(name, name), data)


@cache
def _without_underscores() -> dict[str, str]:
    return {name.replace("_", ""): name for name in enchantments.enchantment_names()}
