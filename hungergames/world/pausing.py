"""Stopping time in a level. A leap, a fall or knockback goes on afterwards from where it was."""

from hungergames.core.geometry import ZERO
from hungergames.world import bodies
from hungergames.world.fair_play import hanging, nearby
from hungergames.world.level import Level
from hungergames.world.player import Player


def pause(level: Level) -> None:
    level.is_paused = True
    for player in level.players.values():
        player.using = None
        if not (player.may_fly or player.frozen):
            player.frozen = True
            _hold_in_the_air(player)


def resume(level: Level) -> None:
    level.is_paused = False
    for player in level.players.values():
        motion = player.motion
        if player.frozen:
            motion.lag.hold(level.now)
        player.frozen = False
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
