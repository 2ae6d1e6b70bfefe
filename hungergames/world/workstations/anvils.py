"""Anvils: their window, their wear, and their fall."""

import logging
import math

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.text import harmless
from hungergames.vanilla import blocks, repairing
from hungergames.vanilla.blocks import BlockState
from hungergames.world import experience
from hungergames.world.blocks import gravity, sounds, updates
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import remains
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.workstation_menu import WorkstationMenu, WorkstationResultSlot
from hungergames.world.items import dropped, equipment
from hungergames.world.projectiles import motion
from hungergames.world.state import Entity, Level, Player

log = logging.getLogger(__name__)

LONGEST_NAME = 50
WEAR_CHANCE = 0.12
WEAR_CHANCE_PER_BLOCK = 0.05
GRAVITY, DRAG = 0.04, 0.98
DAMAGE_PER_BLOCK, MOST_DAMAGE = 2, 40
THROUGH_A_HELMET = 0.75
_NEXT_DAMAGE_STAGE = {"anvil": "chipped_anvil", "chipped_anvil": "damaged_anvil"}


class AnvilMenu(WorkstationMenu):
    kind, title = "anvil", "container.repair"

    def __init__(self, player: Player, position: BlockPos) -> None:
        result = WorkstationResultSlot(lambda: self._forging().result, self._forge, self._can_pay)
        super().__init__(player.inventory, Container(2), result=result)
        self._player = player
        self._position = position
        self._name: str | None = None

    def data(self) -> tuple[int, ...]:
        return (self._forging().levels,)

    def rename(self, name: str | None) -> None:
        text = name and harmless(name)
        if len(text or "") <= LONGEST_NAME:
            self._name = text

    def _forging(self) -> repairing.Forging:
        left, right = self._stacks
        return repairing.forge(left, right, self._name, self._player.is_creative)

    def _can_pay(self) -> bool:
        return experience.can_pay(self._player, self._forging().levels)

    def _forge(self) -> None:
        player, forging = self._player, self._forging()
        if self._name and self._name.strip() and forging.result:
            log.info("%s named %s: %s", player.profile.name, forging.result.item, self._name)
        experience.pay(player, forging.levels)
        self._stacks[0] = self._name = None
        self._own[1].take(forging.uses)
        level, position, sound = player.level, self._position, "use"
        if player.may_build and not player.is_creative and level.random.random() < WEAR_CHANCE:
            state = level.state_at(*position)
            worn = _worn(state)
            if updates.change(level, {position: worn or remains(state)}, player) and not worn:
                sound = "destroy"
        _play(level, position, sound)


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
                state = _worn(self.state)
        is_supported = not gravity.is_loose(level, position)
        if state and is_supported and gravity.land(level, position, state, self._by):
            _play(level, position, "land", 0.3)
        else:
            dropped.spill(level, position.center, [ItemStack(state.name)] if state else [])
            _play(level, position, "destroy")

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


def _worn(state: BlockState) -> BlockState | None:
    name = _NEXT_DAMAGE_STAGE.get(state.name)
    return blocks.state(name).changed(**state.properties) if name else None


def _play(level: Level, position: BlockPos, event: str, volume: float = 1.0) -> None:
    sounds.play(level, position, f"block.anvil.{event}", volume, level.random.uniform(0.9, 1.0))
