"""Finds the files of the one world in a folder or a zip. Nothing is unpacked to disk."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from hungergames.maps.map import MapError

MAX_ZIP_BYTES = 4 << 30  # unpacked
MAX_FILE_BYTES = 256 << 20

REGION_NAME = re.compile(r"r\.(-?\d{1,5})\.(-?\d{1,5})\.mca")

_OVERWORLD = "dimensions/minecraft/overworld/region"
_OTHER_DIMENSION = re.compile(r"(.*/)?(DIM-?\d+|dimensions/(?!minecraft/overworld/).+)/region")
_ZIP_FAULTS = (BadZipFile, EOFError, RuntimeError, ValueError, OverflowError, zlib.error)
_ENCRYPTED = 1
_ONE_FILE = (".zip", ".schem", ".schematic", ".litematic", ".nbt")


@dataclass(frozen=True)
class File:
    name: str  # for messages
    opener: Callable[[], IO[bytes]]

    def start(self, size: int) -> bytes:
        try:
            with self.opener() as stream:
                return stream.read(size)
        except OSError as error:
            raise MapError(f"{self.name} cannot be read: {error.strerror}") from None
        except _ZIP_FAULTS:
            raise MapError(f"{self.name} is damaged in the zip; download it again") from None

    def read(self) -> bytes:
        content = self.start(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise MapError(f"{self.name} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
        return content


@dataclass(frozen=True)
class WorldFiles:
    name: str  # of its folder
    regions: Mapping[str, File]  # all that is beside the region files, by name
    entities: Mapping[str, File]  # the same for the entities' region files
    own: Mapping[str, File]  # by their paths in the world's folder
    download: Mapping[str, File]  # the same for the whole source


def on_disk(path: Path) -> File:
    return File(str(path), lambda: path.open("rb"))


@contextmanager
def world_files(source: Path) -> Iterator[WorldFiles]:
    if source.is_dir():
        paths = (Path(folder, name) for folder, _, names in os.walk(source) for name in names)
        found = {path.relative_to(source).as_posix(): path for path in paths if path.is_file()}
        yield _choose(source, {name: on_disk(path) for name, path in found.items()})
        return
    try:
        archive = ZipFile(source)
    except (*_ZIP_FAULTS, OSError):
        raise MapError(f"{source} is a damaged or incomplete zip; download it again") from None
    with archive:
        yield _choose(source, _members(source, archive))


def _members(source: Path, archive: ZipFile) -> dict[str, File]:
    if sum(member.file_size for member in archive.infolist()) > MAX_ZIP_BYTES:
        raise MapError(
            f"{source} unpacks to more than the limit of {MAX_ZIP_BYTES >> 30} GiB; "
            "unpack it, and import a part of the folder with --center and --radius"
        )
    files = {}
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts:
            raise MapError(f"{source} has a file that escapes its folder: {member.filename!r}")
        # Python does not bound what the other methods inflate to.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise MapError(f"{source} has a password or an unusual compression; unpack it first")
        name = path.as_posix()
        files[name] = File(f"{name} in {source}", partial(archive.open, member))
    return files


def _choose(source: Path, files: Mapping[str, File]) -> WorldFiles:
    folders: defaultdict[str, dict[str, File]] = defaultdict(dict)
    for name, file in files.items():
        path = PurePosixPath(name)
        if path.parent.name not in ("entities", "poi"):  # these have .mca files too
            folders[str(path.parent)][path.name] = file
    worlds = [name for name, held in folders.items() if any(map(REGION_NAME.fullmatch, held))]
    worlds = [name for name in worlds if not _OTHER_DIMENSION.fullmatch(name)] or worlds
    # An upgrade to 26.1 moves the regions, and may leave the old ones behind.
    worlds = [name for name in worlds if str(PurePosixPath(name).parent / _OVERWORLD) not in worlds]
    if len(worlds) > 1:
        listed = ", ".join(sorted(worlds)[:8])
        raise MapError(f"{source} holds several worlds ({listed}); import the folder of one")
    if not worlds:
        raise MapError(f"{source} {_what_it_is(list(files))}")
    dimension = PurePosixPath(worlds[0]).parent
    root = dimension.parents[2] if worlds[0].endswith(_OVERWORLD) else dimension
    own = _inside(root, files)
    name = root.name or source.resolve().stem
    return WorldFiles(name, folders[worlds[0]], _inside(dimension / "entities", files), own, files)


def _inside(folder: PurePosixPath, files: Mapping[str, File]) -> dict[str, File]:
    prefix = f"{folder}/" if folder.parts else ""
    return {name[len(prefix) :]: file for name, file in files.items() if name.startswith(prefix)}


def _what_it_is(names: list[str]) -> str:
    if any(re.fullmatch(r"(.*/)?db/(CURRENT|.*\.ldb)", name) for name in names):
        return "is a Bedrock Edition world; convert it to Java Edition first, with Chunker for one"
    if any(name.endswith(".mcr") for name in names):
        return "is a world from before Minecraft 1.2; open it in 1.12 once to convert it"
    if inner := [name for name in names if name.endswith(_ONE_FILE)]:
        return f"holds no world, but it holds {inner[0]}; import that file"
    return "holds no world: it has no region files, such as region/r.0.0.mca"
