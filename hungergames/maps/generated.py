"""An arena made from a seed: a clearing amid hills, cliffs and ruins, ringed by mountains."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from hungergames.core.geometry import HORIZONTAL, BlockPos, Location, Vec3
from hungergames.maps.canvas import Canvas, turned
from hungergames.maps.cornucopia import LEAST_RING, SET_BACK_Z, add_cornucopia
from hungergames.maps.generating import city, plateaus
from hungergames.maps.generating.buildings import CACHE
from hungergames.maps.generating.site import Building, Site
from hungergames.maps.generating.surface import Surface
from hungergames.maps.generating.terrain import CLEARING_Y, Terrain
from hungergames.maps.generating.themes import THEMES, Theme
from hungergames.maps.map import Map

CENTER = BlockPos(0, CLEARING_Y + 1, 0)
BOTTOM, TOP = 32, 128
USUAL_RING = 16
LAWN = 6  # from the pedestals to the clearing's edge
FIRST_CACHES = 8  # from there to the nearest chests, for those who run from the horn
BUILDING_SPACING = 36
CACHE_SPACING = 30
FAR = 160  # from the centre, where the first four landmarks are out of sight

Plot = tuple[Building, int, int]


class Plan(NamedTuple):
    theme: str | None = None  # None leaves it to the seed
    ring: int = USUAL_RING  # the radius of the widest circle of tributes that must fit


USUAL_PLAN = Plan()


def generated(seed: int, size: float, plan: Plan) -> Map:
    theme = THEMES[plan.theme or theme_of(seed)]
    random = Random(str(seed))  # as a number, -1 would give the same as 1
    ring = min(plan.ring, math.floor(size / 2 - 1))
    terrain = Terrain(size, max(ring, USUAL_RING) + LAWN, theme, random)
    if ring < LEAST_RING:
        terrain.claimed[terrain.around(0, SET_BACK_Z - 7, 7)] = True  # for the horn
    raised = plateaus.place_plateaus(terrain, theme.has_streets, random)
    for plateau in raised:
        plateaus.raise_plateau(terrain, plateau, random)
    plots = list(_landmarks(terrain, theme, raised, random))
    for _, x, z in plots[:4]:
        _clear_trail(terrain, x, z)
    plots += _first_caches(terrain, random)
    if theme.has_streets:
        plots += _city_lots(terrain, theme, random)
    else:
        plots += _scattered(terrain, theme.buildings, BUILDING_SPACING, random)
    plots += _scattered(terrain, [CACHE], CACHE_SPACING, random)

    canvas, surface = Canvas(terrain.reach, BOTTOM, TOP), Surface(terrain, theme, random)
    surface.lay_ground(canvas)
    for plateau in raised:
        plateaus.dig_cave(canvas, terrain, plateau)
    add_cornucopia(canvas, CENTER.y, ring)
    for building, x, z in plots:
        site = Site(canvas, BlockPos(x, terrain.height_at(x, z) + 1, z), theme.materials, random)
        building.build(site)
        site.finish()
    surface.add_cover(canvas)
    surface.add_plants(canvas)

    back = min(18, terrain.inside)
    spawn = Location(CENTER.floor + Vec3(0, back / 2, back), yaw=180, pitch=15)
    chunks = canvas.chunks(surface.biome_of)
    marks = {
        "landmarks": tuple(
            BlockPos(x, terrain.height_at(x, z) + 1, z)
            for each, x, z in plots
            if each in theme.landmarks
        )
    }
    return Map("generated", chunks, CENTER, spawn, frozenset(canvas.chests), marks=marks)


def theme_of(seed: int) -> str:
    return list(THEMES)[seed % len(THEMES)]


def _landmarks(
    terrain: Terrain, theme: Theme, raised: Sequence[plateaus.Plateau], random: Random
) -> Iterator[Plot]:
    """The first four are unlike each other, and stand a quarter turn apart."""
    landmarks = random.sample(theme.landmarks, 4)
    small = [each for each in theme.buildings if each.radius <= plateaus.SUMMIT]
    for index, plateau in enumerate(raised):
        is_tall = index < 4 or (math.hypot(plateau.x, plateau.z) > FAR and random.random() < 0.4)
        yield landmarks[index % 4] if is_tall else random.choice(small), plateau.x, plateau.z
    if not raised:
        corner = min(terrain.inside - 7, round(0.71 * terrain.clearing) + 16)
        for landmark, facing in zip(landmarks, HORIZONTAL, strict=True):
            for east, south in product((0, 4, -4, -8, -14), repeat=2):
                x, z = turned(corner + east, corner + south, facing)
                if _claim(terrain, x, z, landmark.radius):
                    yield landmark, x, z
                    break


def _clear_trail(terrain: Terrain, x: int, z: int) -> None:
    """From the clearing towards a landmark, with nothing on it that would hide that."""
    length = math.hypot(x, z)
    window = terrain.around(0, 0, math.ceil(length))
    east, south = terrain.x[:, window[1]], terrain.z[window[0]]
    along, across = (east * x + south * z) / length, (south * x - east * z) / length
    is_lane = (
        (along > 0) & (along < length) & (terrain.heights[window] - terrain.lowland[window] < 1)
    )
    terrain.claimed[window] |= is_lane & (abs(across) < 3.5)
    terrain.trails[window] |= is_lane & (abs(across - np.sin(along / 6)) < 1.5)


def _first_caches(terrain: Terrain, random: Random) -> Iterator[Plot]:
    """Evenly round the clearing, and all as far from it."""
    radius = terrain.clearing + FIRST_CACHES
    count, start = 4 * round(radius / 14), random.uniform(0, math.tau)
    for index in range(count):
        for aside in (0, 3, -3, 6, -6):
            angle = start + math.tau * index / count + aside / radius
            x, z = round(radius * math.cos(angle)), round(radius * math.sin(angle))
            if terrain.claim(x, z, CACHE.radius):
                yield CACHE, x, z
                break


def _city_lots(terrain: Terrain, theme: Theme, random: Random) -> Iterator[Plot]:
    for middle in city.lots(terrain.inside):
        offices = city.OFFICES if random.random() < 0.88 else ()
        for building in (*offices, *random.sample(theme.buildings, 2)):
            play = city.LOT_RADIUS - building.radius
            x, z = (each + random.randint(-play, play) for each in middle)
            if _claim(terrain, x, z, building.radius):
                yield building, x, z
                break


def _scattered(
    terrain: Terrain, buildings: Sequence[Building], spacing: int, random: Random
) -> Iterator[Plot]:
    """One plot in each square of a grid over the arena, so that no side is short of loot."""
    squares = 2 * max(1, round(terrain.inside / spacing))
    width = 2 * terrain.inside / squares
    shuffled: list[Building] = []
    for square in product(range(squares), repeat=2):
        shuffled = shuffled or random.sample(buildings, len(buildings))
        for _ in range(12):
            x, z = (round((n + random.uniform(0.1, 0.9)) * width) - terrain.inside for n in square)
            if _claim(terrain, x, z, shuffled[-1].radius):
                yield shuffled.pop(), x, z
                break


def _claim(terrain: Terrain, x: int, z: int, radius: int) -> bool:
    """Nobody starts nearer to a chest of their own than the rest do."""
    is_far = math.hypot(x, z) - radius >= terrain.clearing + FIRST_CACHES
    return is_far and terrain.claim(x, z, radius)
