"""Queues, parties and moving between rooms."""

from collections import Counter
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.core.players import Profile
from hungergames.hub import teams
from hungergames.hub.queues import pack
from tests.api.kit import game_of
from tests.hub.kit import Evening

MANY = {"auto_start": True, "max_arenas": 3, "max_tributes": 3}
SIZES = st.lists(st.integers(1, 9), min_size=1, max_size=12)


def groups_of(sizes):
    return [[Profile(uuid4(), f"P{g}_{n}") for n in range(size)] for g, size in enumerate(sizes)]


@settings(derandomize=True)
@given(SIZES, st.integers(2, 8))
def test_packing_seats_everyone_once_and_splits_only_what_cannot_fit(sizes, most):
    groups = groups_of(sizes)
    rounds = pack(groups, most)
    assert Counter(p for each in rounds for p in each) == Counter(p for g in groups for p in g)
    assert max(map(len, rounds)) <= most
    assert groups[0][0] in rounds[0]
    for group in groups:
        assert len(group) > most or sum(any(p in each for p in group) for each in rounds) == 1


@settings(derandomize=True)
@given(SIZES, st.integers(2, 4))
def test_a_games_own_teams_stay_even_and_the_largest_party_whole_if_it_can(sizes, count):
    groups, names = groups_of(sizes), ["a", "b", "c", "d"][:count]
    dealt = teams.deal(groups, names)
    counts = [list(dealt.values()).count(name) for name in names]
    assert (sum(counts), max(counts) - min(counts) <= 1) == (sum(sizes), True)
    largest = max(groups, key=len)
    assert len(largest) > max(counts) or len({dealt[each.uuid] for each in largest}) == 1


def test_a_full_round_starts_early_and_the_next_one_opens():
    evening = Evening("A B C D E", **MANY | {"lobby_wait": 30})
    assert evening.sidebar_of(evening["D"])[3] == "In your round: 2/3"
    evening.skip(11)
    assert evening.rooms("A B C D E") == [1, 1, 1, 0, 0]
    evening.add("F G")
    evening.skip(11)
    assert evening.rooms("D E F G") == [2, 2, 2, 0]
    assert evening.sidebar_of(evening["G"])[0] == "Waiting for 1 more"
    one, other = (arena.stage.level for arena in evening.hub.arenas)
    assert one is not other and one.map is other.map


def test_a_round_waits_for_a_free_arena():
    evening = Evening("A B C D E F", **MANY | {"max_arenas": 2, "max_tributes": 2})
    evening.skip(2)
    assert evening.rooms("A C E") == [1, 2, 0]
    assert evening.sidebar_of(evening["E"])[0] == "Waiting for a free arena"
    evening.command("hg end #1")
    evening.skip(2)
    assert evening.rooms("A B E F") == [0, 0, 1, 1]


def test_those_left_out_of_a_full_round_play_the_next():
    evening = Evening("A B C D", max_tributes=2)
    assert {each.name for each in evening.start().players} == {"A", "B"}
    assert "This round is full. You are first in line for the next." in evening.news("C")
    evening.command("hg end")
    assert {each.name for each in evening.start().players} == {"C", "D"}


def test_each_game_has_its_own_queue():
    evening = Evening("A B C D", [game_of()], **MANY | {"lobby_wait": 3})
    assert evening.types("B", "play MINE") == "You are in the queue for Mine."
    evening.types("D", "play mine")
    assert "no game called tag" in evening.types("A", "play tag")
    evening.skip(4)
    played = {arena.game: {each.name for each in arena.players} for arena in evening.hub.arenas}
    assert played == {"hunger_games": {"A", "C"}, "mine": {"B", "D"}}
    listed = evening.command("hg arenas")
    assert (listed[0], len(listed)) == ("Arenas in use: 2 of 3", 3)


def test_with_one_arena_players_cannot_take_it_for_another_game():
    evening = Evening("A", auto_start=True)
    assert evening.types("A", "play siege") == "Siege has no queue here. Staff start it."


def test_the_dead_play_again_but_an_old_link_costs_the_living_nothing():
    evening = Evening("A B C", **MANY)
    evening.skip(2)
    assert "still in a round" in evening.types("A", "play")
    assert "still in a round" in evening.types("A", "hg watch 1")
    evening["A"].kill(by=evening["B"])
    evening.add("D")
    evening.types("A", "play")
    evening.skip(2)
    assert evening.rooms("A B C D") == [2, 1, 1, 2]
    evening["C"].kill(by=evening["B"])
    evening.skip(0.2)
    assert {each.name: each.placement for each in evening.ended[0].standings} == {
        "B": 1,
        "C": 2,
        "A": 3,
    }
    assert " You placed #3 of 3, with 0 kills." in evening.news("A")
    assert evening["A"].is_alive and not evening["A"].is_spectator


