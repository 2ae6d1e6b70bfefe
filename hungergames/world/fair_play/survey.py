"""The blocks around one move, read once. This is the hottest code, hence the plain tuples."""

from collections.abc import Iterator
from functools import cache
from math import floor
from typing import NamedTuple

from hungergames.core.geometry import Box, Face, Vec3
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.player_parts import POSES, WIDTH
from hungergames.world.terrain import Terrain

Bounds = tuple[float, float, float, float, float, float]

HALF_WIDTH = WIDTH / 2
HEIGHT = POSES["standing"][0]
DEPTH = 0.51  # a fence reaches up from this far below, and ice acts through a slab
FLUSH = 1e-5
PLAIN_FRICTION = 0.6
SURFACE = 8 / 9  # of a liquid with none above it

# The fastest that a client rises while it touches these, in blocks a tick.
SWIMMING, CLIMBING, BUBBLES = 0.5, 0.2, 1.9
LIFTS = {
    "lava": SWIMMING,
    **dict.fromkeys(("cobweb", "sweet_berry_bush", "powder_snow"), CLIMBING),
    "honey_block": 0.01,
}
# The client's shape for these is not the table's: it is shifted at random, depends on who touches
# it, or is another block's in an older release.
VAGUE = frozenset(
    {
        *("bamboo", "pointed_dripstone", "sulfur_spike"),
        *("scaffolding", "powder_snow"),
        *("shelf_mushroom", "straw_bed"),
        "moving_piston",
        "ladder",
    }
)
# Old clients, through Via, stand at another height on these: from, to, above the block's bottom.
OLD_FLOORS = {
    **dict.fromkeys(("farmland", "dirt_path", "honey_block"), (15 / 16, 1.0)),
    "lily_pad": (0.0, 1.5 / 16),
}
STICKY = frozenset({"soul_sand", "honey_block"})
BOUNCY = frozenset({"slime_block", "shelf_mushroom", "straw_bed"})  # and beds


class Traits(NamedTuple):
    """How a block bends the rules of moving."""

    lift: float
    friction: float
    is_wet: bool
    is_bouncy: bool
    is_vague: bool
    has_current: bool = False
    shove: Face | None = None  # the way in which a piston moves it
    is_sticky: bool = False
    old_floor: tuple[float, float] | None = None


PLAIN = Traits(0.0, PLAIN_FRICTION, False, False, False)


