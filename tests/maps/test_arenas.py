import io
import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from PIL import Image

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face, Vec3
from hungergames.maps.colors import UNSEEN, color_of
from hungergames.maps.library import build
from hungergames.maps.lobby import lobby
from hungergames.maps.spawns import circle
from hungergames.vanilla.blocks import by_id, state

SEEDS = (0, 1, 2, 3, -6)  # one of each theme
HELD = ("lantern", "vine", "cactus")
ARENAS = [
    ("flat", 0, 8),
    ("flat", 0, 64),
    *(("generated", seed, 256) for seed in SEEDS),
    *(("generated", 2**70, size) for size in (8, 17.5, 64, 129)),
]
every_arena = pytest.mark.parametrize(("name", "seed", "size"), ARENAS)


def block(arena, position):
    return by_id(arena.state_at(*position))


def blocks_where(arena, wanted):
    wanted = cache(lambda id, wanted=wanted: wanted(by_id(id)))
    for (chunk_x, chunk_z), chunk in arena.chunks.items():
        for section_y, section in chunk.sections.items():
            for id in filter(wanted, np.flatnonzero(np.bincount(section.ravel())).tolist()):
                for y, z, x in np.argwhere(section == id).tolist():
                    yield (
                        BlockPos(chunk_x * 16 + x, section_y * 16 + y, chunk_z * 16 + z),
                        by_id(id),
                    )


@every_arena
def test_chests_can_be_reached_and_nobody_is_trapped_inside_the_border(walked, name, seed, size):
    walk = walked(seed, size, name)
    arena, reach = walk.arena, walk.reach
    assert block(arena, arena.center).is_air
    assert block(arena, arena.center.beside(Face.down)).is_full
    for chest in arena.chests:
        assert max(abs(chest.x), abs(chest.z)) <= reach
        assert not block(arena, chest.beside(Face.up)).boxes
        assert block(arena, chest.beside(Face.down)).is_full
        front = chest.beside(Face[block(arena, chest).properties["facing"]])
        assert not block(arena, front).boxes
        assert walk.steps_beside(chest) is not None
    assert walk.traps() == []


@every_arena
def test_chests_are_listed_and_their_halves_agree(built, name, seed, size):
    arena = built(name, seed, size)
    chests = dict(blocks_where(arena, lambda found: found.name == "chest"))
    assert chests.keys() == arena.chests
    assert {chest.properties["type"] for chest in chests.values()} == {"single", "left", "right"}
    # ChestBlock.getConnectedDirection
    partner_of_left = {"north": "east", "east": "south", "south": "west", "west": "north"}
    for position, chest in chests.items():
        side = Face[partner_of_left[chest.properties["facing"]]]
        if chest.properties["type"] == "left":
            assert chests[position.beside(side)] == chest.changed(type="right")
        if chest.properties["type"] == "right":
            assert chests[position.beside(side.opposite)] == chest.changed(type="left")


def test_blocks_have_the_states_that_vanilla_would_give_them(built):
    def is_of_interest(found):
        if found.name.endswith("leaves"):
            return found.properties["persistent"] != "true"
        return found.name.endswith(("ladder", "door", "stairs", "fence", "pane", "bars", *HELD))

    seen, arenas = Counter(), (built("generated", seed, 256) for seed in SEEDS)
    found_in = ((each, *found) for each in arenas for found in blocks_where(each, is_of_interest))
    for arena, position, found in found_in:
        kind, properties = found.name.split("_")[-1], found.properties
        seen[kind] += 1
        assert kind != "leaves"
        if kind == "lantern" and found.name == kind:
            side = Face.up if properties["hanging"] == "true" else Face.down
            assert block(arena, position.beside(side)).is_full
        elif kind == "vine":
            [side] = [Face[name] for name, is_on in properties.items() if is_on == "true"]
            assert block(arena, position.beside(side)).is_full
        elif kind == "cactus":
            assert block(arena, position.beside(Face.down)).name in ("cactus", "sand")
            assert not any(block(arena, position.beside(side)).boxes for side in HORIZONTAL)
        elif kind == "ladder":
            assert block(arena, position.beside(Face[properties["facing"]].opposite)).is_full
        elif kind == "door" and properties["half"] == "lower":
            assert block(arena, position.beside(Face.up)) == found.changed(half="upper")
            assert block(arena, position.beside(Face[properties["facing"]].clockwise)).is_full
        elif kind == "stairs":  # a roof rises the way that its stairs face
            assert block(arena, position.beside(Face[properties["facing"]]).beside(Face.up)).boxes
        elif kind in ("fence", "pane", "bars"):
            for face in HORIZONTAL:
                other = block(arena, position.beside(face))
                joins = other.name == found.name or (other.is_full and "leaves" not in other.name)
                assert properties[face.name] == str(joins).lower()
    assert all(seen[kind] for kind in ("ladder", "door", "stairs", "fence", "pane", *HELD))


