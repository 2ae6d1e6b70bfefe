"""Works out daylight and torchlight from a map's blocks.

A client keeps the light of its own chunks right as blocks change. It needs ours only with a chunk.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import ChunkPos, Face
from hungergames.core.scenery import BRIGHT, DARK, LIGHT_YS, Light
from hungergames.maps.map import AIR_SECTION, Map, States, StateValues
from hungergames.vanilla import light as rules
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.light import BRIGHTEST

Sections = Mapping[int, States]
Traits = NDArray[np.uint16]  # for each block: its covered faces, the flags below, and its emission
Levels = NDArray[np.uint8]

_TILE = 8  # chunks across. Each tile is lit by itself, with a margin of one chunk.
_FACE_BITS = {face: 1 << index for index, face in enumerate(Face)}
_OPAQUE, _DIMS, _EMISSION_SHIFT = 64, 128, 8
_WAYS_OUT = np.array(list(_FACE_BITS.values()), np.uint16)
_WAYS_IN = np.array([_FACE_BITS[face.opposite] | _OPAQUE for face in Face], np.uint16)
_STOPS_DAYLIGHT = _DIMS | _FACE_BITS[Face.up]
_INSIDE = (slice(1, -1),) * 3


def with_light(map: Map, reach: float = math.inf) -> Map:
    """Further than `reach` from everywhere that players are put, a map stays in full daylight."""
    places = [map.center, map.deathmatch, map.lobby and map.lobby.position.block]
    seen = [
        (x, z)
        for x, z in map.chunks
        if any(max(abs(16 * x - at.x), abs(16 * z - at.z)) <= reach for at in places if at)
    ]
    shared = {DARK: DARK, BRIGHT: BRIGHT}
    tiles = {(x // _TILE, z // _TILE) for at in seen for x, z in neighbourhood(at)}
    done: dict[tuple[int, ...], list[Light]] = {}  # flat ground has many tiles that are alike
    light: dict[ChunkPos, Light] = {}
    for tile_x, tile_z in tiles:
        xs, zs = (range(each * _TILE - 1, (each + 1) * _TILE + 1) for each in (tile_x, tile_z))
        found = {at: chunk.sections for at in product(xs, zs) if (chunk := map.chunks.get(at))}
        key = tuple(id(found.get(at)) for at in product(xs, zs))
        if key not in done:
            done[key] = _light_tile(found, xs, zs, shared)
        light.update(zip(product(xs[1:-1], zs[1:-1]), done[key], strict=True))
    return replace(map, light={at: each for at, each in light.items() if each != Light()})


class ChangingLight:
    """A map's light, kept up with the blocks that a round changes."""

    def __init__(self, map: Map) -> None:
        self._map = map
        self._blocks: dict[ChunkPos, Sections] = {}  # as they were when they were last lit
        self._light: dict[ChunkPos, Light] = {}

    def of(self, chunk: ChunkPos) -> Light:
        return self._light.get(chunk) or self._map.light.get(chunk) or Light()

    def follow(self, chunk: ChunkPos, sections: Sections) -> None:
        """Takes a chunk's present blocks. The light of the eight round it may change too."""
        before, self._blocks[chunk] = self._sections(chunk), dict(sections)
        changed = np.concatenate([self._changes(y, before, sections) for y in LIGHT_YS])
        if len(changed) and self._map.light:
            self._relight(chunk, changed)

    def _changes(self, y: int, old: Sections, new: Sections) -> NDArray[np.intp]:
        """Each as its height, z and x."""
        before, after = old.get(y, AIR_SECTION), new.get(y, AIR_SECTION)
        if before is after:
            return np.empty((0, 3), np.intp)
        places = np.argwhere(_TRAITS(before) != _TRAITS(after))
        places[:, 0] += 16 * y
        return places

    def _relight(self, chunk: ChunkPos, changed: NDArray[np.intp]) -> None:
        """No change reaches further than BRIGHTEST blocks, but for a shaft of daylight."""
        low, high = changed.min(0) - BRIGHTEST, changed.max(0) + BRIGHTEST + 1
        low[0] = max(self._bottom_of_shafts(chunk, changed) - BRIGHTEST, 16 * LIGHT_YS.start)
        origin = np.array([0, chunk[1], chunk[0]]) * 16
        low, high = low + origin, high + origin
        ys, zs, xs = (range(a >> 4, (b + 15) >> 4) for a, b in zip(low, high, strict=True))
        box = tuple(slice(a & 15, b - (a & ~15)) for a, b in zip(low, high, strict=True))

        traits = _gathered(xs, ys, zs, self._sections)
        sky, block = (np.empty(traits.shape, np.uint8) for _ in range(2))
        for at in product(xs, zs):
            for levels, stored in zip((sky, block), self.of(at).spanning(ys), strict=True):
                levels[_column(at, xs, zs)] = _unpacked(b"".join(stored))
        sky[box], block[box] = _shine(traits[box].copy(), sky[box].copy(), block[box].copy())
        for at in product(xs, zs):
            column, before = _column(at, xs, zs), self.of(at)
            # Most sections come out the same, and stay shared with the map and the other arenas.
            shared = {each: each for each in (DARK, BRIGHT, *before.sky, *before.block)}
            new = ([shared.get(s, s) for s in _packed(levels[column])] for levels in (sky, block))
            self._light[at] = before.changed(ys, *new)

    def _bottom_of_shafts(self, chunk: ChunkPos, changed: NDArray[np.intp]) -> int:
        """How far down daylight could fall from the changed blocks."""
        sections, top = self._sections(chunk), int(changed[:, 0].min())
        _, z, x = changed.T
        for y in range(top >> 4, LIGHT_YS.start, -1):
            layers = _TRAITS(sections.get(y, AIR_SECTION)[: top - 16 * y, z, x]).astype(np.uint16)
            is_open = ~(layers & _STOPS_DAYLIGHT).any(0)
            z, x = z[is_open], x[is_open]
            if not len(x):
                return 16 * y + int((layers & _STOPS_DAYLIGHT).any(1).argmax())
        return 16 * LIGHT_YS.start

    def _sections(self, chunk: ChunkPos) -> Sections:
        if chunk in self._blocks:
            return self._blocks[chunk]
        return self._map.chunks[chunk].sections if chunk in self._map.chunks else {}


