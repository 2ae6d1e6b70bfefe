"""The items.yml of Ayman-Isam's HungerGames."""

from collections.abc import Iterator
from dataclasses import replace

from hungergames.config import names
from hungergames.core.items import CHEST_SLOTS
from hungergames.loot_import import components, potions
from hungergames.loot_import.loot import MAX_COUNT, Loot, Stack, Table
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import Odds, summed, uniform
from hungergames.loot_import.plugin_common import Tier, tracker, weight_of, weighted

TIERS = {
    "chest-items": Tier("chest", 3, 6, {}),
    "trapped-chest-items": Tier("trapped_chest", 4, 7, {"containers": ["trapped_chest"]}),
    "barrel-items": Tier("barrel", 4, 7, {"containers": ["barrel"]}),
    "supply-drop-items": Tier("supply_drop", 2, 6, {"supply_drop": True}),
}


def tables(root: Node, config: Node) -> Iterator[Table]:
    root.note_other_keys(*TIERS)
    root.note("the plugin puts an entry in a chest at most `weight` times; here it can repeat more")
    for key, section in root.fields().items():
        if tier := TIERS.get(key):
            kind, entries = key.removesuffix("-items"), section.elements()
            low = config.get(f"min-{kind}-content", tier.low).whole(0, CHEST_SLOTS)
            high = config.get(f"max-{kind}-content", tier.high).whole(0, CHEST_SLOTS)
            total_weight = sum(map(weight_of, entries))
            rolls = summed((min(count, total_weight), p) for count, p in uniform(low, high).items())
            loot = weighted([(_item(each), weight_of(each)) for each in entries]).repeated(rolls)
            yield Table(tier.name, loot, section, tier.conditions)


def _item(entry: Node) -> Loot:
    understood = ["type", "amount", "weight", "enchantments"]
    item = entry["type"].known(names.item)
    if item is None:
        return Loot()
    stack = Stack(item)
    if "potion-type" in entry:
        understood += ["potion-type", "level", "extended"]
        stack = replace(stack, potion=_potion(entry))
    entry.note_other_keys(*understood)
    for enchantment in entry.get("enchantments", []).elements():
        stack = components.with_level(stack, enchantment["type"], enchantment["level"])
    if item == "compass":
        stack = tracker(stack, entry)
    counts = _counts(entry.get("amount", 1))
    return Loot.one_of((Loot.of(replace(stack, count=n), entry), p) for n, p in counts.items())


def _counts(amount: Node) -> Odds[int]:
    if not isinstance(amount.value, dict):
        return {amount.whole(0, MAX_COUNT): 1.0}
    low, high = amount["min"].whole(0, MAX_COUNT), amount["max"].whole(0, MAX_COUNT)
    if high > low:
        amount.note(f"ends at {high - 1}, as the plugin never gives `max` itself")
    return uniform(low, high - 1)


def _potion(entry: Node) -> str | None:
    is_strong = entry.get("level", 1).whole(0, 255) > 1
    return potions.variant(entry["potion-type"], is_strong, entry.get("extended", False).flag())
