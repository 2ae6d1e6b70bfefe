"""What one kind of block can hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hungergames.core.geometry import Face
from hungergames.core.items import ItemStack
from hungergames.vanilla.items import item


@dataclass(frozen=True)
class Container:
    size: int
    capacity: Callable[[int, ItemStack], int] = lambda _, stack: item(stack.item).max_stack
    """How many such items the slot of that number holds; 0 if it refuses them."""
    entrances: Callable[[Face], Sequence[int]] | None = None
    """The slots that a hopper or a dropper on that side fills, if not all."""
    releases: Callable[[int, ItemStack], bool] = lambda *_: True
    """Whether a hopper below may take that from the slot."""
