"""Delays and strengths are those of vanilla's RedStoneWireBlock, DiodeBlock and their kin."""

from random import Random

import pytest

from hungergames.api.events import Died
from hungergames.core.geometry import Vec3
from hungergames.vanilla import blocks
from hungergames.world import pausing, windows
from hungergames.world.blocks import containers, ticks
from hungergames.world.happenings import BlocksChanged
from hungergames.world.items import dropped
from hungergames.world.projectiles.arrows import Arrow
from tests.world.blocks.hands import SPOT, build, click, dig, has, place
from tests.world.courses import Client
from tests.world.kit import GROUND, Arena, stack

DUST, POWER = "redstone_wire", "redstone_block"


def powers(arena, cells):
    return [int(arena.level.state_at(*cell).properties["power"]) for cell in cells]


def when_on(arena, cell, count, key="powered"):
    """The ticks, from 0, on which it is on."""
    found = []
    for now in range(count):
        found += [now] * has(arena, cell, f"{arena.level.state_at(*cell).name}[{key}=true]")
        arena.tick()
    return found


def test_dust_carries_a_signal_for_15_blocks():
    arena, line = Arena(), [(x, 64, 0) for x in range(1, 18)]
    build(arena, dict.fromkeys(line, DUST), {(0, 64, 0): POWER})
    arena.tick()
    assert powers(arena, line) == [*range(15, 0, -1), 0, 0]
    build(arena, {(18, 64, 0): POWER}, {(0, 64, 0): "air"})
    arena.tick()
    assert powers(arena, line) == [0, 0, *range(1, 16)]


@pytest.mark.parametrize(
    ("step", "lid", "goes_up", "comes_down"),
    [("stone", "air", 14, 14), ("glass", "air", 14, 0), ("stone", "stone", 0, 0)],
)
def test_dust_on_a_step(step, lid, goes_up, comes_down):
    arena, low, high = Arena(), (1, 64, 0), (2, 65, 0)
    build(arena, {(2, 64, 0): step, (1, 65, 0): lid, low: DUST, high: DUST, (0, 64, 0): POWER})
    assert powers(arena, [high]) == [goes_up]
    build(arena, {(0, 64, 0): "air", (3, 65, 0): POWER})
    assert powers(arena, [low]) == [comes_down]


@pytest.mark.parametrize("seed", range(3))
def test_each_piece_of_dust_is_one_weaker_than_the_way_to_its_source(seed):
    random, arena, laid = Random(seed), Arena(), {}
    for _ in range(150):
        cell = random.randrange(9), GROUND, random.randrange(9)
        laid[cell] = random.choices([DUST, POWER, "air"], [14, 1, 3])[0]
        build(arena, {cell: laid[cell]})
        arena.tick(2)
    due = {cell: 16 * (name == POWER) for cell, name in laid.items() if name != "air"}
    for x, y, z in list(due) * 15:
        around = ((x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y, z - 1))
        due[x, y, z] = max(due[x, y, z], *(due.get(each, 0) - 1 for each in around))
    wires = [cell for cell, name in laid.items() if name == DUST]
    assert powers(arena, wires) == [due[cell] for cell in wires]
    assert any(powers(arena, wires))


def test_dust_powers_what_it_points_at_but_no_dust_beyond():
    arena = Arena()
    lamps = {(3, 64, 1): "redstone_lamp", (2, 64, 1): "redstone_lamp"}
    row = {(x, 64, 0): name for x, name in enumerate([POWER, DUST, DUST, "stone", DUST])}
    build(arena, {(2, 63, 0): "glowstone"} | lamps, row)
    assert [has(arena, each, "redstone_lamp[lit=true]") for each in lamps] == [True, False]
    assert powers(arena, [(4, 64, 0)]) == [0]


def test_placed_dust_is_a_cross_and_a_click_makes_it_a_dot():
    arena = Arena()
    player = arena.player()
    place(player, "redstone")
    assert has(arena, SPOT, "redstone_wire[north=side,east=side]")
    click(player, SPOT)
    assert has(arena, SPOT, "redstone_wire[north=none,east=none]")


def test_a_torch_inverts_and_a_lamp_lingers():
    arena, lamp = Arena(), (2, 64, 0)
    torch = {(1, 64, 0): "redstone_wall_torch[facing=east]"}
    build(arena, {(0, 64, 0): "stone", lamp: "redstone_lamp"} | torch)
    click(arena.player(0.5, 2.5), arena.put(0, 65, 0, "lever[face=floor]"))
    assert when_on(arena, lamp, 10, "lit") == list(range(2 + 4))