@pytest.mark.parametrize("seed", SEEDS)
def test_loot_and_variety_reach_every_side(built, seed):
    arena = built("generated", seed, 256)
    squares = {((chest.x + 128) // 64, (chest.z + 128) // 64) for chest in arena.chests}
    assert len(squares) == 16
    inside = [chunk for (x, z), chunk in arena.chunks.items() if -8 <= x < 8 and -8 <= z < 8]
    assert len({chunk.biome for chunk in inside}) >= 2
    assert all((x, z) in arena.chunks for x in range(-12, 12) for z in range(-12, 12))
    assert len({id(chunk.sections[min(chunk.sections)]) for chunk in inside}) == 1


def test_the_start_on_flat_is_fair_for_up_to_100(built):
    arena = built("flat", 1, 256)
    central = [chest for chest in arena.chests if math.hypot(chest.x, chest.z) < 58]
    for count in (2, 3, 7, 24, 33, 60, 99, 100):
        places = [place.position for place in circle(arena, count, 16, 126)]
        distances = [place.distance(arena.center.floor) for place in places]
        assert {place.y for place in places} == {arena.center.y}
        assert max(distances) - min(distances) < 1e-6
        runs = []
        for place in places:
            chest = min(central, key=lambda chest: place.distance(chest.floor)).floor
            runs.append(place.distance(chest))
            for step in range(2 * int(runs[-1] - 1)):
                feet = place + (chest - place).unit() * (step / 2)
                assert block(arena, feet.above(-1).block).is_full
                assert not any(block(arena, feet.above(up).block).boxes for up in range(3))
        assert max(runs) - min(runs) < 1


def test_a_seed_and_size_give_one_arena(tmp_path):
    def content(seed):
        chunks = build("generated", seed, 64, tmp_path).chunks
        return {at: (chunk.biome, chunk.stacked()[1].tobytes()) for at, chunk in chunks.items()}

    assert content(5) == content(5) != content(-5)


@every_arena
def test_the_picture_covers_the_border(built, name, seed, size):
    picture = built(name, seed, size).picture
    assert Image.open(io.BytesIO(picture.png)).size == (picture.width, picture.depth)
    assert max(picture.west, picture.north) <= 0.5 - size / 2
    assert min(picture.west + picture.width, picture.north + picture.depth) >= 0.5 + size / 2


def test_the_picture_has_north_up(built):
    arena = built("flat", 0, 64)
    pixels = np.array(Image.open(io.BytesIO(arena.picture.png)), int)
    rows, columns = np.nonzero(pixels[..., 0] > pixels[..., 1])
    orange = set(zip(columns + arena.picture.west, rows + arena.picture.north, strict=True))
    assert orange == {(chest.x, chest.z) for chest in arena.chests}


def test_colours_follow_a_blocks_name():
    def color(name):
        return color_of(state(name))

    assert color("cave_air") == color("barrier") == color("light") == color("torch") == UNSEEN
    assert color("red_wool") == color("red_concrete") != color("red_sand")
    assert color("dark_oak_stairs") == color("dark_oak_planks") != color("oak_planks")
    assert color("stone_brick_stairs") == color("cobblestone") != color("bricks")
    assert color("kelp") == color("water") != color("light_blue_wool")


def test_the_lobby_is_level_and_has_no_way_out():
    room = lobby()
    assert room.spawn.position == Vec3(0.5, room.center.y, 0.5)
    seen, frontier = {room.center}, [room.center]
    while frontier:  # as a player who could fly
        here = frontier.pop()
        assert here.chunk in room.chunks and 0 <= here.y - room.center.y < 32
        for there in map(here.beside, Face):
            if there not in seen and not block(room, there).boxes:
                seen.add(there)
                frontier.append(there)
    floor = {(x, z) for x, y, z in seen if y == room.center.y}
    assert floor == {(x, z) for x, _, z in seen}
    assert floor >= {(x, z) for x in range(-20, 21) for z in range(-20, 21)}
