"""What the site knows of the running server without asking the database."""

import re
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from hungergames.core.live import LiveRound
from hungergames.stats import legacy_games
from hungergames.stats.store import Store

_USUAL_PORT = 25565
_RETRY_SECONDS = 2
_UNLISTED = ("teams", "has_others", "uid", "previous")


@dataclass(frozen=True)
class Joining:
    """How players get on the server."""

    public_address: str | None = None
    port: int | None = None  # if they connect straight to this machine
    versions: Sequence[str] = ()

    def address(self, web_host: str) -> str | None:
        """Without a public address, the name under which the visitor has reached this machine."""
        name = re.fullmatch(r"(\[[\w:.]+\]|[\w.-]+)(:\d+)?", web_host)
        if self.public_address or not (self.port and name):
            return self.public_address
        return name[1] if self.port == _USUAL_PORT else f"{name[1]}:{self.port}"


class _Lookup(NamedTuple):
    asked_at: float
    future: Future[int | None]

    @property
    def number(self) -> int | None:
        is_answered = self.future.done() and not self.future.exception()
        return self.future.result() if is_answered else None


class RoundNumbers:
    """The database gives each round its number. Until it has, a live round has no link."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lookups: dict[UUID, _Lookup] = {}

    def ask(self, rounds: Sequence[LiveRound]) -> list[Future[int | None]]:
        """Returns the questions that are asked for the first time."""
        uids = {each.uid for live in rounds for each in (live, live.previous) if each and each.uid}
        known, now = self._lookups, time.monotonic()
        self._lookups = {uid: self._lookup(uid, known.get(uid), now) for uid in uids}
        return [self._lookups[uid].future for uid in uids - known.keys()]

    def numbered(self, live: LiveRound) -> LiveRound:
        lookup = self._lookups.get(live.uid) if live.uid else None
        previous = self.numbered(live.previous) if live.previous else None
        return replace(live, round=lookup.number if lookup else None, previous=previous)

    def _lookup(self, uid: UUID, last: _Lookup | None, now: float) -> _Lookup:
        if last and (last.number or not last.future.done() or now < last.asked_at + _RETRY_SECONDS):
            return last
        return _Lookup(now, self._store.browse(lambda db: db.round_id(uid)))


def facts(live: LiveRound) -> dict[str, object]:
    """For JSON."""
    listed = {key: value for key, value in vars(live).items() if key not in _UNLISTED}
    alive = [{"name": name, "kills": n, "team": live.teams.get(name)} for name, n in live.alive]
    old_keys = {key: live.figures.get(key) for key in legacy_games.LIVE_KEYS}
    return listed | {"figures": dict(live.figures), "alive": alive} | old_keys


def signature(rounds: Sequence[LiveRound]) -> str:
    """It changes when a list of stored rounds does."""
    shown = (each for live in rounds for each in (live, live.previous) if each)
    return " ".join(f"{each.round}-{each.outcome}" for each in shown)
