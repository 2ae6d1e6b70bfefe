"""Bows, crossbows and arrows. Flight and damage are those of vanilla's AbstractArrow."""

from dataclasses import replace

import pytest

from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.core.players import GameMode
from hungergames.world.blocks import breaking
from hungergames.world.border import Border
from hungergames.world.happenings import Jingle, PickedUp, UseRefused
from hungergames.world.items import using
from tests.world.combat.acts import (
    MAIN,
    OFF,
    deaths,
    duel,
    entities,
    hold,
    lost,
    potion,
    pushed,
    raise_shield,
    shoot,
    sounds,
)
from tests.world.kit import stack

ARROWS = stack("arrow", 10)


def archery(weapon="bow", gap=5, ammo=ARROWS, **options):
    return duel(weapon, gap, offhand=ammo, **options)


def exactly(arrow, speed):
    arrow.velocity, arrow.is_critical = Vec3(0.0, 0.0, speed), False


@pytest.mark.parametrize(("ticks", "speed"), [(3, 0.3225), (10, 1.25), (20, 3), (100, 3)])
def test_a_longer_draw_shoots_faster(ticks, speed):
    """PvP: VanillaBowFeature."""
    arena, archer, _ = archery()
    arrow = shoot(arena, archer, ticks)
    assert arrow.velocity.length == pytest.approx(speed, rel=0.02)
    assert arrow.is_critical == (ticks >= 20)
    assert arrow.position == pytest.approx((0.5, 65.52, 0.5))
    assert (archer.inventory[OFF].count, archer.held.damage) == (9, 1)


def test_a_twitch_shoots_nothing():
    arena, archer, _ = archery()
    assert shoot(arena, archer, 2) is None
    assert (archer.inventory[OFF], archer.held.damage) == (ARROWS, 0)


@pytest.mark.parametrize(
    "ammo", [None, replace(ARROWS, power_up="speed"), replace(ARROWS, custom="extras:dart")]
)
@pytest.mark.parametrize("weapon", [stack("bow", infinity=1), "crossbow"])
def test_without_arrows_the_client_is_told_to_stop(weapon, ammo):
    arena, archer, _ = archery(weapon, ammo=ammo)
    assert shoot(arena, archer, 30) is None
    assert (archer.notices, archer.held.charged) == ([UseRefused()], ())


@pytest.mark.parametrize(("block", "drag"), [("air", 0.99), ("water", 0.6)])
def test_an_arrow_moves_then_slows_then_falls(block, drag):
    arena, archer, _ = archery(gap=-5)
    arrow = shoot(arena, archer)
    arena.put(0, 65, 0, block)
    exactly(arrow, 3)
    arena.tick()
    assert arrow.position == pytest.approx((0.5, 65.52, 3.5))
    assert arrow.velocity == pytest.approx((0, -0.05, 3 * drag))


def test_an_arrow_takes_its_shooters_speed_with_it():
    arena, archer, _ = archery()
    using.use(archer, MAIN)
    for _ in range(20):
        archer.position += Vec3(0.2, 0.0, 0.0)
        arena.tick()
    using.release(archer)
    assert entities(arena, "arrow")[0].velocity == pytest.approx((0.2, 0, 3), abs=0.052)


def test_an_arrows_angles_are_the_clients():
    arena, archer, _ = archery()
    archer.yaw, archer.pitch = -90, -30  # east and upwards
    arrow = shoot(arena, archer)
    assert (arrow.yaw, arrow.pitch) == pytest.approx((90, 30), abs=2)


@pytest.mark.parametrize(
    ("power", "speed", "damage"), [(0, 3, 6), (0, 1.1, 3), (1, 3, 9), (5, 3, 15)]
)
def test_damage_is_speed_times_two_and_power(power, speed, damage):
    """Pumpkin: power.json."""
    arena, archer, victim = archery(stack("bow", power=power), gap=1)
    exactly(shoot(arena, archer), speed)
    arena.tick()
    assert (lost(victim), pushed(victim)) == (damage, (0, 0.3608, 0.4))
    assert not arena.level.entities
    assert sounds(arena) == ["entity.arrow.shoot", "hurt", "entity.arrow.hit"]
    assert archer.notices == [Jingle("entity.arrow.hit_player", 0.45, 0.18)]


