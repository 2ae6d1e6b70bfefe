"""All that one kind of block does, and the registry of these in a level."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import Block, BlockState
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.table import one_of
from hungergames.world.blocks.ticks import Action
from hungergames.world.inventory.container import Container
from hungergames.world.state import Entity, Level, Player

SAFE_FALL = 3.0

Changes = Mapping[BlockPos, BlockState]


class Hazard(NamedTuple):
    damage_type: str
    amount: float
    fire_seconds: float = 0
    is_underfoot: bool = False  # it hurts whoever stands on it, not whoever touches it
    needs_motion: bool = False


class Landing(NamedTuple):
    distance_factor: float = 1.0
    damage_factor: float = 1.0
    extra_distance: float = 0.0
    damage_type: str = "fall"

    def damage(self, distance: float, safe: float = SAFE_FALL) -> int:
        distance = distance * self.distance_factor + self.extra_distance
        return max(math.floor((distance + 1e-6 - safe) * self.damage_factor), 0)


@dataclass(frozen=True)
class BlockHandler:
    use: Callable[[Click], bool] | None = None
    """A right-click. Returns whether the block takes it. If not, it goes to the item in hand."""
    touch: Callable[[Player, BlockPos], None] | None = None
    """Each tick on which a player is inside it."""
    step: Callable[[Player, BlockPos], None] | None = None
    """Each tick on which a player stands on it."""
    update: Callable[[Level, BlockPos, Player | None], Changes] | None = None
    """A neighbour has changed. Returns what changes in turn."""
    signal: Action | None = None
    """The redstone signal that reaches it may have changed, or a neighbour has."""
    press: Callable[[Entity, BlockPos], None] | None = None
    """A player is inside it, or anything else has moved there."""
    remove: Callable[[Level, BlockPos, Player | None], None] | None = None
    """It is about to be dug or blown up."""
    tick: Callable[[Level, BlockPos], None] | None = None
    """A tick that was scheduled for it is due."""
    place: Callable[[Level, BlockPos, ItemStack], None] | None = None
    """A player has just placed it from that stack."""
    items_changed: Callable[[Level, BlockPos], None] | None = None
    """Items have come or gone: in it, above it, or where it points."""
    collect: Callable[[Entity, BlockPos], None] | None = None
    """A dropped item has come to lie in its place, or in the place above."""
    container: Container | None = None
    drops_itself: bool = False  # `remove` does, in place of its usual drops
    landing: Callable[[BlockState], Landing] = lambda _: Landing()
    hazard: Hazard | None = None
    is_snare: bool = False  # it slows whoever is inside, and ends a fall


Override = Callable[[BlockHandler], BlockHandler]


class BlockHandlers:
    """Vanilla's, with any that plugins have laid over them."""

    def __init__(self, vanilla: Callable[[Block], BlockHandler]) -> None:
        self._vanilla = vanilla
        self._layers: list[tuple[Callable[[Block], bool], Override]] = []
        self._refresh()

    def of(self, block: Block) -> BlockHandler:
        if not self._layers:
            return self._vanilla(block)
        if block not in self._layered:
            handler = self._vanilla(block)
            for fits, override in self._layers:
                handler = override(handler) if fits(block) else handler
            self._layered[block] = handler
        return self._layered[block]

    def add(self, patterns: str, override: Override) -> Callable[[], None]:
        """Returns what takes it away again."""
        layer = one_of(patterns), override
        for pattern in patterns.split() or [""]:
            if not any(map(one_of(pattern), _all_blocks())):
                raise ValueError(f"there is no block that fits {pattern!r}")
        self._layers.append(layer)
        self._refresh()

        def remove() -> None:
            self._layers.remove(layer)
            self._refresh()

        return remove

    def _refresh(self) -> None:
        """The sets of state ids make it quick to skip a player who is near none of them."""
        self._layered: dict[Block, BlockHandler] = {}
        find = _states_with.__wrapped__ if self._layers else _states_with
        of = self.of if self._layers else self._vanilla
        self.felt_states = find(of, ("touch", "step", "press"))
        self.updated_states = find(of, ("update",))
        self.signalled_states = find(of, ("signal",))
        self.pressed_states = find(of, ("press",))
        self.harmful_states = find(of, ("hazard",))
        self.harmful_or_snaring_states = find(of, ("hazard", "is_snare"))


def handler_of(level: Level, state: BlockState) -> BlockHandler:
    return level.system(BlockHandlers).of(state.block)


@cache
def _all_blocks() -> tuple[Block, ...]:
    return tuple(blocks.state(name).block for name in blocks.block_names())


@cache
def _states_with(of: Callable[[Block], BlockHandler], fields: tuple[str, ...]) -> frozenset[int]:
    found = (each for each in _all_blocks() if any(getattr(of(each), name) for name in fields))
    return frozenset(id for block in found for id in block.ids)
