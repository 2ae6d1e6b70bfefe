"""What a chunk shows beyond its block states: light, biomes, and what signs and banners bear."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hungergames.core.geometry import MAX_Y, MIN_Y
from hungergames.core.text import Text

LIGHT_YS = range((MIN_Y >> 4) - 1, (MAX_Y >> 4) + 2)  # a section more at each end of the world
DARK, BRIGHT = bytes(2048), b"\xff" * 2048  # a section's light: 4 bits a block, in [y, z, x] order


class Light(NamedTuple):
    """A chunk's sections, from the first of LIGHT_YS. Above the last is open sky and no lamp."""

    sky: tuple[bytes, ...] = ()
    block: tuple[bytes, ...] = ()

    @classmethod
    def of(cls, sky: list[bytes], block: list[bytes]) -> Light:
        for sections, usual in ((sky, BRIGHT), (block, DARK)):
            while sections and sections[-1] == usual:
                sections.pop()
        return cls(tuple(sky), tuple(block))

    def spanning(self, ys: range) -> tuple[list[bytes], list[bytes]]:
        wanted = slice(ys.start - LIGHT_YS.start, ys.stop - LIGHT_YS.start)
        sky, block = [*self.sky, *[BRIGHT] * len(LIGHT_YS)], [*self.block, *[DARK] * len(LIGHT_YS)]
        return sky[wanted], block[wanted]

    def changed(self, ys: range, sky: Sequence[bytes], block: Sequence[bytes]) -> Light:
        all_sky, all_block = self.spanning(LIGHT_YS)
        replaced = slice(ys.start - LIGHT_YS.start, ys.stop - LIGHT_YS.start)
        all_sky[replaced], all_block[replaced] = sky, block
        return Light.of(all_sky, all_block)


class SectionBiomes(NamedTuple):
    names: tuple[str, ...]
    cells: bytes = b""  # 4x4x4 indices into `names`, as [y, z, x]; empty if there is one name


Biomes = str | tuple[SectionBiomes, ...]  # one for the whole chunk, or every section's, going up


@dataclass(frozen=True, slots=True)
class SignSide:
    lines: tuple[Text, ...] = (Text(),) * 4
    color: str = "black"
    glows: bool = False


@dataclass(frozen=True, slots=True)
class Sign:
    front: SignSide
    back: SignSide


@dataclass(frozen=True, slots=True)
class Head:
    owner: str  # a name for the client to look up, if there are no textures
    textures: str


@dataclass(frozen=True, slots=True)
class Banner:
    layers: tuple[tuple[str, str], ...]  # pattern and dye


@dataclass(frozen=True, slots=True)
class Grill:
    """What lies on a campfire. No map is saved with it."""

    food: tuple[str | None, ...]


Decoration = Sign | Head | Banner
