"""Anvils: their window, and their wear."""

import logging

from hungergames.core.geometry import BlockPos
from hungergames.core.text import harmless
from hungergames.vanilla import anvil, blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world import experience
from hungergames.world.blocks import sounds, updates
from hungergames.world.blocks.states import remains
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.workstation_menu import WorkstationMenu, WorkstationResultSlot
from hungergames.world.state import Level, Player

log = logging.getLogger(__name__)

LONGEST_NAME = 50
WEAR_CHANCE = 0.12
_NEXT_DAMAGE_STAGE = {"anvil": "chipped_anvil", "chipped_anvil": "damaged_anvil"}


class AnvilMenu(WorkstationMenu):
    kind, title = "anvil", "container.repair"

    def __init__(self, player: Player, position: BlockPos) -> None:
        result = WorkstationResultSlot(
            lambda: self._offer().result, self._take_result, self._can_pay
        )
        super().__init__(player.inventory, Container(2), result=result)
        self._player = player
        self._position = position
        self._name: str | None = None

    def data(self) -> tuple[int, ...]:
        return (self._offer().levels,)

    def rename(self, name: str | None) -> None:
        text = name and harmless(name)
        if len(text or "") <= LONGEST_NAME:
            self._name = text

    def _offer(self) -> anvil.Offer:
        left, right = self._stacks
        return anvil.offer(left, right, self._name, self._player.is_creative)

    def _can_pay(self) -> bool:
        return experience.can_pay(self._player, self._offer().levels)

    def _take_result(self) -> None:
        player, offer = self._player, self._offer()
        if self._name and self._name.strip() and offer.result:
            log.info("%s named %s: %s", player.profile.name, offer.result.item, self._name)
        experience.pay(player, offer.levels)
        self._stacks[0] = self._name = None
        self._own[1].take(offer.uses)
        level, position, sound = player.level, self._position, "use"
        if player.may_build and not player.is_creative and level.random.random() < WEAR_CHANCE:
            state = level.state_at(*position)
            worn = damaged(state)
            if updates.change(level, {position: worn or remains(state)}, player) and not worn:
                sound = "destroy"
        play_sound(level, position, sound)


def damaged(state: BlockState) -> BlockState | None:
    """One stage worse. None if it breaks."""
    name = _NEXT_DAMAGE_STAGE.get(state.name)
    return blocks.state(name).changed(**state.properties) if name else None


def play_sound(level: Level, position: BlockPos, event: str, volume: float = 1.0) -> None:
    sounds.play(level, position, f"block.anvil.{event}", volume, level.random.uniform(0.9, 1.0))
