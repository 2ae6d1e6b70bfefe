"""Thrown tridents, after vanilla's TridentItem and ThrownTrident."""

from dataclasses import replace

import pytest

from hungergames.world.combat import death
from tests.world.combat.acts import duel, entities, lost, raise_shield, shoot
from tests.world.kit import Arena, stack


def tridents(player):
    return [each for each in player.inventory.slots if each and each.item == "trident"]


@pytest.mark.parametrize(("ticks", "damage", "kept"), [(9, 0, 1), (10, 8, 0)])
def test_it_takes_half_a_second_and_hurts_once(ticks, damage, kept):
    arena, player, victim = duel("trident", 6)
    shoot(arena, player, ticks)
    arena.tick(40)
    assert (lost(victim), len(tridents(player)), tridents(victim)) == (damage, kept, [])


def test_a_shield_stops_it_and_it_passes_the_protected():
    arena, player, shielded = duel("trident", 8)
    mate = arena.player(z=4.5)
    arena.level.teams = dict.fromkeys((player.uuid, mate.uuid), "red")
    raise_shield(arena, shielded)
    thrown = shoot(arena, player)
    arena.tick(30)
    assert (lost(mate), lost(shielded), round(thrown.position.z)) == (0, 0, 8)


@pytest.mark.parametrize("loyalty", [1, 3, 255])
@pytest.mark.parametrize("pitch", [0, 60])
def test_loyalty_brings_it_back_worn_by_one(loyalty, pitch):
    arena, player, _ = duel(stack("trident", loyalty=loyalty), 9)
    player.pitch = pitch
    shoot(arena, player)
    arena.tick(90)
    assert tridents(player) == [replace(stack("trident", loyalty=loyalty), damage=1)]
    assert entities(arena, "trident") == []


def test_it_waits_beside_a_thrower_whose_pockets_are_full():
    arena, player, _ = duel(stack("trident", loyalty=3), 4)
    shoot(arena, player)
    player.inventory.slots[9:45] = [stack("stone")] * 36
    arena.tick(1300)
    player.inventory.slots[9] = None
    arena.tick(30)
    assert len(tridents(player)) == 1


@pytest.mark.parametrize("loyalty", [0, 2])
def test_the_trident_of_the_dead_is_anyones(loyalty):
    arena, player, victim = duel(stack("trident", loyalty=loyalty), 6)
    shoot(arena, player)
    death.die(player, "generic")
    arena.tick(60)
    assert (len(tridents(victim)), victim.fight.attacker) == (1, player)


def test_its_last_point_of_wear_is_not_thrown_away():
    arena = Arena()
    player = arena.player(holding=replace(stack("trident"), damage=249))
    assert shoot(arena, player) is None
