"""ShaneBeeStudios' HungerGames: an item is keys since version 5, and one line before that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hungergames.config import item_values, names
from hungergames.config.loot import CONTAINERS
from hungergames.config.values import is_nothing
from hungergames.core.items import CHEST_SLOTS
from hungergames.loot_import import components, materials, potions, styles
from hungergames.loot_import.loot import MAX_COUNT, MAX_WEIGHT, Kit, Loot, Stack, Table
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import Odds, summed, uniform
from hungergames.loot_import.plugin_common import Tier, permission, tracker, weight_of, weighted

_BONUS = Tier("bonus", 1, 5, {"containers": ["barrel", "trapped_chest"]})
TIERS = {
    "regular": Tier("regular", 3, 7, {}),
    "bonus": _BONUS,
    "chest-drop": Tier("chest_drop", 1, 5, {"supply_drop": True}),
}
_OLD_TIERS = {"items": Tier("regular", 1, 5, {}), "bonus": _BONUS}
_ARMOR = ("helmet", "chestplate", "leggings", "boots")
_DATA_KEYS = ("max_damage", "damage", "dyed_color")


def tables(root: Node, config: Node) -> Iterator[Table]:
    root.note_other_keys("items")
    root["items"].note_other_keys(*TIERS)
    for key, section in root["items"].fields().items():
        if tier := TIERS.get(key):
            settings = config.get("chests", {}).get(key, {})
            rolls = _rolls(
                settings.get("min-content", tier.low), settings.get("max-content", tier.high)
            )
            pool = weighted([(_item(each), weight_of(each)) for each in section.fields().values()])
            conditions = tier.conditions
            if "block-types" in settings:
                conditions = _containers(settings["block-types"])
            yield Table(tier.name, pool.repeated(rolls), section, conditions)


def old_tables(root: Node, config: Node) -> Iterator[Table]:
    root.note_other_keys(*_OLD_TIERS)
    sections = {key: node for key, node in root.fields().items() if key in _OLD_TIERS}
    is_old = _has_old_names([line for each in sections.values() for line in each.elements()])
    settings, drops = config.get("settings", {}), config.get("random-chest", {})
    for key, section in sections.items():
        tier, kind = _OLD_TIERS[key], "bonus-chestcontent" if key == "bonus" else "chestcontent"
        rolls = _rolls(
            settings.get(f"min-{kind}", tier.low), settings.get(f"max-{kind}", tier.high)
        )
        pool = weighted([_line(each, is_old) for each in section.elements()])
        conditions = tier.conditions
        if key == "bonus" and "bonus-block-types" in settings:
            conditions = _containers(settings["bonus-block-types"])
        yield Table(tier.name, pool.repeated(rolls), section, conditions)
        if key == "items" and drops.get("enabled", False).flag():
            rolls = _rolls(drops.holding(1), drops.get("max-chestcontent", 9))
            yield Table("chest_drop", pool.repeated(rolls), section, {"supply_drop": True})


def kit(name: str, node: Node) -> Kit:
    node.note_other_keys("permission", "items", *_ARMOR, "potion_effects", "potion-effects")
    for key in ("potion_effects", "potion-effects"):
        if node.get(key, []).value:
            node[key].note("is not carried over: a kit here is items alone")
    listed = node.get("items", [])
    pieces = [piece for key in _ARMOR for piece in node.get(key, []).elements() if piece.value]
    is_keys = any(isinstance(each.value, dict) for each in (listed, *pieces))
    if is_keys:
        items = [_item(each) for each in (*pieces, *listed.fields().values())]
    else:
        lines = pieces + listed.elements()
        is_old = _has_old_names(lines)
        items = [_line(each, is_old)[0] for each in lines]
    needed = node.get("permission", "none")
    if is_nothing(needed.value) or needed.id() == "none":
        return Kit(name, items, node)
    return Kit(name, items, node, permission("hungergames.kit.kits." * is_keys + needed.id(), node))


def _rolls(least: Node, most: Node) -> Odds[int]:
    """It draws from 1 to the maximum, then raises that to the minimum."""
    low, high = least.whole(0, CHEST_SLOTS), most.whole(1, CHEST_SLOTS)
    return summed((max(count, low), p) for count, p in uniform(1, high).items())


def _containers(blocks: Node) -> Mapping[str, object]:
    for block in blocks.elements():
        if block.id() not in CONTAINERS:
            block.note(f"is left out: only {', '.join(CONTAINERS)} hold loot here")
    kept = [block.id() for block in blocks.elements() if block.id() in CONTAINERS]
    return {"containers": kept} if kept else {}


def _item(entry: Node) -> Loot:
    entry.note_other_keys(
        *("id", "count", "weight", "custom_name", "item_name", "lore"),
        *("enchantments", "potion", "potion_effects", "nbt", *_DATA_KEYS),
    )
    item = entry["id"].known(names.item)
    if item is None:
        return Loot()
    lore = map(styles.from_mini_message, entry.get("lore", []).elements())
    stack = Stack(item, entry.get("count", 1).whole(0, MAX_COUNT), lore=styles.lore(lore, entry))
    if "custom_name" in entry or "item_name" in entry:
        name = styles.from_mini_message(entry.either("custom_name", "item_name"))
        stack = replace(stack, name=name)
    stack = components.with_levels(stack, entry.get("enchantments", {}))
    if "potion_effects" in entry:
        stack = replace(stack, potion=_custom_potion(entry["potion_effects"]))
    elif "potion" in entry:
        stack = replace(stack, potion=entry["potion"].known(names.potion))
    data = {key: entry[key].value for key in _DATA_KEYS if key in entry}
    stack = components.with_data(stack, entry.holding(data))
    return _loot(components.with_data(stack, entry.get("nbt", {})), entry)


def _custom_potion(custom: Node) -> str | None:
    wanted = []
    for name, each in custom.fields().items():
        each.note_other_keys("amplifier", "duration")
        amplifier, ticks = each.get("amplifier", 0), each.get("duration", 300)
        wanted += potions.effect(each.holding(name), amplifier, ticks)
    return potions.nearest(wanted, custom)


def _has_old_names(lines: list[Node]) -> bool:
    return materials.are_old(each.id().partition(" ")[0].partition(":")[0] for each in lines)


def _line(line: Node, is_old: bool) -> tuple[Loot, int]:
    """`MATERIAL [AMOUNT] [KEY:VALUE]...`, and its weight."""
    if not line.text().strip():
        return Loot(), 0
    first, *words = line.text().split()
    count = line.holding(words.pop(0)).whole(0, MAX_COUNT) if words and words[0].isdecimal() else 1
    pairs = [(key, line.holding(value)) for key, _, value in (w.partition(":") for w in words)]
    weights = [value.whole(0, MAX_WEIGHT) for key, value in pairs if key == "x"]
    material, _, variant = first.lower().removeprefix("minecraft:").partition(":")
    if variant and not variant.isdecimal():  # in older versions, as in POTION:SPEED:3600:1
        pairs.insert(0, ("potion-type", line.holding(variant)))
    data = line.holding(variant).whole(0, 32767) if variant.isdecimal() else 0
    stack = materials.stack(line.holding(material), count, data, is_old)
    for key, value in pairs:
        stack = stack and _with_word(stack, key, value)
    return _loot(stack, line) if stack else Loot(), sum(weights or [1])


def _with_word(stack: Stack, key: str, value: Node) -> Stack:
    parts = [value.holding(each) for each in value.text().split(":")]
    match key:
        case "enchant":
            return materials.enchanted(stack, value)
        case "name":
            return replace(
                stack, name=styles.from_codes(value.holding(value.text().replace("_", " ")))
            )
        case "lore":
            lines = (
                styles.from_codes(each.holding(each.text().replace("_", " "))) for each in parts
            )
            return replace(stack, lore=styles.lore(lines, value))
        case "color":
            is_number = value.id().isdecimal()
            color = value.holding(f"#{value.whole(0, 0xFFFFFF):06x}") if is_number else value
            return replace(stack, dye=color.known(item_values.dye))
        case "potion" | "potion-type":
            return replace(stack, potion=_potion_of_line(value) or stack.potion)
        case "potion-base":
            is_strong, is_long = ([each.flag() for each in parts[1:]] + [False, False])[:2]
            return replace(stack, potion=potions.variant(parts[0], is_strong, is_long))
        case "data":
            return components.with_data(stack, value.holding(value.text().replace("~", " ")))
    if key.isdecimal() and key != "1":
        value.note(f"the amount {key} does not follow the item's name, so the plugin ignores it")
    elif key not in ("x", "1"):
        value.note(f"`{key}` is not carried over")
    return stack


def _potion_of_line(written: Node) -> str | None:
    wanted = []
    for each in written.text().split(";"):
        if each.count(":") != 2:
            written.fail(f"expected EFFECT:TICKS:AMPLIFIER, such as SPEED:3600:1, not {each}")
        kind, ticks, amplifier = map(written.holding, each.split(":"))
        wanted += potions.effect(kind, amplifier, ticks)
    return potions.nearest(wanted, written)


def _loot(stack: Stack, entry: Node) -> Loot:
    is_stick = stack.item == "stick" and str(stack.name).startswith("TrackingStick")
    return Loot.of(tracker(stack, entry) if is_stick or stack.item == "compass" else stack, entry)
