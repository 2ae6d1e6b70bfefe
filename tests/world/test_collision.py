from collections import Counter
from math import inf
from random import Random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.core.geometry import BlockPos, Box, Vec3
from hungergames.world import collision
from hungergames.world.fair_play import walls
from hungergames.world.fair_play.survey import Nearby
from tests.world.courses import built_arena, fill
from tests.world.kit import GROUND

CLUTTER = (
    fill("stone", 1, (0, 1), (0, 1))
    | fill("oak_fence[east=true]", 0, 0, -1)
    | fill("oak_stairs", -1, 0, 0)
    | fill("oak_slab[type=top]", 0, 2, 0)
)
SPEEDS = st.floats(-3, 3)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.builds(Vec3, SPEEDS, SPEEDS, SPEEDS), min_size=1, max_size=8))
def test_a_slide_ends_outside_every_block_by_a_way_that_fair_play_allows(motions):
    player = built_arena(CLUTTER).player()
    for motion in motions:
        end = player.position + collision.slide(player.level, player.box, motion)
        assert not walls.block_the_way(player, Nearby(player.level, player.position, end))
        player.position = end
        assert collision.is_free(player.level, player.box)


def test_a_survey_by_pattern_finds_what_one_block_by_block_does():
    random = Random(1)
    kinds = "stone", "oak_slab", "oak_fence", "water", "ice", "ladder", "farmland", "short_grass"
    places = fill("", (-4, 4), (-1, 2), (-4, 4))  # across the borders of chunks and sections
    level = built_arena({at: random.choice(kinds) for at in places if random.random() < 0.15}).level
    found = Counter()
    for _ in range(400):
        height = GROUND + random.choice([0, 0, 0.5, 1, random.uniform(0, 3)])
        end = Vec3(random.uniform(-4, 4), height, random.uniform(-4, 4))
        start = end + Vec3(*(random.uniform(-0.5, 0.5) for _ in "xyz"))
        quick = Nearby(level, start, end, since=level.now + 1)
        with patch.object(level.edits, "any_since", return_value=True):
            level.edits.history[99, 0, 99] = ((0, 0),)
            slow = Nearby(level, start, end, since=level.now + 1)
        assert slow.top == inf
        assert all(box[4] <= quick.top for box in slow.walls)
        facts = [
            (set(e.walls), set(e.vague), e.lift, e.friction, e.is_plain, e.has_floor(False))
            for e in (quick, slow)
        ]
        assert facts[0] == facts[1]
        found[quick.is_plain, quick.has_floor(False)] += 1
    assert len(found) == 4


def test_a_fence_is_half_a_block_taller_than_it_looks():
    level = built_arena(fill("oak_fence", 0, 0, 0)).level
    box = Box.standing_at(Vec3(0.5, GROUND + 3, 0.5), 0.6, 1.8)
    assert collision.slide(level, box, Vec3(0.0, -3.0, 0.0)).y == -1.5


def test_a_ray_passes_over_a_slab_and_stops_at_the_wall():
    level = built_arena(fill("oak_slab", 0, 0, 1) | fill("stone", 0, 0, 4)).level
    hit = collision.cast(level, Vec3(0.5, GROUND + 0.75, 0.0), Vec3(0.5, GROUND + 0.75, 8.0))
    assert hit == (BlockPos(0, GROUND, 4), Vec3(0.5, GROUND + 0.75, 4.0))
