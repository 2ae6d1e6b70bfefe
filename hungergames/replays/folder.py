"""The replays on the disk. Everything here may block."""

import json
import shutil
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from hungergames.core.geometry import BlockPos

MEGABYTE = 10**6
# Left free for results: so much, or on a small disk this share of it.
RESERVE, RESERVE_SHARE = 200 * MEGABYTE, 0.1
_LOG, _CHESTS = "jsonl.gz", "chests.json"

Chests = Mapping[BlockPos, bool]  # each of the map's, and whether it was opened


class NoRoom(OSError):
    """Deleting every finished replay would not be enough."""


class Folder:
    def __init__(self, data: Path) -> None:
        self.path = data / "replays"
        self._sizes: dict[UUID, int] = {}  # the oldest first

    def log_of(self, uid: UUID) -> Path:
        return self.path / f"{uid}.{_LOG}"

    def chests_of(self, uid: UUID) -> Chests | None:
        try:
            rows = json.loads(self._chests_file(uid).read_bytes())
        except (OSError, ValueError):
            return None
        return {BlockPos(x, y, z): was_opened for x, y, z, was_opened in rows}

    def save_chests(self, uid: UUID, chests: Chests) -> None:
        """Beside the log, so that a map's page need not read a hundred whole replays."""
        rows = [[*position, was_opened] for position, was_opened in sorted(chests.items())]
        self.count(uid, self._chests_file(uid).write_text(json.dumps(rows), encoding="utf-8"))

    def scan(self) -> None:
        """Finds what is there. Files that are no replays are neither counted nor deleted."""
        self.path.mkdir(parents=True, exist_ok=True)
        sizes, times = Counter[UUID](), {}
        for file in self.path.iterdir():
            stem, _, suffix = file.name.partition(".")
            with suppress(ValueError, FileNotFoundError):
                if suffix in (_LOG, _CHESTS):
                    uid, status = UUID(stem), file.stat()
                    sizes[uid] += status.st_size
                    times[uid] = status.st_mtime_ns
        self._sizes = {uid: sizes[uid] for uid in sorted(times, key=times.__getitem__)}

    def count(self, uid: UUID, written: int) -> None:
        self._sizes[uid] = self._sizes.get(uid, 0) + written

    def make_room(self, cap: int, running: Collection[UUID]) -> None:
        """Deletes the oldest until the rest are within the cap, and the disk has its reserve."""
        while cause := self._shortage(cap):
            oldest = next((uid for uid in self._sizes if uid not in running), None)
            if oldest is None:
                raise NoRoom(cause)
            del self._sizes[oldest]
            for file in (self.log_of(oldest), self._chests_file(oldest)):
                with suppress(OSError):  # gone already, or on Windows being read
                    file.unlink()

    def _shortage(self, cap: int) -> str | None:
        if sum(self._sizes.values()) > cap:
            return "running rounds alone fill replays.max_megabytes"
        disk = shutil.disk_usage(self.path)
        is_full = disk.free < min(RESERVE, disk.total * RESERVE_SHARE)
        return "the disk is nearly full" if is_full else None

    def _chests_file(self, uid: UUID) -> Path:
        return self.path / f"{uid}.{_CHESTS}"
