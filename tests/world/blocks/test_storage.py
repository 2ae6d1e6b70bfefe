"""Shulker boxes, dispensers, droppers and hoppers."""

from dataclasses import replace

import pytest

from hungergames.api.events import ChestOpened, OpeningChest
from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.text import Text
from hungergames.vanilla import blocks
from hungergames.world import pausing, windows
from hungergames.world.blocks import breaking, containers, hoppers, updates
from hungergames.world.inventory.menus import Mode
from hungergames.world.items import dropped
from tests.world.blocks.hands import SPOT, click, dig, hold, place
from tests.world.kit import Arena, stack


def inside(arena, position):
    return [each for each in arena.level.chests.get(position, ()) if each]


def stock(arena, position, *stacks):
    containers.slots_at(arena.level, position)[: len(stacks)] = stacks
    containers.changed(arena.level, position)


def shift_held(player):
    windows.click(player, len(player.menu.stacks()) - 9, 0, Mode.SHIFT)


@pytest.mark.parametrize(
    ("name", "kind", "size"),
    [
        ("dispenser", "generic_3x3", 9),
        ("dropper", "generic_3x3", 9),
        ("hopper", "hopper", 5),
        ("red_shulker_box", "shulker_box", 27),
    ],
)
def test_each_holds_items_gets_no_loot_and_obeys_the_rules(name, kind, size):
    arena = Arena()
    player = arena.player(holding=stack("arrow", 5))
    click(player, arena.put(*SPOT, name))
    shift_held(player)
    assert player.menu.kind == kind
    assert arena.level.chests[SPOT] == [stack("arrow", 5), *[None] * (size - 1)]
    windows.close(player)

    arena.host.fire = lambda event: not isinstance(event, OpeningChest)
    click(player, SPOT)
    del arena.host.fire
    arena.allow(chests=False)
    click(player, SPOT)
    assert player.menu.kind is None

    breaking.destroy(arena.level, SPOT, drop_chance=0)
    [left] = arena.on_ground()
    assert stack("arrow", 5) in (left, *left.contents)
    assert (arena.events(ChestOpened), arena.level.chests) == ([], {})


def test_a_shulker_box_travels_with_its_contents_and_its_name():
    arena = Arena()
    player = arena.player()
    box = replace(stack("shulker_box"), name=Text.literal("Mine"))
    place(player, box)
    click(player, SPOT)
    for held in (stack("bread", 3), stack("blue_shulker_box")):
        hold(player, held)
        shift_held(player)
    assert (player.held, player.menu.title) == (stack("blue_shulker_box"), box.name)
    dig(arena, player, SPOT)
    [packed] = arena.on_ground()
    assert packed == replace(box, contents=(stack("bread", 3), *[None] * 26))
    assert place(player, packed)
    assert inside(arena, SPOT) == [stack("bread", 3)]


def test_a_shulker_box_needs_room_for_its_lid():
    arena = Arena()
    player = arena.player()
    arena.put(*SPOT, "shulker_box[facing=up]")
    for slab, kind in (("bottom", None), ("top", "shulker_box")):
        arena.put(*SPOT.beside(Face.up), f"oak_slab[type={slab}]")
        click(player, SPOT, "north")
        assert player.menu.kind == kind


def test_a_window_is_dead_once_its_block_has_gone():
    arena = Arena()
    player = arena.player(holding="bread")
    click(player, arena.put(*SPOT, "dropper"))
    arena.put(*SPOT, "stone")
    shift_held(player)
    arena.tick()
    assert (player.held, player.menu.kind) == (stack("bread"), None)


def line(arena, length, z=5):
    """A chest over hoppers that lead east into a barrel."""
    for x in range(length):
        arena.put(x, 64, z, "hopper[facing=east]")
    return arena.put(0, 65, z, "chest"), arena.put(length, 64, z, "barrel")


def test_hoppers_move_an_item_every_eight_ticks_and_then_rest():
    arena = Arena()
    source, target = line(arena, 3)
    stock(arena, source, stack("arrow", 6))
    counts = []
    for _ in range(100):
        arena.tick()
        counts.append(sum(each.count for each in inside(arena, target)))
    assert [counts.index(count) + 1 for count in range(1, 7)] == [25, 33, 41, 49, 57, 65]
    assert inside(arena, target) == [stack("arrow", 6)]
    assert not any(arena.level.has_timer(BlockPos(x, 64, 5)) for x in range(3))


def test_a_hopper_waits_for_room_a_signals_end_and_a_pauses_end():
    arena = Arena()
    source, target = line(arena, 1)
    stock(arena, target, *[stack("bow")] * 27)
    stock(arena, source, stack("arrow"))
    arena.tick(40)
    power = BlockPos(0, 64, 6)
    updates.change(arena.level, {power: blocks.state("redstone_block")})
    containers.take_one(arena.level, target, 0)
    arena.tick(40)
    updates.change(arena.level, {power: blocks.state("air")})
    pausing.pause(arena.level)
    arena.tick(40)
    assert inside(arena, BlockPos(0, 64, 5)) == [stack("arrow")]
    pausing.resume(arena.level)
    arena.tick(3)
    assert inside(arena, target)[0] == stack("arrow")


def test_a_hopper_collects_what_falls_on_it_as_it_gets_room():
    arena = Arena()
    hopper = arena.put(5, 64, 5, "hopper")
    stock(arena, hopper, *[stack("bow")] * 4, stack("arrow", 60))
    arena.level.spawn(
        dropped.DroppedItem(arena.level, Vec3(5.5, 67, 5.5), Vec3(0, 0, 0), stack("arrow", 10), 0)
    )
    arena.tick(60)
    assert arena.on_ground() == [stack("arrow", 6)]
    containers.take_one(arena.level, hopper, 0)
    arena.tick(2)
    assert (arena.on_ground(), inside(arena, hopper)[0]) == ([], stack("arrow", 6))


def test_many_hoppers_slow_each_other_and_none_is_starved():
    arena, moves = Arena(), []
    places = [(x, z) for x in range(20) for z in range(20)]
    for x, z in places:
        arena.put(x, 64, z, "barrel")
        stock(arena, arena.put(x, 65, z, "hopper"), stack("arrow", 2))
    for _ in range(45):
        arena.tick()
        moves.append(sum(each.count for x, z in places for each in inside(arena, (x, 64, z))))
    assert max(map(int.__sub__, moves[1:], moves)) == hoppers.TURNS_PER_TICK
    assert moves[-1] == 800
