"""Each cheat gains nothing, the staff hear of it, and honest players lose nothing to lag."""

from collections import Counter
from uuid import UUID

import pytest

from hungergames.api import events
from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.protocol import serverbound as sb
from hungergames.world.combat import melee
from hungergames.world.happenings import Pushed, Swung
from tests.world import cheats
from tests.world.cheats import JUMP, SPEEDS, damage, facing, strip, wall
from tests.world.courses import built_arena, fill, set_backs
from tests.world.kit import GROUND
from tests.world.links import Scripted, clutter, duel

BEDROCK = UUID(int=0x901F_0000_1234)


@pytest.mark.parametrize("waiting", ["a move each tick", "at rest", "silent"])
@pytest.mark.parametrize(("steps", "stay"), [(26, 0), (26, 3), (8, 0), (8, 1), (3, 0)])
def test_a_hit_counts_from_where_the_attacker_was_shown(waiting, steps, stay):
    assert cheats.dash(steps, waiting, stay) == 0


def test_so_does_a_jab():
    assert cheats.dash(26, "silent", weapon="iron_spear") == 0
    assert cheats.dash(8, "silent", stay=10, weapon="iron_spear") > 0


def test_a_hit_after_a_short_stall_lands_at_full_strength_once_the_attacker_is_shown():
    assert cheats.dash(8, "silent", stay=10) == 6


def test_a_peek_round_a_corner_that_nobody_is_shown_hits_nobody():
    cheat, victim = facing(2.4, fill("stone", (-2, 1), (0, 3), 1))
    victim.position = Vec3(1.5, GROUND, 2.9)
    for x in [0.25] * 10:
        cheat.step(x=x)
    cheat.hit(victim)
    for x in [-0.25] * 10:
        cheat.step(x=x)
    cheat.tick(10)
    assert (damage(victim), set_backs(cheat.player)) == (0, 0)


@pytest.mark.parametrize(("waiting", "most"), [("standing", 12), ("walking", 12), ("at rest", 31)])
def test_a_client_that_is_on_time_banks_no_lag(waiting, most):
    assert 9 <= cheats.banked_moves(waiting) <= most


@pytest.mark.parametrize(
    "is_bedrock", [False, True], ids=["in mid-run on Via", "at rest on Geyser"]
)
def test_a_proxy_that_answers_for_a_stalled_client_costs_it_no_moves(is_bedrock):
    client = Scripted(built_arena({}))
    if is_bedrock:
        client.player.uuid = BEDROCK
    for _ in range(40):
        client.step(z=0.2 * (not is_bedrock))
        client.tick()
    client.tick(50)
    for _ in range(50):
        client.step(z=0.2)
    assert not set_backs(client.player)


@pytest.mark.parametrize(
    ("rises", "ticks_apart", "count"),
    [
        ((0.16, 0.0784, -0.0016), 0, 0),
        ((0.16, 0.0784, -0.0016), 1, 0),
        ((0.3, 0.2156, 0.1329, 0.0518, -0.0276), 1, 0),
        ((0.42, 0.25, 0.08, -0.08), 1, 0),
        (JUMP, 0, 0),
        (JUMP, 1, 20),
    ],
)
def test_only_a_real_jump_that_takes_its_time_earns_a_critical_hit(rises, ticks_apart, count):
    found, cheat = cheats.critical_hits(rises, ticks_apart)
    assert (found, "hops" in cheat.flags()) == (count, rises != JUMP)


def test_an_old_push_excuses_no_hop():
    cheat, victim = facing(2)
    cheat.player.push(Vec3(0.0, 0.36, 0.0))
    for rise in (0.16, 0.0784, -0.0016):
        cheat.step(y=rise, on_ground=False)
    cheat.hit(victim)
    cheat.tick(2)
    assert damage(victim) == 6


@pytest.mark.parametrize(
    ("name", "too_fast"),
    [
        *(("low hops", 6.5), ("hops cut short", 6.5), ("hops under double gravity", 6.5)),
        *(("on water", 0.5), ("just in water", 4.6), ("through lava", 1.5)),
        *(("through cobwebs", 1.0), ("over soul sand", 4.5), ("behind a shield", 2.5)),
        *(("eating", 2.5), ("sneaking", 3.2), ("with Slowness IV", 3.0)),
    ],
)
def test_no_more_speed_than_the_game_gives(name, too_fast):
    assert not cheats.speed_kept_up(too_fast, **SPEEDS[name])


def test_a_cobweb_slows_a_fall_and_a_jump():
    for y, rise in ((GROUND + 0.9, -0.3), (GROUND, 0.42)):
        cheat = Scripted(built_arena(strip("cobweb")), y=y)
        cheat.step(z=0.01, on_ground=y == GROUND)
        cheat.step(y=rise, on_ground=False)
        assert set_backs(cheat.player) == 1


@pytest.mark.parametrize(("ticks", "is_refused"), [(5, False), (25, True)])
def test_a_new_cobweb_holds_a_client_once_it_has_seen_it(ticks, is_refused):
    client = Scripted(built_arena({}))
    for place, block in strip("cobweb").items():
        client.arena.put(*place, block)
    for _ in range(ticks + 3):
        client.step(z=0.2)
        client.tick()
    assert bool(set_backs(client.player)) == is_refused


