"""Whatever mineflayer's physics does, over a link with jitter and stalls, is never set back."""

from random import Random

import pytest

from tests.world.courses import LONGEST_STALL, Course, fill, hold, replay, run_physics
from tests.world.kit import GROUND

RUN, LEAP = "forward sprint", "forward sprint jump"
LANE = (-1, 1)
TOP = (0.5, GROUND + 12, 0.5)
FAR_END = (0.5, GROUND, -60.5)
WALL = fill("stone", LANE, (0, 7), (3, 30))


def goes(distance):
    return lambda path: path[-1].z - path[0].z > distance


def climbs(height, after=0):
    return lambda path: max(each.y for each in path[after:]) >= GROUND + height


def lane(floor=None, ceiling=None):
    built = fill(floor, LANE, -1, (-62, 62)) if floor else {}
    return built | (fill(ceiling, LANE, 2, (-62, 62)) if ceiling else {})


def steps(state, count=6):
    return {k: v for n in range(count) for k, v in fill(state, LANE, n, 3 + n).items()}


COURSES = {
    "sprinting": Course(hold(RUN, 150), proves=goes(40)),
    "sprint-jumping": Course(hold(LEAP, 150), proves=goes(50)),
    "a long run": Course(
        [tick for turn in range(30) for tick in hold(LEAP, 40, yaw=90 * turn)], proves=climbs(1)
    ),
    "stopping and starting": Course((hold(LEAP, 7) + hold("", 30)) * 4, proves=goes(10)),
    "ice": Course(hold(LEAP, 150), lane("ice"), FAR_END, goes(60)),
    "blue ice under a ceiling": Course(
        (hold(LEAP, 1) + hold(RUN, 1)) * 55, lane("blue_ice", "stone"), FAR_END, goes(65)
    ),
    "under a ceiling": Course(
        (hold(LEAP, 1) + hold(RUN, 1)) * 70, lane(ceiling="stone"), FAR_END, goes(50)
    ),
    "speed that ends": Course(hold(RUN, 90, speed=3) + hold(RUN, 30), proves=goes(46)),
    "jump boost that ends": Course(hold(LEAP, 70, jump_boost=4) + hold(LEAP, 40), proves=climbs(3)),
    "slow falling": Course(
        hold(LEAP, 120, slow_falling=1) + hold(LEAP, 30), start=TOP, proves=climbs(5, after=25)
    ),
    "slow falling under a ceiling": Course(
        hold(LEAP, 100, slow_falling=1),
        fill("oak_trapdoor[half=top]", LANE, 2, (-1, 40)),
        proves=climbs(1),
    ),
    "knockback": Course(hold("", 5) + hold("", 10, push=(0, 0.4, 0.9)) * 6, proves=goes(25)),
    "knockback in a leap": Course(
        hold(LEAP, 17, push=(0.3, 0.36, 0.9)) * 3 + hold(LEAP, 13, push=(0, -0.1, 1.2)) * 3,
        proves=goes(45),
    ),
    "an explosion": Course(hold("", 5) + hold(RUN, 60, push=(1, 1.8, 2.5)), proves=climbs(12)),
    "swimming and leaving water": Course(
        hold("forward", 60) + hold("forward jump", 140),
        fill("water", LANE, (-4, -1), (2, 9)),
        proves=lambda path: min(each.y for each in path) < GROUND - 3 and path[-1].z > 11,
    ),
    "a dive": Course(hold("", 30) + hold("jump", 80), fill("water", LANE, (-6, -1), LANE), TOP),
    "lava": Course(hold("forward jump", 130), fill("lava", LANE, (-2, -1), (2, 4)), proves=goes(6)),
    "a bubble column": Course(
        hold("jump", 100), fill("bubble_column[drag=false]", 0, (0, 7), 0), proves=climbs(9)
    ),
    "a whirlpool": Course(hold("jump", 80), fill("bubble_column[drag=true]", 0, (0, 9), 0), TOP),
    "a ladder": Course(
        hold("forward", 40) + hold("sneak", 90) + hold("", 10) + hold("forward", 100),
        WALL | fill("ladder[facing=north]", 0, (0, 7), 2),
        proves=climbs(8),
    ),
    "vines": Course(
        hold("forward", 100), WALL | fill("vine[south=true]", 0, (0, 7), 2), proves=climbs(8)
    ),
    "cobwebs": Course(hold("", 150) + hold(LEAP, 60), fill("cobweb", 0, (2, 4), 0), TOP),
    "leaping through cobwebs": Course(hold(LEAP, 150), fill("cobweb", LANE, (0, 1), (1, 9))),
    "scaffolding": Course(
        hold("jump", 20) + hold("", 90), fill("scaffolding", 0, (0, 3), 0), TOP, climbs(4, 100)
    ),
    "slime": Course(hold("", 150), fill("slime_block", 0, -1, 0), TOP, climbs(6, after=25)),
    "stairs": Course(hold(RUN, 50), steps("oak_stairs[facing=south]"), proves=climbs(6)),
    "leaping up stairs": Course(
        hold(LEAP, 70), steps("oak_stairs[facing=south]"), proves=climbs(6)
    ),
    "leaping up blocks": Course(hold(LEAP, 90), steps("stone"), proves=climbs(6)),
    "sneaking to an edge": Course(
        hold("", 3) + hold("forward sneak", 80), fill("stone", 0, 11, 0), TOP, climbs(12)
    ),
}