def test_a_critical_arrow_adds_up_to_half_and_one():
    damages = set()
    for seed in range(40):
        arena, archer, victim = archery(gap=1, seed=seed)
        shoot(arena, archer).velocity = Vec3(0.0, 0.0, 3.0)
        arena.tick()
        damages.add(lost(victim))
    assert damages == {6, 7, 8, 9, 10}


def test_punch_and_flame():
    arena, archer, victim = archery(stack("bow", punch=2, flame=1), gap=1)
    exactly(shoot(arena, archer), 3)
    arena.tick()
    assert pushed(victim) == (0, 0.4608, 0.4 + 2 * 0.6)
    assert victim.vitals.fire_ticks == 100 - 1


def test_water_puts_out_a_flaming_arrow():
    arena, archer, victim = archery(stack("bow", flame=1), gap=1)
    exactly(shoot(arena, archer), 3)
    arena.put(0, 65, 0, "water")
    arena.tick()
    assert (lost(victim), victim.vitals.fire_ticks) == (4, 0)


def test_a_flaming_arrow_lights_tnt_for_its_shooter():
    arena, archer, _ = archery(stack("bow", flame=1), gap=-5)
    arena.put(0, 65, 2, "tnt")
    shoot(arena, archer)
    arena.tick()
    assert [tnt.sender for tnt in entities(arena, "tnt")] == [archer]


@pytest.mark.parametrize(
    ("ammo", "effect", "ticks"),
    [
        (potion("slowness", "tipped_arrow"), "slowness", 225),
        (stack("spectral_arrow"), "glowing", 200),
    ],
)
def test_tipped_and_spectral_arrows(ammo, effect, ticks):
    """PvP: VanillaEffectFeature.addArrowEffects and SpectralArrow."""
    arena, archer, victim = archery(gap=1, ammo=ammo)
    shoot(arena, archer)
    arena.tick()
    assert victim.vitals.effects == {effect: {0: arena.level.now + ticks}}


def test_an_arrow_of_harming_does_the_greater_of_its_two_damages():
    arena, archer, victim = archery(gap=1, ammo=potion("strong_harming", "tipped_arrow"))
    exactly(shoot(arena, archer), 3)
    arena.tick()
    assert lost(victim) == 12


@pytest.mark.parametrize("ammo", [stack("arrow"), potion("poison", "tipped_arrow")])
def test_an_arrow_sticks_short_of_a_wall_and_is_picked_up(ammo):
    arena, archer, behind = archery(ammo=ammo, gap=9)
    arena.put(0, 65, 5, "stone")
    arrow = shoot(arena, archer)
    arena.tick(30)
    assert (arrow.position.z, arrow.velocity, lost(behind)) == (pytest.approx(4.95), ZERO, 0)
    watcher = arena.player(z=4)
    watcher.reset(GameMode.SPECTATOR)
    arena.tick()
    assert not arena.shown(PickedUp)
    archer.position = watcher.position
    arena.tick()
    assert (ammo in archer.inventory.slots, arena.level.entities) == (True, {})


def test_an_arrow_falls_when_its_block_goes_and_lasts_a_minute():
    arena, archer, _ = archery(gap=-5)
    arena.put(0, 65, 5, "stone")
    arrow = shoot(arena, archer)
    arena.tick(5)
    breaking.destroy(arena.level, BlockPos(0, 65, 5), 0)
    arena.tick(1200)
    assert (arrow.position.y, entities(arena, "arrow")) == (pytest.approx(64.05), [arrow])
    arena.tick(15)
    assert not arena.level.entities


@pytest.mark.parametrize(("ammo", "left"), [("arrow", 2), ("spectral_arrow", 1)])
def test_infinity_spares_plain_arrows_and_breeds_none(ammo, left):
    """Pumpkin: infinity.json."""
    arena, archer, _ = archery(stack("bow", infinity=1), ammo=stack(ammo, 2))
    archer.pitch = 90
    shoot(arena, archer)
    assert archer.inventory[OFF].count == left
    arena.tick(120)
    assert (archer.inventory[OFF].count, arena.level.entities) == (2, {})


