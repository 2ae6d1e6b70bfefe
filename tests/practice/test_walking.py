import pytest

from hungergames.core.geometry import Vec3
from hungergames.world.navigation import paths
from hungergames.world.navigation.paths import Pathfinder
from tests.practice.kit import GROUND, Field

BEYOND = Vec3(0.5, GROUND, 10.5)
HEAD = GROUND + 1


def corridor():
    """The only way to BEYOND is along x = 0."""
    field = Field()
    field.fill((-1, 1), (GROUND - 8, GROUND + 9), (-1, 12), "stone")
    field.fill(0, (GROUND, GROUND + 9), (0, 11), "air")
    return field


def crosses(field, goal=BEYOND, **start):
    body = field.body(**start)
    has_arrived, trail = field.walk(body, goal)
    assert has_arrived
    assert body.player.position.distance(goal) < 1.1
    assert body.player.fight.hurt_at < 0
    return trail


def test_goes_round_a_wall():
    field = Field()
    field.fill((-6, 4), (GROUND, HEAD), 5, "stone")
    assert max(each.x for each in crosses(field)) > 5


@pytest.mark.parametrize(
    "obstacle", ["stone", "oak_slab", "oak_stairs[facing=south]", "chest", "cobweb", "red_carpet"]
)
def test_gets_over_or_through(obstacle):
    field = corridor()
    field.put(0, GROUND, 5, obstacle)
    crosses(field)


@pytest.mark.parametrize("facing", ["north", "south"])
def test_opens_a_door(facing):
    field = corridor()
    field.put(0, GROUND, 5, f"oak_door[half=lower,facing={facing}]")
    field.put(0, HEAD, 5, f"oak_door[half=upper,facing={facing}]")
    crosses(field)


def test_opens_a_gate():
    field = corridor()
    field.put(0, GROUND, 5, "oak_fence_gate")
    crosses(field)


def test_swims_across_deep_water_and_climbs_out():
    field = corridor()
    field.fill(0, (GROUND - 6, GROUND - 1), (2, 8), "water")
    assert min(each.y for each in crosses(field)) < GROUND - 0.3


def test_comes_up_from_the_bottom_of_a_pool():
    field = corridor()
    field.fill(0, (GROUND - 6, GROUND - 1), (2, 8), "water")
    crosses(field, z=4.5, y=GROUND - 6)


@pytest.mark.parametrize("goes_up", [True, False])
def test_takes_a_ladder(goes_up):
    field = corridor()
    field.fill(0, (GROUND, GROUND + 6), (6, 11), "stone")
    field.fill(0, (GROUND, GROUND + 6), 5, "ladder[facing=north]")
    if goes_up:
        crosses(field, BEYOND.above(7))
    else:
        crosses(field, Vec3(0.5, GROUND, 0.5), z=10.5, y=GROUND + 7)


@pytest.mark.parametrize(
    ("ys", "block"),
    [
        (GROUND - 1, "lava"),
        (GROUND - 1, "magma_block"),
        (GROUND, "cactus"),
        (GROUND, "fire"),
        ((GROUND - 16, GROUND - 1), "air"),
    ],
)
def test_keeps_clear_of_harm(ys, block):
    field = Field()
    field.fill((-5, 3), ys, (4, 6), block)
    assert max(each.x for each in crosses(field)) > 4


@pytest.mark.parametrize(("height", "health", "left"), [(3, 1, 1), (7, 20, 16), (7, 10, None)])
def test_drops_only_as_far_as_it_can_afford(height, health, left):
    field = Field()
    field.fill((-1, 1), (GROUND, GROUND + height - 1), (-1, 1), "stone")
    body = field.body(y=GROUND + height)
    vitals = body.player.vitals
    vitals.health, vitals.food = health, 10
    has_arrived, _ = field.walk(body, BEYOND)
    assert (has_arrived, vitals.health) == (left is not None, left or health)


@pytest.mark.parametrize("block", ["oak_fence", "glass_pane", "iron_door"])
def test_gives_up_soon_when_there_is_no_way(block):
    field = corridor()
    field.fill(0, (GROUND, HEAD), 5, block)
    has_arrived, _ = field.walk(field.body(), BEYOND, seconds=3)
    assert not has_arrived


def test_finds_another_way_when_one_is_built_shut():
    field = Field()
    field.level.after(10, lambda: field.fill((-3, 3), (GROUND, HEAD), 6, "stone"))
    assert max(abs(each.x) for each in crosses(field)) > 3


def test_searches_share_a_bounded_amount_of_work(monkeypatch):
    finder, looked_at = Pathfinder(Field().level), []
    steps = finder.graph.steps
    monkeypatch.setattr(finder.graph, "steps", lambda at: looked_at.append(at) or steps(at))
    start = Vec3(0.5, GROUND, 0.5)
    searches = [finder.search(start, BEYOND, lambda _: False, 0) for _ in range(10)]
    while searches:
        finder.tick()
        before = len(looked_at)
        searches = [search for search in searches if next(search, "ended") != "ended"]
        assert len(looked_at) - before <= paths.PLACES_PER_TICK
    assert paths.PLACES_PER_SEARCH <= len(looked_at) <= paths.MOST_PLACES  # each only once
