"""What /give is to give: an item with the keys of a loot entry, or with vanilla's components."""

import re
from collections.abc import Iterator, Mapping
from random import Random

from hungergames.commands.arguments import whole_number
from hungergames.config import names
from hungergames.config.loot import entry_from
from hungergames.config.values import Known
from hungergames.core.items import ItemStack
from hungergames.core.text import Refused
from hungergames.plugins.configuration import Configuration
from hungergames.vanilla.effects import potion_names
from hungergames.vanilla.enchantments import enchantment_names, max_level
from hungergames.vanilla.items import item, item_names

MAX_COUNT = 36 * 64
MOST_STACKS = 100  # as in vanilla: what does not fit falls to the ground, a stack at a time
POWER_UP = "power_up:"
KEYS = ("potion", "dye", "wear", "uses", "unbreakable", "enchant_levels", "name")
# Vanilla's components, by the keys that they stand for.
COMPONENTS = {"potion_contents": "potion", "damage": "wear", "max_damage": "uses"}
COMPONENTS |= {"custom_name": "name", "unbreakable": "unbreakable"}

_QUOTED = r""""[^"]*"|'[^']*'"""
_EXTRA = re.compile(rf"""[\s,]*([\w:]+)(?:\s*=\s*(\{{[^{{}}]*\}}|{_QUOTED}|[^\s,]+))?[\s,]*""")
_PAIR = re.compile(r"""\s*["']?([\w:]+?)["']?\s*:\s*["']?([\w:]+)["']?\s*""")


def parse(text: str, settings: Configuration, random: Random) -> tuple[ItemStack, int]:
    """`ITEM [COUNT] [KEY=VALUE...]`, or `ITEM[COMPONENTS] [COUNT]`. Returns one, and how many."""
    match = re.fullmatch(r"([^\s\[]+)(?:\[(.*)\])?(?: +(-?[0-9][^\s=]*))?(?: +(.*))?", text)
    if not match:
        raise Refused("command.bad_gift", text=text)
    name, components, count, extras = match.groups()
    fields = _item(name, settings) | _fields(f"{components or ''} {extras or ''}".strip())
    known = Known(items=_plugin_items(settings))
    try:
        stack = entry_from(fields, settings.loot.power_ups, known).draw(random)
    except ValueError as problem:
        raise Refused("command.cannot_give", problem=str(problem)) from None
    assert stack is not None
    most = min(MOST_STACKS * item(stack.item).max_stack, MAX_COUNT)
    return stack, whole_number("COUNT", 1, most).parse(count or "1")


def item_choices(settings: Configuration) -> Iterator[str]:
    yield from (*item_names(), *_plugin_items(settings))
    yield from (POWER_UP + name for name in settings.loot.power_ups)


def extra_choices() -> Iterator[str]:
    yield from (f"{name}={max_level(name)}" for name in enchantment_names())
    yield from (f"potion={name}" for name in potion_names())
    yield from (key if key == "unbreakable" else f"{key}=" for key in KEYS[1:])


def _item(text: str, settings: Configuration) -> dict[str, object]:
    """A power-up needs its prefix only where an item has the same name."""
    name = text.lower().removeprefix("minecraft:")
    if name in item_names() or name in _plugin_items(settings):
        return {"item": name}
    if name.removeprefix(POWER_UP) in settings.loot.power_ups:
        return {"power_up": name.removeprefix(POWER_UP)}
    raise Refused("command.unknown_item", item=text)


def _fields(text: str) -> dict[str, object]:
    fields, enchants, at = dict[str, object](), dict[str, str](), 0
    while at < len(text):
        if not (match := _EXTRA.match(text, at)):
            raise Refused("command.bad_gift", text=text[at:])
        at, key, value = match.end(), match[1].lower().removeprefix("minecraft:"), match[2]
        key = COMPONENTS.get(key, key)
        if key in ("enchantments", "stored_enchantments"):
            enchants |= _pairs(value or "")
        elif key == "unbreakable" and value in (None, "{}"):
            fields[key] = True
        elif key == "potion" and value and value.startswith("{"):
            fields[key] = _pairs(value).get("potion", value)
        elif key in KEYS and value:
            fields[key] = value[1:-1] if re.fullmatch(_QUOTED, value) else value
        else:
            enchants[_enchantment(key)] = value or "1"
    return fields | ({"enchants": enchants} if enchants else {})


def _pairs(compound: str) -> dict[str, str]:
    parts = compound.lower().replace("minecraft:", "").strip("{}").split(",")
    pairs = [_PAIR.fullmatch(part) for part in parts]
    if not all(pairs):
        raise Refused("command.bad_gift", text=compound)
    return {pair[1]: pair[2] for pair in pairs if pair}


def _enchantment(key: str) -> str:
    try:
        return names.enchantment(key)
    except ValueError:
        raise Refused("command.bad_extra", text=key, keys=", ".join(KEYS)) from None


def _plugin_items(settings: Configuration) -> Mapping[str, ItemStack]:
    plugins = settings.plugins.values()
    return {id: item.stack for each in plugins for id, item in each.parts.items.items()}
