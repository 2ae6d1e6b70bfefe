"""Boxes and rays against a level's blocks."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, inf
from typing import NamedTuple

from hungergames.core.geometry import BlockPos, Box, Vec3
from hungergames.world.state import Level

EPSILON = 1e-7
FENCE_OVERHANG = 0.5  # fences and walls reach this far into the block above


class BlockHit(NamedTuple):
    block: BlockPos
    point: Vec3


def obstacles(level: Level, box: Box) -> Iterator[Box]:
    x0, y0, z0, x1, y1, z1 = box
    heights = range(floor(y0 - FENCE_OVERHANG), ceil(y1))
    for cell in product(range(floor(x0), ceil(x1)), heights, range(floor(z0), ceil(z1))):
        for part in level.states[cell].boxes:
            if (placed := part.moved(*cell)).overlaps(box):
                yield placed


def is_free(level: Level, box: Box) -> bool:
    return next(obstacles(level, box.grown(-EPSILON, -EPSILON, -EPSILON)), None) is None


def slide(level: Level, box: Box, motion: Vec3) -> Vec3:
    """How much of the motion is possible, tried one axis at a time in vanilla's order."""
    x, y, z = motion
    swept = box.moved(x / 2, y / 2, z / 2).grown(abs(x) / 2, abs(y) / 2, abs(z) / 2)
    walls = list(obstacles(level, swept))
    if not walls:
        return motion
    allowed = [0.0, 0.0, 0.0]
    for axis in (1, 2, 0) if abs(x) < abs(z) else (1, 0, 2):
        if motion[axis]:
            allowed[axis] = _clipped(box.moved(*allowed), walls, axis, motion[axis])
    return Vec3(*allowed)


def cast(level: Level, start: Vec3, end: Vec3) -> BlockHit | None:
    """The first block whose collision shape lies on the way."""
    ray = end - start
    for position in cells_along(start, ray):
        if not (boxes := level.state_at(*position).boxes):
            continue
        hits = [t for box in boxes if (t := entry(start, ray, box.moved(*position))) is not None]
        if hits:
            return BlockHit(position, start + ray * min(hits))
    return None


def entry(start: Vec3, ray: Vec3, box: Box) -> float | None:
    """The fraction of the ray after which it is inside the box."""
    enters, leaves = 0.0, 1.0
    for axis in range(3):
        low, high = box[axis] - start[axis], box[axis + 3] - start[axis]
        if ray[axis]:
            near, far = sorted((low / ray[axis], high / ray[axis]))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low <= 0 < high:
            return None
    return enters if enters < leaves else None


def _clipped(box: Box, walls: list[Box], axis: int, distance: float) -> float:
    i, j = (axis + 1) % 3, (axis + 2) % 3
    for wall in walls:
        is_in_line = box[i] < wall[i + 3] - EPSILON and box[i + 3] > wall[i] + EPSILON
        if is_in_line and box[j] < wall[j + 3] - EPSILON and box[j + 3] > wall[j] + EPSILON:
            if distance > 0 and (gap := wall[axis] - box[axis + 3]) > -EPSILON:
                distance = min(distance, gap)
            elif distance < 0 and (gap := wall[axis + 3] - box[axis]) < EPSILON:
                distance = max(distance, gap)
    return distance


def cells_along(start: Vec3, ray: Vec3) -> Iterator[BlockPos]:
    cell = list(start.block)
    crossings = [
        (cell[axis] + (ray[axis] > 0) - start[axis]) / ray[axis] if ray[axis] else inf
        for axis in range(3)
    ]
    yield BlockPos(*cell)
    while (nearest := min(crossings)) <= 1:
        axis = crossings.index(nearest)
        cell[axis] += 1 if ray[axis] > 0 else -1
        crossings[axis] += 1 / abs(ray[axis])
        yield BlockPos(*cell)
