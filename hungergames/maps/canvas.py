"""A box of blocks, centred on x = z = 0, in which a map is drawn."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, ChunkPos, Face
from hungergames.maps.map import AIR_SECTION, Chunk, Point, States
from hungergames.vanilla.blocks import AIR, BlockState, by_id, state


class Canvas:
    def __init__(self, reach: int, bottom: int, top: int) -> None:
        """Covers -reach <= x, z < reach and bottom <= y < top, all multiples of 16."""
        self.reach = reach
        self.bottom = bottom
        self.blocks: States = np.zeros((top - bottom, 2 * reach, 2 * reach), np.uint16)
        self.chests: set[BlockPos] = set()

    def __getitem__(self, point: Point) -> BlockState:
        return by_id(self.blocks.item(self._index(point)))

    def __setitem__(self, point: Point, block: str | BlockState) -> None:
        self.blocks[self._index(point)] = (state(block) if isinstance(block, str) else block).id

    def layer(self, y: int) -> States:
        layer: States = self.blocks[y - self.bottom]
        return layer

    def box(self, corner: Point, opposite: Point) -> States:
        """The blocks themselves, not a copy, with both corners included."""
        ends = zip(self._index(corner), self._index(opposite), strict=True)
        return self.blocks[tuple(slice(min(pair), max(pair) + 1) for pair in ends)]

    def coordinates(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The x and the z of every column, which broadcast to a layer's shape."""
        steps = np.arange(-self.reach, self.reach, dtype=np.float32)
        return steps[None, :], steps[:, None]

    def stamp(self, foot: Point, shape: States) -> None:
        """Stands a shape, whose middle column is on `foot`. Only that column displaces blocks."""
        height, depth, width = shape.shape
        y, z, x = self._index((foot[0] - width // 2, foot[1], foot[2] - depth // 2))
        space = self.blocks[y : y + height, z : z + depth, x : x + width]
        free = space == AIR
        free[:, depth // 2, width // 2] = True
        np.copyto(space, shape, where=free & (shape != AIR))

    def add_chest(self, position: BlockPos, facing: Face, double: bool = False) -> None:
        """A double chest's second half is clockwise of `facing`, where a left half looks for it."""
        halves = {position: "left" if double else "single"}
        if double:
            halves[position.beside(facing.clockwise)] = "right"
        for half, kind in halves.items():
            self[half] = f"chest[facing={facing.name},type={kind}]"
            self.chests.add(half)

    def chunks(self, biome_of: Callable[[ChunkPos], str]) -> dict[ChunkPos, Chunk]:
        shared: dict[bytes, States] = {}
        chunks = {}
        air, half = AIR_SECTION.tobytes(), self.reach // 16
        for chunk_z, chunk_x in np.ndindex(2 * half, 2 * half):
            z, x = chunk_z * 16, chunk_x * 16
            sections = {}
            for y in range(0, len(self.blocks), 16):
                data = self.blocks[y : y + 16, z : z + 16, x : x + 16].tobytes()
                if data != air:
                    section = np.frombuffer(data, np.uint16).reshape(16, 16, 16)
                    sections[(self.bottom + y) >> 4] = shared.setdefault(data, section)
            if sections:
                position = (chunk_x - half, chunk_z - half)
                chunks[position] = Chunk(sections, biome_of(position))
        return chunks

    def _index(self, point: Point) -> Point:
        x, y, z = point
        return y - self.bottom, z + self.reach, x + self.reach


def turned(x: int, z: int, facing: Face) -> tuple[int, int]:
    """Turns a point of a plan that was drawn facing south."""
    ahead_x, _, ahead_z = facing.value
    return x * ahead_z + z * ahead_x, z * ahead_z - x * ahead_x
