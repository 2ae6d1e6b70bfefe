"""Teams, time, winning and what is stored."""

from concurrent.futures import Future

import pytest

from hungergames.api import Outcome, Text
from hungergames.api.testing import play
from hungergames.core.results import RoundEnded, RoundStarted
from hungergames.games.zombies import plugin
from tests.games.zombies.kit import (
    QUICK,
    SMALL_MAP,
    TICK,
    attack,
    body,
    build,
    entities,
    level,
    prizes,
    reload,
    results,
    server,
    standing,
    start,
    start_again,
)

PRIZES = {"participation": ["took.part"], "winner": ["has.won"]}


def infect_all(round):
    for builder in round.builders:
        round.zombie.teleport(builder.position)
        round.skip(TICK)
    round.finish(TICK)


def arenas(round):
    return server(round).server.hub.arenas


def opening(count, **options):
    """A second event, which waits for its map until the future has it."""
    round = start(count, **options)
    round.command("hg end")
    maps, future = server(round).backend.maps, Future()
    ready = level(round).map
    maps.get = lambda *_: future
    round.command("zombieevent")
    server(round).results.clear()
    return round, future, ready


@pytest.mark.parametrize(("count", "builders"), [(2, 1), (5, 3), (60, 30)])
def test_the_split_is_even_and_an_odd_player_builds(count, builders):
    round = start(count)
    assert (len(round.builders), len(round.zombies)) == (builders, count - builders)


def test_the_split_is_random():
    round, splits = start(), set()
    for _ in range(40):
        if len(splits) < 6:
            splits.add(frozenset(map(str, start_again(round).zombies)))
    assert len(splits) == 6


@pytest.mark.parametrize("leaver", range(3))
def test_the_teams_are_drawn_from_those_who_are_left_when_the_map_is_ready(leaver):
    round, future, map = opening(3)
    [arena] = arenas(round)
    round.disconnect(round.players[leaver])
    future.set_result(map)
    round.skip(4 * TICK)
    assert sorted(each.team for each in arena.alive) == ["Builders", "Zombies"] and arenas(round)


def test_each_is_told_their_team_in_chat_and_on_screen():
    round = start()
    for players, team in ((round.builders, "Builder"), (round.zombies, "Zombie")):
        for player in players:
            *earlier, told = round.chat_of(player)
            assert told.startswith(f"You are a {team}!")
            assert not any(line.startswith("You are a ") for line in earlier)
            assert round.titles_of(player) == [f"You are a {team}"]
    counts = ["Build phase: 0:02", "Builders: 2", "Zombies: 2"]
    knife = [" ", "Knife [Q]"]
    builder = [*counts, "Team: Builders", "Build points: 100", *knife, "Turret Hammer"]
    assert round.sidebar_of(round.builder) == builder
    assert round.sidebar_of(round.zombie) == [*counts, "Team: Zombies", *knife, "Bare hands"]


def test_it_takes_five_minutes_and_says_so_every_thirty_seconds():
    round = play(plugin, files=SMALL_MAP)
    ann, heard = round.players[0], {}
    assert "The build phase has begun. The zombies attack in 2:30." in round.chat_of(ann)
    for seconds in range(30, 301, 30):
        known = len(round.chat_of(ann))
        round.skip(30 - TICK)
        assert len(round.chat_of(ann)) == known
        round.skip(TICK)
        heard[seconds] = round.chat_of(ann)[known:]
    assert all(heard.values())
    assert heard[30] == ["Time left: 4:30 (the zombies attack in 2:00)"]
    assert heard[150] == [
        "The attack phase has begun! The builders must last 2:30.",
        "Time left: 2:30",
    ]
    assert heard[270] == ["Time left: 0:30", "The builders glow until the end."]
    assert heard[300][0] == "Builders win!"


def test_a_pause_stops_the_clock_in_both_phases():
    round = start(2, attack_time=3, reveal_for=2)
    for clock in ("Build phase: 0:01", "Attack phase: 0:02"):
        round.until(lambda clock=clock: round.sidebar_of(round.builder)[0] == clock, 3)
        round.command("hg pause")
        round.skip(5)
        lines = round.sidebar_of(round.builder)
        assert (lines[0], round.outcome) == (clock, None) and "Paused" in lines
        round.command("hg resume")
        assert "Paused" not in round.sidebar_of(round.builder)
        assert round.arena.rules_for(round.zombie).move == clock.startswith("Attack")
    assert body(round, round.builder).effect_level("glowing")
    round.finish(2)
    assert standing(round, round.builder).seconds_alive == 5


