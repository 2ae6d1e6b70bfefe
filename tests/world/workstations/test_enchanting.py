from itertools import product

import pytest

from hungergames.core.items import ItemStack
from hungergames.world import pausing, windows
from hungergames.world.workstations.enchanting_tables import bookshelves
from tests.world.blocks.hands import SPOT, click
from tests.world.kit import stack
from tests.world.workstations.bench import Bench


def library(level, seed=0):
    bench = Bench("enchanting_table", level, seed)
    for x, y in product(range(-2, 3), (64, 65)):
        bench.put(x, y, SPOT.z + 2, "bookshelf")
        bench.put(2, y, SPOT.z + x, "bookshelf")
    return bench


def test_a_bookshelf_counts_unless_something_stands_between():
    bench = library(0)
    assert bookshelves(bench.level, SPOT) == 18
    bench.put(0, 64, SPOT.z + 1, "torch")
    bench.put(1, 65, SPOT.z + 1, "stone")
    bench.put(1, 64, SPOT.z, "short_grass")
    assert bookshelves(bench.level, SPOT) == 14


@pytest.mark.parametrize("name", ["diamond_sword", "book"])
def test_the_best_offer_needs_thirty_levels_and_takes_three(name):
    bench = library(30)
    bench.insert(stack(name), stack("lapis_lazuli", 5))
    needs, clue, strength = bench.menu.data()[2], *bench.menu.data()[6::3]
    windows.press(bench.user, 2)
    made, lapis = bench.slots()
    assert (needs, bench.user.experience.level, lapis.count) == (30, 27, 2)
    assert (clue, strength) in made.enchantments
    assert made.item == name.replace("book", "enchanted_book")
    assert bench.menu.data()[:3] == (0, 0, 0)
    windows.press(bench.user, 0)
    windows.close(bench.user)
    assert bench.pockets() == [made, lapis]


@pytest.mark.parametrize(
    ("level", "lapis", "button", "held"),
    [
        (29, 3, 2, stack("bow")),
        (30, 2, 2, stack("bow")),
        (30, 3, -1, stack("bow")),
        (30, 64, 3, stack("bow")),
        (30, 3, 0, stack("bow", power=1)),
        (30, 3, 0, stack("stick")),
        (30, 3, 0, ItemStack("book", power_up="speed")),
    ],
)
def test_an_offer_that_cannot_be_had_takes_nothing(level, lapis, button, held):
    bench = library(level)
    bench.insert(held, stack("lapis_lazuli", lapis))
    windows.press(bench.user, button)
    assert bench.slots() == [held, stack("lapis_lazuli", lapis)]
    assert bench.user.experience.level == level


def test_offers_stay_until_one_is_taken_and_none_is_in_a_pause():
    bench, seen = library(30), []
    for takes in (False, True, False):
        click(bench.user, SPOT)
        bench.menu = bench.user.menu
        bench.insert(stack("book", 2), stack("lapis_lazuli"))
        seen.append(bench.menu.data())
        pausing.pause(bench.level)
        windows.press(bench.user, 0)
        pausing.resume(bench.level)
        assert bench.slots()[0] == stack("book")
        if takes:
            windows.press(bench.user, 0)
    assert seen[0] == seen[1] != seen[2]
