"""The prize permissions of the players seen so far, in memory, for any thread to ask."""

import threading
from collections.abc import Iterable, Mapping, Set
from uuid import UUID

from hungergames.core.results import PrizesAwarded, Result, awards_in, round_voided_by, standings_in


class Grants:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stored: dict[UUID, Set[str]] = {}
        self._promised: dict[UUID, dict[tuple[UUID, str], tuple[str, ...]]] = {}

    def of(self, uuid: UUID) -> frozenset[str]:
        with self._lock:
            promised = self._promised.get(uuid, {}).values()
            return frozenset(self._stored.get(uuid, ())).union(*promised)

    def anticipate(self, result: Result) -> None:
        """A prize counts at once, however long the database takes, unless its round is voided."""
        with self._lock:
            for awarded in awards_in(result):
                for prize in awarded.prizes:
                    promised = self._promised.setdefault(prize.uuid, {})
                    promised[awarded.uid, awarded.kind] = prize.permissions
            for struck in (each for each in standings_in(result) if each.is_disqualified):
                own = self._promised.get(struck.uuid, {})
                for key in [key for key in own if key[0] == getattr(result, "uid", None)]:
                    del own[key]
            if voided := round_voided_by(result):
                self._promised = {
                    uuid: {key: given for key, given in promised.items() if key[0] != voided}
                    for uuid, promised in self._promised.items()
                }

    def refresh(self, stored: Mapping[UUID, Set[str]], kept: Iterable[PrizesAwarded] = ()) -> None:
        with self._lock:
            self._stored.update(stored)
            for awarded in kept:
                for prize in awarded.prizes:
                    self._promised.get(prize.uuid, {}).pop((awarded.uid, awarded.kind), None)