def test_a_torch_that_feeds_itself_burns_out():
    arena, torch = Arena(), (1, 64, 0)
    loop = {(0, 64, 0): "stone", (0, 65, 0): DUST, (1, 65, 0): "stone"}
    build(arena, loop, {torch: "redstone_wall_torch[facing=east]"})
    assert when_on(arena, torch, 191, "lit") == [t for t in range(30) if t % 4 < 2] + [190]


@pytest.mark.parametrize("delay", [1, 4])
def test_a_repeater_delays_a_pulse_and_draws_it_out(delay):
    arena, repeater = Arena(), (1, 64, 0)
    build(arena, {repeater: "repeater[facing=west]"})
    player = arena.player(0.5, 2.5)
    for _ in range(delay - 1):
        click(player, repeater)
    build(arena, {(0, 64, 0): POWER}, {(0, 64, 0): "air"})
    assert when_on(arena, repeater, 20) == list(range(2 * delay, 4 * delay))


def test_a_repeater_from_the_side_locks_another():
    arena = Arena()
    build(arena, {(1, 64, 0): "repeater[facing=west]", (1, 64, 1): "repeater[facing=south]"})
    build(arena, {(1, 64, 2): POWER, (0, 64, 0): POWER})
    assert when_on(arena, (1, 64, 0), 10) == []
    build(arena, {(1, 64, 2): "air"})
    assert when_on(arena, (1, 64, 0), 6) == [4, 5]


@pytest.mark.parametrize(("mode", "output"), [("compare", 15), ("subtract", 1)])
def test_a_comparator_weighs_its_side(mode, output):
    arena = Arena()
    side = {(1, 64, 1): DUST, (1, 64, 2): DUST, (1, 64, 3): POWER}
    build(arena, {(1, 64, 0): f"comparator[facing=west,mode={mode}]", (2, 64, 0): DUST}, side)
    build(arena, {(0, 64, 0): POWER})
    arena.tick(2)
    assert powers(arena, [(2, 64, 0)]) == [output]


@pytest.mark.parametrize(("x", "stacks", "output"), [(0, 1, 1), (0, 27, 15), (-1, 14, 8)])
def test_a_comparator_reads_a_chest_even_through_a_block(x, stacks, output):
    arena = Arena()
    build(arena, {(0, 64, 0): "stone", (1, 64, 0): "comparator[facing=west]", (2, 64, 0): DUST})
    chest = arena.put(x, 64, 0, "chest")
    containers.slots_at(arena.level, chest)[:stacks] = [stack("stone", 64)] * stacks
    containers.changed(arena.level, chest)
    arena.tick(3)
    assert powers(arena, [(2, 64, 0)]) == [output]


def test_an_observer_pulses_once_and_flips_a_bulb():
    arena, observer = Arena(), (1, 64, 0)
    build(arena, {observer: "observer[facing=west]", (2, 64, 0): "copper_bulb"})
    assert when_on(arena, observer, 5) == []
    build(arena, {(0, 64, 0): "stone"})
    assert when_on(arena, observer, 9) == [2, 3]
    assert has(arena, (2, 64, 0), "copper_bulb[lit=true,powered=false]")


@pytest.mark.parametrize(
    ("plate", "items", "state"),
    [
        ("oak_pressure_plate", 1, "powered=true"),
        ("stone_pressure_plate", 1, "powered=false"),
        ("light_weighted_pressure_plate", 3, "power=3"),
        ("heavy_weighted_pressure_plate", 11, "power=2"),
    ],
)
def test_items_press_some_plates_until_they_are_gone(plate, items, state):
    arena = Arena()
    arena.put(*SPOT, plate)
    for _ in range(items):
        sword = dropped.DroppedItem(arena.level, SPOT.center, Vec3(0, 0, 0), stack("iron_sword"), 0)
        arena.level.spawn(sword)
    arena.tick(45)
    assert has(arena, SPOT, f"{plate}[{state}]")
    arena.level.entities.clear()
    arena.tick(20)
    assert arena.level.state_at(*SPOT) is blocks.state(plate)


@pytest.mark.parametrize(
    ("switch", "is_pressed"),
    [
        ("oak_pressure_plate", True),
        ("oak_button[face=floor]", True),
        ("stone_button[face=floor]", False),
    ],
)
def test_an_arrow_holds_wood_down(switch, is_pressed):
    arena = Arena()
    arena.put(*SPOT, switch)
    arrow = Arrow(arena.player(9.5), Vec3(0, -1, 0), stack("arrow"), stack("bow"), False, False)
    arrow.position = SPOT.center.above(2)
    arena.level.spawn(arrow)
    arena.tick(70)
    assert when_on(arena, SPOT, 1) == [0] * is_pressed


