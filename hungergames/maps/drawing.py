"""A map that a plugin draws in code."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from hungergames.config import names
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, ChunkPos, Location, Vec3
from hungergames.maps.lighting import with_light
from hungergames.maps.map import AIR_SECTION, Chunk, Map, Point, States
from hungergames.maps.picture import picture
from hungergames.maps.trees import tree
from hungergames.vanilla.blocks import AIR, by_id

MAX_REACH = 512
SPECTATORS_ABOVE = 8
DEPTHS = range(1, 5)  # of a floor below the centre, which may be on a mound
MAX_FLOOR = 23  # which gives the usual circle, of radius 16


class MapBuilder:
    """An empty map to draw in, within 512 blocks of x = z = 0 and from y = -64 to 319.

    Blocks are written as `stone` or `oak_stairs[facing=east]`. Unless you add spawns, players
    start on a circle round the centre.
    """

    def __init__(self) -> None:
        self.center: BlockPos | None = None
        """Where the podium stands. Unless you set it, it is on top of x = z = 0."""
        self.border_size: float | None = None
        """The width of the border at the start. There is none unless you set it."""
        self._sections: dict[ChunkPos, dict[int, States]] = {}
        self._ground: dict[int, States] = {}
        self._ground_chunks = 0
        self._spawns: list[tuple[Location, str | None]] = []
        self._marks: dict[str, list[BlockPos]] = {}

    def block(self, position: Point) -> str:
        """The name of the block that has been drawn there."""
        x, y, z = position
        section = self._sections.get((x >> 4, z >> 4), self._under((x >> 4, z >> 4))).get(y >> 4)
        return by_id(AIR if section is None else section.item(y & 15, z & 15, x & 15)).name

    def set_block(self, where: Point | Iterable[Point], block: str) -> list[BlockPos]:
        """Puts a block at one `(x, y, z)` or at many, and returns them."""
        state, places = names.block_state(block).id, positions(where)
        for place in places:
            self._put(place, state)
        return places

    def fill(self, corner: Point, opposite: Point, block: str) -> list[BlockPos]:
        """Fills a box, both corners included, and returns its blocks."""
        _check(corner), _check(opposite)
        spans = (range(min(ends), max(ends) + 1) for ends in zip(corner, opposite, strict=True))
        return self.set_block((BlockPos(*each) for each in product(*spans)), block)

    def disc(self, center: Point, radius: float, block: str) -> list[BlockPos]:
        """Draws a level disc one block thick, and returns its blocks."""
        (x, y, z), reach = center, math.floor(radius + 0.5)
        _check((x + reach, y, z + reach))
        square = product(range(-reach, reach + 1), repeat=2)
        inside = (each for each in square if math.hypot(*each) < radius + 0.5)
        return self.set_block(((x + east, y, z + south) for east, south in inside), block)

    def ground(self, top: int, layers: Sequence[str], reach: int = 128) -> None:
        """Lays level ground for `reach` blocks each way, quickly. Call it before you draw.

        The first of the layers is at the height `top`, and each next one is below it.
        """
        if self._sections:
            raise ValueError("lay the ground before drawing anything else")
        self._ground_chunks = math.ceil(min(reach, MAX_REACH) / 16)
        for depth, block in enumerate(layers):
            _, y, _ = _check((0, top - depth, 0))
            self._ground.setdefault(y >> 4, AIR_SECTION.copy())[y & 15] = names.block_state(
                block
            ).id

    def tree(self, foot: Point, kind: str = "oak") -> None:
        """Plants an `oak`, `birch`, `spruce`, `dark_oak` or `cherry`. Its leaves fill only air."""
        shape, (x, y, z) = tree(kind, Random(str(foot))), foot
        _, depth, width = shape.shape
        for up, south, east in np.argwhere(shape != AIR).tolist():
            place = x + east - width // 2, y + up, z + south - depth // 2
            if place[::2] == (x, z) or self.block(place) == "air":
                self._put(place, shape.item(up, south, east))

    def add_spawn(self, at: Point | Location, team: str | None = None) -> None:
        """Adds a place to start: the block that a player's feet are in, facing the centre.

        One with a team is for that team alone. Players share spawns if there are too few.
        """
        if not isinstance(at, Location):
            feet = Vec3(*at).block.floor._replace(y=at[1])
            at = Location(feet, ((self.center or BlockPos(0, 0, 0)).floor - feet).yaw)
        self._spawns.append((at, team))

    def mark(self, name: str, where: Point | Iterable[Point]) -> None:
        """Names blocks, for the game to find with `World.marked`. A second call adds more."""
        self._marks.setdefault(name, []).extend(positions(where))

    def _under(self, chunk: ChunkPos) -> dict[int, States]:
        reach = self._ground_chunks
        return self._ground if all(-reach <= each < reach for each in chunk) else {}

    def _put(self, place: Point, state: int) -> None:
        x, y, z = _check(place)
        chunk = x >> 4, z >> 4
        if (sections := self._sections.get(chunk)) is None:
            ground = self._under(chunk)
            sections = self._sections[chunk] = {at: each.copy() for at, each in ground.items()}
        if (section := sections.get(y >> 4)) is None:
            section = sections[y >> 4] = AIR_SECTION.copy()
        section[y & 15, z & 15, x & 15] = state


def finished(drawn: MapBuilder, name: str) -> Map:
    span, bare = range(-drawn._ground_chunks, drawn._ground_chunks), Chunk(drawn._ground, "plains")
    chunks = dict.fromkeys(((x, z) for x in span for z in span), bare)
    chunks |= {at: Chunk(sections, "plains") for at, sections in drawn._sections.items()}
    if not chunks:
        raise ValueError("the map has no blocks")
    center = BlockPos(*drawn.center) if drawn.center else _top_of_middle(drawn, chunks.values())
    map = Map(
        name,
        chunks,
        center,
        Location(center.floor.above(SPECTATORS_ABOVE), pitch=30),
        border_size=drawn.border_size or math.inf,
        spawns=tuple(drawn._spawns),
        spawn_radius=_spawn_radius(drawn, center),
        marks={mark: tuple(places) for mark, places in drawn._marks.items()},
    )
    ends = [abs(16 * each + side) for at in drawn._sections for each in at for side in (0, 15)]
    width = drawn.border_size or 2 * max(ends, default=16 * drawn._ground_chunks) + 1
    return replace(with_light(map), picture=picture(map, min(width, 2 * MAX_REACH)))


def positions(where: Point | Iterable[Point]) -> list[BlockPos]:
    """One position or many, each as a tuple, a BlockPos or a Vec3."""
    given: list[Point] = list(where)  # type: ignore[arg-type]
    if given and isinstance(given[0], int | float):
        return [Vec3(*given).block]
    return [each if isinstance(each, BlockPos) else Vec3(*each).block for each in given]


def _top_of_middle(drawn: MapBuilder, chunks: Iterable[Chunk]) -> BlockPos:
    """Over a void, it is as high as the first spawn, or else the highest section."""
    for y in range(MAX_Y, MIN_Y - 1, -1):
        if drawn.block((0, y, 0)) not in ("air", "barrier"):
            return BlockPos(0, y + 1, 0)
    if drawn._spawns:
        return BlockPos(0, drawn._spawns[0][0].position.block.y, 0)
    return BlockPos(0, 16 * max(at for each in chunks for at in each.sections), 0)


def _spawn_radius(drawn: MapBuilder, center: BlockPos) -> float:
    """Well inside the floor that the centre is on."""

    def has_floor(distance: int) -> bool:
        sides = ((distance, 0), (-distance, 0), (0, distance), (0, -distance))
        columns = (
            [(center.x + x, center.y - depth, center.z + z) for depth in DEPTHS] for x, z in sides
        )
        return all(any(drawn.block(each) != "air" for each in column) for column in columns)

    reach = max((each for each in range(MAX_FLOOR + 1) if has_floor(each)), default=MAX_FLOOR)
    return max(0.7 * reach, 1)


def _check(point: Point) -> Point:
    x, y, z = point
    if not (abs(x) <= MAX_REACH >= abs(z) and MIN_Y <= y <= MAX_Y):
        raise ValueError(
            f"{x}, {y}, {z} is off the map: x and z are at most {MAX_REACH} from 0, "
            f"and y is from {MIN_Y} to {MAX_Y}"
        )
    return point
