"""The centre that an import finds, and what map.yml and the in-game points make of it."""

import json

import pytest
from typer.testing import CliRunner

from hungergames.cli.main import app
from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.maps import library, points
from hungergames.maps.background import build_in_background
from hungergames.maps.map import MapError
from hungergames.maps.spawns import circle
from tests.maps import saves
from tests.maps.saves import V1_21, block_at


@pytest.fixture
def configure(convert, data):
    convert(saves.floor("stone", 16) | {(9, 63, 9): "lava", (5, 64, 0): "stone_slab"}, V1_21)

    def configure(text):
        (data / "maps/arena/map.yml").write_text(text)
        return library.build("arena", 0, 256, data)

    return configure


def test_the_centre_is_amid_a_ring_of_chests(convert):
    ring = {(5 + x, 64, -4 + z): "chest" for x in (-3, 0, 3) for z in (-3, 3)}
    store_room = {(-20, y, z): "chest" for y in range(64, 70) for z in range(4)}
    map = convert(saves.floor("stone", 32) | ring | store_room, V1_21)
    assert (map.center, map.border_size) == ((5, 64, -4), 76)


@pytest.mark.parametrize(("center", "sureness"), [((0, 65, 0), "sure"), ((6, 64, 0), "unsure")])
def test_a_guessed_border_is_in_doubt_once_the_centre_is_moved(convert, data, center, sureness):
    assert convert(saves.floor("stone"), V1_21).center == (0, 64, 0)
    points.set_center(data, "arena", BlockPos(*center))
    result = CliRunner().invoke(app, ["map", "info", "arena", "--data", str(data)])
    assert f"Border:     18 ({sureness}: " in result.stdout


def test_scattered_chests_are_no_ring(convert):
    chests = {(x, 64, z): "chest" for x in range(-60, 64, 11) for z in range(-60, 64, 11)}
    assert convert(saves.floor("stone", 64) | chests, V1_21).center == (0, 64, 0)


def test_the_centre_is_on_the_ground_and_ignores_stray_chunks(convert):
    cellar, roof = saves.floor("stone", 16, 40), saves.floor("oak_planks", 3, 70)
    map = convert(saves.floor("stone", 16) | cellar | roof | {(5000, 9, 0): "dirt"}, V1_21)
    assert (map.center, map.border_size) == ((0, 64, 0), 34)
    assert map.spawn.position.y == 68  # under the roof


def test_the_centre_of_a_ring_of_islands_is_on_one(convert):
    island = saves.floor("stone", 2)
    map = convert({(x + dx, y, z): "stone" for x, y, z in island for dx in (-40, 40)}, V1_21)
    assert block_at(map, *map.center._replace(y=map.center.y - 1)).name == "stone"
    assert len(circle(map, 20, 16, map.border_size / 2 - 1)) == 20


def test_without_settings_the_found_centre_and_the_default_border_hold(configure):
    map = configure("")
    assert (map.center, map.border_size, map.picture.width) == ((0, 64, 0), None, 257)
    assert (map.pedestals, map.lobby) == ((), None)


@pytest.mark.parametrize(
    "written", ["[-3, 64, 2]", "-3 64 2", "-2.5 / 64.0 / 2.5", "{x: -3, y: 64, z: 2}", "-3, 64, 2"]
)
def test_positions_as_admins_write_them(configure, written):
    map = configure(f"center: {written}\nlobby: {written}\nborder_size: 20")
    assert (map.center, map.lobby.position) == ((-3, 64, 2), (-2.5, 64, 2.5))
    assert (map.spawn.position.horizontal, map.picture.west) == ((-2.5, 0, 2.5), -13)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("centre: [0, 64, 0]", "map.yml:1: centre: unknown key; did you mean 'center'"),
        ("center: [0, 64]", "map.yml:1: center: expected a position of three numbers"),
        ("center: [0, 640, 0]", "y, the second number, must be from -64"),
        ("center: [500, 64, 0]", r"outside the map; try \[0, 64, 0\]"),
        ("pedestals: [1, 64, 2]", "pedestals.1.: expected a position"),
        ("lobby: [0, 90, 0]", "lobby: there is no safe ground"),
        ("border_size: 2000\nkeep_contents: maybe", "8 to 1024 blocks; .*map.yml:2: keep_contents"),
    ],
)
def test_mistakes_are_one_line_through_the_future_too(configure, data, text, cause):
    with pytest.raises(MapError, match=cause) as caught:
        configure(text)
    if "centre" in text:
        assert str(build_in_background("arena", 0, 64, data).exception()) == str(caught.value)


