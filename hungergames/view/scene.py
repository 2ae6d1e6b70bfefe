"""One level and its audience. Players hear only of the chunks that they have."""

from collections import defaultdict
from collections.abc import Iterable, Set

from hungergames.core.geometry import ChunkPos
from hungergames.view import happenings, invisibility
from hungergames.view.attention import Attention
from hungergames.view.chunks import LevelChunks, MapChunks
from hungergames.view.riders import Riders
from hungergames.view.tab_list import TabList
from hungergames.view.tracked import Tracked
from hungergames.view.watcher import Watcher
from hungergames.world.projectiles.fishing import Bobber
from hungergames.world.state import Level, Player

NOBODY: Set[Watcher] = frozenset()


class Scene:
    def __init__(self, level: Level, unchanged: MapChunks) -> None:
        self.level = level
        self.chunks = LevelChunks(level, unchanged)
        self.tab_list = TabList(level)
        self.audience: dict[int, Watcher] = {}  # by their player's entity id
        self.tracked: dict[int, Tracked] = {}
        self._watchers: defaultdict[ChunkPos, set[Watcher]] = defaultdict(set)
        self._riders = Riders(level)
        self._flushes = 0  # not the level's time, which a pause stops
        self._rewatched: set[ChunkPos] = set()

    def watchers(self, chunk: ChunkPos) -> Set[Watcher]:
        return self._watchers.get(chunk, NOBODY)

    def watch(self, viewer: Watcher, chunk: ChunkPos) -> None:
        self._watchers[chunk].add(viewer)
        self._rewatched.add(chunk)

    def unwatch(self, viewer: Watcher, chunk: ChunkPos) -> None:
        self._watchers[chunk].discard(viewer)
        self._rewatched.add(chunk)
        if not self._watchers[chunk]:
            del self._watchers[chunk]

    def dismiss(self, viewer: Watcher) -> None:
        del self.audience[viewer.player.id]
        for tracked in self.tracked.values():
            if viewer in tracked.viewers:
                tracked.hide_from(viewer)

    def flush(self) -> None:
        self._flushes += 1
        level = self.level
        present = level.players | level.entities
        for id in present.keys() - self.tracked.keys():
            self.tracked[id] = Tracked(present[id])
        # Before anything is removed, so that a killing blow or a pick-up is still seen.
        for happening in level.happenings:
            happenings.show(self, happening)
        self._forget(self.tracked.keys() - present.keys())
        attention = Attention(level, self.audience)
        for tracked in self.tracked.values():
            entity = tracked.entity
            is_hidden = isinstance(entity, Player) and entity.is_spectator
            if (
                isinstance(entity, Player)
                and "invisibility" in entity.vitals.effects
                and not is_hidden
            ):
                self._flush_invisible(tracked, entity, attention)
                continue
            chunk = None if is_hidden else entity.position.chunk
            # A new spectator's position is nobody's business, so they vanish before it is sent.
            if chunk is None and tracked.viewers:
                tracked.show_to(NOBODY)
            tracked.send_changes(self._flushes, attention)
            if chunk is not None and isinstance(entity, Bobber):
                tracked.show_to(self._who_see(entity.owner) & self.watchers(chunk))
            elif chunk is not None and (chunk != tracked.chunk or chunk in self._rewatched):
                tracked.show_to(self.watchers(chunk))
            tracked.chunk = chunk
        self._rewatched.clear()
        self._riders.flush(self.tracked)

    def _flush_invisible(self, tracked: Tracked, player: Player, attention: Attention) -> None:
        watchers = self.watchers(player.position.chunk)
        audience = invisibility.audience(player, watchers, tracked.viewers)
        tracked.show_to(tracked.viewers & audience)  # before their next move is sent
        tracked.send_changes(self._flushes, attention)
        tracked.show_to(audience)
        tracked.chunk = None  # so that everyone is sent them once they can be seen

    def _who_see(self, player: Player) -> set[Watcher]:
        """A client discards a bobber whose owner it does not have."""
        others = self.tracked[player.id].viewers if player.id in self.tracked else set()
        return others | {self.audience[player.id]} if player.id in self.audience else others

    def _forget(self, ids: Iterable[int]) -> None:
        for id in ids:
            self.tracked.pop(id).show_to(NOBODY)
