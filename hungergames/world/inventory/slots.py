"""The kinds of slot in a window: what each accepts and gives up."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.items import item
from hungergames.vanilla.recipes import craft, crafting_remainder
from hungergames.vanilla.repairing import repair
from hungergames.world.inventory.inventory import Slots, count_of


class Slot:
    """One place in a list that other windows may be showing too."""

    def __init__(self, stacks: Slots, index: int) -> None:
        self._stacks = stacks
        self._index = index

    @property
    def stack(self) -> ItemStack | None:
        return self._stacks[self._index]

    @property
    def locked(self) -> bool:
        return False

    def set(self, stack: ItemStack | None) -> None:
        self._stacks[self._index] = stack

    def capacity(self, stack: ItemStack) -> int:
        """How many such items the slot holds when full; 0 if it refuses them."""
        return item(stack.item).max_stack

    def accepts(self, stack: ItemStack) -> bool:
        held = self.stack
        return self.capacity(stack) > 0 and (held is None or held.stacks_with(stack))

    def insert(self, stack: ItemStack, count: int) -> ItemStack | None:
        """Puts in up to `count` of the stack, and returns the rest."""
        had = count_of(self.stack)
        moved = min(count, stack.count, self.capacity(stack) - had)
        if moved <= 0 or not self.accepts(stack):
            return stack
        self.set(stack.with_count(had + moved))
        return stack.with_count(stack.count - moved)

    def take(self, count: int) -> ItemStack | None:
        stack = self.stack
        if stack is None or self.locked:
            return None
        self.set(stack.with_count(stack.count - count))
        return stack.with_count(min(count, stack.count))


class FilteredSlot(Slot):
    def __init__(
        self, stacks: Slots, index: int, capacity: Callable[[int, ItemStack], int]
    ) -> None:
        super().__init__(stacks, index)
        self._capacity = capacity

    def capacity(self, stack: ItemStack) -> int:
        return self._capacity(self._index, stack)


class ArmorSlot(Slot):
    def __init__(self, stacks: Slots, index: int, part: EquipmentSlot) -> None:
        super().__init__(stacks, index)
        self._part = part

    @property
    def locked(self) -> bool:
        return self.stack is not None and self.stack.level_of("binding_curse") > 0

    def capacity(self, stack: ItemStack) -> int:
        return 1 if item(stack.item).slot == self._part else 0


class ResultSlot(Slot, ABC):
    """Shows what other slots make. It stores nothing, so it cannot go stale."""

    def __init__(self) -> None:
        super().__init__([None], 0)

    @property
    @abstractmethod
    def stack(self) -> ItemStack | None: ...

    @abstractmethod
    def use_ingredients(self) -> None: ...

    def capacity(self, stack: ItemStack) -> int:
        return 0

    def take(self, count: int) -> ItemStack | None:
        """Makes it once. A result comes whole, however few were asked for."""
        made = None if self.locked else self.stack
        if made:
            self.use_ingredients()
        return made


class CraftedSlot(ResultSlot):
    """What a square grid makes."""

    def __init__(self, grid: Sequence[Slot], give: Callable[[ItemStack], None]) -> None:
        super().__init__()
        self._grid = grid
        self._give = give

    @property
    def stack(self) -> ItemStack | None:
        stacks = [slot.stack for slot in self._grid]
        if not any(stacks) or any(stack and not stack.is_vanilla for stack in stacks):
            return None
        made = craft([stack.item if stack else None for stack in stacks], math.isqrt(len(stacks)))
        return ItemStack(*made) if made else repair(list(filter(None, stacks)))

    def use_ingredients(self) -> None:
        for slot in self._grid:
            used = slot.take(1)
            remainder = crafting_remainder(used.item) if used else None
            if remainder and (rest := slot.insert(ItemStack(remainder), 1)):
                self._give(rest)
