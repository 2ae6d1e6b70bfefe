"""Fall damage. The figures are those of vanilla's classes, named beside each."""

import pytest

from hungergames.api.events import Died
from hungergames.core.geometry import Face, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.vanilla.effects import Effect
from hungergames.world import movement
from hungergames.world.fair_play import guesses
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.state import Leavers
from hungergames.world.survival import effects, falling
from tests.world.courses import Client, built_arena, fill, set_backs
from tests.world.kit import GROUND, Arena, stack


def dropped(height, built=None, **worn):
    """A client in mid-air, too hungry to heal."""
    client = Client(built_arena(built or {}), y=GROUND + height, **worn)
    client.player.vitals.food = 10
    return client


def damage(client):
    return 20 - client.player.vitals.health


# LivingEntity.calculateFallDamage: floor((distance + 1e-6 - 3) * the block's factor).
@pytest.mark.parametrize(("height", "expected"), [(3, 0), (3.9, 0), (4, 1), (10, 7), (22.9, 19)])
@pytest.mark.parametrize("claim", [None, True, False], ids=["honest", "always", "never"])
def test_a_fall_costs_the_same_whatever_the_client_says_of_the_ground(height, expected, claim):
    client = dropped(height)
    client.fall(claim=claim)
    assert (damage(client), set_backs(client.player)) == (expected, 0)


def test_23_blocks_kill():
    client = dropped(23)
    client.fall()
    assert [event.cause for event in client.arena.events(Died)] == ["fall"]


@pytest.mark.parametrize(
    ("floor", "top", "height", "expected"),
    [
        ("hay_block", 1, 23, 4),  # HayBlock.fallOn: a factor of 0.2
        ("honey_block", 15 / 16, 23, 4),  # HoneyBlock.fallOn: the same
        ("slime_block", 1, 60, 0),  # SlimeBlock.fallOn: a factor of 0
        ("red_bed", 9 / 16, 20, 7),  # Blocks: a fallDistanceReduction of 0.5
        ("shelf_mushroom", 11 / 16, 20, 7),  # the same
        ("pointed_dripstone", 11 / 16, 5, 9),  # PointedDripstoneBlock.fallOn: 2.5 further, doubled
        ("oak_slab", 0.5, 10, 7),
    ],
)
def test_what_one_lands_on(floor, top, height, expected):
    client = dropped(top + height, fill(floor, 0, 0, 0))
    client.fall()
    assert (damage(client), set_backs(client.player)) == (expected, 0)


# Entity.move: water and #fall_damage_resetting end a fall, even when passed within one tick.
@pytest.mark.parametrize(
    "catch", ["water", "ladder", "vine[north=true]", "cobweb", "sweet_berry_bush", "kelp"]
)
@pytest.mark.parametrize("level", [0, 1, 2])
def test_what_ends_a_fall(catch, level):
    client = dropped(100, fill(catch, 0, level, 0))
    client.fall()
    assert (damage(client), client.player.position.y) == (0, GROUND)
    assert not client.arena.events(Died)


def test_a_ladder_or_water_beside_the_fall_does_not_end_it():
    client = dropped(10, fill("ladder", 1, (0, 9), 0) | fill("water", -1, (0, 9), 0))
    client.fall()
    assert damage(client) == 7


# MobEffects.JUMP_BOOST adds 1 a level to the safe distance; LivingEntity.aiStep ends a slow fall.
@pytest.mark.parametrize(("effect", "expected"), [("jump_boost", 5), ("slow_falling", 0)])
def test_effects(effect, expected):
    client = dropped(10)
    effects.apply(client.player, Effect(effect, 1, 600))
    client.fall()
    assert damage(client) == expected


def test_feather_falling_takes_off_12_percent_a_level():
    """Its definition gives 3 points of protection a level, and CombatRules counts each as 1/25."""
    client = dropped(13, feet=stack("leather_boots", feather_falling=4))
    client.fall()
    assert damage(client) == pytest.approx(5.2)


def test_nobody_is_hurt_where_nothing_is_dangerous():
    client = dropped(10)
    client.arena.allow(damage=False)
    client.fall()
    assert (damage(client), client.player.vitals.fall_distance) == (0, 0)