def test_a_spectator_does_not_stop_an_arrow():
    arena, archer, victim = archery()
    arena.player(z=2.5).reset(GameMode.SPECTATOR)
    shoot(arena, archer)
    arena.tick(3)
    assert lost(victim) >= 6


def test_an_arrow_shot_straight_up_comes_back():
    arena, archer, _ = archery()
    shoot(arena, archer).velocity = Vec3(0.0, 1.0, 0.0)
    arena.tick(60)
    assert lost(archer) >= 2


def test_a_shield_turns_an_arrow_back():
    arena, archer, victim = archery(stack("bow", punch=2, flame=1))
    raise_shield(arena, victim)
    arrow = shoot(arena, archer)
    arena.tick(40)
    assert (lost(victim), pushed(victim), victim.vitals.fire_ticks) == (0, None, 0)
    assert arrow.on_ground
    assert 2 < arrow.position.z < 5


def test_the_border_turns_an_arrow_back():
    arena, archer, _ = archery(gap=-2)
    arena.level.border = Border(ZERO, 20, 20)
    arrow = shoot(arena, archer)
    arena.tick(40)
    assert arrow.on_ground
    assert arrow.position.z < 10


def test_an_archer_who_has_left_still_gets_the_kill():
    arena, archer, victim = archery()
    victim.vitals.health = 1
    shoot(arena, archer)
    arena.world.leave(archer)
    arena.tick(3)
    assert deaths(arena)[-1] == (victim.uuid, "arrow", archer.uuid)


@pytest.mark.parametrize(("quick_charge", "ticks"), [(0, 25), (1, 20), (3, 10)])
def test_a_crossbow_loads_in_time(quick_charge, ticks):
    """PvP: VanillaCrossbowFeature. Pumpkin: quick_charge.json."""
    arena, archer, _ = archery(stack("crossbow", quick_charge=quick_charge))
    shoot(arena, archer, ticks - 1)
    assert (archer.held.charged, archer.inventory[OFF].count) == ((), 10)
    hold(arena, archer, ticks)
    assert archer.held.charged == (stack("arrow"),)
    arena.tick(50)
    assert archer.inventory[OFF].count == 9
    assert sounds(arena).count("item.crossbow.loading_end") == 1


def test_a_crossbow_fires_once():
    arena, archer, _ = archery("crossbow")
    shoot(arena, archer, 25)
    using.use(archer, MAIN)
    using.use(archer, MAIN)
    [arrow] = entities(arena, "arrow")
    assert (arrow.velocity.length, arrow.is_critical) == (pytest.approx(3.15, rel=0.02), True)
    assert (archer.held.charged, archer.held.damage) == ((), 1)


def test_multishot_fans_three_arrows_from_one():
    """Pumpkin: multishot.json."""
    arena, archer, _ = archery(stack("crossbow", multishot=1))
    shoot(arena, archer, 25)
    using.use(archer, MAIN)
    fan = entities(arena, "arrow")
    assert [arrow.velocity.yaw for arrow in fan] == pytest.approx([0, -10, 10], abs=1.1)
    assert [arrow.is_spare for arrow in fan] == [False, True, True]
    assert (archer.inventory[OFF].count, archer.held.damage) == (9, 3)


def test_piercing_passes_one_player_a_level_and_any_shield():
    arena, archer, first = archery(stack("crossbow", piercing=2), gap=1)
    line = [first, *(arena.player(z=z) for z in (2.5, 3.5, 4.5))]
    raise_shield(arena, first)
    shoot(arena, archer, 25)
    hold(arena, archer, 3)
    assert [lost(player) >= 7 for player in line] == [True, True, True, False]


def test_a_crossbow_swapped_in_mid_wind_gains_nothing_from_it():
    arena, archer, _ = archery("crossbow")
    hold(arena, archer, 25)
    archer.inventory[MAIN] = stack("crossbow")
    arena.tick(30)
    assert (archer.held.charged, archer.using) == ((), None)


def test_a_bow_swapped_out_before_the_release_shoots_nothing():
    arena, archer, _ = archery()
    hold(arena, archer, 20)
    archer.inventory[MAIN] = stack("bow", power=5)
    using.release(archer)
    assert (arena.level.entities, archer.inventory[OFF]) == ({}, ARROWS)
