"""Teams, time, winning and what is stored."""

from concurrent.futures import Future

import pytest

from hungergames.core.items import EquipmentSlot
from hungergames.core.permissions import BYPASS
from hungergames.core.players import GameMode
from hungergames.core.results import Outcome, RoundStarted
from hungergames.core.text import Refused
from hungergames.world import game_modes
from tests.games.zombies.kit import Event

PRIZES = {"participation": ["took.part"], "winner": ["has.won"]}


def infect_all(event):
    for builder in event.builders:
        event.put(event.zombie, builder.position.x, builder.position.z)
        event.tick()


@pytest.mark.parametrize(("count", "builders"), [(2, 1), (5, 3), (60, 30)])
def test_the_split_is_even_and_an_odd_player_builds(count, builders):
    event = Event(count).start()
    assert (len(event.builders), len(event.zombies)) == (builders, count - builders)


def test_the_split_is_random():
    events = (Event(seed=seed).start() for seed in range(30))
    assert len({frozenset(each.uuid for each in event.zombies) for event in events}) == 6


def test_each_is_told_their_team_in_chat_and_on_screen():
    event = Event().start()
    for players, team in ((event.builders, "Builder"), (event.zombies, "Zombie")):
        for player in players:
            [told] = [line for line in event.chat(player) if line.startswith("You are")]
            assert told.startswith(f"You are a {team}!")
            assert event.titles(player) == [f"You are a {team}"]
    counts = ["Build phase: 0:02", "Builders: 2", "Zombies: 2"]
    assert event.sidebar(event.builder) == [*counts, "Team: Builders", "Build points: 100"]
    assert event.sidebar(event.zombie) == [*counts, "Team: Zombies"]


def test_it_takes_five_minutes_and_says_so_every_thirty_seconds():
    event = Event(2)
    event.reload()
    heard = {}
    event.start()
    for tick in range(2, 6001):
        known = len(event.console)
        event.tick()
        if news := event.said[known:] if len(event.console) > known else None:
            heard[tick / 20] = news
    assert list(heard) == list(range(30, 301, 30))
    assert "The build phase has begun. The zombies attack in 2:30." in event.said
    assert heard[30] == ["Time left: 4:30 (the zombies attack in 2:00)"]
    assert heard[150] == [
        "The attack phase has begun! The builders must last 2:30.",
        "Time left: 2:30",
    ]
    assert heard[270] == ["Time left: 0:30", "The builders glow until the end."]
    assert heard[300][0] == "Builders win!"


def test_one_game_runs_at_a_time():
    event = Event().start()
    for start in (event.command, event.lobby.start):
        with pytest.raises(Refused) as refusal:
            start()
        assert event.words(refusal.value.reason) == "A round is already running."
    event.hub.stop_all(Outcome.ENDED)
    event.lobby.start()
    with pytest.raises(Refused, match="already_running"):
        event.command()


def test_it_needs_two_players():
    with pytest.raises(Refused, match="too_few"):
        Event(1).command()


def test_staff_with_bypass_and_late_joiners_watch():
    event = Event(3)
    event.permissions.add((event.players[0].uuid, BYPASS))
    late = event.start().join("Late")
    event.tick()
    for watcher in (event.players[0], late):
        assert watcher.is_spectator and watcher.level is event.level
        assert event.sidebar(watcher)[1:] == ["Builders: 1", "Zombies: 1"]


def test_zombies_win_when_every_builder_is_infected():
    event = Event(prizes=PRIZES).start().attack()
    infect_all(event)
    assert "Zombies win!" in event.said
    assert event.titles(event.builder)[-1] == "Zombies win!"
    [started] = [each for each in event.results if isinstance(each, RoundStarted)]
    assert (started.mode, started.border_size, len(started.standings)) == ("zombie_event", 96, 4)
    assert (event.ended.outcome, event.ended.winner) == (Outcome.WIN, None)
    biter, bitten = event.standing(event.zombie), event.standing(event.builder)
    assert (biter.team, biter.won, biter.kills, biter.placement) == ("Zombies", True, 2, 1)
    assert (bitten.team, bitten.won, bitten.deaths) == ("Builders", False, 1)
    assert (bitten.death_cause, bitten.killer) == ("infected", event.zombie.uuid)
    assert event.prizes("winner") == {each.uuid for each in event.zombies}
    assert len(event.prizes("participation")) == 4


