"""Freezing players, by a pause or by the rules. A leap or a fall goes on afterwards."""

from hungergames.core.geometry import ZERO
from hungergames.world import bodies
from hungergames.world.fair_play import hanging, nearby
from hungergames.world.state import Level, Player


def pause(level: Level) -> None:
    level.is_paused = True
    for player in level.players.values():
        player.using = None
        follow_rules(player)


def resume(level: Level) -> None:
    level.is_paused = False
    for player in level.players.values():
        follow_rules(player)


def must_freeze(player: Player) -> bool:
    return not player.may_fly and (player.level.is_paused or not player.rules.move)


def follow_rules(player: Player) -> None:
    level, motion = player.level, player.motion
    player.rules = level.exceptions.get(player.uuid, level.rules)
    if player.frozen == must_freeze(player):
        return
    player.frozen = not player.frozen
    if player.frozen:
        player.using = None
        if not player.vehicle:
            _hold_in_the_air(player)
        return
    motion.lag.hold(level.now)
    if (velocity := motion.paused_velocity) is not None:
        motion.paused_velocity = None
        player.teleport(player.position)
        player.push(velocity)


def _hold_in_the_air(player: Player) -> None:
    hanging.restore(player)
    velocity = bodies.velocity_of(player)
    if velocity.horizontal != ZERO or not nearby.around(player).has_floor(player.on_ground):
        player.motion.paused_velocity = velocity
        player.cancel_push()
        player.teleport(player.position)
