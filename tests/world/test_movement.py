"""What is refused, and what an honest client does that mineflayer's physics cannot show."""

import pytest

from hungergames.core.geometry import BlockPos, Face, Location, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import GameMode
from hungergames.vanilla.effects import Effect
from hungergames.world import movement
from hungergames.world.blocks import digging
from hungergames.world.fair_play import guesses, nearby, traits
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.survival import effects
from tests.world.courses import Client, built_arena, fill, set_backs
from tests.world.kit import GROUND, Arena, stack

WALK = 0.2
JUMP = (0.42, 0.3332, 0.2481, 0.1647, 0.083, 0.003, -0.0754, -0.1523)  # to 1.02 above the ground


def walk(client, moves, speed=WALK):
    for _ in range(moves):
        client.step(z=speed)


def jump_onto_a_block(client):
    for rise in JUMP:
        client.step(y=rise, on_ground=False)
    client.step(y=1 - sum(JUMP))


def place_under_feet(client):
    """The client shows the block, but the server never places it."""
    below = client.player.position.above(-0.5).block
    guesses.note_click(client.player, EquipmentSlot.MAIN_HAND, below, Face.up)


@pytest.mark.parametrize("claim", [True, False])
@pytest.mark.parametrize(
    "rise", [0.3, 0.0, -0.03, -0.3], ids=["up", "level", "drifting", "gliding"]
)
def test_a_flyer_is_brought_down_and_pays_for_the_fall(rise, claim):
    client = Client(Arena(), y=GROUND + 12)
    for _ in range(12):
        if client.player.position.y > GROUND:
            client.step(y=rise, z=0.05, on_ground=claim, ticks=0)
    assert client.player.position.y == GROUND
    assert client.player.vitals.health <= 11


@pytest.mark.parametrize("rise", [0.45, 0.6, 1.0])
def test_a_high_jump_is_refused(rise):
    client = Client(Arena())
    client.step(y=rise, on_ground=False)
    assert (set_backs(client.player), client.player.position.y) == (1, GROUND)


def test_a_second_jump_in_the_air_is_refused():
    client = Client(Arena())
    for rise in (*JUMP, 0.42):
        assert not set_backs(client.player)
        client.step(y=rise, on_ground=False)
    assert set_backs(client.player) == 1


def test_a_whole_block_is_no_step():
    client = Client(built_arena(fill("stone", 0, 0, 1)), 0.5, 0.69)
    client.step(y=0.42, on_ground=False)
    client.step(y=0.58, z=0.1)
    assert set_backs(client.player) == 1


@pytest.mark.parametrize(("speed", "within"), [(0.33, 60), (0.45, 12), (1.0, 3), (11.0, 1)])
@pytest.mark.parametrize("claim", [True, False])
def test_running_faster_than_a_sprint_is_refused(speed, within, claim):
    client = Client(Arena())
    for _ in range(within):
        client.step(z=speed, on_ground=claim)
    assert set_backs(client.player)


def test_hops_too_short_for_gravity_earn_no_sprint_jumps():
    client = Client(Arena())
    for _ in range(12):
        client.step(y=0.42, z=0.55, on_ground=False)
        client.step(y=-0.42, z=0.35)
    assert set_backs(client.player)


def test_many_small_moves_gain_no_more_than_a_stall_would():
    client = Client(Arena(), 0.5, -60)
    for _ in range(100):
        for _ in range(4):
            client.step(z=WALK, ticks=0)
        client.arena.tick()
    assert set_backs(client.player)
    assert client.player.position.z + 60 < WALK * 1.03 * (100 + LAG_TICKS)


def test_a_server_that_falls_behind_does_not_blame_its_clients():
    client, real_ticks = Client(Arena(), 0.5, -60), 0
    client.player.set_clock(lambda: real_ticks)
    for real_ticks in range(400):
        client.step(z=WALK, ticks=real_ticks % 2)
    assert not set_backs(client.player)


def test_the_countdown_saves_up_no_moves():
    client = Client(Arena())
    client.player.frozen = True
    client.arena.tick(100)
    client.player.frozen = False
    for _ in range(LAG_TICKS):
        client.step(z=WALK, ticks=0)
    assert client.player.position.z < 2


def test_a_push_is_good_once_and_not_for_ever():
    def is_refused(wait, repeats):
        client = Client(Arena())
        client.player.push(Vec3(0.0, 0.8, 0.0))
        client.arena.tick(wait)
        for _ in range(repeats):
            client.fall(0.8)
        return set_backs(client.player) > 0

    assert not is_refused(wait=LAG_TICKS, repeats=1)
    assert is_refused(wait=LAG_TICKS + 1, repeats=1)
    assert is_refused(wait=0, repeats=2)


def test_speed_is_not_remembered_for_ever():
    client = Client(Arena())
    effects.apply(client.player, Effect("speed", 4, 5))
    walk(client, LAG_TICKS, 0.5)
    assert not set_backs(client.player)
    walk(client, 20, 0.5)
    assert set_backs(client.player)


