"""What needs a client's own packets, or the database."""

import sqlite3
import struct
from contextlib import closing
from dataclasses import replace

import pytest

from hungergames.api import BlockPos, Vec3
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.commander import Tool
from hungergames.protocol.wire import varint
from tests.app.kit import Rig
from tests.stats.support import keep, siege
from tests.stats.test_first_release import SAMPLES

DROP, SWAP_HANDS = 5, 8


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    settings = rig.server.settings()
    rig.server.backend.maps.get(settings.map_for("siege", None), settings.game).result()
    rig.ann = rig.join("Ann")
    rig.run("siege start")
    rig.tick(6)
    return rig


def test_a_click_on_a_near_block_builds_once_and_places_nothing(rig):
    rig.run("tp Ann -9 66 0")
    rig.tick(2)
    gaze = Vec3(-9.5, 64, 0.5) - rig.ann.player.eyes
    rig.ann.send("set_carried_item", struct.pack(">h", Tool.TRAP))
    rig.ann.use_on((-10, 63, 0))
    rig.ann.send("use_item", varint(0), varint(1), struct.pack(">ff", gaze.yaw, gaze.pitch))
    rig.tick(5)
    assert rig.round.world.block(BlockPos(-11, 64, 1)) == "cobweb"
    assert rig.round.attached(Battle).stock.materials == 45
    assert rig.ann.player.held.item == "cobweb" and b"Traps cannot overlap" in rig.ann.heard


def test_tools_cannot_be_lost_or_moved(rig):
    slots = list(rig.ann.player.inventory.slots)
    assert any(slots)
    rig.ann.act(DROP)
    rig.ann.act(SWAP_HANDS)
    for mode in range(5):
        rig.ann.click(0, 37, mode=mode)
    rig.tick()
    assert (rig.ann.player.inventory.slots, rig.ann.player.menu.carried) == (slots, None)


def test_players_can_fly_in_a_pause(rig):
    rig.run("hg pause")
    rig.tick(2)
    higher = rig.ann.player.position.above(0.3)
    rig.ann.move(*higher)
    rig.tick(2)
    assert rig.ann.player.position == higher


def test_the_secret_word_works_once_and_is_in_no_help(rig):
    rig.run("op Ann")
    for line in ("help", "siege"):
        rig.ann.command(line)
    rig.ann.chat("who is michon")
    told = str([rig.server.render(each.message) for each in rig.ann.player.notices])
    rig.tick(110)
    assert b"michonne" not in bytes(rig.ann.heard).lower()
    assert "/siege top" in told and "michonne" not in told.lower()
    assert rig.server.commands.complete(rig.server.console, "/siege ")[1] == ["end", "start", "top"]
    for word in (" Michonne", "michonne"):
        rig.ann.chat(word)
    rig.tick(5)
    *_, her = people = rig.level.entities.values()
    assert (len(people), str(rig.server.render(her.costume.name))) == (6, "Michonne (Katana)")
    assert str(rig.server.render(rig.ann.player.sidebar.lines[1])).startswith("Horde of 18")


def top(rig):
    replies = []
    rig.server.run_command(replace(rig.server.console, reply=replies.append), "siege top")
    rig.server.store.best_rounds("siege", "days", 1).result()  # queries are answered in order
    rig.tick()
    return [str(rig.server.render(each)) for each in replies]


def test_the_top_ranks_the_sieges_of_the_first_release_with_new_ones(tmp_path):
    rig = Rig(tmp_path)
    with closing(sqlite3.connect(tmp_path / "data" / "hungergames.db")) as database:
        database.executescript((SAMPLES / "sqlite.sql").read_text(encoding="utf-8"))
    rig.server.store.start()
    with closing(rig.server.store) as store:
        keep(store, *siege(9, *"ABCDEFG"), *siege(2, "Cy", "Di"))
        assert top(rig) == [
            "Longest sieges",
            "1. A, B, C, D, E and 2 more, days survived: 9",
            "2. Bob, days survived: 7",
            "3. Cy, Di, days survived: 2",
        ]
        for round in (3, 7, 8):
            rig.run(f"hg void {round}")
        keep(store)
        assert top(rig) == ["Nobody has survived a day yet."]
