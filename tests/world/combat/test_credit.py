"""Credit for a kill lasts while the attack's consequence does, and no longer."""

import pytest

from hungergames.vanilla.effects import Effect
from hungergames.world import movement
from hungergames.world.combat import melee
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.state import Leavers
from hungergames.world.survival import effects
from tests.world.combat.acts import deaths, duel, give_effect
from tests.world.courses import LONGEST_STALL, fill
from tests.world.kit import GROUND


def killer_of(arena, victim):
    hurt(victim, Damage("generic", 1000))
    return deaths(arena)[-1][2]


def hit():
    arena, attacker, victim = duel()
    arena.level.leavers = Leavers.STAY
    melee.attack(attacker, victim)
    return arena, attacker, victim


@pytest.mark.parametrize(("leaves_after", "is_credited"), [(0, True), (299, True), (301, False)])
def test_it_lasts_through_the_rejoin_window(leaves_after, is_credited):
    arena, attacker, victim = hit()
    arena.tick(leaves_after)
    arena.world.leave(victim)
    arena.tick(600)
    arena.world.forfeit(victim)
    assert deaths(arena) == [(victim.uuid, "left", attacker.uuid if is_credited else None)]


def test_it_lasts_until_a_pulled_cable_is_noticed():
    arena, attacker, victim = hit()
    movement.move(victim, None, None, True)
    arena.tick(LONGEST_STALL)
    arena.world.leave(victim)
    arena.tick(600)
    assert killer_of(arena, victim) == attacker.uuid


def test_it_ends_for_one_who_comes_back():
    arena, _, victim = hit()
    arena.world.leave(victim)
    arena.tick(400)
    arena.world.join(victim.profile)
    arena.tick()
    assert killer_of(arena, victim) is None


@pytest.mark.parametrize(("health", "is_credited"), [(60, True), (100, False)])
def test_it_lasts_until_the_burning_stops(health, is_credited):
    arena, attacker, victim = hit()
    victim.vitals.health = health
    arena.tick(20)
    arena.put(*victim.position.block, "lava")
    arena.tick(115)
    arena.put(*victim.position.block, "air")
    arena.tick(301)
    assert victim.is_spectator == is_credited
    assert killer_of(arena, victim) == (attacker.uuid if is_credited else None)


def test_burning_that_does_no_harm_does_not_keep_it():
    arena, _, victim = hit()
    give_effect(victim, "fire_resistance")
    arena.put(*victim.position.block, "lava")
    arena.tick(301)
    assert killer_of(arena, victim) is None


def test_it_lasts_until_they_drown():
    arena, attacker, victim = hit()
    for position in fill("water", 0, (0, 2), 2):
        arena.put(*position, "water")
    arena.tick(520)
    assert deaths(arena) == [(victim.uuid, "drown", attacker.uuid)]


def test_it_lasts_through_a_slow_fall_into_the_void():
    arena, attacker, victim = hit()
    give_effect(victim, "slow_falling")
    victim.position = victim.position._replace(x=100.5)
    victim.motion.owed.clear()  # as if the knockback had carried them there
    while not victim.is_spectator:
        movement.move(victim, victim.position.above(-0.49), None, False)
        arena.tick()
    assert arena.level.now > 400
    assert deaths(arena) == [(victim.uuid, "out_of_world", attacker.uuid)]


@pytest.mark.parametrize(
    ("ticks", "event", "is_credited"),
    [(890, None, True), (901, None, False), (400, "milk", False), (890, "another blow", True)],
)
def test_it_lasts_as_long_as_the_attackers_poison(ticks, event, is_credited):
    arena, attacker, victim = duel()
    effects.apply(victim, Effect("poison", 0, 900), attacker)
    if event == "another blow":
        melee.attack(arena.player(z=4.5), victim)
    arena.tick(ticks - 1)
    if event == "milk":
        effects.cure(victim, ["poison"])
    arena.tick()
    assert killer_of(arena, victim) == (attacker.uuid if is_credited else None)


def test_the_victims_own_poison_does_not_keep_it():
    arena, _, victim = hit()
    give_effect(victim, "poison")
    arena.tick(301)
    assert killer_of(arena, victim) is None


def test_a_fall_that_starts_afterwards_does_not_bring_it_back():
    arena, _, victim = hit()
    arena.tick(301)
    victim.position = victim.position._replace(y=GROUND + 40)
    arena.tick(70)
    assert deaths(arena) == [(victim.uuid, "fall", None)]


@pytest.mark.parametrize(("ticks", "who"), [(40, 1), (41, 0), (1200, 0), (1201, None)])
def test_the_latest_blame_that_still_runs_counts(ticks, who):
    arena, first, victim = duel()
    attackers = first, arena.player(z=9)
    victim.blame(attackers[0], 60)
    victim.blame(attackers[1], 2)
    arena.tick(ticks)
    assert killer_of(arena, victim) == (None if who is None else attackers[who].uuid)


def test_a_team_mate_is_never_blamed():
    arena, mate, victim = duel()
    arena.level.teams = {mate.uuid: "red", victim.uuid: "red"}
    victim.blame(mate, 60)
    assert killer_of(arena, victim) is None
