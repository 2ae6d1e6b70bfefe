"""Changing and dropping what is held."""

from hungergames.api import events
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.world.combat import melee
from hungergames.world.items import drawing, dropped, equipment
from hungergames.world.state import Player


def select(player: Player, index: int) -> None:
    if index != player.inventory.selected:
        drawing.put_away(player)
        player.inventory.selected = index
        if player.using and player.using.hand is EquipmentSlot.MAIN_HAND:
            player.using = None


def swap(player: Player) -> None:
    is_allowed = player.level.host.fire(events.PressingKey(player.public, "swap_hands"))
    if is_allowed and _may_move_held(player):
        player.inventory.swap_hands()
        player.using = None


def drop(player: Player, whole_stack: bool) -> None:
    fire, inventory = player.level.host.fire, player.inventory
    if not fire(events.PressingKey(player.public, "drop_stack" if whole_stack else "drop")):
        return
    held, index = player.held, inventory.index_of(EquipmentSlot.MAIN_HAND)
    stack = held and held.with_count(held.count if whole_stack else 1)
    if not (stack and player.is_active and _may_move_held(player)):
        return
    if fire(events.Dropping(player.public, stack)) and player.inventory.slots[index] is held:
        melee.move_arm(player)
        dropped.throw(player, [inventory.take(index, stack.count)])


def exchange(player: Player, hand: EquipmentSlot, result: ItemStack) -> None:
    """Uses up one of what is in that hand, and gives what it turns into."""
    if equipment.use_up(player, hand):
        receive(player, hand, result)


def receive(player: Player, hand: EquipmentSlot, stack: ItemStack) -> None:
    """Into that hand if it is empty, and else into the inventory."""
    if player.inventory[hand] is None:
        player.inventory[hand] = stack
    else:
        dropped.give(player, stack)


def _may_move_held(player: Player) -> bool:
    return player.rules.move_items and not player.inventory.drawn