def _light_tile(
    found: Mapping[ChunkPos, Sections], xs: range, zs: range, shared: dict[bytes, bytes]
) -> list[Light]:
    """For each chunk but those of the margin."""
    wanted = product(xs[1:-1], zs[1:-1])
    near = {each for at in found for each in neighbourhood(at)}
    xs, zs = (
        range(max(min(used), span.start), min(max(used) + 1, span.stop))
        for used, span in zip(zip(*near, strict=True), (xs, zs), strict=True)
    )
    heights = [y for sections in found.values() for y in sections] or [0]
    ys = range(min(heights) - 1, max(heights) + 2)
    traits = np.pad(_gathered(xs, ys, zs, lambda at: found.get(at, {})), 1)
    sky = np.zeros(traits.shape, np.uint8)
    sky[-1] = BRIGHTEST
    sky, block = (each[_INSIDE] for each in _shine(traits, sky, np.zeros_like(sky)))

    def light_of(at: ChunkPos) -> Light:
        column = _column(at, xs, zs)
        own_sky, own_block = _packed(sky[column]), _packed(block[column])
        count = ys.start - LIGHT_YS.start
        # Far under the lowest block, every layer is alike.
        return Light.of(
            [shared.setdefault(each, each) for each in [own_sky[0][:128] * 16] * count + own_sky],
            [shared.setdefault(each, each) for each in [DARK] * count + own_block],
        )

    return [light_of(at) if at in near else Light() for at in wanted]


