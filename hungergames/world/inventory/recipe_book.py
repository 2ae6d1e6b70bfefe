"""A click in the recipe book: the ingredients go from the player's inventory to the grid."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from hungergames.core.items import ItemStack
from hungergames.vanilla.items import item
from hungergames.vanilla.recipes import Ingredient, Recipe
from hungergames.world.inventory.inventory import HOTBAR, OFF_HAND, STORAGE, Inventory
from hungergames.world.inventory.slots import Slot

CARRIED = (*HOTBAR, *STORAGE, OFF_HAND)
FULL_STACK = 64


def lay_out(inventory: Inventory, grid: Sequence[Slot], recipe: Recipe, fill_up: bool) -> bool:
    """Each click adds enough for one more. Returns False if the ingredients are lacking."""
    width = math.isqrt(len(grid))
    if not (cells := recipe.placed(width)):
        return True
    stacks = [slot.stack for slot in grid]
    names = [stack.item if stack else None for stack in stacks]
    is_laid_out = any(names) and recipe.fits(names, width)
    ready = min(stack.count for stack in stacks if stack) if is_laid_out else 0
    if not _clear(inventory, grid):
        return True
    stock: Counter[str] = Counter()
    for stack in (inventory.slots[index] for index in CARRIED):
        if stack and _is_plain(stack):
            stock[stack.item] += stack.count
    for count in range(FULL_STACK if fill_up else ready + 1, 0, -1):
        if chosen := _choose(cells, stock.copy(), count):
            for index, name in chosen.items():
                _take(inventory, name, count)
                grid[index].set(ItemStack(name, count))
            return True
    return False


def _clear(inventory: Inventory, grid: Sequence[Slot]) -> bool:
    """All of the grid goes back to the inventory, or none of it."""
    before = inventory.slots.copy()
    if any(inventory.add(slot.stack) for slot in grid if slot.stack):
        inventory.slots[:] = before
        return False
    for slot in grid:
        slot.set(None)
    return True


def _choose(cells: Mapping[int, Ingredient], stock: Counter[str], count: int) -> dict[int, str]:
    """An item for each cell, those with the fewest choices first. Empty if there is not enough."""
    chosen = {}
    for index, ingredient in sorted(cells.items(), key=lambda cell: len(cell[1])):
        enough = (
            name
            for name, left in stock.items()
            if name in ingredient and count <= min(left, item(name).max_stack)
        )
        if (name := next(enough, None)) is None:
            return {}
        chosen[index] = name
        stock[name] -= count
    return chosen


def _take(inventory: Inventory, name: str, count: int) -> None:
    for index in CARRIED:
        if (stack := inventory.slots[index]) and stack.item == name and _is_plain(stack):
            inventory.take(index, count)
            count -= stack.count


def _is_plain(stack: ItemStack) -> bool:
    """The book never spends what is named, worn or enchanted."""
    return stack.stacks_with(ItemStack(stack.item))