def test_one_long_move_does_not_shorten_a_fall():
    client = dropped(9)
    client.step(y=-9)
    assert damage(client) == 6


def test_being_set_back_does_not_shorten_a_fall():
    client = dropped(10)
    client.step(y=-8, on_ground=False)
    client.step(z=9.0, on_ground=False)
    client.fall()
    assert (damage(client), set_backs(client.player)) == (7, 1)


def test_knockback_saved_for_the_last_moment_does_not_end_a_fall():
    client = dropped(10)
    client.player.push(Vec3(0.0, 0.4, 0.0))
    client.step(y=-9, on_ground=False)
    client.fall(0.4)
    assert (damage(client), set_backs(client.player)) == (7, 0)


def test_a_block_that_only_the_client_placed_does_not_shorten_a_fall():
    client = dropped(10, fill("stone", 1, 1, 0), holding="stone")
    client.step(y=-7.5, on_ground=False, ticks=0)
    ledge = Vec3(1, GROUND + 1, 0).block
    guesses.note_click(client.player, EquipmentSlot.MAIN_HAND, ledge, Face.west)
    client.step(y=-0.5)
    assert damage(client) == 0
    client.fall()
    assert (damage(client), set_backs(client.player)) == (7, 0)


@pytest.mark.parametrize("trick", ["silence", "looking", "trickle", "no confirmation"])
def test_nobody_hangs_in_the_air(trick):
    client, speed = dropped(12), 0.0
    player = client.player
    if trick == "no confirmation":
        player.teleport(player.position)
    for tick in range(LAG_TICKS + 10):
        if trick == "looking":
            movement.move(player, player.position, (tick, 0.0), True)
        elif trick == "trickle" and tick % 20 == 0 and player.position.y > GROUND:
            speed = (speed - 0.08) * 0.98
            client.step(y=speed, on_ground=False, ticks=0)
        client.arena.tick()
    assert (player.position.y, damage(client)) == (GROUND, 9)


def test_nobody_hangs_beside_a_ledge():
    client = dropped(10, fill("stone", 0, 9, 0))
    client.step(z=1.2)
    for _ in range(LAG_TICKS + 5):
        client.step()
    assert (client.player.position.y, damage(client)) == (GROUND, 7)


def test_one_who_hangs_over_water_is_put_into_it():
    client = dropped(30, fill("water", 0, (0, 3), 0))
    client.arena.tick(LAG_TICKS + 5)
    assert (client.player.position.block.y, damage(client)) == (GROUND + 3, 0)


def test_one_who_hangs_over_the_void_is_lost_in_it():
    arena = Arena()
    arena.player(100, 100)
    arena.tick(LAG_TICKS + 100)
    assert [event.cause for event in arena.events(Died)] == ["out_of_world"]


@pytest.mark.parametrize(
    ("rises", "wait", "counts"),
    [
        ((0.42, 0.3332, 0.2481, 0.1647, 0.083, 0.003, -0.0754), 6, True),
        ((0.42, 0.3332, 0.2481, 0.1647, 0.083, 0.003, -0.0754), 20, False),
        ((0.42, 0.3332), 0, False),
        ((0.0625, -0.02), 0, False),
        ((0.42, -0.1), 0, False),
    ],
    ids=["a jump", "gone silent", "rising", "a tiny hop", "a hop cut short"],
)
def test_only_a_real_fall_makes_a_hit_critical(rises, wait, counts):
    client = Client(Arena())
    for rise in rises:
        client.step(y=rise, on_ground=False)
    client.arena.tick(wait)
    assert not set_backs(client.player)
    assert falling.is_falling(client.player) == counts


def test_a_set_back_in_the_air_makes_no_hit_critical():
    client = dropped(3)
    client.step(y=-0.078, on_ground=False)
    assert falling.is_falling(client.player)
    client.step(z=9.0, on_ground=False)
    assert not falling.is_falling(client.player)


def test_the_body_of_one_who_drops_in_mid_air_falls_all_the_way():
    arena = Arena()
    arena.level.leavers = Leavers.STAY
    body = arena.player(y=GROUND + 10)
    body.vitals.food = 17
    arena.world.leave(body)
    arena.tick(20)
    assert (body.position.y, body.vitals.health) == (GROUND, 13)
