"""An item that would do something in vanilla, and does nothing here, says so."""

from hungergames.core.items import EquipmentSlot
from hungergames.core.text import Message
from hungergames.vanilla.items import item
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.table import one_of
from hungergames.world.happenings import ActionBar
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

# The blocks that each kind of tool would till, flatten or strip.
WORKS_ON = {
    "hoes": one_of("grass_block dirt dirt_path coarse_dirt rooted_dirt"),
    "shovels": one_of("grass_block dirt podzol coarse_dirt mycelium rooted_dirt *campfire"),
    "axes": one_of("#logs bamboo_block waxed_* exposed_* weathered_* oxidized_*"),
}


def use(player: Player, using: Using) -> None:
    equipment.put_on(player, using)
    _tell_unusable(player)


def use_on(click: Click) -> bool:
    _tell_unusable(click.player)
    return False


def use_tool_on(click: Click) -> bool:
    """With something in the other hand, the click is more likely meant for that."""
    tags = item(click.stack.item).tags if click.stack else frozenset()
    is_work = any(fits(click.state.block) for tag, fits in WORKS_ON.items() if tag in tags)
    if is_work and not click.player.inventory[EquipmentSlot.OFF_HAND]:
        click.player.notices.append(ActionBar(Message("items.only_digs")))
    return False


def _tell_unusable(player: Player) -> None:
    notice = ActionBar(Message("items.unusable"))
    if notice not in player.notices:
        player.notices.append(notice)
