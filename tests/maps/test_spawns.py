import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.core.geometry import BlockPos, Location, Vec3, direction
from hungergames.maps.canvas import Canvas
from hungergames.maps.map import Map
from hungergames.maps.spawns import NoRoom, circle
from hungergames.vanilla.blocks import by_id, state

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
counts = st.integers(2, 200)


def drawn(draw, center=(0, 64, 0)):
    canvas, center = Canvas(64, 48, 80), BlockPos(*center)
    draw(canvas)
    return Map("drawn", canvas.chunks(lambda _: "plains"), center, Location(center.floor))


def least_gap(places):
    points = np.array([complex(place.position.x, place.position.z) for place in places])
    return abs(points - points[:, None])[np.triu_indices(len(points), 1)].min()


def assert_safe(arena, places, count, limit):
    assert len({(place.position.block.x, place.position.block.z) for place in places}) == count
    assert least_gap(places) >= 1 - 1e-9
    for position, yaw, _ in places:
        inward = (arena.center.floor - position).horizontal
        assert max(abs(inward.x), abs(inward.z)) <= limit + 1e-9
        assert direction(yaw).dot(inward) == pytest.approx(inward.length)
        for corner in (position + Vec3(x, 0, z) for x in (-0.29, 0.29) for z in (-0.29, 0.29)):
            floor, *body = (
                by_id(arena.state_at(*corner.above(y).block)) for y in (-0.01, 0.99, 1.7)
            )
            assert floor.is_full or floor.name.endswith(("_slab", "_carpet", "_trapdoor", "_path"))
            assert not floor.name.endswith(("leaves", "magma_block"))
            assert not any(b.boxes or b.has_water or b.name in ("lava", "cobweb") for b in body)


@seeded
@given(counts, st.floats(8, 60), st.floats(40, 127))
def test_level_ground_gives_an_even_circle(built, count, radius, limit):
    arena = built("flat", 0, 256)
    places = circle(arena, count, radius, limit)
    assert_safe(arena, places, count, limit)
    expected = min(limit, max(radius, 1.5 / math.sin(math.pi / count)))
    gap = 2 * expected * math.sin(math.pi / count)
    if gap > math.sqrt(2):  # any closer, and two may fall on one block
        assert least_gap(places) == pytest.approx(gap)
        for place in places:
            assert place.position.distance(arena.center.floor) == pytest.approx(expected)


@seeded
@given(st.sampled_from([1, 2, -3]), counts, st.floats(0, 130))
def test_generated_arenas_are_safe_and_roomy(built, seed, count, radius):
    arena = built("generated", seed, 256)
    places = circle(arena, count, radius, 126)
    assert_safe(arena, places, count, 126)
    assert least_gap(places) >= 3 - 1e-9


@seeded
@given(st.integers(0, 1000), counts, st.floats(0, 70), st.floats(25, 50))
def test_hazards_and_holes_are_avoided(seed, count, radius, limit):
    def draw(canvas):
        patches = np.random.default_rng(seed).integers(0, 12, (32, 32)).repeat(4, 0).repeat(4, 1)
        canvas.layer(63)[:] = state("stone").id
        floors = [(63, name) for name in ("air", "water", "lava", "magma_block", "oak_leaves")]
        for index, (y, name) in enumerate([*floors, (64, "chest"), (64, "cobweb"), (65, "ladder")]):
            canvas.layer(y)[patches == index] = state(name).id

    arena = drawn(draw, center=(-7, 64, 11))
    assert_safe(arena, circle(arena, count, radius, limit), count, limit)


def test_players_stand_on_the_floor_under_a_roof_and_above_a_cave():
    def draw(canvas):
        for y, name in ((50, "stone"), (63, "stone_slab"), (70, "glass")):
            canvas.layer(y)[:] = state(name).id

    assert {place.position.y for place in circle(drawn(draw), 12, 16, 60)} == {63.5}


def test_ground_far_outside_the_circle_is_found():
    def draw(canvas):
        canvas.layer(63)[np.hypot(*canvas.coordinates()) > 55] = state("stone").id

    places = circle(drawn(draw), 10, 5, 60)
    assert_safe(drawn(draw), places, 10, 60)
    assert least_gap(places) >= 3


def test_a_small_border_is_filled_block_by_block_before_giving_up(built):
    arena = built("flat", 0, 8)
    assert_safe(arena, circle(arena, 25, 16, 3), 25, 3)
    with pytest.raises(NoRoom, match="flat has no safe ground for 50 players within 3 blocks"):
        circle(arena, 50, 16, 3)


@pytest.mark.parametrize(("count", "limit"), [(2000, 31), (200, 15.6), (200, 36), (49, 3.9)])
def test_more_than_fit_the_circle_do_not_stand_in_each_other(count, limit):
    arena = drawn(lambda canvas: canvas.layer(63).fill(state("stone").id))
    assert_safe(arena, circle(arena, count, 16, limit), count, limit)


def test_nobody_starts_in_a_cave_or_on_a_roof_but_hills_will_do():
    def draw(canvas):
        x, z = np.broadcast_arrays(*canvas.coordinates())
        for y in range(48, 80):
            canvas.layer(y)[y < np.clip(64 + x, 64, 74)] = state("stone").id
            canvas.layer(y)[(y < 72) & (x < -10) & (abs(z) < 8)] = state("bricks").id
        for y in (64, 65):
            canvas.layer(y)[x > 12] = state("air").id
        canvas.layer(63)[(z > 10) & (x < 0)] = state("water").id
        for y in (52, 53):
            canvas.layer(y)[:] = state("air").id

    assert {place.position.y for place in circle(drawn(draw), 4, 16, 60)} == {64, 74}
    places = circle(drawn(draw), 24, 16, 60)
    assert all(y == np.clip(64 + math.floor(x), 64, 74) for (x, y, _), _, _ in places)


def test_an_underground_arena_is_no_cave():
    def draw(canvas):
        for y in (63, *range(68, 76)):
            canvas.layer(y)[:] = state("stone").id
        for y in (66, 67):
            canvas.layer(y)[np.hypot(*canvas.coordinates()) > 5] = state("stone").id

    assert {place.position.y for place in circle(drawn(draw), 12, 16, 60)} == {64}


@pytest.mark.parametrize("count", [2, 3, 60, 200])
def test_floating_islands_hold_everyone(count):
    def draw(canvas):
        x, z = canvas.coordinates()
        for index in range(9):
            middle = 40 * math.cos(index * 0.7), 40 * math.sin(index * 0.7)
            island = np.hypot(x - middle[0], z - middle[1]) < 5
            canvas.layer(52 + 3 * index)[island] = state("grass_block").id

    assert_safe(drawn(draw), circle(drawn(draw), count, 16, 60), count, 60)
