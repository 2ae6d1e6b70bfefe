"""Smithing tables, which upgrade to netherite."""

from dataclasses import replace

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.vanilla import smithing
from hungergames.world.blocks import sounds
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.slots import Slot
from hungergames.world.inventory.workstation_menu import (
    WorkstationMenu,
    WorkstationResultSlot,
    stack_limit_if,
)
from hungergames.world.state import Player

TABLE = Container(
    3, lambda index, stack: stack_limit_if(stack.item in smithing.slot_items(index), stack)
)


class SmithingMenu(WorkstationMenu):
    kind, title = "smithing", "container.upgrade"

    def __init__(self, player: Player, position: BlockPos) -> None:
        super().__init__(
            player.inventory, TABLE, result=WorkstationResultSlot(self._result, self._upgrade)
        )
        self._level = player.level
        self._position = position

    def _result(self) -> ItemStack | None:
        stacks = list(filter(None, self._stacks))
        for inputs, result in smithing.upgrades() if len(stacks) == TABLE.size else ():
            if all(stack.item in names for stack, names in zip(stacks, inputs, strict=True)):
                return replace(stacks[1], item=result, count=1)
        return None

    def _inputs_for(self, stack: ItemStack) -> list[Slot]:
        return [slot for slot in self._own if slot.stack is None and slot.accepts(stack)]

    def _upgrade(self) -> None:
        for slot in self._own:
            slot.take(1)
        sounds.play(self._level, self._position, "block.smithing_table.use")
