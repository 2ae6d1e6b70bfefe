"""The arenas that can be played, by name."""

import math
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

from hungergames.config.maps import MAX_SIZE, MIN_SIZE
from hungergames.maps import store
from hungergames.maps.arranging import for_deathmatch, read_settings, with_settings
from hungergames.maps.edits import History, edited
from hungergames.maps.flat import flat
from hungergames.maps.folder import BUILT_IN, MapFolder, existing, names
from hungergames.maps.footing import Floors
from hungergames.maps.generated import USUAL_PLAN, Plan, generated
from hungergames.maps.lighting import with_light
from hungergames.maps.map import Map, MapError
from hungergames.maps.picture import picture
from hungergames.maps.play_area import PlayArea
from hungergames.maps.points import read_points

__all__ = ["BUILT_IN", "MapError", "build", "load", "names", "stamp"]

WIDEST_DEATHMATCH = 256
LIT_BEYOND_THE_BORDER = 128


def build(name: str, seed: int, size: float, data: Path, plan: Plan = USUAL_PLAN) -> Map:
    """The same arguments and files give the same map. `size` is the border's default width."""
    arena = load(name, seed, size, data, plan)
    size = arena.border_size or size
    if name in BUILT_IN:  # floors are worked out ahead, or placing tributes would stall a tick
        of_chunk = Floors(arena, arena.center).of_chunk
        arena = replace(arena, floors={each: of_chunk(each) for each in set(arena.chunks.values())})
    else:
        arena = replace(arena, floors=PlayArea(arena, math.ceil(size / 2) + 1).floors())
    if arena.deathmatch:
        area = PlayArea(for_deathmatch(arena), WIDEST_DEATHMATCH // 2)
        arena = replace(arena, deathmatch_floors=area.floors())
    if not arena.is_full_bright:
        arena = with_light(arena, size / 2 + LIT_BEYOND_THE_BORDER)
    return replace(arena, picture=picture(arena, size))


def load(name: str, seed: int, size: float, data: Path, plan: Plan = USUAL_PLAN) -> Map:
    """As `build`, without the light, the picture and the floors."""
    folder = existing(data, name)
    settings, points = read_settings(folder), read_points(folder)
    size = settings.border_size or size
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise MapError(f"an arena is {MIN_SIZE} to {MAX_SIZE} blocks wide, not {size:g}")
    if name in BUILT_IN:
        arena = flat(size) if name == "flat" else generated(seed, size, plan)
    else:
        arena = store.read(folder.blocks, name)
    if edits := History(folder).saved():
        arena = edited(arena, edits)
    return with_settings(arena, folder, settings, points)


def stamp(name: str, data: Path) -> Hashable:
    """Changes when a file that `build` reads does."""
    folder = MapFolder(data, name)
    files = folder.blocks, folder.settings, folder.points, History(folder).latest
    return tuple((file, _file_stamp(file)) for file in files if file)


def _file_stamp(path: Path) -> Hashable:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
