"""Results that wait for the database. A thread of their own copies them to the journal.

A result is journalled, then tried by the writer, then dropped. A round's results are dropped
together, once it has ended and all are stored. So after a crash the journal shows which rounds
were cut off, and storing the whole queue again from its start always gives the right rows.
"""

import logging
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from hungergames.core.logs import FaultLog
from hungergames.core.results import (
    Outcome,
    PlayerSeen,
    Result,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    round_voided_by,
)
from hungergames.stats import journal_format
from hungergames.stats.journal import Journal

log = logging.getLogger(__name__)

_DISK_RETRY_SECONDS = 1.0


@dataclass(eq=False)
class Entry:
    result: Result
    line: bytes
    journalled: bool = False
    tried: bool = False  # the database has answered, in this pass through the queue
    stored: bool = False

    @property
    def round(self) -> UUID | None:
        return None if isinstance(self.result, PlayerSeen) else self.result.uid


class ResultQueue:
    def __init__(self) -> None:
        self.disk_fault = FaultLog(
            log,
            "Cannot write the journal (%s). Results are kept in memory until the disk or the"
            " database takes them: do not stop the server.",
            "The journal can be written again.",
        )
        self.damaged_count = 0
        self._changed = threading.Condition()
        self._incoming: list[Result] = []
        self._entries: list[Entry] = []
        self._voided: set[UUID] = set()
        self._of_newer_release: list[bytes] = []
        self._damaged: list[bytes] = []  # until they are set aside
        self._needs_pruning = False
        self._journal_is_stale = False
        self._closed = False

    def open(self, journal: Journal) -> list[Result]:
        """Returns what an earlier run left, which is the start of the queue."""
        self._recover(journal)
        left = [entry.result for entry in self._entries]
        self._voided.update(filter(None, map(round_voided_by, left)))
        self._incoming[:0] = _interruptions(left)
        self._thread = threading.Thread(
            target=self._run, args=(journal,), name="journal", daemon=True
        )
        self._thread.start()
        return left

    def add(self, result: Result) -> None:
        with self._changed:
            self._incoming.append(result)
            self._voided.update(filter(None, [round_voided_by(result)]))
            self._changed.notify_all()

    def interrupt_rounds(self) -> None:
        with self._changed:
            self._incoming += _interruptions(self._results())
            self._changed.notify_all()

    def running_rounds(self) -> list[UUID]:
        with self._changed:
            return [ending.uid for ending in _interruptions(self._results())]

    def voided_rounds(self) -> set[UUID]:
        """The database may not know of these yet."""
        with self._changed:
            return set(self._voided)

    def unstored_count(self) -> int:
        with self._changed:
            return len(self._incoming) + sum(not entry.stored for entry in self._entries)

    def next(self, timeout: float) -> Entry | None:
        """Waits for the first one that has not been tried."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._next(), timeout)
            return None if self._closed else self._next()

    def mark_tried(self, entry: Entry, stored: bool) -> None:
        with self._changed:
            entry.tried, entry.stored = True, stored
            self._needs_pruning = self._needs_pruning or self._next() is None
            self._changed.notify_all()

    def retry_refused(self) -> None:
        with self._changed:
            if not self._next() and not all(entry.stored for entry in self._entries):
                for entry in self._entries:
                    entry.tried = entry.stored = False

    def wait_until_tried(self, timeout: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._incoming and not self._next(), timeout)

    def close(self, timeout: float) -> int:
        """Returns how many results are neither in the journal nor in the database."""
        with self._changed:
            self._closed = self._needs_pruning = True
            self._changed.notify_all()
        self._thread.join(timeout)
        with self._changed:  # on a disk that hangs, some have not even been tried
            entries = self._entries + _encoded(self._incoming)
        lost = [entry for entry in entries if not entry.journalled and not entry.stored]
        for entry in lost:
            log.error("Not saved; add this line to the journal: %s", entry.line.decode())
        return len(lost)

    def _results(self) -> list[Result]:
        return [entry.result for entry in self._entries] + self._incoming

    def _next(self) -> Entry | None:
        return next((entry for entry in self._entries if not entry.tried), None)

    def _recover(self, journal: Journal) -> None:
        results, self._of_newer_release, self._damaged = journal_format.parse(journal.read())
        self._entries = [Entry(result, line, journalled=True) for result, line in results]
        self.damaged_count = len(self._damaged)
        for line in self._of_newer_release:
            log.warning("%s: keeping a record for a newer release: %r", journal.path, line[:200])
        for line in self._damaged:
            log.error(
                "A record in the journal is damaged or cut off, so neither its result nor its"
                " prizes count. It is kept in %s: %r",
                journal.damaged_path,
                line[:200],
            )
        self._needs_pruning = self._journal_is_stale = bool(self._damaged)

    def _run(self, journal: Journal) -> None:
        closed = False
        while not closed:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._incoming or self._needs_pruning,
                    _DISK_RETRY_SECONDS if self.disk_fault.cause else None,
                )
                arrived, closed = list(self._incoming), self._closed
                if self._needs_pruning:
                    self._prune()
            entries = self._entries + _encoded(arrived)
            try:
                self._write_journal(journal, entries)
                self.disk_fault.clear()
            except OSError as error:
                self.disk_fault.report(error.strerror)
            with self._changed:
                self._entries = entries
                del self._incoming[: len(arrived)]
                self._changed.notify_all()

    def _prune(self) -> None:
        unfinished = {entry.round for entry in self._entries if not entry.stored} - {None}
        unfinished |= {end.uid for end in _interruptions(e.result for e in self._entries)}
        kept = [entry for entry in self._entries if not entry.stored or entry.round in unfinished]
        self._journal_is_stale |= len(kept) < len(self._entries)
        self._entries, self._needs_pruning = kept, False

    def _write_journal(self, journal: Journal, entries: list[Entry]) -> None:
        # Appending comes first: it may still fit on a disk that has no room for a second copy.
        if new := [entry for entry in entries if not entry.journalled]:
            journal.append([entry.line for entry in new])
            for entry in new:
                entry.journalled = True
        if self._damaged:
            journal.set_aside(self._damaged)
            self._damaged = []
        if self._journal_is_stale:
            journal.replace(self._of_newer_release + [entry.line for entry in entries])
            self._journal_is_stale = False


def _encoded(results: list[Result]) -> list[Entry]:
    entries = []
    for result in results:
        try:
            entries.append(Entry(result, journal_format.encode(result)))
        except Exception:
            log.exception("Cannot keep a malformed result: %.2000r", result)
    return entries


def _interruptions(results: Iterable[Result]) -> list[RoundEnded]:
    """An ending for each round that lacks one, at the time of its last result."""
    latest: dict[UUID, RoundStarted | RoundProgressed] = {}
    ended = set()
    for result in results:
        if isinstance(result, RoundStarted | RoundProgressed):
            latest[result.uid] = result
        elif isinstance(result, RoundEnded):
            ended.add(result.uid)
    return [
        RoundEnded(uid, last.at, Outcome.INTERRUPTED, None, last.border_size, ())
        for uid, last in latest.items()
        if uid not in ended
    ]
