"""Numbers are those of vanilla's ButtonBlock, BasePressurePlateBlock, CakeBlock and FireBlock."""

from statistics import mean

import pytest

from hungergames.api.events import Died
from hungergames.core.geometry import Face, Vec3
from hungergames.core.players import GameMode
from hungergames.vanilla import items, playable
from hungergames.world.happenings import Sound
from tests.world.blocks.hands import FLOOR, SPOT, click, dig, has, heard, place, told
from tests.world.kit import Arena, stack

ABOVE = SPOT.beside(Face.up)


def with_door(name="iron_door"):
    arena = Arena()
    player = arena.player()
    place(player, name)
    arena.level.happenings.clear()
    return arena, player


def is_open(arena):
    [value] = {arena.level.state_at(*half).properties["open"] for half in (SPOT, ABOVE)}
    return value == "true"


def lit_tnt(arena):
    return [entity for entity in arena.level.entities.values() if entity.kind == "tnt"]


def test_either_half_swings_a_door():
    arena, player = with_door("oak_door")
    click(player, ABOVE)
    assert is_open(arena)
    click(player, SPOT)
    assert not is_open(arena)
    assert heard(arena) == ["block.wooden_door.open", "block.wooden_door.close"]
    assert {sound.predicted_by for sound in arena.shown(Sound)} == {player}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("oak_trapdoor", "oak_trapdoor[open=true]"),
        ("copper_trapdoor", "copper_trapdoor[open=true]"),
        ("iron_trapdoor", "iron_trapdoor[open=false]"),
        ("oak_fence_gate[facing=north]", "oak_fence_gate[open=true,facing=south]"),
        ("oak_fence_gate[facing=east]", "oak_fence_gate[open=true,facing=east]"),
    ],
)
def test_trapdoors_and_gates(before, after):
    arena = Arena()
    click(arena.player(), arena.put(*SPOT, before))
    assert has(arena, SPOT, after)


@pytest.mark.parametrize(("button", "ticks"), [("stone_button", 20), ("oak_button", 30)])
def test_a_button_on_the_block_beside_an_iron_door_opens_it_for_a_while(button, ticks):
    arena, player = with_door()
    click(player, SPOT)
    assert not is_open(arena)
    arena.put(1, 65, 2, "stone")
    click(player, arena.put(1, 65, 1, f"{button}[face=wall,facing=north]"))
    arena.tick(ticks - 1)
    click(player, (1, 65, 1))
    assert is_open(arena)
    arena.tick()
    assert not is_open(arena)
    events = [name.rpartition(".")[2] for name in heard(arena)]
    assert events == ["click_on", "open", "click_off", "close"]


def test_glass_passes_no_signal():
    arena, player = with_door()
    arena.put(1, 65, 2, "glass")
    click(player, arena.put(1, 65, 1, "lever[face=wall,facing=north]"))
    assert not is_open(arena)


def test_a_door_is_open_while_any_lever_is_on():
    arena, player = with_door()
    levers = [arena.put(x, 64, 2, "lever[face=floor]") for x in (-1, 1)]
    for lever in levers:
        click(player, lever)
    click(player, levers[0])
    assert is_open(arena)
    dig(arena, player, levers[1])
    assert not is_open(arena)


@pytest.mark.parametrize(
    ("plate", "ticks"), [("stone_pressure_plate", 20), ("light_weighted_pressure_plate", 10)]
)
def test_a_plate_stays_down_while_it_is_stood_on(plate, ticks):
    arena, player = with_door()
    player.position = arena.put(0, 64, 1, plate).floor
    arena.tick(1 + 2 * ticks)
    player.position = Vec3(0.5, 64, -1)
    arena.tick(ticks - 1)
    assert is_open(arena)
    arena.tick()
    assert not is_open(arena)


def test_a_spectator_moves_no_plate_or_door():
    arena, player = with_door("oak_door")
    player.reset(GameMode.SPECTATOR)
    player.position = arena.put(0, 64, 1, "oak_pressure_plate").floor
    arena.tick()
    assert not is_open(arena)
    click(player, SPOT)
    assert not is_open(arena)


def test_a_pressed_button_that_is_broken_does_not_come_back():
    arena = Arena()
    player = arena.player(holding="diamond_pickaxe")
    click(player, arena.put(*SPOT, "stone_button[face=floor]"))
    dig(arena, player, SPOT)
    arena.tick(40)
    assert has(arena, SPOT, "air")