CLUTTER = (
    *("stone", "stone", "stone", "ice", "blue_ice", "slime_block", "soul_sand", "honey_block"),
    *("oak_slab[type=bottom]", "oak_slab[type=top]", "oak_stairs[facing=south]", "white_carpet"),
    *("oak_stairs[facing=west,half=top]", "oak_fence[east=true]", "cobblestone_wall", "chest"),
    *("snow[layers=3]", "snow[layers=7]", "glass_pane[north=true]", "oak_trapdoor[half=top]"),
    *("water", "water[level=3]", "ladder", "vine[north=true]", "cobweb", "red_bed", "cauldron"),
    *("bamboo", "pointed_dripstone", "scaffolding", "lily_pad", "oak_door", "anvil", "lantern"),
)


def random_course(seed):
    """Random keys, pushes and effects, in a pen full of odd blocks."""
    random = Random(seed)
    built = fill("stone", (-7, 7), (0, 5), (-7, 7))
    for x, y, z in fill("", (-6, 6), (0, 5), (-6, 6)):
        del built[x, y, z]
    kinds = random.sample(CLUTTER, 8)
    for position in fill("", (-6, 6), (-1, 2), (-6, 6)):
        if random.random() < (0.5, 0.3, 0.08, 0.08)[position[1] - GROUND + 1]:
            built[position] = random.choice(kinds)
    ticks = []
    while len(ticks) < 300:
        odds = {"forward": 0.9, "sprint": 0.8, "jump": 0.6, "left": 0.3, "sneak": 0.1}
        keys = " ".join(key for key, chance in odds.items() if random.random() < chance)
        push = random.uniform(-1, 1), random.uniform(-0.3, 0.7), random.uniform(-1, 1)
        effect = random.choice(["speed", "jump_boost", "slow_falling"])
        ticks += hold(
            keys,
            random.randint(1, 20),
            yaw=random.uniform(0, 360),
            push=push if random.random() < 0.08 else None,
            **{effect: 2 * (random.random() < 0.05)},
        )
    return Course(ticks, built, (0.5, GROUND + 4, 0.5))


COURSES |= {f"clutter {seed}": random_course(seed) for seed in (*range(12), 138, 195)}


@pytest.fixture(scope="module")
def traces():
    return dict(zip(COURSES, run_physics(COURSES.values()), strict=True))


@pytest.mark.parametrize("name", COURSES)
def test_an_honest_client_is_never_set_back(name, traces):
    course, path = COURSES[name], [position for position, _ in traces[name]]
    assert len(set(path)) > 10
    assert course.proves is None or course.proves(path), (path[0], path[-1])
    for seed in (0, 1, 3):
        replay(course, traces[name], seed)


@pytest.mark.parametrize("name", COURSES)
def test_nor_after_a_stall_for_as_long_as_a_connection_is_kept(name, traces):
    for seed, ticks in ((5, 63), (7, 200), (9, LONGEST_STALL)):
        replay(COURSES[name], traces[name], seed, ticks)
