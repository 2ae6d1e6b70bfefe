"""The jab and the charge, after vanilla's PiercingWeapon, KineticWeapon and Player.stabAttack."""

import pytest

from hungergames.core.geometry import Vec3
from hungergames.world import movement
from hungergames.world.combat import spears
from hungergames.world.items import using
from tests.world.combat.acts import MAIN, duel, hold, lost, pushed, unfed
from tests.world.courses import Client
from tests.world.kit import Arena, stack


@pytest.mark.parametrize(("gap", "damage"), [(1.5, 0), (1.7, 3), (4.9, 3), (5.0, 0)])
def test_a_spear_reaches_from_two_blocks_to_four_and_a_half(gap, damage):
    _, player, victim = duel("iron_spear", gap)
    spears.jab(player)
    assert lost(victim) == damage


def test_it_goes_through_players_but_not_walls():
    arena, player, near = duel("iron_spear", 2)
    far, hidden = arena.player(z=3.2), arena.player(z=5.4)
    arena.put(0, 65, 4, "glass")
    spears.jab(player)
    assert [lost(each) for each in (near, far, hidden)] == [3, 3, 0]
    assert (pushed(near).z, player.held.damage) == (0.4, 2)


@pytest.mark.parametrize(("ticks", "hits"), [(13, 1), (14, 2)])
def test_a_jab_may_come_five_ticks_early(ticks, hits):
    arena, player, _ = duel("iron_spear", 3)
    spears.jab(player)
    arena.tick(ticks)
    spears.jab(player)
    assert player.held.damage == hits


@pytest.mark.parametrize(("weapon", "frozen"), [("iron_sword", False), ("iron_spear", True)])
def test_it_takes_a_spear_and_a_free_hand(weapon, frozen):
    _, player, victim = duel(weapon, 3)
    player.frozen = frozen
    spears.jab(player)
    assert lost(victim) == 0


def charge(spear, speed, ticks=16, pvp=True):
    """Runs at someone who comes into reach after so many ticks. Speed is in blocks a second."""
    arena = Arena()
    runner = Client(arena, 0.5, -30.0, holding=spear)
    victim = unfed(arena.player(z=-30.0 + 4.9 + ticks * speed / 20, yaw=180))
    arena.allow(pvp=pvp)
    using.use(runner.player, MAIN)
    for _ in range(ticks + 3):
        runner.player.motion.momentum = speed / 20  # as if it had been pushed
        runner.step(z=speed / 20)
    return runner.player, victim


@pytest.mark.parametrize(
    ("spear", "speed", "damage", "is_pushed"),
    [
        ("iron_spear", 4.3, 0, False),
        ("iron_spear", 4.8, 5, False),
        ("iron_spear", 5.6, 6, True),
        ("wooden_spear", 5.6, 4, True),
        ("netherite_spear", 12.1, 15, True),
    ],
)
def test_a_charge_hurts_by_its_speed(spear, speed, damage, is_pushed):
    runner, victim = charge(spear, speed)
    assert (lost(victim), bool(pushed(victim))) == (damage, is_pushed)
    assert (runner.held.damage, victim.fight.attacker) == ((1, runner) if damage else (0, None))


@pytest.mark.parametrize(
    ("ticks", "pvp", "damage", "is_pushed"),
    [(5, True, 0, False), (16, False, 0, False), (160, True, 6, False)],
)
def test_a_charge_has_its_times_and_spares_the_protected(ticks, pvp, damage, is_pushed):
    _, victim = charge("iron_spear", 5.6, ticks, pvp)
    assert (lost(victim), bool(pushed(victim))) == (damage, is_pushed)


def test_a_spurt_that_fair_play_forgives_adds_little():
    arena, player, victim = duel("netherite_spear", 5.5)
    hold(arena, player, 10)
    movement.move(player, player.position + Vec3(0.0, 0.0, 1.5), None, True)
    arena.tick()
    assert player.position.z == 2
    assert lost(victim) <= 7


@pytest.mark.parametrize(("food", "speed"), [(7, 0.916), (6, 0)])
def test_lunge_carries_the_fed_forwards(food, speed):
    _, player, _ = duel(stack("iron_spear", lunge=2), 9)
    player.vitals.food = food
    spears.jab(player)
    assert player.velocity.z == pytest.approx(speed)
