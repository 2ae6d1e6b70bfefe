"""One level and its audience. Players hear only of the chunks that they have."""

from collections.abc import Iterable
from math import floor

from hungergames.core.geometry import ChunkPos
from hungergames.view import happenings, invisibility
from hungergames.view.attention import Attention
from hungergames.view.audience import CROWD, NOBODY, Audience, Group
from hungergames.view.chunks import LevelChunks, MapChunks
from hungergames.view.riders import Riders
from hungergames.view.tab_list import TabList
from hungergames.view.tracked import PLAYER_MOVE_TICKS, Tracked, TrackedEntity, TrackedPlayer
from hungergames.view.watcher import Watcher
from hungergames.world.projectiles.fishing import Bobber
from hungergames.world.state import Level


class Scene:
    def __init__(self, level: Level, unchanged: MapChunks) -> None:
        self.level = level
        self.chunks = LevelChunks(level, unchanged)
        self.tab_list = TabList(level)
        self.audience = Audience()
        self.tracked: dict[int, Tracked] = {}
        self.players: dict[int, TrackedPlayer] = {}
        self.changes = 0  # grows with the rules, the sky, the border, a pause and the boss bars
        self._others: dict[int, TrackedEntity] = {}
        self._watchers: dict[ChunkPos, Group] = {}
        self._rewatched: set[ChunkPos] = set()
        self._attention = Attention(level, self.audience)
        self._riders = Riders(level)
        self._flushes = 0  # not the level's time, which a pause stops
        self._settings: object = None

    def watchers(self, chunk: ChunkPos) -> Group:
        return self._watchers.get(chunk, NOBODY)

    def viewers_of(self, entity_id: int) -> Group:
        tracked = self.tracked.get(entity_id)
        return tracked.viewers if tracked else NOBODY

    def own_client(self, entity_id: int) -> Group:
        return self.audience.bits.get(entity_id, NOBODY)

    def watch(self, viewer: Watcher, chunk: ChunkPos) -> None:
        self._watchers[chunk] = self.watchers(chunk) | viewer.bit
        self._rewatched.add(chunk)

    def unwatch(self, viewer: Watcher, chunk: ChunkPos) -> None:
        if others := self._watchers.pop(chunk) & ~viewer.bit:
            self._watchers[chunk] = others
        self._rewatched.add(chunk)

    def dismiss(self, viewer: Watcher, chunks: Iterable[ChunkPos]) -> list[int]:
        """It watched those chunks. Returns the entities that it has been shown."""
        self.audience.remove(viewer)
        bit, watchers = viewer.bit, self._watchers
        for chunk in chunks:
            if others := watchers.pop(chunk) ^ bit:
                watchers[chunk] = others
        seen = [each for each in self.tracked.values() if each.viewers & bit]
        for tracked in seen:
            tracked.viewers ^= bit
        return [each.entity.id for each in seen]

    def flush(self) -> None:
        self._flushes += 1
        self._note_settings()
        try:
            self._track_new()
            # Before anything is removed, so that a killing blow or a pick-up is still seen.
            happenings.show_all(self)
            self._attention.note_blows()
            self._forget_gone()
            self._flush_players()
            self._flush_others()
            self._riders.flush(self.tracked, self.audience)
            self.tab_list.send_latencies(self.audience)
        finally:
            self.audience.flush()

    def _note_settings(self) -> None:
        level = self.level
        bars = [(bar, bar.text, bar.progress) for bar in level.bars]
        settings = (
            level.rules,
            level.time_of_day,
            level.weather,
            level.border,
            level.is_paused,
            bars,
        )
        if settings != self._settings:
            self._settings = settings
            self.changes += 1

    def _track_new(self) -> None:
        players, others, audience = self.level.players, self.level.entities, self.audience
        for id in players.keys() - self.players.keys():
            self.tracked[id] = self.players[id] = TrackedPlayer(players[id], audience)
        for id in others.keys() - self._others.keys():
            self.tracked[id] = self._others[id] = TrackedEntity(others[id], audience)

    def _forget_gone(self) -> None:
        level = self.level
        for tracked, present in (self.players, level.players), (self._others, level.entities):
            for id in tracked.keys() - present.keys() if len(tracked) > len(present) else ():
                del tracked[id]
                self.tracked.pop(id).keep_only(NOBODY)

    def _flush_players(self) -> None:
        now, watchers, bits = self._flushes, self._watchers, self.audience.bits
        attentive = self._attentive()
        for id, tracked in self.players.items():
            player, viewers = tracked.entity, NOBODY
            if not player.is_spectator:
                position = player.position
                viewers = watchers.get((floor(position.x) >> 4, floor(position.z) >> 4), NOBODY)
                viewers ^= viewers & bits.get(id, NOBODY)
                if "invisibility" in player.vitals.effects:
                    viewers = invisibility.viewers(player, self.audience, viewers, tracked.viewers)
            if is_new := viewers != tracked.viewers:
                tracked.keep_only(viewers)  # first: where someone vanishes to is nobody's business
            if (now + id) % PLAYER_MOVE_TICKS == 0:
                tracked.send_move(attentive.get(id))
            tracked.send_looks()
            if is_new:
                tracked.show_to(viewers)

    def _attentive(self) -> dict[int, Group]:
        """Who gets this tick's move, of each player whose move not everyone does."""
        if len(self.audience.bits) <= CROWD:
            return {}
        now, period = self._flushes, 2 * PLAYER_MOVE_TICKS
        due = [
            tracked.entity
            for id, tracked in self.players.items()
            if (now + id) % period == 0 and tracked.viewers.bit_count() > CROWD
        ]
        return self._attention.paid_to(due) if due else {}

    def _flush_others(self) -> None:
        rewatched, self._rewatched = self._rewatched, set()
        for tracked in [
            each
            for each in self._others.values()
            if each.entity.position is not each.rests_at
            or each.entity.revision != each.entity_revision
            or each.chunk in rewatched
        ]:
            entity = tracked.entity
            tracked.chunk = entity.position.chunk
            viewers = self.watchers(tracked.chunk)
            if isinstance(entity, Bobber):  # a client discards one whose owner it does not have
                viewers &= self.viewers_of(entity.owner.id) | self.own_client(entity.owner.id)
            tracked.keep_only(viewers)
            tracked.send_changes(self._flushes)
            tracked.show_to(viewers)
            if isinstance(entity, Bobber):
                tracked.rests_at = None
