"""The recipe book. The client only shows it: the server lays a recipe out, and crafts."""

from collections.abc import Sequence
from functools import cache

from hungergames.core.items import ItemStack
from hungergames.protocol.layouts.items import ItemLayouts
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import NO, YES, array, identifier, varint
from hungergames.vanilla import brewing, cooking, stonecutting
from hungergames.vanilla.items import item
from hungergames.vanilla.recipes import Ingredient, Recipe
from hungergames.vanilla.smithing import slot_items

_SHAPELESS, _SHAPED = varint(0), varint(1)
_BUILDING_TAB, _EQUIPMENT_TAB, _OTHER_TAB = varint(0), varint(2), varint(3)
_EMPTY_SLOT = _NO_GROUP = _NO_TOAST = NO


class RecipeLayouts(ItemLayouts):
    _ITEM_SLOT, _STACK_SLOT, _CYCLING_SLOT = 2, 3, 7  # of the kinds of slot display

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._choices = cache(self._known_ids)

    def recipe_book(self, recipes: Sequence[Recipe]) -> bytes:
        """A recipe's id is its place in the list. The book outlives a respawn."""
        entries = [
            varint(id) + self._entry(recipe)
            for id, recipe in enumerate(recipes)
            if self._is_known(recipe)
        ]
        shut_and_showing_only_the_craftable, three_kinds_of_furnace = NO + YES, NO * 6
        return self.packet(
            "recipe_book_settings", shut_and_showing_only_the_craftable, three_kinds_of_furnace
        ) + self.packet("recipe_book_add", array(entries), YES)

    def workstation_recipes(self) -> bytes:
        """What goes into which slot, for the client's guesses, and the stonecutter's buttons."""
        smithing = ("smithing_template", "smithing_base", "smithing_addition")
        inputs = {
            **{f"{cooker}_input": frozenset(cooking.recipes(cooker)) for cooker in cooking.COOKERS},
            **{name: slot_items(slot) for slot, name in enumerate(smithing)},
            "brewing_input": frozenset(brewing.BOTTLES),  # these two are read from 26.3
            "brewing_reagent": brewing.ingredients(),
        }
        sets = [identifier(name) + array(self._choices(items)) for name, items in inputs.items()]
        cuts = [
            _item_set(ids) + varint(self._STACK_SLOT) + self._nested_stack(result)
            for stone, result in stonecutting.cuts()
            if (ids := self._choices(stone))
        ]
        return self.packet("update_recipes", array(sets), array(cuts))

    def ghost_recipe(self, window_id: int, recipe: Recipe) -> bytes:
        """Shows in the grid what a recipe would take."""
        if not self._is_known(recipe):
            return b""
        return self.packet("place_ghost_recipe", varint(window_id), self._display(recipe))

    def _is_known(self, recipe: Recipe) -> bool:
        has_result = self.tables.has("item", recipe.result)
        return has_result and all(map(self._choices, recipe.ingredients))

    def _entry(self, recipe: Recipe) -> bytes:
        choices = map(self._choices, recipe.ingredients)
        needs = array([_item_set(ids) for ids in choices])
        made = item(recipe.result)
        tab = _EQUIPMENT_TAB if made.durability else _BUILDING_TAB if made.block else _OTHER_TAB
        return self._display(recipe) + _NO_GROUP + tab + YES + needs + _NO_TOAST

    def _display(self, recipe: Recipe) -> bytes:
        kind = _SHAPED + b"".join(map(varint, recipe.shape)) if recipe.shape else _SHAPELESS
        result = self._nested_stack(ItemStack(recipe.result, recipe.amount))
        station = varint(self._ITEM_SLOT) + self._id("item", "crafting_table")
        cells = array([self._slot(cell) for cell in recipe.cells])
        return kind + cells + varint(self._STACK_SLOT) + result + station

    def _slot(self, ingredient: Ingredient) -> bytes:
        if not ingredient:
            return _EMPTY_SLOT
        one = varint(self._ITEM_SLOT)
        return varint(self._CYCLING_SLOT) + array([one + id for id in self._choices(ingredient)])

    def _known_ids(self, ingredient: Ingredient) -> list[bytes]:
        known = (name for name in sorted(ingredient) if self.tables.has("item", name))
        return [self._id("item", name) for name in known]


def _item_set(ids: Sequence[bytes]) -> bytes:
    return varint(len(ids) + 1) + b"".join(ids)  # 0 would name a tag
