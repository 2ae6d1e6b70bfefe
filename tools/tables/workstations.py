"""The tables of enchantments, and of what furnaces, brewing stands and the like make."""

from typing import Any

from tools.tables.files import Column
from tools.tables.items import ingredient_text
from tools.tables.release import Entries, Release

# What a recipe takes if it names no time.
_COOKING_TICKS = {"smelting": 200, "blasting": 100, "smoking": 100, "campfire_cooking": 100}
_ENCHANTMENT_TAGS = ("curse", "in_enchanting_table", "on_random_loot")


def tables(release: Release, brewing: Entries) -> dict[str, object]:
    """`brewing` is Pumpkin's extract: up to 26.2 these recipes are in no data pack."""
    return {
        "enchantments": {
            name: _enchantment(release, name, body)
            for name, body in release.synced["enchantment"].items()
        },
        "cooking": {
            kind: Column(
                [*_row(each, "ingredient"), each["experience"], each.get("cookingtime", ticks)]
                for each in _recipes(release, kind)
            )
            for kind, ticks in _COOKING_TICKS.items()
        },
        "stonecutting": [
            [*_row(each, "ingredient"), each["result"].get("count", 1)]
            for each in _recipes(release, "stonecutting")
        ],
        "smithing": [
            _row(each, "template", "base", "addition")
            for each in _recipes(release, "smithing_transform")
        ],
        "brewing": {
            kind: Column(
                [each["from"], ingredient, each["to"]]
                for each in brewing[f"{kind}_recipes"]
                for ingredient in each["ingredient"]
            )
            for kind in ("item", "potion")
        },
    }


def _recipes(release: Release, kind: str) -> list[Entries]:
    return [recipe for _, recipe in sorted(release.recipes.items()) if recipe["type"] == kind]


def _row(recipe: Entries, *inputs: str) -> list[Any]:
    return [*(ingredient_text(recipe[key]) for key in inputs), recipe["result"]["id"]]


def _enchantment(release: Release, name: str, body: Entries) -> Entries:
    excluded = ingredient_text(body.get("exclusive_set", []))
    is_tag = excluded.startswith("#")
    return {
        **{key: body[key] for key in ("max_level", "weight", "anvil_cost")},
        **{
            key: [body[key]["base"], body[key]["per_level_above_first"]]
            for key in ("min_cost", "max_cost")
        },
        "items": ingredient_text(body["supported_items"]),
        "table_items": ingredient_text(body.get("primary_items") or body["supported_items"]),
        "excludes": release.members("enchantment", excluded[1:]) if is_tag else excluded.split(),
        "tags": [tag for tag in _ENCHANTMENT_TAGS if name in release.members("enchantment", tag)],
    }
