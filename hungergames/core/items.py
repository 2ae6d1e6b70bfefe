"""A stack of items. Ids are vanilla's names without `minecraft:`."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from operator import attrgetter

from hungergames.core.text import Message, Text


class EquipmentSlot(StrEnum):
    MAIN_HAND = "mainhand"
    OFF_HAND = "offhand"
    FEET = "feet"
    LEGS = "legs"
    CHEST = "chest"
    HEAD = "head"


CHEST_SLOTS = 27
ARMOR_SLOTS = (EquipmentSlot.HEAD, EquipmentSlot.CHEST, EquipmentSlot.LEGS, EquipmentSlot.FEET)


@dataclass(frozen=True, slots=True)
class Blade:
    """What makes a stack the knife."""

    damage: float
    stab_ticks: int
    model: str | None = None  # from our resource pack; with it comes the stab's animation


@dataclass(frozen=True, slots=True)
class ItemStack:
    """Never empty: an empty slot holds None."""

    item: str
    count: int = 1
    name: Text | None = None
    lore: tuple[Text, ...] = ()
    enchantments: tuple[tuple[str, int], ...] = ()  # sorted by name
    damage: int = 0
    potion: str | None = None
    power_up: str | None = None
    charged: tuple[ItemStack, ...] = ()  # what a crossbow is loaded with
    firework_colors: tuple[int, ...] = ()
    label: Message | None = None  # a name that its holder reads in their own language
    blade: Blade | None = None

    @property
    def kind(self) -> object:
        """All but the count: equal for stacks that may be joined."""
        return _ALL_BUT_COUNT(self)

    def with_count(self, count: int) -> ItemStack | None:
        return replace(self, count=count) if count > 0 else None

    def stacks_with(self, other: ItemStack) -> bool:
        return self.item == other.item and self.kind == other.kind

    def level_of(self, enchantment: str) -> int:
        return next((level for name, level in self.enchantments if name == enchantment), 0)


_ALL_BUT_COUNT = attrgetter(*(each.name for each in fields(ItemStack) if each.name != "count"))
