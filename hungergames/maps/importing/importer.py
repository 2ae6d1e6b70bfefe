"""From a file or folder to a map in the data folder."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from hungergames.config.maps import map_template
from hungergames.core.files import durably, rename
from hungergames.core.geometry import BlockPos, Location
from hungergames.maps import store
from hungergames.maps.arranging import lookout
from hungergames.maps.folder import MapFolder, for_import
from hungergames.maps.importing import anvil, layout, nbt, schematics, sources
from hungergames.maps.importing.block_entities import holds_loot
from hungergames.maps.importing.draft import CROP_ADVICE, MAX_CHUNKS, Crop, Draft, Losses
from hungergames.maps.importing.finding import BlockFinder
from hungergames.maps.importing.joining import join
from hungergames.maps.importing.regions import regions
from hungergames.maps.map import Map, MapError
from hungergames.maps.preview import preview

MAX_CHESTS = 50_000
MAX_MINUTES = 10  # of CPU time. The limits on size alone would allow a day.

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

    draft, progress = Draft(crop), _within_time(progress)
    _read(source, draft, options, progress)
    if not draft.chunks:
        where = " within that radius" if crop else ""
        raise MapError(f"{source} is empty: it has no blocks{where}")
    join(draft, progress("Joining blocks", len(draft.chunks)))
    progress("Finding the chests and the centre")
    map = _with_chests(name, draft)
    footprint = layout.Footprint(map.chunks)
    map = layout.centered(map, footprint, options.center)
    if not map.surrounds(map.center):
        raise MapError(f"--center {map.center.x} {map.center.z} is outside the map")
    border_size = layout.border_size(map, footprint)
    progress("Saving")
    _save(replace(map, spawn=lookout(map, map.center)), border_size, folder)
    return draft.losses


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


def _read(source: Path, draft: Draft, options: Options, progress: Progress) -> None:
    if not (source.is_dir() or source.is_file()):
        raise MapError(f"there is no file or folder {source}")
    file = sources.on_disk(source)
    if source.is_file() and sources.REGION_NAME.fullmatch(source.name):
        _read_world({source.name: file}, draft, options, progress)
    elif source.is_dir() or (magic := file.start(2)) == _ZIP:
        with sources.region_folder(source) as files:
            _read_world(files, draft, options, progress)
    elif magic in (_GZIP, _NBT):
        try:
            content = (
                nbt.inflate(file.read(), schematics.MAX_BYTES) if magic == _GZIP else file.read()
            )
            schematic = schematics.Schematic(nbt.parse(content))
            schematic.add_to(draft, progress("Reading layers", schematic.height))
        except (nbt.Damaged, MapError) as error:
            raise MapError(f"{source} cannot be imported as a schematic: {error}") from None
    else:
        raise MapError(
            f"{source} is not a world folder, a zip of one, a .schem or a .schematic; "
            "unpack other archives first"
        )


def _read_world(
    files: Mapping[str, sources.File], draft: Draft, options: Options, progress: Progress
) -> None:
    waiting, total = [], 0
    for region in regions(files, draft.wants):
        waiting.append(region)
        total += len(region.sectors)
        if total > MAX_CHUNKS:
            raise MapError(
                f"the world has more than the limit of {MAX_CHUNKS:,} chunks; {CROP_ADVICE}"
            )
    advance = progress("Reading chunks", total)
    while waiting:
        region = waiting.pop()  # so that only one file is in memory
        for position in region.sectors:
            try:
                anvil.add_chunk(draft, position, region.chunk(position))
            except nbt.Damaged as error:
                place = f"the chunk at x {position[0] * 16}, z {position[1] * 16}"
                problem = f"{place} of {region.file.name} is damaged: {error}"
                if not options.skip_damaged:
                    raise MapError(f"{problem}; add --skip-damaged to leave it out") from None
                draft.chunks.pop(position, None)
                draft.losses.damaged_chunks.append(problem)
            advance(1)


def _with_chests(name: str, draft: Draft) -> Map:
    chunks, finder = draft.finished(), BlockFinder(holds_loot)
    chests: set[BlockPos] = set()
    for position, chunk in chunks.items():
        chests.update(finder.find(position, chunk.sections))
        if len(chests) > MAX_CHESTS:
            raise MapError(f"the map has more than the limit of {MAX_CHESTS:,} chests and barrels")
    origin = BlockPos(0, 0, 0)
    spawn = Location(origin.floor)
    return Map(name, chunks, origin, spawn, frozenset(chests), contents=draft.contents)


def _save(map: Map, border_size: int, folder: MapFolder) -> None:
    picture = preview(map, border_size)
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
                file.write(map_template(map.name, map.center, border_size).encode())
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
