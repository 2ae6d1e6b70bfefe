"""What an anvil makes. The client works out the same, and shows it at once."""

from dataclasses import replace
from typing import NamedTuple

from hungergames.core.items import ItemStack
from hungergames.core.text import Span, Text
from hungergames.vanilla import playable
from hungergames.vanilla.enchantments import enchantment
from hungergames.vanilla.items import durability_of, item, listed
from hungergames.vanilla.repairing import max_durability

TOO_EXPENSIVE = 40
ANVIL_BONUS_PERCENT = 12
MERGING_COST = 2
_MOST_REPAIR_COST = 2**31 - 1
_ITALIC = frozenset({"italic"})  # as in vanilla, so that no player's name for it passes for loot's


class Offer(NamedTuple):
    """What the result slot holds, and its price."""

    result: ItemStack | None = None
    levels: int = 0  # shown even when it is too expensive
    uses: int = 0  # how many of the second stack


def offer(
    left: ItemStack | None, right: ItemStack | None, name: str | None, is_creative: bool = False
) -> Offer:
    """A name of None keeps the item's own, and a blank one takes it off."""
    if left is None:
        return Offer()
    made, work, uses = _combined(left, right, is_creative) if right else Offer(left)
    if made is None:
        return Offer()
    renamed = _renamed(made, name)
    if not work and renamed is made:
        return Offer()
    earlier = left.repair_cost, right.repair_cost if right else 0
    levels = sum(earlier) + work + (renamed is not made)
    if not work:
        result = replace(renamed, repair_cost=max(earlier))
        return Offer(result, min(levels, TOO_EXPENSIVE - 1))
    if levels >= TOO_EXPENSIVE and not is_creative:
        return Offer(None, levels)
    repair_cost = min(max(earlier) * 2 + 1, _MOST_REPAIR_COST)
    return Offer(replace(renamed, repair_cost=repair_cost), levels, uses)


def _combined(left: ItemStack, right: ItemStack, is_creative: bool) -> Offer:
    durability, is_book = durability_of(left), right.item == "enchanted_book"
    if not right.is_vanilla:
        return Offer()
    if durability and right.item in listed(item(left.item).repaired_with):
        return _repaired_with_material(left, right.count, durability // 4)
    if not (is_book or (durability and right.item == left.item)):
        return Offer()
    made, work = _enchanted(left, right, is_creative)
    if made and not is_book:
        gain = max_durability(right) - right.damage + durability * ANVIL_BONUS_PERCENT // 100
        if made.damage:
            made, work = replace(made, damage=max(made.damage - gain, 0)), work + MERGING_COST
    return Offer(made, work, right.count)


def _repaired_with_material(stack: ItemStack, pieces: int, each: int) -> Offer:
    if not (each and stack.damage):
        return Offer()
    used = min(pieces, -(-stack.damage // each))
    return Offer(replace(stack, damage=max(stack.damage - used * each, 0)), used, used)


def _enchanted(
    left: ItemStack, right: ItemStack, is_creative: bool
) -> tuple[ItemStack | None, int]:
    """None if the second has enchantments, and not one of them fits."""
    levels, work, has_added = dict(left.enchantments), 0, False
    takes_any = is_creative or left.item == "enchanted_book"
    for name, level in right.enchantments:
        facts, had = enchantment(name), levels.get(name, 0)
        clashes = sum(other != name and not facts.goes_with(other) for other in levels)
        work += clashes
        if (
            not clashes
            and name in playable.ENCHANTMENTS
            and (takes_any or left.item in facts.items)
        ):
            levels[name] = min(level + 1 if level == had else max(level, had), facts.max_level)
            cost = facts.anvil_cost // 2 if right.item == "enchanted_book" else facts.anvil_cost
            work = TOO_EXPENSIVE if left.count > 1 else work + max(cost, 1) * levels[name]
            has_added = True
    if right.enchantments and not has_added:
        return None, 0
    return replace(left, enchantments=tuple(sorted(levels.items()))), work


def _renamed(stack: ItemStack, name: str | None) -> ItemStack:
    """The same object if nothing changes."""
    if name is None or (stack.name and name == str(stack.name)):
        return stack
    if name.strip():
        return replace(stack, name=Text((Span(name, formats=_ITALIC),)), label=None)
    return replace(stack, name=None, label=None) if stack.name or stack.label else stack
