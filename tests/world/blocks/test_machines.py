"""Pistons and dispensers, as vanilla's PistonStructureResolver and DispenserBlock have them."""

from collections import Counter
from random import Random

import pytest

from hungergames.api.events import Died
from hungergames.core.geometry import BlockPos, Box, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import blocks
from hungergames.world.blocks import breaking, containers, updates
from hungergames.world.blocks.ticks import BlockTicks
from hungergames.world.happenings import BlocksChanged, PistonMoved, Pushed
from hungergames.world.items import dropped
from tests.world.blocks.hands import build, has, place
from tests.world.courses import fill
from tests.world.kit import GROUND, Arena, stack

BASE, BACK = (0, 70, 0), (-1, 70, 0)
ON, OFF = {BACK: "redstone_block"}, {BACK: "air"}


def piston(arena, *row, name="sticky_piston", by=None):
    build(arena, {(x, 70, 0): each for x, each in enumerate(row, 1)})
    build(arena, {BASE: f"{name}[facing=east]"}, by=by)


def row(arena, length):
    return [arena.level.state_at(x, 70, 0).name for x in range(1, length + 1)]


def stroke(arena, change, by=None):
    build(arena, change, by=by)
    arena.tick(2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["stone"] * 12, ["piston_head"] + ["stone"] * 12),
        (["stone"] * 13, ["stone"] * 13),
        (["stone", "obsidian"], ["stone", "obsidian", "air"]),
        (["chest"], ["chest", "air"]),
        (["bedrock"], ["bedrock", "air"]),
        (["stone", "melon", "glass"], ["piston_head", "stone", "glass", "air"]),
        (["piston"], ["piston_head", "piston"]),
    ],
)
def test_what_a_piston_pushes(before, after):
    arena = Arena()
    piston(arena, *before)
    stroke(arena, ON)
    assert row(arena, len(after)) == after
    assert bool(arena.on_ground()) == ("melon" in before)


@pytest.mark.parametrize(
    ("name", "block", "after"),
    [
        ("piston", "stone", ["air", "stone"]),
        ("sticky_piston", "stone", ["stone", "air"]),
        ("sticky_piston", "red_glazed_terracotta", ["air", "red_glazed_terracotta"]),
    ],
)
def test_what_a_piston_pulls(name, block, after):
    arena = Arena()
    piston(arena, block, name=name)
    stroke(arena, ON)
    stroke(arena, OFF)
    assert (row(arena, 2), has(arena, BASE, f"{name}[extended=false]")) == (after, True)


def test_a_short_pulse_leaves_the_block_behind():
    arena = Arena()
    piston(arena, "stone")
    build(arena, {BACK: "observer[facing=west]"}, {(-2, 70, 0): "stone"})
    arena.tick(10)
    assert row(arena, 2) == ["air", "stone"]


def test_slime_takes_its_neighbours_along_but_not_honey_or_obsidian():
    arena = Arena()
    piston(arena, "slime_block")
    sides = {(1, 71, 0): "stone", (1, 69, 0): "honey_block", (1, 70, 1): "obsidian"}
    build(arena, sides)
    stroke(arena, ON)
    assert [has(arena, cell, name) for cell, name in sides.items()] == [False, True, True]
    assert has(arena, (2, 71, 0), "stone")
    stroke(arena, OFF)
    assert has(arena, (1, 71, 0), "stone")


@pytest.mark.parametrize("part", [BASE, (1, 70, 0)])
@pytest.mark.parametrize("ticks", [0, 2])
def test_breaking_either_part_leaves_one_piston_and_its_load(part, ticks):
    arena = Arena()
    piston(arena, "stone")
    build(arena, ON)
    arena.tick(ticks)
    breaking.destroy(arena.level, BlockPos(*part))
    arena.tick(3)
    assert (row(arena, 2), arena.on_ground()) == (["air", "stone"], [stack("sticky_piston")])


def test_clients_hear_of_a_stroke_before_its_blocks_change():
    arena = Arena()
    piston(arena, "stone")
    build(arena, {(0, 71, 0): "redstone_block"})
    shown = [each for each in arena.level.happenings if type(each) in (BlocksChanged, PistonMoved)]
    before, event, after = shown
    assert (before.states[1, 70, 0], event.stroke) == (blocks.state("stone").id, "extend")
    assert BASE in after.states


@pytest.mark.parametrize("rules", [{"dig": False}, {"max_height": 6}])
@pytest.mark.parametrize("is_placed", [True, False])
def test_only_a_players_piston_obeys_the_rules_for_building(rules, is_placed):
    arena = Arena()
    arena.allow(**rules)
    piston(arena, "stone", by=arena.player(30.5) if is_placed else None)
    stroke(arena, ON)
    assert has(arena, (1, 70, 0), "stone") == is_placed


