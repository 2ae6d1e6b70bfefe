"""Keeps answers that are sums over all of a game's rounds, because those are slow to make."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from hungergames.stats.archive import Archive
from hungergames.stats.query_worker import QueryWorker

_REST_FACTOR = 20  # so that a sum takes at most a twentieth of the time
_SLOW_SECONDS = 0.25
_MAX_KEPT = 256

_T = TypeVar("_T")
_Query = Callable[..., _T]


class SumCache:
    """A query is a method of Archive with its arguments. `mode` is the game that it sums."""

    def __init__(self, worker: QueryWorker, archive: Callable[[], Archive]) -> None:
        self._worker = worker
        self._archive = archive
        self._known: dict[Hashable, _Sum] = {}
        self._versions: dict[str | None, object] = {}  # by game; replaced to invalidate its sums
        self._renewals: dict[Hashable, Future[Any]] = {}

    def invalidate(self, mode: str | None) -> None:
        """None stands for every game."""
        self._versions[mode] = object()

    def current(self, mode: str, query: _Query[_T], *arguments: Hashable) -> Future[_T]:
        """Includes every round that this server has ended or voided."""
        return self._worker.submit(lambda: self._current(mode, query, arguments))

    def cached(self, mode: str, query: _Query[_T], *arguments: Hashable) -> Future[_T]:
        """Where summing is slow, gives the last answer at once and renews it meanwhile."""
        key = query, arguments
        known = self._known.get(key)
        if known is None or known.cost < _SLOW_SECONDS:
            return self.current(mode, query, *arguments)
        self._renewals = {each: job for each, job in self._renewals.items() if not job.done()}
        if key not in self._renewals:
            self._renewals[key] = self.current(mode, query, *arguments)
        ready: Future[_T] = Future()
        ready.set_result(known.answer)
        return ready

    def _current(self, mode: str, query: _Query[_T], arguments: tuple[Hashable, ...]) -> _T:
        key = query, arguments
        known, version = self._known.get(key), (self._versions.get(None), self._versions.get(mode))
        if known is None or known.version != version or time.monotonic() > known.expires:
            archive = self._archive()
            began = time.monotonic()
            answer = query(archive, *arguments)
            cost = time.monotonic() - began
            known = self._known[key] = _Sum(answer, version, cost, began + _REST_FACTOR * cost)
            if len(self._known) > _MAX_KEPT:
                del self._known[min(self._known, key=lambda each: self._known[each].expires)]
        kept: _T = known.answer
        return kept


class _Sum(NamedTuple):
    answer: Any
    version: object
    cost: float
    expires: float
