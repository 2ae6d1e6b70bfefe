"""Guesses where a map's centre and pedestals are, and how wide its border should be."""

import math
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from hungergames.config.maps import MAX_SIZE
from hungergames.core.geometry import MAX_Y, BlockPos, ChunkPos, Location, Vec3
from hungergames.core.text import harmless
from hungergames.maps.footing import Floors, feet_block, leads_somewhere, standing_position
from hungergames.maps.guesses import Basis, Guesses, Sureness
from hungergames.maps.importing import border, chest_clusters, islands, rings
from hungergames.maps.importing.arena_files import Arena
from hungergames.maps.importing.finding import BlockFinder
from hungergames.maps.importing.footprint import Footprint
from hungergames.maps.map import Map, MapError, Mask, border_distance
from hungergames.maps.play_area import PlayArea

_MIN_BORDER = 16
_SURVEYED = MAX_SIZE // 2 + 16
_SEARCH_REACHES = (16, 64, 256)
_MOST_SEARCHES = 4
_SAME_PLACE = 24
_RING_SPAN = (48, 1, 48)
_GIVEN = Basis("sure", "you gave it")


@dataclass(frozen=True)
class Clues:
    center: tuple[int, int] | None = None  # as the admin gave it
    arena: Arena | None = None  # from a plugin's file
    spawn: BlockPos | None = None  # the world's
    is_cut_out: bool = False  # someone chose its edges, as of a schematic


def guess(map: Map, clues: Clues) -> Guesses:
    footprint, chests = Footprint(map.chunks), chest_clusters.all_chests(map)
    if clues.center and not map.surrounds(BlockPos(clues.center[0], 0, clues.center[1])):
        raise MapError("--center {} {} is outside the map".format(*clues.center))
    clusters = chest_clusters.clusters(chests)
    all_chests, chests = chests, chest_clusters.without_dungeons(map, chests)
    center, center_basis = _center(map, footprint, chests, clusters, clues)
    if clues.arena:
        places = clues.arena.spawns
        file, lost = PurePath(clues.arena.file).name, clues.arena.lost
        but = f", but for {lost} that had no ground or could not be read" if lost else ""
        places_basis = Basis("likely" if lost else "sure", harmless(f"from {file}{but}"))
    else:
        others = filter(
            None, [_middle_of_plates(map), clues.spawn, *(e.middle for e in clusters[:2])]
        )
        places, places_basis = _pedestals(map, all_chests, center, center_basis, list(others))

    def play_area() -> PlayArea:
        at = _middle_of_pedestals(map, places, center, keeps_column=bool(clues.center))
        starts = tuple(Location(place) for place in places)
        return PlayArea(replace(map, center=at, pedestals=starts), _SURVEYED)

    area, found = play_area(), places
    on_islands = () if clues.arena else islands.starts(area, chests)
    if on_islands and (places_basis.sureness != "sure" or len(on_islands) > len(places)):
        places, places_basis = on_islands, Basis("likely", "one on each of the outer islands")
    if (places := islands.outside_cages(area, places)) != found:
        area = play_area()
    if not (places or clues.center) and (better := _center_with_more_chests(area, chests)):
        center = better
        center_basis = Basis("unsure", "no cornucopia was found; most chests are reached from here")
        area = play_area()
    center, ground = area.center, area.in_the_open()
    is_open = border.has_open_edge(map, area, ground)
    if places and not clues.center:
        sureness = min(places_basis.sureness, center_basis.sureness, key=get_args(Sureness).index)
        center_basis = Basis(sureness, "the middle of the pedestals")
    elif center_basis.sureness == "unsure" and ground.any() and not is_open:
        center = _middle_of_ground(map, area, ground, center)
        center_basis = Basis("likely", "the middle of the ground that players can reach")
    half, border_basis = border.half_width(
        area, ground, footprint, center, is_open, clues.is_cut_out
    )
    half = max(half, *(border_distance(place.block, center) + 1 for place in places), 0)
    reached = {(x, z) for x, _, z in area.chests()}
    if 2 * len(reached) < len(chests) >= chest_clusters.LEAST_CHESTS:
        border_basis = Basis("unsure", "players cannot reach most of the map's chests")
    if (size := max(2 * half + 2, _MIN_BORDER)) > MAX_SIZE:
        size, border_basis = MAX_SIZE, Basis("unsure", "the map is wider than any border can be")
    ordered = tuple(sorted(places, key=lambda place: (place - center.floor).yaw))
    return Guesses(center, center_basis, size, border_basis, ordered, places_basis)


def _center(
    map: Map,
    footprint: Footprint,
    chests: NDArray[Any],
    clusters: list[chest_clusters.Cluster],
    clues: Clues,
) -> tuple[BlockPos, Basis]:
    if given := clues.center:
        x, z = given
        near = (e.middle.y for e in clusters if math.dist(e.middle[::2], given) <= _SAME_PLACE)
        return _standing(map, BlockPos(x, next(near, _usual_level(map, x, z)), z)), _GIVEN
    if found := next((each for each in clusters if each.is_cornucopia), None):
        return _standing(map, found.middle), Basis("likely", "amid a cluster of chests")
    if len(chests) >= chest_clusters.LEAST_CHESTS:
        middle, what = chest_clusters.middle_of(chests), "the middle of the chests"
        if (
            clues.spawn
            and border_distance(clues.spawn, middle) <= np.ptp(chests[:, ::2], axis=0).max() / 4
        ):
            middle, what = clues.spawn._replace(y=middle.y), "the world's spawn"
        basis = Basis("unsure", f"no cornucopia was found; this is {what}")
        return _nearest_ground(map, middle), basis
    x, z = footprint.nearest(footprint.middle())
    middle = _nearest_ground(map, BlockPos(x, _usual_level(map, x, z), z))
    return middle, Basis("unsure", "no cornucopia was found; this is the middle of what is built")


