"""The siege's map: a few cottages on a plain, and three ruined cities to the west.

It is compact because a client draws mobs only within some 64 blocks.
"""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import numpy as np

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.maps.canvas import Canvas
from hungergames.maps.map import Chunk, Map
from hungergames.maps.picture import picture
from hungergames.maps.site import outline
from hungergames.maps.trees import tree
from hungergames.vanilla.blocks import state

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

DRAWN_REACH = 80
GROUND_CHUNKS = 14  # each way, so that the edge is out of view
FACADES = {
    "north": ("bricks", "granite"),
    "middle": ("light_gray_concrete", "gray_concrete"),
    "south": ("smooth_sandstone", "white_terracotta"),
}


@cache
def settlement() -> Map:
    canvas, random = Canvas(DRAWN_REACH, CENTER.y - 16, CENTER.y + 32), Random(0)
    for y, name in enumerate(("bedrock", "dirt", "dirt", "grass_block"), CENTER.y - 4):
        canvas.layer(y)[:] = state(name).id
    bare = Chunk({canvas.bottom >> 4: canvas.blocks[:16, :16, :16].copy()}, "plains")
    _lay_roads(canvas)
    for x, z in COTTAGES:
        _cottage(canvas, x, z)
    for name, (_, road) in CITIES.items():
        for x, side in product((-58, -66, -74), (-1, 1)):
            _tower(canvas, x, road + 8 * side, random.choice(FACADES[name]), random)
    _plant_woods(canvas, random)
    span = range(-GROUND_CHUNKS, GROUND_CHUNKS)
    spawn = Location(CENTER.floor + Vec3(9.0, 16.0, 0.0), yaw=90.0, pitch=45.0)
    chunks = {(x, z): bare for x in span for z in span} | canvas.chunks(lambda _: "plains")
    map = Map("settlement", chunks, CENTER, spawn)
    return replace(map, picture=picture(map, 2 * DRAWN_REACH - 1))


def _lay_roads(canvas: Canvas) -> None:
    x, z = canvas.coordinates()
    floor = canvas.layer(CENTER.y - 1)
    floor[np.maximum(abs(x), abs(z)) == PLOT_REACH + 1] = state("coarse_dirt").id
    for gate, road in CITIES.values():
        floor[(x < gate) & (abs(z - road) <= 13)] = state("andesite").id
        floor[(x < gate) & (abs(z - road) <= 3)] = state("deepslate_tiles").id
        floor[(x >= gate) & (x < 0) & (abs(z - road * x / gate) < 1.7)] = state("packed_mud").id
    floor[np.hypot(x, z) < 5.5] = state("packed_mud").id


def _cottage(canvas: Canvas, x: int, z: int) -> None:
    """Boarded up: a door would take the click that is meant for a tool."""
    reach = COTTAGE_REACH
    for (east, south), rise in product(outline(reach, reach), range(3)):
        is_window = rise == 1 and 0 in (east, south)
        wall = "glass" if is_window else "white_terracotta" if rise else "cobblestone"
        is_corner = abs(east) == abs(south)
        canvas[x + east, CENTER.y + rise, z + south] = "spruce_log" if is_corner else wall
    for east, south in product(range(-reach, reach + 1), repeat=2):
        ridge = CENTER.y + 3 + reach - abs(east)
        for y in range(CENTER.y + 3, ridge):
            canvas[x + east, y, z + south] = "spruce_planks"
        slope = f"dark_oak_stairs[facing={'east' if east < 0 else 'west'}]"
        canvas[x + east, ridge, z + south] = slope if east else "dark_oak_slab"


def _tower(canvas: Canvas, x: int, z: int, facade: str, random: Random) -> None:
    top = 3 * random.randint(3, 8)
    for east, south in outline(3, 3):
        for rise in range(top + random.randint(1, 3)):
            is_window = rise % 3 == 1 and (east + south) % 2 and rise < top
            block = random.choice(("black_stained_glass", "air")) if is_window else facade
            canvas[x + east, CENTER.y + rise, z + south] = block
    for east, south in product(range(-2, 3), repeat=2):
        canvas[x + east, CENTER.y + top, z + south] = random.choice(("tuff", "moss_block"))


def _plant_woods(canvas: Canvas, random: Random) -> None:
    for x, z in product(range(-45, DRAWN_REACH - 7, 9), range(-72, DRAWN_REACH - 7, 9)):
        if max(x, abs(z)) > FIELD_REACH + 7:
            foot = x + random.randint(-2, 2), CENTER.y, z + random.randint(-2, 2)
            canvas.stamp(foot, tree(random.choice(("oak", "spruce", "dark_oak")), random))
