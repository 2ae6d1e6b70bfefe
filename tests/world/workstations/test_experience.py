from dataclasses import replace

import pytest

from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import GameMode
from hungergames.world import experience, orbs, pausing
from hungergames.world.blocks import breaking
from hungergames.world.combat import death
from hungergames.world.items import equipment, using
from tests.world.blocks.hands import SPOT
from tests.world.kit import Arena, stack
from tests.world.workstations.bench import in_orbs


@pytest.mark.parametrize(
    ("points", "level"), [(7, 1), (315, 15), (352, 16), (1395, 30), (1507, 31)]
)
def test_levels_take_vanillas_totals(points, level):
    player = Arena().player()
    experience.gain(player, points - 1)
    assert player.experience.level == level - 1
    experience.gain(player, 1)
    own = player.experience
    assert (own.level, own.points, own.total) == (level, 0, points)


@pytest.mark.parametrize(
    ("level", "is_killed", "points"), [(3, True, 21), (30, True, 100), (0, True, 7), (0, False, 0)]
)
def test_the_dead_drop_experience_which_comes_to_the_killer(level, is_killed, points):
    arena = Arena()
    killer, victim = arena.player(), arena.player(0.5, 4.5)
    victim.experience.level = level
    death.die(victim, "player_attack", killer if is_killed else None)
    assert in_orbs(arena) == points
    arena.tick(100)
    assert (killer.experience.total, victim.experience.total, in_orbs(arena)) == (points, 0, 0)


def test_orbs_wait_out_of_range_in_a_pause_and_for_locked_pockets():
    arena = Arena()
    player = arena.player()
    orbs.award(arena.level, Vec3(20, 64, 0), 1)
    orbs.award(arena.level, player.position, 3)
    pausing.pause(arena.level)
    arena.tick(50)
    pausing.resume(arena.level)
    arena.allow(move_items=False)
    arena.tick(50)
    assert in_orbs(arena) == 4
    arena.allow(move_items=True)
    arena.tick(100)
    assert (player.experience.total, in_orbs(arena)) == (3, 1)
    arena.world.send(player, arena.world.lobby, player.location, GameMode.ADVENTURE)
    assert player.experience.total == 0


def test_a_current_carries_an_orb():
    arena = Arena()
    for x in range(7):
        arena.put(x, 64, 5, f"water[level={x}]")
    orb = orbs.Orb(arena.level, Vec3(1.5, 64, 5.5), 1)
    orb.velocity = Vec3(0, 0, 0)
    arena.level.spawn(orb)
    arena.tick(60)
    assert orb.position.x > 3


def test_a_bottle_holds_three_to_eleven_points():
    arena, amounts = Arena(), set()
    player = arena.player(pitch=90)
    for _ in range(150):
        player.inventory[EquipmentSlot.MAIN_HAND] = stack("experience_bottle")
        before = player.experience.total + in_orbs(arena)
        using.use(player, EquipmentSlot.MAIN_HAND)
        arena.tick(4)
        amounts.add(player.experience.total + in_orbs(arena) - before)
    assert amounts == set(range(3, 12))


@pytest.mark.parametrize(
    ("ore", "tool", "amounts"),
    [
        ("deepslate_diamond_ore", stack("iron_pickaxe"), {3, 4, 5, 6, 7}),
        ("coal_ore", stack("wooden_pickaxe"), {0, 1, 2}),
        ("iron_ore", stack("iron_pickaxe"), {0}),
        ("diamond_ore", stack("wooden_pickaxe"), {0}),
        ("diamond_ore", stack("iron_pickaxe", silk_touch=1), {0}),
    ],
)
def test_ore_gives_experience_with_its_drops(ore, tool, amounts):
    arena, found = Arena(), set()
    player = arena.player()
    for _ in range(40):
        arena.level.entities.clear()
        breaking.mine(arena.level, arena.put(*SPOT, ore), player, tool)
        found.add(in_orbs(arena))
    assert found == amounts


def test_mending_takes_what_it_needs_at_two_for_one():
    arena = Arena()
    boots, bow = stack("iron_boots", mending=1), stack("bow", mending=1)
    player = arena.player(feet=replace(boots, damage=10), holding=replace(bow, damage=4))
    player.inventory.slots[9] = pocketed = replace(bow, damage=50)
    orbs.award(arena.level, player.position, 17)
    arena.tick()
    assert (player.held, player.inventory[EquipmentSlot.FEET]) == (bow, boots)
    assert (player.experience.total, player.inventory.slots[9]) == (10, pocketed)


def test_uses_and_unbreakable_decide_when_a_tool_breaks():
    lighter, hand = stack("flint_and_steel"), EquipmentSlot.MAIN_HAND
    for held, lasts in (
        (replace(lighter, max_damage=4), 4),
        (replace(lighter, unbreakable=True), 100),
    ):
        player, uses = Arena().player(holding=held), 0
        while player.held and uses < 100:
            equipment.wear(player, hand, 1)
            uses += 1
        assert uses == lasts
