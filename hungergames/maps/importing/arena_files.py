"""The spawns that Survival Games and SkyWars plugins keep in their YAML files."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hungergames.config import document
from hungergames.config.maps import WORLD_EDGE
from hungergames.config.values import number
from hungergames.core.geometry import Vec3
from hungergames.maps.footing import standing_position
from hungergames.maps.importing.sources import File, on_disk
from hungergames.maps.map import Map, MapError

MOST_SPAWNS = 500
MOST_FILES = 200
HIGHEST_CAGE = 32  # SkyWars players drop out of one onto their island

_UNREADABLE = Vec3(0, -WORLD_EDGE, 0)  # where there is no ground, so it is counted as lost
_SPAWNS = re.compile(r"(player|team)?spawn(s|points|locations)?")
_DEATHMATCH = re.compile(r"(deathmatch|dm)(spawn(s|points)?)?")
_PLUGIN = re.compile(r"(hunger|survival).?games|sky.?wars", re.IGNORECASE)
_ARENA_FILE = re.compile(
    r"(.*/)?((arenas?|mapsData|maps)/.*|arenas?|(set)?spawns?|data(base)?)\.ya?ml"
)


@dataclass(frozen=True)
class Arena:
    file: str
    key: str  # where in the file it is
    names: frozenset[str]  # any of which may be its world's
    spawns: tuple[Vec3, ...]
    deathmatch: tuple[Vec3, ...]
    lost: int = 0  # spawns that cannot be read, or have no ground


def in_file(file: File) -> list[Arena]:
    try:
        text = document.decode(file.start(2 * document.MAX_BYTES), file.name)
        return list(_arenas(document.parse(text, file.name).data, file.name, ()))
    except document.ConfigError as error:
        raise MapError(*error.problems) from None


def beside(source: Path, world: str, download: Mapping[str, File]) -> list[Arena]:
    """Those that came with a world, and those that name it in the plugins of its server."""
    own = [file for name, file in download.items() if _ARENA_FILE.fullmatch(name)]
    folders = (each for up in source.resolve().parents[:6] for each in up.glob("plugins/*"))
    paths = (path for each in folders if _PLUGIN.search(each.name) for path in each.rglob("*.yml"))
    near = [on_disk(path) for path in paths if _ARENA_FILE.fullmatch(path.as_posix())]
    return [*_in_files(own), *(each for each in _in_files(near) if world.lower() in each.names)]


def fitted(arenas: Iterable[Arena], map: Map, world: str, origins: Sequence[Vec3]) -> Arena | None:
    """The one whose spawns are on this map, with each moved down to its ground."""
    found = []
    for arena, origin in ((arena, origin) for arena in arenas for origin in origins):
        moved = [each - origin for each in arena.spawns]
        spawns = tuple(filter(None, (_landing(map, each) for each in moved)))
        if len(spawns) >= max(2, 0.75 * len(moved)):
            exact = sum(standing_position(map, each) is not None for each in moved)
            landed = tuple(filter(None, (_landing(map, at - origin) for at in arena.deathmatch)))
            rank = world.lower() in arena.names, len(spawns) / len(moved), exact / len(moved)
            lost = len(moved) - len(spawns)
            found.append((rank, replace(arena, spawns=spawns, deathmatch=landed, lost=lost)))
    best = [arena for rank, arena in found if rank == max(rank for rank, _ in found)]
    if len({frozenset(arena.spawns) for arena in best}) > 1 and len({a.key for a in best}) > 1:
        listed = ", ".join(sorted({arena.key for arena in best})[:8])
        raise MapError(
            f"{best[0].file} has several arenas that fit this map ({listed}); "
            "give --spawns a copy with only one, or pick one with --center and --radius"
        )
    return best[0] if best else None


def _in_files(files: Sequence[File]) -> Iterator[Arena]:
    for file in files[:MOST_FILES]:
        with suppress(MapError):  # nobody asked for it, and it may be any plugin's
            yield from in_file(file)


def _arenas(data: object, file: str, path: tuple[str, ...]) -> Iterator[Arena]:
    if not isinstance(data, dict):
        return
    keys = {key: re.sub(r"[\W_]", "", key.lower()) for key in data}
    deathmatch = [data[key] for key, plain in keys.items() if _DEATHMATCH.fullmatch(plain)]
    for key, value in data.items():
        if _DEATHMATCH.fullmatch(keys[key]):
            continue
        if not _SPAWNS.fullmatch(keys[key]):
            yield from _arenas(value, file, (*path, key))
            continue
        # ThunderGemios10's file has every arena under one `spawns`, each with a `count`.
        parts = value.items() if isinstance(value, dict) else ()
        counted = {name: each for name, each in parts if isinstance(each, dict) and "count" in each}
        for name, listed in (counted or {"": value}).items():
            places = list(_places(listed))[:MOST_SPAWNS]
            names = {*path, *Path(file).with_suffix("").parts[-2:], str(data.get("world"))}
            yield Arena(
                file,
                ".".join(filter(None, (*path, key, name))),
                frozenset(each.lower() for each in names | {world for world, _ in places}),
                tuple(place for _, place in places),
                tuple(place for _, place in _places(deathmatch))[:MOST_SPAWNS],
            )


def _places(value: object) -> Iterator[tuple[str, Vec3]]:
    """Each with its world's name, from `world:1:64:2:90:0`, `1,64,2` or a mapping of x, y and z."""
    fields = {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}
    if fields.keys() & set("xyz"):
        yield str(fields.get("world", "")), _place([fields.get(axis, "") for axis in "xyz"])
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _places(each)
    elif isinstance(value, str) and re.search("[:;,]", value):
        separator = "[:;]" if re.search("[:;]", value) else ","
        parts = [part.strip() for part in re.split(separator, value)]
        has_world = len(parts) in (4, 6) or not re.fullmatch(r"[-+.\d]*", parts[0])
        yield parts[0] if has_world else "", _place(parts[has_world:][:3])


def _place(parts: Sequence[object]) -> Vec3:
    with suppress(ValueError):
        x, y, z = map(number, parts)
        if max(abs(x), abs(y), abs(z)) < WORLD_EDGE:
            return Vec3(math.floor(x) + 0.5, y, math.floor(z) + 0.5)
    return _UNREADABLE


def _landing(map: Map, place: Vec3) -> Vec3 | None:
    found = (standing_position(map, place.above(-fall)) for fall in range(0, HIGHEST_CAGE, 4))
    return next(filter(None, found), None)
