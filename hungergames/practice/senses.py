"""What a bot can know of its surroundings: no more than a player in its place."""

from hungergames.config.game import GameSettings
from hungergames.core.geometry import Vec3, direction
from hungergames.core.ticks import to_ticks
from hungergames.world import collision
from hungergames.world.items import equipment, power_ups
from hungergames.world.state import Level, Player

SIGHT = 40.0
HEARING_RANGE = 6.0  # footsteps give away someone behind
INVISIBLE_SIGHT = 2.5  # by bumping into them
FLOATING_GEAR_SIGHT = 10.0  # armour and held items do not turn invisible
RAYS_PER_DECISION = 2  # rays are costly
LOOKAHEAD_TICKS = to_ticks(20)
BORDER_MARGIN = 1.5


def nearest_rival(player: Player, within: float, ignored: set[int]) -> Player | None:
    ahead, position = direction(player.yaw), player.position
    near = sorted(
        (distance, other.id, other)
        for other in player.level.players.values()
        if (distance := position.distance(other.position)) <= within
        and other is not player
        and other.may_be_hurt_by(player)
        and other.id not in ignored
        and (ahead.dot(other.position - position) > 0 or _is_heard(other, distance))
    )
    return next((other for *_, other in near[:RAYS_PER_DECISION] if sees(player, other)), None)


def sees(player: Player, other: Player) -> bool:
    if other.level is not player.level or not other.is_active:
        return False
    if other.effect_level("glowing") or other in power_ups.revealed_to(player):
        return True
    limit = SIGHT
    if other.effect_level("invisibility"):
        has_gear = other.held or any(equipment.worn(other))
        limit = FLOATING_GEAR_SIGHT if has_gear else INVISIBLE_SIGHT
    is_near = player.position.distance(other.position) <= limit
    return is_near and is_clear(player.level, player.eyes, other.eyes)


def can_shoot(player: Player, other: Player) -> bool:
    """A glowing outline is seen through walls, but not hit through them."""
    return sees(player, other) and is_clear(player.level, player.eyes, other.eyes)


def is_clear(level: Level, start: Vec3, end: Vec3) -> bool:
    return collision.cast(level, start, end) is None


def safe_radius(level: Level) -> float:
    """How far from the centre, along either axis, one is still inside after the next step."""
    border, rules = level.border, level.system(GameSettings)
    size = border.size_at(level.now + LOOKAHEAD_TICKS)
    if level.now >= border.ends and rules.border.shrinks:
        step = rules.border.start_size * rules.border.shrink_interval / rules.duration
        size -= min(step, size / 3)
    return max(size / 2 - BORDER_MARGIN, 0.0)


def offset_from_center(level: Level, point: Vec3) -> float:
    center = level.border.center
    return max(abs(point.x - center.x), abs(point.z - center.z))


def _is_heard(other: Player, distance: float) -> bool:
    return distance <= HEARING_RANGE and not other.sneaking
