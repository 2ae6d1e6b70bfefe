"""Drawing a sidearm. It is in no slot, and only covers the selected one.

So nothing can drop, store or loot it, and the item that it covers has not moved.
"""

from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.world.state import Player


def draw(player: Player, stack: ItemStack | None) -> None:
    """The cooldown starts again, even if the covered item is of the same kind."""
    inventory, fight = player.inventory, player.fight
    if player.menu.kind and stack:  # the key was pressed before the window came
        return
    is_swap = (inventory.drawn and inventory.drawn.item) != (stack and stack.item)
    inventory.drawn = stack
    if is_swap:
        fight.weapon = player.held.item if player.held else None
        fight.charging_since = player.level.now
        if player.using and player.using.hand is EquipmentSlot.MAIN_HAND:
            player.using = None


def put_away(player: Player) -> None:
    draw(player, None)