def test_a_cake_has_seven_slices_for_the_hungry():
    arena = Arena()
    player, cake = arena.player(), arena.put(*SPOT, "cake")
    click(player, cake)
    assert has(arena, cake, "cake[bites=0]")
    player.vitals.food, player.vitals.saturation = 2, 0.0
    for _ in range(8):
        click(player, cake)
    assert (player.vitals.food, player.vitals.saturation) == (16, pytest.approx(2.8))
    assert has(arena, cake, "air")


@pytest.mark.parametrize(("age", "counts"), [(1, {0}), (2, {1, 2}), (3, {2, 3})])
def test_berries_are_picked_once(age, counts):
    picked = set()
    for arena in map(Arena, range(12)):
        player = arena.player()
        arena.put(*FLOOR, "dirt")
        click(player, arena.put(*SPOT, f"sweet_berry_bush[age={age}]"))
        click(player, SPOT)
        picked.add(sum(each.count for each in arena.on_ground()))
    assert picked == counts


def test_fire_burns_out_after_22_seconds_on_average():
    """Four ages at one look in three, and one look more: 13 looks of 34.5 ticks."""
    lifetimes = []
    for arena in map(Arena, range(40)):
        place(arena.player(), "fire_charge")
        while has(arena, SPOT, "fire") and arena.level.now < 5000:
            arena.tick()
        lifetimes.append(arena.level.now)
    assert mean(lifetimes) == pytest.approx(13 * 34.5, rel=0.1)


@pytest.mark.parametrize(
    ("clicked", "face", "position", "state", "wear"),
    [
        ((*FLOOR, "stone"), "up", SPOT, "fire", 1),
        ((*FLOOR, "soul_sand"), "up", SPOT, "soul_fire", 1),
        ((0, 65, 3, "oak_log"), "north", ABOVE, "fire[south=true,north=false]", 1),
        ((0, 65, 3, "stone"), "north", ABOVE, "air", 0),
        ((*SPOT, "campfire[lit=false]"), "up", SPOT, "campfire[lit=true]", 1),
    ],
)
def test_flint_and_steel(clicked, face, position, state, wear):
    arena = Arena()
    player = arena.player(holding="flint_and_steel")
    click(player, arena.put(*clicked), face)
    assert has(arena, position, state)
    assert player.held.damage == wear


def test_lit_tnt_is_neither_a_block_nor_an_item():
    arena = Arena()
    player = arena.player()
    assert place(player, "tnt")
    assert place(player, "fire_charge", SPOT)
    assert [tnt.sender for tnt in lit_tnt(arena)] == [player]
    assert has(arena, SPOT, "air")
    assert arena.on_ground() == []


@pytest.mark.parametrize("allows_pvp", [True, False])
def test_a_plate_sets_off_tnt_but_not_in_the_grace_period(allows_pvp):
    arena = Arena()
    arena.allow(pvp=allows_pvp, traps=allows_pvp)
    arena.put(0, 62, 2, "tnt")
    arena.put(*SPOT, "stone_pressure_plate")
    arena.player(0.5, 2.5)
    arena.tick()
    assert len(lit_tnt(arena)) == allows_pvp


def test_in_the_grace_period_fire_burns_only_whoever_lit_it():
    arena = Arena()
    arena.allow(pvp=False, traps=False)
    arsonist, victim = arena.player(), arena.player(0.5, 2.5)
    place(arsonist, stack("fire_charge"))
    arsonist.position = victim.position
    arena.tick(5)
    assert (victim.vitals.health, victim.vitals.fire_ticks) == (20, 0)
    assert arsonist.vitals.health < 20


def test_whoever_lit_the_fire_gets_the_kill():
    arena = Arena()
    arsonist, victim = arena.player(), arena.player(0.5, 2.5)
    victim.vitals.health = 1
    place(arsonist, "fire_charge")
    arena.tick()
    assert [death.killer for death in arena.events(Died)] == [arsonist]


def test_loot_files_warn_of_every_block_that_turns_a_player_away():
    arena = Arena()
    player, unusable = arena.player(), []
    for name in items.item_names():
        if block := items.item(name).block:
            player.notices.clear()
            click(player, arena.put(*SPOT, block))
            unusable += [name] * told(player).count("blocks.unusable")
    assert "loom" in unusable
    assert [name for name in unusable if not any(playable.shortcomings(stack(name)))] == []
