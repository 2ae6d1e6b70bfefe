"""States are those of each block's getStateForPlacement in vanilla. The player faces south."""

import pytest

from hungergames.api.backend import PowerUpUsed
from hungergames.core.geometry import MAX_Y, BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.core.players import GameMode
from hungergames.maps.map import holds_loot
from hungergames.protocol.tables import RELEASES, tables
from hungergames.vanilla import blocks, items
from hungergames.world.blocks import breaking, doors, sounds
from tests.world.blocks.hands import FLOOR, SPOT, click, dig, has, heard, hold, place, told
from tests.world.kit import Arena, stack

ABOVE = SPOT.beside(Face.up)
# Each puts the block at SPOT: the block clicked, its face, and the cursor.
ON_FLOOR = (FLOOR, "up", None)
LOW_ON_WALL = (SPOT.beside(Face.south), "north", (0.5, 0.25, 0))
HIGH_ON_WALL = (SPOT.beside(Face.south), "north", (0.5, 0.75, 0))
ON_CEILING = (ABOVE, "down", None)


@pytest.mark.parametrize(
    ("item", "aim", "state"),
    [
        ("oak_log", ON_FLOOR, "oak_log[axis=y]"),
        ("oak_log", LOW_ON_WALL, "oak_log[axis=z]"),
        ("furnace", ON_FLOOR, "furnace[facing=north]"),
        ("anvil", ON_FLOOR, "anvil[facing=west]"),
        ("barrel", ON_FLOOR, "barrel[facing=north]"),
        ("end_rod", ON_CEILING, "end_rod[facing=down]"),
        ("oak_leaves", ON_FLOOR, "oak_leaves[persistent=true]"),
        ("oak_slab", LOW_ON_WALL, "oak_slab[type=bottom]"),
        ("oak_slab", HIGH_ON_WALL, "oak_slab[type=top]"),
        ("oak_slab", ON_CEILING, "oak_slab[type=top]"),
        ("oak_stairs", ON_FLOOR, "oak_stairs[facing=south,half=bottom]"),
        ("oak_stairs", HIGH_ON_WALL, "oak_stairs[facing=south,half=top]"),
        ("oak_trapdoor", ON_FLOOR, "oak_trapdoor[facing=north,half=bottom]"),
        ("oak_trapdoor", HIGH_ON_WALL, "oak_trapdoor[facing=north,half=top]"),
        ("oak_fence_gate", ON_FLOOR, "oak_fence_gate[facing=south]"),
        ("torch", ON_FLOOR, "torch"),
        ("torch", LOW_ON_WALL, "wall_torch[facing=north]"),
        ("torch", ON_CEILING, "torch"),
        ("ladder", LOW_ON_WALL, "ladder[facing=north,waterlogged=false]"),
        ("oak_sign", ON_FLOOR, "oak_sign[rotation=8]"),
        ("oak_sign", LOW_ON_WALL, "oak_wall_sign[facing=north]"),
        ("creeper_head", ON_FLOOR, "creeper_head[rotation=0]"),
        ("stone_button", LOW_ON_WALL, "stone_button[face=wall,facing=north]"),
        ("lever", ON_CEILING, "lever[face=ceiling,facing=south]"),
        ("lantern", ON_CEILING, "lantern[hanging=true]"),
        ("vine", LOW_ON_WALL, "vine[south=true,north=false]"),
        ("oak_fence", LOW_ON_WALL, "oak_fence[south=true,north=false]"),
        ("sea_pickle", ON_FLOOR, "sea_pickle[waterlogged=false]"),
    ],
)
def test_a_block_takes_the_state_that_the_client_predicts(item, aim, state):
    arena = Arena()
    arena.put(*aim[0], "stone")
    assert place(arena.player(), item, *aim)
    assert has(arena, SPOT, state), arena.level.state_at(*SPOT)
    assert len(heard(arena)) == 1


