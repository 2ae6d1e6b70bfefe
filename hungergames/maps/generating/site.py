"""A levelled plot on which something is built."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.maps.canvas import Canvas, turned
from hungergames.maps.map import Mask, Point, States
from hungergames.vanilla.blocks import state

Steps = NDArray[np.int64]
Shape = Callable[[Steps, Steps, Steps], Mask]  # which x, y and z are part of it

_JOINING = ("_fence", "_pane", "_bars")


class Materials(NamedTuple):
    """A block that is listed twice is used twice as often."""

    wood: str
    masonry: tuple[str, ...]
    rubble: tuple[str, ...]
    slab: str
    plasters: tuple[str, ...]  # a building has one of them


class Site:
    """Plans face south, with (0, 0, 0) standing on the plot's middle. The site turns them."""

    def __init__(
        self, canvas: Canvas, origin: BlockPos, materials: Materials, random: Random
    ) -> None:
        self.wood, self.masonry, self.rubble, self.slab, self.plasters = materials
        self.random = random
        self.origin = origin
        self._canvas = canvas
        self._turns = random.randrange(4)
        self._to_join: list[BlockPos] = []

    def put(self, point: Point, *choices: str) -> None:
        """Places one of the blocks, picked at random."""
        self.fill(point, point, self.random.choice(choices))

    def fill(self, low: Point, high: Point, *choices: str, where: Shape | None = None) -> None:
        """Fills a box, or a shape in it. Each block is picked at random."""
        if any(a > b for a, b in zip(low, high, strict=True)):
            return
        space = np.rot90(
            self._canvas.box(self._locate(low), self._locate(high)), self._turns, (1, 2)
        )
        blocks = _turned_ids(choices, self._turns)
        if len(blocks) > 1:
            draws = np.frombuffer(self.random.randbytes(space.size), np.uint8)
            blocks = blocks[draws % len(blocks)].reshape(space.shape)
        spans = [range(a, b + 1) for a, b in zip(low, high, strict=True)]
        if where:
            x, y, z = map(np.array, spans)
            np.copyto(space, blocks, where=where(x, y[:, None, None], z[:, None]))
        else:
            space[:] = blocks
        if any(each.endswith(_JOINING) for each in choices):
            self._to_join += (self._locate((x, y, z)) for x, y, z in product(*spans))

    def walls(self, radius: int, bottom: int, top: int, *choices: str) -> None:
        for side in (-radius, radius):
            self.fill((side, bottom, -radius), (side, top, radius), *choices)
            self.fill((-radius, bottom, side), (radius, top, side), *choices)

    def square(self, radius: int, bottom: int, top: int, *choices: str) -> None:
        self.fill((-radius, bottom, -radius), (radius, top, radius), *choices)

    def shape(self, radius: int, bottom: int, top: int, where: Shape, *choices: str) -> None:
        self.fill((-radius, bottom, -radius), (radius, top, radius), *choices, where=where)

    def door(self, x: int, z: int) -> None:
        self.put((x, 0, z), f"{self.wood}_door[facing=north,half=lower]")
        self.put((x, 1, z), f"{self.wood}_door[facing=north,half=upper]")

    def chest(self, point: Point, facing: Face = Face.south, double: bool = False) -> None:
        self._canvas.add_chest(self._locate(point), _turn(facing, self._turns), double)

    def finish(self) -> None:
        """Joins up fences and panes, which the client does not do."""
        for position in self._to_join:
            block, sides = self._canvas[position], {}
            if block.name.endswith(_JOINING):
                for face in HORIZONTAL:
                    other = self._canvas[position.beside(face)]
                    sides[face.name] = str(other.is_full or other.name == block.name).lower()
                self._canvas[position] = block.changed(**sides)

    def _locate(self, point: Point) -> BlockPos:
        x, z = turned(point[0], point[2], HORIZONTAL[self._turns])
        return BlockPos(self.origin.x + x, self.origin.y + point[1], self.origin.z + z)


class Building(NamedTuple):
    build: Callable[[Site], None]
    radius: int  # of its plot


def outline(half_width: int, half_depth: int) -> list[tuple[int, int]]:
    columns = product(range(-half_width, half_width + 1), range(-half_depth, half_depth + 1))
    return [(x, z) for x, z in columns if abs(x) == half_width or abs(z) == half_depth]


def _turn(face: Face, turns: int) -> Face:
    return HORIZONTAL[(HORIZONTAL.index(face) + turns) % 4]


@cache
def _turned_ids(names: Sequence[str], turns: int) -> States:
    ids = []
    for block in map(state, names):
        if facing := block.properties.get("facing"):
            block = block.changed(facing=_turn(Face[facing], turns).name)
        if turns % 2 and (axis := block.properties.get("axis")):
            block = block.changed(axis={"x": "z", "y": "y", "z": "x"}[axis])
        ids.append(block.id)
    return np.array(ids, np.uint16)
