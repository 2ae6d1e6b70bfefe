"""What a generated arena has beyond any built-in map. `benchmarks.generated_maps` tries more."""

import math
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from hungergames.config import game
from hungergames.config.game import GameSettings
from hungergames.core.geometry import Face, Vec3
from hungergames.maps.generated import Plan, generated, theme_of
from hungergames.maps.generating.themes import THEMES
from hungergames.maps.map import StateValues
from hungergames.maps.pedestals import plan_for, with_pedestals
from hungergames.maps.spawns import circle
from hungergames.vanilla.blocks import by_id
from tests.maps.walking import BOTTOM, blocks_of, is_in_sight

SEEDS = (0, 1, 2, 3, -6)
every_theme = pytest.mark.parametrize("seed", SEEDS, ids=THEMES)
EYES = 1.62


def settings(size=256, **keys):
    return GameSettings.model_validate({"border": {"start_size": size}, **keys})


def block(arena, position):
    return by_id(arena.state_at(*position))


def starts(arena, count, rules):
    arena = with_pedestals(arena, count, rules)
    places = circle(arena, count, rules.spawn_radius, rules.border.start_size / 2 - 1)
    return arena, [each.position for each in places]


def test_the_seed_or_game_yml_chooses_the_theme():
    assert tuple(THEMES) == game.THEMES == tuple(map(theme_of, SEEDS))
    assert settings(theme="Ruined City").theme == settings(theme="ruined-city").theme
    with pytest.raises(ValueError, match="unknown theme 'dessert'"):
        settings(theme="dessert")
    for theme, ground in (("desert", "sand"), ("snow", "snow_block"), (None, "grass_block")):
        arena = generated(0, 40, plan_for(2, settings(theme=theme)))
        assert block(arena, (12, 64, 15)).name == ground


@every_theme
def test_the_country_is_open_and_as_rich_on_every_side(walked, seed):
    walk = walked(seed)
    assert walk.share_reached > 0.95
    assert walk.share_of_dirt_stairs() < 0.001
    assert walk.longest_detour() < 120
    assert walk.chests_by_quarter().min() > 0.17 * len(walk.outer_chests)
    _, places = starts(walk.arena, 24, settings())
    nearest = [
        min((each - c.floor).horizontal.length for c in walk.outer_chests) for each in places
    ]
    assert max(nearest) - min(nearest) < 8


@every_theme
def test_four_unlike_landmarks_on_cliffs_with_caves_show_from_the_centre(walked, seed):
    walk = walked(seed)
    arena, looks, eyes = walk.arena, set(), Vec3(0.5, 65 + EYES, 8.5)
    landmarks = arena.marks["landmarks"]
    assert len({(each.x > 0, each.z > 0) for each in landmarks}) == len(landmarks) == 4
    for x, y, z in landmarks:
        around = walk.blocks[y - BOTTOM + 20 :, z + 123 : z + 134, x + 123 : x + 134]
        tops = [Vec3(x + c - 4.5, y + a + 20.5, z + b - 4.5) for a, b, c in np.argwhere(around)]
        assert any(is_in_sight(arena, eyes, top) for top in tops[::-5])
        looks.add(frozenset(np.unique(around).tolist()))

        below = (c for c in arena.chests if math.hypot(c.x - x, c.z - z) < 6 and c.y < y - 6)
        [cave] = below
        roof = [block(arena, cave._replace(y=each)).is_full for each in range(cave.y, y)]
        assert sum(roof) >= 3
        assert walk.steps_beside(cave) < abs(x) + abs(z) + 16  # straight in, not round the back
        is_reached = walk.steps[:, z + 108 : z + 149, x + 108 : x + 149] >= 0
        levels = np.where(is_reached.any(0), is_reached.argmax(0), np.nan)
        assert np.nanmax(abs(levels[4:] - levels[:-4])) >= 7
    assert len(looks) == 4


