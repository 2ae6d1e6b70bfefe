"""One right-click on a block."""

from dataclasses import dataclass

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.blocks import BlockState
from hungergames.world.state import Player


@dataclass(frozen=True)
class Click:
    player: Player
    hand: EquipmentSlot
    position: BlockPos
    face: Face
    cursor: Vec3  # from the block's lowest corner

    @property
    def state(self) -> BlockState:
        return self.player.level.state_at(*self.position)

    @property
    def stack(self) -> ItemStack | None:
        return self.player.inventory[self.hand]

    @property
    def skips_block(self) -> bool:
        """Sneaking with something in hand uses the item, and not the block."""
        inventory = self.player.inventory
        return self.player.sneaking and bool(inventory.held or inventory[EquipmentSlot.OFF_HAND])