def test_pedestals_are_spread_evenly_and_stood_on(configure):
    ring = [[5, 64, 0], [-5, 63, 0], [0, 65, 5], [0, 64, -5]]
    unusable = [[9, 64, 9], [3, 90, 3], [15, 64, 0], [5, 65, 0]]  # lava, air, too far, twice
    map = configure(f"pedestals: {ring + unusable}")
    four = circle(map, 4, 10, 12)
    assert {place.position for place in four} == {
        *[(5.5, 64.5, 0.5), (-4.5, 64, 0.5), (0.5, 64, 5.5), (0.5, 64, -4.5)]
    }
    assert all(yaw == (map.center.floor - position).yaw for position, yaw, _ in four)
    first, second = circle(map, 2, 10, 12)
    assert first.position.horizontal.distance(second.position.horizontal) == 10
    assert set(circle(map, 5, 10, 12)) > set(four)


@pytest.mark.parametrize("name", ["arena", "flat"])
def test_points_set_in_the_game_override_the_file_and_leave_it_alone(configure, data, name):
    configure(text := "center: [1, 64, 1]\npedestals: [[2, 64, 2]]")
    plain, stamps = library.load(name, 0, 64, data), [library.stamp(name, data)]
    here, there = Location(Vec3(7.2, 64, 7.2), 90), Location(Vec3(-7.5, 64, 7.5))
    assert [points.add_pedestal(data, name, each) for each in (here, there, there)] == [1, 2, 2]
    stamps.append(library.stamp(name, data))
    points.set_center(data, name, BlockPos(3, 64, 4))
    map = library.load(name, 0, 64, data)
    assert (map.center, map.pedestals) == ((3, 64, 4), (here, there))

    points.clear_pedestals(data, name)
    map = library.load(name, 0, 64, data)
    assert map.center == (3, 64, 4)
    assert [each.position for each in map.pedestals] == [each.position for each in plain.pedestals]
    assert len({*stamps, library.stamp(name, data)}) == 3
    assert (data / "maps/arena/map.yml").read_text() == text
    assert library.names(data) == ["generated", "flat", "arena"]


def test_points_need_a_map_and_a_sound_file(configure, data):
    with pytest.raises(MapError, match=r"no map named '\.\./x'"):
        points.clear_pedestals(data, "../x")
    (data / "maps/arena/points.json").write_text("{")
    with pytest.raises(MapError, match=r"points\.json is damaged"):
        configure("")


def test_the_commands(tmp_path, data):
    def run(*words):
        return CliRunner().invoke(app, ["map", *map(str, words), "--data", str(data)])

    blocks = {(-2, 64, 3): "chest", (1, 64, 1): "barrel", (0, 70, 0): "mod:\x1bc"}
    world = saves.write_world(tmp_path / "w", saves.chunks_of(saves.floor("sand") | blocks, V1_21))
    config = tmp_path / "config"
    result = run("import", world, "--name", "Dunes", "--center", -1, -1, "--config", config)
    assert result.exit_code == 0
    assert (config / "game.yml").is_file()  # where it tells the host to list the map
    assert "unknown block mod:c became stone (1)" in result.stderr
    assert (data / "maps/dunes/preview.png").read_bytes().startswith(b"\x89PNG")
    assert run("list").stdout.split() == ["generated", "flat", "dunes"]

    with (data / "maps/dunes/map.yml").open("a") as file:
        file.write("pedestals: [[3, 99, 3]]")
    facts = json.loads(run("info", "dunes", "--json", "--preview", tmp_path / "now.png").stdout)
    assert (facts["center"], facts["size"]) == ([-1, 64, -1], [16, 8, 16])
    assert (facts["chests"], facts["barrels"]) == ([[-2, 64, 3]], [[1, 64, 1]])
    assert (tmp_path / "now.png").exists()
    assert "[3.5, 99.0, 3.5] is unused: it has no safe ground" in run("info", "dunes").stderr
    result = run("info", "dune")
    assert (result.exit_code, "did you mean 'dunes'" in result.stderr) == (1, True)
