"""An item's data: the components of 1.20.5 and later, and the NBT tags before them."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace

from hungergames.config import names
from hungergames.config.item_values import MOST_USES, Wear
from hungergames.loot_import import potions, styles
from hungergames.loot_import.loot import MAX_WEIGHT, Stack
from hungergames.loot_import.node import Node
from hungergames.maps.importing import legacy

MAX_LEVEL = 255

_SNBT_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<=\[)[BIL];|,(?=\s*[\]}])"""
    r"|(?P<number>-?[\d.]+)[bslfd]?(?![\w.+-])|(?P<word>[\w.+-]+)",
    re.IGNORECASE | re.DOTALL,
)


def with_data(stack: Stack, data: Node) -> Stack:
    """`data` is a mapping, or SNBT for one."""
    if isinstance(data.value, str):
        data = data.holding(from_snbt(data) or {})
    for key, node in data.fields().items():
        match key.removeprefix("minecraft:"):
            case "display":
                stack = with_data(stack, node)
            case "custom_name" | "Name":
                stack = replace(stack, name=styles.from_item_data(node))
            case "item_name":
                stack = replace(stack, name=stack.name or styles.from_item_data(node))
            case "lore" | "Lore":
                lines = map(styles.from_item_data, node.elements())
                stack = replace(stack, lore=styles.lore(lines, node))
            case "enchantments" | "stored_enchantments":
                is_wrapped = "levels" in node  # until 1.21.5
                stack = with_levels(stack, node["levels"] if is_wrapped else node)
            case "Enchantments" | "StoredEnchantments" | "ench":
                for each in node.elements():
                    number = each["id"].id()  # until 1.13
                    name = legacy.enchantment(int(number)) if number.isdecimal() else number
                    stack = with_level(stack, each["id"].holding(name or number), each["lvl"])
            case "potion_contents" if isinstance(node.value, dict):
                stack = with_data(stack, node)
            case "potion_contents" | "potion" | "Potion":
                stack = replace(stack, potion=node.known(names.potion))
            case "custom_effects" | "custom_potion_effects" | "CustomPotionEffects":
                stack = with_effects(stack, node)
            case "damage" | "Damage":
                stack = worn(stack, node.whole(0, MAX_WEIGHT))
            case "max_damage":
                stack = replace(stack, max_damage=min(node.whole(1, MAX_WEIGHT), MOST_USES))
            case "unbreakable":
                stack = replace(stack, unbreakable=True)
            case "Unbreakable":
                stack = replace(stack, unbreakable=node.id() not in ("0", "false"))
            case "dyed_color" | "color":
                stack = replace(stack, dye=_color(node))
            case _:
                node.note(f"is not carried over to {stack.item}")
    return stack


def from_snbt(node: Node) -> object:
    """None, with a note, if it is not valid."""
    try:
        return json.loads(_SNBT_TOKEN.sub(_as_json, node.text()))
    except json.JSONDecodeError:
        node.note("is not valid SNBT, and is left out")
        return None


def worn(stack: Stack, points: int) -> Stack:
    return replace(stack, wear=Wear(points, points) if points else None)


def with_effects(stack: Stack, listed: Node) -> Stack:
    wanted = []
    for each in listed.elements():
        keys = {key.lower(): node for key, node in each.fields().items()}
        kind = keys.get("effect") or keys.get("id") or each["id"]
        amplifier, ticks = (keys.get(key, each.holding(0)) for key in ("amplifier", "duration"))
        wanted += potions.effect(kind, amplifier, ticks)
    return replace(stack, potion=potions.nearest(wanted, listed) or stack.potion)


def with_levels(stack: Stack, levels: Node) -> Stack:
    for name, level in levels.fields().items():
        stack = with_level(stack, level.holding(name), level)
    return stack


def with_level(stack: Stack, enchantment: Node, level: Node) -> Stack:
    name = enchantment.known(names.enchantment)
    number = level.whole(0, 32767)
    if number > MAX_LEVEL:
        level.note(f"becomes {MAX_LEVEL}, the highest level")
    return enchanted(stack, {name: number}) if name else stack


def enchanted(stack: Stack, levels: Mapping[str, int]) -> Stack:
    merged = sorted({**dict(stack.enchantments), **levels}.items())
    kept = tuple((name, min(level, MAX_LEVEL)) for name, level in merged if level > 0)
    return replace(stack, enchantments=kept)


def _color(node: Node) -> int:
    if isinstance(node.value, list):
        parts = [round(255 * each.number(0, 1)) for each in node.elements()]
        return int.from_bytes(parts[-3:])
    return (node["rgb"] if isinstance(node.value, dict) else node).whole(
        -MAX_WEIGHT, MAX_WEIGHT
    ) & 0xFFFFFF


def _as_json(token: re.Match[str]) -> str:
    if token["quoted"]:
        return json.dumps(re.sub(r"""\\([\\'"])""", r"\1", token["quoted"][1:-1]))
    scalar = token["number"] or token["word"]
    return json.dumps(scalar) if scalar else ""
