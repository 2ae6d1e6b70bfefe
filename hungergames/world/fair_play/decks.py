"""Where a client may see something to stand on that is not a block: a boat."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from hungergames.core.geometry import Box, ChunkPos, Vec3

MARGIN = 2.0  # more than half of the widest thing that can stand on one


class Decks:
    def __init__(self) -> None:
        self.by_chunk: defaultdict[ChunkPos, dict[int, Box]] = defaultdict(dict)
        self._chunks: dict[int, list[ChunkPos]] = {}

    def put(self, id: int, space: Box | None) -> None:
        """`space` holds every place where that entity has been lately."""
        for chunk in self._chunks.pop(id, ()):
            del self.by_chunk[chunk][id]
            if not self.by_chunk[chunk]:
                del self.by_chunk[chunk]
        if space:
            wide = space.grown(MARGIN, 0, MARGIN)
            (x0, z0), (x1, z1) = Vec3(*wide[:3]).chunk, Vec3(*wide[3:]).chunk
            self._chunks[id] = list(product(range(x0, x1 + 1), range(z0, z1 + 1)))
            for chunk in self._chunks[id]:
                self.by_chunk[chunk][id] = space

    def near(self, point: Vec3, but: int | None = None) -> Iterator[Box]:
        return (box for id, box in self.by_chunk.get(point.chunk, {}).items() if id != but)
