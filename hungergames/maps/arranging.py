"""Lays an admin's choices over a map: those of its map.yml, then the points set in the game."""

from dataclasses import replace

from hungergames.config.document import ConfigError
from hungergames.config.maps import MapSettings, load_map
from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.maps.folder import MapFolder
from hungergames.maps.footing import standing_position
from hungergames.maps.map import Map, MapError
from hungergames.maps.points import Points

_SPECTATOR_HEIGHT = 8


def read_settings(folder: MapFolder) -> MapSettings:
    try:
        return load_map(folder.settings)
    except ConfigError as error:
        raise MapError(*error.problems) from None


def with_settings(map: Map, folder: MapFolder, settings: MapSettings, points: Points) -> Map:
    center = points.center or (settings.center.block if settings.center else map.center)
    if not map.surrounds(center):
        file = folder.points if points.center else folder.settings
        raise MapError(f"{file}: center: {list(center)} is outside the map; try {list(map.center)}")

    def facing_center(position: Vec3) -> Location:
        return Location(position, (center.floor - position).yaw)

    lobby = standing_position(map, settings.lobby) if settings.lobby else None
    if settings.lobby and not lobby:
        raise MapError(f"{folder.settings}: lobby: there is no safe ground to stand on there")
    return replace(
        map,
        center=center,
        spawn=map.spawn if center == map.center else spectator_spawn(map, center),
        pedestals=tuple(points.pedestals or [facing_center(each) for each in settings.pedestals]),
        lobby=facing_center(lobby) if lobby else None,
        border_size=settings.border_size,
        time_of_day=map.time_of_day if settings.time is None else settings.time,
        weather=settings.weather or map.weather,
        is_full_bright=settings.full_bright,
        contents={
            position: slots
            for position, slots in map.contents.items()
            if settings.keep_contents or position not in map.chests  # loot takes their place
        },
    )


def for_deathmatch(map: Map) -> Map:
    """The same blocks, with the deathmatch arena as their centre."""
    center = map.deathmatch or map.center
    moved = replace(map, center=center, spawn=spectator_spawn(map, center), deathmatch=None)
    return replace(moved, pedestals=(), floors=map.deathmatch_floors)


def spectator_spawn(map: Map, center: BlockPos) -> Location:
    """For spectators: above the centre, but under its roof."""
    x, y, z = center
    heights = range(_SPECTATOR_HEIGHT)
    height = next((h for h in heights if map.block_at(x, y + h + 2, z).boxes), len(heights))
    return Location(center.floor.above(height), pitch=30)
