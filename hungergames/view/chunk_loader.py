"""Which chunks one client has, and which it gets next."""

from functools import cache, lru_cache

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
        self._view = center, distance
        viewer, (x, z) = self._viewer, center
        wanted, kept = _around(center, distance), distance + KEPT_BEYOND_VIEW
        for chunk in self.loaded.difference(wanted):
            if abs(chunk[0] - x) <= kept and abs(chunk[1] - z) <= kept:
                continue
            self.loaded.remove(chunk)
            self._scene.unwatch(viewer, chunk)
            viewer.send(viewer.wire.forget_chunk(*chunk))
            viewer.forget(self._scene.chunks.entities.ids(chunk))
        viewer.send(viewer.wire.chunk_center(x, z))  # a client forgets only what is in its range
        self.missing = [chunk for chunk in wanted if chunk not in self.loaded]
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

    def abandon(self) -> None:
        """The client is gone, or is about to drop the whole level by itself."""
        for chunk in self.loaded:
            self._scene.unwatch(self._viewer, chunk)
        ids = self._scene.chunks.entities.ids
        self._viewer.forget([id for chunk in self.loaded for id in ids(chunk)])


@lru_cache(64)  # a crowd crosses the same few borders
def _around(center: ChunkPos, distance: int) -> dict[ChunkPos, None]:
    x, z = center
    return dict.fromkeys((x + dx, z + dz) for dx, dz in _offsets(distance))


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
