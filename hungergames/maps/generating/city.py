"""The ruined city's streets, and the buildings between them."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from hungergames.core.geometry import Face
from hungergames.maps.generating.site import Building, Site, Steps
from hungergames.maps.map import Field, Mask

BLOCK = 24  # from one street to the next
HALF_STREET = 2
LOT_RADIUS = 8
STOREY = 4
SKYLINE = 0.36  # height over distance from the centre; taller ones would hide the landmarks
FACADES = (
    ("bricks", "bricks", "bricks", "granite"),
    ("light_gray_concrete", "light_gray_concrete", "light_gray_concrete", "andesite"),
    ("smooth_sandstone", "smooth_sandstone", "sandstone"),
    ("white_terracotta", "white_terracotta", "white_terracotta", "mud_bricks"),
    ("cyan_terracotta", "cyan_terracotta", "cyan_terracotta", "tuff"),
    ("calcite", "calcite", "polished_diorite"),
)


def to_street(steps: Field) -> Field:
    """How far each x or z is from the middle of the nearest street."""
    away: Field = abs((steps + BLOCK // 2) % BLOCK - BLOCK // 2)
    return away


def lots(inside: int) -> Iterator[tuple[int, int]]:
    count = inside // BLOCK + 1
    middles = range(BLOCK // 2 - count * BLOCK, count * BLOCK, BLOCK)
    return ((x, z) for x, z in product(middles, middles))


def office(radius: int, site: Site) -> None:
    """A shell whose upper floors have fallen in on one side. A ladder leads to its chest."""
    random = site.random
    width, depth = radius, random.choice((radius, max(radius - 2, 4)))
    most = SKYLINE * math.hypot(site.origin.x, site.origin.z) // STOREY
    storeys = max(2, min(random.randint(2, 8), int(most)))
    top, lean, phase = STOREY * storeys, random.uniform(0.3, 1.1), random.uniform(0, math.tau)
    low, high = (-width, 0, -depth), (width, top, depth)

    def stands(x: Steps, y: Steps, z: Steps) -> Mask:
        fallen = lean * (z + depth - 2 + 0.4 * abs(x) + 1.6 * np.sin(x * 0.9 + phase))
        return np.asarray(y <= np.maximum(top - np.maximum(fallen, 0), 2))

    def is_wall(x: Steps, y: Steps, z: Steps) -> Mask:
        return np.asarray(((abs(x) == width) | (abs(z) == depth)) & stands(x, y, z))

    def is_window(x: Steps, y: Steps, z: Steps) -> Mask:
        is_row = (y % STOREY == 1) | (y % STOREY == 2)
        return np.asarray(is_wall(x, y + 1, z) & is_row & ((x + z) % 2 == 1))

    site.fill((-width, -1, -depth), (width, -1, depth), *site.rubble, "gravel")
    site.fill(low, high, *site.masonry, where=lambda x, y, z: stands(x, y, z) & (y % STOREY == 3))
    site.fill(low, high, *random.choice(FACADES), where=is_wall)
    site.fill(low, high, "air", "air", "gray_stained_glass", where=is_window)
    for side in (-width, width):
        site.fill((side, 0, -1), (side, 2, 1), "air")
    site.fill((-1, 0, depth), (1, 2, depth), "air")
    floor = STOREY * random.randint(0, min(2, storeys - 1))
    site.fill((-2, floor - 1, 1 - depth), (2, floor - 1, 3 - depth), *site.masonry)
    site.fill((0, 0, -depth), (0, top - 1, -depth), *site.masonry)
    site.fill((0, 0, 1 - depth), (0, top - STOREY - 1, 1 - depth), "ladder[facing=south]")
    site.put((-2, floor, 1 - depth), "lantern")
    site.chest((2, floor, 1 - depth), Face.south)


OFFICES = tuple(Building(partial(office, each), each) for each in (8, 6, 6, 4, 4, 4))
