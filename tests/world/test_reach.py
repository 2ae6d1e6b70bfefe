import pytest

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.world import reach
from tests.world.courses import built_arena, fill
from tests.world.kit import GROUND, Arena

CHEST = BlockPos(0, GROUND, 3)


def wall(state, heights=(0, 3)):
    return fill(state, (-3, 3), heights, 1)


def can_hit(built, x=0.5):
    arena = built_arena(built)
    return reach.reaches_entity(arena.player(x, 0.5), arena.player(x, 2.9))


@pytest.mark.parametrize(("gap", "reaches"), [(0.0, True), (3.0, True), (3.49, True), (3.6, False)])
def test_a_hit_reaches_vanillas_three_blocks_and_half_a_block_more(gap, reaches):
    arena = Arena()
    assert reach.reaches_entity(arena.player(0.5, 0), arena.player(0.5, gap + 0.3)) == reaches


@pytest.mark.parametrize(
    ("latency", "ticks", "reaches"),
    [(0, 11, True), (300, 16, True), (0, 16, False), (9999, 25, False)],
)
def test_a_runner_is_hit_where_the_attacker_saw_them(latency, ticks, reaches):
    arena = Arena()
    attacker, runner = arena.player(0.5, 0), arena.player(0.5, 3.3)
    attacker.latency_ms = latency
    for _ in range(ticks):
        arena.tick()
        runner.position += Vec3(0.0, 0.0, 0.36)
    assert reach.reaches_entity(attacker, runner) == reaches


@pytest.mark.parametrize("state", ["stone", "glass", "glass_pane[east=true,west=true]", "oak_door"])
@pytest.mark.parametrize("x", [0.5, 1.0], ids=["mid-block", "along a seam"])
def test_no_hit_goes_through_a_wall(state, x):
    assert not can_hit(wall(state), x)


@pytest.mark.parametrize(
    "built",
    [
        wall("stone", 0),
        wall("stone", (1, 3)),
        wall("stone") | fill("air", 0, 1, 1),
        wall("stone") | fill("oak_slab", 0, 1, 1),
        wall("stone", (2, 3)) | wall("cobblestone_wall[east=low,west=low]", 0),
        wall("cobweb"),
        wall("bamboo"),
    ],
    ids=["over", "under", "a window", "a slit", "over a low wall", "cobwebs", "bamboo"],
)
def test_a_hit_goes_wherever_the_crosshair_does(built):
    assert can_hit(built)


def test_a_flood_of_hits_at_a_wall_is_refused_unexamined_until_the_next_tick():
    arena = built_arena(wall("stone"))
    player, hidden, seen = arena.player(), arena.player(0.5, 2.9), arena.player(0.5, -1)
    assert not any(reach.reaches_entity(player, each) for each in [hidden] * 3 + [seen])
    arena.tick()
    assert reach.reaches_entity(player, seen)


def test_a_wall_that_the_attacker_has_not_seen_yet_is_no_cover():
    arena = Arena()
    for position, state in wall("stone").items():
        arena.put(*position, state)
    assert reach.reaches_entity(arena.player(), arena.player(0.5, 2.9))


@pytest.mark.parametrize(("z", "reaches"), [(0.5, True), (-2.4, True), (-2.6, False)])
def test_a_chest_opens_from_vanillas_distance(z, reaches):
    arena = built_arena({CHEST: "chest"})
    assert reach.reaches_block(arena.player(0.5, z), CHEST) == reaches


@pytest.mark.parametrize(
    ("built", "reaches"),
    [
        (wall("stone"), False),
        (fill("stone", (-1, 1), (0, 1), (2, 4)), False),
        (fill("stone", (-1, 1), 0, (2, 4)), True),
        (wall("stone") | fill("air", 0, 1, 1), True),
    ],
    ids=["behind a wall", "buried", "sunk in a step", "through a window"],
)
def test_a_chest_must_be_in_sight(built, reaches):
    arena = built_arena(built | {CHEST: "chest"})
    assert reach.reaches_block(arena.player(), CHEST) == reaches
