"""The blocks around one move, read once. This is the hottest code, hence the plain tuples."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import floor, inf

from hungergames.core.geometry import Face, Vec3
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.fair_play.traits import (
    MOST_CACHED_BYTES,
    PLAIN_FRICTION,
    Bounds,
    Traits,
    cached_pattern,
    describe,
    pattern,
)
from hungergames.world.player_parts import POSES, WIDTH
from hungergames.world.terrain import Terrain

HALF_WIDTH = WIDTH / 2
HEIGHT = POSES["standing"][0]
DEPTH = 0.51  # a fence reaches up from this far below, and ice acts through a slab
FLUSH = 1e-5
SURFACE = 8 / 9  # of a liquid with none above it


class Nearby:
    __slots__ = (
        *("bounds", "changed", "end", "friction", "is_bouncy", "is_plain", "is_wet"),
        *("has_current", "is_sticky", "launches", "shoves"),
        *("lift", "revision", "start", "states", "top", "vague"),
        *("_corner", "_is_floor", "_pattern", "_walls"),
    )

    def __init__(self, level: Terrain, start: Vec3, end: Vec3, since: int | None = None) -> None:
        """A block that has changed lately, or since that tick, counts in each of its states."""
        edits = level.edits
        self.start, self.end, self.revision = start, end, edits.revision
        self.changed: tuple[list[list[Bounds]], ...] = ()  # each block's shapes, today's last
        self.vague: tuple[Bounds, ...] = ()
        self.lift, self.friction = 0.0, PLAIN_FRICTION
        self.is_wet = self.is_bouncy = self.has_current = self.is_sticky = False
        # The ways in which pistons may have pushed the player, and those in which slime has.
        self.shoves: tuple[Face, ...] = ()
        self.launches: tuple[Face, ...] = ()
        self.is_plain = True
        self._walls: list[Bounds] | None = None
        x0, y0, z0 = start.x, start.y, start.z
        x1, y1, z1 = end.x, end.y, end.z
        if x0 > x1:
            x0, x1 = x1, x0
        if y0 > y1:
            y0, y1 = y1, y0
        if z0 > z1:
            z0, z1 = z1, z0
        x0, z0, x1, z1 = x0 - HALF_WIDTH, z0 - HALF_WIDTH, x1 + HALF_WIDTH, z1 + HALF_WIDTH
        self.bounds = x0, y0, z0, x1, y1 + HEIGHT, z1
        west, bottom, north = self._corner = floor(x0), floor(y0 - DEPTH), floor(z0)
        east, highest, south = floor(x1), floor(y1 + HEIGHT), floor(z1)
        ids = level.ids_in(west, bottom, north, east, highest, south)
        read = cached_pattern if len(ids) <= MOST_CACHED_BYTES else pattern
        found = self._pattern = read(ids, east - west + 1, south - north + 1)
        self.states = found.states  # all that the player can be touching, but for air
        self.top = bottom + found.top  # no wall reaches higher, so in the open none is looked at
        self._is_floor = found.is_floor
        if since is None:
            since = level.now - LAG_TICKS
        if edits.history and edits.any_since(west, north, east, south, since):
            self._read_each(level, east, highest, south, since)
        else:
            for x, y, z, state, traits in found.with_traits:
                self._add_traits(level, west + x, bottom + y, north + z, state, traits)
        if level.decks.by_chunk:
            self.vague += (*level.decks.near(end),)

    @property
    def walls(self) -> list[Bounds]:
        """What surely stops the client."""
        if self._walls is None:
            (x, y, z), boxes = self._corner, self._pattern.boxes
            self._walls = [(x + a, y + b, z + c, x + d, y + e, z + f) for a, b, c, d, e, f in boxes]
        return self._walls

    def has_floor(self, claimed: bool) -> bool:
        """Whether the move ends on top of something. A claim counts where the server is unsure."""
        gap = self.end.y - self.top
        if gap < FLUSH and ((self._is_floor and gap > -FLUSH) or self._tops(self.walls)):
            return True
        if not (self.changed or self.vague):
            return False
        for shapes in self.changed:
            if any(map(self._tops, shapes if claimed else shapes[-1:])):
                return True
        return any(map(self.ends_in, self.vague)) if claimed else self._tops(self.vague)

    def ends_in(self, box: Bounds) -> bool:
        x0, _, z0, x1, _, z1 = self.bounds
        a, b, c, d, e, f = box
        return b <= self.end.y <= e + FLUSH and a < x1 and d > x0 and c < z1 and f > z0

    def shapes(self) -> Iterator[Bounds]:
        """Everything that the client may have bumped into or stood on."""
        yield from self.walls
        yield from self.vague
        for shapes in self.changed:
            for shape in shapes:
                yield from shape

    def _tops(self, boxes: Iterable[Bounds]) -> bool:
        # The whole way counts: a client lands first and moves sideways after, perhaps off the edge.
        x0, _, z0, x1, _, z1 = self.bounds
        feet = self.end.y
        for a, _, c, d, top, f in boxes:
            if -FLUSH < top - feet < FLUSH and a < x1 and d > x0 and c < z1 and f > z0:
                return True
        return False

    def _read_each(self, level: Terrain, east: int, highest: int, south: int, since: int) -> None:
        (west, bottom, north), history = self._corner, level.edits.history
        self._walls, self.top, self._is_floor = [], inf, False
        spans = range(west, east + 1), range(bottom, highest + 1), range(north, south + 1)
        for cell in product(*spans):
            state = level.states[cell]
            if cell in history and history[cell][-1][0] >= since:
                former = dict.fromkeys(level.edits.former(cell, since))
                self._add_changed(level, *cell, [*former, state])
            elif state.id != blocks.AIR:
                self._walls += placed(state, *cell)
                if traits := describe(state.id)[1]:
                    self._add_traits(level, *cell, state, traits)

    def _add_changed(
        self, level: Terrain, x: int, y: int, z: int, states: list[BlockState]
    ) -> None:
        self.is_plain = False
        self.changed += ([placed(state, x, y, z) for state in states],)
        for state in states:
            if traits := describe(state.id)[1]:
                self._add_traits(level, x, y, z, state, traits)
                if traits.shove and any(each.name == "slime_block" for each in states):
                    self.launches += (traits.shove,)

    def _add_traits(
        self, level: Terrain, x: int, y: int, z: int, state: BlockState, traits: Traits
    ) -> None:
        self.is_plain = False
        self.friction = max(self.friction, traits.friction)
        self.is_bouncy |= traits.is_bouncy
        self.is_sticky |= traits.is_sticky
        if traits.shove:
            self.shoves += (traits.shove,)
        if heights := traits.old_floor:
            self.vague += ((x, y + heights[0], z, x + 1, y + heights[1], z + 1),)
        if y + (SURFACE if state.name in ("water", "lava") else 1) > self.bounds[1]:
            self.has_current |= traits.has_current
            self.is_wet |= traits.is_wet
            is_hatch = "trapdoors" in state.block.tags and not traits.is_wet
            if not is_hatch or level.state_at(x, y - 1, z).name == "ladder":
                self.lift = max(self.lift, traits.lift)
        # Nobody stands halfway up a stalk of bamboo, but shelves leave gaps between them.
        if traits.is_vague and (traits.is_bouncy or level.state_at(x, y + 1, z).name != state.name):
            self.vague += ((x, y, z, x + 1, y + 1, z + 1),)


def placed(state: BlockState, x: int, y: int, z: int) -> list[Bounds]:
    return [
        (x + a, y + b, z + c, x + d, y + e, z + f) for a, b, c, d, e, f in describe(state.id)[0]
    ]