@pytest.mark.parametrize("is_crowded", [True, False])
def test_other_players_push(is_crowded):
    client = Client(Arena())
    other = client.arena.player(30, 0)
    for _ in range(40):
        if is_crowded:
            other.position = client.player.position - Vec3(0.0, 0.0, 0.5)
        client.step(z=0.38)
    assert bool(set_backs(client.player)) != is_crowded


@pytest.mark.parametrize(
    "wall", ["stone", "glass_pane[east=true,west=true]", "iron_door", "oak_fence[east=true]"]
)
@pytest.mark.parametrize("speed", [0.0009, WALK, 1.5])
def test_walls_stop_a_player(wall, speed):
    client = Client(built_arena(fill(wall, 0, (0, 1), 1)), 0.5, 0.69)
    walk(client, 1000 if speed < WALK else 10, speed)
    assert set_backs(client.player)
    assert client.player.position.z < 1.52


def test_floors_ceilings_and_corners_stop_a_player():
    built = fill("stone", 0, 2, 0) | fill("stone", 1, (0, 1), 0) | fill("stone", 0, (0, 1), 1)
    for step in [{"y": -0.5}, {"y": 0.6}, {"x": 0.9, "z": 0.9}]:
        client = Client(built_arena(built), 0.69, 0.69)
        client.step(**step)
        assert set_backs(client.player) == 1


def test_a_wall_that_only_changed_its_shape_still_stops_a_player():
    arena = built_arena(fill("iron_bars", 0, 0, 1))
    arena.put(0, GROUND, 1, "iron_bars[east=true]")
    client = Client(arena)
    walk(client, 10)
    assert client.player.position.z < 1.2


@pytest.mark.parametrize(
    ("entrance", "passes"),
    [({}, False), (fill("water", 0, (0, 1), 0), True), (fill("oak_trapdoor", 0, 1, 0), True)],
    ids=["from standing", "from water", "under a trapdoor"],
)
def test_only_a_client_that_lies_flat_enters_a_tunnel(entrance, passes):
    client = Client(built_arena(fill("stone", 0, 1, (1, 6)) | entrance))
    walk(client, 40, 0.1)
    assert bool(set_backs(client.player)) != passes
    assert (client.player.pose == "swimming") == passes


@pytest.mark.parametrize(("below", "climbs"), [("ladder", True), ("stone", False)])
def test_an_open_trapdoor_continues_a_ladder(below, climbs):
    built = fill(below, 0, 0, 0) | fill("oak_trapdoor[open=true]", 0, 1, 0)
    client = Client(built_arena(built), y=GROUND + 1)
    for _ in range(8):
        client.step(y=0.1176, on_ground=False)
    assert bool(set_backs(client.player)) != climbs


def test_a_sneaking_client_passes_under_a_slab():
    client = Client(built_arena(fill("oak_slab[type=top]", 0, 1, (1, 6))))
    walk(client, 30, 0.06)
    assert (set_backs(client.player), client.player.pose) == (0, "crouching")


def test_the_pose_follows_the_blocks_and_the_keys_of_one_who_stands_still():
    arena = Arena()
    player, poses = arena.player(), []
    for ceiling, player.sneaking in [("air", 0), ("air", 1), ("stone", 1), ("air", 0)]:
        arena.put(0, GROUND + 1, 0, ceiling)
        arena.tick(2)
        poses.append(player.pose)
    assert poses == ["standing", "crouching", "swimming", "standing"]


@pytest.mark.parametrize("block", ["bamboo", "pointed_dripstone", "scaffolding", "shelf_mushroom"])
def test_blocks_that_the_client_shapes_otherwise_are_not_in_the_way(block):
    client = Client(built_arena(fill(block, 0, (0, 1), 1)))
    walk(client, 15)
    assert not set_backs(client.player)


def test_a_client_stands_on_bamboo_where_it_sees_it():
    client = Client(built_arena(fill("bamboo", 0, (0, 4), 0)), 1.1, 1.1, y=GROUND + 5)
    for _ in range(2 * LAG_TICKS):
        client.step(x=0.001)
    assert not set_backs(client.player)


@pytest.mark.parametrize(("delay", "passes"), [(45, True), (LAG_TICKS, False)])
def test_a_door_stays_open_for_a_client_that_has_not_seen_it_shut(delay, passes):
    client = Client(built_arena(fill("oak_door[open=true]", 0, 0, 1)))
    client.arena.put(0, GROUND, 1, "oak_door[open=false]")
    client.arena.tick(delay)
    walk(client, 10)
    assert bool(set_backs(client.player)) != passes


def test_a_client_walks_into_a_hole_that_the_server_is_still_digging():
    client = Client(built_arena(fill("dirt", 0, 0, 1)))
    player, block = client.player, BlockPos(0, GROUND, 1)
    digging.start(player, block)
    digging.finish(player, block)  # at once, as after a stall
    for move in range(1, 21):
        movement.move(player, Vec3(0.5, GROUND, 0.5 + WALK * move), None, True)
    assert player.position.z < 0.71
    client.arena.tick(20)
    assert (set_backs(player), player.position.z) == (0, 4.5)


