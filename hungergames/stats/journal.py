"""A file of lines that survives a crash or a full disk at any moment."""

import os
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from hungergames.core.files import replace_content


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.touch()
        self._sync_folder()
        self._size = path.stat().st_size

    def read(self) -> list[bytes]:
        content = self.path.read_bytes().removeprefix(BOM_UTF8)  # from an editor
        return [line for line in content.split(b"\n") if line.strip()]

    @property
    def damaged_path(self) -> Path:
        return self.path.with_stem(f"{self.path.stem}-damaged")

    def set_aside(self, lines: Sequence[bytes]) -> None:
        """Adds them to a file that only people read."""
        Journal(self.damaged_path).append(lines)

    def append(self, lines: Sequence[bytes]) -> None:
        with self.path.open("ab") as file:
            # A failed append may have left half a line.
            file.truncate(min(self._size, file.tell()))
            size = file.seek(0, os.SEEK_END)
            size += file.write(_joined(lines))
            file.flush()
            os.fsync(file.fileno())
        self._size = size

    def replace(self, lines: Sequence[bytes]) -> None:
        if lines:
            replace_content(self.path, _joined(lines))
        else:
            self.path.write_bytes(b"")  # needs no free space
        self._size = self.path.stat().st_size
        self._sync_folder()

    def _sync_folder(self) -> None:
        if os.name == "posix":
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _joined(lines: Sequence[bytes]) -> bytes:
    # The leading break keeps these lines apart from one that a crash cut off.
    return b"\n" + b"\n".join(lines) + b"\n"
