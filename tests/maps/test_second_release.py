"""second_release/ is a data folder with a map and its edits, as release 0.2.0 stored them.

Users have such files, so never change these: give the format a new number, and read both.
"""

import shutil
from pathlib import Path

import pytest

from hungergames.core import map_entities as kept
from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import Blade, EquipmentSlot, ItemStack
from hungergames.core.scenery import Head, Sign, SignSide
from hungergames.core.text import Message, Text
from hungergames.maps import library
from hungergames.maps.arranging import read_settings
from hungergames.maps.edits import History
from hungergames.maps.folder import MapFolder
from hungergames.maps.guesses import Basis, Guesses
from tests.maps.saves import block_at

SAMPLE = Path(__file__).with_name("second_release")

# No field that is stored has its default here: a field that is no longer read would get that.
HERE = Location(Vec3(3.5, 4, 4.5), 90, 10)
LOOK = kept.Appearance(Vec3(0, 1, 0), Vec3(2, 2, 1), (1, 0, 0, 0), (0, 1, 0, 0), 3, (15, 7), 0.5)
BOOTS = ItemStack("leather_boots", dye=255, unbreakable=True, max_damage=9, repair_cost=3)
SKULL = ItemStack("player_head", skin=Head("jeb_", "e30="))
WORN = ((EquipmentSlot.FEET, BOOTS), (EquipmentSlot.HEAD, SKULL))
POSE = (None, Vec3(1, 2, 3))
PAINTING = kept.Painting(BlockPos(4, 4, 0), "west", "painting", "kebab")
ENTITIES = (
    kept.ItemFrame(BlockPos(5, 4, 1), "south", "glow_item_frame", ItemStack("bread"), 2, True),
    kept.ArmorStand(
        HERE, "armor_stand", WORN, Text.literal("Guard"), POSE, True, True, True, False, True
    ),
    kept.BlockDisplay(HERE, "block_display", LOOK, "oak_log[axis=x]"),
    kept.ItemDisplay(HERE, "item_display", LOOK, ItemStack("bow"), 2),
    kept.TextDisplay(HERE, "text_display", LOOK, Text.literal("Hi 🏹"), 80, -1, 100, 9),
)
GUESSES = Guesses(
    BlockPos(0, 4, 0),
    Basis("sure", "a ring of chests"),
    30,
    Basis("likely", "where the ground ends"),
    (Vec3(8.5, 4, 0.5), Vec3(-7.5, 4, 0.5)),
    Basis("unsure", "two pads"),
)
WAND = ItemStack(
    "stick",
    label=Message("magic.wand", level=2, of=Message("magic.fire")),
    notes=(Message("magic.hint"),),
    blade=Blade(4, 10),
    model="magic:wand",
    custom="magic:wand",
)
CONTENTS = (None, ItemStack("shulker_box", contents=(None, BOOTS)), WAND, *[None] * 24)
SIGN = Sign(SignSide((Text.literal("Loot"), *[Text()] * 3), "red", True), SignSide())
CHEST, WALL, SIGNPOST = BlockPos(9, 4, 9), BlockPos(5, 4, 0), BlockPos(8, 4, 9)


@pytest.fixture
def history(data):
    shutil.copytree(SAMPLE, data)
    return History(MapFolder(data, "arena"))


def load(data=SAMPLE):
    return library.load("arena", 0, 256, data)


def test_what_its_import_kept(history, data):
    history.undo()
    arena = load(data)
    assert arena.entities == (PAINTING, *ENTITIES)
    assert (arena.guesses, arena.deathmatch) == (GUESSES, (-9, 4, -9))
    assert (block_at(arena, *WALL).name, len(arena.chests)) == ("stone", 4)


def test_its_settings():
    arena, settings = load(), read_settings(MapFolder(SAMPLE, "arena"))
    assert (arena.center, arena.border_size) == (GUESSES.center, 30)
    assert tuple(each.position for each in arena.pedestals) == GUESSES.pedestals
    assert (arena.time_of_day, arena.weather, arena.is_full_bright) == (13_000, "rain", True)
    assert (settings.display_name, settings.max_tributes) == ("The Yard", 12)


def test_its_saved_edits():
    arena = load()
    assert [block_at(arena, *at).name for at in (CHEST, WALL)] == ["chest", "air"]
    assert (arena.contents, arena.tiers) == ({CHEST: CONTENTS}, {CHEST: "rich"})
    assert arena.chunks[0, 0].decorations == {SIGNPOST: SIGN}
    assert (arena.entities, arena.deathmatch) == (ENTITIES, (9, 4, -9))


def test_its_undone_save_and_its_draft(history, data):
    assert history.redo() == 2
    assert [block_at(load(data), *at).name for at in (CHEST, WALL)] == ["chest", "glass"]
    assert history.draft().blocks == [(WALL, "sand")]
