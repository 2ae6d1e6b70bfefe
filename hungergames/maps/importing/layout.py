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
from hungergames.maps.footing import Floors, feet_block, leads_somewhere, settled
from hungergames.maps.guesses import Basis, Guesses, Sureness
from hungergames.maps.importing import cornucopia, pedestals
from hungergames.maps.importing.arena_files import Arena
from hungergames.maps.importing.finding import BlockFinder
from hungergames.maps.importing.footprint import Footprint
from hungergames.maps.map import Map, MapError, Mask, border_distance
from hungergames.maps.reach import Reach

_MIN_BORDER = 16
_SURVEYED = MAX_SIZE // 2 + 16
_ISLAND_MARGIN = 4  # for the trees and ledges that builders get to
_LEAST_OPEN_REACH = 32  # on a plain with no edge of its own
_MARGIN = 8  # round the last chest or building
_OPEN_EDGE = 48  # blocks of the end of the explored world that players must be able to walk to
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
    footprint, chests = Footprint(map.chunks), cornucopia.all_chests(map)
    if clues.center and not map.surrounds(BlockPos(clues.center[0], 0, clues.center[1])):
        raise MapError("--center {} {} is outside the map".format(*clues.center))
    clusters = cornucopia.clusters(chests)
    ringed, chests = chests, cornucopia.without_dungeons(map, chests)
    center, center_basis = _center(map, footprint, chests, clusters, clues)
    if clues.arena:
        places = clues.arena.spawns
        file, lost = PurePath(clues.arena.file).name, clues.arena.lost
        but = f", but for {lost} that had no ground or could not be read" if lost else ""
        places_basis = Basis("likely" if lost else "sure", harmless(f"from {file}{but}"))
    else:
        others = filter(None, [_amid_plates(map), clues.spawn, *(e.middle for e in clusters[:2])])
        places, places_basis = _pedestals(map, ringed, center, center_basis, list(others))

    def surveyed() -> Reach:
        at = _amid(map, places, center, keeps_column=bool(clues.center))
        starts = tuple(Location(place) for place in places)
        return Reach(replace(map, center=at, pedestals=starts), _SURVEYED)

    reach, found = surveyed(), places
    islands = () if clues.arena else pedestals.on_islands(reach, chests)
    if islands and (places_basis.sureness != "sure" or len(islands) > len(places)):
        places, places_basis = islands, Basis("likely", "one on each of the outer islands")
    if (places := pedestals.freed(reach, places)) != found:
        reach = surveyed()
    if not (places or clues.center) and (better := _amid_more_chests(reach, chests)):
        center = better
        center_basis = Basis("unsure", "no cornucopia was found; most chests are reached from here")
        reach = surveyed()
    center, ground = reach.center, reach.in_the_open()
    is_open = _is_open(map, reach, ground)
    if places and not clues.center:
        sureness = min(places_basis.sureness, center_basis.sureness, key=get_args(Sureness).index)
        center_basis = Basis(sureness, "the middle of the pedestals")
    elif center_basis.sureness == "unsure" and ground.any() and not is_open:
        center = _middle_of_ground(map, reach, ground, center)
        center_basis = Basis("likely", "the middle of the ground that players can reach")
    half, border_basis = _border(reach, ground, footprint, center, is_open, clues.is_cut_out)
    half = max(half, *(border_distance(place.block, center) + 1 for place in places), 0)
    reached = {(x, z) for x, _, z in reach.chests()}
    if 2 * len(reached) < len(chests) >= cornucopia.LEAST_CHESTS:
        border_basis = Basis("unsure", "players cannot reach most of the map's chests")
    if (size := max(2 * half + 2, _MIN_BORDER)) > MAX_SIZE:
        size, border_basis = MAX_SIZE, Basis("unsure", "the map is wider than any border can be")
    ordered = tuple(sorted(places, key=lambda place: (place - center.floor).yaw))
    return Guesses(center, center_basis, size, border_basis, ordered, places_basis)