def _shine(traits: Traits, sky: Levels, block: Levels) -> tuple[Levels, Levels]:
    """Lights a box anew. Its outermost blocks keep their light, and pass it inwards."""
    is_shaded = (traits[:-1] & _STOPS_DAYLIGHT | traits[1:] & _FACE_BITS[Face.down]) != 0
    is_shaded[-1] |= sky[-1] != BRIGHTEST
    for y in range(len(is_shaded) - 2, 0, -1):
        is_shaded[y] |= is_shaded[y + 1]
    sky[_INSIDE] = ~is_shaded[1:, 1:-1, 1:-1] * np.uint8(BRIGHTEST)
    block[_INSIDE] = traits[_INSIDE] >> _EMISSION_SHIFT
    for axis, end in product(range(3), (0, -1)):
        traits.swapaxes(0, axis)[end] |= _OPAQUE
    return _spread(sky, traits), _spread(block, traits)


def _spread(levels: Levels, traits: Traits) -> Levels:
    _, depth, width = levels.shape
    steps = np.array([(y * depth + z) * width + x for x, y, z in (face.value for face in Face)])
    flat, traits = levels.reshape(-1), traits.reshape(-1)
    for level in range(int(flat.max()), 1, -1):
        is_source = flat == level
        if level == BRIGHTEST:  # most of the open sky has nothing darker beside it
            is_source &= ~reduce(np.logical_and, (np.roll(is_source, step) for step in steps))
        sources = np.flatnonzero(is_source)
        beside = sources[:, None] + steps
        source, way = np.nonzero(flat.take(beside, mode="clip") < level - 1)
        darker = beside[source, way]
        is_shut = traits.take(darker, mode="clip") & _WAYS_IN[way]
        flat[darker[is_shut | traits[sources[source]] & _WAYS_OUT[way] == 0]] = level - 1
    return levels


def _gathered(
    xs: range, ys: range, zs: range, sections_of: Callable[[ChunkPos], Sections]
) -> Traits:
    traits = np.zeros((16 * len(ys), 16 * len(zs), 16 * len(xs)), np.uint16)
    known: dict[int, NDArray[np.float32]] = {}
    for at in product(xs, zs):
        column = traits[_column(at, xs, zs)]
        for y, section in sections_of(at).items():
            if y in ys:
                if id(section) not in known:
                    known[id(section)] = _TRAITS(section)
                column[16 * ys.index(y) :][:16] = known[id(section)]
    return traits


def _column(chunk: ChunkPos, xs: range, zs: range) -> tuple[slice, slice, slice]:
    x, z = 16 * xs.index(chunk[0]), 16 * zs.index(chunk[1])
    return slice(None), slice(z, z + 16), slice(x, x + 16)


def _packed(column: Levels) -> list[bytes]:
    """Two levels to a byte, the low half first."""
    pairs = np.ascontiguousarray(column).view("<u2")
    data = (pairs | pairs >> 4).astype(np.uint8).tobytes()
    return [data[start : start + len(DARK)] for start in range(0, len(data), len(DARK))]


def _unpacked(data: bytes) -> Levels:
    pairs = np.frombuffer(data, np.uint8).astype("<u2")
    levels: Levels = ((pairs | pairs << 4) & 0x0F0F).view(np.uint8).reshape(-1, 16, 16)
    return levels


def neighbourhood(chunk: ChunkPos) -> list[ChunkPos]:
    """The chunks that its light can reach, with itself."""
    x, z = chunk
    return list(product((x - 1, x, x + 1), (z - 1, z, z + 1)))


def _traits(state: BlockState) -> int:
    return (
        sum(_FACE_BITS[face] for face in rules.covered_faces(state))
        | _OPAQUE * rules.is_opaque(state)
        | _DIMS * rules.dims_daylight(state)
        | rules.emission(state) << _EMISSION_SHIFT
    )


_TRAITS = StateValues(_traits)
