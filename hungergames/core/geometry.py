"""Points, directions and boxes. As in vanilla, yaw 0 faces south (+z) and pitch 90 faces down."""

from __future__ import annotations

import math
from enum import Enum
from typing import NamedTuple

MIN_Y = -64
HEIGHT = 384
MAX_Y = MIN_Y + HEIGHT - 1

ChunkPos = tuple[int, int]

_new = tuple.__new__  # twice as quick as calling the class


class Vec3(NamedTuple):
    """A point or a direction, in blocks: x is east, y up and z south. It has `+`, `-` and `*`."""

    x: float
    y: float
    z: float

    def __add__(self, other: Vec3) -> Vec3:  # type: ignore[override]
        return _new(Vec3, (self.x + other.x, self.y + other.y, self.z + other.z))

    def __sub__(self, other: Vec3) -> Vec3:
        return _new(Vec3, (self.x - other.x, self.y - other.y, self.z - other.z))

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return _new(Vec3, (self.x * factor, self.y * factor, self.z * factor))

    def above(self, height: float) -> Vec3:
        """So much higher, or lower for a negative height."""
        return _new(Vec3, (self.x, self.y + height, self.z))

    def dot(self, other: Vec3) -> float:
        """The dot product."""
        return self.x * other.x + self.y * other.y + self.z * other.z

    def distance(self, other: Vec3) -> float:
        """In a straight line."""
        return math.dist(self, other)

    def unit(self) -> Vec3:
        """The same direction with a length of 1. Zero stays zero."""
        length = self.length
        return self * (1 / length) if length > 1e-9 else ZERO

    @property
    def length(self) -> float:
        """Its distance from zero."""
        return math.hypot(*self)

    @property
    def horizontal(self) -> Vec3:
        """The same with a y of 0."""
        return _new(Vec3, (self.x, 0.0, self.z))

    @property
    def block(self) -> BlockPos:
        """The block that it is in."""
        return _new(BlockPos, (math.floor(self.x), math.floor(self.y), math.floor(self.z)))

    @property
    def chunk(self) -> ChunkPos:
        """The x and z of the column of 16 by 16 blocks that it is in."""
        return math.floor(self.x) >> 4, math.floor(self.z) >> 4

    @property
    def yaw(self) -> float:
        """Which way it points, in degrees: 0 is south and 90 west."""
        return math.degrees(math.atan2(-self.x, self.z))

    @property
    def pitch(self) -> float:
        """How steeply it points, in degrees: 90 is down."""
        return math.degrees(math.atan2(-self.y, math.hypot(self.x, self.z)))


ZERO = Vec3(0.0, 0.0, 0.0)


def direction(yaw: float, pitch: float = 0.0) -> Vec3:
    """The vector of length 1 for those degrees. Yaw 0 is south, and pitch 90 down."""
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    return Vec3(-math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch))


class Location(NamedTuple):
    """A position, and which way to face there: yaw 0 is south, and pitch 90 down."""

    position: Vec3
    yaw: float = 0.0
    pitch: float = 0.0


class BlockPos(NamedTuple):
    """The place of a block. It has `+` and `-`: `block + (0, 1, 0)`."""

    x: int
    y: int
    z: int

    def __add__(self, other: tuple[int, int, int]) -> BlockPos:  # type: ignore[override]
        x, y, z = other
        return _new(BlockPos, (self.x + x, self.y + y, self.z + z))

    def __sub__(self, other: tuple[int, int, int]) -> BlockPos:
        x, y, z = other
        return BlockPos(self.x - x, self.y - y, self.z - z)

    def beside(self, face: Face) -> BlockPos:
        """Its neighbour on that side: `block.beside(Face.down)`."""
        x, y, z = face.value
        return _new(BlockPos, (self.x + x, self.y + y, self.z + z))

    @property
    def floor(self) -> Vec3:
        """The middle of the block's underside: where someone in this block stands."""
        return Vec3(self.x + 0.5, float(self.y), self.z + 0.5)

    @property
    def center(self) -> Vec3:
        """The middle of the block."""
        return self.floor.above(0.5)

    @property
    def chunk(self) -> ChunkPos:
        """The x and z of the column of 16 by 16 blocks that it is in."""
        return self.x >> 4, self.z >> 4


class Face(Enum):
    """Members are named as in block properties, so `Face[facing]` and `face.name` convert."""

    down = (0, -1, 0)
    up = (0, 1, 0)
    north = (0, 0, -1)
    south = (0, 0, 1)
    west = (-1, 0, 0)
    east = (1, 0, 0)

    @classmethod
    def of_yaw(cls, yaw: float) -> Face:
        """The nearest of north, south, west and east."""
        return HORIZONTAL[math.floor(yaw / 90 + 0.5) % 4]

    @property
    def opposite(self) -> Face:
        """South for north, and down for up."""
        x, y, z = self.value
        return Face((-x, -y, -z))

    @property
    def clockwise(self) -> Face:
        """A quarter turn, seen from above."""
        x, y, z = self.value
        return Face((-z, y, x))


HORIZONTAL = (Face.south, Face.west, Face.north, Face.east)


class Box(NamedTuple):
    """A box along the axes, between two corners."""

    min_x: float
    min_y: float
    min_z: float
    max_x: float
    max_y: float
    max_z: float

    @classmethod
    def standing_at(cls, feet: Vec3, width: float, height: float) -> Box:
        """The box of a body whose feet are there. A player's is 0.6 by 1.8."""
        x, y, z = feet
        half = width / 2
        return _new(cls, (x - half, y, z - half, x + half, y + height, z + half))

    def moved(self, x: float, y: float, z: float) -> Box:
        """The same box, shifted."""
        x0, y0, z0, x1, y1, z1 = self
        return _new(Box, (x0 + x, y0 + y, z0 + z, x1 + x, y1 + y, z1 + z))

    def grown(self, x: float, y: float, z: float) -> Box:
        """Larger by so much on each side."""
        x0, y0, z0, x1, y1, z1 = self
        return _new(Box, (x0 - x, y0 - y, z0 - z, x1 + x, y1 + y, z1 + z))

    def joined(self, other: Box) -> Box:
        """The smallest box that holds both."""
        return Box(*map(min, self[:3], other[:3]), *map(max, self[3:], other[3:]))

    def overlaps(self, other: Box) -> bool:
        """Boxes that only touch do not."""
        return (
            self.min_x < other.max_x
            and self.max_x > other.min_x
            and self.min_z < other.max_z
            and self.max_z > other.min_z
            and self.min_y < other.max_y
            and self.max_y > other.min_y
        )

    def nearest(self, point: Vec3) -> Vec3:
        """The point in it that is nearest to that one."""
        (x, y, z), (x0, y0, z0, x1, y1, z1) = point, self
        x = x0 if x < x0 else x1 if x > x1 else x
        y = y0 if y < y0 else y1 if y > y1 else y
        z = z0 if z < z0 else z1 if z > z1 else z
        return _new(Vec3, (x, y, z))


FULL_BLOCK = Box(0.0, 0.0, 0.0, 1.0, 1.0, 1.0)
