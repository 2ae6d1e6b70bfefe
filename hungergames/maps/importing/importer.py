"""From a file or folder to a map in the data folder."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from hungergames.core.files import durably, rename
from hungergames.core.geometry import ZERO, BlockPos, ChunkPos, Location, Vec3
from hungergames.maps import store
from hungergames.maps.arranging import lookout
from hungergames.maps.folder import MapFolder, for_import
from hungergames.maps.guesses import Guesses
from hungergames.maps.importing import (
    anvil,
    arena_files,
    layout,
    nbt,
    pedestals,
    sources,
    structures,
)
from hungergames.maps.importing.draft import (
    CROP_ADVICE,
    MAX_CHUNKS,
    MAX_SAVED_CHUNKS,
    Crop,
    Draft,
    Losses,
    too_many_chunks,
)
from hungergames.maps.importing.finding import BlockFinder, idle_blocks
from hungergames.maps.importing.joining import join
from hungergames.maps.importing.level_data import LevelData, level_data
from hungergames.maps.importing.regions import Region, regions
from hungergames.maps.importing.schematics import Schematic
from hungergames.maps.importing.template import settings_text
from hungergames.maps.map import Map, MapError, holds_loot
from hungergames.maps.preview import preview

MAX_VOLUME_BYTES = 256 << 20  # of a schematic, unpacked
MAX_CHESTS = 50_000
MAX_MINUTES = 10  # of CPU time. The limits on size alone would allow a day.

_SAMPLE_STEP = 53
_ZIP, _GZIP, _NBT = b"PK", b"\x1f\x8b", b"\x0a\x00"


class Progress(Protocol):
    def __call__(self, step: str, total: int | None = None) -> Callable[[float], None]:
        """Starts a step, and gives what to call with each amount done."""


@dataclass(frozen=True)
class Options:
    center: tuple[int, int] | None = None  # x and z
    radius: int | None = None  # with `center`, leaves out the chunks beyond it
    replace: bool = False
    skip_damaged: bool = False
    spawns: Path | None = None  # a plugin's arena file


@dataclass
class _Extras:
    """What a source has besides its blocks and entities."""

    world: str = ""  # its name, if it is one
    level: LevelData = field(default_factory=LevelData)
    arenas: list[arena_files.Arena] = field(default_factory=list)
    origins: list[Vec3] = field(default_factory=lambda: [ZERO])  # that a plugin may count from


def import_map(source: Path, name: str, data: Path, options: Options, progress: Progress) -> Losses:
    """Nothing is written until the whole source has been read."""
    folder = for_import(data, name)
    if source.name == "level.dat":
        source = source.parent
    if folder.blocks.exists() and not options.replace:
        raise MapError(f"there is a map named {name!r} already; add --replace to import over it")
    if folder.path.resolve().is_relative_to(source.resolve()):
        raise MapError(f"the data folder {data} is inside {source}; choose another with --data")
    if options.radius is not None and options.center is None:
        raise MapError("--radius needs --center X Z")
    crop = Crop(*options.center, options.radius) if options.center and options.radius else None

    given = arena_files.in_file(sources.on_disk(options.spawns)) if options.spawns else None
    if given is not None and not any(arena.spawns for arena in given):
        raise MapError(f"{options.spawns} lists no spawns, under a key such as `spawns`")

    draft, progress = Draft(crop), _within_time(progress)
    extras = _read(source, draft, options, progress)
    if not draft.chunks:
        where = " within that radius" if crop else ""
        but = ", but for chunks that were never finished" * bool(draft.losses.unfinished_chunks)
        raise MapError(f"{source} is empty: it has no blocks{where}{but}")
    join(draft, progress("Joining blocks", len(draft.chunks)))
    progress("Finding the centre, the pedestals and the border")
    map = _with_chests(name, draft)
    draft.losses.idle_blocks = idle_blocks(map.chunks.values())
    arena = arena_files.fitted(given or extras.arenas, map, extras.world, extras.origins)
    if given and not arena:
        raise MapError(f"the spawns in {options.spawns} are not on this map's ground")
    clues = layout.Clues(options.center, arena, extras.level.spawn, is_cut_out=not extras.world)
    guesses = layout.guess(map, clues)
    progress("Saving")
    map = replace(
        map,
        center=guesses.center,
        spawn=lookout(map, guesses.center),
        deathmatch=_deathmatch(arena, guesses),
        guesses=guesses,
    )
    _save(map, guesses, extras.level, folder)
    return draft.losses


def _deathmatch(arena: arena_files.Arena | None, guesses: Guesses) -> BlockPos | None:
    """Many arenas have theirs at the cornucopia, where ours is anyway."""
    if not (arena and arena.deathmatch):
        return None
    middle = pedestals.middle_of(arena.deathmatch)
    return middle if middle.floor.distance(guesses.center.floor) > 16 else None


def _within_time(progress: Progress) -> Progress:
    deadline = time.process_time() + 60 * MAX_MINUTES

    def start(step: str, total: int | None = None) -> Callable[[float], None]:
        show = progress(step, total)

        def advance(amount: float) -> None:
            if time.process_time() > deadline:
                raise MapError(
                    f"the import takes more than the limit of {MAX_MINUTES} minutes; {CROP_ADVICE}"
                )
            show(amount)

        return advance

    return start


def _read(source: Path, draft: Draft, options: Options, progress: Progress) -> _Extras:
    if not (source.is_dir() or source.is_file()):
        raise MapError(f"there is no file or folder {source}")
    file = sources.on_disk(source)
    if source.is_file() and sources.REGION_NAME.fullmatch(source.name):
        files = sources.WorldFiles(source.stem, {source.name: file}, {}, {}, {})
        return _read_world(source, files, draft, options, progress)
    if source.is_dir() or (magic := file.start(2)) == _ZIP:
        with sources.world_files(source) as files:
            return _read_world(source, files, draft, options, progress)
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


def _read_volume(root: nbt.Compound, draft: Draft, progress: Progress) -> _Extras:
    if "Regions" in root or "size" in root:
        volume = structures.litematic(root) if "Regions" in root else structures.structure(root)
        volume.add_to(draft, progress("Reading layers", volume.size.height))
        return _Extras()
    schematic = Schematic(root)
    volume = schematic.volume()
    volume.add_to(draft, progress("Reading layers", volume.size.height))
    schematic.add_biomes(draft)
    return _Extras(origins=schematic.origins())


def _read_world(
    source: Path, files: sources.WorldFiles, draft: Draft, options: Options, progress: Progress
) -> _Extras:
    listed = _listed(files.regions, draft)
    _refuse_if_too_large(listed)
    for region, position in _saved_chunks(listed, "Reading chunks", progress):
        try:
            anvil.add_chunk(draft, position, region.chunk(position))
        except nbt.Damaged as error:
            problem = _damage(region, position, error)
            if not options.skip_damaged:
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
    extras = _Extras(files.name, arenas=arena_files.beside(source, files.name, files.download))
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


def _with_chests(name: str, draft: Draft) -> Map:
    chunks, finder = draft.finished(), BlockFinder(holds_loot)
    chests: set[BlockPos] = set()
    for position, chunk in chunks.items():
        chests.update(finder.find(position, chunk.sections))
        if len(chests) > MAX_CHESTS:
            raise MapError(f"the map has more than the limit of {MAX_CHESTS:,} chests and barrels")
    origin = BlockPos(0, 0, 0)
    bare = Map(name, chunks, origin, Location(origin.floor), frozenset(chests))
    return replace(bare, contents=draft.contents, entities=tuple(draft.entities))


def _save(map: Map, guesses: Guesses, level: LevelData, folder: MapFolder) -> None:
    marked = replace(map, pedestals=tuple(Location(each) for each in guesses.pedestals))
    picture = preview(marked, guesses.border_size)
    try:
        folder.path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(
            prefix=".importing-", dir=folder.path.parent, ignore_cleanup_errors=True
        ) as scratch:
            staged = MapFolder(Path(scratch), folder.name)
            staged.path.mkdir(parents=True)
            with durably(staged.blocks) as file:
                store.write(map, file)
            with durably(staged.settings) as file:
                file.write(settings_text(map.name, guesses, level).encode())
            staged.preview.write_bytes(picture)
            if not folder.path.exists():
                rename(staged.path, folder.path)
                return
            if not folder.settings.exists():
                rename(staged.settings, folder.settings)
            rename(staged.preview, folder.preview)
            rename(staged.blocks, folder.blocks)
    except OSError as error:
        raise MapError(f"{folder.path} cannot be written: {error.strerror}") from None
