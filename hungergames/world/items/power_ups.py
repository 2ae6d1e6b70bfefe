"""The world's side of power-ups: spending one, and the two senses that are not potion effects."""

from hungergames.api.backend import PowerUpUsed
from hungergames.core.text import Message
from hungergames.world.happenings import ActionBar, Sound
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

TRACKING_TICKS = 10
COOLDOWN = 10  # a held button repeats every four ticks, which would spend a whole stack


def use(player: Player, using: Using) -> None:
    assert using.stack.power_up is not None
    equipment.use_up(player, using.hand)
    equipment.cool_down(player, using.stack.item, COOLDOWN)
    player.level.show(Sound("entity.player.levelup", player.position, 0.6, 1.5))
    player.level.host.report(PowerUpUsed(player.public, using.stack.power_up))


def revealed_to(player: Player) -> list[Player]:
    if player.level.now >= player.sight_until:
        return []
    return [
        other
        for other in _rivals(player)
        if other.position.distance(player.position) <= player.sight_radius
    ]


def tick(player: Player) -> None:
    now = player.level.now
    if now >= player.tracking_until:
        player.compass_target = None
    elif (now + player.id) % TRACKING_TICKS == 0 and (rivals := _rivals(player)):
        nearest = min(rivals, key=lambda other: other.position.distance(player.position))
        player.compass_target = nearest.position.block
        distance = round(nearest.position.distance(player.position))
        message = Message("power_up.tracking", name=nearest.profile.name, distance=distance)
        player.notices.append(ActionBar(message))


def _rivals(player: Player) -> list[Player]:
    return [
        other
        for other in player.level.active_players()
        if other is not player and not other.may_fly and not other.is_mate_of(player)
    ]
