"""A box of blocks that was cut out of a world. Its lowest corner goes to 0, 0, 0."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.maps.importing.block_entities import add_block_entity
from hungergames.maps.importing.draft import Draft, Palette
from hungergames.maps.importing.entities import add_entity
from hungergames.maps.importing.nbt import Compound, Damaged
from hungergames.maps.map import MapError
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState

MAX_AREA = 2048 * 2048
MAX_HEIGHT = 4096
MAX_PALETTE = 0xFFFF  # which leaves a 16-bit number for the air round the edges

Layers = Iterator[NDArray[Any]]  # going up, each in [z, x] order


@dataclass(frozen=True)
class Size:
    width: int
    height: int
    length: int

    def __post_init__(self) -> None:
        if min(self.width, self.height, self.length) < 1:
            raise MapError("it is not a schematic, a Litematica file or a structure file")
        if self.area > MAX_AREA or self.height > MAX_HEIGHT:
            raise MapError(f"it is past the limit of {MAX_AREA:,} columns, {MAX_HEIGHT:,} high")

    @property
    def area(self) -> int:
        return self.width * self.length

    def holds(self, point: Vec3) -> bool:
        sides = self.width, self.height, self.length
        return all(-1 <= own <= side + 1 for own, side in zip(point, sides, strict=True))


@dataclass(frozen=True)
class Volume:
    size: Size
    version: int  # a DataVersion, or 0 before 1.13
    palette: Palette
    air: int  # a place in the palette
    layers: Layers
    block_entities: Iterable[tuple[BlockPos, Compound]]
    entities: Iterable[tuple[Compound, Vec3]]  # each with what to add to its position

    def add_to(self, draft: Draft, advance: Callable[[int], None]) -> None:
        size = self.size
        chunks = product(range(-(-size.width // 16)), range(-(-size.length // 16)))
        wanted = list(filter(draft.wants, chunks))
        for y in range(-(-size.height // 16)):
            slab = self._next_slab()
            for x, z in wanted:
                cells = slab[:, z * 16 : z * 16 + 16, x * 16 : x * 16 + 16]
                draft.add_section((x, z), y, cells, self.palette)
            advance(min(16, size.height - y * 16))
        for position, saved in self.block_entities:
            add_block_entity(draft, position, saved, self.version)
        for saved, shift in self.entities:
            add_entity(draft, saved, self.version, shift)
        for chunk in draft.chunks.values():
            chunk.needs_joining = not self.version
            draft.seal(chunk)

    def _next_slab(self) -> NDArray[np.uint16]:
        length, width = self.size.length, self.size.width
        slab = np.full((16, length + -length % 16, width + -width % 16), self.air, np.uint16)
        for y, layer in enumerate(islice(self.layers, 16)):
            slab[y, :length, :width] = layer.reshape(length, width)
        return slab


def with_air(entries: list[BlockState | str]) -> tuple[Palette, int]:
    if len(entries) > MAX_PALETTE:
        raise Damaged("its palette has a number out of range")
    return Palette([*entries, blocks.state("air")]), len(entries)
