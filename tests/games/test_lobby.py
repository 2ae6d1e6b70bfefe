"""Auto-start, votes and teams."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.core.permissions import BYPASS
from hungergames.core.results import Outcome
from hungergames.core.text import Refused
from hungergames.hub import teams
from tests.games.kit import Table, uuid


def test_auto_start_says_how_many_are_missing_and_waits_afresh():
    table = Table("Al", auto_start=True, min_players=3)
    table.wait(100)
    assert (table.said, table.sidebar("Al")[0]) == (
        ["Waiting for 2 more to start."],
        "Waiting for 2 more",
    )
    table.join("Bo", "Cy")
    table.wait(50)
    table.leave("Cy")
    table.wait(20)
    table.join("Cy")
    table.wait(59)
    assert not table.hub.arenas
    table.wait(2)
    assert len(table.round.alive) == 3


def test_onlookers_and_bots_start_nothing_by_themselves():
    table = Table("Al", "Bo", "Bot-1", "Bot-2", auto_start=True, lobby_wait=1)
    table.permissions |= {(uuid("Al"), BYPASS), (uuid("Bo"), BYPASS)}
    table.wait(10)
    assert not table.hub.arenas


def test_maps_take_turns_unless_those_online_vote():
    table = Table("Al", "Bo", "Cy", maps=["generated", "flat"])

    def play():
        table.release().hub.stop_all(Outcome.ENDED)
        return table.calls("place")[-1][1]

    assert [play(), play(), play()] == ["generated", "flat", "generated"]
    table.choices.vote(uuid("Al"), "flat")
    table.choices.vote(uuid("Al"), "generated")
    table.choices.vote(uuid("Cy"), "flat")
    table.leave("Cy")
    assert [play(), play()] == ["generated", "flat"]
    with pytest.raises(Refused, match="no_such_map"):
        table.choices.vote(uuid("Al"), "moon")


def test_a_team_has_a_limit_and_a_round_needs_two():
    table = Table("Al", "Bo", "Cy", team_size=2)
    table.choices.pick_team(uuid("Al"), "Reds", False)
    table.choices.pick_team(uuid("Bo"), "REDS", False)
    with pytest.raises(Refused, match="team_full"):
        table.choices.pick_team(uuid("Cy"), "reds", False)
    table.leave("Cy")
    with pytest.raises(Refused, match="one_team"):
        table.start()


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from([None, None, "a", "b"]), min_size=2, max_size=40), st.integers(2, 5)
)
def test_everyone_gets_a_team_that_is_not_too_large(wishes, size):
    players = list(range(len(wishes)))
    assigned = teams.assign(players, {n: wish for n, wish in enumerate(wishes) if wish}, size)
    assert sorted(assigned) == players
    assert max(Counter(assigned.values()).values()) <= size
    for team in "ab":
        assert all(assigned[n] == team for n in [n for n in players if wishes[n] == team][:size])
    if not any(wishes):
        sizes = Counter(assigned.values()).values()
        assert len(sizes) >= 2
        assert max(sizes) - min(sizes) <= 1


def test_auto_start_waits_afresh_after_another_game():
    table = Table("Al", "Bo", auto_start=True)
    table.wait(59)
    other = table.hub.start("zombie_event")
    table.stage.is_slow = True
    table.wait(1)
    other.stop(Outcome.ENDED)
    table.wait(59)
    assert not table.hub.arenas
    table.wait(2)
    assert table.round


def test_a_start_that_is_refused_does_not_flood_the_chat():
    table = Table("Al", "Bo", auto_start=True, lobby_wait=0, team_size=2)
    for name in ("Al", "Bo"):
        table.choices.pick_team(uuid(name), "Reds", False)
    table.wait(15)
    assert sum("same team" in line for line in table.said) == 2