def _pedestals(
    map: Map, chests: NDArray[Any], center: BlockPos, basis: Basis, others: list[BlockPos]
) -> tuple[tuple[Vec3, ...], Basis]:
    """`others` are places where a ring may be, if the centre is wrong."""
    searched = [center]
    for each in () if basis is _GIVEN else others:
        if all(border_distance(each, other) > _SAME_PLACE for other in searched):
            searched.append(each)

    def fits_the_center(ring: rings.Ring) -> bool:
        """Only a sure ring outweighs a cornucopia, and an unsure one needs it."""
        off_center = border_distance(rings.middle_of(ring.places), center)
        if basis.sureness == "unsure":
            return ring.sureness != "unsure"
        if ring.sureness == "sure" and basis is not _GIVEN:
            return True
        return off_center <= (3 if ring.sureness == "unsure" else _SAME_PLACE // 2)

    found = (ring for at in searched[:_MOST_SEARCHES] for ring in rings.find(map, at, chests))
    ring = max(filter(fits_the_center, found), key=lambda ring: ring.score, default=None)
    if ring is None:
        return (), Basis("likely", "none were found")
    return ring.places, Basis(ring.sureness, f"a ring of {ring.kind}")


def _middle_of_pedestals(
    map: Map, places: tuple[Vec3, ...], center: BlockPos, keeps_column: bool
) -> BlockPos:
    if not places:
        return center
    middle = rings.middle_of(places)
    return _standing(map, center._replace(y=middle.y) if keeps_column else middle)


def _center_with_more_chests(area: PlayArea, chests: NDArray[Any]) -> BlockPos | None:
    """For a centre that has come out in a store room, on a roof or outside the wall."""
    spaces, richest = area.spaces, area.richest_region()
    here, there = ({(x, z) for x, _, z in area.chests(at)} for at in (area.in_play, richest))
    if len(there) < max(2 * len(here), chest_clusters.LEAST_CHESTS):
        return None
    space = spaces.nearest(chest_clusters.middle_of(chests), richest & ~spaces.is_wet)
    return None if space is None else feet_block(spaces.position(space))


def _middle_of_plates(map: Map) -> BlockPos | None:
    """Where pressure plates are thickest, for a ring with no chests in it."""
    finder = BlockFinder(lambda state: "pressure_plates" in state.block.tags)
    plain: dict[object, ChunkPos] = {}  # superflat is searched once
    found = [
        plate
        for at, chunk in map.chunks.items()
        if plain.setdefault(chunk.blocks_key, at) == at
        for plate in finder.find(at, chunk.sections)
    ]
    if not found:
        return None
    plates = np.array(found[:: len(found) // 1000 + 1])
    is_near = (abs(plates[:, None] - plates) <= _RING_SPAN).all(2)
    return Vec3(*plates[is_near[is_near.sum(1).argmax()]].mean(0).tolist()).block


def _middle_of_ground(map: Map, area: PlayArea, ground: Mask, near: BlockPos) -> BlockPos:
    spaces = area.spaces
    x, z = (
        (int(axis[ground].min()) + int(axis[ground].max()) + 1) // 2
        for axis in (spaces.x, spaces.z)
    )
    space = spaces.nearest(BlockPos(x, near.y, z), ground & ~spaces.is_wet)
    return near if space is None else _nearest_ground(map, feet_block(spaces.position(space)))


def _standing(map: Map, point: BlockPos) -> BlockPos:
    """In the same column: on what is there, or else as high as the ground nearby."""
    level = point._replace(y=_nearest_ground(map, point).y)
    places = (standing_position(map, level.floor.above(rise)) for rise in (0, 3, -3, 6))
    place = next(filter(None, places), None)
    return feet_block(place) if place else level


def _usual_level(map: Map, x: int, z: int) -> int:
    """The height of most open ground nearby, which is lower than the roofs and treetops."""
    heights = Floors(map, BlockPos(x, MAX_Y, z)).around(_SEARCH_REACHES[0])
    floors = heights[~np.isnan(heights)]
    return int(np.quantile(floors, 0.35, method="lower")) if len(floors) else 64


def _nearest_ground(map: Map, anchor: BlockPos) -> BlockPos:
    floors = Floors(map, anchor)
    for reach in _SEARCH_REACHES:
        heights = floors.around(reach)
        z, x = np.nonzero(leads_somewhere(heights))
        if len(x):
            y = np.ceil(heights[z, x] - 0.25)  # one stands in a carpet's block, and above a slab's
            best = (np.hypot(x - reach, z - reach) + 2 * abs(y - anchor.y)).argmin()
            east, south = int(x[best]) - reach, int(z[best]) - reach
            return BlockPos(anchor.x + east, int(y[best]), anchor.z + south)
    return anchor