def test_a_countdown_comes_before_the_teams_and_takes_nothing_from_the_build_phase():
    round = start(2, countdown=2)
    assert round.titles_of(round.zombie) == ["2", "1", "You are a Zombie"]
    assert round.sidebar_of(round.zombie)[0] == "Build phase: 0:02"


def test_one_game_runs_at_a_time():
    round, busy = start(2), ["A round is already running."]
    assert round.command("zombieevent") == round.command("hg start") == busy
    round.command("hg end")
    round.command("hg start")
    assert round.command("zombieevent") == busy


def test_it_needs_two_players():
    with pytest.raises(ValueError, match="2 players"):
        start(1)


def test_staff_with_bypass_and_late_joiners_watch():
    staff = {"permissions.yml": {"players": {"Player0": ["hungergames.bypass"]}}}
    round = start(3, files=SMALL_MAP | staff)
    late = round.join("Late")
    assert round.command("hg add Late") == ["That does not apply to this game."]
    for watcher in (round.players[0], late):
        assert watcher.is_spectator
        assert body(round, watcher).level is body(round, round.zombie).level
        assert round.sidebar_of(watcher)[1:] == ["Builders: 1", "Zombies: 1"]


def test_zombies_win_when_every_builder_is_infected():
    round = attack(start(prizes=PRIZES))
    infect_all(round)
    assert "Zombies win!" in round.chat_of(round.builder)
    assert round.titles_of(round.builder)[-1] == "Zombies win!"
    [started], [ended] = results(round, RoundStarted), results(round, RoundEnded)
    assert (started.mode, started.border_size) == ("zombie_event", 96)
    assert sorted(each.team for each in started.standings) == ["Builders"] * 2 + ["Zombies"] * 2
    assert (ended.outcome, ended.winner) == (Outcome.WIN, None)
    biter, bitten = standing(round, round.zombie), standing(round, round.builder)
    assert (biter.team, biter.won, biter.kills, biter.placement) == ("Zombies", True, 2, 1)
    assert (bitten.team, bitten.won, bitten.deaths, bitten.placement) == ("Builders", False, 1, 2)
    assert (bitten.death_cause, bitten.killer) == ("infected", round.zombie.uuid)
    assert prizes(round, "winner") == {each.uuid for each in round.zombies}
    assert len(prizes(round, "participation")) == 4


def test_builders_win_if_one_lasts():
    round = attack(start(attack_time=3, reveal_for=1))
    lost, last = round.builders
    round.zombie.teleport(lost.position)
    round.skip(39 * TICK)
    assert not body(round, last).effect_level("glowing")
    round.skip(1)
    assert body(round, last).effect_level("glowing") and round.outcome is None
    round.skip(TICK)
    assert "Builders win!" in round.chat_of(last) and round.winners == [last]
    assert standing(round, last).seconds_alive == 5
    assert prizes(round, "winner") == prizes(round, "participation") == set()


@pytest.mark.parametrize("ending", [Outcome.WIN, Outcome.ENDED, Outcome.INTERRUPTED])
def test_afterwards_everyone_is_back_to_normal_and_every_structure_is_gone(ending):
    round = start()
    build(round, "tank")
    attack(round)
    if ending is Outcome.WIN:
        infect_all(round)
        round.skip(1.1)
    else:
        server(round).server.hub.stop_all(ending)
    world = server(round).backend.world
    assert round.outcome is ending and arenas(round) == world.arenas == []
    for player in world.players.values():
        assert player.level is world.lobby
        assert all(each.custom.startswith("lobby:") for each in player.inventory.slots if each)
        assert (player.speed, player.frozen, player.rules) == (1, False, round.lobby.rules_for())
    assert entities(start_again(round)) == []


