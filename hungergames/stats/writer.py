"""Moves the backlog into the database, and keeps this server's rounds marked as alive."""

import logging
import threading
import time
from collections.abc import Callable

from hungergames.core.results import Result, awards_in
from hungergames.stats import prizes, writes
from hungergames.stats.backlog import Backlog, Entry
from hungergames.stats.database import Database
from hungergames.stats.errors import StoreError, Trouble
from hungergames.stats.grants import Grants
from hungergames.stats.timing import Timing

log = logging.getLogger(__name__)

_ATTEMPTS = 3  # a deadlock, or a race with another server, passes by itself


class Writer:
    def __init__(
        self, database: Database, backlog: Backlog, grants: Grants, server: str, timing: Timing
    ) -> None:
        self._database = database
        self._backlog = backlog
        self._grants = grants
        self._server = server
        self._timing = timing
        self._refusals: dict[Entry, str] = {}

    def run(
        self,
        prepare: Callable[[], None],
        outage: Trouble,
        tried: threading.Event,
        stopping: threading.Event,
    ) -> None:
        """`prepare` is called once the database answers, before anything is stored."""
        is_prepared = False
        while not stopping.is_set():
            try:
                self._check_in()
                if not is_prepared:
                    prepare()
                    is_prepared = True
                outage.clear()
                tried.set()
                self._write(stopping)
            except StoreError as error:
                outage.report(f"{self._database}: {error}")
                tried.set()
                stopping.wait(self._timing.retry)

    def _write(self, stopping: threading.Event) -> None:
        # After an outage every round looks abandoned, until its server has had time to check in.
        may_judge_at = time.monotonic() + self._timing.abandoned / 4
        beat_at = time.monotonic() + self._timing.heartbeat
        while not stopping.is_set():
            if entry := self._backlog.next(timeout=beat_at - time.monotonic()):
                self._offer(entry)
            if time.monotonic() >= beat_at:
                self._check_in()
                if time.monotonic() >= may_judge_at:
                    with self._database.writing() as db:
                        writes.interrupt_abandoned(db, self._timing.abandoned)
                self._backlog.offer_refused_again()
                beat_at = time.monotonic() + self._timing.heartbeat

    def _check_in(self) -> None:
        self._database.upgrade()
        with self._database.writing() as db:
            writes.heartbeat(db, self._backlog.running_rounds())

    def _offer(self, entry: Entry) -> None:
        for _ in range(_ATTEMPTS):
            try:
                self._store(entry.result)
            except StoreError as error:
                cause = str(error)
                self._check_in()  # raises if the database is at fault, rather than the result
            else:
                self._refusals.pop(entry, None)
                self._backlog.settle(entry, stored=True)
                return
        if self._refusals.get(entry) != cause:
            log.error(
                "The database refused a result (%s). It is kept, and will be offered again: %.200s",
                cause,
                entry.line.decode(),
            )
        self._refusals[entry] = cause
        self._backlog.settle(entry, stored=False)

    def _store(self, result: Result) -> None:
        voided = self._backlog.voided_rounds()
        with self._database.writing() as db:
            concerned = writes.store(db, result, self._server, voided)
            held = prizes.permissions_of(db, concerned) if concerned else {}
        self._grants.refresh(held, awards_in(result))
