"""Chorus fruit takes whoever eats it somewhere nearby."""

from hungergames.core.geometry import MAX_Y, MIN_Y, Box, Vec3
from hungergames.world import collision
from hungergames.world.happenings import Sound, Status, StatusShown
from hungergames.world.items import equipment
from hungergames.world.player_parts import POSES
from hungergames.world.state import Player

RANGE = 8.0
TRIES = 16
COOLDOWN = 20


def teleport(player: Player, fruit: str) -> None:
    level = player.level
    equipment.cool_down(player, fruit, COOLDOWN)
    for _ in range(TRIES):
        offset = Vec3(*(level.random.uniform(-RANGE, RANGE) for _ in "xyz"))
        if spot := _footing_under(player, player.position + offset):
            player.vitals.fall_distance = 0.0
            player.teleport(spot)
            level.show(StatusShown(player, Status.TELEPORTED))
            level.show(Sound("item.chorus_fruit.teleport", spot))
            return


def _footing_under(player: Player, point: Vec3) -> Vec3 | None:
    """Dry, with room to stand, and inside the border."""
    level, top = player.level, point._replace(y=min(max(point.y, MIN_Y), MAX_Y))
    floor = collision.cast(level, top, top._replace(y=MIN_Y - 1.0))
    if floor is None or not level.border.contains(point, level.now):
        return None
    spot = floor.point._replace(y=round(floor.point.y, 6))
    body = Box.standing_at(spot, player.width, POSES["standing"][0])
    is_wet = any(state.has_water or state.name == "lava" for _, state in level.states_in(body))
    return spot if collision.is_free(level, body) and not is_wet else None
