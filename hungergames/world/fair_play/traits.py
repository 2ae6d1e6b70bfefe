"""What a block, or a small cuboid of blocks, means to someone who moves there."""

import math
from array import array
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from hungergames.core.geometry import Face
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState

Bounds = tuple[float, float, float, float, float, float]

PLAIN_FRICTION = 0.6
# A step spans up to 3 by 4 by 3 blocks. A client can claim moves that span hundreds.
MOST_CACHED_BYTES = 2 * 3 * 4 * 3  # of `ids`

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


class Pattern(NamedTuple):
    """A cuboid of blocks, wherever it is. Places are from its lowest corner."""

    states: frozenset[int]  # but for air
    boxes: tuple[Bounds, ...]
    top: float  # of the highest box
    is_floor: bool  # the first column is covered at that height
    with_traits: tuple[tuple[int, int, int, BlockState, Traits], ...]


def pattern(ids: bytes, width: int, depth: int) -> Pattern:
    """From `Terrain.ids_in`."""
    states = array("H", ids)
    boxes: list[Bounds] = []
    with_traits = []
    cells = product(range(len(states) // (width * depth)), range(depth), range(width))
    for (y, z, x), id in zip(cells, states, strict=True):
        shape, traits = describe(id)
        boxes += [(x + a, y + b, z + c, x + d, y + e, z + f) for a, b, c, d, e, f in shape]
        if traits:
            with_traits.append((x, y, z, blocks.by_id(id), traits))
    top = max((box[4] for box in boxes), default=-math.inf)
    is_floor = any((a, c, d, e, f) == (0, 0, 1, top, 1) for a, _, c, d, e, f in boxes)
    return Pattern(frozenset(states) - {blocks.AIR}, tuple(boxes), top, is_floor, (*with_traits,))


# A map has few kinds of place, so most have been seen before.
cached_pattern = lru_cache(8192)(pattern)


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
