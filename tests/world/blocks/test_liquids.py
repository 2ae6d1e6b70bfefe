"""Numbers are those of vanilla's FlowingFluid, LavaFluid, LiquidBlock and BucketItem."""

from collections import Counter
from random import Random

import pytest

from hungergames.api import events
from hungergames.core.geometry import Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import blocks
from hungergames.world import movement, pausing
from hungergames.world.blocks import breaking, updates
from hungergames.world.border import Border
from hungergames.world.happenings import BlocksChanged
from hungergames.world.items import using
from tests.world.blocks.hands import FLOOR, SPOT, build, click, dig, has, hold, place, told, use_at
from tests.world.courses import Client, built_arena, fill, set_backs
from tests.world.kit import GROUND, Arena, stack


def release(arena, position, liquid, by=None):
    build(arena, {position: liquid}, by=by)


def depths(arena, name, y=GROUND):
    states = {(x, z): arena.level.state_at(x, y, z) for x in range(-12, 13) for z in range(-12, 13)}
    return {at: int(each.properties["level"]) for at, each in states.items() if each.name == name}


@pytest.mark.parametrize(("name", "delay", "step"), [("water", 5, 1), ("lava", 30, 2)])
def test_a_bucket_spreads_a_block_at_a_time_and_dries_up_when_taken_back(name, delay, step):
    arena = Arena()
    arena.allow(damage=False)
    player = arena.player(holding=f"{name}_bucket")
    use_at(player, SPOT.floor)
    assert player.held == stack("bucket")
    arena.tick(2 * delay - 1)
    assert len(depths(arena, name)) == 5
    arena.tick(8 * delay)
    far = {(x, z): step * (abs(x) + abs(z - 2)) for x in range(-9, 9) for z in range(-9, 11)}
    assert depths(arena, name) == {at: depth for at, depth in far.items() if depth < 8}
    use_at(player, SPOT.floor)
    assert player.held == stack(f"{name}_bucket")
    arena.tick(16 * delay)
    assert depths(arena, name) == {}


@pytest.mark.parametrize(("distance", "is_found"), [(5, True), (6, False)])
def test_water_takes_the_shortest_way_down(distance, is_found):
    arena = Arena()
    hole = arena.put(distance, 63, 0, "air")
    release(arena, (0, 64, 0), "water")
    arena.tick(60)
    assert has(arena, hole, "water[level=8]")
    assert (set(depths(arena, "water")) == {(x, 0) for x in range(6)}) == is_found


@pytest.mark.parametrize(("name", "middle"), [("water", "level=0"), ("lava", "level=2")])
def test_only_water_makes_a_third_source(name, middle):
    arena = Arena()
    for x in (-1, 1):
        release(arena, (x, 64, 0), name)
    arena.tick(70)
    assert has(arena, (0, 64, 0), f"{name}[{middle}]")


@pytest.mark.parametrize(
    ("water", "where", "result"),
    [
        ((2, 64, 0), (0, 64, 0), "obsidian"),
        ((0, 66, 0), (0, 64, 0), "obsidian"),
        ((9, 64, 0), (1, 64, 0), "cobblestone"),
    ],
)
def test_water_hardens_lava(water, where, result):
    arena = Arena()
    release(arena, (0, 64, 0), "lava")
    release(arena, water, "water")
    arena.tick(50)
    assert has(arena, where, result)


def test_lava_that_falls_on_water_makes_stone():
    arena = Arena()
    pond = arena.put(0, 63, 0, "water")
    release(arena, (0, 65, 0), "lava")
    arena.tick(60)
    assert has(arena, pond, "stone")


def test_a_slab_soaks_up_a_bucket_and_gives_it_back():
    arena = Arena()
    player, slab = arena.player(holding="water_bucket"), arena.put(*SPOT, "oak_slab")
    use_at(player, slab.center)
    arena.tick(5)
    assert has(arena, slab, "oak_slab[waterlogged=true]")
    assert has(arena, (1, 64, 2), "water[level=1]")
    use_at(player, slab.center)
    assert has(arena, slab, "oak_slab[waterlogged=false]")
    player.sneaking = True
    use_at(player, slab.center)
    assert has(arena, slab.beside(Face.up), "water[level=0]")


def test_one_of_a_stack_of_buckets_is_filled_and_only_at_a_source():
    arena = Arena()
    player = arena.player(holding=stack("bucket", 3))
    use_at(player, arena.put(*SPOT, "water[level=1]").floor)
    assert player.held.count == 3
    use_at(player, arena.put(*SPOT, "water").floor)
    assert Counter(filter(None, player.inventory.slots)) == {
        stack("bucket", 2): 1,
        stack("water_bucket"): 1,
    }


def test_a_bucket_is_poured_where_the_crosshair_met_a_plant():
    arena = Arena()
    player, bush = arena.player(holding="water_bucket"), arena.put(*SPOT, "dead_bush")
    click(player, bush, "north")
    use_at(player, bush.center)
    assert has(arena, (0, 64, 1), "water[level=0]")


