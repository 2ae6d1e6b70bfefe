"""What a stonecutter makes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from hungergames.core.items import ItemStack
from hungergames.vanilla import table
from hungergames.vanilla.items import listed
from hungergames.vanilla.recipes import Ingredient


class Cut(NamedTuple):
    stone: Ingredient
    result: ItemStack


@cache
def cuts() -> Sequence[Cut]:
    rows = table.load("stonecutting")
    return [Cut(listed(stone), ItemStack(result, count)) for stone, result, count in rows]


@cache
def cuts_of(name: str) -> Sequence[ItemStack]:
    """In the order of the stonecutter's buttons."""
    return [cut.result for cut in cuts() if name in cut.stone]
