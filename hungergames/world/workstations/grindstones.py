"""Grindstones."""

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.vanilla import repairing
from hungergames.world import orbs
from hungergames.world.blocks import sounds
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.slots import Slot
from hungergames.world.inventory.workstation_menu import (
    WorkstationMenu,
    WorkstationResultSlot,
    stack_limit_if,
)
from hungergames.world.state import Player

GRINDSTONE = Container(2, lambda _, stack: stack_limit_if(repairing.is_grindable(stack), stack))


class GrindstoneMenu(WorkstationMenu):
    kind, title = "grindstone", "container.grindstone_title"

    def __init__(self, player: Player, position: BlockPos) -> None:
        result = WorkstationResultSlot(lambda: repairing.grind(self._inputs()), self._grind)
        super().__init__(player.inventory, GRINDSTONE, result=result)
        self._level = player.level
        self._position = position

    def _inputs(self) -> list[ItemStack]:
        return list(filter(None, self._stacks))

    def _inputs_for(self, stack: ItemStack) -> list[Slot]:
        return [] if all(self._stacks) else self._own

    def _grind(self) -> None:
        level = self._level
        if half := (repairing.experience_in(self._inputs()) + 1) // 2:
            orbs.award(level, self._position.center, half + level.random.randrange(half))
        self._stacks[:] = None, None
        pitch = level.random.uniform(0.9, 1.0)
        sounds.play(level, self._position, "block.grindstone.use", 1.0, pitch)
