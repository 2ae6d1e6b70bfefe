"""Opens the configured database for a subcommand."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hungergames.cli.errors import fail
from hungergames.config.settings import ConfigError, load_server
from hungergames.stats.address import database_address
from hungergames.stats.errors import StoreError

if TYPE_CHECKING:
    from hungergames.stats.archive import Archive
    from hungergames.stats.database import Database


@contextmanager
def opened(config: Path, data: Path) -> Iterator[Database]:
    from hungergames.stats.database import Database  # slow to load, and few commands need it

    try:
        database = Database(database_address(load_server(config).database_url, data))
    except ConfigError as error:
        fail(*error.problems)
    except StoreError as error:
        fail(str(error))
    try:
        yield database
    except StoreError as error:
        fail(f"Cannot use the database ({database}: {error}).")
    finally:
        database.close()


@contextmanager
def results(config: Path, data: Path) -> Iterator[Archive]:
    """Makes no database where there is none."""
    from hungergames.stats.archive import Archive

    with opened(config, data) as database:
        if database.is_missing_file or database.revision() is None:
            fail(f"{database} holds no results yet. Is --data the server's data folder?")
        database.upgrade()
        yield Archive(database)
