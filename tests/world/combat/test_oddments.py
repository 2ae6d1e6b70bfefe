"""Clouds, rockets, chorus fruit, compasses, a sword's block, and items that do nothing."""

from dataclasses import replace

import pytest

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.vanilla import playable
from hungergames.vanilla.items import item_names
from hungergames.view import appearance
from hungergames.world import collision
from hungergames.world.blocks import clicking
from hungergames.world.border import Border
from hungergames.world.combat import melee
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.happenings import ActionBar
from hungergames.world.items import using
from hungergames.world.projectiles.clouds import Cloud
from tests.world.combat.acts import (
    MAIN,
    OFF,
    deaths,
    duel,
    entities,
    hold,
    lost,
    potion,
    shoot,
    unfed,
)
from tests.world.courses import built_arena, fill
from tests.world.kit import GROUND, Arena, stack

STAR = replace(stack("firework_rocket", 2), firework_colors=(0xFF0000,))
TOP = Vec3(0.5, 1.0, 0.5)


def told(player):
    return [each.message.key for each in player.notices if isinstance(each, ActionBar)]


def test_a_lingering_potion_leaves_a_cloud_that_shrinks_for_25_seconds():
    arena = Arena()
    player = arena.player(holding=potion("poison", "lingering_potion"), pitch=-30)
    hold(arena, player, 30)
    (cloud,) = entities(arena, "area_effect_cloud")
    assert (player.held, cloud.position.y) == (None, pytest.approx(GROUND))
    arena.tick(480)
    assert 0.5 < cloud.radius < 0.7
    arena.tick(30)
    assert entities(arena, "area_effect_cloud") == []


def test_a_cloud_doses_once_a_second_at_half_strength_and_gives_the_kill():
    arena, player, victim = duel(None, 10)
    mate, outside = arena.player(1.0, 10.5), arena.player(3.5, 10.5)
    arena.level.teams = dict.fromkeys((player.uuid, mate.uuid), "red")
    victim.vitals.health = 6.0
    arena.level.spawn(cloud := Cloud(arena.level, victim.position, "harming", player))
    arena.tick(9)
    assert victim.vitals.health == 6
    arena.tick(20)
    assert (victim.vitals.health, round(cloud.radius, 1)) == (3, 2.4)
    arena.tick(1)
    assert deaths(arena) == [(victim.uuid, "indirect_magic", player.uuid)]
    assert (lost(mate), lost(outside)) == (0, 0)


def test_a_lasting_effect_from_a_cloud_lasts_a_quarter():
    arena = Arena()
    player = arena.player()
    arena.level.spawn(Cloud(arena.level, player.position, "swiftness", None))
    arena.tick(10)
    assert player.vitals.effects == {"speed": {0: 10 + 900}}


@pytest.mark.parametrize(
    ("rocket", "pvp", "least", "most"),
    [(STAR, True, 5.5, 6.5), (STAR, False, 0, 0), (stack("firework_rocket", 2), True, 0, 0)],
)
def test_a_crossbow_shoots_a_rocket_from_the_other_hand(rocket, pvp, least, most):
    arena, player, victim = duel("crossbow", 9, offhand=rocket)
    sheltered = unfed(arena.player(2.5, 9.5))
    for cell, state in fill("stone", 1, (0, 2), (8, 10)).items():
        arena.put(*cell, state)
    arena.allow(pvp=pvp)
    shoot(arena, player, 25)
    hold(arena, player, 40)
    assert least <= lost(victim) <= most
    assert (player.inventory[OFF].count, player.held.damage, lost(sheltered)) == (1, 3, 0)
    assert entities(arena, "firework_rocket") == []


