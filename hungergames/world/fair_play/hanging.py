"""Gravity is the client's job. This deals with one that leaves it undone.

A client that is still sending has no excuse, and is brought down. A silent one may have stalled,
so its moves are waited for. Meanwhile everyone else finds the player on the ground below.
"""

from hungergames.api.backend import InDoubt
from hungergames.core.geometry import Vec3
from hungergames.world import collision
from hungergames.world.fair_play import nearby
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.projectiles.motion import VOID_Y
from hungergames.world.state import Player
from hungergames.world.survival import falling, forecast

DOWN = Vec3(0.0, -1.0, 0.0)


def tick(player: Player) -> None:
    motion = player.motion
    if is_held(player):
        motion.ticks_behind = 0
        return
    motion.ticks_behind += 1
    if motion.ticks_behind > LAG_TICKS + motion.lag.missed_ticks:
        bring_down(player)


def is_held(player: Player) -> bool:
    if player.vehicle:
        return True
    near = nearby.around(player)
    return near.has_floor(player.on_ground) or near.lift > 0 or player.position.y < VOID_Y


def bring_down(player: Player) -> None:
    """The fall that the player was due, with its damage."""
    player.on_ground = False
    while not (player.on_ground or is_held(player)):
        drop = collision.slide(player.level, player.box, DOWN).y
        player.position = player.position.above(drop)
        player.on_ground = drop > DOWN.y or nearby.around(player).has_floor(False)
        falling.follow(player, drop)
    player.teleport(player.position)


def expose(player: Player) -> None:
    """Ends a player's tick. Until `restore`, an overdue one is where they can be reached."""
    motion = player.motion
    is_in_doubt = motion.lag.is_stalled and motion.hazard_ticks_owed > 0
    if motion.is_overdue and player.can_die:
        drop = forecast.of_drop(player, player.position)
        is_in_doubt |= drop.damage >= player.vitals.health
        if drop is not forecast.VOID:
            motion.hangs_at, player.position = player.position, player.position._replace(y=drop.y)
    if is_in_doubt != motion.is_in_doubt:
        motion.is_in_doubt = is_in_doubt
        player.level.host.report(InDoubt(player.public, is_in_doubt))


def restore(player: Player) -> None:
    """Back to where their client last put them."""
    if player.motion.hangs_at:
        player.position, player.motion.hangs_at = player.motion.hangs_at, None
