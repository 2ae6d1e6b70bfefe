"""How far an explosion reaches through blocks: vanilla's rays, all cast at once."""

import math
from functools import cache, cached_property
from itertools import product

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, Box, Vec3
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.state import Entity, Level

RAYS_PER_EDGE = 16
STEP = 0.3
FADE_PER_STEP = 0.225
STRENGTH_SPREAD = 0.3
WATER_RESISTANCE = 100.0
TOUCHING = 1e-7


class Blast:
    """The blocks round an explosion, as they were before it."""

    def __init__(self, level: Level, center: Vec3, power: float) -> None:
        self.center = center
        self.power = power
        self.radius = 2 * power
        self._random = default_rng(level.random.getrandbits(64))
        margin = math.ceil(self.radius) + 2  # for the body of a player whose feet are in reach
        self._corner = np.array(center.block) - margin
        self._ids = _cube(level, self._corner, 2 * margin + 1)
        self._states = [blocks.by_id(id) for id in np.unique(self._ids).tolist()]

    def reached_blocks(self) -> list[BlockPos]:
        rays = _rays()
        steps = np.arange(math.ceil(self.power * (1 + STRENGTH_SPREAD) / FADE_PER_STEP))
        points = np.array(self.center) - self._corner + steps[:, None, None] * STEP * rays
        x, y, z = points.astype(np.intp).transpose(2, 0, 1)
        costs = np.zeros(blocks.state_count())
        costs[[state.id for state in self._states]] = list(map(_cost, self._states))
        spent = costs[self._ids[x, y, z]].cumsum(axis=0) + steps[:, None] * FADE_PER_STEP
        luck = self._random.uniform(1 - STRENGTH_SPREAD, 1 + STRENGTH_SPREAD, len(rays))
        is_alive = spent < self.power * luck
        reached = np.zeros(self._ids.shape, bool)
        reached[x[is_alive], y[is_alive], z[is_alive]] = True
        cells = np.argwhere(reached & (costs[self._ids] > 0)) + self._corner
        return [BlockPos(*cell) for cell in cells.tolist()]

    def impact_on(self, entity: Entity) -> float:
        """1 at the centre, and 0 or less out of reach. Walls are left to `exposure`."""
        return 1 - entity.position.distance(self.center) / self.radius

    def exposure(self, box: Box) -> float:
        """The share of a grid of points on the box that the centre can see."""
        low, high, center = np.array(box[:3]), np.array(box[3:]), np.array(self.center)
        walls = self._walls
        is_between = (walls[:, :3] < np.maximum(high, center) - TOUCHING) & (
            walls[:, 3:] > np.minimum(low, center) + TOUCHING
        )
        walls = walls[is_between.all(axis=1)]
        if not len(walls):
            return 1.0
        rays = (low + _grid(tuple((high - low).round(4).tolist())) - center)[:, None]
        rays[rays == 0] = TOUCHING
        first, second = (walls[:, :3] - center) / rays, (walls[:, 3:] - center) / rays
        enters = np.minimum(first, second).max(axis=2).clip(min=0)
        leaves = np.maximum(first, second).min(axis=2).clip(max=1)
        return 1 - float((enters < leaves - TOUCHING).any(axis=1).mean())

    @cached_property
    def _walls(self) -> NDArray[np.float64]:
        parts = [np.empty((0, 6))]
        for state in self._states:
            if state.boxes:
                cells = np.tile(np.argwhere(self._ids == state.id) + self._corner, 2)
                parts += (cells + box for box in state.boxes)
        return np.concatenate(parts)


def _cost(state: BlockState) -> float:
    if state.is_air:
        return 0.0
    return (max(state.block.blast_resistance, WATER_RESISTANCE * state.has_water) + 0.3) * STEP


def _cube(level: Level, corner: NDArray[np.intp], size: int) -> NDArray[np.uint16]:
    """State ids by x, y and z."""
    first = corner >> 4
    counts = ((corner + size - 1) >> 4) - first + 1
    whole = np.zeros(counts * 16, np.uint16)
    x0, y0, z0 = first.tolist()
    for x, y, z in product(*map(range, counts)):
        if (section := level.sections((x0 + x, z0 + z)).get(y0 + y)) is not None:
            whole[x * 16 :, y * 16 :, z * 16 :][:16, :16, :16] = section.transpose(2, 0, 1)
    x, y, z = corner & 15
    return whole[x : x + size, y : y + size, z : z + size]


@cache
def _rays() -> NDArray[np.float64]:
    """Towards each point on the surface of a cube."""
    points = np.array(list(product(np.linspace(-1, 1, RAYS_PER_EDGE), repeat=3)))
    surface = points[np.abs(points).max(axis=1) == 1]
    rays: NDArray[np.float64] = surface / np.linalg.norm(surface, axis=1, keepdims=True)
    return rays


@cache
def _grid(sizes: tuple[float, ...]) -> NDArray[np.float64]:
    """Offsets from a box's lowest corner: 45 of them for a standing player."""
    axes = []
    for axis, size in enumerate(sizes):
        fractions = np.arange(math.floor(2 * size + 1) + 1) / (2 * size + 1)
        axes.append(fractions * size + (0 if axis == 1 else (1 - fractions[-1]) / 2))
    return np.array(list(product(*axes)))
