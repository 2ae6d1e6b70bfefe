"""Tall things to steer by. Each has an outline of its own, and a chest."""

import numpy as np

from hungergames.core.geometry import Face
from hungergames.maps.generating.site import Building, Shape, Site, Steps
from hungergames.maps.map import Mask

RADIUS = 5


def lighthouse(site: Site) -> None:
    top = 23
    site.shape(3, 0, top, lambda x, y, z: np.hypot(x, z) < 3.3, "white_concrete")
    site.shape(
        3, 0, top, lambda x, y, z: (np.hypot(x, z) < 3.3) & (y // 4 % 2 == 1), "red_concrete"
    )
    site.square(1, 0, top - 1, "air")
    site.shape(4, top, top, lambda x, y, z: np.hypot(x, z) < 4.5, "gray_concrete")
    site.shape(4, top + 1, top + 1, lambda x, y, z: abs(np.hypot(x, z) - 4) < 0.5, site.slab)
    site.square(1, top + 3, top + 5, "glowstone")
    site.fill((0, top + 1, 0), (0, top + 2, 0), "gray_concrete")
    site.shape(3, top + 6, top + 9, lambda x, y, z: np.hypot(x, z) < top + 9.3 - y, "red_concrete")
    site.fill((0, 0, 2), (0, 2, 3), "air")
    site.fill((0, 0, -1), (0, top, -1), "ladder[facing=south]")
    site.put((1, 0, -1), "lantern")
    site.chest((2, top + 1, 0), Face.south)


def windmill(site: Site) -> None:
    hub = 19
    site.shape(4, 0, hub, lambda x, y, z: np.hypot(x, z) < 4.4 - y / 10, "white_terracotta")
    site.shape(4, 0, 3, lambda x, y, z: np.hypot(x, z) < 4.4, *site.rubble)
    site.shape(3, hub, hub + 4, lambda x, y, z: np.hypot(x, z) < 3.6 - 0.8 * (y - hub), "bricks")
    site.square(2, 0, 2, "air")
    site.fill((0, 0, 3), (0, 2, 4), "air")
    site.fill((0, hub, 2), (0, hub, 5), "dark_oak_log[axis=z]")
    low, high = (-9, hub - 9, 5), (9, hub + 9, 5)

    def sails(x: Steps, y: Steps, z: Steps) -> Mask:
        one, other = x + y - hub, x - y + hub
        first = (abs(one) > 4) & (abs(one) < 16) & (abs(other * np.sign(one) - 2) < 2)
        second = (abs(other) > 4) & (abs(other) < 16) & (abs(one * np.sign(other) + 2) < 2)
        return np.asarray(first | second)

    site.fill(low, high, "white_wool", where=sails)
    site.fill(
        low, high, "dark_oak_planks", where=lambda x, y, z: (abs(x) == abs(y - hub)) & (abs(x) < 9)
    )
    site.put((2, 0, -2), "lantern")
    site.fill((-2, 0, -2), (-2, 1, -1), "hay_block")
    site.chest((0, 0, -2))


def great_tree(site: Site) -> None:
    """Hollow at its foot."""
    wood, leaves = f"{site.wood}_wood", f"{site.wood}_leaves[persistent=true]"
    crowns = ((0, 27, 0, 8.5), (7, 21, 3, 6), (-7, 22, 4, 5.5), (1, 19, -8, 5.5), (-5, 24, -5, 5))
    for east, up, south, radius in crowns:
        site.shape(13, up - 3, up + 5, _crown(east, up, south, radius), leaves)
        for step in range(1, 9):
            x, z = round(east * step / 8), round(south * step / 8)
            site.fill((x, up - 9 + step, z), (x, up - 8 + step, z), wood)
    site.shape(4, 0, 26, lambda x, y, z: np.hypot(x, z) < 2.5 + 2.2 * 0.6**y - y / 22, wood)
    site.square(1, 0, 1, "air")
    site.fill((0, 0, 2), (0, 1, 4), "air")
    site.put((1, 0, -1), "lantern")
    site.chest((0, 0, -1))


def _crown(east: int, up: int, south: int, radius: float) -> Shape:
    return lambda x, y, z: (
        np.hypot(np.hypot(x - east, z - south), (y - up) * np.where(y < up, 3.2, 1.7)) < radius
    )


def obelisk(site: Site) -> None:
    site.square(4, 0, 0, *site.masonry)
    site.square(2, 1, 7, *site.masonry)
    site.square(1, 8, 27, "black_concrete")
    site.shape(1, 8, 27, lambda x, y, z: (y % 5 == 0) & (x * z == 0), "sea_lantern")
    site.shape(1, 28, 32, lambda x, y, z: abs(x) + abs(z) <= (31 - y) // 2 + (y > 31), "glowstone")
    site.chest((0, 1, 3))


def arch(site: Site) -> None:
    def span(x: Steps, y: Steps, z: Steps) -> Mask:
        return np.asarray(np.hypot(x, np.maximum(y - 14, 0) * 0.7) > 2.9)

    site.fill((-5, 0, -2), (5, 23, 2), *site.masonry, where=span)
    for y in (14, 21, 24):
        site.fill((-6, y, -3), (6, y, 3), "smooth_quartz", where=span)
    site.fill((-3, 25, -1), (3, 26, 1), *site.masonry)
    site.fill((-1, 27, -1), (1, 27, 1), "glowstone")
    site.chest((0, 0, 0))


def pagoda(site: Site) -> None:
    """Five roofs, each narrower than the last."""
    for floor, radius in enumerate((4, 3, 3, 2, 1)):
        y = 5 * floor
        site.square(radius, y, y + 3, *site.masonry)
        site.shape(radius, y + 1, y + 2, lambda x, y, z: x * z == 0, "ochre_froglight")
        site.square(radius + 2, y + 4, y + 4, "dark_prismarine")
        site.square(radius + 1, y + 5, y + 5, "dark_prismarine")
    site.fill((0, 26, 0), (0, 30, 0), "yellow_concrete")
    site.square(3, 0, 2, "air")
    site.shape(4, 0, 2, lambda x, y, z: x * z == 0, "air")
    site.put((2, 0, -3), "lantern")
    site.chest((0, 0, 0))


def ice_spire(site: Site) -> None:
    ice = ("packed_ice", "packed_ice", "blue_ice")
    site.shape(4, 0, 32, lambda x, y, z: np.hypot(x, z) < 3.7 - y / 9.5, *ice)
    site.shape(9, 0, 19, lambda x, y, z: np.hypot(x - 2 - y / 4, z + 1) < 2.6 - y / 9, *ice)
    site.shape(9, 0, 14, lambda x, y, z: np.hypot(x + 2 + y / 3, z + y / 5) < 2.4 - y / 7.5, *ice)
    site.fill((-1, 0, 1), (1, 2, 4), "air")
    site.chest((0, 0, 1))


def radio_mast(site: Site) -> None:
    def frame(x: Steps, y: Steps, z: Steps) -> Mask:
        radius = np.rint(4.4 * (1 - y / 34) ** 1.6)
        is_side = np.maximum(abs(x), abs(z)) == radius
        is_leg = (np.minimum(abs(x), abs(z)) == radius) & is_side
        return np.asarray(is_leg | (is_side & (y % 4 == 3)))

    site.shape(4, 0, 32, frame, "white_concrete")
    site.shape(4, 0, 32, lambda x, y, z: frame(x, y, z) & (y // 8 % 2 == 0), "red_concrete")
    site.put((0, 33, 0), "shroomlight")
    site.chest((0, 0, 0))


def water_tower(site: Site) -> None:
    site.shape(3, 0, 17, lambda x, y, z: (abs(x) == 3) & (abs(z) == 3) & (y >= 0), "gray_concrete")
    for y in (5, 11):
        site.walls(3, y, y, "gray_concrete")
    rust = ("waxed_oxidized_copper", "waxed_oxidized_copper", "waxed_weathered_copper")
    site.shape(5, 17, 28, lambda x, y, z: np.hypot(x, z) < np.minimum(5.5, 1.6 * (28.5 - y)), *rust)
    site.chest((0, 0, 0))


def clock_tower(site: Site) -> None:
    site.square(3, 0, 24, "bricks", "bricks", "bricks", "granite")
    for y in (8, 16, 24):
        site.square(4, y, y, *site.masonry)

    def dial(x: Steps, y: Steps, z: Steps) -> Mask:
        return np.asarray(np.hypot(np.minimum(abs(x), abs(z)), y - 20) < 2.6)

    site.shape(3, 17, 23, dial, "pearlescent_froglight")
    site.shape(3, 20, 22, lambda x, y, z: (x * z == 0) & (y > 0), "black_concrete")
    site.shape(
        3, 25, 32, lambda x, y, z: np.maximum(abs(x), abs(z)) <= (32 - y) // 2, "deepslate_tiles"
    )
    site.square(2, 0, 3, "air")
    site.fill((0, 0, 3), (0, 2, 3), "air")
    site.put((2, 0, -2), "lantern")
    site.chest((0, 0, -2))


LIGHTHOUSE, WINDMILL, GREAT_TREE, OBELISK, ARCH = (
    Building(each, RADIUS) for each in (lighthouse, windmill, great_tree, obelisk, arch)
)
PAGODA, ICE_SPIRE, RADIO_MAST, WATER_TOWER, CLOCK_TOWER = (
    Building(each, RADIUS) for each in (pagoda, ice_spire, radio_mast, water_tower, clock_tower)
)
