"""Vanilla's loot functions, which 26.3 calls modifiers. Each gives a stack's possible outcomes."""

from collections.abc import Iterable
from dataclasses import replace

from hungergames.config import names
from hungergames.config.item_values import Wear
from hungergames.loot_import import components, conditions, enchants, number_providers, styles
from hungergames.loot_import.loot import MAX_COUNT, Stack
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import Odds, summed
from hungergames.vanilla import items

MAX_OUTCOMES = 5000


def listed_in(owner: Node) -> list[Node]:
    return owner.get("functions", []).elements() + owner.get("modifier", []).elements()


def applied(functions: Iterable[Node], stack: Stack) -> Odds[Stack]:
    odds: Odds[Stack] = {stack: 1.0}
    for function in functions:
        odds = _each(function, odds)
    return odds


def _each(function: Node, before: Odds[Stack]) -> Odds[Stack]:
    passes = conditions.chance(function) if isinstance(function.value, dict) else 1
    after: list[tuple[Stack, float]] = []
    for stack, p in before.items():
        outcomes = _outcomes(function, stack)
        function.spend(1 + len(outcomes))
        after += ((new, p * q * passes) for new, q in outcomes.items())
        _within_limit(len(after), function)
    return summed([*after, *((stack, p * (1 - passes)) for stack, p in before.items())])


def _within_limit(outcomes: int, function: Node) -> None:
    if outcomes > MAX_OUTCOMES:
        function.fail(f"has more than {MAX_OUTCOMES:,} outcomes for one entry, which is the limit")


def _outcomes(function: Node, stack: Stack) -> Odds[Stack]:
    if isinstance(function.value, list):
        return applied(function.elements(), stack)
    is_reference = isinstance(function.value, str)
    match kind := "reference" if is_reference else function.either("function", "type").id():
        case "sequence":
            return applied(function["functions"].elements(), stack)
        case "set_count":
            base = stack.count if function.get("add", False).flag() else 0
            counts = number_providers.whole_numbers(function["count"])
            return {replace(stack, count=base + count): p for count, p in counts.items()}
        case "set_enchantments":
            return _set_enchantments(function, enchants.as_enchanted(stack))
        case "enchant_randomly":
            return summed(enchants.randomly(function, stack)) or {stack: 1.0}
        case "enchant_with_levels":
            return summed(enchants.with_levels(function, stack)) or {stack: 1.0}
    return {_changed(kind, function, stack): 1.0}


def _changed(kind: str, function: Node, stack: Stack) -> Stack:
    match kind:
        case "limit_count":
            limit = function["limit"]
            if not isinstance(limit.value, dict):
                return replace(stack, count=limit.whole(0, MAX_COUNT))
            low = limit.get("min", 0).whole(0, MAX_COUNT)
            high = limit.get("max", MAX_COUNT).whole(0, MAX_COUNT)
            return replace(stack, count=min(max(stack.count, low), high))
        case "set_item":
            return replace(stack, item=function["item"].known(names.item) or stack.item)
        case "set_potion":
            return replace(stack, potion=function["id"].known(names.potion))
        case "set_name" if "name" in function:
            return replace(stack, name=styles.from_component(function["name"]))
        case "set_lore":
            return _set_lore(function, stack)
        case "set_components":
            return components.with_data(stack, function["components"])
        case "set_nbt":
            return components.with_data(stack, function["tag"])
        case "set_damage":
            return _set_damage(function, stack)
        case "explosion_decay":
            return stack
    function.note(f"{kind} is not carried over to {stack.item}")
    return stack


def _set_damage(function: Node, stack: Stack) -> Stack:
    """`damage` is the share of durability that is left."""
    least, most = number_providers.limits(function["damage"])
    if function.get("add", False).flag():
        wear = stack.wear or Wear(0, 0)
        whole = 100 if wear.is_percent else items.durability_of(stack) or 1
        least, most = least + 1 - wear.high / whole, most + 1 - wear.low / whole
    low, high = (min(max(round(100 * (1 - each)), 0), 99) for each in (most, least))
    return replace(stack, wear=Wear(low, high, is_percent=True) if high else None)


def _set_lore(function: Node, stack: Stack) -> Stack:
    lines = [styles.from_component(line) for line in function["lore"].elements()]
    mode = function.get(
        "mode", "replace_all" if function.get("replace", False).flag() else "append"
    )
    lore = list(stack.lore)
    start = function.get("offset", 0).whole(0, 256)
    match mode.id():
        case "append":
            lore += lines
        case "insert":
            lore[start:start] = lines
        case "replace_section":
            lore[start : start + function.get("size", len(lines)).whole(0, 256)] = lines
        case _:
            lore = lines
    return replace(stack, lore=styles.lore(lore, function))


def _set_enchantments(function: Node, stack: Stack) -> Odds[Stack]:
    odds: Odds[Stack] = {stack: 1.0}
    adds = function.get("add", False).flag()
    for written, provider in function["enchantments"].fields().items():
        if name := provider.holding(written).known(names.enchantment):
            base = dict(stack.enchantments).get(name, 0) if adds else 0
            levels = number_providers.whole_numbers(provider)
            _within_limit(len(odds) * len(levels), function)
            odds = summed(
                (components.enchanted(each, {name: base + level}), p * q)
                for each, p in odds.items()
                for level, q in levels.items()
            )
    return odds
