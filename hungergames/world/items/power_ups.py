"""The world's side of power-ups: spending one, and seeing rivals through walls."""

from hungergames.api.backend import PowerUpUsed
from hungergames.world.happenings import Sound
from hungergames.world.items import compasses, equipment
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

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
        for other in player.level.players.values()
        if other.position.distance(player.position) <= player.sight_radius
        and compasses.is_rival(player, other)
    ]
