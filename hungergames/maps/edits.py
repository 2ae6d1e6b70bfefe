"""What staff have changed on a map in the game. It is laid over the map, whose file stays as it is.

Each save is a file with all the changes so far, so that undoing one is setting its file aside.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from hungergames.core.files import rename, replace_content
from hungergames.core.geometry import BlockPos
from hungergames.core.map_entities import MapEntity
from hungergames.core.scenery import Sign
from hungergames.maps import renames
from hungergames.maps.folder import MapFolder
from hungergames.maps.map import Contents, Map, MapError, holds_loot
from hungergames.vanilla.blocks import BlockState

_SAVED, _UNDONE = ".json", ".undone"


class Edits(BaseModel):
    """Every later release must read these. In each list a later entry replaces an earlier one."""

    data_version: int = renames.NEWEST
    blocks: list[tuple[BlockPos, str]] = []
    contents: list[tuple[BlockPos, Contents]] = []
    signs: list[tuple[BlockPos, Sign]] = []
    removed_entities: list[Annotated[MapEntity, Field(discriminator="kind")]] = []
    tiers: list[tuple[BlockPos, str]] = []
    deathmatch: BlockPos | None = None

    def followed_by(self, later: "Edits") -> "Edits":
        """`later` has all the tiers and the deathmatch arena, and else only what it changes."""
        changed = dict(later.blocks)
        states = {at: repr(state) for at, state in self.states().items()} | changed
        return Edits(
            blocks=list(states.items()),
            contents=list((dict(self.contents) | dict(later.contents)).items()),
            signs=list(
                ({at: s for at, s in self.signs if at not in changed} | dict(later.signs)).items()
            ),
            removed_entities=[*self.removed_entities, *later.removed_entities],
            tiers=later.tiers,
            deathmatch=later.deathmatch,
        )

    def states(self) -> dict[BlockPos, BlockState]:
        return {at: renames.stored_block(text, self.data_version) for at, text in self.blocks}

    def stacks(self) -> dict[BlockPos, Contents]:
        return {
            at: tuple(renames.stored_stack(stack, self.data_version) for stack in slots)
            for at, slots in self.contents
        }


def edited(map: Map, edits: Edits) -> Map:
    states = edits.states()
    replaced = {at for at, new in states.items() if new.block is not map.block_at(*at).block}
    chunks = dict(map.with_blocks(states).chunks)
    for at, sign in edits.signs:
        if chunk := chunks.get(at.chunk):
            chunks[at.chunk] = replace(chunk, decorations={**chunk.decorations, at: sign})
    if not chunks:
        raise MapError(f"the edits of {map.name} leave no block; /hg undo takes the last back")
    chests = map.chests - replaced | {at for at, state in states.items() if holds_loot(state)}
    contents = {at: old for at, old in map.contents.items() if at not in replaced} | edits.stacks()
    gone = {at for at, state in states.items() if not state.block.block_entity}
    removed = set(edits.removed_entities)
    return replace(
        map,
        chunks=chunks,
        chests=chests,
        contents={at: slots for at, slots in contents.items() if any(slots) and at not in gone},
        entities=tuple(each for each in map.entities if each not in removed),
        tiers={at: table for at, table in edits.tiers if at in chests},
        deathmatch=edits.deathmatch,
    )


class History:
    """One map's saves, and its draft: the changes that nobody has saved yet."""

    def __init__(self, folder: MapFolder) -> None:
        self._path = folder.edits
        self._draft = folder.edits / "draft"

    @property
    def latest(self) -> Path | None:
        return max(self._files(_SAVED), default=None)

    @property
    def has_draft(self) -> bool:
        return self._draft.exists()

    def saved(self) -> Edits | None:
        return _read(latest) if (latest := self.latest) else None

    def draft(self) -> Edits | None:
        return _read(self._draft) if self.has_draft else None

    def save(self, edits: Edits) -> int:
        """Returns the save's number. Those that were undone can no longer be redone."""
        number = int(latest.stem) + 1 if (latest := self.latest) else 1
        self._write(self._path / f"{number:06}{_SAVED}", edits)
        with self._reporting():
            for each in self._files(_UNDONE):
                each.unlink()
        self.keep_draft(None)
        return number

    def keep_draft(self, edits: Edits | None) -> None:
        if edits:
            self._write(self._draft, edits)
        else:
            with self._reporting():
                self._draft.unlink(missing_ok=True)

    def undo(self) -> int | None:
        """The number of the save, if there was one."""
        return self._mark(self.latest, _UNDONE)

    def redo(self) -> int | None:
        return self._mark(min(self._files(_UNDONE), default=None), _SAVED)

    def _mark(self, file: Path | None, suffix: str) -> int | None:
        if file is None:
            return None
        with self._reporting():
            rename(file, file.with_suffix(suffix))
        return int(file.stem)

    def _files(self, suffix: str) -> list[Path]:
        return list(self._path.glob("[0-9]" * 6 + suffix))

    def _write(self, path: Path, edits: Edits) -> None:
        with self._reporting():
            self._path.mkdir(parents=True, exist_ok=True)
            replace_content(path, edits.model_dump_json().encode())

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise MapError(f"{self._path} cannot be written: {error.strerror}") from None


def _read(path: Path) -> Edits:
    try:
        return Edits.model_validate_json(path.read_bytes())
    except ValidationError:
        raise MapError(f"{path} is damaged; delete it to go back to the save before") from None
    except OSError as error:
        raise MapError(f"{path} cannot be read: {error.strerror}") from None
