"""An anvil falls as an entity, and hurts whoever is under it."""

import math

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import gravity
from hungergames.world.blocks.handler import Changes
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.items import dropped, equipment
from hungergames.world.projectiles import motion
from hungergames.world.state import Entity, Level, Player
from hungergames.world.workstations import anvils

WEAR_CHANCE_PER_BLOCK = 0.05
GRAVITY, DRAG = 0.04, 0.98
DAMAGE_PER_BLOCK, MOST_DAMAGE = 2, 40
THROUGH_A_HELMET = 0.75


class FallingAnvil(Entity):
    kind = "falling_block"
    width = height = 0.98

    def __init__(
        self, level: Level, position: BlockPos, state: BlockState, by: Player | None
    ) -> None:
        super().__init__(level, position.floor)
        self.state = state
        self._by = by
        self._start_y = position.y

    def tick(self) -> None:
        self.velocity = motion.tumble(self, self.velocity.above(-GRAVITY)) * DRAG
        if self.on_ground:
            self.level.despawn(self)
            self._land(math.ceil(self._start_y - self.position.y - 1 - 1e-6))
        elif self.position.y < motion.VOID_Y:
            self.level.despawn(self)

    def _land(self, height: int) -> None:
        level, position = self.level, (self.position + Vec3(0, 1e-6, 0)).block
        state: BlockState | None = self.state
        if height > 0:
            for player in level.crowd.touching(self.box):
                self._crush(player, min(height * DAMAGE_PER_BLOCK, MOST_DAMAGE))
            if level.random.random() < (height + 1) * WEAR_CHANCE_PER_BLOCK:
                state = anvils.damaged(self.state)
        is_supported = not gravity.is_loose(level, position)
        if state and is_supported and gravity.land(level, position, state, self._by):
            anvils.play_sound(level, position, "land", 0.3)
        else:
            dropped.spill(level, position.center, [ItemStack(state.name)] if state else [])
            anvils.play_sound(level, position, "destroy")

    def _crush(self, player: Player, amount: float) -> None:
        has_helmet = player.inventory[EquipmentSlot.HEAD] is not None
        blow = Damage("falling_anvil", amount * (THROUGH_A_HELMET if has_helmet else 1), self._by)
        if hurt(player, blow):
            equipment.wear(player, EquipmentSlot.HEAD, max(int(amount / 4), 1))


def fall_if_loose(level: Level, position: BlockPos, by: Player | None) -> Changes:
    gravity.schedule_fall(level, position, by, _fall)
    return {}


def _fall(level: Level, position: BlockPos, state: BlockState, by: Player | None) -> None:
    level.spawn(FallingAnvil(level, position, state, by))