def test_cauldrons_and_powder_snow():
    arena = Arena()
    player, cauldron = arena.player(holding="lava_bucket"), arena.put(*SPOT, "cauldron")
    click(player, cauldron)
    assert (has(arena, cauldron, "lava_cauldron"), player.held) == (True, stack("bucket"))
    click(player, cauldron)
    assert (has(arena, cauldron, "cauldron"), player.held) == (True, stack("lava_bucket"))
    place(player, "powder_snow_bucket", (2, 63, 0))
    assert (has(arena, (2, 64, 0), "powder_snow"), player.held) == (True, stack("bucket"))
    use_at(player, Vec3(2.5, 64.5, 0.5))
    assert player.held == stack("powder_snow_bucket")


@pytest.mark.parametrize("mark", [{"power_up": "speed"}, {"custom": "extras:potion"}])
def test_what_only_looks_like_a_bucket_fills_no_cauldron(mark):
    arena = Arena()
    player = arena.player(holding=ItemStack("lava_bucket", **mark))
    click(player, arena.put(*SPOT, "cauldron"))
    assert has(arena, SPOT, "cauldron")
    assert player.held != stack("bucket")


@pytest.mark.parametrize(("may_dig", "left", "dropped"), [(True, "water", 1), (False, "torch", 0)])
def test_water_puts_out_fire_and_washes_away_what_may_be_dug(may_dig, left, dropped):
    arena = Arena()
    arena.allow(dig=may_dig)
    torch, fire = arena.put(2, 64, 0, "torch"), arena.put(-2, 64, 0, "fire")
    burning = arena.player(0.5, 3.5)
    burning.vitals.fire_ticks = 200
    release(arena, (0, 64, 0), "water")
    arena.tick(20)
    assert (has(arena, torch, left), has(arena, fire, "water")) == (True, True)
    assert (len(arena.on_ground()), burning.vitals.fire_ticks) == (dropped, 0)


def test_soul_sand_makes_a_bubble_column_while_it_is_there():
    arena = built_arena(fill("water", 0, (-5, -1), 0))
    release(arena, (0, 58, 0), "soul_sand")
    arena.tick(30)
    assert has(arena, (0, 63, 0), "bubble_column[drag=false]")
    release(arena, (0, 58, 0), "stone")
    arena.tick(30)
    assert has(arena, (0, 63, 0), "water[level=0]")


def test_a_maps_water_stays_until_a_block_beside_it_changes():
    arena = built_arena(fill("water", (5, 20), (0, 3), (5, 20)) | fill("water", 0, -1, 3))
    before, player = dict(arena.level.revisions), arena.player(holding="diamond_pickaxe")
    arena.tick(50)
    assert arena.level.revisions == before
    dig(arena, player, FLOOR)
    arena.tick(5)
    assert has(arena, FLOOR, "water[level=1]")


def test_nothing_flows_in_the_lobby_in_a_pause_or_past_the_border():
    arena = Arena()
    updates.change(arena.world.lobby, {SPOT: blocks.state("water")})
    arena.level.border = Border(Vec3(0.0, 0.0, 0.0), 6, 6)
    release(arena, (0, 64, 0), "water")
    pausing.pause(arena.level)
    arena.tick(50)
    assert len(depths(arena, "water")) == 1
    assert arena.world.lobby.state_at(1, 64, 2).is_air
    pausing.resume(arena.level)
    arena.tick(50)
    assert len(depths(arena, "water")) == 36


@pytest.mark.parametrize("protection", [None, "grace", "team"])
@pytest.mark.parametrize("is_poured", [True, False])
def test_lava_that_flows_is_the_attack_of_whoever_poured_it_or_let_it_loose(protection, is_poured):
    arena = Arena()
    attacker, victim = arena.player(0.5, -1.5, holding="lava_bucket"), arena.player(0.5, 5.5)
    arena.allow(pvp=protection != "grace", traps=protection != "grace")
    arena.level.teams = dict.fromkeys((attacker.uuid, victim.uuid), "red") if protection else {}
    if is_poured:
        use_at(attacker, SPOT.floor)
    else:
        arena.put(0, 65, 2, "lava")
        breaking.destroy(arena.level, arena.put(*SPOT, "stone"), 0.0, attacker)
    attacker.position = Vec3(20.5, 64, 0.5)
    arena.tick(220)
    assert has(arena, (0, 64, 5), "lava")
    assert [each.killer for each in arena.events(events.Died)] == [attacker] * (not protection)
    assert not protection or (victim.vitals.health, victim.vitals.fire_ticks) == (20, 0)


