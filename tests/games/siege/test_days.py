from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from hungergames.api import to_ticks
from hungergames.games.siege.battle import DayEnded, DayStarted
from hungergames.games.siege.days import Days
from hungergames.games.siege.settings import HordeSettings
from hungergames.games.siege.settlement import SITE
from tests.games.siege import scripts
from tests.games.siege.kit import NEVER, Field


def test_the_first_horde_sets_out_within_twenty_seconds():
    field = Field()
    field.until(lambda: field.zombies, seconds=20)
    assert field.times(DayStarted) == [field.now]


def test_each_horde_is_larger_and_mostly_from_one_of_three_western_cities():
    days, sizes, cities = Days(SITE, HordeSettings(), Random(0)), [], Counter()
    for _ in range(12):
        places = list(days.arrivals(NEVER, walking=0))
        gate_x, gate_z = SITE.cities[days.city]
        strays = [(x, z) for x, z in places if abs(x - gate_x) > 1 or abs(z - gate_z) > 4]
        assert 0 < len(strays) <= len(places) * 0.2
        assert all(SITE.reach in (x, abs(z)) for x, z in strays)
        sizes.append(len(places))
        cities[gate_x, gate_z] += 1
        days.end(0)
    assert all(small < large for small, large in pairwise(sizes))
    assert len(cities) == 3
    assert all(x == -SITE.reach for x, _ in cities)


def test_a_horde_grows_even_if_the_factor_would_round_to_nothing():
    days = Days(SITE, HordeSettings(size=1, growth=1), Random(0))
    days.end(0)
    assert days.size == 2


def test_a_day_ends_when_all_are_killed_or_trapped_and_the_trapped_are_looted():
    field = Field(
        horde={"size": 1, "first_after": 0, "rest": 3}, materials={"chance": 1, "drop": 7}
    )
    field.survivors.clear()
    field.survivor(firearm="pistol")
    field.trap(30, 30)
    field.zombie(30.5, 30.5)
    field.zombie(30.6, 30.5)
    materials = field.stock.materials
    field.wait(10)
    assert (field.days.survived, field.zombies_left, len(field.zombies)) == (0, 1, 3)

    field.until(lambda: field.days.survived)
    assert field.news[-1][1] == DayEnded(trapped=2)
    assert (field.zombies, field.stock.materials) == ({}, materials + 3 * 7)
    assert field.ground.traps[30, 30].room == field.rules.trap.holds

    field.until(lambda: field.zombies)
    assert field.times(DayStarted)[1] - field.times(DayEnded)[0] == to_ticks(3) + 1


def test_those_beyond_the_limit_wait_and_make_the_rest_hit_harder():
    field = Field(horde={"size": 25, "at_once": 10, "first_after": 0, "sets_out_over": 0})
    field.wait(1)
    assert (len(field.zombies), field.zombies_left) == (10, 25)
    field.wall((-20, -36), (-20, -20))
    field.zombie(-20.4, -28.5)
    field.until(lambda: min(field.ground.walls.values()) < field.rules.wall.hits)
    assert min(field.ground.walls.values()) == field.rules.wall.hits - 3


def test_the_swordswoman_brings_a_katana_and_larger_hordes():
    field, plain = Field(), Field()
    her = field.call_swordswoman()
    assert (her.name, her.melee, her.firearm) == ("Michonne", "katana", None)
    assert len({each.place for each in field.survivors}) == len(plain.survivors) + 1
    for _ in range(5):
        assert field.days.size >= plain.days.size * 1.4
        field.days.end(0)
        plain.days.end(0)


@pytest.mark.parametrize("seed", range(3))
def test_doing_nothing_loses_within_a_few_days(seed):
    assert not scripts.play(scripts.idler, seed, most_days=5).survivors


def test_good_building_lasts_much_longer():
    assert scripts.play(scripts.builder, seed=0, most_days=10).days.survived == 10