def test_a_sword_that_blocks_between_the_moves_slows_them():
    cheat = Scripted(built_arena({}), holding="iron_sword")
    cheat.arena.allow(combat="classic")
    for _ in range(30):
        cheat.send(sb.ReleaseUse())
        cheat.step(z=0.25)
        cheat.use()
        cheat.tick()
    assert set_backs(cheat.player)


def test_a_client_that_knows_no_shields_is_set_back_once_and_goes_on():
    client = Scripted(built_arena({}), holding="shield")
    client.use()
    for _ in range(60):
        client.step(z=0.2)
        client.tick()
    assert (set_backs(client.player), client.player.using) == (1, None)


@pytest.mark.parametrize(
    ("block", "top"), [("farmland", 1.0), ("dirt_path", 1.0), ("lily_pad", 1 / 64)]
)
def test_an_old_client_walks_where_it_has_the_floor(block, top):
    client = Scripted(built_arena(strip(block)), y=GROUND + top)
    for _ in range(70):
        client.step(z=0.2)
        client.tick()
    assert not set_backs(client.player)


def test_an_old_client_climbs_its_thinner_ladder():
    built = fill("stone", 0, (0, 5), 2) | fill("ladder[facing=north]", 0, (0, 5), 1)
    client = Scripted(built_arena(built), 0.5, 1.4)
    client.step(z=0.175)
    for _ in range(20):
        client.step(y=0.1176, on_ground=False)
    assert not set_backs(client.player)


@pytest.mark.parametrize(
    ("yaw", "swings", "reports_ticks", "dealt"),
    [
        *((180, False, True, 0), (180, False, False, 0), (180, True, True, 0), (90, True, True, 0)),
        *((30, True, True, 6), (180, True, False, 6)),
    ],
)
def test_a_hit_needs_aim_unless_from_a_bot_that_swings(yaw, swings, reports_ticks, dealt):
    assert cheats.hit_looking(yaw, swings, reports_ticks) == dealt


def test_the_turn_that_follows_a_click_counts():
    client, victim = facing(2.5, yaw=180)
    client.tick()
    client.hit(victim)
    client.step(look=(0.0, 0.0))
    assert damage(victim) == 6


def test_a_finger_taps_beside_the_crosshair():
    client, victim = facing(2.5, yaw=90)
    client.player.uuid = BEDROCK
    client.tick()
    client.hit(victim)
    assert damage(victim) == 6


@pytest.mark.parametrize(
    ("gap", "yaw", "swings", "check"),
    [(2.5, 180, True, "aim"), (2.5, 0, False, "swing"), (5, 0, True, "reach")],
)
def test_suspicious_hits_are_flagged(gap, yaw, swings, check):
    cheat, victim = facing(gap, yaw=yaw)
    cheat.reports_ticks = False
    for _ in range(5):
        cheat.hit(victim, swings)
        cheat.stand(15)
    assert cheat.flags() == [check]


def test_a_swing_that_was_left_out_is_shown_anyway():
    cheat, victim = facing(2.5)
    cheat.hit(victim, swings=False)
    cheat.arena.tick(5)
    assert [each.entity for each in cheat.arena.shown(Swung)] == [cheat.player]


FLIGHT = (0.3608, 0.2752, 0.1913, 0.1091, 0.0285, -0.0505, -0.1279, -0.2037, -0.278, -0.3048)


@pytest.mark.parametrize(
    "moves",
    [
        (),
        [(y, 0.0) for y in FLIGHT],
        [(0.0, 0.2)],
        [(FLIGHT[0], 0.4), *((y, -0.1) for y in FLIGHT[1:])],
    ],
    ids=["standing", "upwards only", "along only", "for one tick"],
)
@pytest.mark.parametrize("answers_pings", [True, False])
def test_knockback_that_is_ignored_is_done_by_the_server(moves, answers_pings):
    own = sum(z for _, z in moves)
    assert cheats.knocked_back(moves, answers_pings) - own == pytest.approx(1.9, abs=0.3)


def test_knockback_against_a_wall_is_not_missed():
    client, rival = facing(-2, wall(1))
    client.step(z=0.2)
    melee.attack(rival, client.player)
    for rise in FLIGHT:
        client.step(y=max(rise, GROUND - client.player.position.y), on_ground=rise == FLIGHT[-1])
        client.tick()
    client.stand(70)
    assert not set_backs(client.player)


def test_knockback_under_a_roof_is_not_missed_by_one_who_walks_on_and_answers_no_ping():
    client, _ = facing(-2, fill("stone", 0, 2, 0))
    client.answers_pings = False
    client.stand(30)
    client.player.push(Vec3(0.0, 0.4, 0.3))
    for _ in range(70):
        client.step(z=0.2)
        client.tick()
    assert not set_backs(client.player)