def test_whoever_poured_a_current_has_the_kill_of_those_it_carries():
    arena = Arena()
    pourer, victim = arena.player(30.5), arena.player(3.5)
    release(arena, (0, 64, 0), "water", pourer)
    arena.tick(20)
    victim.position = Vec3(3.5, -200, 0.5)
    arena.tick(60)
    assert [each.killer for each in arena.events(events.Died)] == [pourer]


@pytest.mark.parametrize("is_mate", [True, False])
def test_poured_water_drowns_no_team_mate(is_mate):
    arena = built_arena(fill("stone", (-1, 1), (0, 3), (-1, 1)) | fill("air", 0, (0, 2), 0))
    pourer, victim = arena.player(30.5), arena.player()
    arena.level.teams = dict.fromkeys((pourer.uuid, victim.uuid), "red") if is_mate else {}
    victim.vitals.health, victim.vitals.food = 2, 10
    release(arena, (0, 66, 0), "water", pourer)
    arena.tick(340)
    assert [each.killer for each in arena.events(events.Died)] == [pourer] * (not is_mate)


def test_nobody_is_walled_into_obsidian_by_a_team_mate():
    arena = Arena()
    one, mate = arena.player(9.5), arena.player(0.5, 2.5)
    arena.level.teams = dict.fromkeys((one.uuid, mate.uuid), "red")
    release(arena, (0, 65, 2), "lava", one)
    release(arena, (1, 65, 2), "water", one)
    arena.tick(20)
    assert (has(arena, (0, 65, 2), "lava"), mate.vitals.health) == (True, 20)


def test_rules_and_listeners_decide_on_buckets():
    arena = Arena()
    player = arena.player(holding="water_bucket")
    arena.allow(place=False, dig=False)
    use_at(player, SPOT.floor)
    arena.allow(place="water")
    arena.host.fire = lambda event: not isinstance(event, events.Placing)
    use_at(player, SPOT.floor)
    assert (has(arena, SPOT, "air"), told(player)) == (True, ["blocks.no_placing"])
    del arena.host.fire
    use_at(player, SPOT.floor)
    use_at(player, SPOT.floor)
    assert (has(arena, SPOT, "air"), player.held) == (True, stack("water_bucket"))


def fall_with_a_bucket(arena, stall):
    """Pours within reach of the ground. The last moves and the click come after the stall."""
    client = Client(arena, y=GROUND + 30, pitch=90.0, holding="water_bucket")
    player, speed, height, has_poured = client.player, 0.0, GROUND + 30.0, False
    while height > GROUND:
        is_late = stall and height < GROUND + 12
        if is_late and not player.motion.lag.missed_ticks:
            arena.tick(stall)
        movement.hear(player)
        if height < GROUND + 2.8 and not has_poured:
            has_poured = True
            using.use(player, EquipmentSlot.MAIN_HAND)
        speed = (speed - 0.08) * 0.98
        height = max(height + speed, GROUND)
        movement.move(player, Vec3(0.5, height, 0.5), None, height == GROUND)
        arena.tick(not is_late)
    assert not set_backs(player)
    return player


@pytest.mark.parametrize("stall", [0, 45, 300])
def test_a_bucket_saves_a_fall(stall):
    assert fall_with_a_bucket(Arena(), stall).vitals.health == 20


def test_a_bucket_that_is_refused_saves_nobody():
    arena = Arena()
    arena.allow(place=False)
    fall_with_a_bucket(arena, 0)
    assert len(arena.events(events.Died)) == 1


def test_changes_go_out_by_section():
    arena = Arena()
    release(arena, (8, 64, 8), "water")
    arena.tick(34)
    arena.world.forget_happenings()
    arena.tick()
    assert [len(each.states) for each in arena.shown(BlocksChanged)] == [28]


@pytest.mark.parametrize("seed", range(3))
def test_all_water_is_gone_once_its_source_is(seed):
    random, arena = Random(seed), Arena()
    for position in fill("", (-8, 8), (-2, 1), (-8, 8)):
        arena.put(*position, random.choice(["air", "air", "stone", "oak_stairs", "oak_slab"]))
    release(arena, (0, 66, 0), "water")
    arena.tick(120)
    assert sum(len(depths(arena, "water", y)) for y in range(62, 67)) > 2
    release(arena, (0, 66, 0), "air")
    arena.tick(300)
    assert not any(depths(arena, "water", y) for y in range(62, 67))


@pytest.mark.parametrize("item", ["stone", "scaffolding", "water_bucket"])
def test_max_height_caps_a_tower(item):
    arena = Arena()
    arena.allow(max_height=5)
    player = arena.player(y=GROUND + 5)
    for y, is_allowed in ((GROUND + 4, True), (GROUND + 5, False)):
        hold(player, item)
        top = arena.put(0, y - 1, 1, "stone")
        click(player, top) if item != "water_bucket" else use_at(player, top.floor.above(1))
        assert (player.held != stack(item)) == is_allowed
    assert told(player) == ["blocks.too_high"]
