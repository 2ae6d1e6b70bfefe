"""Grace, the border, pauses and the deathmatch, by the tick."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.core.text import Refused
from hungergames.games.hunger.border import BorderPlan
from tests.games.kit import Table


def test_the_default_border_closes_in_fifteen_announced_steps_and_then_it_is_a_draw():
    table = Table("Al", "Bo").release()
    table.tick(900 * 20 + 199)
    moves = table.calls("move_border")
    assert [size for size, _ in moves] == list(range(239, 0, -17))
    assert table.times("move_border")[-1] + moves[-1][1] == 900 * 20
    steps = [line for line in table.said if "shrinking" in line]
    assert steps == [
        f"The border is shrinking to size {size} over 30 seconds." for size, _ in moves
    ]
    assert not table.ended
    table.tick()
    assert (table.ended[0].outcome, table.places) == ("draw", {"Al": 1, "Bo": 1})


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 3000), st.integers(2, 4000), st.integers(8, 1024))
def test_a_border_never_grows_and_is_one_block_exactly_at_its_time(closes, interval, size):
    plan = BorderPlan(0, closes, interval, size)
    sizes = [plan.size_at(tick) for tick in range(closes + 3)]
    assert sizes[0] == size
    assert all(later <= earlier for earlier, later in pairwise(sizes))
    assert sizes[closes - 1] > 1 == sizes[closes] == sizes[-1]


def test_grace_counts_from_the_release():
    table = Table("Al", "Bo", countdown=30, grace=10).release()
    assert table.sidebar("Al")[-1] == "Grace ends: 0:10"
    table.wait(20)
    assert table.times("allow_pvp") == [200]


def test_a_reload_leaves_a_running_rounds_roster_and_timers():
    table = Table("Al", "Bo", duration=20).release()
    table.reload(duration=500, min_players=5, border={"start_size": 64})
    table.wait(30)
    assert (table.ended[0].outcome, len(table.standings)) == ("draw", 2)


def test_a_pause_stops_every_clock():
    table = Table("Al", "Bo", duration=20).release()
    table.leave("Bo", body_stays=True)
    table.round.pause()
    table.wait(300)
    assert table.sidebar("Al")[::4] == ["Time remaining: 0:20", "Paused"]
    assert table.calls("forfeit") == table.calls("move_border") == []
    with pytest.raises(Refused, match="already_paused"):
        table.round.pause()
    table.round.resume()
    table.wait(5)
    assert table.sidebar("Al")[0] == "Time remaining: 0:15"


def test_extending_stops_the_border_where_it_is_and_closes_it_later():
    table = Table("Al", "Bo", duration=60, border={"start_size": 101}).release()
    table.wait(45)
    table.timetable.extend(45 * 20)
    table.wait(60)
    assert table.calls("move_border") == [(1, 600), (51, 0), (1, 600)]
    assert table.times("move_border")[-1] == 75 * 20


def test_time_that_a_called_deathmatch_would_swallow_is_refused():
    table = Table("Al", "Bo").release()
    timetable = table.timetable
    timetable.call_deathmatch()
    with pytest.raises(Refused, match="deathmatch_called"):
        timetable.extend(60 * 20)
    table.wait(16)
    timetable.extend(60 * 20)
    assert timetable.seconds_left == 180


def test_the_deathmatch_comes_when_few_remain():
    table = Table("Al", "Bo", "Cy", "Di", deathmatch={"enabled": True}).release()
    table.kill("Di")
    assert table.said[-1] == "The deathmatch starts in 15 seconds."
    table.wait(15 + 5 + 120 + 10)
    [(tributes,)] = table.calls("regroup")
    assert (len(tributes), table.times("pause"), table.times("resume")) == (3, [300], [400])
    assert [size for size, _ in table.calls("move_border")] == [40, 30, 20, 11, 1]
    assert table.ended[0].outcome == "draw"


def test_the_deathmatch_comes_when_time_is_up_and_the_border_waits_for_it():
    table = Table("Al", "Bo", duration=60, deathmatch={"enabled": True, "players": 0}).release()
    table.wait(61)
    assert table.calls("move_border") == [(40, 600), (40, 0)]
    assert table.times("regroup") == [1200]
    assert "The deathmatch starts in 15 seconds." in table.said


@pytest.mark.parametrize("is_enabled", [False, True])
def test_a_border_that_does_not_shrink_waits_for_a_deathmatch_that_ends_the_round(is_enabled):
    deathmatch = {"enabled": is_enabled, "players": 0, "duration": 20}
    table = Table("Al", "Bo", duration=90, border={"shrinks": False}, deathmatch=deathmatch)
    table.release().wait(89)
    assert table.calls("move_border") == []
    assert not any("shrinking" in line for line in table.said)
    table.wait(45)
    assert [call[0] for call in table.calls("move_border")] == [40, 30, 20, 11, 1]
    assert table.times("move_border")[0] == 90 * 20
    assert table.ended[0].outcome == "draw"