class Nearby:
    __slots__ = (
        *("bounds", "changed", "end", "friction", "is_bouncy", "is_plain", "is_wet"),
        *("has_current", "is_sticky", "launches", "shoves"),
        *("lift", "revision", "start", "states", "vague", "walls"),
    )

    def __init__(self, level: Terrain, start: Vec3, end: Vec3, since: int | None = None) -> None:
        """A block that has changed lately, or since that tick, counts in each of its states."""
        if since is None:
            since = level.now - LAG_TICKS
        self.start, self.end, self.revision = start, end, level.edits.revision
        self.walls: list[Bounds] = []
        self.changed: list[list[list[Bounds]]] = []  # each block's recent shapes, today's last
        self.vague: list[Bounds] = []
        self.states: set[int] = set()  # all that the player can be touching, but for air
        self.lift, self.friction = 0.0, PLAIN_FRICTION
        self.is_wet = self.is_bouncy = self.has_current = self.is_sticky = False
        # The ways in which pistons may have pushed the player, and those in which slime has.
        self.shoves: tuple[Face, ...] = ()
        self.launches: tuple[Face, ...] = ()
        self.is_plain = True
        (x0, y0, z0), (x1, y1, z1) = start, end
        if x0 > x1:
            x0, x1 = x1, x0
        if y0 > y1:
            y0, y1 = y1, y0
        if z0 > z1:
            z0, z1 = z1, z0
        x0, z0, x1, z1 = x0 - HALF_WIDTH, z0 - HALF_WIDTH, x1 + HALF_WIDTH, z1 + HALF_WIDTH
        self.bounds = x0, y0, z0, x1, y1 + HEIGHT, z1
        heights = range(floor(y0 - DEPTH), floor(y1 + HEIGHT) + 1)
        rows = range(floor(z0), floor(z1) + 1)
        walls, history = self.walls, level.edits.history
        for x in range(floor(x0), floor(x1) + 1):
            for z in rows:
                sections = level.sections((x >> 4, z >> 4))
                for y in heights:
                    section = sections.get(y >> 4)
                    id = blocks.AIR if section is None else section.item(y & 15, z & 15, x & 15)
                    if history and (x, y, z) in history and history[x, y, z][-1][0] >= since:
                        states = dict.fromkeys(level.edits.former((x, y, z), since))
                        self.states.add(id)
                        self._add_changed(level, x, y, z, [*states, blocks.by_id(id)])
                    elif id:
                        self.states.add(id)
                        shape, traits = describe(id)
                        for a, b, c, d, e, f in shape:
                            walls.append((x + a, y + b, z + c, x + d, y + e, z + f))
                        if traits:
                            self._add_traits(level, x, y, z, blocks.by_id(id), traits)
        if level.decks.by_chunk:
            self.vague += level.decks.near(end)

    def has_floor(self, claimed: bool) -> bool:
        """Whether the move ends on top of something. A claim counts where the server is unsure."""
        if self._tops(self.walls):
            return True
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

    def _tops(self, boxes: list[Bounds]) -> bool:
        # The whole way counts: a client lands first and moves sideways after, perhaps off the edge.
        x0, _, z0, x1, _, z1 = self.bounds
        feet = self.end.y
        for a, _, c, d, top, f in boxes:
            if -FLUSH < top - feet < FLUSH and a < x1 and d > x0 and c < z1 and f > z0:
                return True
        return False

    def _add_changed(
        self, level: Terrain, x: int, y: int, z: int, states: list[BlockState]
    ) -> None:
        self.is_plain = False
        self.changed.append([placed(state, x, y, z) for state in states])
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
            self.vague.append((x, y + heights[0], z, x + 1, y + heights[1], z + 1))
        if y + (SURFACE if state.name in ("water", "lava") else 1) > self.bounds[1]:
            self.has_current |= traits.has_current
            self.is_wet |= traits.is_wet
            is_hatch = "trapdoors" in state.block.tags and not traits.is_wet
            if not is_hatch or level.state_at(x, y - 1, z).name == "ladder":
                self.lift = max(self.lift, traits.lift)
        # Nobody stands halfway up a stalk of bamboo, but shelves leave gaps between them.
        if traits.is_vague and (traits.is_bouncy or level.state_at(x, y + 1, z).name != state.name):
            self.vague.append((x, y, z, x + 1, y + 1, z + 1))


def placed(state: BlockState, x: int, y: int, z: int) -> list[Bounds]:
    return [Box(*box).moved(x, y, z) for box in describe(state.id)[0]]


@cache
def describe(id: int) -> tuple[tuple[Bounds, ...], Traits | None]:
    """The boxes that surely stop a client, and the block's traits if it has any."""
    state = blocks.by_id(id)
    is_bouncy = state.name in BOUNCY or "beds" in state.block.tags
    is_vague = state.name in VAGUE
    traits = Traits(_lift(state), state.block.friction, state.has_water, is_bouncy, is_vague)
    traits = traits._replace(is_sticky=state.name in STICKY, old_floor=OLD_FLOORS.get(state.name))
    if state.name == "water":
        traits = traits._replace(has_current=state.properties["level"] != "0")
    elif state.name == "moving_piston":
        traits = traits._replace(shove=Face[state.properties["facing"]])
    boxes = () if is_vague or state.name == "lily_pad" else state.boxes
    return boxes, None if traits == PLAIN else traits


def _lift(state: BlockState) -> float:
    tags = state.block.tags
    if state.name == "bubble_column" and state.properties["drag"] == "false":
        return BUBBLES
    if state.has_water:
        return SWIMMING
    if "climbable" in tags or ("trapdoors" in tags and state.properties["open"] == "true"):
        return CLIMBING
    return LIFTS.get(state.name, 0.0)
