"""Values and item stacks, written as commands take them."""

import json
from dataclasses import replace

from hungergames.core.items import ItemStack
from hungergames.core.text import Text
from hungergames.protocol.components import component

POWER_UP_ITEM = "echo_shard"  # it has no use of its own, and is dressed as the configured item
MAX_ITEM_BYTES = 950  # leaves room for the rest of a command in one RCON packet


def snbt(value: object) -> str:
    """JSON is valid SNBT from 1.21.5, escapes included."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def item_text(stack: ItemStack) -> str:
    """With its count. Lore, and then the name, are left off if they would not fit."""
    forms = (stack, replace(stack, lore=()), replace(stack, lore=(), name=None))
    texts = [f"{_described(form)} {stack.count}" for form in forms]
    return next((text for text in texts if len(text.encode()) <= MAX_ITEM_BYTES), texts[-1])


def _described(stack: ItemStack) -> str:
    is_book = stack.item == "enchanted_book"
    mark = {"hungergames": True, **({"power_up": stack.power_up} if stack.power_up else {})}
    components = {
        "custom_data": mark,  # by which loot is told from a player's own things
        "custom_name": stack.name and _upright(stack.name),
        "lore": [_upright(line) for line in stack.lore],
        "stored_enchantments" if is_book else "enchantments": dict(stack.enchantments),
        "damage": stack.damage,
        "max_damage": stack.max_damage,
        "potion_contents": stack.potion and {"potion": stack.potion},
        "item_model": stack.power_up and stack.item,
        "enchantment_glint_override": bool(stack.power_up),
    }
    present: dict[str, object] = {key: value for key, value in components.items() if value}
    if stack.unbreakable:
        present["unbreakable"] = {}
    if stack.dye is not None:
        present["dyed_color"] = stack.dye
    given = ",".join(f"{key}={snbt(value)}" for key, value in present.items())
    return f"{POWER_UP_ITEM if stack.power_up else stack.item}[{given}]"


def _upright(text: Text) -> object:
    return {"italic": False, **component(text)}
