"""Moves that come late and in order end where they would have. Withholding them gains nothing."""

from random import Random

import pytest

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.world import movement
from hungergames.world.blocks import digging
from hungergames.world.combat import melee
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.items import using
from hungergames.world.state import Leavers
from tests.world.combat.acts import MAIN, deaths, give_effect, lost, unfed
from tests.world.courses import (
    LONGEST_STALL,
    Client,
    Course,
    built_arena,
    fill,
    hold,
    run_physics,
    set_backs,
)
from tests.world.kit import GROUND, Arena

LANE = (-1, 1)
TOWER = fill("stone", LANE, 23, (-6, 0))
LEAP = hold("forward sprint", 20) + hold("forward sprint jump", 3) + hold("forward sprint", 40)
CHASM = fill("air", LANE, (-16, -1), (1, 3))
START = (0.5, GROUND, -4.5)
COURSES = {
    "tower": Course(LEAP, TOWER | fill("water", LANE, (-3, -1), (4, 14)), (0.5, GROUND + 24, -4.5)),
    "void": Course(LEAP, CHASM, START),
    "lava": Course(LEAP, fill("lava", LANE, -1, (1, 3)), START),
    "magma": Course(hold("forward sprint", 60), fill("magma_block", LANE, -1, (0, 2)), START),
    "dive": Course(
        hold("", 40) + hold("jump", 80), fill("water", LANE, (-6, -1), LANE), (0.5, GROUND + 5, 0.5)
    ),
    "laps": Course(
        [each for turn in range(18) for each in hold("forward sprint", 40, yaw=90 * turn)]
    ),
    "bridge": Course(hold("forward", 60), CHASM | fill("stone", 0, -1, (1, 3)), START),
    "float": Course(hold("", 90, slow_falling=1), start=(0.5, GROUND + 20, 0.5)),
}


@pytest.fixture(scope="module")
def traces():
    return dict(zip(COURSES, run_physics(COURSES.values()), strict=True))


def started(name):
    arena, (x, y, z) = built_arena(COURSES[name].built), COURSES[name].start
    arena.level.leavers = Leavers.STAY
    return arena, unfed(arena.player(x, z, y=y))


def run(arena, player, moves, per_tick=1):
    for index, (position, on_ground) in enumerate(moves, 1):
        movement.move(player, position, None, on_ground)
        arena.tick(index % per_tick == 0)


def hanging(height, built=None, x=0.5):
    """It has sent one move of its fall, and then nothing."""
    client = Client(built_arena(built or {}), x, y=GROUND + height)
    unfed(client.player)
    client.step(y=-0.0784, on_ground=False)
    return client.arena, client.player


@pytest.mark.parametrize("ticks", [59, 62, 200, LONGEST_STALL])
@pytest.mark.parametrize("per_tick", [30, 1000], ids=["in slices", "at once"])
@pytest.mark.parametrize(
    ("name", "stalls_at"), [("tower", 26), ("void", 26), ("lava", 26), ("dive", 35), ("laps", 5)]
)
def test_a_stalled_client_ends_where_it_would_have_and_unhurt(
    traces, name, stalls_at, ticks, per_tick
):
    (arena, player), trace = started(name), traces[name]
    run(arena, player, trace[:stalls_at])
    arena.tick(ticks)
    run(arena, player, trace[stalls_at : stalls_at + ticks], per_tick)
    run(arena, player, trace[stalls_at + ticks :])
    assert (player.position, lost(player), set_backs(player)) == (trace[-1][0], 0, 0)


@pytest.mark.parametrize("seed", range(8))
def test_a_link_that_stalls_again_while_it_catches_up(traces, seed):
    (arena, player), random, sent, now = started("laps"), Random(seed), 1, 1
    run(arena, player, traces["laps"][:1])
    while sent < len(traces["laps"]):
        arena.tick(gap := random.randint(70, 200))
        now += gap
        due = min(now, sent + random.randint(gap - 20, 2 * gap))
        run(arena, player, traces["laps"][sent:due], per_tick=1000)
        sent = due
    assert (player.position, set_backs(player)) == (traces["laps"][-1][0], 0)


def test_a_server_that_froze_takes_the_moves_that_piled_up(traces):
    arena, player = started("laps")
    run(arena, player, traces["laps"][:5])
    player.set_clock(lambda: 300)
    run(arena, player, traces["laps"][5:290], per_tick=1000)
    assert not set_backs(player)


@pytest.mark.parametrize(("stalls_at", "most"), [(5, 1), (24, 4)], ids=["before it", "on it"])
def test_a_hazard_that_is_crossed_in_a_stall_hurts_for_the_crossing(traces, stalls_at, most):
    arena, player = started("magma")
    run(arena, player, traces["magma"][:stalls_at])
    arena.tick(LONGEST_STALL)
    run(arena, player, traces["magma"][stalls_at:], per_tick=1000)
    arena.tick()
    assert 1 <= lost(player) <= most + 1