def test_leaving_for_the_lobby_is_a_death_and_ends_the_queueing():
    evening = Evening("A B C", **MANY)
    evening.skip(2)
    attacker = evening["B"]
    evening["A"].blame(attacker)
    assert "You are in no queue." in evening.types("A", "lobby")
    evening.add("D")
    evening.skip(3)
    assert (evening.rooms("A D"), attacker.kills) == ([0, 0], 1)
    assert evening.body("A").level is evening.server.backend.world.lobby


def test_a_watcher_goes_from_arena_to_arena_and_the_dead_stay_dead():
    evening = Evening("A B C D E F", max_arenas=2, max_tributes=3)
    first, second = evening.start(), evening.start()
    evening["A"].kill()
    evening.skip(0.1)
    for arena in (second, first):
        evening.types("A", f"hg watch {arena.number}")
        assert evening.body("A").level is arena.stage.level
        assert evening["A"].is_spectator and not evening["A"].is_alive
    assert "There is no arena #3" in evening.types("A", "hg watch 3")
    assert "not a whole number" in evening.types("A", "hg watch one")


def test_a_latecomer_joins_the_running_round_of_a_game_that_takes_them():
    evening = Evening("A B", [game_of(join_late=True, players=(1, 3))], max_arenas=2)
    evening.start("game start mine")
    evening.add("C D")
    evening.types("C", "play mine")
    evening.types("D", "play mine")
    assert (evening.rooms("C D"), evening["C"].is_alive) == ([1, 0], True)


def test_a_party_is_seated_together_and_shares_a_team():
    evening = Evening("A B C D E F", max_arenas=2, max_tributes=4, team_size=2)
    evening.party("D E")
    evening.types("D", "hg team Reds")
    evening.types("A", "hg team Reds")
    assert {each.name for each in evening.start().players} == {"A", "B", "C", "F"}
    evening.add("G H")
    evening.start()
    assert evening["D"].team == evening["E"].team != evening["G"].team


def test_a_party_follows_its_leader_and_waits_for_its_living():
    evening = Evening("A B C", **MANY | {"lobby_wait": 2})
    evening.party("A B")
    assert "A picks the game" in evening.types("B", "play siege")
    evening.skip(3)
    evening["A"].kill()
    evening.add("D E")
    evening.types("D", "lobby")
    evening.types("A", "play")
    evening.skip(3)
    assert evening.sidebar_of(evening["A"])[0] == "Waiting for your party"
    evening.types("D", "play")
    evening.skip(0.5)
    evening.types("E", "lobby")
    evening.types("B", "hg list")
    evening["B"].kill()
    evening.skip(4)
    assert len(set(evening.rooms("A B D"))) == 1 and evening["B"].is_alive


def test_invitations_are_needed_and_run_out():
    evening = Evening("A B C")
    assert "no such invitation" in evening.types("B", "party accept A")
    assert "already with you" in evening.types("A", "party invite A")
    evening.types("A", "party invite B")
    assert evening.news("B") == ["A invites you to their party. [Accept]"]
    assert "already invited" in evening.types("A", "party invite B")
    assert "no such invitation" in evening.types("C", "party accept")
    evening.skip(60)
    assert "no such invitation" in evening.types("B", "party accept")


def test_the_lead_passes_on_and_the_absent_are_dropped():
    evening = Evening("A B C")
    evening.party("A B C")
    assert "Only A" in evening.types("B", "party kick C")
    evening.disconnect(evening["A"])
    assert evening.types("C", "party") == "Party of 3, led by B: B, C, A"
    for _ in range(300 * 20):
        evening.hub.parties.tick()
    assert evening.types("C", "party") == "Party of 2, led by B: B, C"
    assert evening.types("B", "party kick c").endswith("The party is over.")
    assert "no party" in evening.types("C", "party chat hi")


@pytest.mark.parametrize("max_arenas", [1, 2])
def test_an_event_can_shut_out_the_dead_and_latecomers_but_not_staff(max_arenas):
    trusted = {"permissions.yml": {"players": {"Mod": ["hungergames.bypass"]}}}
    evening = Evening("A B C Mod", files=trusted, spectators=False, max_arenas=max_arenas)
    evening.start()
    evening["A"].kill()
    evening.add("Late")
    evening.skip(2)
    assert evening.rooms("A B Late") == [0, 1, 0]
    assert "Only those who play" in evening.types("Late", "hg watch 1")
    evening.types("Mod", "hg watch 1")
    evening.command("hg add A")
    evening.skip(3)
    assert (evening.rooms("A Mod"), evening["A"].is_alive) == ([1, 1], True)
    assert ("A was added to the round." in evening.news("Late")) == (max_arenas == 1)
