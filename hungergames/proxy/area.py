"""A square of the back end's world, of any height."""

from collections.abc import Iterator
from typing import NamedTuple

from hungergames.core.geometry import ChunkPos, Vec3

STRIP_CHUNKS = 16  # as many as one command loads, or asks about


class Square(NamedTuple):
    x: float
    z: float
    size: float

    def grown(self, margin: float) -> "Square":
        return self._replace(size=self.size + 2 * margin)

    def beyond(self, point: Vec3) -> float:
        """How far outside it the point is. Negative for a point inside."""
        return max(abs(point.x - self.x), abs(point.z - self.z)) - self.size / 2

    def strips(self) -> Iterator[list[ChunkPos]]:
        """The chunks that it touches, in short rows."""
        half = self.size / 2
        west, north = Vec3(self.x - half, 0, self.z - half).chunk
        east, south = Vec3(self.x + half, 0, self.z + half).chunk
        for z in range(north, south + 1):
            for start in range(west, east + 1, STRIP_CHUNKS):
                yield [(x, z) for x in range(start, min(start + STRIP_CHUNKS, east + 1))]
