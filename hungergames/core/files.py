"""Writing files so that a crash leaves the old content or the new, never half of either."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

_HELD_OPEN = (5, 32, 33)  # Windows's errors for access denied, and sharing and lock violations
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


def replace_content(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".new")
    with durably(draft) as file:
        file.write(content)
    rename(draft, path)


def rename(source: Path, target: Path) -> None:
    """On Windows, a virus scanner or an indexer holds each new file for a moment."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
        time.sleep(pause)
    source.replace(target)


@contextmanager
def durably(path: Path) -> Iterator[BinaryIO]:
    """A new file that is on the disk by the end, and so is fit to be renamed over another."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
