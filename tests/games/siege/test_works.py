"""Walls and traps."""

import pytest

from hungergames.api import Vec3
from hungergames.games.siege import orders
from hungergames.games.siege.battle import WallHit
from hungergames.games.siege.site import Construction
from tests.games.siege.kit import Field


@pytest.mark.parametrize(
    ("end", "cells"),
    [
        ((-7, 11), {(x, 10) for x in range(-10, -6)}),
        ((-9, 7), {(-10, z) for z in range(7, 11)}),
        ((-4000, 10), {(x, 10) for x in range(-36, -9)}),
    ],
)
def test_a_wall_goes_straight_along_either_axis_and_costs_materials(end, cells):
    field = Field(wall={"cost": 2})
    field.wall((-10, 10), end)
    assert set(field.ground.walls) == cells
    assert field.stock.materials == 60 - 2 * len(cells)


def test_what_is_too_dear_is_not_built():
    field = Field(materials={"start": 3})
    for plan in (orders.wall(field, (5, 5), (5, 8)), orders.trap(field, (-9, 0))):
        assert (plan.carry_out, plan.hint.key) == (None, "siege.hint.too_dear")
    field.wall((5, 5), (5, 7))
    assert field.stock.materials == 0


def test_a_wall_leaves_out_people_traps_and_cottages_and_charges_for_the_rest():
    field = Field().cleared()
    field.trap(8, 3)
    field.survivor(4.5, 3.5)
    field.zombie(12.5, 3.5)
    materials = field.stock.materials
    field.wall((3, 3), (20, 3))
    assert sorted(x for x, _ in field.ground.walls) == [3, 5, 6, 10, 11, 13, 14, 20]
    assert materials - field.stock.materials == 8


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_walls_built_on_one_another_take_more_hits_and_turn_red_before_they_break(layers):
    field = Field(wall={"hits": 4}, zombies={"speed": 0.1, "attack_interval": 0.1}).cleared()
    field.bait()
    for _ in range(layers):
        field.wall((-3, 0), (-3, 0))
    field.zombie(-3.301)
    looks = dict.fromkeys(construction for _, construction in field.ground.changes())
    while field.ground.walls and field.now < 100:
        field.wait(0.05)
        looks |= dict.fromkeys(construction for _, construction in field.ground.changes())
    assert len(field.times(WallHit)) == 4 * layers
    assert list(looks) == [
        *map(Construction, range(layers, 0, -1)),
        Construction(1, is_weak=True),
        Construction(),
    ]


def test_a_wall_at_full_strength_takes_no_more_materials():
    field = Field()
    for _ in range(3):
        field.wall((5, 5), (5, 5))
    assert orders.wall(field, (5, 5), (5, 5)).carry_out is None


def test_a_pen_keeps_bites_out_until_it_is_broken():
    field = Field().cleared()
    field.bait()
    field.pen()
    for z in range(-4, 5):
        field.zombie(-5, z)
    field.until(lambda: len(field.ground.walls) < 8)
    assert field.survivors
    field.until(lambda: not field.survivors)


def test_traps_cost_materials_and_overlap_neither_traps_nor_walls():
    field = Field()
    field.trap(-9, 0)
    field.wall((-20, 0), (-20, 0))
    assert field.stock.materials == 60 - 15 - 1
    assert orders.trap(field, (-7, 2)).hint.key == "siege.hint.overlap"
    assert all(orders.trap(field, cell).carry_out is None for cell in ((-7, 2), (-19, 1), (36, 0)))
    assert orders.trap(field, (-6, 0)).carry_out


def test_a_trap_holds_a_fixed_number_and_then_lets_zombies_pass():
    field = Field(trap={"holds": 2}).cleared()
    field.bait()
    field.trap(-4, 0)
    for x in (-6, -8, -10):
        field.zombie(x)
    field.until(lambda: field.horde.rows["is_trapped"].sum() == 2)
    held = field.horde.places[:2].tolist()
    field.until(lambda: not field.survivors)
    assert field.horde.rows["is_trapped"].tolist() == [True, True, False, False]
    assert field.horde.places[:2].tolist() == held
    assert dict(field.ground.changes())[-4, 0] == Construction(is_trap=True, is_full=True)


@pytest.mark.parametrize("holds_one", [False, True])
def test_survivors_cross_a_trap_unharmed_but_a_trapped_zombie_still_bites(holds_one):
    field = Field().cleared()
    survivor = field.survivor()
    field.trap(-5, 0)
    if holds_one:
        field.zombie(-4.5, is_trapped=True)
    orders.move(field, [survivor], (-10, 0)).carry_out()
    field.wait(4)
    assert [each.place for each in field.survivors] == ([] if holds_one else [(-9.5, 0.5)])


def test_the_aim_lands_on_a_wall_before_the_ground_behind_it():
    field, eyes = Field(), Vec3(20.5, 70.0, 0.5)
    gaze = (Vec3(-10.0, 64.0, 0.5) - eyes).unit()
    assert field.ground.aimed_at(eyes, gaze) in ((-10, 0), (-11, 0))
    field.wall((-7, 0), (-7, 0))
    assert field.ground.aimed_at(eyes, gaze) == (-7, 0)
    assert field.ground.aimed_at(eyes, Vec3(-1.0, 0.0, 0.0)) is None


@pytest.mark.parametrize(
    ("horde", "zombies", "hits"), [(30_000, 1, 10), (12, 12, 10), (600, 1, 2)], ids=str
)
def test_a_wall_is_red_for_a_second_however_hard_it_is_hit(horde, zombies, hits):
    field = Field(wall={"hits": hits}, zombies={"speed": 0.1}).cleared()
    field.days.size = horde
    field.bait()
    field.wall((-3, 0), (-3, 0))
    for _ in range(zombies):
        field.zombie(-3.301)
    shown_at = {}
    while field.ground.walls and field.now < 100:
        field.wait(0.05)
        for _, construction in field.ground.changes():
            shown_at.setdefault(construction, field.now)
    assert shown_at[Construction()] - shown_at[Construction(1, is_weak=True)] == 20
