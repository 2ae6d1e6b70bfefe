"""Moves queued results into the database, and keeps this server's rounds marked as alive."""

import logging
import threading
import time
from collections.abc import Callable

from hungergames.core.logs import FaultLog
from hungergames.core.results import Result, awards_in
from hungergames.stats import prizes, result_rows
from hungergames.stats.database import Database
from hungergames.stats.errors import StoreError
from hungergames.stats.permission_cache import PermissionCache
from hungergames.stats.result_queue import Entry, ResultQueue
from hungergames.stats.timing import Timing

log = logging.getLogger(__name__)

_ATTEMPTS = 3  # a deadlock, or a race with another server, passes by itself


class Writer:
    def __init__(
        self,
        database: Database,
        queue: ResultQueue,
        permissions: PermissionCache,
        server: str,
        timing: Timing,
    ) -> None:
        self._database = database
        self._queue = queue
        self._permissions = permissions
        self._server = server
        self._timing = timing
        self._refusals: dict[Entry, str] = {}

    def run(
        self,
        prepare: Callable[[], None],
        outage: FaultLog,
        tried: threading.Event,
        stopping: threading.Event,
    ) -> None:
        """`prepare` is called once the database answers, before anything is stored."""
        is_prepared = False
        while not stopping.is_set():
            try:
                self._heartbeat()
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
        # After an outage every round looks abandoned, until its server can send a heartbeat.
        may_interrupt_at = time.monotonic() + self._timing.abandoned / 4
        beat_at = time.monotonic() + self._timing.heartbeat
        while not stopping.is_set():
            if entry := self._queue.next(timeout=beat_at - time.monotonic()):
                self._try_to_store(entry)
            if time.monotonic() >= beat_at:
                self._heartbeat()
                if time.monotonic() >= may_interrupt_at:
                    with self._database.writing() as db:
                        result_rows.interrupt_abandoned(db, self._timing.abandoned)
                self._queue.retry_refused()
                beat_at = time.monotonic() + self._timing.heartbeat

    def _heartbeat(self) -> None:
        self._database.upgrade()
        with self._database.writing() as db:
            result_rows.heartbeat(db, self._queue.running_rounds())

    def _try_to_store(self, entry: Entry) -> None:
        for _ in range(_ATTEMPTS):
            try:
                self._store(entry.result)
            except StoreError as error:
                cause = str(error)
                self._heartbeat()  # raises if the database is at fault, rather than the result
            else:
                self._refusals.pop(entry, None)
                self._queue.mark_tried(entry, stored=True)
                return
        if self._refusals.get(entry) != cause:
            log.error(
                "The database refused a result (%s). It is kept, and will be offered again: %.200s",
                cause,
                entry.line.decode(),
            )
        self._refusals[entry] = cause
        self._queue.mark_tried(entry, stored=False)

    def _store(self, result: Result) -> None:
        voided = self._queue.voided_rounds()
        with self._database.writing() as db:
            affected = result_rows.store(db, result, self._server, voided)
            held = prizes.permissions_of(db, affected) if affected else {}
        self._permissions.refresh(held, awards_in(result))
