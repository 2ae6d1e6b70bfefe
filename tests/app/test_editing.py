"""/hg edit and /hg save, on a whole server."""

import re
import zlib
from concurrent.futures import Future

import pytest

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.map_entities import Painting
from hungergames.maps import library, store
from hungergames.protocol.wire import Reader
from hungergames.world.blocks import chests
from hungergames.world.map_entities import FIRST_ID
from tests.app.kit import Rig
from tests.maps.building import Plot, ring

CHEST, WALL = BlockPos(9, 4, 9), BlockPos(5, 4, 0)
PAINTING = Painting(BlockPos(4, 4, 0), "west", "painting", "kebab")
LOOT = "tables: {default: {items: [{item: bread}]}, rich: {within: 1, items: [{item: diamond}]}}"


def start(folder, **game):
    rig = Rig(folder, server={"trusted_addresses": ["192.0.2.1"]}, maps=["arena"], **game)
    rig.admin = rig.join("Admin")
    rig.run("op Admin")
    rig.tick(2)
    return rig


@pytest.fixture
def rig(tmp_path):
    plot = Plot(-16, 32).superflat().put("chest", *ring(0, 4, 0, 3, 4)).put("stone", WALL)
    plot.save(tmp_path / "data", entities=(PAINTING,))
    (tmp_path / "loot.yml").write_text(LOOT)
    return start(tmp_path, deathmatch={"enabled": True, "size": 10, "warning": 1, "players": 0})


def run(rig, line):
    """What the admin hears."""
    rig.admin.heard.clear()
    rig.admin.command(line)
    rig.tick(2)
    frames, heard = Reader(bytes(rig.admin.heard)), b""
    while not frames.is_finished:
        frame = Reader(frames.take(frames.varint()))
        heard += zlib.decompress(frame.rest()) if frame.varint() else frame.rest()
    return b"".join(re.findall(rb"\x04text..([ -~]*)", heard, re.DOTALL)).decode()


def place(rig, item, position):
    player = rig.admin.player
    player.relocate(Location(position.floor + Vec3(0, 0, -2), 0, 30))
    player.inventory.slots[36] = ItemStack(item)
    rig.tick(2)
    rig.admin.use_on(position._replace(y=position.y - 1))
    assert player.level.state_at(*position).name == item


def stored(folder):
    return library.load("arena", 0, 256, folder / "data")


def test_a_saved_chest_tier_and_deathmatch_are_used_by_the_next_round_alone(rig, tmp_path):
    alice, _ = rig.join("Alice"), rig.join("Bob")
    assert "You are editing arena" in run(rig, "hg edit arena")
    rig.start_round()
    running = rig.level
    assert len(rig.round.alive) == 2 and rig.admin.player.is_creative
    place(rig, "chest", CHEST)
    assert "gives it the table default" in run(rig, "hg tier")
    assert "filled from the table rich" in run(rig, "hg tier rich")
    run(rig, "hg setdeathmatch")
    assert "Saved arena (save 1)" in run(rig, "hg save")
    assert (running.state_at(*CHEST).name, running.map.deathmatch) == ("air", None)
    assert CHEST not in store.read(tmp_path / "data/maps/arena/blocks.zip", "arena").chests

    rig.run("op Alice")
    alice.command("hg edit arena")
    assert alice.player.level is running
    rig.run("hg cancel")
    rig.tick(60)
    rig.start_round()
    chests.open_chest(alice.player, CHEST)
    rig.tick(2)
    assert {stack.item for stack in rig.level.chests[CHEST] if stack} == {"diamond"}
    rig.run("hg deathmatch")
    rig.tick(25)
    assert (rig.level.border.center, rig.round.world.border_size) == ((9.5, 4, 7.5), 10)
    assert alice.player.position.distance(Vec3(9.5, 4, 7.5)) == pytest.approx(4)


