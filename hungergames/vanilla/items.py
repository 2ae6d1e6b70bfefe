"""Items, with the numbers of their default components."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import table
from hungergames.vanilla.blocks import Block
from hungergames.vanilla.effects import Effect


def item(name: str) -> Item:
    return _items()[name]


def item_names() -> Collection[str]:
    """Every item but `air`, which is how vanilla spells an empty slot."""
    return _items().keys()


def tagged(tag: str) -> frozenset[str]:
    """The names of a tag's items. KeyError if there is no such tag."""
    return table.tags("item")[tag]


@cache
def listed(text: str) -> frozenset[str]:
    """The items that a table means by some names, or by one `#tag`."""
    return tagged(text[1:]) if text.startswith("#") else frozenset(text.split())


def durability_of(stack: ItemStack) -> int:
    """The wear at which it breaks; 0 if it never does."""
    return 0 if stack.unbreakable else stack.max_damage or item(stack.item).durability


class Food(NamedTuple):
    nutrition: int
    saturation: float  # points, not the older modifier
    always_edible: bool


class Consumable(NamedTuple):
    seconds: float = 1.6
    sound: str = "entity.generic.eat"
    effects: tuple[tuple[Effect, float], ...] = ()  # each with its probability
    cures: tuple[str, ...] = ()
    cures_all: bool = False
    teleports: bool = False


class ToolRule(NamedTuple):
    blocks: str  # a block's name, or "#tag"
    speed: float | None
    harvests: bool | None

    def covers(self, block: Block) -> bool:
        return self.blocks[1:] in block.tags if self.blocks[0] == "#" else self.blocks == block.name


@dataclass(frozen=True, eq=False)
class Item:
    name: str
    max_stack: int = 64
    durability: int = 0  # 0: it never wears out
    repaired_with: str = ""  # for `listed`
    enchantability: int = 0
    fuel_ticks: int = 0
    block: str | None = None  # the block that it places
    attack_damage: float = 1.0  # with the player's own, as the tooltip shows it
    attack_speed: float = 4.0
    damage_per_attack: int = 0
    disables_shield_seconds: float = 0.0
    slot: EquipmentSlot | None = None
    equip_sound: str | None = None
    armor: float = 0.0
    toughness: float = 0.0
    knockback_resistance: float = 0.0
    food: Food | None = None
    consumable: Consumable | None = None
    remainder: str | None = None  # what is left after eating or drinking it
    damage_per_block: int = 0
    tool_rules: tuple[ToolRule, ...] = ()  # the first that covers a block and has a say wins

    @cached_property
    def tags(self) -> frozenset[str]:
        return table.tags_of("item", self.name)

    def mining_speed(self, block: Block) -> float:
        speeds = (rule.speed for rule in self.tool_rules if rule.covers(block))
        return next((speed for speed in speeds if speed is not None), 1.0)

    def harvests(self, block: Block) -> bool:
        """Whether the block gives its drops when broken with this item."""
        verdicts = (rule.harvests for rule in self.tool_rules if rule.covers(block))
        return not block.needs_tool or next((v for v in verdicts if v is not None), False)


@cache
def _items() -> Mapping[str, Item]:
    return {name: _item(name, facts) for name, facts in table.load("items").items()}


def _item(name: str, facts: dict[str, Any]) -> Item:
    if "slot" in facts:
        facts["slot"] = EquipmentSlot(facts["slot"])
    if "food" in facts:
        facts["food"] = Food(*facts["food"])
    if "consumable" in facts:
        facts["consumable"] = _consumable(facts["consumable"])
    facts["tool_rules"] = tuple(map(ToolRule._make, facts.get("tool_rules", ())))
    return Item(name, **facts)


def _consumable(facts: dict[str, Any]) -> Consumable:
    effects = tuple((Effect(*effect), chance) for effect, chance in facts.pop("effects", ()))
    cures = tuple(facts.pop("cures", ()))
    return Consumable(effects=effects, cures=cures, **facts)
