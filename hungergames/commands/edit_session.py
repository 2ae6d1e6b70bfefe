"""A map that is open for editing: what has changed on it, its draft and its saves."""

from uuid import UUID

from hungergames.maps.edits import Edits, History
from hungergames.maps.folder import MapFolder
from hungergames.world import editing, map_entities
from hungergames.world.state import Level


class EditSession:
    """Shared by all who edit the map."""

    def __init__(self, level: Level, folder: MapFolder) -> None:
        self.level, self.folder, self.history = level, folder, History(folder)
        self.editors: set[UUID] = set()
        self._before = self.history.saved() or Edits()
        self.tiers, self.deathmatch = dict(level.map.tiers), level.map.deathmatch
        editing.load_draft(level, None)
        self._saved = self._drafted = self.changes()
        if draft := self.history.draft():
            editing.load_draft(level, draft)
            self.tiers, self.deathmatch = dict(draft.tiers), draft.deathmatch
            self._drafted = self.changes()
        map_entities.watch_walls(level)

    @property
    def is_saved(self) -> bool:
        return self.changes() == self._saved

    def changes(self) -> Edits:
        return editing.changes(self.level, self.tiers, self.deathmatch)

    def save(self) -> int:
        number = self.history.save(self._before.followed_by(changes := self.changes()))
        self._saved = self._drafted = changes
        return number

    def keep_draft(self) -> None:
        if (changes := self.changes()) != self._drafted:
            self.history.keep_draft(None if changes == self._saved else self._whole(changes))
            self._drafted = changes

    def _whole(self, changes: Edits) -> Edits:
        """It is laid over the last save, so it must also take back what that had and this lacks."""
        undone = dict(self._saved.blocks).keys() - dict(changes.blocks).keys()
        blocks = [(at, repr(self.level.state_at(*at))) for at in undone]
        contents = [(at, editing.slots_at(self.level, at)) for at, _ in self._saved.contents]
        whole = {"blocks": blocks + changes.blocks, "contents": contents + changes.contents}
        return changes.model_copy(update=whole)
