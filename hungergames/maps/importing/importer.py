"""From a file or folder to a map in the data folder."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hungergames.core.files import durably, rename
from hungergames.core.geometry import BlockPos, Location
from hungergames.maps import store
from hungergames.maps.arranging import spectator_spawn
from hungergames.maps.folder import MapFolder, for_import
from hungergames.maps.guesses import Guesses
from hungergames.maps.importing import (
    arena_files,
    layout,
    rings,
    sources,
)
from hungergames.maps.importing.draft import (
    CROP_ADVICE,
    Crop,
    Draft,
    Losses,
)
from hungergames.maps.importing.finding import BlockFinder, idle_blocks
from hungergames.maps.importing.joining import join
from hungergames.maps.importing.level_data import LevelData
from hungergames.maps.importing.reading import Progress, read_source
from hungergames.maps.importing.template import settings_text
from hungergames.maps.map import Map, MapError, holds_loot
from hungergames.maps.preview import preview

MAX_CHESTS = 50_000
MAX_MINUTES = 10  # of CPU time. The limits on size alone would allow a day.


@dataclass(frozen=True)
class Options:
    center: tuple[int, int] | None = None  # x and z
    radius: int | None = None  # with `center`, leaves out the chunks beyond it
    replace: bool = False
    skip_damaged: bool = False
    spawns: Path | None = None  # a plugin's arena file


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
    extras = read_source(source, draft, options.skip_damaged, progress)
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
        spawn=spectator_spawn(map, guesses.center),
        deathmatch=_deathmatch(arena, guesses),
        guesses=guesses,
    )
    _save(map, guesses, extras.level, folder)
    return draft.losses


def _deathmatch(arena: arena_files.Arena | None, guesses: Guesses) -> BlockPos | None:
    """Many arenas have theirs at the cornucopia, where ours is anyway."""
    if not (arena and arena.deathmatch):
        return None
    middle = rings.middle_of(arena.deathmatch)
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
