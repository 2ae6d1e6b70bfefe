"""What stands in a generated arena. Each building holds a chest that can be reached on foot."""

import math
from itertools import product

from hungergames.core.geometry import Face
from hungergames.maps.generating.site import Building, Site, outline


def hut(site: Site) -> None:
    planks, stairs = f"{site.wood}_planks", f"{site.wood}_stairs"
    walls = site.random.choice((planks, *site.plasters))
    site.fill((-3, -1, -3), (3, -1, 3), planks)
    site.walls(3, 0, 0, *site.rubble)
    site.walls(3, 1, 3, walls)
    for x, z in product((-3, 3), repeat=2):
        site.fill((x, 0, z), (x, 3, z), f"{site.wood}_log")
    for step in range(4):
        x, y = 4 - step, 3 + step
        for z in (-3, 3):
            site.fill((1 - x, y, z), (x - 1, y, z), walls)
        site.fill((-x, y, -4), (-x, y, 4), f"{stairs}[facing=east]")
        site.fill((x, y, -4), (x, y, 4), f"{stairs}[facing=west]")
    site.fill((0, 6, -4), (0, 6, 4), planks)
    site.fill((0, 7, -4), (0, 7, 4), f"{site.wood}_slab")
    for x in (-3, 3):
        site.fill((x, 1, -1), (x, 1, 1), "glass_pane")
    site.put((0, 4, 3), "glass_pane")
    site.door(0, 3)
    site.put((2, 0, -2), "crafting_table")
    site.fill((2, 0, 2), (2, 1, 2), "bookshelf")
    site.put((-2, 2, 2), "cobweb")
    site.put((2, 1, -2), "lantern")
    site.chest((-1, 0, -2), double=site.random.random() < 0.5)


def tower(site: Site) -> None:
    top = site.random.randint(8, 12)
    site.fill((-2, -1, -2), (2, -1, 2), *site.rubble)
    site.walls(2, 0, 1, *site.rubble)
    site.walls(2, 2, top - 1, *site.masonry)
    site.fill((-3, top, -3), (3, top, 3), *site.masonry)
    for x, z in outline(3, 3):
        site.put((x, top + 1, z), site.slab if (x + z) % 2 else site.masonry[0])
    for x, z in ((-2, 0), (2, 0), (0, 2)):
        site.fill((x, 4, z), (x, 5, z), "iron_bars")
    site.door(0, 2)
    site.fill((0, 0, -1), (0, top, -1), "ladder[facing=south]")
    site.put((1, 3, 1), "cobweb")
    site.put((1, 0, -1), "lantern")
    site.chest((2, top + 1, 1), Face.west)


def lookout(site: Site) -> None:
    shuffled, log = site.random.randint(5, 7), f"{site.wood}_log"
    site.fill((-2, shuffled, -2), (2, shuffled, 2), f"{site.wood}_planks")
    site.walls(2, shuffled + 1, shuffled + 1, f"{site.wood}_fence")
    for x, z in product((-2, 2), repeat=2):
        site.fill((x, 0, z), (x, shuffled + 1, z), log)
        site.fill((x, shuffled + 2, z), (x, shuffled + 3, z), f"{site.wood}_fence")
    site.fill((-2, shuffled + 4, -2), (2, shuffled + 4, 2), f"{site.wood}_slab")
    site.fill((-1, shuffled + 4, -1), (1, shuffled + 4, 1), f"{site.wood}_planks")
    site.fill((0, 0, -2), (0, shuffled, -2), log)
    site.fill((0, 0, -1), (0, shuffled, -1), "ladder[facing=south]")
    site.chest((1, shuffled + 1, 1), Face.west)


def ruin(site: Site) -> None:
    random = site.random
    width, depth = random.randint(3, 5), random.randint(3, 5)
    stone = random.choice((site.masonry, site.rubble))
    site.fill((-width, -1, -depth), (width, -1, depth), *site.rubble, "coarse_dirt")
    phase = random.uniform(0, math.tau)
    for x, z in outline(width, depth):
        height = round(2.4 + 1.8 * math.sin(2 * math.atan2(z, x) + phase) + random.random())
        is_doorway = z == 0 or (x == 0 and z > 0)
        site.fill((x, 2 if is_doorway else 0, z), (x, height - 1, z), *stone)
    site.put((1 - width, 0, depth - 1), "cobweb")
    site.put((width - 1, 0, 1 - depth), "cobweb")
    site.put((width - 1, 0, depth - 1), "crafting_table", "cobweb")
    site.chest((0, 0, 1 - depth), double=random.random() < 0.5)


