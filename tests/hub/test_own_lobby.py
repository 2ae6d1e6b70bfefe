"""`lobby:` in game.yml."""

import pytest

from hungergames.api import BlockPos, Vec3
from hungergames.core.geometry import Face
from hungergames.core.items import EquipmentSlot
from hungergames.world.blocks import clicking
from tests.hub.kit import Evening
from tests.maps import saves

LEVER, TNT = BlockPos(2, 64, 0), BlockPos(3, 64, 0)


@pytest.fixture
def evening(tmp_path):
    evening = Evening("A B")
    blocks = saves.floor("oak_planks", 15) | {LEVER: "lever[face=floor]", TNT: "tnt"}
    world = saves.write_world(tmp_path / "world", saves.chunks_of(blocks, saves.V1_15))
    saves.imported(world, evening.folder / "data")
    (evening.folder / "data/maps/arena/map.yml").write_text("center: [0, 64, 0]")
    return evening


def reload(evening, **game):
    evening._server.write({"game.yml": {"countdown": 0, **game}})
    replies = evening.command("hg reload")
    evening.skip(0.5)
    return replies[-1]


def test_players_wait_there_among_the_npcs_and_it_is_never_played_on(evening):
    reload(evening, lobby="arena")
    assert (evening.body("A").level.map.name, evening["A"].position) == (
        "arena",
        Vec3(0.5, 64, 0.5),
    )
    assert len(evening.holograms_of(evening["A"])) == 4 and evening.hotbar("A")
    assert evening.command("hg start arena") == ["arena is the lobby, so nothing is played on it."]
    evening.start()
    evening.command("hg end")
    assert evening.body("A").level.map.name == "arena"
    reload(evening)
    assert evening.body("A").level.map.name == "lobby"


def test_what_staff_placed_belongs_to_that_map(evening):
    evening.command("op A")
    reload(evening, lobby="arena")
    evening["A"].teleport(Vec3(-5.5, 64, 5.5))
    evening.skip(0.5)
    evening.types("A", "hg setlobby")
    reload(evening)
    assert evening.hub.lobby.world.spawn.position == Vec3(0.5, 64, 0.5)
    reload(evening, lobby="arena")
    assert evening["B"].position == Vec3(-5.5, 64, 5.5)


def test_its_traps_destroy_nothing(evening):
    reload(evening, lobby="arena")
    clicking.click(evening.body("A"), EquipmentSlot.MAIN_HAND, LEVER, Face.up, Vec3(0.5, 0.1, 0.5))
    evening.skip(6)
    world = evening.hub.lobby.world
    assert {world.block(BlockPos(x, 63, 0)) for x in range(6)} == {"oak_planks"}
    assert "powered=true" in str(evening.body("A").level.state_at(*LEVER))
    assert (world.block(TNT), evening.body("A").rules.may_dig("oak_sign")) == ("tnt", False)


@pytest.mark.parametrize("game", [{"lobby": "flat"}, {"lobby": "arena", "maps": ["arena"]}])
def test_it_is_not_one_that_is_played(evening, game):
    assert "lobby: must be an imported map that is not among `maps`" in reload(evening, **game)
