"""The smash, after vanilla's MaceItem and the enchantments of its data pack."""

import pytest

from hungergames.world.combat import melee
from tests.world.combat.acts import deaths, dress, lost, pushed, unfed
from tests.world.courses import Client, set_backs
from tests.world.kit import GROUND, Arena, stack


def dive(fall, **enchantments):
    """Someone who has fallen so far, to a block above the ground, and a sturdy victim."""
    arena = Arena()
    diver = Client(arena, y=GROUND + 1.2, holding=stack("mace", **enchantments))
    victim = unfed(arena.player(z=2.0))
    victim.vitals.health = 120.0
    unfed(diver.player)
    diver.step(y=-0.06, on_ground=False)
    diver.step(y=-0.14, on_ground=False)
    diver.player.vitals.fall_distance = fall
    return arena, diver, victim


def taken(victim):
    return pytest.approx(120 - victim.vitals.health)


@pytest.mark.parametrize(
    ("fall", "density", "bonus"),
    [(1.4, 0, 0), (2, 0, 8), (3, 0, 12), (8, 0, 22), (20, 0, 34), (8, 5, 42)],
)
def test_a_smash_adds_by_the_fall_and_is_critical_too(fall, density, bonus):
    _, diver, victim = dive(fall, density=density)
    melee.attack(diver.player, victim)
    assert taken(victim) == (6 + bonus) * 1.5


@pytest.mark.parametrize(("hits", "damage"), [(True, 0), (False, 10)])
def test_only_a_smash_that_lands_spares_the_attacker(hits, damage):
    arena, diver, victim = dive(12)
    arena.allow(pvp=hits)
    melee.attack(diver.player, victim)
    diver.fall(speed=0.01 if hits else -0.22)
    assert (lost(diver.player), set_backs(diver.player)) == (damage, 0)


def test_it_throws_back_bystanders_but_not_mates():
    arena, diver, victim = dive(6)
    rival, mate, far = arena.player(2.5, 2.0), arena.player(-1.5, 2.0), arena.player(4.1, 2.0)
    arena.level.teams = dict.fromkeys((mate.uuid, diver.player.uuid), "red")
    victim.vitals.health = 20.0
    melee.attack(diver.player, victim)
    assert [pushed(each) for each in (rival, mate, far)] == [(2.1, 0.7, 0), None, None]
    assert rival.fight.attacker is diver.player
    assert deaths(arena) == [(victim.uuid, "mace_smash", diver.player.uuid)]


@pytest.mark.parametrize(("breach", "share"), [(0, 0.26), (1, 0.41), (4, 0.86), (9, 1)])
def test_breach_takes_from_what_armour_stops(breach, share):
    arena = Arena()
    player, victim = arena.player(holding=stack("mace", breach=breach)), arena.player(z=2.0)
    dress(victim, "diamond")
    melee.attack(player, victim)
    assert lost(victim) == pytest.approx(6 * share)


@pytest.mark.parametrize(("level", "speed"), [(1, 1.21), (2, 1.76), (3, 2.21), (4, 2.56)])
def test_wind_burst_throws_the_attacker_up_and_the_way_down_is_free(level, speed):
    _, diver, victim = dive(4, wind_burst=level)
    melee.attack(diver.player, victim)
    assert pushed(diver.player) == (0, speed, 0)
    diver.fall(speed)
    assert (lost(diver.player), set_backs(diver.player)) == (0, 0)


def test_hanging_in_the_air_earns_no_smash():
    arena, diver, victim = dive(8)
    arena.tick(15)
    melee.attack(diver.player, victim)
    assert taken(victim) == 6
