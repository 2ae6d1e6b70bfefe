"""What a smithing table makes. Armour trims are left out."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from hungergames.vanilla import table
from hungergames.vanilla.items import listed
from hungergames.vanilla.recipes import Ingredient


class Upgrade(NamedTuple):
    inputs: tuple[Ingredient, ...]  # template, base and addition
    result: str


@cache
def upgrades() -> Sequence[Upgrade]:
    return [Upgrade(tuple(map(listed, inputs)), new) for *inputs, new in table.load("smithing")]


@cache
def slot_items(slot: int) -> Ingredient:
    return frozenset().union(*(upgrade.inputs[slot] for upgrade in upgrades()))
