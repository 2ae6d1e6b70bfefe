"""Reads a world, a schematic or a structure into a draft."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from hungergames.core.geometry import ZERO, ChunkPos, Vec3
from hungergames.maps.importing import (
    anvil,
    arena_files,
    nbt,
    sources,
    structures,
)
from hungergames.maps.importing.draft import (
    MAX_CHUNKS,
    MAX_SAVED_CHUNKS,
    Draft,
    too_many_chunks,
)
from hungergames.maps.importing.level_data import LevelData, level_data
from hungergames.maps.importing.regions import Region, regions
from hungergames.maps.importing.schematics import Schematic
from hungergames.maps.map import MapError

MAX_VOLUME_BYTES = 256 << 20  # of a schematic, unpacked
_SAMPLE_STEP = 53
_ZIP, _GZIP, _NBT = b"PK", b"\x1f\x8b", b"\x0a\x00"


class Progress(Protocol):
    def __call__(self, step: str, total: int | None = None) -> Callable[[float], None]:
        """Starts a step, and gives what to call with each amount done."""


@dataclass
class Extras:
    """What a source has besides its blocks and entities."""

    world: str = ""  # its name, if it is one
    level: LevelData = field(default_factory=LevelData)
    arenas: list[arena_files.Arena] = field(default_factory=list)
    origins: list[Vec3] = field(default_factory=lambda: [ZERO])  # that a plugin may count from


def read_source(source: Path, draft: Draft, skip_damaged: bool, progress: Progress) -> Extras:
    if not (source.is_dir() or source.is_file()):
        raise MapError(f"there is no file or folder {source}")
    file = sources.on_disk(source)
    if source.is_file() and sources.REGION_NAME.fullmatch(source.name):
        files = sources.WorldFiles(source.stem, {source.name: file}, {}, {}, {})
        return _read_world(source, files, draft, skip_damaged, progress)
    if source.is_dir() or (magic := file.start(2)) == _ZIP:
        with sources.world_files(source) as files:
            return _read_world(source, files, draft, skip_damaged, progress)
    if magic not in (_GZIP, _NBT):
        raise MapError(
            f"{source} is not a world folder, a zip of one, a .schem, a .schematic, a .litematic "
            "or a structure's .nbt; unpack other archives first"
        )
    try:
        content = nbt.inflate(file.read(), MAX_VOLUME_BYTES) if magic == _GZIP else file.read()
        return _read_volume(nbt.parse(content), draft, progress)
    except (nbt.Damaged, MapError) as error:
        raise MapError(f"{source} cannot be imported as a schematic: {error}") from None


def _read_volume(root: nbt.Compound, draft: Draft, progress: Progress) -> Extras:
    if "Regions" in root or "size" in root:
        volume = structures.litematic(root) if "Regions" in root else structures.structure(root)
        volume.add_to(draft, progress("Reading layers", volume.size.height))
        return Extras()
    schematic = Schematic(root)
    volume = schematic.volume()
    volume.add_to(draft, progress("Reading layers", volume.size.height))
    schematic.add_biomes(draft)
    return Extras(origins=schematic.origins())


def _read_world(
    source: Path, files: sources.WorldFiles, draft: Draft, skip_damaged: bool, progress: Progress
) -> Extras:
    listed = _listed(files.regions, draft)
    _refuse_if_too_large(listed)
    for region, position in _saved_chunks(listed, "Reading chunks", progress):
        try:
            anvil.add_chunk(draft, position, region.chunk(position))
        except nbt.Damaged as error:
            problem = _damage(region, position, error)
            if not skip_damaged:
                raise MapError(f"{problem}; add --skip-damaged to leave it out") from None
            draft.chunks.pop(position, None)
            draft.losses.damaged_chunks.append(problem)
    # The map can be played without what follows, so damage there stops nothing.
    listed = _listed(files.entities, draft)
    for region, position in _saved_chunks(listed, "Reading entities", progress):
        try:
            root = region.chunk(position)
            anvil.add_entities(draft, root, root.number("DataVersion"))
        except nbt.Damaged as error:
            draft.losses.damaged_chunks.append(_damage(region, position, error))
    extras = Extras(files.name, arenas=arena_files.beside(source, files.name, files.download))
    try:
        extras.level = level_data(files.own)
    except nbt.Damaged as error:
        draft.losses.damaged_chunks.append(f"level.dat is damaged: {error}")
    packs = ("datapacks/", "resources.zip", "resourcepacks/")
    if any(name.startswith(packs) and "/bukkit/" not in name for name in files.own):
        draft.losses.details["the world's data packs and resource pack"] += 1
    return extras


def _listed(files: Mapping[str, sources.File], draft: Draft) -> list[Region]:
    listed, total = [], 0
    for region in regions(files, draft.wants):
        listed.append(region)
        total += len(region.sectors)
        if total > MAX_SAVED_CHUNKS:
            raise too_many_chunks(MAX_SAVED_CHUNKS, "chunks, with the empty ones")
    return listed


def _refuse_if_too_large(listed: list[Region]) -> None:
    """From a sample, or the answer would take minutes. Empty chunks do not count."""
    if sum(len(region.sectors) for region in listed) <= MAX_CHUNKS:
        return
    sample, damaged, tried = Draft(None), 0, 0
    for region in map(replace, listed):  # a copy, so that its file does not stay in memory
        for position in list(region.sectors)[-tried % _SAMPLE_STEP :: _SAMPLE_STEP]:
            try:
                anvil.add_chunk(sample, position, region.chunk(position))
            except nbt.Damaged:
                damaged += 1
        tried += len(region.sectors)
        if (len(sample.chunks) + damaged) * _SAMPLE_STEP > 1.02 * MAX_CHUNKS:
            raise too_many_chunks(MAX_CHUNKS, "chunks")


def _saved_chunks(
    waiting: list[Region], step: str, progress: Progress
) -> Iterator[tuple[Region, ChunkPos]]:
    if not (total := sum(len(region.sectors) for region in waiting)):
        return
    advance = progress(step, total)
    while waiting:
        region = waiting.pop()  # so that only one file is in memory
        for position in region.sectors:
            yield region, position
            advance(1)


def _damage(region: Region, position: ChunkPos, error: nbt.Damaged) -> str:
    place = f"the chunk at x {position[0] * 16}, z {position[1] * 16}"
    return f"{place} of {region.file.name} is damaged: {error}"
