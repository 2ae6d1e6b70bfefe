"""The body of a player whose client has dropped. It falls and is knocked about in their place."""

from hungergames.core.geometry import ZERO, Vec3
from hungergames.world import collision
from hungergames.world.blocks import liquids
from hungergames.world.fair_play import hanging, nearby
from hungergames.world.fair_play.physics import AIR_DRAG, FALL_DRAG, GRAVITY
from hungergames.world.state import Player
from hungergames.world.survival import falling, hazards

HELD_DRAG = 0.8  # in water, on a ladder or in a cobweb, where it does not sink
STANDSTILL = 0.003


def take_over(body: Player) -> None:
    """First it lives through the ticks for which the client never sent its moves."""
    hanging.restore(body)
    motion, body.velocity = body.motion, velocity_of(body)
    ticks, motion.ticks_behind, motion.stride = motion.ticks_behind, 0, ZERO
    motion.lag = body.new_lag()
    hazards.settle(body)
    for _ in range(ticks):
        if body.can_die:
            tick(body)


def velocity_of(player: Player) -> Vec3:
    """`Player.velocity` is vanilla's, which leaves out the level speed of their own moves."""
    if player.on_ground or player.is_away or any(player.velocity.horizontal):
        return player.velocity
    x, y, z = player.motion.stride
    return Vec3(x * AIR_DRAG, (y - GRAVITY) * FALL_DRAG, z * AIR_DRAG)


def tick(body: Player) -> None:
    near, wanted = nearby.around(body), body.velocity
    if near.has_current:
        wanted = liquids.carried(body)
    has_floor = near.has_floor(claimed=False)
    if wanted == ZERO and (has_floor or near.lift):
        return
    moved = collision.slide(body.level, body.box, wanted)
    body.position += moved
    body.on_ground = nearby.around(body).has_floor(claimed=False)
    x, y, z = (want if want == got else 0.0 for want, got in zip(wanted, moved, strict=True))
    if near.lift:
        velocity = Vec3(x, y, z) * HELD_DRAG
    else:
        grip = AIR_DRAG * (near.friction if has_floor else 1)
        velocity = Vec3(x * grip, 0.0 if body.on_ground else (y - GRAVITY) * FALL_DRAG, z * grip)
    body.velocity = velocity if velocity.length > STANDSTILL else ZERO
    falling.follow(body, moved.y)
