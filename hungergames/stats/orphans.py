"""Delivers the journal of a server that will never start again, such as a deleted pod's."""

import math
import os
import time
from contextlib import closing, suppress
from pathlib import Path

from hungergames.stats.errors import StoreError
from hungergames.stats.store import JOURNAL, LOCK, Store
from hungergames.stats.timing import Timing


def data_folders(parent: Path) -> list[Path]:
    """A server makes its journal only once it holds the lock, so none of these is just starting."""
    if (parent / JOURNAL).exists():
        raise StoreError(f"{parent} is one server's data folder. Start that, or name its parent.")
    return sorted(folder for folder in parent.iterdir() if (folder / JOURNAL).is_file())


def deliver(data: Path, database_url: str, server_name: str, timing: Timing) -> bool:
    """Says whether the database has it all now. Raises FolderInUse while its server runs."""
    with closing(Store(data, database_url, server_name, None, timing)) as store:
        store.start()
        _wait_while_it_progresses(store, timing)
    if (data / JOURNAL).read_bytes().strip():
        return False
    (data / JOURNAL).unlink()
    (data / LOCK).unlink(missing_ok=True)
    for folder, _, _ in os.walk(data, topdown=False):
        with suppress(OSError):  # any other file stays, such as the staff log
            Path(folder).rmdir()
    if store.damaged_count:
        raise StoreError("delivered, but for damaged records, which are kept in that folder.")
    return True


def _wait_while_it_progresses(store: Store, timing: Timing) -> None:
    fewest, deadline = math.inf, math.inf
    while (waiting := store.health().waiting_results) and time.monotonic() < deadline:
        if waiting < fewest:
            fewest, deadline = waiting, time.monotonic() + timing.answer
        time.sleep(timing.retry / 50)
