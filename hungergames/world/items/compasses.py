"""A compass points at the nearest rival. The tracker power-up also says who and how far."""

from hungergames.core.items import EquipmentSlot
from hungergames.core.text import Message
from hungergames.world.happenings import ActionBar
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

TRACKING_TICKS = 10


def tick(player: Player) -> None:
    now = player.level.now
    if now == player.tracking_until or (now + player.id) % TRACKING_TICKS == 0:
        is_tracking = now < player.tracking_until
        rival = _nearest_rival(player) if is_tracking or _has_compass(player) else None
        player.compass_target = rival.position.block if rival else None
        if rival and is_tracking:
            _show_distance(rival, player)


def use(player: Player, using: Using) -> None:
    if rival := _nearest_rival(player):
        _show_distance(rival, player)
    else:
        player.notices.append(ActionBar(Message("items.no_rival")))


def rivals(player: Player) -> list[Player]:
    return [
        other
        for other in player.level.active_players()
        if other is not player and not other.may_fly and not other.is_mate_of(player)
    ]


def _nearest_rival(player: Player) -> Player | None:
    return min(rivals(player), key=lambda it: it.position.distance(player.position), default=None)


def _has_compass(player: Player) -> bool:
    """In the hotbar or the off hand, where its needle can be seen."""
    inventory = player.inventory
    stacks = (inventory[EquipmentSlot.OFF_HAND], *(inventory.slots[index] for index in HOTBAR))
    return any(each and each.item == "compass" and each.is_vanilla for each in stacks)


def _show_distance(rival: Player, player: Player) -> None:
    distance = round(rival.position.distance(player.position))
    message = Message("power_up.tracking", name=rival.profile.name, distance=distance)
    player.notices.append(ActionBar(message))
