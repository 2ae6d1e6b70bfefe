import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.games.siege import orders
from hungergames.games.siege.battle import Bitten, WallHit
from hungergames.games.siege.ground import cell_at, cells_under
from hungergames.games.siege.settlement import SITE
from tests.games.siege.kit import Field


def test_a_zombie_walks_at_the_nearest_survivor():
    field = Field().cleared()
    far, near = field.bait(-20.5, -9.5), field.bait(-20.5, 6.5)
    field.zombie(-25.5)
    field.until(lambda: field.times(Bitten))
    assert field.survivors == [far]
    assert field.news[-1][1].survivor is near


def test_zombies_walk_more_precisely_the_closer_they_are():
    def mean_error(distance):
        errors = []
        for seed in range(40):
            field = Field(seed).cleared()
            field.bait()
            id = field.zombie(0.5 - distance)
            field.wait(0.2)
            x, z = field.zombies[id]
            errors.append(abs(math.degrees(math.atan2(z - 0.5, x - 0.5 + distance))))
        return np.mean(errors)

    near, middle, far = map(mean_error, (4, 15, 45))
    assert near < 5 < middle < 20 < far < 45


def test_a_tight_pack_spreads_out():
    field = Field().cleared()
    field.bait()
    for index in range(12):
        field.zombie(-12 + index % 3 * 0.1, index // 3 * 0.1)
    field.wait(3)
    assert min(math.dist(*pair) for pair in combinations(field.zombies.values(), 2)) > 0.7


def test_at_a_wall_they_hit_it_and_sidestep_even_the_long_way():
    sides = set()
    for seed in range(10):
        field = Field(seed).cleared()
        field.bait()
        field.wall((-3, -20), (-3, 3))
        id = field.zombie(-3.4)
        field.wait(1.5)
        x, z = field.zombies[id]
        assert x < -3 and len(field.times(WallHit)) == 2
        sides.add(round(z - 0.5))
    assert min(sides) <= -1 and max(sides) >= 1


@pytest.mark.parametrize("seed", range(5))
def test_a_cottage_does_not_hold_a_zombie_up_for_good(seed):
    field = Field(seed).cleared()
    field.bait(14.5, 3.5)
    field.zombie(22.5, 3.5)
    field.until(lambda: not field.survivors, seconds=60)


cells = st.tuples(st.integers(-6, 6), st.integers(-6, 6))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(cells, cells), max_size=12), cells, st.integers(0, 99))
def test_nobody_is_ever_inside_a_wall_or_a_house(walls, goal, seed):
    field = Field(seed, zombies={"speed": 10}, survivors={"speed": 10})
    for index in range(40):
        field.zombie(22 * math.cos(index), 22 * math.sin(index))
    for tick in range(120):
        if walls and tick % 5 == 0 and (plan := orders.wall(field, *walls.pop())).carry_out:
            plan.carry_out()
        if tick % 20 == 3 and (plan := orders.move(field, field.survivors, goal)).carry_out:
            plan.carry_out()
        field.wait(0.05)
        bodies = cells_under(field.horde.places) | cells_under(field.survivor_places)
        assert not bodies & (field.ground.walls.keys() | SITE.obstacles)


def test_neither_feet_nor_bites_pass_between_walls_that_touch_at_a_corner():
    field = Field(wall={"hits": 10_000}, zombies={"speed": 10}).cleared()
    survivor = field.bait(0.31, 0.31)
    for cell in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        field.wall(cell, cell)
    field.zombie(-0.31, -0.31)
    for index in range(30):
        field.zombie(4 * math.cos(index), 4 * math.sin(index))
    field.wait(10)
    assert field.survivors == [survivor]
    assert (0, 0) not in map(cell_at, field.zombies.values())


def test_a_bitten_survivor_rises_as_a_zombie_and_their_weapons_are_lost():
    field = Field().cleared()
    victim, other = field.bait(), field.bait(30.5, 30.5)
    victim.firearm, victim.melee = "rifle", "axe"
    biter = field.zombie(-0.4)
    field.wait(0.05)
    assert field.survivors == [other]
    assert [place for id, place in field.zombies.items() if id != biter] == [[0.5, 0.5]]
    assert field.stock.spare["rifle"] == field.stock.spare["axe"] == 0


def test_one_bite_does_not_run_through_a_group_at_once():
    field = Field().cleared()
    field.bait(), field.bait(0.5, 1.0), field.bait(0.5, 0.0)
    field.zombie(0.0)
    field.wait(0.9)
    assert len(field.survivors) == 2


def test_the_dead_drop_weapons_bullets_and_materials_at_random_into_the_stock():
    stock = Field().cleared().stock
    stock.materials, gains = 0, []
    stock.bullets.clear()
    for _ in range(1000):
        before = stock.materials
        stock.loot()
        gains.append(stock.materials - before)
    assert set(gains) == {0, 1, 2} and 650 < stock.materials < 850
    assert set(+stock.bullets) == {"pistol", "rifle", "machine_gun"}
    assert set(+stock.spare) == {"pistol", "rifle", "machine_gun", "axe", "spear"}
