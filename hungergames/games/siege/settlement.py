"""The siege's map: a few cottages among old walls and wrecks, and three cities to the west.

It is compact because a client draws mobs only within some 64 blocks.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from hungergames.api import BlockPos, Location, MapBuilder, Vec3
from hungergames.games.siege import cover
from hungergames.games.siege.site import Site

CENTER = BlockPos(0, 64, 0)
FIELD_REACH = 52
PLOT_REACH = 36
CITIES = {"north": (-FIELD_REACH, -34), "middle": (-FIELD_REACH, 0), "south": (-FIELD_REACH, 34)}
COTTAGES = ((14, -9), (17, 3), (10, 14), (3, -17), (-3, 18))
COTTAGE_REACH = 2
HOUSES = frozenset(
    (x + east, z + south)
    for x, z in COTTAGES
    for east, south in product(range(-COTTAGE_REACH, COTTAGE_REACH + 1), repeat=2)
)
COVER = cover.scatter(PLOT_REACH, FIELD_REACH, CITIES.values())
SITE = Site(CENTER.y, FIELD_REACH, PLOT_REACH, HOUSES | cover.cells(COVER), CITIES)
OVERLOOK = Location(CENTER.floor + Vec3(9.0, 16.0, 0.0), yaw=90.0, pitch=45.0)

DRAWN_REACH = 80
GROUND_REACH = 224  # so that the edge is out of view
FACADES = {
    "north": ("bricks", "granite"),
    "middle": ("light_gray_concrete", "gray_concrete"),
    "south": ("smooth_sandstone", "white_terracotta"),
}


@cache  # no setting changes it
def draw() -> MapBuilder:
    map, random = MapBuilder(), Random(0)
    map.ground(CENTER.y - 1, ("grass_block", "dirt", "dirt", "bedrock"), GROUND_REACH)
    for x, z in product(range(-DRAWN_REACH, DRAWN_REACH), repeat=2):
        if block := _paving(x, z):
            map.set_block((x, CENTER.y - 1, z), block)
    for x, z in COTTAGES:
        _cottage(map, x, z)
    for piece in COVER:
        cover.draw(map, piece, CENTER.y, random)
    for name, (_, road) in CITIES.items():
        for x, side in product((-58, -66, -74), (-1, 1)):
            _tower(map, x, road + 8 * side, random.choice(FACADES[name]), random)
    _plant_woods(map, random)
    return map


def _paving(x: int, z: int) -> str | None:
    for gate, road in CITIES.values():
        if x < gate and abs(z - road) <= 13:
            return "deepslate_tiles" if abs(z - road) <= 3 else "andesite"
        if gate <= x < 0 and abs(z - road * x / gate) < 1.7:
            return "packed_mud"
    if math.hypot(x, z) < 5.5:
        return "packed_mud"
    if max(abs(x), abs(z)) == PLOT_REACH + 1:
        return "coarse_dirt"
    mottle = math.sin(x / 5 + 2 * math.sin(z / 7)) + math.sin(z / 4 + 2 * math.sin(x / 9))
    return "moss_block" if mottle > 1.2 else "podzol" if mottle < -1.6 else None


def _outline(reach: int) -> Iterator[tuple[int, int]]:
    square = product(range(-reach, reach + 1), repeat=2)
    return ((x, z) for x, z in square if max(abs(x), abs(z)) == reach)


def _cottage(map: MapBuilder, x: int, z: int) -> None:
    """Its windows glow. It is boarded up: a door would take the click that is meant for a tool."""
    reach = COTTAGE_REACH
    for (east, south), rise in product(_outline(reach), range(3)):
        is_window = rise == 1 and 0 in (east, south)
        wall = "ochre_froglight" if is_window else "white_terracotta" if rise else "cobblestone"
        is_corner = abs(east) == abs(south)
        map.set_block((x + east, CENTER.y + rise, z + south), "spruce_log" if is_corner else wall)
    for east, south in product(range(-reach, reach + 1), repeat=2):
        ridge = CENTER.y + 3 + reach - abs(east)
        for y in range(CENTER.y + 3, ridge):
            map.set_block((x + east, y, z + south), "spruce_planks")
        slope = f"dark_oak_stairs[facing={'east' if east < 0 else 'west'}]"
        map.set_block((x + east, ridge, z + south), slope if east else "dark_oak_slab")


def _tower(map: MapBuilder, x: int, z: int, facade: str, random: Random) -> None:
    top = 3 * random.randint(3, 8)
    for east, south in _outline(3):
        for rise in range(top + random.randint(1, 3)):
            is_window = rise % 3 == 1 and (east + south) % 2 and rise < top
            block = random.choice(("black_stained_glass", "air")) if is_window else facade
            map.set_block((x + east, CENTER.y + rise, z + south), block)
    for east, south in product(range(-2, 3), repeat=2):
        map.set_block((x + east, CENTER.y + top, z + south), random.choice(("tuff", "moss_block")))


def _plant_woods(map: MapBuilder, random: Random) -> None:
    for x, z in product(range(-45, DRAWN_REACH - 7, 7), range(-72, DRAWN_REACH - 7, 7)):
        if max(x, abs(z)) > FIELD_REACH + 6:
            foot = x + random.randint(-2, 2), CENTER.y, z + random.randint(-2, 2)
            map.tree(foot, random.choice(("oak", "spruce", "dark_oak")))
