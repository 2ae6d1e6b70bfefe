"""Plateaus: cliffs on three sides, a slope on the fourth, and a cave through the middle.

They come in fours, a quarter turn apart, so that every side of the circle has the same. None
touches another or the border, so there is always a way round.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.maps.canvas import Canvas, turned
from hungergames.maps.generating.terrain import WATER_Y, Terrain, Window, grown
from hungergames.maps.map import Field
from hungergames.vanilla.blocks import AIR, state

# At a scale of 1.
HEIGHT = 11
RADIUS = 13
SLOPE_LENGTH = 27

SUMMIT = 5  # so far along x and z from its middle, the top is level
FOOT_RADIUS = 5
FRINGE = 5  # the most by which ragged edges and fallen rock widen it
CLIFF_SLOPE = 4.0
GAP = 9  # between two of them
NEAREST = 12  # from the clearing to a cliff
LEAST_SCALE = 0.7


@dataclass(frozen=True)
class Plateau:
    x: int  # of the summit
    z: int
    heading: float  # from there down the slope, in radians from east to south
    scale: float

    @property
    def radius(self) -> float:
        return RADIUS * self.scale

    @property
    def length(self) -> float:
        return SUMMIT + 2 + SLOPE_LENGTH * self.scale

    def discs(self) -> Iterator[tuple[float, float, float]]:
        """The x, z and radius of discs that together cover it."""
        for part in (0, 0.5, 1):
            along, radius = part * self.length, self.radius + part * (FOOT_RADIUS - self.radius)
            x, z = along * math.cos(self.heading), along * math.sin(self.heading)
            yield self.x + x, self.z + z, radius + FRINGE * (1 - part)

    def with_copies(self) -> list["Plateau"]:
        places = (turned(self.x, self.z, facing) for facing in HORIZONTAL)
        return [
            replace(self, x=x, z=z, heading=self.heading + turns * math.pi / 2)
            for turns, (x, z) in enumerate(places)
        ]

    def local_coordinates(self, terrain: Terrain) -> tuple[Window, Field, Field]:
        """A window round it, and how far each column there lies along the slope and across it."""
        window = terrain.around(self.x, self.z, math.ceil(self.length) + FOOT_RADIUS + 3)
        east, south = terrain.x[:, window[1]] - self.x, terrain.z[window[0]] - self.z
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return window, east * cos + south * sin, south * cos - east * sin


def place_plateaus(terrain: Terrain, only_four: bool, random: Random) -> list[Plateau]:
    """The first four face the clearing with their caves. A small arena has room for none."""
    placed: list[Plateau] = []
    taken = np.zeros((0, 3))

    def add(plateau: Plateau) -> bool:
        nonlocal taken
        four = plateau.with_copies()
        own, others = (
            np.array([disc for each in group for disc in each.discs()])
            for group in (four[:1], four[1:])
        )
        rest, (x, z, radius) = np.concatenate([taken, others]), own.T[..., None]
        if (
            (np.maximum(abs(x), abs(z)) + radius > terrain.inside - 2).any()
            or (np.hypot(x, z) - radius < terrain.clearing + NEAREST - 1).any()
            or (np.hypot(x - rest[:, 0], z - rest[:, 1]) < radius + rest[:, 2] + GAP).any()
        ):
            return False
        placed.extend(four)
        taken = np.concatenate([rest, own])
        return True

    for scale in (1,) * 12 + (LEAST_SCALE,) * 60:
        angle = random.uniform(0, math.tau)
        distance = terrain.clearing + NEAREST + FRINGE + RADIUS * scale
        x, z = round(distance * math.cos(angle)), round(distance * math.sin(angle))
        if add(Plateau(x, z, angle + random.choice((-1, 1)) * math.pi / 2, scale)):
            break
    for _ in range(12 + terrain.inside**2 // 2500 if placed and not only_four else 0):
        x, z = (random.randint(0, terrain.inside) for _ in "xz")
        add(Plateau(x, z, random.uniform(0, math.tau), random.uniform(0.8, 1.25)))
    return placed


def raise_plateau(terrain: Terrain, plateau: Plateau, random: Random) -> None:
    window, along, across = plateau.local_coordinates(terrain)
    part = np.clip(along / plateau.length, 0, 1)
    outside = np.hypot(along - part * plateau.length, across)
    outside -= plateau.radius + part * (FOOT_RADIUS - plateau.radius)
    # By the angle alone, so that the edge has no pockets to fall into.
    angle = np.arctan2(across, along - plateau.radius / 2)
    for waves, depth in ((3, 0.9), (5, 0.8), (9, 0.5), (17, 0.4)):
        outside += depth * (1 - 0.5 * part) * np.sin(waves * angle + random.uniform(0, math.tau))
    outside = np.minimum(outside, np.hypot(along, across) - (SUMMIT + 1) * math.sqrt(2))

    ground = terrain.lowland[window]
    top = max(terrain.height_at(plateau.x, plateau.z), WATER_Y) + round(HEIGHT * plateau.scale)
    share = np.clip((plateau.length - along) / (SLOPE_LENGTH * plateau.scale), 0, 1)
    lift = share * (top - ground) - CLIFF_SLOPE * np.maximum(outside, 0)
    np.copyto(terrain.heights[window], np.rint(ground + lift), "unsafe", lift > 0)
    terrain.cliffs[window] |= grown((outside > 0) & (lift > 0), 2)
    terrain.claimed[terrain.around(plateau.x, plateau.z, SUMMIT)] = True
    # Nothing may stand in the cave's mouths.
    mouths = (outside > 0) & (outside < 7) & (abs(along - _bend(across)) < 3)
    terrain.claimed[window] |= mouths


def dig_cave(canvas: Canvas, terrain: Terrain, plateau: Plateau) -> None:
    """Its floor is the land that the plateau stands on, so both mouths are on the ground."""
    window, along, across = plateau.local_coordinates(terrain)
    floor = np.maximum(np.rint(terrain.lowland[window]), WATER_Y).astype(np.int16)
    rough = 0.35 * np.tanh(terrain.patches[window])
    tunnel = (2.6 + rough - abs(along - _bend(across))) * (
        abs(across) < plateau.radius + FRINGE + 1
    )
    chamber = 5.2 * plateau.scale + rough - np.hypot(along + 1, across)
    room = np.maximum(tunnel, chamber)
    height = np.where(room > 0, np.minimum(3 + 0.9 * room, 2 + 3 * plateau.scale), 0).astype(int)
    surface = terrain.heights[window]
    for y in range(int(floor.min()), int((floor + height).max()) + 2):
        layer, is_dug = canvas.layer(y)[window], (height > 0) & (surface > floor)
        layer[is_dug & (y == floor)] = state("andesite").id
        layer[is_dug & (y == floor + height + 1) & (y < surface)] = state("stone").id  # not sand
        layer[is_dug & (y > floor) & (y <= floor + height)] = AIR

    def floor_at(ahead: float, aside: float) -> BlockPos:
        cos, sin = math.cos(plateau.heading), math.sin(plateau.heading)
        x, z = round(ahead * cos - aside * sin), round(ahead * sin + aside * cos)
        middle = len(floor) // 2
        return BlockPos(plateau.x + x, floor.item(middle + z, middle + x) + 1, plateau.z + z)

    facing = Face.of_yaw(math.degrees(plateau.heading) - 90)
    chest = floor_at(-3 * plateau.scale, 0)
    canvas[chest.beside(facing)] = "air"  # where the floor steps up
    canvas.add_chest(chest, facing)
    for aside in (-0.6 * plateau.radius, 0, 0.6 * plateau.radius):
        x, y, z = floor_at(float(_bend(np.array(aside))), aside)
        roof = next((at for at in range(y, y + 8) if canvas[x, at, z].is_full), y)
        if roof > y + 2:
            canvas[x, roof - 1, z] = "lantern[hanging=true]"


def _bend(across: Field) -> Field:
    """How far the tunnel strays from a straight line, so that one cannot shoot through it."""
    bend: Field = 2.2 * np.sin(across / 4.2)
    return bend
