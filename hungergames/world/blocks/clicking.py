"""A right-click on a block goes to the block, and then to the item in hand."""

from hungergames.api import events
from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.items import item
from hungergames.world import reach
from hungergames.world.blocks import fire, rights
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import handler_of
from hungergames.world.blocks.states import is_intangible
from hungergames.world.combat import melee
from hungergames.world.items import using
from hungergames.world.items.handler import ItemHandlers
from hungergames.world.state import Player


def click(
    player: Player, hand: EquipmentSlot, position: BlockPos, face: Face, cursor: Vec3
) -> None:
    level, click = player.level, Click(player, hand, position, face, cursor)
    if level.is_paused and not player.is_creative:
        return
    if not rights.may_touch(player, position) or is_intangible(click.state.block):
        return
    if hand is EquipmentSlot.MAIN_HAND:
        if not level.host.fire(events.UsingBlock(player.public, position, click.state.name)):
            player.last_use = level.now, hand, False
            return
        use = handler_of(level, click.state).use
        if use and player.is_active and not click.skips_block and use(click):
            melee.move_arm(player)
            return
    gaze = (Vec3(*position) + cursor - player.eyes).unit()
    if using.is_allowed(player, hand, gaze) and player.may_build and click.stack:
        _apply(click, click.stack)


def _apply(click: Click, stack: ItemStack) -> None:
    """A client that thinks its item acts on the block does not also ask to use that item."""
    player, facts = click.player, item(stack.item)
    use_on = player.level.system(ItemHandlers).of(stack).use_on
    may_reach = use_on and reach.reaches_face(player, click.position, click.face, click.cursor)
    if use_on and may_reach and use_on(click):
        melee.move_arm(player, click.hand is EquipmentSlot.OFF_HAND)
    elif (facts.block or stack.item in fire.LIGHTERS) and (facts.consumable or not use_on):
        using.start(player, click.hand)  # a power-up, or a carrot away from farmland