@pytest.mark.parametrize(
    ("there", "item", "aim", "state"),
    [
        ("short_grass", "dirt", (SPOT, "north"), "dirt"),
        ("snow", "dirt", (SPOT, "up"), "dirt"),
        ("snow", "snow", (SPOT, "up"), "snow[layers=2]"),
        ("candle", "candle", (SPOT, "north"), "candle[candles=2]"),
        ("water", "oak_stairs", ON_FLOOR, "oak_stairs[waterlogged=true]"),
        ("water[level=3]", "oak_stairs", ON_FLOOR, "oak_stairs[waterlogged=false]"),
        ("oak_slab[waterlogged=true]", "oak_slab", (SPOT, "up"), "oak_slab[waterlogged=false]"),
        ("oak_slab", "oak_slab", (SPOT, "up", (0.5, 0.5, 0.5)), "oak_slab[type=double]"),
        ("oak_slab[type=top]", "oak_slab", ON_FLOOR, "oak_slab[type=double]"),
        ("oak_slab", "oak_slab", (SPOT, "west", (0, 0.2, 0.5)), "oak_slab[type=bottom]"),
        ("oak_slab", "stone_slab", (SPOT, "up"), "oak_slab[type=bottom]"),
    ],
)
def test_placing_into_another_block(there, item, aim, state):
    arena = Arena()
    arena.put(*SPOT, there)
    assert place(arena.player(), item, *aim)
    assert has(arena, SPOT, state)


@pytest.mark.parametrize(
    ("item", "obstacle"),
    [
        ("poppy", None),
        ("ladder", None),
        ("kelp", None),
        ("dirt", (*SPOT, "torch")),
        ("torch", (*FLOOR, "oak_leaves")),
        ("oak_door", (*FLOOR, "oak_slab")),
        ("oak_door", (*ABOVE, "stone")),
        ("red_bed", (0, 64, 3, "stone")),
        ("dirt", (*FLOOR, "air")),
        ("dirt", (*FLOOR, "furnace")),
    ],
)
def test_a_placement_that_cannot_happen_keeps_the_item(item, obstacle):
    arena = Arena()
    if obstacle:
        arena.put(*obstacle)
    edits = dict(arena.level.revisions)
    assert not place(arena.player(), item)
    assert arena.level.revisions == edits


def test_nothing_solid_goes_into_a_living_player():
    arena = Arena()
    player, other = arena.player(), arena.player(0.5, 3.2)
    assert not place(player, "dirt")
    assert not place(player, "dirt", (0, 63, 0))
    assert place(player, "cobweb", (0, 63, 3))
    other.reset(GameMode.SPECTATOR)
    assert place(player, "dirt")


def test_a_player_can_build_under_their_own_feet():
    assert place(Arena().player(y=65), "dirt", (0, 63, 0))


@pytest.mark.parametrize(("item", "y"), [("dirt", MAX_Y), ("oak_door", MAX_Y - 1)])
def test_nothing_goes_past_the_build_height(item, y):
    arena = Arena()
    player = arena.player(y=y)
    assert not place(player, item, arena.put(0, y, 2, "stone"))
    assert told(player) == ["blocks.height_limit"]


@pytest.mark.parametrize("item", ["glowstone", "fire_charge"])
def test_a_power_up_is_used_and_never_placed(item):
    arena = Arena()
    assert place(arena.player(), ItemStack(item, power_up="speed"))
    assert has(arena, SPOT, "air")
    assert len(arena.events(PowerUpUsed)) == 1


def test_a_carrot_that_cannot_be_planted_is_eaten():
    """Vanilla's BlockItem.useOn: the client sends nothing more."""
    player = Arena().player()
    player.vitals.food = 10
    place(player, "carrot")
    assert player.using.stack.item == "carrot"


def test_sneaking_with_an_item_places_instead_of_using():
    arena = Arena()
    player, table = arena.player(), arena.put(*SPOT, "crafting_table")
    player.sneaking = True
    assert place(player, "dirt", table)
    assert player.menu.kind is None
    click(player, table)
    assert player.menu.kind == "crafting"


def test_the_off_hand_places_but_opens_nothing():
    arena = Arena()
    player = arena.player(offhand="torch")
    click(player, arena.put(*SPOT, "crafting_table"), hand="offhand")
    assert player.menu.kind is None
    assert has(arena, ABOVE, "torch")


@pytest.mark.parametrize(
    ("cursor_x", "beside", "hinge"),
    [
        (0.8, None, "left"),
        (0.2, None, "right"),
        (0.8, (-1, 64, 2, "stone"), "right"),
        (0.2, (1, 64, 2, "stone"), "left"),
        (0.8, (1, 64, 2, "oak_door"), "right"),
    ],
)
def test_a_doors_hinge(cursor_x, beside, hinge):
    arena = Arena()
    if beside:
        arena.put(*beside)
    place(arena.player(), "oak_door", cursor=(cursor_x, 1, 0.5))
    assert has(arena, SPOT, f"oak_door[facing=south,half=lower,hinge={hinge}]")
    assert has(arena, ABOVE, f"oak_door[facing=south,half=upper,hinge={hinge}]")


