"""What a brewing stand makes. A potion whose effect does nothing on this server is never brewed."""

from collections.abc import Mapping
from functools import cache

from hungergames.core.items import ItemStack
from hungergames.vanilla import playable, table
from hungergames.vanilla.effects import potion_effects

FUEL = "blaze_powder"
BOTTLES = ("potion", "splash_potion", "lingering_potion", "glass_bottle")


@cache
def ingredients() -> frozenset[str]:
    return frozenset(name for kind in ("item", "potion") for _, name in _recipes(kind))


def brewed(bottle: ItemStack | None, ingredient: str) -> ItemStack | None:
    """None if the ingredient does nothing to it."""
    if bottle is None or bottle.potion is None:
        return None
    if name := _recipes("item").get((bottle.item, ingredient)):
        return ItemStack(name, potion=bottle.potion)
    potion = _recipes("potion").get((bottle.potion, ingredient))
    works = potion and all(effect.name in playable.EFFECTS for effect in potion_effects(potion))
    return ItemStack(bottle.item, potion=potion) if works else None


@cache
def _recipes(kind: str) -> Mapping[tuple[str, str], str]:
    return {(old, ingredient): new for old, ingredient, new in table.load("brewing")[kind]}