def test_saves_add_up_and_are_undone_and_redone_in_order(rig, tmp_path):
    def blocks():
        map = stored(tmp_path)
        return CHEST in map.chests, len(map.entities)

    run(rig, "hg edit arena")
    assert "no save to undo" in run(rig, "hg undo")
    place(rig, "chest", CHEST)
    assert "Use /hg save or /hg discard first" in run(rig, "hg undo")
    run(rig, "hg save")
    run(rig, "hg lobby")
    run(rig, "hg edit arena")
    rig.admin.attack(FIRST_ID)
    assert "(save 2)" in run(rig, "hg save")
    assert "no unsaved changes" in run(rig, "hg save")
    seen = [blocks()]
    for step in ("undo", "undo", "redo"):
        run(rig, f"hg {step}")
        seen.append(blocks())
        assert (rig.admin.player.level.state_at(*CHEST).name == "chest") == seen[-1][0]
    assert seen == [(True, 0), (True, 1), (False, 1), (True, 1)]
    place(rig, "dirt", BlockPos(9, 4, 12))
    run(rig, "hg save")
    assert "no save to bring back" in run(rig, "hg redo")


@pytest.mark.parametrize("ending", ["hg lobby", "disconnect", "stop", "crash"])
def test_unsaved_work_waits_however_the_editing_ends(rig, tmp_path, ending):
    run(rig, "hg edit arena")
    place(rig, "chest", CHEST)
    rig.admin.player.level.chests[CHEST] = [ItemStack("egg")]
    run(rig, "hg tier rich")
    if ending == "hg lobby":
        assert "arena has unsaved changes" in run(rig, ending)
    elif ending == "stop":
        rig.server.backend.close()
    else:
        rig.admin.hang_up() if ending == "disconnect" else rig.tick(600)
        rig.tick()
    assert CHEST not in stored(tmp_path).chests

    rig = start(tmp_path)
    assert "which has unsaved changes" in run(rig, "hg edit arena")
    assert "You put items in 1 chest" in run(rig, "hg save")
    assert stored(tmp_path).tiers == {CHEST: "rich"}


@pytest.mark.parametrize(("command", "arrival"), [("edit", "editing"), ("visit", "visiting")])
def test_staff_are_told_while_a_map_loads(rig, tmp_path, command, arrival):
    loading = Future()
    rig.server.backend.maps.build = lambda *_: loading
    assert "Loading flat" in run(rig, f"hg {command} flat")
    loading.set_result(stored(tmp_path))
    rig.tick(2)
    heard = run(rig, f"hg {command} flat")
    assert f"You are {arrival}" in heard and "Loading" not in heard


def test_discarding_and_only_visiting(rig, tmp_path):
    run(rig, "hg edit arena")
    place(rig, "chest", CHEST)
    run(rig, "hg discard")
    player = rig.admin.player
    assert (player.level.state_at(*CHEST).name, player.is_creative) == ("air", True)
    assert "unsaved" not in run(rig, "hg lobby")

    run(rig, "hg visit arena")
    heard = run(rig, "gamemode creative") + "".join(run(rig, "hg save") for _ in range(5))
    assert "Nothing that you build on a visit is kept" in heard
    assert "You are not editing a map" in heard
    assert "cannot be edited" in run(rig, "hg edit generated")


def test_a_save_that_cannot_be_written_says_so_and_loses_nothing(rig, tmp_path):
    run(rig, "hg edit arena")
    place(rig, "chest", CHEST)
    (obstacle := tmp_path / "data/maps/arena/edits").touch()
    assert "cannot be written" in run(rig, "hg save")
    assert "will be lost if the server stops" in run(rig, "hg lobby")
    obstacle.unlink()
    run(rig, "hg edit arena")
    run(rig, "hg save")
    assert CHEST in stored(tmp_path).chests


def test_a_painting_falls_when_its_wall_is_gone(rig):
    run(rig, "hg edit arena")
    rig.admin.player.relocate(Location(Vec3(5.5, 4, 2.5)))
    rig.tick(101)
    assert not rig.admin.player.level.removed_entities
    rig.admin.act(0, WALL)
    rig.tick(101)
    assert rig.admin.player.level.removed_entities == {FIRST_ID}
