"""Being a zombie."""

from dataclasses import replace

import pytest

from hungergames.api import BlockPos, Location, Vec3
from hungergames.simulation import server
from hungergames.simulation.person import Person
from hungergames.view import attributes
from hungergames.world import movement
from tests.games.zombies.kit import GROUND, TICK, attack, body, build, entities, put, start

SPRINT = 0.2806  # blocks a tick


def is_zombie(round, player):
    head = player.item_in("head")
    looks = head is not None and head.item == "zombie_head"
    assert looks == (player.team == "Zombies") == (body(round, player).speed == 1.3)
    return looks


def meeting(gap, count=4, **rules):
    round = attack(start(count, **rules))
    put(round.builder, 25.5, 25.5)
    put(round.zombie, 25.5 + gap, 25.5)
    return round


def speed_of(round, player):
    return attributes.of(body(round, player))["movement_speed"].base


def runs_unhindered(round, player, speed):
    put(player, -30.5, 30.5)
    round.skip(TICK)
    runner, pace = body(round, player), 0.0
    before = runner.last_teleport_id
    for _ in range(100):
        pace = pace * 0.546 + speed * 0.454
        movement.move(runner, player.position + Vec3(pace, 0, 0), None, True)
        round.skip(TICK)
    return runner.last_teleport_id == before


def test_zombies_wait_frozen_and_then_run():
    round = start(build_time=5)
    zombie, spawn = round.zombie, round.zombie.position
    round.skip(TICK)
    movement.move(body(round, zombie), spawn + Vec3(0.1, 0, 0), None, True)
    assert zombie.position == spawn and speed_of(round, zombie) == 0
    assert is_zombie(round, zombie) and round.arena.rules_for(round.builder).move
    attack(round)
    assert round.hints_of(zombie)[:-1] == ["Waiting for build phase to end..."] * 3
    assert [speed_of(round, each) for each in (zombie, round.builder)] == pytest.approx([0.13, 0.1])


def test_fair_play_allows_a_zombie_its_speed_and_no_more(monkeypatch):
    round = attack(start(2))
    monkeypatch.setattr(Person, "tick", lambda person: person.body.read_updates())  # we move them
    assert runs_unhindered(round, round.zombie, SPRINT * 1.3)
    assert not runs_unhindered(round, round.zombie, SPRINT * 1.6)
    put(round.zombie, -30.5, -30.5)
    assert not runs_unhindered(round, round.builder, SPRINT * 1.3)


def test_zombies_start_at_the_border_even_on_a_map_with_pedestals(monkeypatch):
    pedestals = tuple(Location(Vec3(x + 0.5, GROUND, 10.5)) for x in range(-12, 12, 2))
    built = server._built
    monkeypatch.setattr(server, "_built", lambda *key: replace(built(*key), pedestals=pedestals))
    round = start()
    assert {each.position.z for each in round.builders} == {10.5}
    assert all(44 < each.position.horizontal.length < 48 for each in round.zombies)


@pytest.mark.parametrize(("gap", "turns"), [(0.9, True), (1.1, False)])
def test_a_touch_turns_a_builder_where_they_stand(gap, turns):
    round = meeting(gap)
    builder = round.builder
    round.skip(TICK)
    assert is_zombie(round, builder) == turns
    assert builder.position == Vec3(25.5, GROUND, 25.5)
    assert (builder.held is None) == turns
    news = f"{builder} was infected by {round.zombie}. (builders left: 1)"
    assert (news in round.chat_of(builder)) == turns


def test_no_touch_counts_in_the_build_phase():
    round = start()
    round.builder.teleport(round.zombie.position)
    assert not is_zombie(attack(round), round.builder)
    round.skip(TICK)
    assert is_zombie(round, round.builder)


def test_no_touch_counts_in_a_pause():
    round = meeting(0.9)
    round.command("hg pause")
    round.skip(1)
    assert not is_zombie(round, round.builder)
    round.command("hg resume")
    assert is_zombie(round, round.builder)


def test_no_touch_passes_a_pane():
    round = meeting(0.9)
    put(round.builder, 25.05, 25.5)
    put(round.zombie, 25.95, 25.5)
    round.arena.world.set_block(BlockPos(25, GROUND, 25), "glass_pane")
    round.skip(TICK)
    assert not is_zombie(round, round.builder)


