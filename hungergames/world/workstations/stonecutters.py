"""Stonecutters."""

from collections.abc import Sequence

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.vanilla import stonecutting
from hungergames.world.blocks import sounds
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.slots import Slot
from hungergames.world.inventory.workstation_menu import WorkstationMenu, WorkstationResultSlot
from hungergames.world.state import Player


class StonecutterMenu(WorkstationMenu):
    kind, title = "stonecutter", "container.stonecutter"

    def __init__(self, player: Player, position: BlockPos) -> None:
        super().__init__(
            player.inventory, Container(1), result=WorkstationResultSlot(self._result, self._cut)
        )
        self._level = player.level
        self._position = position
        self._chosen = -1
        self._heard_at = -1

    def data(self) -> tuple[int, ...]:
        return (self._chosen,)

    def click(self, slot: int, button: int, mode: int) -> list[ItemStack]:
        before = _cuts(self._stacks[0])
        thrown = super().click(slot, button, mode)
        if _cuts(self._stacks[0]) is not before:
            self._chosen = -1
        return thrown

    def press(self, button: int) -> None:
        if button in range(len(_cuts(self._stacks[0]))):
            self._chosen = button

    def _result(self) -> ItemStack | None:
        cuts = _cuts(self._stacks[0])
        return cuts[self._chosen] if self._chosen in range(len(cuts)) else None

    def _inputs_for(self, stack: ItemStack) -> list[Slot]:
        return self._own if _cuts(stack) else []

    def _cut(self) -> None:
        self._own[0].take(1)
        if self._heard_at != self._level.now:  # a shift-click cuts a whole stack
            self._heard_at = self._level.now
            sounds.play(self._level, self._position, "ui.stonecutter.take_result")


def _cuts(stack: ItemStack | None) -> Sequence[ItemStack]:
    return stonecutting.cuts_of(stack.item) if stack and stack.is_vanilla else ()
