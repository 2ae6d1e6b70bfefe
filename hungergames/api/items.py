"""Making item stacks."""

from collections.abc import Iterable
from typing import NamedTuple

from hungergames.api.words import Words, as_message
from hungergames.config import names
from hungergames.config.values import one_of
from hungergames.core.items import ItemStack
from hungergames.core.text import Span, Text
from hungergames.vanilla import items


class ItemType(NamedTuple):
    """From `item_type`. A client shows `name` in its own language. A tag is such as `swords`."""

    name: Text
    max_stack: int
    tags: frozenset[str]


def item(
    id: str,
    count: int = 1,
    *,
    name: Words | None = None,
    lore: Iterable[Words] = (),
    potion: str | None = None,
    **enchantments: int,
) -> ItemStack:
    """A stack of a vanilla item: `item("diamond_shovel", efficiency=5)`.

    Ids are vanilla's, without `minecraft:`. One that is misspelt raises ValueError.
    """
    if not (isinstance(count, int) and count > 0):
        raise ValueError(f"a stack holds at least 1 item, not {count!r}")
    if not all(isinstance(level, int) and 0 < level < 256 for level in enchantments.values()):
        raise ValueError("an enchantment's level is a whole number from 1 to 255")
    levels = {names.enchantment(each): level for each, level in enchantments.items()}
    return ItemStack(
        names.item(id),
        count,
        enchantments=tuple(sorted(levels.items())),
        potion=potion and names.potion(potion),
        label=None if name is None else as_message(name),
        notes=tuple(map(as_message, [lore] if isinstance(lore, Words) else lore)),
    )


def item_type(id: str) -> ItemType:
    """What vanilla says of an item."""
    facts = items.item(names.item(id))
    kind = "block" if facts.block == facts.name else "item"
    name = Span(facts.name.replace("_", " ").title(), key=f"{kind}.minecraft.{facts.name}")
    return ItemType(Text((name,)), facts.max_stack, facts.tags)


def as_stack(given: ItemStack | str) -> ItemStack:
    """A stack that was made by hand may name anything."""
    if isinstance(given, str):
        return item(given)
    if not isinstance(given, ItemStack):
        raise TypeError(f'expected an item, such as "bow" or item("arrow", 16), not {given!r}')
    one_of("item", given.item, items.item_names())
    return given


def one_stack(given: ItemStack | str) -> ItemStack:
    stack = as_stack(given)
    if not 0 < stack.count <= (most := items.item(stack.item).max_stack):
        raise ValueError(f"one slot holds 1 to {most} of {stack.item}, not {stack.count}")
    return stack
