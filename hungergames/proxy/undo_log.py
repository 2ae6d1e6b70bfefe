"""What a round has changed in the back end's world, and how to undo it, kept in the data folder.

Each change is written down before it is made. The file is removed only once the back end has saved
the world without the changes, so it serves whichever of us crashes, and whenever.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from hungergames.core.files import replace_content
from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.proxy import commands
from hungergames.proxy.area import Square
from hungergames.proxy.commands import Command
from hungergames.proxy.console import Console
from hungergames.proxy.rcon_session import BackendError

FILE_NAME = "backend-undo.json"
LOAD_ATTEMPTS, LOAD_PAUSE = 600, 0.1


class Undo(NamedTuple):
    dimension: str
    command: Command
    at: BlockPos | None = None  # a block that must be loaded for it
    is_last: bool = False
    area: Square | None = None  # whose entities must be loaded for it

    @property
    def order(self) -> int:
        """Entities go first, so that no arrow or item outlasts what kept it from doing harm."""
        return 0 if self.area else 3 if self.is_last else 2 if self.at else 1


_ENTRIES = TypeAdapter(dict[str, Undo])


class UndoLog:
    def __init__(self, data: Path, console: Console) -> None:
        self._path = data / FILE_NAME
        self._console = console
        self._entries: dict[str, Undo] | None = None  # not read yet
        self._forced: set[tuple[str, ChunkPos]] = set()  # by us or by the admin

    @property
    def is_blank(self) -> bool:
        return not self._read()

    async def add(self, key: str, undo: Command, at: BlockPos | None = None) -> None:
        await self.add_all({key: Undo(self._console.dimension, undo, at)})

    async def add_all(self, undos: Mapping[str, Undo]) -> None:
        """The first for a key stands: it knows how things were before the round."""
        entries = self._read()
        if fresh := {key: undo for key, undo in undos.items() if key not in entries}:
            entries |= fresh
            content = _ENTRIES.dump_json(entries, indent=1)
            await self._console.on_thread(lambda: self._write(content))

    async def load(self, position: BlockPos, dimension: str | None = None) -> None:
        """Keeps the block's chunk loaded, until `undo`."""
        dimension = dimension or self._console.dimension
        if (dimension, position.chunk) not in self._forced:
            await self._force([[position.chunk]], dimension)
            await self._wait(lambda: self._has_block(position, dimension), list(position))

    async def load_area(self, area: Square, dimension: str | None = None) -> None:
        """Keeps its chunks and their entities loaded, until `undo`."""
        dimension = dimension or self._console.dimension
        await self._force(list(area.strips()), dimension)
        await self._wait(lambda: self._has_area(area, dimension), [area.x, area.z])

    async def undo(self) -> None:
        if self.is_blank:
            return
        await self.undo_unsaved()
        await self.save_world()
        await self._console.on_thread(lambda: self._path.unlink(missing_ok=True))
        self._read().clear()

    async def undo_unsaved(self) -> None:
        self._forced.clear()  # the back end may have crashed since
        entries, loaded = self._read().values(), set[Square]()
        for entry in sorted(entries, key=lambda each: each.order):
            dimension = entry.dimension
            if entry.area and entry.area not in loaded:
                loaded.add(entry.area)
                if not await self._has_area(entry.area, dimension):
                    await self.load_area(entry.area, dimension)
            if entry.at and not await self._has_block(entry.at, dimension):
                await self.load(entry.at, dimension)
            if not entry.is_last:
                await self._console.run(entry.command.inside(dimension))
        for entry in [each for each in entries if each.is_last]:  # also those just added
            await self._console.run(entry.command.inside(entry.dimension))
        self._forced.clear()

    async def save_world(self) -> None:
        if not await self._console.result(commands.save()):
            raise BackendError("it did not save its world. Is its disk full?")

    async def _force(self, strips: Sequence[Sequence[ChunkPos]], dimension: str) -> None:
        console, chunks = self._console, [chunk for strip in strips for chunk in strip]
        already = set[ChunkPos]()
        if await console.query(commands.forced_chunks().inside(dimension)):
            for chunk in chunks:
                if await console.query(commands.forced_chunks(chunk).inside(dimension)):
                    already.add(chunk)
        groups = (each for strip in strips for each in groupby(strip, already.__contains__))
        runs = [list(run) for is_forced, run in groups if not is_forced]
        releases = (commands.forceload("remove", run[0], run[-1]) for run in runs)
        await self.add_all(
            {f"{dimension} {each.action}": Undo(dimension, each, is_last=True) for each in releases}
        )
        for run in runs:
            await console.run(commands.forceload("add", run[0], run[-1]).inside(dimension))
        self._forced.update((dimension, chunk) for chunk in chunks)

    async def _wait(self, is_loaded: Callable[[], Awaitable[bool]], place: Sequence[float]) -> None:
        for _ in range(LOAD_ATTEMPTS):
            if await is_loaded():
                return
            await self._console.sleep(LOAD_PAUSE)
        raise BackendError(f"the world around {place} does not load")

    async def _has_block(self, position: BlockPos, dimension: str) -> bool:
        test, verify = commands.block_is(position).inside(dimension), self._console.verify
        return await verify(test) or await verify(test.opposite)

    async def _has_area(self, area: Square, dimension: str) -> bool:
        for strip in area.strips():
            if not await self._console.test(commands.all_loaded(strip).inside(dimension)):
                return False
        return True

    def _read(self) -> dict[str, Undo]:
        if self._entries is None:
            try:
                self._entries = _ENTRIES.validate_json(self._path.read_bytes())
            except FileNotFoundError:
                self._entries = {}
            except (OSError, ValidationError):
                raise BackendError(
                    f"{self._path} cannot be read. Run its commands by hand, and remove it"
                ) from None
        return self._entries

    def _write(self, content: bytes) -> None:
        try:
            replace_content(self._path, content)
        except OSError as error:
            raise BackendError(f"{self._path} cannot be written: {error.strerror}") from None