def tripwire(arena, by=None):
    hooks = {(-2, 64, 2): "tripwire_hook[facing=east]", (2, 64, 2): "tripwire_hook[facing=west]"}
    strings = {(x, 64, 2): "tripwire" for x in (-1, 0, 1)}
    build(arena, {(-3, 64, 2): "stone", (3, 64, 2): "stone"}, hooks, strings, by=by)
    assert has(arena, SPOT, "tripwire[attached=true,east=true,north=false]")
    return 2, 64, 2


def test_a_tripwire_catches_a_runner_whose_moves_all_come_at_once():
    arena = Arena()
    hook, runner = tripwire(arena), Client(arena)
    arena.tick(30)
    for _ in range(20):
        runner.step(z=0.2, ticks=0)
    assert runner.player.position.z > 4
    assert when_on(arena, hook, 15) == list(range(10))


@pytest.mark.parametrize(("tool", "pulse"), [("shears", 0), ("stick", 10)])
def test_only_shears_cut_a_tripwire_safely(tool, pulse):
    arena = Arena()
    hook = tripwire(arena)
    dig(arena, arena.player(holding=tool), SPOT)
    assert when_on(arena, hook, 15) == list(range(pulse))
    assert has(arena, hook, "tripwire_hook[attached=false]")
    assert has(arena, (1, 64, 2), "tripwire[attached=false]")


def test_a_wired_trap_is_its_builders_kill():
    arena = Arena()
    builder, victim = arena.player(40.5), arena.player()
    tripwire(arena, builder)
    build(arena, {(3, 64, 3): "repeater[facing=north]", (3, 64, 4): "tnt"}, by=builder)
    victim.position, victim.vitals.health = Vec3(1.5, 64, 2.5), 2
    arena.tick(85)
    assert [each.killer for each in arena.events(Died)] == [builder]


def test_an_item_thrown_on_the_maps_trap_spares_its_throwers_team():
    arena = Arena()
    thrower, mate = arena.player(pitch=90.0), arena.player(2.5)
    arena.level.teams = dict.fromkeys((thrower.uuid, mate.uuid), "red")
    build(arena, {(0, 64, 0): "oak_pressure_plate", (1, 64, 0): "tnt"})
    dropped.throw(thrower, [stack("stick")])
    thrower.position = Vec3(40.5, 64, 0.5)
    arena.tick(120)
    assert (has(arena, (1, 64, 0), "air"), mate.vitals.health) == (True, 20)


def test_a_trapped_chest_signals_while_it_is_open():
    arena, lamp = Arena(), (0, 62, 2)
    build(arena, {SPOT: "trapped_chest", lamp: "redstone_lamp"})
    player = arena.player()
    click(player, SPOT)
    arena.tick()
    assert has(arena, lamp, "redstone_lamp[lit=true]")
    windows.close(player)
    arena.tick(5)
    assert has(arena, lamp, "redstone_lamp[lit=false]")


def clock(arena, x, z):
    """Two observers that watch each other."""
    build(arena, {(x, 64, z): "observer[facing=east]"}, {(x + 1, 64, z): "observer[facing=west]"})


def test_a_clock_does_not_wake_the_items_round_it():
    arena = Arena()
    dropped.spill(arena.level, SPOT.center, [stack("stick")])
    clock(arena, 2, 2)
    arena.tick(100)
    [thing] = arena.level.entities.values()
    resting_at = thing.position
    assert when_on(arena, (2, 64, 2), 8)
    assert thing.position is resting_at


def test_a_huge_circuit_slows_itself_and_not_a_small_one():
    arena = Arena()
    for x, z in ((x, z) for x in range(-45, -5) for z in range(-20, 20)):
        arena.put(x, 64, z, "redstone_wire[north=side,south=side,east=side,west=side]")
    clock(arena, -25, 0)
    arena.tick(20)
    level, repeater = arena.level, (11, 64, 0)
    build(arena, {repeater: "repeater[facing=west,delay=2]"}, {(10, 64, 0): POWER})
    assert when_on(arena, repeater, 6) == [4, 5]
    changes = []
    for _ in range(60):
        arena.world.forget_happenings()
        arena.tick()
        changes.append(sum(len(each.states) for each in arena.shown(BlocksChanged)))
    assert sum(changes) > 1000
    assert max(changes) <= ticks.WORK_PER_TICK / ticks.CHANGE
    pausing.pause(level)
    before = dict(level.revisions)
    arena.tick(10)
    assert level.revisions == before
