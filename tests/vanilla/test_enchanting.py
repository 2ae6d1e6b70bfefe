from collections import Counter
from itertools import combinations
from random import Random

import pytest

from hungergames.core.items import ItemStack
from hungergames.vanilla import enchanting, playable
from hungergames.vanilla.enchantments import enchantment


def draws(name, levels, count=400, **options):
    random = Random(1)
    return [enchanting.draw(ItemStack(name), levels, random, **options) for _ in range(count)]


def test_the_offers_need_what_the_bookshelves_allow():
    random = Random(1)

    def ranges(shelves):
        rows = zip(*(enchanting.costs(shelves, random) for _ in range(2000)), strict=True)
        return [(min(filter(None, row)), max(row)) for row in rows]

    assert ranges(0) == [(1, 2), (2, 6), (3, 8)]
    assert ranges(15) == ranges(32) == [(2, 10), (6, 21), (30, 30)]


@pytest.mark.parametrize("name", ["book", "diamond_sword", "iron_boots", "crossbow", "trident"])
@pytest.mark.parametrize("treasure", [False, True])
def test_only_what_works_and_goes_together_is_drawn(name, treasure):
    for drawn in draws(name, 30, treasure=treasure):
        assert drawn
        assert drawn.keys() <= playable.ENCHANTMENTS
        assert all(enchantment(one).goes_with(other) for one, other in combinations(drawn, 2))
        assert name == "book" or all(name in enchantment(each).items for each in drawn)


def test_levels_and_odds_are_vanillas():
    # A bow's power is 2 at one level, where Power I is all that there is.
    assert {tuple(each.items()) for each in draws("bow", 1)} == {(("power", 1),)}
    # At 30 a diamond sword's is 26 to 40: Sharpness III or IV, and never V, which needs 45.
    assert {each.get("sharpness") for each in draws("diamond_sword", 30)} == {None, 3, 4}
    # A second comes with a chance of (power + 1) / 50, and a bow's power is about 31.
    sizes = Counter(len(each) for each in draws("bow", 30, 2000))
    assert sizes[1] / 2000 == pytest.approx(1 - 32 / 50, abs=0.03)


def test_curses_are_treasure():
    assert not any("vanishing_curse" in each for each in draws("bow", 30))
    assert any("vanishing_curse" in each for each in draws("bow", 30, treasure=True))


def test_a_book_only_stores_its_enchantment():
    book = enchanting.with_enchantments(ItemStack("book"), {"sharpness": 5})
    assert (book.item, book.enchantments) == ("enchanted_book", (("sharpness", 5),))
    assert book.level_of("sharpness") == 0
