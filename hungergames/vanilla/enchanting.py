"""What an enchanting table draws. Enchantments that do nothing on this server are never drawn."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from random import Random

from hungergames.core.items import ItemStack
from hungergames.vanilla import playable
from hungergames.vanilla.enchantments import Enchantment, enchantment, enchantment_names
from hungergames.vanilla.items import item

MOST_BOOKSHELVES = 15
SPREAD = 0.15
SURE_OF_ANOTHER = 50  # at this power, a further enchantment is certain


def enchant(stack: ItemStack, levels: int, random: Random, treasure: bool = False) -> ItemStack:
    """As a table would at so many levels, or a loot table's `enchant_with_levels`.

    What the stack has stays, and nothing is added that clashes with it. With `treasure`, Mending
    and the curses may turn up too.
    """
    return with_enchantments(stack, draw(stack, levels, random, treasure))


def with_enchantments(stack: ItemStack, added: Mapping[str, int]) -> ItemStack:
    name = "enchanted_book" if added and stack.item == "book" else stack.item
    enchantments = tuple(sorted({**dict(stack.enchantments), **added}.items()))
    return replace(stack, item=name, enchantments=enchantments)


def is_enchantable(name: str) -> bool:
    return bool(_candidates(name, treasure=False))


def costs(bookshelves: int, random: Random) -> list[int]:
    """The levels that a table's three offers need. 0 is no offer."""
    shelves = min(bookshelves, MOST_BOOKSHELVES)
    rolls = (random.randint(1, 8) + shelves // 2 + random.randint(0, shelves) for _ in range(3))
    top, middle, bottom = rolls
    needs = max(top // 3, 1), middle * 2 // 3 + 1, max(bottom, shelves * 2)
    return [need if need > row else 0 for row, need in enumerate(needs)]


def draw(stack: ItemStack, levels: int, random: Random, treasure: bool = False) -> dict[str, int]:
    """Enchantments with their levels. It may be none."""
    bonus = item(_plain(stack.item)).enchantability // 4
    power = levels + 1 + random.randint(0, bonus) + random.randint(0, bonus)
    power = max(round(power * (1 + random.triangular(-SPREAD, SPREAD))), 1)
    open_to = {
        each: level
        for each in _candidates(stack.item, treasure)
        if (level := _level_at(each, power))
        and all(each.goes_with(name) for name, _ in stack.enchantments)
    }
    drawn: dict[str, int] = {}
    while open_to:
        [chosen] = random.choices(list(open_to), [each.weight for each in open_to])
        drawn[chosen.name] = open_to[chosen]
        if random.randrange(SURE_OF_ANOTHER) > power:
            break
        power //= 2
        open_to = {each: level for each, level in open_to.items() if each.goes_with(chosen.name)}
    return drawn


def _level_at(facts: Enchantment, power: int) -> int:
    levels = range(facts.max_level, 0, -1)
    return next((n for n in levels if facts.min_cost.at(n) <= power <= facts.max_cost.at(n)), 0)


def _plain(name: str) -> str:
    return "book" if name == "enchanted_book" else name


@cache
def _candidates(name: str, treasure: bool) -> tuple[Enchantment, ...]:
    name, tag = _plain(name), "on_random_loot" if treasure else "in_enchanting_table"
    working = (enchantment(each) for each in enchantment_names() if each in playable.ENCHANTMENTS)
    return tuple(
        each
        for each in working
        if item(name).enchantability
        and tag in each.tags
        and (name == "book" or name in each.table_items)
    )
