"""What furnaces, blast furnaces, smokers and campfires make, and what they burn."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from hungergames.core.items import ItemStack
from hungergames.vanilla import table
from hungergames.vanilla.items import item, listed

COOKERS = {
    "furnace": "smelting",
    "blast_furnace": "blasting",
    "smoker": "smoking",
    "campfire": "campfire_cooking",
}


class Cooking(NamedTuple):
    result: str
    experience: float
    ticks: int


@cache
def recipes(cooker: str) -> Mapping[str, Cooking]:
    """By ingredient."""
    rows = table.load("cooking")[COOKERS[cooker]]
    return {name: Cooking(*rest) for ingredient, *rest in rows for name in listed(ingredient)}


def recipe(cooker: str, stack: ItemStack | None) -> Cooking | None:
    return recipes(cooker).get(stack.item) if stack and stack.is_vanilla else None


def fuel_ticks(cooker: str, stack: ItemStack | None) -> int:
    """A blast furnace and a smoker cook twice as fast, and burn twice as fast."""
    ticks = item(stack.item).fuel_ticks if stack and stack.is_vanilla else 0
    return ticks if cooker == "furnace" else ticks // 2
