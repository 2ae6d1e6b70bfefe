"""Windows, and what a click in one does.

The client predicts every click with vanilla's `AbstractContainerMenu`, so the rules here are those,
quirks included: any difference shows as items that jump about.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, partial

from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.core.text import Message, Text
from hungergames.vanilla.items import item
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.inventory import (
    ARMOR,
    GRID,
    HOTBAR,
    OFF_HAND,
    STORAGE,
    Inventory,
    Slots,
    count_of,
)
from hungergames.world.inventory.slots import ArmorSlot, CraftedSlot, FilteredSlot, ResultSlot, Slot

OUTSIDE = -999  # the slot number of a click beside the window
LEFT, RIGHT = 0, 1
OFF_HAND_KEY = 40
DRAG_START, DRAG_OVER, DRAG_END = 0, 1, 2


class Mode(IntEnum):
    PICK_UP = 0
    SHIFT = 1
    SWAP = 2
    CLONE = 3  # creative mode only, so it does nothing
    THROW = 4
    DRAG = 5
    GATHER = 6


@dataclass
class _Drag:
    button: int
    slots: list[Slot] = field(default_factory=list)


class Menu(ABC):
    kind: str | None = None
    # A str is a key of the client's language. None is the usual one for the kind.
    title: str | Message | Text | None = None
    block: str | None = None  # the kind of block that it was opened on
    result_slot: int | None = None  # the number of the one that shows what the others make

    def __init__(self, inventory: Inventory, above: Sequence[Slot], grid: Sequence[Slot]) -> None:
        """From the top: the grid's result, the grid, `above`, the player's storage and hotbar."""
        self.carried: ItemStack | None = None
        self._inventory = inventory
        self.grid = list(grid)
        self._returned_on_close = self.grid
        self._above = above
        if grid:
            self.result_slot = 0
        self._drag: _Drag | None = None
        self._thrown: list[ItemStack] = []

    def stacks(self) -> Slots:
        return [slot.stack for slot in self._slots]

    def data(self) -> tuple[int | str, ...]:
        """What its bars and buttons show, in vanilla's order. A str is an enchantment."""
        return ()

    def press(self, button: int) -> None:  # noqa: B027
        """One of the buttons that are not slots. Nonsense does nothing."""

    def rename(self, name: str | None) -> None:  # noqa: B027
        """What is typed in its text field. None leaves the item's name as it is."""

    def is_near_result(self, slot: int) -> bool:
        """Whether that slot is the result, or one of those that make it."""
        return self.result_slot is not None and 0 <= slot <= (self.result_slot or len(self.grid))

    def click(self, slot: int, button: int, mode: int) -> list[ItemStack]:
        """Returns the stacks thrown out into the world. Nonsense moves nothing."""
        target = self._slots[slot] if 0 <= slot < len(self._slots) else None
        if mode == Mode.DRAG:
            self._continue_drag(target, stage=button & 3, button=button >> 2)
        elif self._drag:
            self._drag = None  # the click that interrupts a drag is lost with it
        elif target and mode == Mode.SWAP:
            self._swap(target, button)
        elif target and button in (LEFT, RIGHT):
            if mode == Mode.PICK_UP:
                self._pick_up(target, button)
            elif mode == Mode.SHIFT:
                self._shift(target)
            elif mode == Mode.THROW:
                self._throw(target, whole=button == RIGHT)
            elif mode == Mode.GATHER:
                self._gather(target, backwards=button == RIGHT)
        elif slot == OUTSIDE and mode in (Mode.PICK_UP, Mode.SHIFT) and button in (LEFT, RIGHT):
            self._throw_carried(whole=button == LEFT)
        return self._take_thrown()

    def close(self) -> list[ItemStack]:
        """Returns the cursor and the grid to the inventory. Gives back what did not fit."""
        loose = [
            self.carried,
            *(slot.take(count_of(slot.stack)) for slot in self._returned_on_close),
        ]
        self.carried = self._drag = None
        for stack in filter(None, loose):
            self._give(stack)
        return self._take_thrown()

    # Made at the first click: everyone has a menu, and gets a new one at each death and round.

    @cached_property
    def _slots(self) -> list[Slot]:
        return [*self._top_slots(), *self._player_slots]

    @cached_property
    def _player_slots(self) -> list[Slot]:
        return self._storage + self._hotbar

    @cached_property
    def _storage(self) -> list[Slot]:
        return _slots(self._inventory.slots, STORAGE)

    @cached_property
    def _hotbar(self) -> list[Slot]:
        return _slots(self._inventory.slots, HOTBAR)

    def _top_slots(self) -> list[Slot]:
        give = partial(_give, self._inventory, self._thrown)  # a method would make a cycle
        result = [CraftedSlot(self.grid, give)] if self.grid else []
        return [*result, *self.grid, *self._above]

    @abstractmethod
    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        """Where a shift-click sends a stack: to the first of these groups that takes any of it."""

    def _pick_up(self, slot: Slot, button: int) -> None:
        held, carried = slot.stack, self.carried
        if slot.locked:
            return
        if carried is None:
            count = count_of(held)
            self.carried = slot.take(count if button == LEFT else (count + 1) // 2)
        elif slot.accepts(carried):
            self.carried = slot.insert(carried, carried.count if button == LEFT else 1)
        elif held and held.stacks_with(carried):  # a slot that only gives, as a result does
            if held.count + carried.count <= item(held.item).max_stack:
                self.carried = carried.with_count(carried.count + count_of(slot.take(held.count)))
        elif carried.count <= slot.capacity(carried):
            slot.set(carried)
            self.carried = held

    def _shift(self, slot: Slot) -> None:
        first = slot.stack
        while first and not slot.locked and (stack := slot.stack) and stack.item == first.item:
            for targets in self._shift_targets(slot, stack):
                if (rest := _move(stack, targets)) != stack:
                    break
            else:
                return
            if isinstance(slot, ResultSlot):
                slot.use_ingredients()
                self._throw_out(rest)
            else:
                slot.set(rest)

    def _swap(self, slot: Slot, key: int) -> None:
        if slot.locked or not (key == OFF_HAND_KEY or 0 <= key < len(HOTBAR)):
            return
        key_slot = Slot(self._inventory.slots, OFF_HAND if key == OFF_HAND_KEY else HOTBAR[key])
        held, key_stack = slot.stack, key_slot.stack
        if key_stack is None and isinstance(slot, ResultSlot):
            if held:
                key_slot.set(held)  # first, so that a remainder cannot take its place
                slot.use_ingredients()
        elif key_stack is None or key_stack.count <= slot.capacity(key_stack):
            key_slot.set(held)
            slot.set(key_stack)
        elif capacity := slot.capacity(key_stack):
            slot.set(key_slot.take(capacity))
            if held:
                self._give(held)

    def _throw(self, slot: Slot, whole: bool) -> None:
        first = slot.stack
        if self.carried or first is None or slot.locked:
            return
        self._throw_out(slot.take(first.count if whole else 1))
        while whole and (stack := slot.stack) and stack.item == first.item:
            self._throw_out(slot.take(stack.count))

    def _throw_carried(self, whole: bool) -> None:
        if carried := self.carried:
            count = carried.count if whole else 1
            self.carried = carried.with_count(carried.count - count)
            self._throw_out(carried.with_count(count))

    def _gather(self, clicked: Slot, backwards: bool) -> None:
        carried = self.carried
        if carried is None or (clicked.stack and not clicked.locked):
            return
        limit, count = item(carried.item).max_stack, carried.count
        alike = [
            slot
            for slot in (reversed(self._slots) if backwards else self._slots)
            if not isinstance(slot, ResultSlot) and slot.stack and slot.stack.stacks_with(carried)
        ]
        for slot in sorted(alike, key=lambda slot: count_of(slot.stack) == limit):  # full ones last
            if count < limit:
                count += count_of(slot.take(limit - count))
        self.carried = carried.with_count(count)

    def _continue_drag(self, slot: Slot | None, stage: int, button: int) -> None:
        drag, carried, self._drag = self._drag, self.carried, None
        if carried is None:
            return
        if drag is None:
            if stage == DRAG_START and button in (LEFT, RIGHT):  # the middle button clones
                self._drag = _Drag(button)
        elif stage == DRAG_OVER:
            self._drag = drag
            has_enough = carried.count > len(drag.slots)
            if slot and slot not in drag.slots and slot.accepts(carried) and has_enough:
                drag.slots.append(slot)
        elif stage == DRAG_END and len(drag.slots) == 1:
            self._pick_up(drag.slots[0], drag.button)
        elif stage == DRAG_END and drag.slots:
            share = carried.count // len(drag.slots) if drag.button == LEFT else 1
            for target in drag.slots:  # another viewer may have filled it since: insert checks
                self.carried = self.carried and target.insert(self.carried, share)

    def _give(self, stack: ItemStack) -> None:
        _give(self._inventory, self._thrown, stack)

    def _throw_out(self, stack: ItemStack | None) -> None:
        if stack:
            self._thrown.append(stack)

    def _take_thrown(self) -> list[ItemStack]:
        thrown = self._thrown.copy()
        self._thrown.clear()
        return thrown

    def _player_slot_targets(self, source: Slot) -> list[Slot]:
        if isinstance(source, ResultSlot):
            return self._player_slots[::-1]
        if source in self._storage:
            return self._hotbar
        return self._storage if source in self._hotbar else self._player_slots


class InventoryMenu(Menu):
    """The player's own window."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory, above=(), grid=_slots(inventory.slots, GRID))

    def stacks(self) -> Slots:
        """Asked on every tick, so it skips the slots: they are numbered as the inventory is."""
        stacks = self._inventory.slots.copy()
        if any(stacks[GRID.start : GRID.stop]):
            stacks[0] = self._slots[0].stack
        return stacks

    @cached_property
    def _slots(self) -> list[Slot]:
        armor = (self._worn[part] for part in ARMOR_SLOTS)
        return [*self._top_slots(), *armor, *self._player_slots, self._off_hand]

    @cached_property
    def _off_hand(self) -> Slot:
        return Slot(self._inventory.slots, OFF_HAND)

    @cached_property
    def _worn(self) -> dict[EquipmentSlot | None, Slot]:
        worn: dict[EquipmentSlot | None, Slot] = {EquipmentSlot.OFF_HAND: self._off_hand}
        for index, part in zip(ARMOR, ARMOR_SLOTS, strict=True):
            worn[part] = ArmorSlot(self._inventory.slots, index, part)
        return worn

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        home = self._worn.get(item(stack.item).slot)
        if (
            home
            and home.stack is None
            and (source in self._player_slots or source is self._off_hand)
        ):
            return [[home]]
        return [self._player_slot_targets(source)]


class ChestMenu(Menu):
    """A chest, a double chest or other plain storage, whose lists every viewer shares."""

    def __init__(
        self, inventory: Inventory, parts: Sequence[Slots], container: Container | None = None
    ) -> None:
        self._chest = [slot for part in parts for slot in slots_of(part, container)]
        self.kind = f"generic_9x{len(self._chest) // 9}"
        super().__init__(inventory, self._chest, grid=())

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        return [self._chest if source in self._player_slots else self._player_slots[::-1]]


class CraftingMenu(Menu):
    """A crafting table. Each user has a grid of their own."""

    kind = "crafting"

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory, above=(), grid=_slots([None] * 9, range(9)))

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        player_slots = self._player_slot_targets(source)
        return [self.grid, player_slots] if source in self._player_slots else [player_slots]


def slots_of(stacks: Slots, container: Container | None) -> list[Slot]:
    indexes = range(len(stacks))
    if container is None:
        return _slots(stacks, indexes)
    return [FilteredSlot(stacks, index, container.capacity) for index in indexes]


def _slots(stacks: Slots, indexes: Iterable[int]) -> list[Slot]:
    return [Slot(stacks, index) for index in indexes]


def _give(inventory: Inventory, thrown: list[ItemStack], stack: ItemStack) -> None:
    if left := inventory.add(stack):
        thrown.append(left)


def _move(stack: ItemStack, targets: Sequence[Slot]) -> ItemStack | None:
    """Tops up like stacks, then fills one empty slot. Returns the rest."""
    empty = [slot for slot in targets if slot.stack is None and slot.accepts(stack)]
    rest: ItemStack | None = stack
    for slot in [slot for slot in targets if slot.stack] + empty[:1]:
        rest = rest and slot.insert(rest, rest.count)
    return rest
