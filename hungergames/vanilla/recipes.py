"""Vanilla's shaped and shapeless crafting recipes.

Those that copy or combine components (dyeing, fireworks, tipped arrows) are left out.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, starmap
from typing import NamedTuple

from hungergames.vanilla import table
from hungergames.vanilla.items import listed

_REMAINDERS: Mapping[str, str] = {
    "water_bucket": "bucket",
    "lava_bucket": "bucket",
    "milk_bucket": "bucket",
    "honey_bottle": "glass_bottle",
    "dragon_breath": "glass_bottle",
}

Ingredient = frozenset[str]
"""The items that will do. Empty for a gap in a pattern."""
Grid = Sequence[str | None]
"""A square of items, row by row."""


class Recipe(NamedTuple):
    result: str
    amount: int
    shape: tuple[int, int] | None  # width and height; None if the order does not matter
    cells: tuple[Ingredient, ...]  # row by row

    @property
    def ingredients(self) -> list[Ingredient]:
        return [cell for cell in self.cells if cell]

    def fits(self, grid: Grid, width: int) -> bool:
        """The grid is not empty."""
        if self.shape is None:
            items = list(filter(None, grid))
            return len(items) == len(self.cells) and _can_pair(items, self.ingredients)
        return self._has_rows(_trimmed(grid, width))

    def placed(self, width: int) -> dict[int, Ingredient]:
        """The ingredients by their places in a grid. Empty if the grid is too small."""
        across, down = self.shape or (width, width)
        if max(across, down) > width or len(self.cells) > width * width:
            return {}
        cells = enumerate(self.cells)
        return {index // across * width + index % across: cell for index, cell in cells if cell}

    def _has_rows(self, rows: Sequence[Grid]) -> bool:
        """As they are, or mirrored."""
        return self.shape == (len(rows[0]), len(rows)) and any(
            all(
                name in cell if name else not cell
                for name, cell in zip(chain(*side), self.cells, strict=True)
            )
            for side in (rows, [row[::-1] for row in rows])
        )


@cache
def recipes() -> Sequence[Recipe]:
    return tuple(starmap(_recipe, table.load("recipes")))


def craft(grid: Grid, width: int) -> tuple[str, int] | None:
    """The item and count that a grid makes."""
    return _craft(tuple(grid), width)


def crafting_remainder(name: str) -> str | None:
    """What stays in the grid when the item is used up."""
    return _REMAINDERS.get(name)


@lru_cache(1024)  # an open grid is asked on every tick
def _craft(grid: tuple[str | None, ...], width: int) -> tuple[str, int] | None:
    alike = _recipes_by_size().get(len(grid) - grid.count(None), ())
    return next(((each.result, each.amount) for each in alike if each.fits(grid, width)), None)


def _trimmed(grid: Grid, width: int) -> Sequence[Grid]:
    filled = [divmod(index, width) for index, name in enumerate(grid) if name]
    ys, xs = zip(*filled, strict=True)
    starts = range(min(ys) * width, (max(ys) + 1) * width, width)
    return [grid[start + min(xs) : start + max(xs) + 1] for start in starts]


def _can_pair(items: Sequence[str], ingredients: list[Ingredient]) -> bool:
    """Whether each item can be given an ingredient of its own."""
    if not items:
        return True
    for ingredient in {ingredient for ingredient in ingredients if items[0] in ingredient}:
        others = ingredients.copy()
        others.remove(ingredient)
        if _can_pair(items[1:], others):
            return True
    return False


@cache
def _recipes_by_size() -> Mapping[int, Sequence[Recipe]]:
    by_size = defaultdict(list)
    for recipe in recipes():
        by_size[len(recipe.ingredients)].append(recipe)
    return dict(by_size)


def _recipe(result: str, amount: int, pattern: list[str] | None, named: dict[str, str]) -> Recipe:
    shape = (len(pattern[0]), len(pattern)) if pattern else None
    symbols = "".join(pattern) if pattern else named
    cells = tuple(listed(named.get(symbol, "")) for symbol in symbols)
    return Recipe(result, amount, shape, cells)