def test_a_rocket_in_a_pocket_is_no_ammunition_but_goes_up_from_a_block():
    arena, player, _ = duel("crossbow", 9)
    player.inventory.add(STAR)
    shoot(arena, player, 25)
    assert player.held.charged == ()
    player.inventory.selected = 1
    clicking.click(player, MAIN, BlockPos(2, GROUND - 1, 0), Face.up, TOP)
    arena.tick(19)
    (rocket,) = entities(arena, "firework_rocket")
    assert (player.held.count, round(rocket.position.y - GROUND)) == (1, 9)


@pytest.mark.parametrize("seed", range(8))
def test_chorus_fruit_finds_dry_footing_inside_the_border(seed):
    arena = built_arena(fill("water", (1, 4), 0, (-4, 4)) | fill("stone", (-4, -2), 1, (-4, 4)))
    arena.level.random.seed(seed)
    arena.level.border = Border(Vec3(0.5, GROUND, 0.5), 8, 8)
    player = arena.player(holding=stack("chorus_fruit", 2))
    player.position = start = Vec3(0.5, GROUND, 0.5)
    for _ in range(6):
        player.inventory[MAIN] = stack("chorus_fruit")
        hold(arena, player, 32)
        assert player.cooldowns["chorus_fruit"] == arena.level.now + 20
        assert arena.level.border.contains(player.position, 0)
        assert collision.is_free(arena.level, player.box)
        assert player.position.y in (GROUND, GROUND + 2)
        assert player.position.x < 0.71
        arena.tick(20)
    assert player.position != start


def test_a_compass_points_at_the_nearest_rival_while_it_is_in_the_hotbar():
    arena, player, rival = duel("compass", 20)
    mate, far = arena.player(z=3.5), arena.player(z=-30.5)
    arena.allow(watch_rivals=True)
    arena.level.teams = dict.fromkeys((player.uuid, mate.uuid), "red")
    arena.tick(10)
    assert (player.compass_target, told(player)) == (rival.position.block, [])
    hurt(rival, Damage("generic", 99))
    hold(arena, player, 10)
    assert (player.compass_target, told(player)) == (far.position.block, ["power_up.tracking"])
    player.inventory[MAIN] = None
    arena.tick(10)
    assert player.compass_target is None


@pytest.mark.parametrize(
    ("combat", "other_hand", "damage"),
    [("classic", None, 4), ("classic", "shield", 7), ("modern", None, 6)],
)
def test_a_classic_sword_blocks_from_any_side(combat, other_hand, damage):
    arena, player, victim = duel("iron_sword", combat=combat)
    victim.inventory[MAIN], victim.yaw = stack("wooden_sword"), 0
    victim.inventory[OFF] = other_hand and stack(other_hand)
    using.use(victim, MAIN)
    melee.attack(player, victim)
    assert lost(victim) == damage
    assert appearance.equipment(victim)[MAIN].parries == (damage == 4)
    arena.tick(10)
    hurt(victim, Damage("fall", 5))
    assert lost(victim) == damage + 5


def test_every_item_that_does_nothing_says_so_in_the_air_and_on_a_block():
    arena = Arena()
    player = arena.player()
    names = [name for name in item_names() if playable.does_nothing(name)]
    assert {"pig_spawn_egg", "minecart", "elytra", "bone_meal"} <= set(names)
    for name in names:
        for act in (
            lambda: using.use(player, MAIN),
            lambda: clicking.click(player, MAIN, BlockPos(2, GROUND - 1, 0), Face.up, TOP),
        ):
            player.reset(player.game_mode)
            player.notices.clear()
            player.inventory[MAIN] = stack(name)
            act()
            assert told(player) == ["items.unusable"], name


@pytest.mark.parametrize(
    ("tool", "block", "says"),
    [("iron_hoe", "dirt", True), ("iron_axe", "oak_log", True), ("iron_axe", "dirt", False)],
)
def test_a_tool_says_that_it_only_digs(tool, block, says):
    arena = Arena()
    player = arena.player(holding=tool)
    clicking.click(player, MAIN, arena.put(2, GROUND, 0, block), Face.up, TOP)
    assert told(player) == ["items.only_digs"] * says