def test_builders_win_if_one_lasts():
    event = Event(attack_time=3, reveal_for=1).start().attack()
    lost, last = event.builders
    event.put(event.zombie, lost.position.x, lost.position.z)
    event.tick(39)
    assert not last.effect_level("glowing")
    event.tick(20)
    assert last.effect_level("glowing") and not event.hub.arenas[0].is_decided
    event.tick()
    assert "Builders win!" in event.said
    assert [each.uuid for each in event.ended.standings if each.won] == [last.uuid]
    assert event.standing(last).seconds_alive == 5
    assert event.prizes("winner") == event.prizes("participation") == set()


@pytest.mark.parametrize("ending", ["win", Outcome.ENDED, Outcome.INTERRUPTED])
def test_afterwards_everyone_is_back_to_normal_and_every_structure_is_gone(ending):
    event = Event().start()
    event.build("tank")
    event.attack()
    if ending == "win":
        infect_all(event)
        event.wait(1.1)
    else:
        event.hub.stop_all(ending)
    assert event.ended.outcome == ending
    assert event.director.game is event.world.arena is None
    for player in event.players:
        assert player.level is event.world.lobby and not any(player.inventory.slots)
        assert (player.speed, player.frozen, player.has_tools) == (1, False, False)
        assert player.inventory[EquipmentSlot.HEAD] is None
    assert event.start().props == []


@pytest.mark.parametrize(("team", "winner"), [("builders", "Zombies"), ("zombies", "Builders")])
@pytest.mark.parametrize("way", ["disconnect", "hg leave", "gamemode"])
def test_a_team_that_leaves_the_attack_loses(team, winner, way):
    event = Event().start().attack()
    for player in getattr(event, team):
        if way == "disconnect":
            event.world.leave(player)
        elif way == "hg leave":
            event.hub.choices.enrol(player.uuid, False)
        else:
            game_modes.switch(player, GameMode.SPECTATOR)
    event.tick()
    assert f"{winner} win!" in event.said
    assert [each.team for each in event.ended.standings if each.won] == [winner] * 2
    assert not event.level.entities  # no hammer or head lies about


def test_nobody_wins_if_a_team_leaves_before_the_attack():
    event = Event(2, prizes=PRIZES).start()
    event.world.leave(event.zombie)
    event.tick()
    assert (event.ended.outcome, event.prizes("winner")) == (Outcome.ENDED, set())


def test_nobody_wins_if_everyone_leaves_at_once():
    event = Event().start().attack()
    for player in event.players:
        event.world.leave(player)
    event.wait(1.2)
    assert event.ended.outcome is Outcome.ENDED and not event.hub.arenas


def test_it_is_called_off_if_too_few_are_left_or_the_map_fails():
    event = Event(2)
    event.command()
    event.world.leave(event.players[0])
    event.tick()
    assert event.said[-1] == "The round is cancelled: it needs a builder and a zombie."
    event.join("Other")
    event.tick()
    event.maps.future = Future()
    event.maps.future.set_exception(OSError())
    event.command()
    event.tick()
    assert "could not be built" in event.said[-1]
    assert not event.hub.arenas and event.results == []


def test_a_reload_changes_the_next_event():
    event = Event().start()
    event.reload(build_points=40, structures={"turret": {"cost": 7}})
    event.build("turret")
    assert event.sidebar(event.builder)[-1] == "Build points: 90"
    event.hub.stop_all(Outcome.ENDED)
    event.start().build("turret")
    assert event.sidebar(event.builder)[-1] == "Build points: 33"


def test_bots_build_hunt_and_win_no_prizes():
    event = Event(0, bots=6, build_time=5, build_points=20, prizes=PRIZES).start()
    placed = {bot: bot.last_teleport_id for bot in event.zombies}
    event.attack().wait(2)
    assert len(event.props) >= 9
    assert {bot: bot.last_teleport_id for bot in event.zombies} == placed  # never set back
    while not event.hub.arenas[0].is_decided:
        event.tick()
    assert any(each.death_cause == "infected" for each in event.ended.standings)
    assert event.prizes("participation") == set()
