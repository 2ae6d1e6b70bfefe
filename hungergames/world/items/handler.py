"""All that one kind of item does, and the registry of these in a level."""

from collections.abc import Callable
from dataclasses import dataclass

from hungergames.core.items import ItemStack
from hungergames.world.blocks.click import Click
from hungergames.world.player_parts import Using
from hungergames.world.state import Player


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class ItemHandler:
    start: Callable[[Player, Using], bool | None] = _nothing
    """A right-click. Returns True if the item is now held down."""
    hold: Callable[[Player, Using], None] = _nothing
    release: Callable[[Player, Using], None] = _nothing
    use_on: Callable[[Click], bool] | None = None
    """A right-click on a block that has not taken it. Returns whether the arm swings."""


class ItemHandlers:
    """Vanilla's, and those of plugins' items."""

    def __init__(self, vanilla: Callable[[ItemStack], ItemHandler]) -> None:
        self._vanilla = vanilla
        self._custom: dict[str, ItemHandler] = {}

    def of(self, stack: ItemStack) -> ItemHandler:
        if stack.custom:
            return self._custom.get(stack.custom) or ItemHandler()
        return self._vanilla(stack)

    def add(self, id: str, handler: ItemHandler) -> None:
        self._custom[id] = handler
