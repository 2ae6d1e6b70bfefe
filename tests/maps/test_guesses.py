"""The centre, border and pedestals that an import finds, on each kind of map."""

import itertools
import math
from random import Random

import numpy as np
import pytest

from hungergames.app.checks import check_maps
from hungergames.core.geometry import Vec3
from hungergames.maps import library
from hungergames.maps.spawns import circle, ground_near
from hungergames.plugins.loading import load
from tests.maps.building import Plot, island_over_a_plain, ring


def plain_with_an_arena():
    plot = Plot(0, 256).superflat()
    return plot.put("chest", *ring(45, 4, 45, 4, 8), *ring(45, 4, 45, 30, 6))


def walled(radius, width=160):
    plot = Plot(-width // 2, width).superflat()
    distance = np.hypot(plot.x, plot.z)
    return plot.fill(4, 30, "glass", (distance > radius) & (distance < radius + 2))


def blocks_of(places):
    return sorted(tuple(place.above(0.74).block) for place in places)


def test_an_arena_in_a_corner_of_an_explored_plain():
    found = plain_with_an_arena().guesses()
    assert (found.center, found.border_size, found.pedestals) == ((45, 4, 45), 78, ())
    assert (found.center_basis.sureness, found.border_basis.sureness) == ("likely", "likely")


def test_without_a_cornucopia_the_centre_is_amid_the_chests_and_unsure():
    found = Plot(0, 256).superflat().put("chest", *ring(60, 4, 70, 40, 8)).guesses()
    assert (found.center, found.border_size) == ((60, 4, 70), 98)
    assert found.center_basis.sureness == "unsure"


def test_a_village_far_off_moves_neither_the_centre_nor_the_border():
    village = [(230 + x, 4, 220 + z) for x in (0, 9) for z in (0, 9)]
    found = plain_with_an_arena().put("chest", *village).guesses()
    assert (found.center, found.border_size) == ((45, 4, 45), 78)


def test_a_sealed_store_room_is_no_cornucopia():
    plot = walled(60).put("chest", *ring(0, 4, 0, 45, 14), *ring(-9, 4, 0, 22, 6))
    plot.fill(4, 8, "bricks", plot.square(20, 0, 6)).fill(4, 7, "air", plot.square(20, 0, 5))
    found = plot.put("chest", *ring(20, 4, 0, 2, 8)).guesses()
    assert (found.center, found.border_size) == ((0, 4, 0), 122)


@pytest.mark.parametrize("height", [8, 15, 40])
def test_the_plain_under_an_island_is_not_part_of_it(height):
    plot = Plot(-64, 128).superflat()
    plot.fill(height + 2, height + 3, "stone", plot.square(10, 0, 19))
    found = plot.put("chest", *ring(10, height + 4, 0, 3, 8), (-50, 4, 50)).guesses()
    assert (found.center, found.border_size) == ((10, height + 4, 0), 40)


def test_drops_and_spawns_stay_on_the_island_in_a_wider_border(data):
    island_over_a_plain().save(data, border_size=180)
    map, random = library.build("arena", 0, 256, data), Random(1)
    points = [Vec3(random.uniform(-80, 80), 44, random.uniform(-80, 80)) for _ in range(40)]
    drops = {ground_near(map, point, 89) for point in points}
    assert len(drops) > 20
    assert {place.y for place in drops | {at.position for at in circle(map, 60, 30, 89)}} == {44}


def test_a_wall_bounds_the_border_though_its_chests_are_all_in_the_middle():
    found = walled(60).put("chest", *ring(0, 4, 0, 3, 8), (75, 4, 0)).guesses()
    assert (found.center, found.border_size) == ((0, 4, 0), 122)
    assert found.border_basis.sureness == "sure"


@pytest.mark.parametrize(
    ("way", "is_passable"),
    [("ladder", True), ("water", True), ("vine", True), ("air", False), ("lava", False)],
)
def test_a_high_terrace_counts_if_there_is_a_way_up(way, is_passable):
    plot = Plot(-64, 128)
    plot.fill(9, 9, "stone", plot.square(0, 0, 14))
    plot.fill(9, 19, "stone", plot.square(28, 0, 13))
    plot.put(way, *((14, y, 0) for y in range(10, 20))).put("chest", *ring(0, 10, 0, 3, 8))
    assert plot.guesses().border_size == (84 if is_passable else 30)


def test_a_cave_under_the_wall_does_not_widen_the_border():
    plot = Plot(-80, 160).fill(0, 29, "stone")
    plot.fill(30, 50, "barrier", plot.square(0, 0, 31) & ~plot.square(0, 0, 30))
    for step in range(70):
        plot.fill(max(29 - step, 5), max(29 - step, 5) + 2, "air", plot.square(6 + step, 9, 0))
    assert plot.put("chest", *ring(0, 30, 0, 3, 8), (74, 5, 9)).guesses().border_size == 62


@pytest.mark.parametrize(
    ("layers", "sureness"),
    [
        ({3: "redstone_lamp", 4: "stone_pressure_plate"}, "sure"),
        ({4: "oak_pressure_plate"}, "sure"),
        ({3: "gold_block"}, "sure"),
        ({3: "air", 2: "piston[facing=up]"}, "sure"),
        ({4: "stone_bricks"}, "likely"),
        ({4: "smooth_stone_slab"}, "likely"),
        ({4: "red_carpet"}, "likely"),
    ],
    ids=lambda each: "-".join(each.values()) if isinstance(each, dict) else "",
)
def test_the_usual_kinds_of_pedestal(layers, sureness):
    plot, random = walled(44, 96).put("chest", *ring(9, 4, -6, 3, 6)), Random(2)
    strays = [(x, 0, random.choice((-36, 30))) for x in range(-20, 20, 9)]
    for y, block in layers.items():
        plot.put(block, *((x, y, z) for x, _, z in [*ring(9, 0, -6, 18, 24), *strays]))
    found = plot.guesses()
    assert sorted((x, z) for x, _, z in blocks_of(found.pedestals)) == sorted(
        (x, z) for x, _, z in ring(9, 0, -6, 18, 24)
    )
    assert (found.center[::2], found.pedestals_basis.sureness) == ((9, -6), sureness)


@pytest.mark.parametrize(
    "places",
    [
        ring(5, 4, 5, 20, 13),
        ring(5, 4, 5, 12, 6),
        ring(5, 4, 5, 30, 48),
        ring(5, 4, 5, 20, 24)[1:],
        [
            (5 + x, 4, 5 + z)
            for x in range(-12, 13, 4)
            for z in range(-12, 13, 4)
            if 12 in (abs(x), abs(z))
        ],
    ],
    ids=["odd", "few", "many", "one missing", "square"],
)
def test_rings_of_plates_with_no_chests_in_them(places):
    found = walled(44, 96).put("stone_pressure_plate", *places).guesses()
    assert (blocks_of(found.pedestals), found.center) == (sorted(places), (5, 4, 5))


def test_a_wide_pad_of_any_colour_is_one_pedestal():
    plot, places = walled(44, 96).put("chest", *ring(0, 4, 0, 3, 6)), ring(0, 5, 0, 20, 12)
    for (x, _, z), color in zip(places, itertools.cycle(["red", "lime", "light_blue"])):
        plot.fill(4, 4, f"{color}_wool", plot.square(x, z, 1))
    assert blocks_of(plot.guesses().pedestals) == sorted(places)


def test_lamp_posts_and_scattered_stones_are_no_pedestals():
    plot, random = walled(44, 96).put("chest", *ring(0, 4, 0, 3, 6)), Random(3)
    for x, _, z in ring(0, 4, 0, 14, 12):
        plot.fill(4, 10, "oak_fence", plot.square(x, z, 0)).put("glowstone", (x, 11, z))
    plot.put(
        "cobblestone", *((random.randint(-30, 30), 3, random.randint(-30, 30)) for _ in range(150))
    )
    assert plot.guesses().pedestals == ()


@pytest.mark.parametrize("middle_is_sealed", [False, True])
def test_a_ring_of_islands_gets_a_pedestal_under_each_cage(middle_is_sealed):
    plot, islands = Plot(-48, 96), ring(0, 30, 0, 36, 8)
    plot.fill(27, 35 if middle_is_sealed else 29, "bricks", plot.square(0, 0, 11))
    plot.fill(30, 33, "air", plot.square(0, 0, 10)).put("chest", *ring(0, 30, 0, 3, 8))
    for x, y, z in islands:
        plot.fill(27, 29, "dirt", plot.square(x, z, 3)).put("chest", (x + 3, y, z), (x - 3, y, z))
        plot.fill(36, 40, "glass", plot.square(x, z, 1)).fill(37, 39, "air", plot.square(x, z, 0))
    found = plot.guesses()
    assert (blocks_of(found.pedestals), found.center) == (sorted(islands), (0, 30, 0))
    assert found.border_size == 88


@pytest.mark.parametrize("extras", [1, 2, 12, 24, 70])
def test_extra_players_join_the_ring_and_none_is_nearer_the_centre(data, extras):
    plates = ring(0, 4, 0, 18, 24)
    walled(44, 96).put("stone_pressure_plate", *plates).save(data)
    map = library.load("arena", 0, 256, data)
    places = [each.position for each in circle(map, 24 + extras, 8, 44)]
    assert set(plates) < {place.block for place in places}
    assert min(place.distance(map.center.floor) for place in places) > 17
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) >= 2
    if extras > 1:
        assert np.mean(places, 0) == pytest.approx(map.center.floor, abs=1)


