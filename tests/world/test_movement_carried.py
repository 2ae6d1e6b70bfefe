"""Currents, bubbles and pistons carry an honest client, who is never set back for it.

A piston's part is as in vanilla's PistonMovingBlockEntity: on each of two ticks it shoves the
client by up to 0.51, and slime sets its speed that way to 1.
"""

import pytest

from hungergames.core.geometry import Vec3
from hungergames.world.blocks import liquids
from hungergames.world.items.dropped import DroppedItem
from tests.world.blocks.hands import build
from tests.world.courses import (
    Client,
    Course,
    built_arena,
    fill,
    hold,
    replay,
    run_physics,
    set_backs,
)
from tests.world.kit import GROUND, Arena, stack

RUN, LEAP = "forward sprint", "forward sprint jump"


def channel(floor="stone"):
    """It runs south, a step down after every eight blocks."""
    built = fill("stone", (-1, 1), (0, 7), (-1, 41))
    for z in range(40):
        y = 4 - z // 8
        built |= fill("air", 0, (y, 7), z) | fill(floor, 0, y - 1, z)
        built |= fill(f"water[level={z % 8 or 8 * (z > 0)}]", 0, y, z)
    return built


def downstream(keys, floor="stone"):
    ticks = hold(keys, 120)
    return Course(ticks, channel(floor), (0.5, GROUND + 4, 0.5), lambda path: path[-1].z > 5)


def stroke(keys, power, shoves, shown, launch=None):
    """`shown` is what the client's moving blocks amount to, on each of the two ticks."""
    ticks = [
        {"keys": keys.split(), "shove": shove, "shown": blocks, "launch": launch}
        for shove, blocks in zip(shoves, shown, strict=True)
    ]
    return [{"keys": keys.split(), "powers": power}, *ticks]


def lift(block, keys="", after="", proves=None):
    built = fill("obsidian", (-1, 1), -1, (-1, 1)) | fill(block, 0, -1, 0)
    built |= fill("sticky_piston[facing=up]", 0, -2, 0)
    half, whole = (
        [[0, GROUND, 0, "stone_slab", {"type": "bottom", "waterlogged": "false"}]],
        [[0, GROUND, 0, block, {}]],
    )
    is_slime = block == "slime_block"
    shoves = [(0, 0.51, 0), None if is_slime or keys else (0, 0.51, 0)]
    ticks = stroke("", (0, GROUND - 3, 0), shoves, [half, whole], {"y": 1} if is_slime else None)
    ticks[1]["keys"], ticks[2]["launch"] = keys.split(), None
    return Course(hold("", 10) + ticks + hold(after, 50), built, proves=proves)


def ram(block, keys="", height=0):
    """From the north, with the client against it on a pillar of that height."""
    built = fill("obsidian", 0, (-1, height - 1), (-2, 0)) | fill(block, 0, height, -1)
    built |= fill("piston[facing=south]", 0, height, -2)
    is_slime = block == "slime_block"
    shoves = [(0, 0, 0.51), None if is_slime else (0, 0, 0.5)]
    arrived = [[0, GROUND + height, 0, block, {}]]
    ticks = stroke(
        "", (0, GROUND + height, -3), shoves, [[], arrived], {"z": 1} if is_slime else None
    )
    ticks[2]["launch"] = None
    start = 0.5, GROUND + height, 0.3
    return Course(
        hold("", 10) + ticks + hold(keys, 40), built, start, lambda path: path[-1].z > 1.3
    )


def reaches(height):
    return lambda path: max(each.y for each in path) >= GROUND + height


COURSES = {
    "drifting": downstream(""),
    "running with the current": downstream(RUN),
    "leaping with it": downstream(LEAP),
    "over ice": downstream(LEAP, "blue_ice"),
    "up a waterfall": Course(
        hold("forward jump", 100),
        fill("water[level=8]", 0, (0, 9), 0) | fill("stone", 0, (0, 9), 1),
        proves=reaches(5),
    ),
    "across bubbles": Course(
        hold(LEAP, 100), fill("bubble_column[drag=false]", 0, (0, 4), (1, 9)), proves=reaches(6)
    ),
    "lifted": lift("stone", proves=reaches(1)),
    "lifted in a jump": lift("stone", "jump", "jump", reaches(2)),
    "launched": lift("slime_block", after="forward", proves=reaches(5)),
    "rammed": ram("stone"),
    "rammed off a pillar": ram("stone", height=3),
    "rammed into a run": ram("stone", LEAP),
    "shot off by slime": ram("slime_block", LEAP, height=3),
}


@pytest.fixture(scope="module")
def traces():
    return dict(zip(COURSES, run_physics(COURSES.values()), strict=True))


@pytest.mark.parametrize("name", COURSES)
def test_a_client_that_is_carried_is_never_set_back(name, traces):
    course, path = COURSES[name], [position for position, _ in traces[name]]
    assert course.proves(path), (path[0], path[-1])
    for seed, stall in ((0, 0), (2, 0), (1, 40), (3, 200)):
        replay(course, traces[name], seed, stall)


@pytest.mark.parametrize(
    ("block", "step"),
    [("stone", (0, 1.2, 0)), ("slime_block", (0, 1.6, 0)), ("slime_block", (2.5, 0, 0))],
)
def test_a_piston_excuses_no_more_than_it_gives(block, step):
    arena = built_arena(lift(block).built)
    client = Client(arena)
    build(arena, {(0, GROUND - 3, 0): "redstone_block"})
    client.step(*step, on_ground=False)
    assert set_backs(client.player) == 1


def test_the_current_carries_items_and_the_bodies_of_those_who_left():
    arena = built_arena(channel())
    thing = DroppedItem(arena.level, Vec3(0.5, GROUND + 4, 1.5), Vec3(0, 0, 0), stack("stick"), 999)
    arena.level.spawn(thing)
    body = arena.player(0.5, 2.5, y=GROUND + 4)
    body.is_away = True
    assert liquids.current_on(body) == pytest.approx((0, 0, 0.014))
    arena.tick(300)
    assert (thing.position.z > 39, thing.velocity, body.position.z > 7) == (True, (0, 0, 0), True)


@pytest.mark.parametrize(("age", "step", "pricks"), [(1, 0.01, 2), (1, 0, 0), (0, 0.01, 0)])
def test_a_grown_bush_pricks_whoever_moves_in_it(age, step, pricks):
    arena = Arena()
    arena.put(0, GROUND, 0, f"sweet_berry_bush[age={age}]")
    client = Client(arena)
    client.player.vitals.food = 10
    for _ in range(20):
        client.step(step)
    arena.tick(30)
    assert client.player.vitals.health == 20 - pricks
