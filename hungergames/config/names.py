"""Vanilla's ids as admins write them: in any case, with `minecraft:`, or by Bukkit's old names."""

from functools import lru_cache

from hungergames.config.values import one_of, word
from hungergames.vanilla import blocks, effects, enchantments, items, sounds

_BUKKIT_ENCHANTMENTS = {
    "arrow_damage": "power",
    "arrow_fire": "flame",
    "arrow_infinite": "infinity",
    "arrow_knockback": "punch",
    "damage_all": "sharpness",
    "damage_arthropods": "bane_of_arthropods",
    "damage_undead": "smite",
    "dig_speed": "efficiency",
    "durability": "unbreaking",
    "loot_bonus_blocks": "fortune",
    "loot_bonus_mobs": "looting",
    "luck": "luck_of_the_sea",
    "oxygen": "respiration",
    "protection_environmental": "protection",
    "protection_explosions": "blast_protection",
    "protection_fall": "feather_falling",
    "protection_fire": "fire_protection",
    "protection_projectile": "projectile_protection",
    "sweeping": "sweeping_edge",
    "water_worker": "aqua_affinity",
}
_BUKKIT_POTIONS = {
    "instant_damage": "harming",
    "instant_heal": "healing",
    "jump": "leaping",
    "regen": "regeneration",
    "speed": "swiftness",
}
_BUKKIT_EFFECTS = {
    "confusion": "nausea",
    "damage_resistance": "resistance",
    "fast_digging": "haste",
    "harm": "instant_damage",
    "heal": "instant_health",
    "increase_damage": "strength",
    "jump": "jump_boost",
    "slow": "slowness",
    "slow_digging": "mining_fatigue",
}


def item(value: object) -> str:
    return one_of("item", _id(value), items.item_names())


def enchantment(value: object) -> str:
    name = _id(value)
    name = _BUKKIT_ENCHANTMENTS.get(name, name)
    return one_of("enchantment", name, enchantments.enchantment_names())


def potion(value: object) -> str:
    name = _id(value)
    return one_of("potion", _BUKKIT_POTIONS.get(name, name), effects.potion_names())


def power_up_effect(value: object) -> str:
    name = _id(value)
    known = ("glow", "tracker", *effects.effect_names())
    return one_of("effect", _BUKKIT_EFFECTS.get(name, name), known)


@lru_cache(maxsize=1024)
def block_state(value: str) -> blocks.BlockState:
    name, bracket, properties = word(value).partition("[")
    known = one_of("block", _id(name), blocks.block_names())
    return blocks.state(known + bracket + properties)


def effect(value: object) -> str:
    name = _id(value)
    return one_of("effect", _BUKKIT_EFFECTS.get(name, name), effects.effect_names())


def sound(value: str) -> str:
    return one_of("sound", value.removeprefix("minecraft:"), sounds.sound_names())


def block_or_tag(value: object) -> str:
    written = word(value)
    name = "#" + _id(written[1:]) if written.startswith("#") else _id(written)
    if name in blocks.block_names():
        return name
    tags = (f"#{tag}" for tag in blocks.tag_names())
    return one_of("block or tag", name, (*blocks.block_names(), *tags))


def _id(value: object) -> str:
    return word(value).lower().removeprefix("minecraft:")
