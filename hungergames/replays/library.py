"""Writes replays from a thread of its own, and reads them for the site."""

import gzip
import logging
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from queue import SimpleQueue
from uuid import UUID

from hungergames.replays import log as replay_log
from hungergames.replays.folder import MEGABYTE, Chests, Folder, NoRoom
from hungergames.replays.log import FORMAT, Encoder, Record, Sample

log = logging.getLogger(__name__)

MAX_WAITING = 300  # batches of a second each, while the disk does not answer
MAX_UNPACKED = 50 * MEGABYTE  # of one replay, which a phone has to hold
SYNC_BATCHES = 5  # so many seconds can a power cut lose
TIMEOUT_SECONDS = 3
_CACHED_REPLAYS = 4


class Library:
    """`begin`, `add` and `finish` are for the tick: they never wait, and never fail."""

    def __init__(self, data: Path, max_megabytes: Callable[[], int]) -> None:
        self._folder = Folder(data)
        self._max_megabytes = max_megabytes
        self._jobs: SimpleQueue[tuple[UUID, Callable[[], None]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="replays", daemon=True)
        self._files: dict[UUID, _File] = {}  # the thread's own
        self._unfinished: dict[UUID, threading.Event] = {}
        self._public = lru_cache(_CACHED_REPLAYS)(lambda file, size: replay_log.public(file))

    @property
    def is_recording(self) -> bool:
        return self._thread.is_alive() and self._max_megabytes() > 0

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(TIMEOUT_SECONDS)

    def begin(self, uid: UUID, header: Mapping[str, object]) -> None:
        self._unfinished[uid] = threading.Event()
        self._jobs.put((uid, partial(self._open, uid, header)))

    def add(self, uid: UUID, entries: Sequence[Sample | Record]) -> bool:
        """False if the disk has fallen too far behind. The replay must end then."""
        if self._jobs.qsize() >= MAX_WAITING:
            log.warning("A replay is cut short, as the disk does not keep up. Results come first.")
            return False
        self._jobs.put((uid, partial(self._write, uid, entries)))
        return True

    def finish(self, uid: UUID, chests: Chests | None) -> None:
        self._jobs.put((uid, partial(self._finish, uid, chests)))

    def has(self, uid: UUID) -> bool:
        """Like the two below, it may block, and the caller must know that the round is over."""
        if finished := self._unfinished.get(uid):
            finished.wait(TIMEOUT_SECONDS)
        with suppress(OSError):  # a full disk leaves an empty file
            return self._folder.log_of(uid).stat().st_size > 0
        return False

    def public(self, uid: UUID) -> bytes | None:
        """Gzipped JSON."""
        file = self._folder.log_of(uid)
        with suppress(OSError):
            return self._public(file, file.stat().st_size) if self.has(uid) else None
        return None

    def chests(self, uid: UUID) -> Chests | None:
        return self._folder.chests_of(uid) if self.has(uid) else None

    def _work(self) -> None:
        for uid, job in iter(self._jobs.get, None):
            try:
                job()
            except OSError as error:
                log.warning("A replay is cut short: %s. Results come first.", error)
                self._close(uid)
            except Exception:
                log.exception("A replay failed")
                self._close(uid)
        for uid in list(self._files):
            self._close(uid)

    def _open(self, uid: UUID, header: Mapping[str, object]) -> None:
        self._folder.scan()
        self._make_room()
        file = self._files[uid] = _File(self._folder.log_of(uid))
        self._folder.count(uid, file.write(replay_log.line({"format": FORMAT, **header})))

    def _write(self, uid: UUID, entries: Sequence[Sample | Record]) -> None:
        if file := self._files.get(uid):
            self._folder.count(uid, file.write(file.encoder.lines(entries)))
            self._make_room()

    def _finish(self, uid: UUID, chests: Chests | None) -> None:
        try:
            if uid in self._files and chests is not None:
                self._folder.save_chests(uid, chests)
                self._make_room()
        finally:
            self._close(uid)
            self._unfinished.pop(uid).set()

    def _close(self, uid: UUID) -> None:
        if file := self._files.pop(uid, None):
            file.close()

    def _make_room(self) -> None:
        if not (megabytes := self._max_megabytes()):  # which stops recording, and deletes nothing
            raise NoRoom("replays.max_megabytes is 0")
        self._folder.make_room(megabytes * MEGABYTE, self._files)


class _File:
    def __init__(self, path: Path) -> None:
        self.encoder = Encoder()
        self._raw = path.open("wb")
        self._stream = gzip.GzipFile("", "wb", 6, self._raw)
        self._batch_count = self._size = 0

    def write(self, lines: bytes) -> int:
        """They can be read from now on. Returns by how much the file has grown."""
        if self._stream.tell() + len(lines) > MAX_UNPACKED:
            raise NoRoom(f"one replay holds {MAX_UNPACKED // MEGABYTE} MB before compression")
        self._stream.write(lines)
        self._stream.flush()
        self._batch_count += 1
        if self._batch_count % SYNC_BATCHES == 0:
            os.fsync(self._raw.fileno())
        before, self._size = self._size, self._raw.tell()
        return self._size - before

    def close(self) -> None:
        for each in (self._stream, self._raw):
            with suppress(OSError):  # it reads well without its end
                each.close()
