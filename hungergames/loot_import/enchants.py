"""The loot functions that enchant at random."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from hungergames.config import names
from hungergames.config.values import Range
from hungergames.loot_import import components, number_providers
from hungergames.loot_import.loot import Stack
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import mean, summed
from hungergames.vanilla import items, playable
from hungergames.vanilla.enchantments import Enchantment, enchantment, enchantment_names

MOST_LEVELS = 100
_TABLE, _LOOT = "in_enchanting_table", "on_random_loot"
_LIKE_A_TABLE = (_TABLE, "non_treasure", "on_mob_spawn_equipment", "on_traded_equipment")

Outcomes = Iterator[tuple[Stack, float]]


def as_enchanted(stack: Stack) -> Stack:
    return replace(stack, item="enchanted_book") if stack.item == "book" else stack


def randomly(function: Node, stack: Stack) -> Outcomes:
    options = function.get("options" if "options" in function else "enchantments", []).elements()
    # Before 1.21 the list was called `enchantments`, and was used as it stood.
    must_fit = function.get("only_compatible", "options" in function or not options).flag()
    choices = [each for each in _listed(options) if _fits(each, stack) or not must_fit]
    if stack.item == "book" and (works := [e for e in choices if e.name in playable.ENCHANTMENTS]):
        if works != choices:
            function.note("the book gets only enchantments that work here")
        choices = works
    for each in choices:
        for level in range(1, each.max_level + 1):
            outcome = components.enchanted(as_enchanted(stack), {each.name: level})
            yield outcome, 1 / len(choices) / each.max_level


def with_levels(function: Node, stack: Stack) -> Outcomes:
    drawn = number_providers.whole_numbers(function["levels"])
    if max(drawn) > MOST_LEVELS:
        function["levels"].note(f"ends at {MOST_LEVELS}, the most that loot.yml takes")
    odds = summed((min(max(level, 1), MOST_LEVELS), p) for level, p in drawn.items())
    options = function.get("options", []).elements()
    tags = {_tag(each) for each in options}
    if not tags <= {_LOOT, *_LIKE_A_TABLE}:
        yield from _one_of(function, stack, _listed(options), mean(odds))
        return
    # Since 1.21, which renamed the folder, no `options` means every enchantment.
    is_new = "loot_table" in PurePath(function.document.name).parts
    treasure = function.get("treasure", _LOOT in tags or (is_new and not options)).flag()
    is_even = math.isclose(min(drawn.values()), max(drawn.values()))
    ranges = {Range(min(odds), max(odds)): 1.0} if is_even else {Range(n, n): odds[n] for n in odds}
    for levels, p in ranges.items():
        yield replace(as_enchanted(stack), enchant_levels=levels, treasure=treasure), p


def _one_of(function: Node, stack: Stack, options: list[Enchantment], levels: float) -> Outcomes:
    """loot.yml cannot narrow a table's choice, so this is the table's first pick, on average."""
    function["options"].note("gives one of these, at its usual level, and never several")
    power = levels + 1 + items.item(stack.item).enchantability // 4
    reached = {
        each: max(n for n in range(1, each.max_level + 1) if each.min_cost.at(n) <= power)
        for each in options
        if _fits(each, stack) and each.min_cost.at(1) <= power
    }
    total = sum(each.weight for each in reached)
    for each, level in reached.items():
        yield components.enchanted(as_enchanted(stack), {each.name: level}), each.weight / total


def _listed(options: list[Node]) -> list[Enchantment]:
    every = list(map(enchantment, enchantment_names()))
    found = [] if options else [each for each in every if _LOOT in each.tags]
    for option in options:
        if tag := _tag(option):
            tag = _TABLE if tag in _LIKE_A_TABLE else tag
            if not any(tag in each.tags for each in every):
                option.note(f"is taken as #{_LOOT}")
                tag = _LOOT
            found += (each for each in every if tag in each.tags)
        elif name := option.known(names.enchantment):
            found.append(enchantment(name))
    return found


def _tag(option: Node) -> str | None:
    written = option.id()
    return written[1:].removeprefix("minecraft:") if written.startswith("#") else None


def _fits(each: Enchantment, stack: Stack) -> bool:
    return stack.item == "book" or stack.item in each.items