@pytest.mark.parametrize(("gap", "turns"), [(1.9, True), (2.8, False)])
def test_a_blow_from_close_by_is_a_touch(gap, turns):
    round = meeting(gap)
    round.look_at(round.zombie, round.builder.eyes)
    round.attack(round.zombie, round.builder)
    assert is_zombie(round, round.builder) == turns
    assert turns or round.builder.health < 20


def test_a_new_zombie_takes_two_seconds_to_turn_others():
    round = meeting(0.9, count=6)
    friend = round.builders[1]
    put(friend, 24.7, 25.5)
    round.skip(2)
    assert is_zombie(round, round.builder) and not is_zombie(round, friend)
    round.skip(TICK)
    assert is_zombie(round, friend)


def test_a_builder_who_dies_rises_as_a_zombie_and_drops_nothing():
    round = meeting(1.5)
    round.skip(TICK)
    body(round, round.builder).vitals.health = 0.1
    round.attack(round.zombie, round.builder)
    assert round.builder.is_spectator
    round.skip(3)
    assert is_zombie(round, round.builder) and entities(round) == []
    assert round.builder.deaths == round.zombie.kills == 1


def test_whoever_dies_in_the_build_phase_rises_only_for_the_attack():
    round = start(build_time=5)
    round.builder.kill()
    round.skip(4.5)
    assert round.builder.is_spectator
    round.skip(1)
    assert is_zombie(round, round.builder)


def test_a_killed_zombie_respawns_and_its_killer_is_credited():
    round = start(2)
    build(round, "cannon")
    zombie = attack(round).zombie
    put(zombie, 20.5, 5.5)
    body(round, zombie).vitals.health = 1
    round.skip(3)
    assert zombie.is_spectator
    round.skip(0.5)
    assert is_zombie(round, zombie) and body(round, zombie).is_active
    assert zombie.health == 20 and zombie.position.horizontal.length > 44
    assert round.sidebar_of(round.builder)[4] == "Kills: 1"


def test_a_pause_holds_up_a_respawn():
    round = attack(start(2))
    round.zombie.kill()
    round.skip(1)
    round.command("hg pause")
    round.skip(5)
    round.command("hg resume")
    round.skip(1.8)
    assert round.zombie.is_spectator
    round.skip(0.2)
    assert is_zombie(round, round.zombie)


def test_a_respawned_zombie_cannot_be_farmed():
    round = start(2, structures={"cannon": {"range": 64, "reload": 0.5}})
    build(round, "cannon", 8.5, 8.5)
    zombie, builder = attack(round).zombie, round.builder
    zombie.kill()
    round.skip(20)
    builder.teleport(zombie.position - zombie.position.horizontal.unit() * 2.5)
    round.look_at(builder, zombie.eyes)
    round.attack(builder, zombie)
    assert zombie.health == 20
    put(builder, -30.5, -30.5)
    put(zombie, 15.5, 15.5)
    round.skip(2)
    assert zombie.health == 20
    round.skip(1)
    assert zombie.health < 20


def test_a_zombie_that_leaves_while_dead_stays_out():
    round = attack(start())
    zombie = round.zombie
    zombie.kill()
    round.skip(TICK)
    round.command("hg leave", by=zombie)
    round.skip(4)
    assert zombie.is_spectator and zombie.uuid not in body(round, zombie).level.teams
    assert round.sidebar_of(zombie)[1:] == ["Builders: 2", "Zombies: 1"]


def test_nobody_goes_hungry():
    round = attack(start(2))
    vitals = body(round, round.zombie).vitals
    vitals.exhaustion = 80  # of sprinting for 800 blocks
    round.skip(1)
    assert (vitals.saturation, vitals.food) == (0, 20)


def test_zombies_who_die_together_respawn_a_few_in_each_tick():
    round = attack(start(10, zombies={"respawn_time": 0.5}))
    for zombie in round.zombies:
        zombie.kill()
    round.until(lambda: not round.zombie.is_spectator, 1)
    assert sum(not each.is_spectator for each in round.zombies) == 3
    round.skip(0.05)
    assert not any(each.is_spectator for each in round.zombies)