def temple(site: Site) -> None:
    site.fill((-4, 0, -4), (4, 0, 4), *site.masonry)
    site.walls(5, 0, 0, site.slab)
    standing = set()
    for x, z in product((-4, -2, 2, 4), (-4, 4)):
        height = site.random.choice((2, 3, 5, 5, 5))
        site.fill((x, 1, z), (x, height, z), site.masonry[0])
        if height == 5:
            standing.add((x, z))
    for x, z in sorted(standing):
        site.fill((x - 1, 6, z), (x + 1, 6, z), site.slab)
    site.put((3, 1, -4), "cobweb")
    site.chest((0, 1, 0))


def stone_circle(site: Site) -> None:
    for x, z in ((4, 0), (3, 3), (0, 4), (-3, 3), (-4, 0), (-3, -3), (0, -4), (3, -3)):
        site.fill((x, -1, z), (x, site.random.randint(1, 4), z), *site.rubble)
    site.fill((-1, -1, -1), (1, -1, 1), *site.rubble, "gravel")
    site.chest((0, 0, 0))


def camp(site: Site) -> None:
    cloth = site.random.choice(("white_wool", "green_wool", "red_wool", "brown_wool"))
    site.fill((-3, -1, -3), (3, -1, 3), "coarse_dirt", "packed_mud")
    for x in range(-3, 4):
        site.fill((x, 3 - abs(x), -3), (x, 3 - abs(x), 0), cloth)
    site.fill((0, 0, -3), (0, 2, -3), f"{site.wood}_fence")
    site.fill((-3, 0, 3), (-1, 0, 3), f"{site.wood}_log[axis=x]")
    site.put((2, 0, 3), "crafting_table")
    site.chest((1, 0, -2))


def pyramid(site: Site) -> None:
    """Steps lead up every side, and a passage runs through it."""
    for y in range(7):
        site.square(7 - y, y, y, *site.masonry)
    site.square(2, 0, 2, "air")
    site.fill((0, 0, -7), (0, 1, 7), "air")
    site.put((2, 0, 2), "lantern")
    site.put((-2, 2, -2), "cobweb")
    site.chest((-2, 0, 0), Face.east)


def adobe(site: Site) -> None:
    """A house with a flat roof, and an awning over its door."""
    walls = site.random.choice(site.plasters)
    site.square(3, -1, 3, walls)
    site.square(2, 0, 2, "air")
    site.walls(3, 4, 4, site.slab)
    site.shape(3, 1, 1, lambda x, y, z: (z == 0) & (y == 1), "air")
    site.fill((-2, 2, 4), (2, 2, 5), site.random.choice(("red_wool", "cyan_wool", "orange_wool")))
    for x in (-2, 2):
        site.fill((x, 0, 5), (x, 1, 5), f"{site.wood}_fence")
    site.door(0, 3)
    site.put((2, 0, -2), "crafting_table")
    site.put((2, 1, -2), "lantern")
    site.chest((-1, 0, -2), double=site.random.random() < 0.5)


def igloo(site: Site) -> None:
    site.shape(4, 0, 4, lambda x, y, z: x * x + y * y + z * z < 21, "snow_block", "packed_ice")
    site.fill((-1, 0, 3), (1, 2, 5), "snow_block")
    site.shape(3, 0, 3, lambda x, y, z: x * x + y * y + z * z < 11, "air")
    site.fill((0, 0, 3), (0, 1, 5), "air")
    site.put((2, 0, 0), "crafting_table")
    site.put((-2, 0, 0), "lantern")
    site.chest((0, 0, -2))


def cache(site: Site) -> None:
    """A chest with a little to hide it from one side."""
    cover = site.random.choice(
        (
            site.rubble,
            (f"{site.wood}_log[axis=x]",),
            site.masonry,
            ("hay_block",),
        )
    )
    site.fill((-1, 0, -1), (1, 0, -1), *cover)
    if cover == site.rubble:
        site.fill((-1, 1, -1), (0, 1, -1), *cover)
    site.chest((0, 0, 0))


HUT, ADOBE, IGLOO = Building(hut, 5), Building(adobe, 5), Building(igloo, 6)
TOWER, LOOKOUT, CAMP = Building(tower, 4), Building(lookout, 3), Building(camp, 4)
RUIN, TEMPLE, PYRAMID = Building(ruin, 6), Building(temple, 6), Building(pyramid, 7)
STONE_CIRCLE, CACHE = Building(stone_circle, 5), Building(cache, 1)
