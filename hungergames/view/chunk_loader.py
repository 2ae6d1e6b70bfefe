"""Which chunks one client has, and which it gets next."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from hungergames.core.geometry import ChunkPos
from hungergames.view.scene import Scene
from hungergames.view.watcher import Watcher

# As far as a client's cache reaches. Someone who runs to and fro is then sent each chunk once.
KEPT_BEYOND_VIEW = 3


class ChunkLoader:
    def __init__(self, viewer: Watcher, scene: Scene) -> None:
        self.loaded: set[ChunkPos] = set()
        self.missing: list[ChunkPos] = []  # the nearest last
        self._viewer = viewer
        self._scene = scene
        self._view: tuple[ChunkPos, int] | None = None

    def follow(self, center: ChunkPos, distance: int) -> None:
        if self._view == (center, distance):
            return
        former, self._view = self._view, (center, distance)
        viewer, (x, z), kept = self._viewer, center, distance + KEPT_BEYOND_VIEW
        wanted = _offsets(distance)
        behind: Iterable[ChunkPos] = self.loaded
        if former and former[1] == distance and not self.missing:
            step = x - former[0][0], z - former[0][1]
            if max(map(abs, step)) == 1:  # only the edges differ
                wanted, left = _edges(distance, step)
                behind = self.loaded.intersection([(x + dx, z + dz) for dx, dz in left])
        for chunk in [
            each for each in behind if abs(each[0] - x) > kept or abs(each[1] - z) > kept
        ]:
            self.loaded.remove(chunk)
            self._scene.unwatch(viewer, chunk)
            viewer.send(viewer.wire.forget_chunk(*chunk))
            viewer.forget(self._scene.chunks.entities.ids(chunk))
        viewer.send(viewer.wire.chunk_center(x, z))  # a client forgets only what is in its range
        self.missing = [
            (x + dx, z + dz) for dx, dz in wanted if (x + dx, z + dz) not in self.loaded
        ]
        # The ground underfoot cannot wait: a player falls through a chunk that is missing.
        if viewer.player.is_spectator:
            return
        while self.missing and max(abs(self.missing[-1][0] - x), abs(self.missing[-1][1] - z)) <= 1:
            self.send_next(1)

    def send_next(self, count: int) -> int:
        """Returns how many bytes that was."""
        viewer, chunks, size = self._viewer, self._scene.chunks, 0
        for _ in range(min(count, len(self.missing))):
            chunk = self.missing.pop()
            frames = chunks.encoded(viewer.wire, chunk)
            viewer.send(frames := frames + chunks.entities.encoded(viewer.wire, chunk))
            size += len(frames)
            self.loaded.add(chunk)
            self._scene.watch(viewer, chunk)
        return size

    def entity_ids(self) -> list[int]:
        """Of the map's own, in the chunks that the client has."""
        return self._scene.chunks.entities.ids_in(self.loaded)


@cache
def _edges(distance: int, step: ChunkPos) -> tuple[tuple[ChunkPos, ...], set[ChunkPos]]:
    """What a step brings into view, and what it may put out of reach, from the new centre."""
    (dx, dz), kept = step, distance + KEPT_BEYOND_VIEW
    had = {(x - dx, z - dz) for x, z in _offsets(distance)}
    square = set(product(range(-kept, kept + 1), repeat=2))
    left = {(x - dx, z - dz) for x, z in square} - square
    return tuple(each for each in _offsets(distance) if each not in had), left


@cache
def _offsets(distance: int) -> tuple[ChunkPos, ...]:
    """Vanilla's rounded square: one ring more than is drawn, as drawing needs the neighbours."""
    reach = range(-distance - 1, distance + 2)
    inside = [
        (x, z)
        for x in reach
        for z in reach
        if max(abs(x) - 2, 0) ** 2 + max(abs(z) - 2, 0) ** 2 < distance**2
    ]
    return tuple(sorted(inside, key=lambda offset: -(offset[0] ** 2 + offset[1] ** 2)))
