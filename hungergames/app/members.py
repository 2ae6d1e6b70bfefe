"""Who was put into a group in the game, and the names of the staff who have been seen."""

from dataclasses import dataclass
from uuid import UUID

from hungergames.core.permissions import GROUP
from hungergames.core.players import Profile
from hungergames.hub.context import Saved

SAVED_AS = "staff"


@dataclass(frozen=True)
class Member:
    name: str
    groups: tuple[str, ...] = ()


class Members:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._members = saved.load(SAVED_AS, dict[UUID, Member]) or {}

    def permissions_of(self, player: UUID) -> tuple[str, ...]:
        return tuple([GROUP + each for each in self._groups_of(player)])

    def names(self) -> list[str]:
        return [each.name for each in self._members.values() if each.groups]

    def named(self, name: str) -> list[Profile]:
        """permissions.yml may know someone only by UUID, while commands name them."""
        found = self._members.items()
        return [
            Profile(uuid, each.name) for uuid, each in found if each.name.lower() == name.lower()
        ]

    def remember_name(self, profile: Profile) -> None:
        self._set(profile, self._groups_of(profile.uuid))

    def add(self, profile: Profile, group: str) -> None:
        self._set(profile, tuple(dict.fromkeys((*self._groups_of(profile.uuid), group))))

    def remove(self, name: str, group: str) -> bool:
        found = [each for each in self.named(name) if group in self._groups_of(each.uuid)]
        for each in found:
            self._set(each, tuple(kept for kept in self._groups_of(each.uuid) if kept != group))
        return bool(found)

    def _groups_of(self, player: UUID) -> tuple[str, ...]:
        return self._members[player].groups if player in self._members else ()

    def _set(self, profile: Profile, groups: tuple[str, ...]) -> None:
        if self._members.get(profile.uuid) != (member := Member(profile.name, groups)):
            self._members[profile.uuid] = member
            self._saved.save(SAVED_AS, self._members)