def _center(
    map: Map,
    footprint: Footprint,
    chests: NDArray[Any],
    clusters: list[cornucopia.Cluster],
    clues: Clues,
) -> tuple[BlockPos, Basis]:
    if given := clues.center:
        x, z = given
        near = (e.middle.y for e in clusters if math.dist(e.middle[::2], given) <= _SAME_PLACE)
        return _standing(map, BlockPos(x, next(near, _usual_level(map, x, z)), z)), _GIVEN
    if found := next((each for each in clusters if each.is_cornucopia), None):
        return _standing(map, found.middle), Basis("likely", f"amid {found.count} chests")
    if len(chests) >= cornucopia.LEAST_CHESTS:
        middle, what = cornucopia.middle_of(chests), "the middle of the chests"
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

    def fits_the_center(ring: pedestals.Ring) -> bool:
        """Only a sure ring outweighs a cornucopia, and an unsure one needs it."""
        off_center = border_distance(pedestals.middle_of(ring.places), center)
        if basis.sureness == "unsure":
            return ring.sureness != "unsure"
        if ring.sureness == "sure" and basis is not _GIVEN:
            return True
        return off_center <= (3 if ring.sureness == "unsure" else _SAME_PLACE // 2)

    rings = (ring for at in searched[:_MOST_SEARCHES] for ring in pedestals.rings(map, at, chests))
    ring = max(filter(fits_the_center, rings), key=lambda ring: ring.score, default=None)
    if ring is None:
        return (), Basis("likely", "none were found")
    return ring.places, Basis(ring.sureness, f"a ring of {ring.kind}")


def _amid(map: Map, places: tuple[Vec3, ...], center: BlockPos, keeps_column: bool) -> BlockPos:
    if not places:
        return center
    middle = pedestals.middle_of(places)
    return _standing(map, center._replace(y=middle.y) if keeps_column else middle)


def _amid_more_chests(reach: Reach, chests: NDArray[Any]) -> BlockPos | None:
    """For a centre that has come out in a store room, on a roof or outside the wall."""
    spaces, richest = reach.spaces, reach.richest_region()
    here, there = ({(x, z) for x, _, z in reach.chests(at)} for at in (reach.in_play, richest))
    if len(there) < max(2 * len(here), cornucopia.LEAST_CHESTS):
        return None
    space = spaces.nearest(cornucopia.middle_of(chests), richest & ~spaces.is_wet)
    return None if space is None else feet_block(spaces.position(space))


def _amid_plates(map: Map) -> BlockPos | None:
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


def _border(
    reach: Reach,
    ground: Mask,
    footprint: Footprint,
    center: BlockPos,
    is_open: bool,
    is_cut_out: bool,
) -> tuple[int, Basis]:
    """How far from the centre it should be."""
    if not ground.any():
        return 0, Basis("unsure", "there is no ground to stand on")
    chests = np.array(reach.chests(ground), np.int64).reshape(-1, 3)[:, ::2] - center[::2]
    furthest = int(reach.spaces.distances(center)[ground].max())
    whole = max(furthest, int(abs(chests).max(initial=0)))
    if reach.has_islands:
        return whole + _ISLAND_MARGIN, Basis("sure", "it takes in all the islands")
    if not is_open:
        return whole, Basis("sure", "it takes in all that players can reach")
    used = _without_strays(chests)
    if footprint.is_on_superflat and not footprint.is_bare:
        built = footprint.corners(reach.chunks_of(ground)) - center[::2]
        used = max(used, _without_strays(built))
    elif used <= _SAME_PLACE:
        return whole, Basis("unsure", "nothing shows where the arena ends, so it is all the land")
    wanted = max(used + _MARGIN, _LEAST_OPEN_REACH)
    if is_cut_out:
        x, z = reach.spaces.x[ground] - center.x, reach.spaces.z[ground] - center.z
        wanted = max(wanted, int(min(-x.min(), x.max(), -z.min(), z.max())))
    if whole <= 1.25 * wanted:
        return whole, Basis("likely", "it takes in all the land")
    what = "what is built" if footprint.is_on_superflat else "the chests"
    return wanted, Basis("likely", f"the arena has no wall, so it takes in {what}")


def _is_open(map: Map, reach: Reach, ground: Mask) -> bool:
    """Whether players can walk to where the game stopped making land."""
    x, z, columns = reach.spaces.x[ground], reach.spaces.z[ground], 0
    for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        on_seam = ((x + east) >> 4 != x >> 4) | ((z + south) >> 4 != z >> 4)
        beyond = ((x[on_seam] + east) >> 4) + 1j * ((z[on_seam] + south) >> 4)
        for chunk, count in zip(*np.unique(beyond, return_counts=True), strict=True):
            columns += 16 * (count >= 16 and (int(chunk.real), int(chunk.imag)) not in map.chunks)
    furthest = reach.spaces.distances(reach.center)[ground].max(initial=0)
    return bool(columns >= _OPEN_EDGE or furthest > MAX_SIZE // 2)


def _without_strays(offsets: NDArray[Any]) -> int:
    """How far the things reach from the centre, but for a few far off on one side: a village."""
    offsets = offsets[abs(offsets).max(1).argsort()]
    distances = abs(offsets).max(1)
    for first in np.flatnonzero(np.diff(distances) > np.maximum(64, distances[:-1] / 2)) + 1:
        angles = np.sort(np.arctan2(*offsets[first:].T))
        is_one_sided = np.diff(angles, append=angles[0] + math.tau).max() > math.pi
        if len(offsets) - first <= len(offsets) * (0.3 if is_one_sided else 0.05):
            return int(distances[first - 1])
    return int(distances.max(initial=0))


def _middle_of_ground(map: Map, reach: Reach, ground: Mask, near: BlockPos) -> BlockPos:
    spaces = reach.spaces
    x, z = (
        (int(axis[ground].min()) + int(axis[ground].max()) + 1) // 2
        for axis in (spaces.x, spaces.z)
    )
    space = spaces.nearest(BlockPos(x, near.y, z), ground & ~spaces.is_wet)
    return near if space is None else _nearest_ground(map, feet_block(spaces.position(space)))


def _standing(map: Map, point: BlockPos) -> BlockPos:
    """In the same column: on what is there, or else as high as the ground nearby."""
    level = point._replace(y=_nearest_ground(map, point).y)
    places = (settled(map, level.floor.above(rise)) for rise in (0, 3, -3, 6))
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
