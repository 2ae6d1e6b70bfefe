"""What one player carries."""

from collections.abc import Callable
from itertools import chain
from operator import itemgetter

from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.vanilla.items import item

Slots = list[ItemStack | None]

GRID = range(1, 5)
ARMOR = range(5, 9)
STORAGE = range(9, 36)
HOTBAR = range(36, 45)
OFF_HAND = 45

_FIXED_INDEXES = {EquipmentSlot.OFF_HAND: OFF_HAND, **dict(zip(ARMOR_SLOTS, ARMOR, strict=True))}
_FILL_ORDER = (*HOTBAR, *STORAGE)
_TOP_UP_ORDERS = [tuple(dict.fromkeys((held, OFF_HAND, *_FILL_ORDER))) for held in HOTBAR]
_BESIDES_MAIN_HAND = itemgetter(*(_FIXED_INDEXES[slot] for slot in tuple(EquipmentSlot)[1:]))


class Inventory:
    def __init__(self) -> None:
        # Numbered as in the player's own window. Menus hold on to this list, so change it in place.
        # Slot 0 stays empty: the crafting result is not an item until it is taken.
        self.slots: Slots = [None] * (OFF_HAND + 1)
        self.selected = 0
        self.drawn: ItemStack | None = None  # it covers the selected slot
        self._slots_when_checked: Slots = []  # when the next two were worked out
        self._has_empty_slot = False
        self._unfilled: dict[str, set[object]] = {}  # the kinds of each item that can be topped up

    @property
    def held(self) -> ItemStack | None:
        return self.drawn or self.slots[HOTBAR[self.selected]]

    def equipped(self) -> tuple[ItemStack | None, ...]:
        """In the order of `EquipmentSlot`."""
        return self.held, *_BESIDES_MAIN_HAND(self.slots)

    def index_of(self, slot: EquipmentSlot) -> int:
        return _FIXED_INDEXES.get(slot) or HOTBAR[self.selected]

    def __getitem__(self, slot: EquipmentSlot) -> ItemStack | None:
        if self.drawn and slot is EquipmentSlot.MAIN_HAND:
            return self.drawn
        return self.slots[self.index_of(slot)]

    def __setitem__(self, slot: EquipmentSlot, stack: ItemStack | None) -> None:
        self.slots[self.index_of(slot)] = stack

    def has_room_for(self, stack: ItemStack) -> bool:
        """For any of it. Quick, since every item on the ground asks on every tick."""
        if self.slots != self._slots_when_checked:
            self._find_room()
        kinds = self._unfilled.get(stack.item)
        return self._has_empty_slot or (kinds is not None and stack.kind in kinds)

    def add(self, stack: ItemStack) -> ItemStack | None:
        """Tops up like stacks, hands first, then fills empty slots. Returns what did not fit."""
        slots, limit, left = self.slots, item(stack.item).max_stack, stack.count
        alike = [
            index
            for index in _TOP_UP_ORDERS[self.selected]
            if (held := slots[index]) and held.stacks_with(stack)
        ]
        for index in chain(alike, (each for each in _FILL_ORDER if slots[each] is None)):
            had = count_of(slots[index])
            if (moved := min(left, limit - had)) > 0:
                slots[index] = stack.with_count(had + moved)
                left -= moved
            if not left:
                break
        return stack.with_count(left)

    def take(self, index: int, count: int) -> ItemStack | None:
        stack = self.slots[index]
        if stack is None or count <= 0:
            return None
        self.slots[index] = stack.with_count(stack.count - count)
        return stack.with_count(min(count, stack.count))

    def take_all(self) -> list[ItemStack]:
        """Close the open menu too: its cursor and a crafting table's grid are not in here."""
        stacks = [stack for stack in self.slots if stack]
        self.slots[:] = [None] * len(self.slots)
        return stacks

    def swap_hands(self) -> None:
        main = HOTBAR[self.selected]
        self.slots[main], self.slots[OFF_HAND] = self.slots[OFF_HAND], self.slots[main]

    def find(self, wanted: Callable[[ItemStack], bool]) -> int | None:
        """Looks in the order in which a bow looks for arrows."""
        for index in (OFF_HAND, HOTBAR[self.selected], *HOTBAR, *STORAGE):
            if (stack := self.slots[index]) and wanted(stack):
                return index
        return None

    def _find_room(self) -> None:
        self._slots_when_checked, self._unfilled = list(self.slots), {}
        self._has_empty_slot = not all(self.slots[STORAGE.start : HOTBAR.stop])
        for held in filter(None, self.slots[STORAGE.start :]):
            if held.count < item(held.item).max_stack:
                self._unfilled.setdefault(held.item, set()).add(held.kind)


def count_of(stack: ItemStack | None) -> int:
    return stack.count if stack else 0
