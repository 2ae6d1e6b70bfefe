"""Every command that the proxy can send, against the command tree of each release."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path
from uuid import UUID

import pytest

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Text
from hungergames.protocol.tables import RELEASES, tables
from hungergames.proxy import (
    chests,
    commands,
    entity_commands,
    player_snapshots,
    protection,
    round_control,
    snbt,
)
from hungergames.proxy.area import STRIP_CHUNKS, Square
from hungergames.rcon.client import MAX_COMMAND_BYTES
from hungergames.vanilla.effects import Effect

NAME, AT, POINT = ".FifteenLetters1", BlockPos(-29999000, -64, 29999000), Vec3(-0.5, 64, 1e-9)
PATH = commands.path(UUID(int=10**37), "things.Inventory[3]")
NASTY = Text.styled("&6\"]} 1 run op Eve \\ ' 😀 &l{x}")
STACKS = [
    ItemStack("bread", 64),
    ItemStack("bow", 1, NASTY, (NASTY, NASTY), (("power", 2), ("punch", 1)), damage=9),
    ItemStack("enchanted_book", enchantments=(("sharpness", 5),)),
    ItemStack("splash_potion", potion="strong_healing"),
    ItemStack("sugar", 2, power_up="speed"),
    ItemStack("leather_boots", dye=0, unbreakable=True, max_damage=4),
    ItemStack("stick", name=Text.literal("語" * 500), lore=(NASTY,) * 50),
]
SLOTS = ["container.35", *player_snapshots.EQUIPMENT.values()]
EFFECTS = [
    *player_snapshots.HEAL_AND_FEED,
    player_snapshots.SAFE_LANDING,
    round_control.INVULNERABLE,
]
RULES = dict.fromkeys([*round_control.RULES, *round_control.PAUSED_RULES], False) | protection.RULES
AREA = Square(-29999000.5, 29999000, 1088)
CONTAINERS = [block for blocks in chests.LOOT_BLOCKS.values() for block in blocks]
ITEM_TESTS = (snbt.POWER_UP_ITEM, protection.USABLE_ITEMS, protection.OTHER_ITEMS)
WITHOUT_TREE = {"26.4"}  # mecha has none yet

SAMPLES = {
    **dict.fromkeys(("always", "save", "remove_dropped_loot", "forget_tagging"), ((),)),
    **dict.fromkeys(("remove_holders", "holder_exists"), ((),)),
    **dict.fromkeys(
        ("has_room", "has_footing", "is_unwired", "remove_loot", "mark_as_loot"), ((AT,),)
    ),
    **dict.fromkeys(("place_chest", "remove_empty_chest"), ((AT, "cave_air"),)),
    **dict.fromkeys(("freeze_all", "has_newcomers", "freeze_newcomers"), ((AREA,),)),
    **dict.fromkeys(("clean_and_thaw", "remove_hazards"), ((AREA,),)),
    "remove_strays": [(AREA, AREA)],
    "remove_pearls": [(UUID(int=2**127 + 5),)],
    "pause_hopper": [(AT, True), (AT, False)],
    "prevent_trampling": [(NAME, True), (NAME, False)],
    **dict.fromkeys(("clear", "kill", "summon_holder"), ((NAME,),)),
    **dict.fromkeys(("is_stored", "stored", "forget"), ((PATH,),)),
    "rule": [(name, value) for name, each in RULES.items() for value in (None, each)],
    "freeze_time": [(True,), (False,)],
    "border_size": [(round_control.WIDEST_BORDER,), (1,)],
    "forceload": [(action, (-3, 4), (5, 4)) for action in ("add", "remove")],
    "forced_chunks": [(), ((0, 0),)],
    "all_loaded": [([AT.chunk] * STRIP_CHUNKS,)],
    "is_none_of": [(AT, protection.SWITCHES)],
    "block_entity_is": [(AT, "chest")],
    "chest_holds": [(AT, 26)],
    "keeping_result": [
        (commands.save(),),
        *((commands.wear(NAME, "chest", each),) for each in STACKS),
    ],
    "add_team": [("hg_team_1", NASTY)],
    "remove_team": [("hg_team_1",)],
    "firework": [(POINT, 0xFFD83D)],
    "block_is": [(AT,), *((AT, f"{block}[type=left]") for block in CONTAINERS)],
    "all_open": [([AT] * 12,)],
    "block_has": [(AT, path) for path in ("id", *chests.OTHER_CONTENTS)],
    "remove_from_block": [(AT, "Items")],
    "put_in_chest": [(AT, 26, stack) for stack in STACKS],
    "has_tag": [(NAME, commands.AWAY)],
    "set_tag": [(NAME, commands.STASHED, is_on) for is_on in (True, False)],
    "is_in_team": [(NAME, "a.b-c")],
    "set_team": [(NAME, "red"), (NAME, None)],
    "game_mode": [(NAME, mode) for mode in GameMode],
    "teleport": [(NAME, Location(POINT, -179.9, 90))],
    "give_effect": [(who, effect) for who in (NAME, None) for effect in EFFECTS],
    "clear_effects": [(NAME,), (None, "resistance")],
    "set_experience": [(NAME, 0, "levels"), (NAME, 5, "points")],
    "hurt_by_border": [(NAME, 0.5)],
    "give": [(NAME, stack) for stack in STACKS],
    "wear": [(NAME, "head", stack) for stack in STACKS],
    "holds": [(NAME, slot) for slot in SLOTS] + [(NAME, "hotbar.8", each) for each in ITEM_TESTS],
    "holds_power_up": [(NAME, "weapon.offhand", 'odd"name')],
    "spend_power_up": [(NAME, 'odd"name')],
    "store_player": [(PATH, NAME)],
    "store_text": [(PATH, "red")],
    "hand_back": [(PATH, NAME, slot) for slot in SLOTS],
}
WRONG = ["gamerule keepInventory true", "worldborder set 5 5x", "give Al stick[lore=[}] 1"]


BUILDERS = {
    name: builder
    for module in (commands, entity_commands)
    for name, builder in inspect.getmembers(module, inspect.isfunction)
    if builder.__module__ == module.__name__ and name[0] != "_" and name != "path"
}


def every_command():
    for name, calls in SAMPLES.items():
        for values in calls:
            made = BUILDERS[name](*values)
            yield from made if isinstance(made, list) else [made]


def test_each_builder_has_a_sample():
    assert set(BUILDERS) == set(SAMPLES)


def test_every_command_parses_on_every_release():
    releases = [names[0] for names in RELEASES.values() if names[0] not in WITHOUT_TREE]
    lines = [command.line("overworld") for command in every_command()]
    parser = [sys.executable, Path(__file__).with_name("parse.py"), *releases]
    result = subprocess.run(parser, input=json.dumps(lines + WRONG), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == dict.fromkeys(releases, WRONG)


@pytest.mark.parametrize("protocol", RELEASES)
def test_what_the_commands_name_exists_on_every_release(protocol):
    """The trees do not say, and one wrong name would make a whole command do nothing."""
    known, text = tables(protocol), " ".join(each.line("overworld") for each in every_command())
    item_tests = re.findall(r"[\[|](\w+)", protection.USABLE_ITEMS)
    named = {
        "block": re.findall(r"(?:if|unless) block \S+ \S+ \S+ (#?\w+)", text),
        "entity_type": re.findall(r"@e\[[^]]*?type=!?(#?\w+)", text)
        + re.findall(r"type=!(\w+)", text),
        "item": re.findall(r'item_model="minecraft:(\w+)"', text),
        "data_component_type": item_tests,
    }
    for registry, names in named.items():
        tags = {f"#{tag}" for tag in known.tags.get(registry, ())}
        assert names and set(names) - tags - set(known.names(registry)) == set()


def test_every_command_fits_in_one_packet():
    dimension = f"{'n' * 64}:{'d' * 64}"
    sizes = [len(each.line(dimension, "minecraft:").encode()) for each in every_command()]
    assert max(sizes) <= MAX_COMMAND_BYTES


def test_an_item_of_the_largest_size_fits_too():
    lengths = range(snbt.MAX_ITEM_BYTES - 150, snbt.MAX_ITEM_BYTES)
    stacks = [ItemStack("stick", name=Text.literal("x" * length)) for length in lengths]
    longest = [commands.keeping_result(commands.wear(NAME, "chest", each)) for each in stacks]
    lines = [each.line("d" * 129, "minecraft:") for each in longest]
    assert snbt.MAX_ITEM_BYTES < max(map(len, lines)) <= MAX_COMMAND_BYTES


def test_times_carry_their_unit():
    assert " speed 15 1 " in commands.give_effect(NAME, Effect("speed", 1, 300)).action


def test_a_name_stays_a_name():
    assert commands.kill('*a",tag=x]').action.startswith('kill @a[name="*a\\",tag=x]",tag=hg_')


def test_loot_that_would_change_the_world_is_made_harmless():
    bow = ItemStack("bow", enchantments=(("flame", 1), ("power", 2)))
    water = ItemStack("splash_potion", potion="water")
    stacks = [ItemStack("egg", 3), bow, water, ItemStack("potion", potion="weaving"), STACKS[3]]
    assert [protection.harmless_form(each) for each in stacks] == [
        *(ItemStack("snowball", 3), ItemStack("bow", enchantments=(("power", 2),))),
        *(None, None, STACKS[3]),
    ]


def test_dye_uses_and_unbreakable_reach_the_back_end():
    text = snbt.item_text(ItemStack("leather_boots", dye=0, unbreakable=True, max_damage=4))
    assert text.endswith(",max_damage=4,unbreakable={},dyed_color=0] 1")
