"""Finds the ring of pedestals on which a map's maker meant players to start."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.maps.footing import HAZARDS, is_earth, standing_position
from hungergames.maps.guesses import Sureness
from hungergames.maps.importing.legacy import DYES
from hungergames.maps.map import Map, StateValues
from hungergames.maps.play_area import ARM, DEEP
from hungergames.maps.spaces import Spaces, connected_components
from hungergames.vanilla.blocks import BlockState, by_id

SEARCHED = 72  # blocks from where the centre may be

Points = NDArray[Any]  # rows of x, y and z

_WIDEST_PAD = 5
_LEAST, _LEAST_PLATES, _LEAST_OF_A_USUAL_KIND, _MOST = 8, 6, 4, 500
_LEAST_RADIUS, _LEAST_GAP = 3.5, 1.9
_HIGHEST = 6  # above the ground beside it
_USUAL_COUNTS = (12, 16, 20, 24, 32, 48)
_PLATE_WEIGHT, _USUAL_WEIGHT = 4, 2
_SURENESS: dict[int, Sureness] = {2: "unsure", 3: "likely", 4: "sure"}  # by how many signs
_USUAL = re.compile(
    r"(sticky_)?piston(_head)?|redstone_lamp|glowstone|sea_lantern|beacon|daylight_detector"
    r"|(iron|gold|diamond|emerald|redstone|lapis|quartz|netherite)_block|end_portal_frame|sponge"
)
_COLOR = re.compile(f"^({'|'.join(DYES)})_")


@dataclass(frozen=True)
class Ring:
    places: tuple[Vec3, ...]
    kind: str  # the name of the block that marks each
    sureness: Sureness
    score: float


def middle_of(places: tuple[Vec3, ...]) -> BlockPos:
    """Of the circle through them, if they are on one."""
    points = np.array(places)
    middle = _circle_middle(points[:, ::2])
    radii = np.hypot(*(points[:, ::2] - middle).T)
    if np.ptp(radii) > 2 + radii.mean() / 8 or radii.mean() > np.ptp(points[:, ::2], axis=0).max():
        middle = (points.min(0) + points.max(0))[::2] / 2
    x, z = np.floor(middle + 0.01).astype(int).tolist()
    return BlockPos(x, math.ceil(np.quantile(points[:, 1], 0.5, method="lower") - 0.25), z)


def find(map: Map, near: BlockPos, chests: Points) -> list[Ring]:
    """Small pads of one kind, evenly spaced round a circle or a square."""
    found = []
    for (kind, weight, _), pads in _pads(Spaces(map, near, SEARCHED)).items():
        least = _LEAST if weight == 1 else _LEAST_OF_A_USUAL_KIND
        if not least <= len(pads) <= _MOST:
            continue
        for ring in _even_subsets(np.array(pads), near, least):
            middle, radius = ring.mean(0), np.ptp(ring[:, ::2], axis=0).max() / 2
            offsets = abs(chests - middle)
            inside = (np.hypot(offsets[:, 0], offsets[:, 2]) < radius) & (offsets[:, 1] <= DEEP)
            count = int(inside.sum())
            share, is_usual_count = len(ring) / len(pads), len(ring) in _USUAL_COUNTS
            # Lamps and patterns in a floor make rings too, all over a map.
            is_plates = weight == _PLATE_WEIGHT
            is_many = len(ring) >= (_LEAST_PLATES if is_plates else _LEAST)
            signs = count > 0, is_many, weight > 1 and share > 0.7, is_plates
            if sum(signs) >= 2 and (len(ring) >= _LEAST or share > 0.7):
                score = weight * min(len(ring), 24) * (1.5 if is_usual_count else 1)
                score *= (1 + min(count, 8) / 4) * (1 + share)
                places = tuple(Vec3(*row) for row in ring.tolist())
                sureness = _SURENESS[min(sum(signs) + is_usual_count, 4)]
                found.append(Ring(places, kind, sureness, score))
    return [ring for ring in found if _is_safe(map, ring)]


def _pads(spaces: Spaces) -> dict[tuple[str, int, int], list[tuple[float, float, float]]]:
    """The middles of small square patches of one block, by its name and weight, and their area."""
    block_of = StateValues(lambda state: state.block.ids.start)
    marker_of = StateValues(lambda state: state.block.ids.start * _is_marker(state))
    ground, marker = block_of(spaces.ground), marker_of(spaces.feet)
    one, other = spaces.touching
    drop = spaces.floor[one] - spaces.floor[other]
    is_alike = (ground[one] == ground[other]) & (marker[one] == marker[other]) & (drop == 0)
    patch = connected_components(len(spaces), one[is_alike], other[is_alike])
    sizes = np.bincount(patch, minlength=len(spaces))
    # The tops of lamp posts and pillars are in rings as well.
    has_way_down = np.zeros(len(spaces), np.bool_)
    is_step = ~is_alike & (abs(drop) <= _HIGHEST)
    has_way_down[patch[one[is_step]]] = has_way_down[patch[other[is_step]]] = True
    is_shut_in = np.ones(len(spaces), np.bool_)
    is_shut_in[patch[one[~is_alike]]] = is_shut_in[patch[other[~is_alike]]] = False

    is_candidate = (sizes <= _WIDEST_PAD**2) & (has_way_down | is_shut_in)
    small = np.flatnonzero(is_candidate[patch] & spaces.has_floor & ~spaces.is_wet)
    cells = defaultdict(list)
    for label, x, z in zip(
        *(each[small].tolist() for each in (patch, spaces.x, spaces.z)), strict=True
    ):
        cells[label].append((x, z))
    pads = defaultdict(list)
    for label, own in cells.items():
        xs, zs = zip(*own, strict=True)
        width = max(xs) - min(xs)
        kind = _kind(by_id(int(ground[label])), by_id(int(marker[label])))
        if kind and width == max(zs) - min(zs) < _WIDEST_PAD:
            x, z = min(xs) + width / 2, min(zs) + width / 2
            if width % 2 or (x, z) in own:
                pads[*kind, len(own)].append((x + 0.5, float(spaces.floor[label]), z + 0.5))
    return pads


def _is_marker(state: BlockState) -> bool:
    return "pressure_plates" in state.block.tags


def _kind(ground: BlockState, marker: BlockState) -> tuple[str, int] | None:
    if _is_marker(marker):
        return marker.name, _PLATE_WEIGHT
    is_unfit = ground.name in HAZARDS or ground.block.tags & {"leaves", "fences", "walls", "stairs"}
    is_soil = is_earth(ground) and ground.name != "stone"
    if is_unfit or is_soil or ground.name.endswith(("chest", "barrel", "pane", "bars")):
        return None
    return _COLOR.sub("", ground.name), _USUAL_WEIGHT if _USUAL.fullmatch(ground.name) else 1


def _even_subsets(pads: Points, near: BlockPos, least: int) -> Iterator[Points]:
    seen = set()
    flat = pads[:, ::2]
    # The pads of a ring face each other across its middle.
    sums = (flat[:, None] + flat)[np.triu_indices(len(flat), 1)]
    midpoints, votes = np.unique(sums[:, 0] + 1j * sums[:, 1], return_counts=True)
    voted = [(each.real / 2, each.imag / 2) for each in midpoints[np.argsort(-votes)[:3]]]
    for middle in (*voted, (near.x + 0.5, near.z + 0.5), _circle_middle(flat)):
        offsets = flat - middle
        for radii in (np.hypot(*offsets.T), abs(offsets).max(1)):
            for chosen in (*_bands(radii, least), np.arange(len(pads))):
                chosen = chosen[abs(pads[chosen, 1] - np.median(pads[chosen, 1])) <= ARM]
                around = (radii > radii[chosen].min(initial=1e9) - 3) & (
                    radii < radii[chosen].max(initial=0) + 3
                )
                is_apart = len(chosen) >= max(least, 0.6 * around.sum())
                if is_apart and chosen.tobytes() not in seen and _is_even(offsets[chosen]):
                    seen.add(chosen.tobytes())
                    yield pads[chosen]


def _bands(radii: NDArray[Any], least: int) -> Iterator[NDArray[np.intp]]:
    """The few narrow ranges of radius that have the most pads for their size."""
    ordered = np.sort(radii[radii >= _LEAST_RADIUS])
    widths = 1.5 + ordered / 20
    counts = np.searchsorted(ordered, ordered + widths, "right") - np.arange(len(ordered))
    for _ in range(3):
        if counts.max(initial=0) < least:
            return
        low, width = ordered[counts.argmax()], widths[counts.argmax()]
        yield np.flatnonzero((radii >= low) & (radii <= low + width))
        counts[abs(ordered - low) <= width] = 0


def _is_even(offsets: NDArray[Any]) -> bool:
    """A few gaps may be wider, for a path or a missing pad."""
    angles, radii = np.arctan2(*offsets.T), np.hypot(*offsets.T)
    ordered = offsets[angles.argsort()]
    gaps = np.hypot(*(ordered - np.roll(ordered, 1, 0)).T)
    usual = np.median(gaps)
    return bool(
        gaps.min() >= _LEAST_GAP
        and _LEAST_RADIUS <= radii.min() >= 0.6 * radii.max()
        and ((gaps > 0.6 * usual) & (gaps < 1.5 * usual)).mean() >= 0.75
        and widest_angle(offsets) <= min(3.2 * math.tau / len(offsets), 0.3 * math.tau)
    )


def widest_angle(offsets: NDArray[Any]) -> float:
    """The largest gap between these x and z offsets as seen from their origin, in radians."""
    angles = np.sort(np.arctan2(*offsets.T))
    return float(np.diff(angles, append=angles[0] + math.tau).max())


def _circle_middle(points: NDArray[Any]) -> NDArray[Any]:
    offsets = points - points.mean(0)
    terms = np.column_stack([2 * offsets, np.ones(len(points))])
    middle: NDArray[Any] = np.linalg.lstsq(terms, (offsets**2).sum(1))[0][:2] + points.mean(0)
    return middle


def _is_safe(map: Map, ring: Ring) -> bool:
    return sum(standing_position(map, place) is not None for place in ring.places) >= 0.75 * len(
        ring.places
    )
