"""SQLite files other than the configured database: is one in use, and what does it hold?"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from filelock import BaseFileLock, FileLock, Timeout

from hungergames.stats.database import Database
from hungergames.stats.errors import SourceError, StoreError


def mark_in_use(file: Path) -> BaseFileLock:
    """Until the lock is released. If servers share the file, the first one holds it."""
    lock = _lock(file)
    if file.parent.is_dir():
        with suppress(OSError):
            lock.acquire()
    return lock


def is_in_use(file: Path) -> bool:
    lock = _lock(file)
    try:
        if Path(lock.lock_file).exists():
            lock.acquire()
            lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def round_uids(file: Path) -> list[UUID]:
    """Raises SourceError."""
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'rounds'").fetchone():
                return []
            return [UUID(uid) for (uid,) in db.execute("SELECT uid FROM rounds")]
    except (sqlite3.Error, ValueError) as error:
        raise SourceError(f"{file} cannot be read: {error}.") from None


@contextmanager
def upgraded_copy(file: Path) -> Iterator[Database]:
    """The file itself is only read. Raises SourceError."""
    with ExitStack() as stack:
        try:
            copy = Path(stack.enter_context(TemporaryDirectory())) / "results.db"
            shutil.copyfile(file, copy)
            for suffix in ("-wal", "-journal"):  # what a crash leaves; they belong to the file
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{file.resolve()}{suffix}", f"{copy}{suffix}")
            database = stack.enter_context(closing(Database(copy)))
            with database.reading() as db:
                verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
            if verdict != "ok":
                raise StoreError("it is damaged")
            if database.revision() is None:
                raise StoreError("it is no database of this program")
            database.upgrade()
        except (OSError, StoreError) as error:
            raise SourceError(f"{file} cannot be imported: {error}.") from None
        yield database


def _lock(file: Path) -> BaseFileLock:
    return FileLock(f"{file.resolve()}.lock", blocking=False, thread_local=False)
