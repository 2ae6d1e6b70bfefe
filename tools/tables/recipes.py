"""The table of crafting recipes: result, count, pattern (null if shapeless) and ingredients."""

from typing import Any

from tools.tables.items import ingredient_text
from tools.tables.release import Release


def table(release: Release) -> list[list[Any]]:
    rows = []
    pattern: list[str] | None
    for _, recipe in sorted(release.recipes.items()):
        if recipe["type"] == "crafting_shaped":
            pattern, ingredients = _trimmed(recipe["pattern"]), recipe["key"]
        elif recipe["type"] == "crafting_shapeless":
            pattern, ingredients = None, dict(enumerate(recipe["ingredients"]))
        else:
            continue
        named = {str(symbol): ingredient_text(items) for symbol, items in ingredients.items()}
        rows.append([recipe["result"]["id"], recipe["result"].get("count", 1), pattern, named])
    return rows


def _trimmed(pattern: list[str]) -> list[str]:
    """Vanilla ignores a pattern's empty border, which a few recipes have."""
    cells = [(y, x) for y, row in enumerate(pattern) for x, cell in enumerate(row) if cell != " "]
    ys, xs = zip(*cells, strict=True)
    return [row[min(xs) : max(xs) + 1] for row in pattern[min(ys) : max(ys) + 1]]