@pytest.mark.parametrize(("team", "winner"), [("builders", "Zombies"), ("zombies", "Builders")])
@pytest.mark.parametrize("way", ["disconnect", "hg leave", "gamemode"])
def test_a_team_that_leaves_the_attack_loses(team, winner, way):
    round = attack(start())
    for player in getattr(round, team):
        if way == "disconnect":
            round.disconnect(player)
        elif way == "hg leave":
            round.command(way, by=player)
        else:
            round.command(f"gamemode spectator {player}")
    assert [each.team for each in round.winners] == [winner] * 2
    assert f"{winner} win!" in round.chat_of(round.winners[0])
    assert entities(round) == []  # no hammer or head lies about


def test_nobody_wins_if_a_team_leaves_before_the_attack():
    round = start(2, prizes=PRIZES)
    round.disconnect(round.zombie)
    assert (round.outcome, prizes(round, "winner")) == (Outcome.ENDED, set())


def test_nobody_wins_if_everyone_leaves_at_once():
    round = attack(start())
    for person in server(round).people:
        person.close(Text())
    round.skip(1.2)
    assert round.outcome is Outcome.ENDED and not arenas(round)


def test_with_a_rejoin_window_a_builder_comes_back_to_their_hammers():
    round = start(2, rejoin_window=5)
    round.disconnect(round.builder)
    round.skip(1)
    assert round.join(round.builder.name) is round.builder
    build(round, "tank")
    assert round.sidebar_of(round.builder)[3:5] == ["Team: Builders", "Build points: 70"]


@pytest.mark.parametrize("team", ["builder", "zombie"])
def test_with_a_rejoin_window_whoever_falls_while_away_is_out(team):
    round = attack(start(rejoin_window=30))
    away, witness = getattr(round, team), round.builders[1]
    round.disconnect(away)
    if team == "builder":
        round.zombie.teleport(away.position)
    else:
        away.kill()
    round.skip(4)
    assert round.chat_of(witness)[-1] == f"{away} has left the zombie event."
    counts = (1, 2) if team == "builder" else (2, 1)
    assert round.sidebar_of(witness)[1:3] == [f"Builders: {counts[0]}", f"Zombies: {counts[1]}"]
    assert round.join(away.name).is_spectator
    assert body(round, away).level is body(round, witness).level


def test_it_is_called_off_if_too_few_are_left_or_the_map_fails():
    round, future, _ = opening(2)
    leaver, stayer = round.players
    assert round.sidebar_of(stayer) == ["Opening the arena"]
    round.disconnect(leaver)
    reason = "it needs 2 players, as builders and zombies."
    assert round.chat_of(stayer)[-1] == f"The round is cancelled: {reason}"
    round.join("Other")
    future.set_exception(OSError())
    round.command("zombieevent")
    assert "could not be built" in round.chat_of(stayer)[-1]
    assert arenas(round) == server(round).results == []


def test_a_reload_changes_the_next_event():
    round = start(2)
    reload(round, zombies=QUICK | {"build_points": 40, "structures": {"turret": {"cost": 7}}})
    build(round, "turret")
    assert round.sidebar_of(round.builder)[4] == "Build points: 90"
    build(start_again(round), "turret")
    assert round.sidebar_of(round.builder)[4] == "Build points: 33"


def test_bots_build_hunt_and_win_no_prizes():
    round = start(0, bots=6, build_time=5, build_points=20, prizes=PRIZES)
    placed = [body(round, bot).last_teleport_id for bot in round.zombies]
    attack(round).skip(2)
    assert len(entities(round)) >= 9
    assert [body(round, bot).last_teleport_id for bot in round.zombies] == placed  # never set back
    round.finish()
    assert any(standing(round, bot).death_cause == "infected" for bot in round.builders)
    assert prizes(round, "participation") == set()


def test_a_crowd_stands_still_until_all_are_placed_and_then_has_the_whole_build_time(monkeypatch):
    monkeypatch.setattr("hungergames.games.zombies.STARTS_PER_TICK", 2)
    round = play(plugin, "ABCDEFGH", files=SMALL_MAP, **QUICK)
    round.until(lambda: any(each.items for each in round.players), 1)
    leaver, *others = waiting = [each for each in round.players if not each.items]
    assert len(waiting) == 6 and not any(round.arena.rules_for(each).move for each in others)
    round.disconnect(leaver)
    round.until(lambda: round.arena.rules_for().move, 1)
    assert all(each.items for each in round.arena.alive) and len(round.arena.alive) == 7
    began = round.arena.tick
    assert attack(round).arena.tick - began == 20 * QUICK["build_time"]