@pytest.mark.parametrize(
    ("item", "parts", "hit"),
    [
        *(("oak_door", (SPOT, ABOVE), hit) for hit in (FLOOR, SPOT, ABOVE)),
        *(("sunflower", (SPOT, ABOVE), hit) for hit in (FLOOR, SPOT, ABOVE)),
        *(("red_bed", (SPOT, (0, 64, 3)), hit) for hit in (SPOT, (0, 64, 3))),
        *((item, (SPOT,), FLOOR) for item in ("torch", "poppy", "red_carpet", "rail", "lever")),
    ],
)
def test_halves_and_what_loses_its_support_drop_once(item, parts, hit):
    arena = Arena()
    player = arena.player()
    arena.put(*FLOOR, "dirt")
    place(player, item)
    assert all(has(arena, part, item) for part in parts)
    dig(arena, player, hit)
    assert all(has(arena, part, "air") for part in parts)
    assert [each for each in arena.on_ground() if each.item != "dirt"] == [stack(item)]


def test_a_long_vine_comes_down_whole():
    arena = Arena()
    vines = [arena.put(0, y, 2, "vine[south=true]") for y in range(64, 300)]
    breaking.destroy(arena.level, arena.put(0, 299, 3, "oak_leaves"))
    assert all(has(arena, vine, "air") for vine in vines)


def test_neighbours_join_and_part():
    arena = Arena()
    player = arena.player()
    place(player, "glass_pane")
    place(player, "cobblestone_wall", (1, 63, 2))
    assert has(arena, SPOT, "glass_pane[east=true]")
    assert has(arena, (1, 64, 2), "cobblestone_wall[west=low]")
    dig(arena, player, SPOT)
    assert has(arena, (1, 64, 2), "cobblestone_wall[west=none]")


def test_stairs_turn_corners():
    arena = Arena()
    player = arena.player()
    place(player, "oak_stairs")
    player.yaw = 90
    place(player, "oak_stairs", (0, 63, 3))
    assert has(arena, SPOT, "oak_stairs[shape=outer_right]")


def test_a_column_of_sand_settles():
    arena = Arena()
    for y, name in enumerate(("dirt", "sand", "gravel", "sand"), 64):
        arena.put(0, y, 2, name)
    dig(arena, arena.player(), SPOT)
    arena.tick(6)
    column = [arena.level.state_at(0, y, 2).name for y in range(64, 68)]
    assert column == ["sand", "gravel", "sand", "air"]


@pytest.mark.parametrize("below", ["torch", "oak_slab", "player"])
def test_sand_that_cannot_land_drops_as_an_item(below):
    arena = Arena()
    arena.player(0.5, 2.5) if below == "player" else arena.put(*SPOT, below)
    place(arena.player(), "sand", arena.put(0, 67, 3, "stone"), "north")
    arena.tick(2)
    assert arena.on_ground() == [stack("sand")]
    assert not any(has(arena, (0, y, 2), "sand") for y in range(64, 68))


def test_every_block_item_is_placed_and_taken_or_neither():
    arena = Arena()
    player, wall, refused = arena.player(), BlockPos(0, 64, 3), set()
    for name in items.item_names():
        if items.item(name).block:
            arena.put(*FLOOR, "grass_block")
            arena.put(*wall, "stone")
            hold(player, name)
            click(player, FLOOR)
            assert (player.held == stack(name)) == has(arena, SPOT, "air"), name
            refused |= {name} if player.held else set()
            breaking.destroy(arena.level, SPOT, 0.0)
    # Those need water, farmland, sand, a ceiling or the like.
    assert {"kelp", "wheat_seeds", "cactus", "oak_hanging_sign"} <= refused
    assert len(refused) < 60, refused


def test_every_sound_exists():
    names = set()
    for block in (blocks.state(name).block for name in blocks.block_names()):
        names.add(sounds.of_placing(block))
        if doors.is_door(block):
            names |= {sounds.of_moving(block, event) for event in ("open", "close")}
        if block.tags & {"buttons", "pressure_plates"}:
            names |= {sounds.of_moving(block, event) for event in ("click_on", "click_off")}
        if holds_loot(block.default):
            names |= {sounds.of_lid(block, is_open) for is_open in (True, False)}
    assert [name for name in names if not tables(min(RELEASES)).has("sound_event", name)] == []
