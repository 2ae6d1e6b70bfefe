"""A raised shield stops whatever comes from the front. In classic combat a sword halves it."""

from hungergames.core.geometry import Vec3, direction
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.ticks import to_ticks
from hungergames.world.happenings import Sound
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

# The `blocks_attacks` component of the game's data.
RAISE_TICKS = 5
WEAR_THRESHOLD = 3


def covers(player: Player, origin: Vec3) -> bool:
    using = equipment.in_use(player)
    return (
        using is not None
        and using.stack.item == "shield"
        and player.level.now - using.since >= RAISE_TICKS
        and direction(player.yaw).dot(origin - player.position) >= 0
    )


def block(player: Player, origin: Vec3, amount: float) -> bool:
    if not (covers(player, origin) and player.using):
        return False
    player.level.show(Sound("item.shield.block", player.position))
    if amount >= WEAR_THRESHOLD:
        equipment.wear(player, player.using.hand, 1 + int(amount))
    return True


def disable(player: Player, seconds: float) -> None:
    player.using = None
    equipment.cool_down(player, "shield", to_ticks(seconds))
    player.level.show(Sound("item.shield.break", player.position, 0.8))


def swords_block(player: Player) -> bool:
    """A sword that blocked would take the click from a shield in the other hand."""
    if player.level.rules.combat != "classic":
        return False
    other = player.inventory[EquipmentSlot.OFF_HAND]
    return other is None or other.item != "shield"


def is_sword(stack: ItemStack) -> bool:
    return stack.item.endswith("_sword") and stack.is_vanilla and not stack.blade


def raise_sword(player: Player, using: Using) -> bool:
    return swords_block(player) and is_sword(using.stack)


def is_parrying(player: Player) -> bool:
    using = equipment.in_use(player)
    return using is not None and is_sword(using.stack)
