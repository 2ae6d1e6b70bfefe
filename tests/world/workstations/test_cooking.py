"""Furnaces, campfires and brewing stands."""

from dataclasses import replace

import pytest

from hungergames.core.geometry import Face
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import brewing
from hungergames.world import pausing, windows
from hungergames.world.blocks import breaking, containers
from hungergames.world.items import using
from tests.world.blocks.hands import FLOOR, SPOT, click, has
from tests.world.kit import Arena, stack
from tests.world.workstations.bench import Bench, in_orbs


def potion(name, item="potion"):
    return ItemStack(item, potion=name)


@pytest.mark.parametrize(
    ("block", "raw", "done", "ticks"),
    [
        ("furnace", "raw_iron", "iron_ingot", 200),
        ("blast_furnace", "raw_iron", "iron_ingot", 100),
        ("smoker", "beef", "cooked_beef", 100),
    ],
)
def test_a_coal_cooks_eight(block, raw, done, ticks):
    bench = Bench(block)
    bench.insert(stack(raw, 9), stack("coal"))
    bench.tick(ticks - 1)
    assert bench.slots() == [stack(raw, 9), None, None]
    assert bench.menu.data() == (7 * ticks + 2, 8 * ticks, ticks - 1, ticks)
    assert has(bench, SPOT, f"{block}[lit=true]")
    bench.tick(7 * ticks + 50)
    assert bench.slots() == [stack(raw), None, stack(done, 8)]
    assert has(bench, SPOT, f"{block}[lit=false]")
    assert not bench.level.has_timer(SPOT)


def test_a_smoker_takes_no_ore_and_no_fire_burns_a_power_up():
    bench = Bench("smoker")
    bench.insert(stack("raw_iron"), ItemStack("blaze_rod", power_up="strength"))
    assert bench.slots() == [None] * 3


def test_cooking_stops_in_a_pause_and_starts_over_for_another_item():
    bench = Bench("furnace")
    bench.insert(stack("beef"), stack("lava_bucket"))
    bench.tick(150)
    pausing.pause(bench.level)
    bench.tick(500)
    assert bench.take(0) is None
    pausing.resume(bench.level)
    assert bench.take(0) == stack("beef")
    bench.insert(stack("wet_sponge"))
    bench.tick(199)
    assert bench.slots() == [stack("wet_sponge"), stack("bucket"), None]
    bench.tick()
    assert bench.slots() == [None, stack("water_bucket"), stack("sponge")]


@pytest.mark.parametrize("is_broken", [False, True])
def test_experience_is_paid_once_to_whoever_takes_or_breaks(is_broken):
    bench = Bench("blast_furnace")
    bench.insert(stack("raw_gold", 3), stack("coal"))
    bench.tick(300)
    assert in_orbs(bench) == 0
    if not is_broken:
        assert (bench.take(2), in_orbs(bench)) == (stack("gold_ingot", 3), 3)
    breaking.destroy(bench.level, SPOT, drop_chance=0)
    assert bench.on_ground() == [stack("gold_ingot", 3)] * is_broken
    assert (in_orbs(bench), bench.user.menu.kind, bench.level.block_data) == (3, None, {})


def test_hoppers_run_a_furnace():
    arena = Arena()
    furnace = arena.put(5, 65, 5, "smoker")
    below = arena.put(5, 64, 5, "hopper")
    for way, held in ((Face.up, stack("beef", 2)), (Face.west, stack("coal", 3))):
        hopper = arena.put(*furnace.beside(way), f"hopper[facing={way.opposite.name}]")
        containers.insert(arena.level, hopper, held, Face.up)
    arena.tick(220)
    assert arena.level.chests[furnace] == [None, stack("coal", 2), None]
    assert arena.level.chests[below][:2] == [stack("cooked_beef", 2), None]


def test_a_campfire_cooks_four_in_thirty_seconds_while_it_burns():
    arena = Arena()
    player = arena.player(offhand=stack("potato", 6))
    for _ in range(5):
        click(player, arena.put(*SPOT, "campfire"), hand="offhand")
    assert arena.level.grills[SPOT].food == ("potato",) * 4
    arena.tick(300)
    arena.put(*SPOT, "campfire[lit=false]")
    arena.tick(50)
    arena.put(*SPOT, "campfire")
    arena.tick(399)
    assert arena.on_ground() == []
    arena.tick()
    assert sum(each.count for each in arena.on_ground() if each.item == "baked_potato") == 4
    click(player, SPOT, hand="offhand")
    arena.level.entities.clear()
    breaking.destroy(arena.level, SPOT, drop_chance=0)
    assert (arena.on_ground(), arena.level.grills) == ([stack("potato")], {})
    arena.level.entities.clear()
    arena.tick(700)
    assert (arena.on_ground(), player.inventory[EquipmentSlot.OFF_HAND]) == ([], stack("potato"))


def test_a_stand_brews_three_bottles_in_twenty_seconds():
    bench = Bench("brewing_stand")
    bench.insert(potion("awkward"), potion("awkward", "splash_potion"), potion("healing"))
    bench.insert(stack("blaze_powder"))
    bench.tick()
    assert has(bench, SPOT, "brewing_stand[has_bottle_2=true]")
    bench.insert(stack("sugar", 2))
    bench.tick(400)
    assert bench.menu.data()[:2] == (1, 19)
    bench.tick()
    made = [potion("swiftness"), potion("swiftness", "splash_potion"), potion("healing")]
    assert bench.slots() == [*made, stack("sugar"), None]
    bench.tick(2)
    assert not bench.level.has_timer(SPOT)


def test_changing_the_ingredient_starts_the_brew_over():
    bench = Bench("brewing_stand")
    bench.insert(potion("healing", "splash_potion"), stack("blaze_powder"), stack("glowstone_dust"))
    bench.tick(390)
    bench.take(3)
    bench.insert(replace(stack("glowstone_dust"), power_up="glow"), stack("dragon_breath"))
    bench.tick(390)
    assert bench.slots()[0] == potion("healing", "splash_potion")
    bench.tick(20)
    assert bench.slots()[::3] == [potion("healing", "lingering_potion"), stack("glass_bottle")]


def test_a_potion_that_would_do_nothing_is_not_brewed():
    assert brewing.brewed(potion("water"), "slime_block") == potion("mundane")
    assert brewing.brewed(potion("awkward"), "slime_block") is None


def test_bottles_are_filled_at_water_and_at_cauldrons():
    arena = Arena()
    player = arena.player(pitch=45, holding=stack("glass_bottle", 3))
    using.use(player, EquipmentSlot.MAIN_HAND)
    assert player.held.count == 3
    arena.put(*FLOOR, "water")
    using.use(player, EquipmentSlot.MAIN_HAND)
    click(player, arena.put(*SPOT, "water_cauldron[level=1]"))
    windows.close(player)
    held = [each for each in player.inventory.slots if each]
    assert held == [stack("glass_bottle"), potion("water"), potion("water")]
    assert has(arena, FLOOR, "water")
    assert has(arena, SPOT, "cauldron")