@pytest.mark.parametrize(
    ("gap", "height", "moved"),
    [(0.5, 0, 0), (9, 0, 1), (1, 1.7, 0), (1, -1.7, 0), (0.5, 3, 1), (0.5, -3, 1)],
)
def test_knockback_that_a_neighbour_held_back_is_not_missed_once_they_have_parted(
    gap, height, moved
):
    client, neighbour = facing(-gap)
    neighbour.may_fly = neighbour.flying = True  # so that they stay at that height
    neighbour.position = neighbour.position.above(height)
    client.stand(30)
    client.player.push(Vec3(0.0, 0.0, 0.4))
    for speed in [0.22] + [0.0] + [0.2] * 12:  # the first is a little under the least
        client.step(x=speed * (speed == 0.2), z=speed * (speed != 0.2))
        client.tick()
    client.stand(30)
    assert set_backs(client.player) == moved


@pytest.mark.parametrize(("gap", "moved"), [(0.5, 0), (9, 1)])
def test_a_push_is_not_missed_if_the_next_replaced_it_and_was_held_back(gap, moved):
    client, _ = facing(-gap)
    client.stand(30)
    client.player.push(Vec3(0.9, 0.0, 0.0))
    client.step(x=0.9)
    client.tick()
    client.player.push(Vec3(0.0, 0.0, 0.4))
    client.step(z=0.22)  # a little under the least
    client.tick()
    client.stand(30)
    assert set_backs(client.player) == moved


def test_a_set_back_sheds_no_knockback():
    cheat, rival = facing(-2)
    melee.attack(rival, cheat.player)
    cheat.tick()
    cheat.step(y=3, on_ground=False)
    assert [type(each) for each in cheat.player.notices] == [Pushed]


@pytest.mark.parametrize("item", ["flint_and_steel", "cobweb", "tnt"])
def test_nothing_is_placed_through_a_wall(item):
    far_side = (0, 1, 1), Face.south
    assert not cheats.builds_behind(item, wall(2))
    assert not cheats.builds_behind(item, wall(1, "glass"))
    assert not cheats.builds_behind(item, wall(1), (0, 0, 1), Face.south, (0.5, 0.5, 1.0))
    assert not cheats.builds_behind(item, wall(1), *far_side, (0.5, 0.5, 0.0))
    assert cheats.builds_behind(item, {})


def test_a_block_is_placed_on_the_hidden_side_of_a_floor_as_on_bedrock():
    ledge = fill("air", (-3, 3), (-3, -1), (1, 5))
    assert cheats.builds_behind("stone", ledge, (0, -1, 0), Face.south, (0.5, 0.5, 1.0))


def test_nothing_is_dug_or_switched_through_a_wall():
    arena = built_arena(wall(1) | fill("tnt", 0, 0, 3) | fill("lever[face=floor]", 1, 0, 3))
    arena.allow(dig=True)
    cheat, tnt, lever = Scripted(arena), BlockPos(0, GROUND, 3), BlockPos(1, GROUND, 3)
    before = [arena.level.state_at(*each) for each in (tnt, lever)]
    for _ in range(3):
        cheat.send(sb.Dig(sb.DigAction.START, tnt, Face.up, 0))
        cheat.send(sb.UseOnBlock(False, lever, Face.up, Vec3(0.5, 0.2, 0.5), 0))
        cheat.tick()
    assert [arena.level.state_at(*each) for each in (tnt, lever)] == before
    assert cheat.flags() == ["hidden_block"]


def test_a_hundred_refused_moves_are_summed_up_for_the_staff():
    cheat = Scripted(built_arena({}))
    for _ in range(100):
        cheat.step(y=0.8, on_ground=False)
        cheat.tick()
    cheat.stand(400)
    first, rest = cheat.arena.events(events.Flagged)
    assert (first.player, first.check, rest.check) == (cheat.player, "fly", "fly")
    assert "rose 0.80" in first.evidence
    assert ("(3 times" in first.evidence, "(97 times" in rest.evidence) == (True, True)


def test_a_set_back_now_and_then_is_no_flag():
    client = Scripted(built_arena({}))
    for _ in range(6):
        client.step(y=0.8, on_ground=False)
        client.stand(110)
    assert client.flags() == []


@pytest.mark.parametrize("built", [{}, clutter(4)], ids=["in the open", "in clutter"])
def test_honest_fights_at_300_ms_lose_no_hits(built):
    counts = sum((duel(seed, 600, built) for seed in range(2)), Counter())
    assert counts["clicks"] > 100
    assert counts["lost"] <= counts["clicks"] / 100
    assert (counts["set_backs"], counts["flags"]) == (0, 0)


def test_a_server_that_is_late_loses_no_hit_of_someone_who_runs_at_their_foe():
    runner, victim = facing(10.5)
    ticks = runner.arena.level.now
    runner.player.set_clock(lambda: 6 * (runner.arena.level.now - ticks) + ticks)
    for _ in range(6):
        for _ in range(6):  # all that arrives while one slow tick lasts
            runner.step(z=0.21)
        runner.tick()
    runner.hit(victim)
    runner.tick()
    assert (damage(victim) > 0, set_backs(runner.player)) == (True, 0)