def test_a_piston_that_is_placed_beside_power_obeys_them_at_once():
    arena = Arena()
    arena.allow(dig=False)
    build(arena, {(0, 64, 3): "stone", (1, 64, 4): "redstone_block"})
    assert place(arena.player(0.5, 6.5, yaw=0.0), "piston", (0, 63, 4))
    arena.tick(3)
    assert has(arena, (0, 64, 4), "piston[extended=false,facing=north]")


@pytest.mark.parametrize("seed", range(8))
def test_a_heap_of_pistons_neither_makes_nor_loses_a_block(seed):
    random, arena = Random(seed), Arena()
    ways = [f"[facing={way.name}]" for way in Face]
    kinds = ["air"] * 22 + ["slime_block", "honey_block", "redstone_block", "pumpkin", "rail"] * 2
    kinds += [name + way for name in ("piston", "sticky_piston", "observer") for way in ways]
    heap = fill("", (0, 5), (20, 25), (0, 5))
    placed = Counter(
        arena.level.state_at(*arena.put(*at, random.choice(kinds))).name for at in heap
    )
    for cell in heap:
        updates.change(arena.level, {BlockPos(*cell): arena.level.state_at(*cell)})
    arena.tick(30)
    assert arena.shown(PistonMoved)
    arena.level.system(BlockTicks).is_preserved = True  # so that no new stroke begins
    arena.tick(30)
    found = Counter(
        state.name for _, state in arena.level.states_in(Box(-30, 64, -30, 30, 120, 30))
    )
    for each in arena.on_ground():
        found[each.item] += each.count
    del placed["air"], found["piston_head"]
    assert found == placed


def test_a_rail_whose_support_a_stroke_breaks_is_not_copied():
    arena = Arena()
    piston(arena, "slime_block", "pumpkin")
    build(arena, {(1, 71, 0): "slime_block", (2, 71, 0): "rail", (3, 69, 0): "stone"})
    stroke(arena, ON)
    assert Counter(each.item for each in arena.on_ground()) == {"pumpkin": 1, "rail": 1}


def test_the_lobbys_pistons_and_dispensers_stand_still():
    arena = Arena()
    lobby, machines = arena.world.lobby, {BASE: "piston[facing=east]", (-1, 71, 0): "dropper"}
    for cell, name in (machines | ON).items():
        updates.change(lobby, {BlockPos(*cell): blocks.state(name)})
    containers.slots_at(lobby, BlockPos(-1, 71, 0))[0] = stack("stone")
    arena.tick(10)
    assert (lobby.state_at(1, 70, 0).is_air, lobby.entities) == (True, {})


def lift(arena, block, by=None):
    build(arena, {(0, 63, 0): block, (0, 62, 0): "piston[facing=up]"})
    build(arena, {(x, 63, z): "obsidian" for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))})
    stroke(arena, {(0, 61, 0): "redstone_block"}, by)


@pytest.mark.parametrize(("block", "top"), [("stone", 65), ("slime_block", 74)])
def test_an_item_is_lifted_or_launched(block, top):
    arena = Arena()
    thing = dropped.DroppedItem(arena.level, Vec3(0.5, 64, 0.5), Vec3(0, 0, 0), stack("stick"), 0)
    arena.level.spawn(thing)
    lift(arena, block)
    heights = [arena.tick() or thing.position.y for _ in range(30)]
    assert max(heights) == pytest.approx(top, abs=0.01 if block == "stone" else 2)


@pytest.mark.parametrize(("block", "pushes"), [("stone", []), ("slime_block", [1.0])])
def test_a_client_that_ignores_a_piston_is_moved_all_the_same(block, pushes):
    arena = Arena()
    player, owner = arena.player(), arena.player(30.5)
    lift(arena, block, owner)
    arena.tick(14)
    assert player.position == Vec3(0.5, 65, 0.5)
    assert [each.velocity.y for each in player.notices if isinstance(each, Pushed)] == pushes
    assert list(player.fight.blames) == [owner.uuid]


@pytest.mark.parametrize("is_mate", [True, False])
@pytest.mark.parametrize("trap", ["ledge", "crusher", "floor", "door"])
def test_a_piston_does_not_harm_a_team_mate(trap, is_mate):
    arena = Arena()
    owner = arena.player(30.5)
    victim = arena.player(2.5, y=71 if trap == "floor" else 70)
    arena.level.teams = dict.fromkeys((owner.uuid, victim.uuid), "red") if is_mate else {}
    room = {(2, 69, 0): "stone", (3, 69, 0): "stone"}
    built = {
        "ledge": {(2, 69, 0): "stone"},
        "crusher": room | {(3, 70, 0): "obsidian"},
        "floor": {(2, 70, 0): "stone"},
        "door": room,
    }
    build(arena, built[trap])
    piston(arena, "stone")
    if trap == "floor":
        build(arena, {(1, 70, 0): "air", (2, 71, 1): "air"})
        stroke(arena, ON, owner)
        stroke(arena, OFF, owner)
        assert has(arena, (2, 70, 0), "stone") == is_mate
    else:
        stroke(arena, ON, owner)
        assert has(arena, (1, 70, 0), "stone") == (is_mate and trap != "door")


