"""Enchantments: their levels, their costs, and what they go on and go with."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from hungergames.vanilla import table
from hungergames.vanilla.items import listed


class Cost(NamedTuple):
    """In experience levels."""

    base: int
    per_level: int

    def at(self, level: int) -> int:
        return self.base + self.per_level * (level - 1)


@dataclass(frozen=True, eq=False)
class Enchantment:
    name: str
    max_level: int  # in survival play
    weight: int
    anvil_cost: int
    min_cost: Cost
    max_cost: Cost
    items: frozenset[str]  # that an anvil puts it on
    table_items: frozenset[str]  # that an enchanting table puts it on
    excludes: Collection[str]
    tags: Collection[str]

    def goes_with(self, other: str) -> bool:
        excludes = other in self.excludes or self.name in enchantment(other).excludes
        return other != self.name and not excludes


def enchantment(name: str) -> Enchantment:
    return _enchantments()[name]


def enchantment_names() -> Collection[str]:
    return _enchantments().keys()


def max_level(name: str) -> int:
    return enchantment(name).max_level


def is_curse(name: str) -> bool:
    return "curse" in enchantment(name).tags


@cache
def _enchantments() -> Mapping[str, Enchantment]:
    return {name: _enchantment(name, facts) for name, facts in table.load("enchantments").items()}


def _enchantment(name: str, facts: dict[str, Any]) -> Enchantment:
    facts |= {key: Cost(*facts[key]) for key in ("min_cost", "max_cost")}
    facts |= {key: listed(facts[key]) for key in ("items", "table_items")}
    return Enchantment(name, **facts)
