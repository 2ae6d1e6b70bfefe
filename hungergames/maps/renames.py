"""Today's blocks and items for the names of any release since 1.13.

Stored maps are read through this too, so a release that renames a block needs a line here.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks, items
from hungergames.vanilla.blocks import BlockState

# Minecraft's DataVersion, for names that have changed their meaning.
FLAT_NAMES, V1_13, V1_14_SNAPSHOTS, NEWEST = 1451, 1519, 1901, 5132

STAND_IN = "stone"  # for an unknown block: a hole could drop players out of the map

_RENAMED = {
    "cactus_green": "green_dye",
    "cave_air": "air",
    "chain": "iron_chain",
    "dandelion_yellow": "yellow_dye",
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "rose_red": "red_dye",
    "scute": "turtle_scute",
    "sign": "oak_sign",
    "void_air": "air",
    "wall_sign": "oak_wall_sign",
    "zombie_pigman_spawn_egg": "zombified_piglin_spawn_egg",
}
_WALL_SIDES = {"true": "low", "false": "none"}


def block(name: str, properties: Mapping[str, str], version: int) -> BlockState | None:
    """A property that the block no longer has is dropped."""
    name = _renamed(name, version)
    if name == "cauldron" and properties.get("level", "0") != "0":
        name = "water_cauldron"
    if name not in blocks.block_names():
        return None
    state = blocks.state(name)
    kept = {}
    for key, choices in state.block.choices.items():
        value = properties.get(key, "")
        value = _WALL_SIDES.get(value, value) if "tall" in choices else value
        if value in choices:
            kept[key] = value
    return state.changed(**kept)


@lru_cache(maxsize=4096)
def written_block(text: str, version: int) -> BlockState | None:
    """From the form `minecraft:chest[facing=east]`."""
    return block(*split(text), version)


def stored_block(text: str, version: int) -> BlockState:
    return written_block(text, version) or blocks.state(STAND_IN)


def stored_stack(stack: ItemStack | None, version: int) -> ItemStack | None:
    """None if its item no longer exists."""
    name = stack and item(stack.item, version)
    return replace(stack, item=name) if stack and name else None


def split(text: str) -> tuple[str, dict[str, str]]:
    """A block's name and its properties."""
    name, _, listed = text.removesuffix("]").partition("[")
    return name, dict(pair.partition("=")[::2] for pair in listed.split(",") if pair)


def item(name: str, version: int) -> str | None:
    name = _renamed(name, version)
    return name if name in items.item_names() else None


def bare(name: str) -> str:
    return name.removeprefix("minecraft:")


def _renamed(name: str, version: int) -> str:
    name = bare(name)
    if name == "stone_slab" and version < V1_14_SNAPSHOTS:
        return "smooth_stone_slab"
    return _RENAMED.get(name, name)