def test_claiming_to_have_dug_a_wall_does_not_open_it():
    client = Client(built_arena(fill("dirt", 1, 0, 0) | fill("bedrock", 0, 0, 1)))
    for block in (BlockPos(0, GROUND, 1), BlockPos(1, GROUND, 0)):
        digging.start(client.player, block)
        digging.finish(client.player, block)
    walk(client, 30)
    assert set_backs(client.player)
    assert client.player.position.z < 0.71


def test_a_client_stands_on_a_broken_block_until_it_hears_and_then_falls():
    client = Client(built_arena(fill("stone", 0, 4, 0)), y=GROUND + 5)
    client.arena.put(0, GROUND + 4, 0, "air")
    for _ in range(45):
        client.step(x=0.001)
    client.fall()
    assert (set_backs(client.player), client.player.position.y) == (0, GROUND)


def test_a_client_walks_out_of_a_block_placed_where_it_stands():
    client = Client(Arena())
    client.arena.put(0, GROUND, 0, "stone")
    client.arena.tick(2 * LAG_TICKS)
    walk(client, 10)
    assert not set_backs(client.player)


def test_a_client_pillars_on_blocks_as_it_places_them():
    client = Client(Arena())
    for height in range(8):
        client.arena.put(0, GROUND + height, 0, "stone")
        jump_onto_a_block(client)
    assert not set_backs(client.player)


@pytest.mark.parametrize(("blocks", "is_refused"), [(3, False), (5, True)])
def test_refused_blocks_hold_a_client_up_but_are_no_ladder(blocks, is_refused):
    client = Client(Arena(), holding=stack("stone", 64))
    for _ in range(blocks):
        place_under_feet(client)
        jump_onto_a_block(client)
    assert bool(set_backs(client.player)) == is_refused
    client.fall()
    assert is_refused or (set_backs(client.player), client.player.vitals.health) == (0, 20)


def test_an_empty_hand_places_nothing_to_stand_on():
    client = Client(Arena())
    place_under_feet(client)
    jump_onto_a_block(client)
    client.step(y=0.42, on_ground=False)
    assert set_backs(client.player)


@pytest.mark.parametrize("echoes", [True, False], ids=["until 26.2", "26.3"])
def test_a_client_falls_freely_after_a_teleport_into_the_air(echoes):
    client = Client(Arena())
    client.player.relocate(Location(Vec3(9.5, GROUND + 10, 9.5)))
    movement.move(client.player, Vec3(0.5, GROUND, 0.7), None, True)  # sent before it heard
    client.arena.tick(45)
    if echoes:
        client.step(on_ground=False)
    client.fall(-0.0784)
    assert (set_backs(client.player), client.player.position) == (1, Vec3(9.5, GROUND, 9.5))


def test_one_set_back_in_the_air_is_the_end_of_it():
    client = Client(Arena(), y=GROUND + 10)
    client.step(z=5.0, on_ground=False)
    client.fall()
    walk(client, 20)
    assert set_backs(client.player) == 1


def test_the_border_sets_nobody_back():
    client = Client(Arena())
    level = client.arena.level
    level.border = type(level.border)(Vec3(0.0, 0.0, 0.0), 4, 4)
    walk(client, 30)
    assert not set_backs(client.player)


@pytest.mark.parametrize("step", [{"z": 0.1}, {"y": 0.42}, {"y": -0.1}, {"x": 1e30}, {"x": 9e-4}])
def test_a_frozen_player_stays_put_and_looks_around(step):
    client = Client(Arena())
    player, start = client.player, client.player.position
    player.frozen = True
    for _ in range(20):
        client.step(**step)
    movement.move(player, None, (450.0, 120.0), True)
    assert (player.position, player.yaw, player.pitch) == (start, 90.0, 90.0)


def test_a_frozen_client_that_holds_a_key_is_not_set_back_over_and_over():
    client = Client(Arena())
    client.player.frozen = True
    client.step(z=0.08)  # what one sprinting tick in the air comes to
    assert not set_backs(client.player)


def test_a_player_frozen_in_the_air_is_put_on_the_ground_unhurt():
    client = Client(Arena(), y=GROUND + 30)
    client.player.frozen = True
    client.step(y=-0.23, on_ground=False)
    assert (client.player.position.y, client.player.vitals.health) == (GROUND, 20)


def test_a_spectator_flies_through_anything():
    client = Client(Arena())
    client.player.reset(GameMode.SPECTATOR)
    for rise in (-4.0, -4.0, 4.0, 4.0, 4.0, 0.0):
        client.step(y=rise, z=4.0)
    client.arena.tick(2 * LAG_TICKS)
    assert (set_backs(client.player), client.player.position) == (0, Vec3(0.5, GROUND + 4, 24.5))


@pytest.mark.parametrize(("move", "cached"), [(Vec3(0.6, 0.42, 0.6), 1), (Vec3(6, -3, 6), 0)])
def test_the_blocks_around_a_step_are_cached_but_not_those_along_a_claimed_leap(move, cached):
    player = Client(Arena()).player
    traits.cached_pattern.cache_clear()
    nearby.as_seen(player, player.position, player.position + move)
    assert traits.cached_pattern.cache_info().currsize == cached
