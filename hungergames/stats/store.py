"""The server's interface to storage. Nothing here waits for the disk or the database.

record() -> queue and journal (one thread) -> writer (another) -> database -> prize sender -> RCON
"""

import hashlib
import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar
from uuid import UUID

from filelock import FileLock, Timeout
from sqlalchemy import Connection

from hungergames.config.server import PrizeServer
from hungergames.core.logs import FaultLog
from hungergames.core.rankings import BestPlayer, BestRound
from hungergames.core.results import HUNGER_GAMES, PlayerSeen, Result, RoundEnded, RoundVoided
from hungergames.core.text import plural
from hungergames.core.tournaments import Tournament
from hungergames.stats import prize_queue, queries, result_rows
from hungergames.stats.address import database_address, default_file
from hungergames.stats.archive import Archive
from hungergames.stats.database import Database
from hungergames.stats.errors import FolderInUse, StoreError
from hungergames.stats.importing import review_unused_file
from hungergames.stats.journal import Journal
from hungergames.stats.leaderboard import Leaderboard
from hungergames.stats.permission_cache import PermissionCache
from hungergames.stats.prize_sender import PrizeSender
from hungergames.stats.query_worker import QueryWorker
from hungergames.stats.reports import GameRankings, OpenPrizes, PrizeCommand, Totals
from hungergames.stats.result_queue import ResultQueue
from hungergames.stats.seasons import Season
from hungergames.stats.sqlite_files import mark_in_use
from hungergames.stats.sum_cache import SumCache
from hungergames.stats.timing import Timing
from hungergames.stats.writer import Writer

__all__ = ["Health", "Store", "StoreError", "Totals"]

log = logging.getLogger(__name__)

JOURNAL, LOCK = "journal.jsonl", "server.lock"
TOP_SIZE = 100  # shorter lists are cut from one sum of this length

_T = TypeVar("_T")


@dataclass(frozen=True)
class Health:
    database: bool
    journal: bool
    waiting_results: int