def test_where_the_pedestals_stand_in_a_moat_an_extra_player_starts_outside_it(data):
    plot, plates = walled(44, 96), ring(0, 4, 0, 18, 24)
    plot.fill(2, 3, "water", abs(np.hypot(plot.x, plot.z) - 19) < 3)
    plot.put("stone", *((x, 3, z) for x, _, z in plates)).put("stone_pressure_plate", *plates)
    plot.save(data)
    places = circle(library.load("arena", 0, 256, data), 25, 8, 44)
    assert min(place.position.distance(Vec3(0.5, 4, 0.5)) for place in places) > 17


@pytest.mark.parametrize(
    ("plot", "guessed", "written", "error"),
    [
        (plain_with_an_arena, {}, "", None),
        (plain_with_an_arena, {"center": (100, 4, 100)}, "", "29 blocks outside the area that has"),
        (plain_with_an_arena, {}, "center: [100, 4, 100]\nborder_size: 200", None),
        (plain_with_an_arena, {}, "center: [128, 4, 128]\nborder_size: 256", "57 blocks outside"),
        (island_over_a_plain, {"border_size": 202}, "", "can reach only 40; set `border_size: 40`"),
        (island_over_a_plain, {}, "border_size: 202", None),
        (island_over_a_plain, {}, "center: [0, 70, 0]", "no ground near the centre"),
    ],
)
def test_check_fails_what_would_spoil_a_round(tmp_path, data, plot, guessed, written, error):
    if "center" in guessed:
        guessed = {"center": Vec3(*guessed["center"]).block}
    plot().save(data, **guessed)
    if written:
        (data / "maps/arena/map.yml").write_text(written)
    (tmp_path / "game.yml").write_text("maps: [arena]")
    (tmp_path / "server.yml").write_text("max_players: 8")
    found = check_maps(load(tmp_path, ["arena"]), data)
    assert [error in each for each in found.errors[:1]] == [True] if error else found.errors == []
    assert bool(found.errors or found.warnings) == bool(guessed or written)
