"""A right-click with an item in hand: starting, holding and letting go."""

from hungergames.api import events
from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.items import item
from hungergames.world.combat import shields
from hungergames.world.happenings import UseRefused
from hungergames.world.items import equipment
from hungergames.world.items.handler import ItemHandler, ItemHandlers
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

HELD_DOWN = {"shield", "bow", "crossbow", "spyglass", "trident", "goat_horn", "brush"}


def use(player: Player, hand: EquipmentSlot) -> None:
    stack, level, last = player.inventory[hand], player.level, player.last_use
    # A click on a block comes twice, the second time as this. Listeners hear of it once.
    is_echo = last is not None and last[:2] == (level.now, hand)
    may_use = last[2] if last and is_echo else is_allowed(player, hand, player.gaze)
    player.last_use = None
    if stack and not (may_use and start(player, hand)) and _client_holds_down(player, stack):
        player.notices.append(UseRefused())


def is_allowed(player: Player, hand: EquipmentSlot, gaze: Vec3) -> bool:
    stack, level = player.inventory[hand], player.level
    if stack is None or not player.is_active or (level.is_paused and not player.is_creative):
        return False
    is_allowed = level.host.fire(events.Using(player.public, stack, gaze))
    player.last_use = level.now, hand, is_allowed
    return is_allowed and player.is_active


def start(player: Player, hand: EquipmentSlot) -> bool:
    """Returns whether the item is now held down."""
    stack, now = player.inventory[hand], player.level.now
    if stack is None or player.cooldowns.get(stack.item, 0) > now or equipment.in_use(player):
        return False
    using = Using(hand, stack, now)
    if is_held := bool(_handler(player, stack).start(player, using)):
        player.using = using
    return is_held


def release(player: Player) -> None:
    using = equipment.in_use(player)
    player.using = None
    if using:
        _handler(player, using.stack).release(player, using)


def tick(player: Player) -> None:
    if player.using and (using := equipment.in_use(player)):
        _handler(player, using.stack).hold(player, using)


def _handler(player: Player, stack: ItemStack) -> ItemHandler:
    return player.level.system(ItemHandlers).of(stack)


def _client_holds_down(player: Player, stack: ItemStack) -> bool:
    if shields.is_sword(stack):
        return shields.swords_block(player)
    facts = item(stack.item)
    is_held_down = stack.item in HELD_DOWN or facts.consumable or "spears" in facts.tags
    return bool(is_held_down) and not stack.charged