class Store:
    """Each future fails with StoreError, within seconds, if the database is away."""

    def __init__(
        self,
        data: Path,
        database_url: str | None,
        server_name: str,
        prize_server: Callable[[], PrizeServer | None] | None,  # None leaves prizes to others
        timing: Timing = Timing(),  # noqa: B008 (frozen)
        on_prize_problem: Callable[[PrizeCommand], None] = lambda _: None,  # from any thread
    ) -> None:
        self.lost_count = 0  # results that neither the disk nor the database took before the close
        self._data = data
        self._database_url = database_url
        self._server_name = server_name
        self._prize_server = prize_server
        self._on_prize_problem = on_prize_problem
        self._timing = timing
        self._queue = ResultQueue()
        self._permissions = PermissionCache()
        self._outage = FaultLog(
            log,
            "Cannot use the database (%s). The game goes on, and results wait in the journal.",
            "The database is back.",
        )
        # Visitors of the site must not hold up a command, nor the leaderboard either of them.
        self._commands, self._pages, summing = self._workers = [
            QueryWorker(name, timing.answer) for name in ("commands", "pages", "sums")
        ]
        self._sums = SumCache(summing, self._archive_when_current)
        self._tried = threading.Event()
        self._stopping = threading.Event()
        self._writer: threading.Thread | None = None

    def start(self) -> None:
        """Raises StoreError for a set-up that cannot come right by itself."""
        database = Database(database_address(self._database_url, self._data))
        self._archive = Archive(database)
        try:
            self._data.mkdir(parents=True, exist_ok=True)
            self._lock = FileLock(self._data / LOCK, blocking=False, thread_local=False)
            self._lock.acquire()
            left = self._queue.open(Journal(self._data / JOURNAL))
        except Timeout:
            raise FolderInUse(f"Another server is using the data folder {self._data}.") from None
        except OSError as error:
            raise StoreError(f"Cannot write to the data folder {self._data}: {error}") from None
        self._file_lock = mark_in_use(database.file) if database.file else None
        for result in left:
            self._permissions.apply_unstored(result)
        for worker in self._workers:
            worker.start()
        self._prize_sender = self._make_prize_sender(database)
        self._writer = threading.Thread(
            target=self._write, args=(database, left), name="writer", daemon=True
        )
        self._writer.start()

    def record(self, result: Result) -> None:
        self._permissions.apply_unstored(result)
        self._queue.add(result)
        if isinstance(result, RoundEnded | RoundVoided):
            self._sums.invalidate(result.mode if isinstance(result, RoundEnded) else None)

    def permissions_of(self, uuid: UUID) -> frozenset[str]:
        """From memory. Recording PlayerSeen refreshes it from the database."""
        return self._permissions.of(uuid)

    def top(self, count: int) -> Future[list[Totals]]:
        """The main leaderboard: at most the first hundred."""
        return _first(count, self._sums.current(HUNGER_GAMES, Archive.leaders, TOP_SIZE))

    def totals(self, name: str) -> Future[Totals | None]:
        """None for a name that never joined; zeros for one without a round that counts."""
        return self._query(lambda archive: archive.totals(name))

    def has_played(self, player: UUID) -> Future[bool]:
        return self._query(lambda archive: archive.has_played(player))

    def round_id(self, uid: UUID) -> Future[int | None]:
        return self._query(lambda archive: archive.round_id(uid))

    def best_rounds(self, mode: str, stat: str, count: int) -> Future[list[BestRound]]:
        """`stat` is one that the game keeps for a whole round."""
        return self._query(lambda archive: archive.best_rounds(mode, stat, count))

    def best_players(self, mode: str, stat: str, count: int) -> Future[list[BestPlayer]]:
        """`stat` is `wins`, `kills`, `rounds`, or one that the game keeps for each player."""
        query = Archive.best_players, mode, stat, max(count, TOP_SIZE)
        return _first(count, self._sums.current(mode, *query))

    def void(self, round_id: int) -> Future[bool]:
        """False if there is no such round."""

        def job(db: Connection, affected: set[UUID]) -> bool:
            if exists := queries.has_round(db, round_id):
                affected |= result_rows.void_round(db, round_id)
            return exists

        return self.amend(job)

    def amend(self, job: Callable[[Connection, set[UUID]], _T]) -> Future[_T]:
        """Changes the database at once, after all that was recorded. See `Archive.amend`."""

        def run() -> _T:
            outcome, held = self._archive_when_current().amend(job)
            self._permissions.refresh(held)
            self._sums.invalidate(None)
            return outcome

        return self._commands.submit(run)

    def latest_tournament(self) -> Future[Tournament | None]:
        return self._query(lambda archive: archive.latest_tournament(self._server_name))

    def season_top(self, name: str | None) -> Future[tuple[Season | None, list[Totals]]]:
        return self._sums.current(HUNGER_GAMES, Archive.season_leaders, name, TOP_SIZE)

    def open_prizes(self, count: int) -> Future[OpenPrizes]:
        """The prize commands that are not known to have arrived."""
        return self._query(lambda archive: archive.open_prizes(count))

    def resend_prize(self, command_id: int) -> Future[tuple[PrizeCommand, bool] | None]:
        """The command as it was, and whether it is queued again; None if there is no such one."""
        return self.amend(lambda db, _: prize_queue.resend(db, command_id))

    def dismiss_prize(self, command_id: int) -> Future[bool]:
        """False unless it is among the open ones, and not being sent."""
        return self.amend(lambda db, _: prize_queue.dismiss(db, command_id))

    def cached_leaderboard(self, mode: str, season: Season | None) -> Future[Leaderboard]:
        """On a large database it may be out of date, while a new one is summed."""
        return self._sums.cached(mode, Archive.leaderboard, mode, season)

    def cached_game_rankings(self, mode: str, count: int) -> Future[GameRankings]:
        return self._sums.cached(mode, Archive.game_rankings, mode, count)

    def browse(self, query: Callable[[Archive], _T]) -> Future[_T]:
        """For the site, whose queries have a thread of their own."""
        return self._pages.submit(lambda: query(self._archive_when_current()))

    def health(self) -> Health:
        return Health(
            database=self._has_database(),
            journal=self._queue.disk_fault.cause is None,
            waiting_results=self._queue.unstored_count(),
        )

    @property
    def damaged_count(self) -> int:
        """Records that the start found damaged, and has set aside."""
        return self._queue.damaged_count

    def close(self) -> None:
        """Ends running rounds as interrupted. What the database has not taken stays journalled."""
        if self._writer is None or self._stopping.is_set():
            return
        self._queue.interrupt_rounds()
        self._catch_up(self._timing.close)
        self._stopping.set()
        self.lost_count = self._queue.close(self._timing.close)
        for worker in self._workers:
            worker.close()
        if self._prize_sender:
            self._prize_sender.finish()
        self._writer.join(self._timing.close / 4)
        self._lock.release()
        if self._file_lock:
            self._file_lock.release()
        if (waiting := self._queue.unstored_count() - self.lost_count) > 0:
            log.warning("%s will go to the database at the next start.", plural(waiting, "result"))

    def _write(self, database: Database, left: list[Result]) -> None:
        journalled = {result.uid for result in left if not isinstance(result, PlayerSeen)}
        prepare = partial(review_unused_file, default_file(self._data), database, journalled)
        sender = threading.Thread(target=self._send_prizes, name="prize sender", daemon=True)
        sender.start()
        writer = Writer(database, self._queue, self._permissions, self._server_name, self._timing)
        writer.run(prepare, self._outage, self._tried, self._stopping)
        sender.join()
        database.close()

    def _make_prize_sender(self, database: Database) -> PrizeSender | None:
        if self._prize_server is None:
            return None
        folder = f"{socket.gethostname()}:{self._data.resolve()}"
        return PrizeSender(
            database,
            self._server_name,
            hashlib.sha256(os.fsencode(folder)).hexdigest(),
            self._prize_server,
            self._queue.voided_rounds,
            self._on_prize_problem,
            self._timing,
        )

    def _send_prizes(self) -> None:
        if self._prize_sender:
            self._prize_sender.run(self._has_database, self._stopping)

    def _has_database(self) -> bool:
        return self._tried.is_set() and self._outage.cause is None

    def _catch_up(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while self._outage.cause is None and time.monotonic() < deadline:
            if self._queue.wait_until_tried(self._timing.retry / 10):
                return

    def _query(self, query: Callable[[Archive], _T]) -> Future[_T]:
        return self._commands.submit(lambda: query(self._archive_when_current()))

    def _archive_when_current(self) -> Archive:
        """Lets the writer go first, so that an answer includes what was recorded before."""
        self._tried.wait(self._timing.answer)
        self._catch_up(self._timing.answer / 2)
        return self._archive


def _first(count: int, whole: Future[list[_T]]) -> Future[list[_T]]:
    def finish(_: object) -> None:
        if error := whole.exception():
            part.set_exception(error)
        else:
            part.set_result(whole.result()[: max(count, 0)])

    part: Future[list[_T]] = Future()
    part.set_running_or_notify_cancel()
    whole.add_done_callback(finish)
    return part
