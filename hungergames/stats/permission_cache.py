"""The prize permissions of the players seen so far, in memory, for any thread to ask."""

import threading
from collections.abc import Iterable, Mapping, Set
from uuid import UUID

from hungergames.core.results import PrizesAwarded, Result, awards_in, round_voided_by, standings_in


class PermissionCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stored: dict[UUID, Set[str]] = {}
        # By player, and then by round and kind of prize.
        self._unstored: dict[UUID, dict[tuple[UUID, str], tuple[str, ...]]] = {}

    def of(self, uuid: UUID) -> frozenset[str]:
        with self._lock:
            unstored = self._unstored.get(uuid, {}).values()
            return frozenset(self._stored.get(uuid, ())).union(*unstored)

    def apply_unstored(self, result: Result) -> None:
        """A prize counts at once, however long the database takes, unless its round is voided."""
        with self._lock:
            for awarded in awards_in(result):
                for prize in awarded.prizes:
                    unstored = self._unstored.setdefault(prize.uuid, {})
                    unstored[awarded.uid, awarded.kind] = prize.permissions
            for standing in (each for each in standings_in(result) if each.is_disqualified):
                own = self._unstored.get(standing.uuid, {})
                for key in [key for key in own if key[0] == getattr(result, "uid", None)]:
                    del own[key]
            if voided := round_voided_by(result):
                self._unstored = {
                    uuid: {key: given for key, given in unstored.items() if key[0] != voided}
                    for uuid, unstored in self._unstored.items()
                }

    def refresh(
        self, stored: Mapping[UUID, Set[str]], awards: Iterable[PrizesAwarded] = ()
    ) -> None:
        """Takes what the database holds for these players, now that it has stored `awards`."""
        with self._lock:
            for uuid, permissions in stored.items():
                if permissions:
                    self._stored[uuid] = permissions
                else:  # so that mere visitors take no memory
                    self._stored.pop(uuid, None)
            for awarded in awards:
                for prize in awarded.prizes:
                    self._unstored.get(prize.uuid, {}).pop((awarded.uid, awarded.kind), None)