def dispenser(arena, *stacks, name="dispenser", by=None, y=GROUND + 1):
    """It faces someone at x = 3.5. Returns its slots, and what fires it."""
    build(arena, {(0, y, 0): f"{name}[facing=east]"})
    slots = containers.slots_at(arena.level, BlockPos(0, y, 0))
    slots[: len(stacks)] = stacks

    def fire(ticks=10):
        build(arena, {(-1, y, 0): "redstone_block"}, {(-1, y, 0): "air"}, by=by)
        arena.tick(ticks)

    return slots, fire


AMMO = [stack(name) for name in ("arrow", "fire_charge", "tnt", "lava_bucket", "wind_charge")]
AMMO.append(ItemStack("splash_potion", potion="strong_harming"))


@pytest.mark.parametrize("ammo", AMMO)
@pytest.mark.parametrize("who", ["rival", "nobody", "mate"])
def test_a_dispenser_fires_on_the_account_of_whoever_worked_it(ammo, who):
    arena = Arena()
    owner, victim = arena.player(40.5), arena.player(2.5)
    arena.level.teams = dict.fromkeys((owner.uuid, victim.uuid), "red") if who == "mate" else {}
    victim.vitals.health, victim.vitals.food = 0.5, 10
    slots, fire = dispenser(arena, ammo, by=None if who == "nobody" else owner)
    fire(100)
    killers = {"rival": [owner], "nobody": [None], "mate": []}
    assert [each.killer for each in arena.events(Died)] == killers[who]
    assert slots[0] == (stack("bucket") if "bucket" in ammo.item else None)


def test_a_maps_dispenser_shoots_whoever_treads_on_its_plate_but_not_in_the_grace_period():
    arena = Arena()
    arena.allow(pvp=False, traps=False)
    slots, _ = dispenser(arena, stack("arrow", 2), y=GROUND)
    build(arena, {(1, 64, 0): "stone_pressure_plate"})
    player = arena.player(1.5)
    arena.tick(10)
    assert (slots[0].count, player.vitals.health) == (2, 20)
    player.position = Vec3(9.5, 64, 0.5)
    arena.tick(20)
    arena.allow(pvp=True, traps=True)
    player.position = Vec3(1.9, 64, 0.5)
    arena.tick(10)
    assert (slots[0].count, player.vitals.health < 20) == (1, True)


def test_a_dispenser_pours_and_scoops_in_turn():
    arena = Arena()
    slots, fire = dispenser(arena, stack("water_bucket"))
    fire()
    assert (has(arena, (1, 65, 0), "water"), slots[0]) == (True, stack("bucket"))
    fire()
    assert (has(arena, (1, 65, 0), "air"), slots[0]) == (True, stack("water_bucket"))


def test_flint_and_steel_wears_and_armour_is_put_on():
    arena = Arena()
    slots, fire = dispenser(arena, stack("flint_and_steel"), y=GROUND)
    fire()
    fire()
    assert (has(arena, (1, 64, 0), "fire"), slots[0].damage) == (True, 1)
    player, slots[0] = arena.player(1.5), stack("iron_helmet")
    fire(4)
    assert (player.inventory[EquipmentSlot.HEAD].item, slots[0]) == ("iron_helmet", None)


@pytest.mark.parametrize(
    ("lighter", "is_kept"),
    [
        (ItemStack("flint_and_steel", unbreakable=True), True),
        (stack("flint_and_steel", unbreaking=255), True),
        (ItemStack("flint_and_steel", damage=63), False),
    ],
)
def test_flint_and_steel_wears_in_a_dispenser_as_it_does_in_the_hand(lighter, is_kept):
    arena = Arena()
    slots, fire = dispenser(arena, lighter, y=GROUND)
    fire()
    assert (has(arena, (1, 64, 0), "fire"), slots[0]) == (True, lighter if is_kept else None)


def test_a_dropper_drops_or_fills_a_chest_one_item_for_each_pulse():
    arena = Arena()
    slots, fire = dispenser(arena, stack("arrow", 3), name="dropper")
    fire()
    chest = arena.put(1, 65, 0, "chest")
    fire()
    assert [slots[0], *arena.on_ground(), arena.level.chests[chest][0]] == [stack("arrow")] * 3
