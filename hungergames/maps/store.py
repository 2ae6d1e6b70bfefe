"""An imported map's file. Every later release must read what this one writes.

It is a zip of `map.json` (an `_Index`) and `sections.bin`: each distinct section once, as 4,096
little-endian 16-bit places in the index's palette of block names, in [y, z, x] order.
The fields and defaults of the classes in the index are part of the format:
see docs/development/formats.md.
"""

import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from hungergames.core.geometry import BlockPos, Location
from hungergames.core.items import ItemStack
from hungergames.core.map_entities import (
    ArmorStand,
    BlockDisplay,
    ItemDisplay,
    ItemFrame,
    MapEntity,
)
from hungergames.core.scenery import Decoration, SectionBiomes
from hungergames.maps import renames
from hungergames.maps.guesses import Guesses
from hungergames.maps.map import Chunk, Contents, Map, MapError, States
from hungergames.vanilla import blocks

FORMAT = 1  # a field with a default can be added without a new number

_SECTION_BYTES = 2 * 16**3


class _Header(BaseModel):
    format: int


class _StoredChunk(BaseModel):
    x: int
    z: int
    sections: dict[int, int]  # by y, the place in sections.bin
    biomes: str | list[int]  # places in the index's `biomes`
    decorations: list[tuple[BlockPos, Decoration]] = []


class _Index(_Header):
    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")

    data_version: int  # of the Minecraft release whose names these are
    center: BlockPos
    spawn: Location
    palette: list[str]
    biomes: list[SectionBiomes]
    chunks: list[_StoredChunk]
    chests: list[BlockPos]
    contents: list[tuple[BlockPos, Contents]]
    entities: list[Annotated[MapEntity, Field(discriminator="kind")]] = []
    deathmatch: BlockPos | None = None
    guesses: Guesses | None = None


def write(map: Map, file: BinaryIO) -> None:
    sections = {id(s): s for chunk in map.chunks.values() for s in chunk.sections.values()}
    places = {key: place for place, key in enumerate(sections)}
    used = np.zeros(blocks.state_count(), np.bool_)
    for section in sections.values():
        used[section] = True
    biomes: dict[SectionBiomes, int] = {}
    chunks = [
        _StoredChunk(
            x=x,
            z=z,
            sections={y: places[id(section)] for y, section in chunk.sections.items()},
            biomes=chunk.biome
            if isinstance(chunk.biome, str)
            else [biomes.setdefault(each, len(biomes)) for each in chunk.biome],
            decorations=list(chunk.decorations.items()),
        )
        for (x, z), chunk in map.chunks.items()
    ]
    index = _Index(
        format=FORMAT,
        data_version=renames.NEWEST,
        center=map.center,
        spawn=map.spawn,
        palette=[repr(blocks.by_id(state)) for state in np.flatnonzero(used).tolist()],
        biomes=list(biomes),
        chunks=chunks,
        chests=sorted(map.chests),
        contents=list(map.contents.items()),
        entities=list(map.entities),
        deathmatch=map.deathmatch,
        guesses=map.guesses,
    )
    to_palette = (used.cumsum() - 1).astype("<u2")
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=2) as archive:
        archive.writestr("map.json", index.model_dump_json(exclude_defaults=True))
        with archive.open("sections.bin", "w") as stream:
            for section in sections.values():
                stream.write(to_palette.take(section).tobytes())


def read(path: Path, name: str) -> Map:
    try:
        with ZipFile(path) as archive:
            text = archive.read("map.json")
            if (format := _Header.model_validate_json(text).format) > FORMAT:
                raise MapError(
                    f"{path} is in format {format}, and this release reads up to {FORMAT}; "
                    "upgrade hungergames or import the map again"
                )
            index = _Index.model_validate_json(text)
            return _map(name, index, _sections(archive, index))
    except OSError as error:
        raise MapError(f"{path} cannot be read: {error.strerror}") from None
    except (BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError):
        raise MapError(f"{path} is damaged; import the map again") from None


def _sections(archive: ZipFile, index: _Index) -> list[States]:
    ids = [renames.stored_block(text, index.data_version).id for text in index.palette]
    states = np.array(ids, np.uint16)
    with archive.open("sections.bin") as stream:
        return [
            states.take(np.frombuffer(data, "<u2").reshape(16, 16, 16))
            for data in iter(lambda: stream.read(_SECTION_BYTES), b"")
        ]


def _map(name: str, index: _Index, sections: list[States]) -> Map:
    current = partial(renames.stored_stack, version=index.data_version)
    chunks = {
        (chunk.x, chunk.z): Chunk(
            {y: sections[place] for y, place in chunk.sections.items()},
            chunk.biomes
            if isinstance(chunk.biomes, str)
            else tuple(index.biomes[place] for place in chunk.biomes),
            dict(chunk.decorations),
        )
        for chunk in index.chunks
    }
    contents = {position: tuple(map(current, slots)) for position, slots in index.contents}
    return Map(
        name,
        chunks,
        index.center,
        index.spawn,
        frozenset(index.chests),
        contents=contents,
        entities=tuple(_current_entity(each, index.data_version) for each in index.entities),
        deathmatch=index.deathmatch,
        guesses=index.guesses,
    )


def _current_entity(entity: MapEntity, version: int) -> MapEntity:
    match entity:
        case ItemFrame() | ItemDisplay() if entity.item:
            item = renames.stored_stack(entity.item, version) or ItemStack(renames.STAND_IN)
            return replace(entity, item=item)
        case ArmorStand():
            worn = (
                (slot, renames.stored_stack(stack, version)) for slot, stack in entity.equipment
            )
            return replace(entity, equipment=tuple((slot, each) for slot, each in worn if each))
        case BlockDisplay():
            return replace(entity, block=repr(renames.stored_block(entity.block, version)))
    return entity
