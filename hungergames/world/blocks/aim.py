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
    def spares_block(self) -> bool:
        """Sneaking with something in hand passes the block over."""
        inventory = self.player.inventory
        return self.player.sneaking and bool(inventory.held or inventory[EquipmentSlot.OFF_HAND])


@dataclass(frozen=True)
class Aim:
    """A click, and the place where it would put a block."""

    click: Click
    target: BlockPos

    @property
    def replaces_clicked(self) -> bool:
        return self.target == self.click.position

    @property
    def point(self) -> Vec3:
        """Where the crosshair is, from the target's lowest corner."""
        return Vec3(*self.click.position) + self.click.cursor - Vec3(*self.target)

    @property
    def heading(self) -> Face:
        return Face.of_yaw(self.click.player.yaw)

    @property
    def looks(self) -> list[Face]:
        """All six ways, the nearest to the player's gaze first."""
        gaze = self.click.player.gaze
        return sorted(Face, key=lambda way: -gaze.dot(Vec3(*way.value)))

    @property
    def holds(self) -> list[Face]:
        """The ways in which to look for support: to the clicked block first."""
        if self.replaces_clicked:
            return self.looks
        return sorted(self.looks, key=lambda way: way is not self.click.face.opposite)

    def beside(self, *ways: Face) -> BlockState:
        position = self.target
        for way in ways:
            position = position.beside(way)
        return self.click.player.level.state_at(*position)
