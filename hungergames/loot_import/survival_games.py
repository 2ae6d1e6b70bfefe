"""The chest.yml and kits.yml of ThunderGemios10's Survival-Games."""

from dataclasses import replace
from itertools import pairwise, takewhile

from hungergames.core.items import CHEST_SLOTS
from hungergames.loot_import import materials, styles
from hungergames.loot_import.loot import MAX_COUNT, MAX_WEIGHT, Kit, Loot, Table
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import Odds, summed
from hungergames.loot_import.plugin_common import permission, weighted

_LEVELS = [f"lvl{number}" for number in range(1, 17)]


def table(root: Node) -> Table:
    """A chest's level rises at random, and then each item's rises from there in the same way."""
    root.note_other_keys("chest", "version")
    chest = root["chest"]
    chest.note_other_keys("ratio", "min", "max", "maxincrease", *_LEVELS)
    levels = list(takewhile(bool, (chest.get(key, []).elements() for key in _LEVELS)))
    for key in _LEVELS[len(levels) :]:
        if chest.get(key, []).elements():
            chest[key].note(f"is left out: the plugin stops at the empty {_LEVELS[len(levels)]}")
    for before, line in (pair for lines in levels for pair in pairwise(lines)):
        if line.id().isdecimal() and line.line == before.line and "," not in before.id():
            line.fail("is a number alone; in brackets, put quotes round each entry: ['BREAD,3']")
    if not levels:
        return Table("default", Loot(), chest)
    ratio = chest.get("ratio", 2).whole(1, MAX_WEIGHT)
    increase = chest.get("maxincrease", 5).whole(0, MAX_WEIGHT)

    def risen(level: int) -> Odds[int]:
        top = min(level + increase, len(levels) - 1)
        stops = {each: (1 - 1 / ratio) / ratio ** (each - level) for each in range(level, top)}
        return stops | {top: 1 / ratio ** (top - level)}

    odds = summed((level, p * q) for own, p in risen(0).items() for level, q in risen(own).items())
    is_old = _has_old_names([line for lines in levels for line in lines])
    pools = [weighted([(_line(each, is_old), 1) for each in lines]) for lines in levels]
    if len(levels) > 1:
        chest.note("each level is as common as before, but no chest has a level of its own")
    loot = Loot.one_of((pools[level], p) for level, p in odds.items())
    return Table("default", loot.repeated(_rolls(chest)), chest)


def kit(name: str, node: Node) -> Kit:
    node.note_other_keys("contents")
    lines = node["contents"].elements()
    is_old = _has_old_names(lines)
    items = [_line(each, is_old) for each in lines]
    return Kit(name, items, node, permission(f"sg.kit.{name}", node))


def _rolls(chest: Node) -> Odds[int]:
    """It draws a new limit, from `min` to one under `max`, before each item."""
    low = chest.get("min", 4).whole(0, CHEST_SLOTS)
    high = max(chest.get("max", 10).whole(0, 2 * CHEST_SLOTS), low + 1)
    odds, going = {}, 1.0
    for count in range(low, high):
        odds[count] = going * (count - low + 1) / (high - low)
        going -= odds[count]
    return odds


def _has_old_names(lines: list[Node]) -> bool:
    return materials.are_old(each.id().partition(",")[0] for each in lines)


def _line(line: Node, is_old: bool) -> Loot:
    """`ITEM[,AMOUNT[,DATA[,ENCHANTMENT:LEVEL...[,NAME]]]]`."""
    given = [each.strip() for each in line.text().split(",", 4)]
    material, count, data, enchantments, name = (
        line.holding(each or default)
        for each, default in zip(given + [""] * 4, ("", "1", "0", "none", ""), strict=False)
    )
    stack = materials.stack(material, count.whole(0, MAX_COUNT), data.whole(0, 32767), is_old)
    if stack is None:
        return Loot()
    for each in enchantments.id().replace(": ", ":").split():
        stack = stack if each == "none" else materials.enchanted(stack, line.holding(each))
    return Loot.of(replace(stack, name=styles.from_codes(name)) if name.value else stack, line)
