"""What can be told from a block's state alone."""

from functools import cache

from hungergames.core.geometry import HORIZONTAL, Face
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.table import one_of

NEIGHBOURS: tuple[tuple[int, int, int], ...] = tuple(way.value for way in Face)
SIDES = tuple((way, way.opposite, way.value[0], way.value[2]) for way in HORIZONTAL)

is_chest = one_of("chest trapped_chest #copper_chests")
is_intangible = one_of("#air water lava bubble_column")  # the crosshair goes through

_is_insulator = one_of(
    "#leaves #impermeable ice frosted_ice glowstone sea_lantern beacon tnt redstone_block observer"
    " *piston *copper_grate *copper_bulb"
)


def flag(value: bool) -> str:
    return "true" if value else "false"


def is_set(state: BlockState, key: str) -> bool:
    return state.properties.get(key) == "true"


@cache
def with_flag(state: BlockState, key: str, value: bool) -> BlockState:
    return state.changed(**{key: flag(value)})


@cache
def facing(state: BlockState) -> Face:
    return Face[state.properties["facing"]]


def is_replaceable(state: BlockState) -> bool:
    return "replaceable" in state.block.tags and state.properties.get("layers", "1") == "1"


@cache
def conducts(state: BlockState) -> bool:
    """Whether it passes a switch's signal on. The same blocks hold a chest's lid down."""
    return (state.is_full or state.name in ("soul_sand", "mud")) and not _is_insulator(state.block)


def remains(state: BlockState) -> BlockState:
    """What is left when the block is removed."""
    return blocks.state("water" if state.has_water else "air")


def waterlogged(state: BlockState) -> BlockState:
    """Unchanged if it cannot hold water. A campfire or a candle goes out."""
    if "waterlogged" not in state.properties or state.properties.get("type") == "double":
        return state
    return state.changed(waterlogged="true", **({"lit": "false"} if is_set(state, "lit") else {}))


@cache
def mount(state: BlockState) -> Face:
    """The way to the block that a switch, a torch or a hook is fixed to."""
    face = state.properties.get("face", "wall" if "facing" in state.properties else "floor")
    if face == "wall":
        return facing(state).opposite
    return Face.down if face == "floor" else Face.up


def other_half(state: BlockState) -> tuple[Face, BlockState] | None:
    """Where the rest of a door, tall plant or bed belongs, and what it is."""
    match state.properties.get("half") or state.properties.get("part"):
        case "lower" if state.properties.get("age") not in ("0", "1", "2"):  # a young pitcher
            return Face.up, state.changed(half="upper")
        case "upper":
            return Face.down, state.changed(half="lower")
        case "foot":
            return facing(state), state.changed(part="head")
        case "head":
            return facing(state).opposite, state.changed(part="foot")
    return None
