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
_Question = Callable[..., _T]


class SumCache:
    """A question is a method of Archive with its arguments. `mode` is the game that it sums."""

    def __init__(self, worker: QueryWorker, archive: Callable[[], Archive]) -> None:
        self._worker = worker
        self._archive = archive
        self._known: dict[Hashable, _Sum] = {}
        self._editions: dict[str | None, object] = {}
        self._renewals: dict[Hashable, Future[Any]] = {}

    def outdate(self, mode: str | None) -> None:
        """None stands for every game."""
        self._editions[mode] = object()

    def current(self, mode: str, question: _Question[_T], *arguments: Hashable) -> Future[_T]:
        """Includes every round that this server has ended or voided."""
        return self._worker.submit(lambda: self._current(mode, question, arguments))

    def cached(self, mode: str, question: _Question[_T], *arguments: Hashable) -> Future[_T]:
        """Where summing is slow, gives the last answer at once and renews it meanwhile."""
        key = question, arguments
        known = self._known.get(key)
        if known is None or known.cost < _SLOW_SECONDS:
            return self.current(mode, question, *arguments)
        self._renewals = {each: job for each, job in self._renewals.items() if not job.done()}
        if key not in self._renewals:
            self._renewals[key] = self.current(mode, question, *arguments)
        ready: Future[_T] = Future()
        ready.set_result(known.answer)
        return ready

    def _current(self, mode: str, question: _Question[_T], arguments: tuple[Hashable, ...]) -> _T:
        key = question, arguments
        known, edition = self._known.get(key), (self._editions.get(None), self._editions.get(mode))
        if known is None or known.edition != edition or time.monotonic() > known.expires:
            archive = self._archive()
            began = time.monotonic()
            answer = question(archive, *arguments)
            cost = time.monotonic() - began
            known = self._known[key] = _Sum(answer, edition, cost, began + _REST_FACTOR * cost)
            if len(self._known) > _MAX_KEPT:
                del self._known[min(self._known, key=lambda each: self._known[each].expires)]
        kept: _T = known.answer
        return kept


class _Sum(NamedTuple):
    answer: Any
    edition: object
    cost: float
    expires: float
