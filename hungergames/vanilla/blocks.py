"""Blocks and their states, as in the newest supported release.

A state's id is the server's own: it fits a uint16, and 0 is air. A block's states are
consecutive, with its last property changing fastest.
"""

from __future__ import annotations

import math
import re
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from types import MappingProxyType

from hungergames.core.geometry import FULL_BLOCK, Box
from hungergames.vanilla import table

AIR = 0

_AIRS = frozenset({"air", "cave_air", "void_air"})
_ALWAYS_WET = frozenset(
    {"water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"}
)
_STATE_TEXT = re.compile(r"(?:minecraft:)?(\w+)(?:\[((?:\w+=\w+(?:,\w+=\w+)*)?)\])?")


@lru_cache(maxsize=65536)
def state(text: str) -> BlockState:
    """Reads `chest[facing=east]`. Omitted properties take their defaults."""
    match = _STATE_TEXT.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} is not of the form name[property=value,...]")
    name, listed = match.groups()
    if name not in _blocks():
        raise ValueError(f"there is no block called {name!r}")
    pairs = [pair.split("=") for pair in listed.split(",")] if listed else []
    properties = dict(pairs)
    if len(properties) < len(pairs):
        raise ValueError(f"{text!r} gives a property twice")
    return _blocks()[name].default.changed(**properties)


@cache
def by_id(id: int) -> BlockState:
    if type(id) is not int:  # a NumPy integer, which the cache would give an object of its own
        return by_id(int(id))
    if not 0 <= id < state_count():
        raise ValueError(f"there is no block state {id}")
    blocks, first_ids = _in_id_order()
    block = blocks[bisect_right(first_ids, id) - 1]
    boxes = _shape(block.shapes[(id - block.ids.start) % len(block.shapes)])
    waterlogged = "waterlogged" in block.choices and block.value(id, "waterlogged") == "true"
    return BlockState(
        id=id,
        name=block.name,
        block=block,
        boxes=boxes,
        is_air=block.name in _AIRS,
        is_full=boxes == (FULL_BLOCK,),
        has_water=waterlogged or block.name in _ALWAYS_WET,
    )


def state_count() -> int:
    blocks, _ = _in_id_order()
    return blocks[-1].ids.stop


def block_names() -> Collection[str]:
    return _blocks().keys()


def tag_names() -> Collection[str]:
    return table.tags("block").keys()


def tagged(tag: str) -> frozenset[str]:
    """The names of a tag's blocks. KeyError if there is no such tag."""
    return table.tags("block")[tag]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class BlockState:
    """There is one object per state, so `is` compares them."""

    id: int
    name: str
    block: Block
    boxes: tuple[Box, ...]  # what entities collide with; fences and walls reach y = 1.5
    is_air: bool
    is_full: bool
    has_water: bool

    @property
    def properties(self) -> Mapping[str, str]:
        return _properties(self)

    def changed(self, **properties: str) -> BlockState:
        id = self.id
        for key, value in properties.items():
            choices = self.block.choices.get(key)
            if choices is None:
                raise ValueError(f"{self.name} has no property {key!r}")
            if value not in choices:
                raise ValueError(f"{self.name}'s {key} is {' or '.join(choices)}, not {value!r}")
            steps = choices.index(value) - choices.index(self.block.value(self.id, key))
            id += steps * self.block.strides[key]
        return by_id(id)

    def __repr__(self) -> str:
        listed = ",".join(f"{key}={value}" for key, value in self.properties.items())
        return f"{self.name}[{listed}]" if listed else self.name


@dataclass(frozen=True, eq=False)
class Block:
    name: str
    ids: range
    choices: Mapping[str, tuple[str, ...]]  # each property's values
    item: str | None  # the item that places it
    hardness: float  # -1: unbreakable
    blast_resistance: float
    default_offset: int = 0
    shapes: Sequence[int] = (0,)  # by offset in `ids`, repeating
    friction: float = 0.6
    needs_tool: bool = False
    block_entity: str | None = None

    @property
    def default(self) -> BlockState:
        return by_id(self.ids[self.default_offset])

    @cached_property
    def tags(self) -> frozenset[str]:
        return table.tags_of("block", self.name)

    @cached_property
    def strides(self) -> Mapping[str, int]:
        sizes = [len(values) for values in self.choices.values()]
        return {key: math.prod(sizes[index + 1 :]) for index, key in enumerate(self.choices)}

    def value(self, id: int, key: str) -> str:
        values = self.choices[key]
        return values[(id - self.ids.start) // self.strides[key] % len(values)]


@cache
def _properties(state: BlockState) -> Mapping[str, str]:
    return MappingProxyType({key: state.block.value(state.id, key) for key in state.block.choices})


@cache
def _blocks() -> Mapping[str, Block]:
    blocks, first_id = {}, 0
    for name, facts in table.load("blocks").items():
        choices = {key: tuple(values.split()) for key, values in facts.pop("choices", {}).items()}
        ids = range(first_id, first_id + math.prod(map(len, choices.values())))
        blocks[name] = Block(name, ids, choices, facts.pop("item", name), **facts)
        first_id = ids.stop
    return blocks


@cache
def _in_id_order() -> tuple[Sequence[Block], Sequence[int]]:
    blocks = tuple(_blocks().values())
    return blocks, tuple(block.ids.start for block in blocks)


@cache
def _shape(index: int) -> tuple[Box, ...]:
    return tuple(Box(*(sixteenths / 16 for sixteenths in box)) for box in _shapes()[index])


@cache
def _shapes() -> Sequence[Sequence[Sequence[float]]]:
    return tuple(table.load("shapes"))
