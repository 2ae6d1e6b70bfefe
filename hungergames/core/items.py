"""A stack of items. Ids are vanilla's names without `minecraft:`."""

from __future__ import annotations

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter

from hungergames.core.scenery import Head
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
    """Makes an item a weapon that stabs: each click takes a fixed time, hit or miss.

    It neither wears nor sweeps.
    """

    damage: float
    """In half hearts, before armour."""
    stab_ticks: int
    """No attack counts until this many ticks after the last."""


@dataclass(frozen=True, slots=True)
class ItemStack:
    """Some of one item. It never changes, and is never empty: an empty slot holds None."""

    item: str  # vanilla's id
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
    notes: tuple[Message, ...] = ()  # the same for lore
    blade: Blade | None = None
    model: str | None = None  # for those who have loaded the resource pack that holds it
    custom: str | None = None  # PLUGIN:NAME, if it is a plugin's item
    dye: int | None = None  # of leather, as 0xRRGGBB
    skin: Head | None = None  # of a player head
    unbreakable: bool = False
    max_damage: int = 0  # in place of the item's own durability
    repair_cost: int = 0  # the levels that its earlier work on an anvil adds to the next
    contents: tuple[ItemStack | None, ...] = ()  # the slots of a shulker box that is not empty
    parries: bool = False  # a sword, as it is shown to clients in classic combat

    @property
    def is_vanilla(self) -> bool:
        """False of power-ups and plugins' items, which only look like the stock item."""
        return not (self.power_up or self.custom)

    @property
    def kind(self) -> object:
        """All but the count: equal for stacks that may be joined."""
        return _ALL_BUT_COUNT(self)

    def with_count(self, count: int) -> ItemStack | None:
        """So many of the same item, or None for none."""
        if count <= 0:
            return None
        if count == self.count:
            return self
        name, *others = _ALL_BUT_COUNT(self)  # twice as quick as `replace`
        return ItemStack(name, count, *others)

    def with_damage(self, damage: int) -> ItemStack:
        """The same, but with so much of its durability used up."""
        values = list(_ALL(self))  # twice as quick as `replace`, and each blow wears five items
        values[_DAMAGE] = damage
        return ItemStack(*values)

    def stacks_with(self, other: ItemStack) -> bool:
        """Whether they are alike in all but their count."""
        return self.item == other.item and self.kind == other.kind

    def level_of(self, enchantment: str) -> int:
        """0 if it lacks that enchantment, or is a book that only stores it."""
        if not self.enchantments or self.item == "enchanted_book":
            return 0
        return dict(self.enchantments).get(enchantment, 0)


_NAMES = [each.name for each in fields(ItemStack)]
_ALL, _DAMAGE = attrgetter(*_NAMES), _NAMES.index("damage")
_ALL_BUT_COUNT = attrgetter(*(name for name in _NAMES if name != "count"))
