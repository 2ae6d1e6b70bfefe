"""Connections to SQLite or MariaDB, with every wait bounded and every fault a StoreError."""

import hashlib
import logging
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from hungergames.core.bundled import bundled
from hungergames.stats import schema
from hungergames.stats.errors import StoreError

_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 20
_MIGRATION_SECONDS = 3600
_SESSION = (
    "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'"
    # For MariaDB only. This frees the locks of a server that was cut off in mid-transaction,
    " /*M! , idle_transaction_timeout = 30"
    # and this has the leaderboard summed in one pass, not player by player.
    ", optimizer_switch = 'split_materialized=off' */"
)
_ALEMBIC_LOCK = threading.Lock()  # Alembic keeps the running migration in globals.


class Database:
    def __init__(self, address: str | Path) -> None:
        try:
            if isinstance(address, Path):
                self._url = URL.create("sqlite", database=str(address))
            else:
                self._url = sa.make_url(address)
            self._engine = _engine(self._url, _ANSWER_SECONDS)
        except (SQLAlchemyError, TypeError, ValueError):  # whose text may hold a password
            raise StoreError("The database URL has a wrong option after its `?`.") from None

    def __str__(self) -> str:
        url = self._url
        if url.get_backend_name() == "sqlite":
            return str(url.database)
        return f"{url.host or 'localhost'}:{url.port or 3306}/{url.database}"

    @property
    def file(self) -> Path | None:
        return Path(str(self)).resolve() if self._url.get_backend_name() == "sqlite" else None

    @property
    def is_missing_file(self) -> bool:
        return self.file is not None and not self.file.exists()

    def reading(self) -> AbstractContextManager[Connection]:
        return _transaction(self._engine, "BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        return _transaction(self._engine, "BEGIN IMMEDIATE")

    def revision(self) -> str | None:
        with self.reading() as db:
            if not sa.inspect(db).has_table("alembic_version"):
                return None
            found: str | None = db.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if found is not None and found > schema.REVISION:
            raise StoreError(f"a newer release has upgraded it (to {found}); install that release")
        return found

    def upgrade(self) -> None:
        """Safe while another server does the same, and after one died doing it."""
        if self.revision() == schema.REVISION:
            return
        logging.getLogger("alembic").setLevel(logging.WARNING)
        from alembic import command, config  # slow to load, and rarely needed

        settings = config.Config()
        settings.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
        engine = _engine(self._url, _MIGRATION_SECONDS)
        try:
            with _transaction(engine, "BEGIN IMMEDIATE") as db:
                if db.dialect.name != "sqlite":
                    _lock_until_disconnected(db)
                    sa.event.listen(db, "before_cursor_execute", _in_mysqls_syntax, retval=True)
                settings.attributes["connection"] = db
                with _ALEMBIC_LOCK:
                    command.upgrade(settings, "head")
        finally:
            engine.dispose()

    def close(self) -> None:
        self._engine.dispose()


def now(db: Connection) -> datetime:
    """The database's clock, which is the only one that all servers share."""
    return db.execute(sa.select(sa.func.now(type_=schema.UtcTime))).scalar_one()


def _lock_until_disconnected(db: Connection) -> None:
    # The name is the one that release 0.1.0 takes. MySQL 9.6 has no MD5() to make it with.
    database = db.execute(sa.text("SELECT DATABASE()")).scalar_one()
    name = f"hungergames.{hashlib.md5(database.encode(), usedforsecurity=False).hexdigest()}"
    if not db.scalar(sa.select(sa.func.get_lock(name, _MIGRATION_SECONDS - 1))):
        raise StoreError("another server is still upgrading it")


def _in_mysqls_syntax(
    db: Connection, _cursor: object, statement: str, parameters: object, *_: object
) -> tuple[str, object]:
    """Migration 0001 has `IF NOT EXISTS` for indexes and views, where only MariaDB takes it."""
    if index := re.match(r"CREATE INDEX IF NOT EXISTS (\w+) ON (\w+)", statement):
        if sa.inspect(db).has_index(index[2], index[1]):
            return "DO 0", parameters
        return statement.replace(" IF NOT EXISTS", "", 1), parameters
    view = r"^CREATE (.*VIEW) IF NOT EXISTS"
    return re.sub(view, r"CREATE OR REPLACE \1", statement), parameters


def _engine(url: URL, answer_seconds: int) -> Engine:
    if url.get_backend_name() == "sqlite":
        engine = sa.create_engine(
            url, connect_args={"timeout": answer_seconds, "isolation_level": None}
        )
        sa.event.listen(engine, "connect", _prepare_sqlite)
        return engine
    return sa.create_engine(
        url,
        pool_pre_ping=True,
        # Every use ends its own transaction. If the pool's rollback fails, it logs a traceback.
        pool_reset_on_return=None,
        isolation_level="READ COMMITTED",
        connect_args={
            "charset": "utf8mb4",
            "init_command": _SESSION,
            "connect_timeout": _CONNECT_SECONDS,
            "read_timeout": answer_seconds,
            "write_timeout": answer_seconds,
        },
    )


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # WAL, which release 0.1.0 set, needs shared memory and so corrupts a file on a network share.
    # Leaving it fails while another program has the file open; a later connection then does it.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = DELETE")
    connection.execute("PRAGMA synchronous = EXTRA")  # in this mode, FULL can lose a commit
    connection.execute("PRAGMA foreign_keys = ON")


@contextmanager
def _transaction(engine: Engine, sqlite_begin: str) -> Iterator[Connection]:
    with _as_store_error(), engine.begin() as db:
        if db.dialect.name == "sqlite":
            db.exec_driver_sql(sqlite_begin)  # left to itself, the driver begins too late
        yield db


@contextmanager
def _as_store_error() -> Iterator[None]:
    # Drivers also raise TypeError, OverflowError and the like, for options and values.
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", None) or error
        text = cause.args[-1] if cause.args and isinstance(cause.args[-1], str) else repr(cause)
        raise StoreError(" ".join(text.split())) from error
