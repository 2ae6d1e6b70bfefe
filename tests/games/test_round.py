"""Who wins, and what is kept of it."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.api import backend
from hungergames.core.permissions import BYPASS
from hungergames.core.results import Outcome, RoundStarted
from hungergames.core.text import Message, Refused
from hungergames.hub import joining, removing
from tests.games.kit import Table, uuid


def test_the_survivor_wins_and_everyone_has_a_place():
    table = Table("Al", "Bo", "Cy").release()
    table.wait(2)
    table.kill("Bo", by="Al")
    table.wait(3)
    table.kill("Cy", cause="lava")
    table.wait(5)
    assert (table.ended[0].outcome, table.ended[0].winner) == (Outcome.WIN, uuid("Al"))
    assert table.places == {"Al": 1, "Cy": 2, "Bo": 3}
    al, bo = table.standings["Al"], table.standings["Bo"]
    assert (al.kills, al.deaths, al.won) == (1, 0, True)
    assert (bo.deaths, bo.killer, bo.seconds_alive) == (1, uuid("Al"), 2)
    assert table.said[-2:] == ["Cy burned to death (1 left)", "Al wins the Hunger Games!"]
    assert (table.prizes("winner"), table.prizes("participation")) == (["Al"], ["Al", "Bo", "Cy"])
    assert not table.hub.arenas
    assert len(table.calls("close")) == 1


def test_one_death_among_four_does_not_end_the_round():
    table = Table("Al", "Bo", "Cy", "Di").release()
    table.kill("Bo", by="Al")
    table.wait(5)
    assert not table.ended
    assert table.sidebar("Al")[:3] == ["Time remaining: 14:55", "Players remaining: 3", "Kills: 1"]


@pytest.mark.parametrize(
    ("tie_ticks", "gap", "outcome"),
    [(1, 0, "draw"), (1, 1, "win"), (5, 4, "draw"), (5, 5, "win")],
)
def test_the_last_deaths_tie_within_the_stages_window(tie_ticks, gap, outcome):
    table = Table("Al", "Bo").release()
    table.stage.tie_ticks = tie_ticks
    table.kill("Bo", by="Al")
    table.tick(gap)
    table.kill("Al", by="Bo")
    table.wait(5)
    assert [ended.outcome for ended in table.ended] == [outcome]
    assert table.places == {"Al": 1, "Bo": 1 if outcome == "draw" else 2}
    assert table.prizes("winner") == (["Al"] if outcome == "win" else [])


def test_quitting_the_countdown_cancels_it_and_stores_nothing():
    table = Table("Al", "Bo", countdown=10)
    table.start()
    table.wait(5)
    table.leave("Bo")
    table.wait(20)
    assert table.said[-1] == "The round is cancelled: it needs 2 players."
    assert (table.hub.arenas, table.results, table.calls("release")) == ([], [], [])


def test_dropping_out_of_the_countdown_is_announced_and_latecomers_are_told_why_they_watch():
    table = Table("Al", "Bo", "Cy", countdown=10)
    table.start()
    table.wait(5)
    table.leave("Cy")
    assert table.said[-1] == "Cy was taken out of the round."
    table.join("Cy")
    table.wait(10)
    table.join("Di")
    told = [(player, table.words(message)) for player, message in table.calls("tell")]
    watching = "A round is under way, so you are watching it."
    assert told == [(uuid("Cy"), watching), (uuid("Di"), watching)]


def test_the_countdown_starts_when_everyone_is_placed():
    table = Table("Al", "Bo", countdown=3)
    table.start()
    table.stage.is_slow = True
    table.wait(60)
    table.stage.is_slow = False
    table.wait(10)
    assert table.times("release") == [60 * 20 + 1 + 3 * 20]
    assert "No teaming! The last one alive wins." in table.said


def test_those_who_only_watch_never_count():
    table = Table("Al", "Host")
    table.permissions.add((uuid("Host"), BYPASS))
    with pytest.raises(Refused, match="too_few"):
        table.start()
    table.hub.choices.enrol(uuid("Host"), True)
    table.hub.choices.enrol(uuid("Al"), False)
    with pytest.raises(Refused, match="too_few"):
        table.start()
    table.join("Bo")
    table.release()
    assert {each.name for each in table.round.players} == {"Host", "Bo"}


def test_joining_ten_times_gives_one_prize_and_one_row():
    table = Table("Al", "Bo")
    for _ in range(10):
        table.hub.choices.enrol(uuid("Al"), True)
    table.release().kill("Bo")
    table.wait(5)
    assert (table.prizes("winner"), table.prizes("participation")) == (["Al"], ["Al", "Bo"])


def test_an_early_end_has_no_winner_but_cannot_take_a_win_away():
    table = Table("Al", "Bo").release()
    table.hub.stop_all(Outcome.ENDED)
    assert (table.ended[0].outcome, table.places) == ("ended", {"Al": None, "Bo": None})
    table.release().kill("Bo")
    table.hub.stop_all(Outcome.INTERRUPTED)
    assert (table.ended[1].outcome, table.ended[1].winner) == ("win", uuid("Al"))


def test_a_revived_player_keeps_their_death_and_can_win():
    table = Table("Al", "Bo", "Cy").release()
    table.kill("Al", by="Bo")
    table.tick()
    joining.add(table.round, table.player("Al"))
    table.kill("Bo", by="Al")
    table.tick()
    removing.remove(table.round, table.player("Cy"))
    table.tick()
    al, cy = table.standings["Al"], table.standings["Cy"]
    assert (al.won, al.deaths, al.kills, al.death_cause) == (True, 1, 1, None)
    assert (cy.deaths, cy.death_cause) == (0, "removed")
    assert table.prizes("participation") == ["Al", "Bo", "Cy"]


def test_adding_during_the_countdown_makes_a_new_circle():
    table = Table("Al", "Bo")
    table.start()
    table.tick(5)
    table.join("Cy")
    joining.add(table.round, table.player("Cy"))
    assert [len(tributes) for tributes, *_ in table.calls("place")] == [2, 3]


def test_a_round_with_a_bot_gives_no_prizes():
    table = Table("Al", "Bot-1").release()
    table.kill("Bot-1", by="Al")
    table.tick()
    assert table.standings["Al"].won
    assert table.prizes("winner") == table.prizes("participation") == []


def test_a_dropped_player_who_is_back_in_time_carries_on():
    table = Table("Al", "Bo").release()
    table.leave("Bo", body_stays=True)
    table.wait(29.9)
    table.join("Bo")
    table.wait(60)
    assert not table.ended
    assert table.calls("make_spectator") == table.calls("forfeit") == []


def test_the_survivor_wins_when_the_rejoin_window_closes():
    table = Table("Al", "Bo").release()
    table.leave("Bo", body_stays=True)
    table.wait(31)
    assert table.times("forfeit") == [600]
    assert table.ended[0].winner == uuid("Al")
    assert (table.standings["Bo"].deaths, table.standings["Bo"].death_cause) == (1, "left")


@pytest.mark.parametrize(("returns", "outcome"), [(True, "win"), (False, "draw")])
def test_a_body_alone_wins_nothing(returns, outcome):
    table = Table("Al", "Bo").release()
    table.leave("Bo", body_stays=True)
    table.kill("Al", cause="fall")
    table.wait(10)
    assert not table.ended
    if returns:
        table.join("Bo")
    table.wait(25)
    assert table.ended[0].outcome == outcome


def test_the_last_team_wins_with_its_fallen_members():
    table = Table("Al", "Bo", "Cy", "Di", team_size=2)
    for name in ("Al", "Bo"):
        table.choices.pick_team(uuid(name), "Reds", False)
    table.release()
    for name in ("Al", "Cy", "Di"):
        assert not table.ended
        table.kill(name)
        table.tick()
    assert (table.ended[0].outcome, table.ended[0].winner) == ("win", None)
    assert table.places == {"Al": 1, "Bo": 1, "Cy": 2, "Di": 2}
    assert table.prizes("winner") == ["Al", "Bo"]
    assert table.said[-1].startswith("Reds wins the Hunger Games: ")


def test_the_podium_has_the_first_three():
    table = Table("Al", "Bo", "Cy", "Di", results_time=10).release()
    for name in ("Di", "Cy", "Bo"):
        table.kill(name)
        table.tick()
    podium = [[table.player(name)] for name in ("Al", "Bo", "Cy")]
    table.wait(20)
    assert table.calls("celebrate") == [(podium,)]


NAMES = ["Al", "Bo", "Cy", "Di", "Ed"]
ACTS = "start end join leave drop kill add remove quit pause resume extend deathmatch reload wait"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(ACTS.split()), st.sampled_from(NAMES)), max_size=60),
    st.sampled_from([1, 2]),
)
def test_whatever_happens_each_round_ends_once_with_at_most_one_winning_side(acts, team_size):
    rules = {"duration": 4, "rejoin_window": 1, "countdown": 0.1, "team_size": team_size}
    rules |= {"border": {"draw_after": 1}, "deathmatch": {"warning": 1, "duration": 2}}
    table = Table(*NAMES, **rules).release()
    for act, name in acts:
        with suppress(Refused):
            perform(table, act, name, rules)
    with suppress(Refused):
        table.round.resume()
    table.wait(20 + len(acts))
    assert not table.hub.arenas
    started = [result.uid for result in table.results if isinstance(result, RoundStarted)]
    assert [ended.uid for ended in table.ended] == started
    for ended in table.ended:
        winners = {each.team or each.uuid for each in ended.standings if each.won}
        assert len(winners) == (ended.outcome == "win")
        assert all(each.placement == 1 for each in ended.standings if each.won)
    assert all(table.said)


def perform(table, act, name, rules):
    is_online = uuid(name) in table.hub.online
    match act:
        case "start":
            table.start()
        case "end":
            table.hub.stop_all(Outcome.ENDED)
        case "join" if not is_online:
            table.join(name)
        case "leave" | "drop" if is_online:
            table.leave(name, body_stays=act == "drop")
        case "kill":
            table.kill(name, by="Al")
        case "add" if is_online and not table.player(name).is_alive:
            joining.check_can_add(table.round, table.profile(name))
            joining.add(table.round, table.player(name))
        case "remove":
            removing.remove(table.round, table.player(name))
        case "quit":
            table.hub.quit(uuid(name))
        case "pause" | "resume":
            getattr(table.round, act)()
        case "extend":
            table.timetable.extend(20)
        case "deathmatch":
            table.timetable.call_deathmatch()
        case "reload":
            table.reload(**rules | {"duration": 3})
        case "wait":
            table.tick(7)


def test_a_stage_that_fails_interrupts_the_round_and_nobody_wins_by_it():
    table = Table("Alice", "Bob").release()
    table.report(backend.StageFailed(Message("backend.interrupted")))
    table.leave("Bob")
    table.tick(5)
    assert [each.outcome for each in table.ended] == ["interrupted"]
    assert table.prizes("winner") == []
    assert any("cannot go on" in line for line in table.said)
    assert table.calls("close") == [()]
