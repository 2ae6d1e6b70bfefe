"""Items on the ground, whose numbers are those of Pumpkin's entity/item.rs, and in the hand."""

from dataclasses import replace

import pytest

from hungergames.api.backend import PowerUpUsed
from hungergames.core.geometry import ZERO, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import GameMode
from hungergames.world.happenings import PickedUp, UseRefused
from hungergames.world.items import dropped, hands, using
from tests.world.combat.acts import MAIN, entities, hold
from tests.world.courses import fill
from tests.world.kit import Arena, stack


def lay(arena, item, x=0.5, y=64.0):
    entity = dropped.DroppedItem(arena.level, Vec3(x, y, 0.5), ZERO, item, 0)
    arena.level.spawn(entity)
    return entity


def test_an_item_falls_rests_and_falls_again():
    arena = Arena()
    item = lay(arena, stack("apple"), y=66)
    arena.tick(2)
    assert item.position.y == pytest.approx(66 - 0.04 - (0.04 * 0.98 + 0.04))
    arena.tick(30)
    assert item.position.y == pytest.approx(64)
    arena.put(0, 63, 0, "air")
    arena.tick(30)
    assert item.position.y == pytest.approx(63)


def test_an_item_lasts_five_minutes():
    arena = Arena()
    lay(arena, stack("apple"))
    arena.tick(5999)
    assert arena.on_ground()
    arena.tick()
    assert not arena.on_ground()


@pytest.mark.parametrize(
    ("block", "name", "height"),
    [
        ("lava", "apple", None),
        ("lava", "netherite_sword", 64),
        ("water", "apple", 64.7),
        ("stone", "apple", 65),
    ],
)
def test_an_item_burns_floats_and_climbs_out(block, name, height):
    arena = Arena()
    lay(arena, stack(name))
    arena.put(0, 64, 0, block)
    arena.tick(200)
    heights = [item.position.y for item in entities(arena, "item")]
    assert heights == pytest.approx([height] if height else [], abs=0.3)


def test_a_thrown_item_waits_two_seconds():
    arena = Arena()
    player = arena.player(pitch=90, holding=stack("apple", 3))
    hands.drop(player, whole_stack=False)
    arena.tick(39)
    assert player.held.count == 2
    arena.tick()
    assert player.held.count == 3


@pytest.mark.parametrize(("x", "is_taken"), [(1.9, True), (1.95, False)])
def test_a_player_reaches_one_block_for_an_item(x, is_taken):
    arena = Arena()
    player = arena.player()
    lay(arena, stack("apple"), x)
    arena.tick()
    assert (player.held is not None) == is_taken


def test_a_full_player_takes_what_fits_and_a_spectator_nothing():
    arena = Arena()
    player = arena.player()
    arena.player().reset(GameMode.SPECTATOR)
    player.inventory.slots[9:45] = [stack("stone", 64)] * 35 + [stack("apple", 60)]
    item = lay(arena, stack("apple", 10))
    arena.tick(5)
    assert (arena.on_ground(), arena.shown(PickedUp)) == (
        [stack("apple", 6)],
        [PickedUp(item, player, 4)],
    )


def test_nobody_always_wins_a_race_for_an_item():
    arena = Arena()
    rivals = arena.player(), arena.player()
    for _ in range(60):
        lay(arena, stack("apple"))
        arena.tick()
    assert min(rival.held.count for rival in rivals) > 18


def test_like_stacks_within_half_a_block_merge():
    arena = Arena()
    for item, x in [(("apple", 40), 0.5), (("apple", 20), 1.2), (("apple", 5), 0.6)]:
        lay(arena, stack(*item), x)
    lay(arena, replace(stack("apple"), power_up="speed"))
    lay(arena, stack("apple"), 2)
    arena.tick(10)
    assert [each.count for each in arena.on_ground()] == [60, 5, 1, 1]


@pytest.mark.parametrize(("curse", "worn"), [(0, "iron_helmet"), (1, "golden_helmet")])
def test_a_right_click_swaps_armour_unless_it_is_bound(curse, worn):
    player = Arena().player(holding="iron_helmet", head=stack("golden_helmet", binding_curse=curse))
    using.use(player, MAIN)
    assert player.inventory[EquipmentSlot.HEAD].item == worn
    assert {player.held.item, worn} == {"iron_helmet", "golden_helmet"}


def test_one_long_click_spends_one_power_up():
    arena = Arena()
    player = arena.player(holding=replace(stack("sugar", 3), power_up="speed"))
    for _ in range(3):
        hold(arena, player, 4)
    assert (arena.events(PowerUpUsed), player.held.count) == (
        [PowerUpUsed(player, "speed")],
        2,
    )


def test_a_power_up_that_looks_like_food_is_not_chewed():
    player = Arena().player(holding=replace(stack("golden_apple", 2), power_up="speed"))
    using.use(player, MAIN)
    assert (player.held.count, player.using, player.notices[-1]) == (1, None, UseRefused())


@pytest.mark.parametrize(("lid", "height"), [("air", 63.8), ("stone", 63.75)])
def test_an_item_in_water_comes_to_rest_at_the_top(lid, height):
    arena = Arena()
    for position in fill("water", (-9, 9), (-4, -1), (-9, 9)):
        arena.put(*position, "water")
    dropped.spill(arena.level, Vec3(0.5, 60.5, 0.5), [stack("iron_sword")] * 10)
    for position in fill(lid, (-9, 9), 0, (-9, 9)):
        arena.put(*position, lid)
    arena.tick(300)
    places = [item.position for item in entities(arena, "item")]
    assert [place.y for place in places] == pytest.approx([height] * 10, abs=0.11)
    arena.tick(7)
    assert [item.position for item in entities(arena, "item")] == places
    assert {item.velocity for item in entities(arena, "item")} == {ZERO}


def test_a_floating_item_falls_when_its_water_goes():
    arena = Arena()
    arena.put(0, 63, 0, "water")
    item = lay(arena, stack("apple"), y=70)
    arena.tick(200)
    assert (item.velocity, item.position.y > 63.6) == (ZERO, True)
    arena.put(0, 63, 0, "air")
    arena.tick(20)
    assert item.position.y == pytest.approx(63)


@pytest.mark.parametrize(("slot", "freed"), [(9, None), (44, 63), (45, 63)])
def test_a_full_player_takes_an_item_as_soon_as_there_is_room(slot, freed):
    arena = Arena()
    player = arena.player()
    player.inventory.slots[9:46] = [replace(stack("apple"), power_up="speed")] * 37
    lay(arena, stack("apple"))
    arena.tick(5)
    assert arena.on_ground()
    player.inventory.slots[slot] = freed and stack("apple", freed)
    arena.tick()
    assert not arena.on_ground()


def test_a_drawn_stew_never_runs_out_and_so_leaves_no_bowl():
    arena = Arena()
    player = arena.player()
    player.inventory.drawn, player.vitals.food = stack("mushroom_stew"), 1
    using.use(player, EquipmentSlot.MAIN_HAND)
    arena.tick(40)
    assert (player.vitals.food, any(player.inventory.slots)) == (7, False)
