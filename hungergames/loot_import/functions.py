"""Vanilla's loot functions, which 26.3 calls modifiers. Each gives a stack's possible outcomes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hungergames.config import names
from hungergames.core.items import ItemStack
from hungergames.loot_import import chance, components, styles
from hungergames.loot_import.odds import MAX_COUNT, Odds, summed
from hungergames.loot_import.source import Node
from hungergames.vanilla import enchantments, items

MAX_OUTCOMES = 5000

# The enchantments of #on_random_loot, by the enchantable/ tag of the items that take them.
_RANDOM_ENCHANTMENTS = {
    "armor": "protection fire_protection blast_protection projectile_protection thorns",
    "bow": "power punch flame infinity",
    "crossbow": "multishot piercing quick_charge",
    "durability": "unbreaking mending",
    "equippable": "binding_curse",
    "fire_aspect": "fire_aspect",
    "fishing": "luck_of_the_sea lure",
    "foot_armor": "feather_falling depth_strider frost_walker",
    "head_armor": "respiration aqua_affinity",
    "lunge": "lunge",
    "mace": "breach density",
    "melee_weapon": "knockback looting",
    "mining": "efficiency",
    "mining_loot": "fortune silk_touch",
    "sharp_weapon": "sharpness",
    "sweeping": "sweeping_edge",
    "trident": "channeling impaling loyalty riptide",
    "vanishing": "vanishing_curse",
    "weapon": "smite bane_of_arthropods",
}
_TREASURE_ENCHANTMENTS = {
    "foot_armor": "soul_speed",
    "leg_armor": "swift_sneak",
    "mace": "wind_burst",
}


def of(owner: Node) -> list[Node]:
    return owner.get("functions", []).elements() + owner.get("modifier", []).elements()


def applied(functions: Iterable[Node], stack: ItemStack) -> Odds[ItemStack]:
    odds: Odds[ItemStack] = {stack: 1.0}
    for function in functions:
        odds = _each(function, odds)
    return odds


def _each(function: Node, before: Odds[ItemStack]) -> Odds[ItemStack]:
    passes = chance.of_passing(function) if isinstance(function.value, dict) else 1
    after: list[tuple[ItemStack, float]] = []
    for stack, p in before.items():
        outcomes = _outcomes(function, stack)
        function.spend(1 + len(outcomes))
        after += ((new, p * q * passes) for new, q in outcomes.items())
        _within_limit(len(after), function)
    return summed([*after, *((stack, p * (1 - passes)) for stack, p in before.items())])


def _within_limit(outcomes: int, function: Node) -> None:
    if outcomes > MAX_OUTCOMES:
        function.fail(f"has more than {MAX_OUTCOMES:,} outcomes for one entry, which is the limit")


def _outcomes(function: Node, stack: ItemStack) -> Odds[ItemStack]:
    if isinstance(function.value, list):
        return applied(function.elements(), stack)
    is_reference = isinstance(function.value, str)
    match kind := "reference" if is_reference else function.either("function", "type").id():
        case "sequence":
            return applied(function["functions"].elements(), stack)
        case "set_count":
            base = stack.count if function.get("add", False).flag() else 0
            counts = chance.whole_numbers(function["count"])
            return {replace(stack, count=base + count): p for count, p in counts.items()}
        case "set_enchantments":
            return _set_enchantments(function, _as_enchanted(stack))
        case "enchant_randomly":
            return summed(_enchant_randomly(function, stack)) or {stack: 1.0}
        case "enchant_with_levels":
            function.note(f"{kind} is not carried over, so {stack.item} is plain; add `enchants`")
            return {_as_enchanted(stack): 1.0}
    return {_changed(kind, function, stack): 1.0}


def _changed(kind: str, function: Node, stack: ItemStack) -> ItemStack:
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
        case "explosion_decay":
            return stack
    function.note(f"{kind} is not carried over to {stack.item}")
    return stack


def _set_lore(function: Node, stack: ItemStack) -> ItemStack:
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


def _set_enchantments(function: Node, stack: ItemStack) -> Odds[ItemStack]:
    odds: Odds[ItemStack] = {stack: 1.0}
    adds = function.get("add", False).flag()
    for written, provider in function["enchantments"].fields().items():
        if name := provider.holding(written).known(names.enchantment):
            base = dict(stack.enchantments).get(name, 0) if adds else 0
            levels = chance.whole_numbers(provider)
            _within_limit(len(odds) * len(levels), function)
            odds = summed(
                (components.enchanted(each, {name: base + level}), p * q)
                for each, p in odds.items()
                for level, q in levels.items()
            )
    return odds


def _enchant_randomly(function: Node, stack: ItemStack) -> Iterator[tuple[ItemStack, float]]:
    if stack.item == "book":  # a hundred entries for a book that does nothing would help nobody
        function.note("the book's random enchantment is not carried over")
        yield _as_enchanted(stack), 1.0
        return
    options = function.get("options" if "options" in function else "enchantments", []).elements()
    usual = _fitting(stack.item, _RANDOM_ENCHANTMENTS)
    choices = [] if options else usual
    for option in options:
        if option.id().startswith("#"):
            if option.id() not in ("#minecraft:on_random_loot", "#on_random_loot"):
                option.note("is taken as #on_random_loot")
            choices += usual
        elif name := option.known(names.enchantment):
            fits = name in usual or name in _fitting(stack.item, _TREASURE_ENCHANTMENTS)
            # Before 1.21 the list was called `enchantments`, and was used as it stood.
            if fits or not function.get("only_compatible", "options" in function).flag():
                choices.append(name)
    for name in choices:
        top = enchantments.max_level(name)
        for level in range(1, top + 1):
            yield components.enchanted(stack, {name: level}), 1 / len(choices) / top


def _fitting(item: str, by_tag: dict[str, str]) -> list[str]:
    tags = items.item(item).tags
    return " ".join(each for tag, each in by_tag.items() if f"enchantable/{tag}" in tags).split()


def _as_enchanted(stack: ItemStack) -> ItemStack:
    return replace(stack, item="enchanted_book") if stack.item == "book" else stack