@every_theme
def test_water_has_nowhere_to_flow_and_sand_nowhere_to_fall(built, seed):
    blocks = blocks_of(built("generated", seed, 256), 175)
    is_water = StateValues(lambda state: state.has_water)(blocks) > 0
    is_full = StateValues(lambda state: state.is_full)(blocks) > 0
    falls = StateValues(lambda state: state.name.endswith(("sand", "gravel")))(blocks) > 0
    assert is_water.any()
    for shift, axis in ((1, 0), (1, 1), (-1, 1), (1, 2), (-1, 2)):
        assert np.roll(is_water | is_full, shift, axis)[is_water].all()
    assert is_full[:-1][falls[1:]].all()


def test_the_horn_lies_with_its_mouth_full_of_chests_and_is_fair_from_every_side(walked):
    walk = walked(0)
    arena, places = starts(walk.arena, 24, settings())
    is_horn = StateValues(lambda state: state.name.startswith("yellow_"))(blocks_of(arena, 20))
    ys, zs, xs = np.nonzero(is_horn)
    assert ys.min() + BOTTOM == arena.center.y
    widths = [np.ptp(xs[zs == z]) for z in (zs.max(), zs.max() - 5, zs.min())]
    assert widths[0] > widths[1] > widths[2]

    runs = [walk.runs_from(place) for place in places]
    in_mouth = [chest for chest in runs[0] if math.hypot(chest.x, chest.z) < 7]
    assert len(in_mouth) == 14
    assert all(is_horn[c.y - BOTTOM :, c.z + 20, c.x + 20].any() for c in in_mouth)
    to_first = [min(each.values()) for each in runs]
    to_mouth = [min(each[chest] for chest in in_mouth) for each in runs]
    to_any = [mean(each.values()) for each in runs]
    assert np.ptp(to_first) < 2 and np.ptp(to_mouth) < 6 and np.ptp(to_any) < 3


@pytest.mark.parametrize("count", [1, 2, 3, 7, 24, 28, 29, 60, 100, 200])
def test_each_tribute_has_a_pedestal_on_a_clearing_that_suits_their_number(count):
    rules = settings(200 if count > 60 else 96 if count > 29 else 64)
    bare = generated(count, rules.border.start_size, plan_for(count, rules))
    arena, places = starts(bare, count, rules)
    feet = [each.block.beside(Face.down) for each in places]
    assert {block(arena, each).name for each in feet} == {"chiseled_quartz_block"}
    assert {each.y for each in feet} == {arena.center.y}
    assert not any(block(bare, each).boxes for each in feet)
    radii = [math.hypot(each.x, each.z) for each in feet]
    assert max(radii) - min(radii) < 1.3 and min(radii) > 15
    gaps = [math.dist(*pair) for pair in combinations(feet, 2)]
    assert min(gaps, default=3) >= (3 if count <= 100 else 2)

    ring = max(radii)
    is_solid = StateValues(lambda state: bool(state.boxes))(blocks_of(bare, round(ring) + 20)) > 0
    away = np.hypot(*(np.indices(is_solid.shape[1:]) - round(ring) - 20))
    floor, body = is_solid[64 - BOTTOM], is_solid[65 - BOTTOM : 67 - BOTTOM].any(0)
    assert (floor & ~body)[(away > 12.5) & (away < ring + 3)].all()
    assert body[(away > ring) & (away < ring + 20)].mean() > 0.02


@pytest.mark.parametrize(
    ("size", "radius", "count"), [(8, 2, 2), (8, 2, 20), (32, 6, 4), (32, 13, 4), (160, 70, 9)]
)
def test_pedestals_follow_spawn_radius_and_the_border(size, radius, count):
    rules = settings(size, spawn_radius=radius)
    arena, places = starts(generated(1, size, plan_for(count, rules)), count, rules)
    assert len({each.block for each in places}) == count
    for place in places:
        assert block(arena, place.above(-1).block).name == "chiseled_quartz_block"
        assert not any(block(arena, place.above(up).block).boxes for up in (0, 1))
        assert max(abs(place.block.x), abs(place.block.z)) < size / 2
    assert mean(each.horizontal.length for each in places) == pytest.approx(radius, abs=2.5)


def test_one_arena_serves_many_numbers_of_players():
    assert {plan_for(count, settings()) for count in range(29)} == {Plan()}
    assert len({plan_for(count, settings()) for count in range(101)}) == 8
