"""What the windows of furnaces, anvils and the like have in common."""

from collections.abc import Callable, Sequence

from hungergames.core.items import ItemStack
from hungergames.vanilla.items import item
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.inventory import Inventory, Slots
from hungergames.world.inventory.menus import Menu, slots_of
from hungergames.world.inventory.slots import ResultSlot, Slot


class WorkstationMenu(Menu):
    def __init__(
        self,
        inventory: Inventory,
        container: Container,
        shared: Slots | None = None,
        result: ResultSlot | None = None,
    ) -> None:
        """Without `shared` slots each user has their own, and gets the items back at the close."""
        self._stacks: Slots = [None] * container.size if shared is None else shared
        self._own = slots_of(self._stacks, container)
        super().__init__(inventory, [*self._own, result] if result else self._own, grid=())
        if shared is None:
            self._returned_on_close = self._own
        if result:
            self.result_slot = container.size

    def close(self) -> list[ItemStack]:
        self._above = self._own  # the result slot refers back to this menu
        vars(self).pop("_slots", None)
        return super().close()

    def _inputs_for(self, stack: ItemStack) -> Sequence[Slot]:
        """Where a shift-click in the player's inventory sends it. With none, it stays there."""
        return self._own

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        inputs = self._inputs_for(stack) if source in self._player_slots else ()
        return [list(inputs) or self._player_slot_targets(source)]


class WorkstationResultSlot(ResultSlot):
    def __init__(
        self,
        make: Callable[[], ItemStack | None],
        use_ingredients: Callable[[], None],
        may_take: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__()
        self._make = make
        self._use_ingredients = use_ingredients
        self._may_take = may_take

    @property
    def stack(self) -> ItemStack | None:
        return self._make()

    @property
    def locked(self) -> bool:
        return not self._may_take()

    def use_ingredients(self) -> None:
        self._use_ingredients()


def stack_limit_if(is_accepted: bool, stack: ItemStack) -> int:
    """For a container's `capacity`. No workstation uses up a power-up or a plugin's item."""
    return item(stack.item).max_stack if is_accepted and stack.is_vanilla else 0
