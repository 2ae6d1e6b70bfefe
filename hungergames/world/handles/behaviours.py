"""Makes handlers of plugins' blocks and items."""

from dataclasses import replace

from hungergames.api import BlockBehaviour
from hungergames.api.backend import ItemAction
from hungergames.core.geometry import BlockPos
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import BlockHandler
from hungergames.world.items import equipment
from hungergames.world.items.handler import ItemHandler
from hungergames.world.player_parts import Using
from hungergames.world.state import Level, Player

LEAST_COOLDOWN = 1  # one click can arrive twice


def with_behaviour(behaviour: BlockBehaviour, under: BlockHandler) -> BlockHandler:
    """The plugin's comes first, and then what the block did before."""

    def use(click: Click) -> bool:
        before = click.state
        if behaviour.used(click.player.public, click.position) or click.state is not before:
            return True
        return under.use is not None and under.use(click)

    def touch(player: Player, position: BlockPos) -> None:
        before = player.level.state_at(*position)
        behaviour.touched(player.public, position)
        if under.touch and player.level.state_at(*position) is before:
            under.touch(player, position)

    def step(player: Player, position: BlockPos) -> None:
        behaviour.stepped_on(player.public, position)
        if under.step:
            under.step(player, position)

    def remove(level: Level, position: BlockPos, by: Player | None) -> None:
        if under.remove:
            under.remove(level, position, by)
        behaviour.broken(level.public_or_none(by), position)

    def tick(level: Level, position: BlockPos) -> None:
        if under.tick:
            under.tick(level, position)
        behaviour.ticked(position)

    return replace(under, use=use, touch=touch, step=step, remove=remove, tick=tick)


def item_handler(action: ItemAction) -> ItemHandler:
    def start(player: Player, using: Using) -> None:
        inventory, index = player.inventory, player.inventory.index_of(using.hand)
        if not action.use(player.public):
            return
        equipment.cool_down(player, using.stack.item, max(action.cooldown_ticks, LEAST_COOLDOWN))
        left = inventory.slots[index]
        is_there = left is not None and left.custom == using.stack.custom
        if action.is_consumed and is_there and not player.is_creative:
            inventory.take(index, 1)

    return ItemHandler(start)
