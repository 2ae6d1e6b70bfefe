"""Where players and supplies go in a level that players may have changed."""

from collections.abc import Sequence
from dataclasses import replace

from hungergames.core.geometry import Location, Vec3
from hungergames.maps import spawns
from hungergames.maps.arranging import for_deathmatch
from hungergames.maps.map import Map
from hungergames.world.safe_ground import SafeGround
from hungergames.world.state import Level

CHOICES = 12
WIDEST = 1024


def circle_inside_border(arena: Level, count: int, radius: float) -> list[Location]:
    return made_safe(arena, _circle_on_the_map(arena, count, radius))


def move_to_deathmatch(arena: Level) -> None:
    map = arena.map = for_deathmatch(arena.map)
    arena.border, arena.spawn_point = replace(arena.border, center=map.center.floor), map.spawn
    for player in arena.players.values():
        if player.is_spectator:
            player.relocate(map.spawn)


def late_spawn(arena: Level, team: str | None = None) -> Location:
    others = [player.position for player in arena.players.values() if not player.is_spectator]
    given = spawns_of(arena.map, team)
    circle = given or _circle_on_the_map(arena, CHOICES, arena.spawn_radius)
    loneliest = max(circle, key=lambda spot: min(map(spot.position.distance, others), default=0))
    return safe_near(arena, loneliest)


def spawns_of(map: Map, team: str | None) -> list[Location]:
    """Those of that team, or else those of none, or else all."""
    own, open_to_all = ([at for at, whose in map.spawns if whose == each] for each in (team, None))
    return own or open_to_all or [at for at, _ in map.spawns]


def ground_near(arena: Level, point: Vec3) -> Vec3:
    on_the_map = spawns.ground_near(arena.map, point, limit_of(arena))
    return safe_near(arena, Location(on_the_map)).position


def limit_of(arena: Level) -> float:
    """How far from the centre a player may be put."""
    picture = arena.map.picture
    return min(arena.border.size, picture.width if picture else WIDEST) / 2 - 1


def safe_near(level: Level, place: Location) -> Location:
    return made_safe(level, [place])[0]


def made_safe(level: Level, places: Sequence[Location]) -> list[Location]:
    """Takes places that are good on the map. Each that players have spoilt moves to one nearby."""
    if not level.revisions:
        return list(places)
    ground = SafeGround(level)
    kept = {ground.take(each.position) for each in places if ground.is_unspoilt(each.position)}
    return [
        each._replace(position=ground.take(ground.nearest(each.position)))
        if each.position not in kept
        else each
        for each in places
    ]


def _circle_on_the_map(arena: Level, count: int, radius: float) -> list[Location]:
    """With no room left, everyone is put at the centre."""
    limit = limit_of(arena)
    try:
        return spawns.circle(arena.map, count, min(radius, limit), limit)
    except spawns.NoRoom:
        return [Location(arena.border.center)] * count
