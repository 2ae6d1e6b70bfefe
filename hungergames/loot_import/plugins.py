"""The items.yml of two Bukkit plugins named HungerGames: ShaneBeeStudios' and Ayman-Isam's."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hungergames.config import names
from hungergames.config.document import read
from hungergames.config.loot import CONTAINERS
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.loot_import import components, styles
from hungergames.loot_import.odds import MAX_COUNT, MAX_WEIGHT, Loot, Odds, Table, summed, uniform
from hungergames.loot_import.source import Node, Run
from hungergames.vanilla import effects


class _Tier(NamedTuple):
    name: str
    low: int  # the plugin's default for the stacks in a chest
    high: int
    conditions: Mapping[str, object]


_SHANEBEE = {
    "regular": _Tier("regular", 3, 7, {}),
    "bonus": _Tier("bonus", 1, 5, {"containers": ["barrel", "trapped_chest"]}),
    "chest-drop": _Tier("chest_drop", 1, 5, {"supply_drop": True}),
}
_AYMAN = {
    "chest-items": _Tier("chest", 3, 6, {}),
    "trapped-chest-items": _Tier("trapped_chest", 4, 7, {"containers": ["trapped_chest"]}),
    "barrel-items": _Tier("barrel", 4, 7, {"containers": ["barrel"]}),
    "supply-drop-items": _Tier("supply_drop", 2, 6, {"supply_drop": True}),
}


def read_tables(path: Path, run: Run) -> list[Table]:
    root = _parsed(path, run)
    is_shanebee = any(tier in root.get("items", {}) for tier in _SHANEBEE)
    if not is_shanebee and not any(tier in root for tier in _AYMAN):
        root.fail(
            "is not a loot file that can be imported: expected vanilla's JSON (named .json), "
            "`items:` with `regular:` under it (ShaneBeeStudios' HungerGames 5), "
            "or `chest-items:` (Ayman-Isam's HungerGames)"
        )
    config = _parsed(path.with_name("config.yml"), run)
    if config.value:
        root.note("`rolls` come from the config.yml beside it")
    else:
        root.note("`rolls` are the plugin's defaults; put its config.yml beside it to use yours")
    return list((_shanebee if is_shanebee else _ayman)(root, config))


def _shanebee(root: Node, config: Node) -> Iterator[Table]:
    root.note_other_keys("items")
    root["items"].note_other_keys(*_SHANEBEE)
    for key, section in root["items"].fields().items():
        if tier := _SHANEBEE.get(key):
            settings = config.get("chests", {}).get(key, {})
            low = settings.get("min-content", tier.low).whole(0, CHEST_SLOTS)
            high = settings.get("max-content", tier.high).whole(1, CHEST_SLOTS)
            # It draws from 1 to the maximum, then raises that to the minimum.
            rolls = summed((max(count, low), p) for count, p in uniform(1, high).items())
            loot = _weighted(list(section.fields().values()), _shanebee_item).repeated(rolls)
            conditions = tier.conditions
            if "block-types" in settings:
                conditions = _containers(settings["block-types"])
            yield Table(tier.name, loot, section, conditions)


def _shanebee_item(entry: Node) -> Loot:
    entry.note_other_keys(
        *("id", "count", "weight", "custom_name", "item_name", "lore"),
        *("enchantments", "potion", "potion_effects", "nbt"),
    )
    item = entry["id"].known(names.item)
    if item is None:
        return Loot()
    lore = map(styles.from_mini_message, entry.get("lore", []).elements())
    stack = ItemStack(
        item, entry.get("count", 1).whole(0, MAX_COUNT), lore=styles.lore(lore, entry)
    )
    if "custom_name" in entry or "item_name" in entry:
        name = styles.from_mini_message(entry.either("custom_name", "item_name"))
        stack = replace(stack, name=name)
    stack = components.with_levels(stack, entry.get("enchantments", {}))
    if "potion_effects" in entry:
        stack = replace(stack, potion=_nearest_potion(entry["potion_effects"]))
    elif "potion" in entry:
        stack = replace(stack, potion=entry["potion"].known(names.potion))
    stack = components.with_data(stack, entry.get("nbt", {}))
    if item == "compass" or (item == "stick" and str(stack.name).startswith("TrackingStick")):
        stack = _tracker(stack, entry)
    return Loot.of(stack, entry)


def _nearest_potion(custom: Node) -> str | None:
    """The vanilla potion that is most like the first of the custom effects."""
    wanted = [
        effects.Effect(
            name.lower().removeprefix("minecraft:"),
            effect.get("amplifier", 0).whole(0, 255),
            effect.get("duration", 300).whole(-1, MAX_WEIGHT),
        )
        for name, effect in custom.fields().items()
    ]
    for effect in custom.fields().values():
        effect.note_other_keys("amplifier", "duration")
    singles = {
        potion: its_effects[0]
        for potion in effects.potion_names()
        if len(its_effects := effects.potion_effects(potion)) == 1
    }
    for goal in wanted:
        if alike := [(potion, each) for potion, each in singles.items() if each.name == goal.name]:
            potion, given = min(
                alike,
                key=lambda pair: (
                    abs(pair[1].amplifier - goal.amplifier),
                    abs(pair[1].ticks - goal.ticks),
                ),
            )
            if wanted != [given]:
                was = " and ".join(map(_in_words, wanted))
                custom.note(f"{was} becomes the nearest potion, {potion}: {_in_words(given)}")
            return potion
    custom.note("is left out: no vanilla potion has any of these effects")
    return None


def _in_words(effect: effects.Effect) -> str:
    return f"{effect.name} {effect.amplifier + 1} for {effect.ticks / 20:g}s"


def _containers(blocks: Node) -> Mapping[str, object]:
    for block in blocks.elements():
        if block.id() not in CONTAINERS:
            block.note(f"is left out: only {', '.join(CONTAINERS)} hold loot here")
    kept = [block.id() for block in blocks.elements() if block.id() in CONTAINERS]
    return {"containers": kept} if kept else {}


def _ayman(root: Node, config: Node) -> Iterator[Table]:
    root.note_other_keys(*_AYMAN)
    root.note("the plugin puts an entry in a chest at most `weight` times; here it can repeat more")
    for key, section in root.fields().items():
        if tier := _AYMAN.get(key):
            kind, entries = key.removesuffix("-items"), section.elements()
            low = config.get(f"min-{kind}-content", tier.low).whole(0, CHEST_SLOTS)
            high = config.get(f"max-{kind}-content", tier.high).whole(0, CHEST_SLOTS)
            in_deck = sum(map(_weight, entries))
            rolls = summed((min(count, in_deck), p) for count, p in uniform(low, high).items())
            loot = _weighted(entries, _ayman_item).repeated(rolls)
            yield Table(tier.name, loot, section, tier.conditions)


def _ayman_item(entry: Node) -> Loot:
    understood = ["type", "amount", "weight", "enchantments"]
    item = entry["type"].known(names.item)
    if item is None:
        return Loot()
    stack = ItemStack(item)
    if "potion-type" in entry:
        understood += ["potion-type", "level", "extended"]
        stack = replace(stack, potion=_ayman_potion(entry))
    entry.note_other_keys(*understood)
    for enchantment in entry.get("enchantments", []).elements():
        stack = components.with_level(stack, enchantment["type"], enchantment["level"])
    if item == "compass":
        stack = _tracker(stack, entry)
    counts = _ayman_counts(entry.get("amount", 1))
    return Loot.one_of((Loot.of(replace(stack, count=n), entry), p) for n, p in counts.items())


def _ayman_counts(amount: Node) -> Odds[int]:
    if not isinstance(amount.value, dict):
        return {amount.whole(0, MAX_COUNT): 1.0}
    low, high = amount["min"].whole(0, MAX_COUNT), amount["max"].whole(0, MAX_COUNT)
    if high > low:
        amount.note(f"ends at {high - 1}, as the plugin never gives `max` itself")
    return uniform(low, high - 1)


def _ayman_potion(entry: Node) -> str | None:
    potion = entry["potion-type"].known(names.potion)
    is_strong = entry.get("level", 1).whole(0, 255) > 1
    prefix = "strong_" if is_strong else "long_" if entry.get("extended", False).flag() else ""
    if potion and prefix + potion not in effects.potion_names():
        entry.note(f"there is no potion {prefix}{potion}, so it becomes {potion}")
        return potion
    return potion and prefix + potion


def _tracker(stack: ItemStack, entry: Node) -> ItemStack:
    entry.note(f"this {stack.item} is for finding players, so it becomes the `tracker` power-up")
    return ItemStack("compass", stack.count, power_up="tracker")


def _weighted(entries: list[Node], read_entry: Callable[[Node], Loot]) -> Loot:
    total = sum(map(_weight, entries)) or 1
    return Loot.one_of((read_entry(entry), _weight(entry) / total) for entry in entries)


def _weight(entry: Node) -> int:
    return entry.get("weight", 1).whole(0, MAX_WEIGHT)


def _parsed(path: Path, run: Run) -> Node:
    document = read(path, str(path))
    return Node(document.data, document, run)