@pytest.mark.parametrize("change", ["air", "wall"])
def test_blocks_that_changed_behind_a_stalled_client_do_not_set_it_back(traces, change):
    arena, player = started("bridge")
    run(arena, player, traces["bridge"][:5])
    arena.tick(100)
    for z in (1, 2, 3):
        arena.put(*((0, GROUND - 1, z, "air") if change == "air" else (0, GROUND, z, "stone")))
    arena.tick(300)
    run(arena, player, traces["bridge"][5:], per_tick=1000)
    assert (player.position, set_backs(player)) == (traces["bridge"][-1][0], 0)


def test_slow_falling_that_ran_out_in_the_stall_covers_the_late_moves(traces):
    arena, player = started("float")
    give_effect(player, "slow_falling", ticks=95)
    run(arena, player, traces["float"][:5])
    arena.tick(400)
    run(arena, player, traces["float"][5:], per_tick=1000)
    assert (player.position.y, lost(player), set_backs(player)) == (GROUND, 0, 0)


def test_knockback_that_waited_out_a_stall_is_good():
    client = Client(Arena())
    client.step()
    client.arena.tick(10)
    client.player.push(Vec3(0.0, 0.8, 0.0))
    client.arena.tick(400)
    client.fall(0.8)
    assert not set_backs(client.player)


@pytest.mark.parametrize(("ticks", "dug"), [(160, 1), (310, 2), (0, 0)])
def test_a_stall_is_time_to_dig_in_and_no_more(ticks, dug):
    client = Client(built_arena(fill("stone", 0, 0, (1, 3))))
    client.step()
    client.arena.tick(ticks)
    for z in (1, 2, 3):  # each takes 150 ticks by hand
        digging.start(client.player, BlockPos(0, GROUND, z))
        digging.finish(client.player, BlockPos(0, GROUND, z))
    client.arena.tick(40)
    assert sum(client.arena.level.state_at(0, GROUND, z).is_air for z in (1, 2, 3)) == dug


def test_a_stall_buys_its_own_length_of_moves_and_no_more(traces):
    arena, player = started("laps")
    run(arena, player, traces["laps"][:1])
    arena.tick(200)
    run(arena, player, traces["laps"][1 : 200 + LAG_TICKS], per_tick=1000)
    assert set_backs(player)


def test_standing_still_buys_no_moves(traces):
    arena, player = started("laps")
    for _ in range(20):
        movement.move(player, player.position, None, True)
        arena.tick(20)
    run(arena, player, traces["laps"][: LAG_TICKS + 5], per_tick=1000)
    assert set_backs(player)


def test_one_who_hangs_in_silence_can_be_killed_on_the_ground_below():
    arena, hanger = hanging(12)
    rival = arena.player(z=2.0, holding="netherite_axe")
    arena.tick(LAG_TICKS + 2)
    for _ in range(2):
        melee.attack(rival, hanger)
        arena.tick(25)
    assert deaths(arena) == [(hanger.uuid, "player_attack", rival.uuid)]


@pytest.mark.parametrize(("x", "cause"), [(0.5, "fall"), (100.5, "out_of_world")])
@pytest.mark.parametrize("ending", ["silence", "quitting", "logging in again", "a word"])
def test_no_stall_escapes_a_deadly_drop(x, cause, ending):
    arena, player = hanging(30, x=x)
    arena.level.leavers = Leavers.STAY
    arena.tick(300)
    assert not deaths(arena)
    if ending in ("quitting", "logging in again"):
        arena.world.leave(player)
    if ending == "logging in again":
        arena.world.join(player.profile)
    for _ in range(700 if ending in ("silence", "a word") else 60):
        if ending == "a word":
            movement.move(player, None, (0.0, 0.0), False)
        arena.tick()
    assert deaths(arena) == [(player.uuid, cause, None)]


def test_a_connection_that_dies_in_mid_leap_leaves_a_body_that_flies_on(traces):
    arena, player = started("tower")
    run(arena, player, traces["tower"][:26])
    arena.tick(LONGEST_STALL)
    arena.world.leave(player)
    assert (player.is_away, lost(player), player.position.y < GROUND) == (True, 0, True)


@pytest.mark.parametrize("item", ["ender_pearl", "enchanted_golden_apple", None])
def test_hanging_buys_no_time_for_a_pearl_a_meal_or_healing(item):
    client = Client(Arena(), y=GROUND + 15, pitch=-90, holding=item)
    arena, player = client.arena, client.player
    player.vitals.health = 5
    client.step(y=-0.0784, on_ground=False, ticks=LAG_TICKS + 5)
    movement.move(player, None, None, False)
    using.use(player, MAIN)
    arena.tick(400)
    movement.move(player, None, None, False)
    client.fall(-0.1552)
    assert deaths(arena) == [(player.uuid, "fall", None)]


@pytest.mark.parametrize("ending", ["silence", "quitting"])
def test_falling_silent_in_lava_only_puts_the_burns_off(ending):
    client = Client(built_arena(fill("lava", LANE, 0, LANE)))
    arena, player = client.arena, client.player
    arena.level.leavers, player.vitals.health = Leavers.STAY, 200
    client.step(z=0.01, ticks=600)
    if ending == "quitting":
        arena.world.leave(player)
    else:
        arena.tick(500)
    assert [cause for _, cause, _ in deaths(arena)] == ["lava"]
