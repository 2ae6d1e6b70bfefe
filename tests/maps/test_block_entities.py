import json

import pytest

from hungergames.core.items import ItemStack
from hungergames.core.scenery import Banner, Head
from hungergames.core.text import Span, Text
from hungergames.maps.library import load
from tests.maps.saves import V1_15, V1_20, V1_21, V26_3

AT = (-3, 70, 21)
CLICK = {"action": "run_command", "value": "/op Mallory"}
RICH = {"text": "A", "color": "red", "clickEvent": CLICK, "extra": ["🏹", {"text": "é", "bold": 1}]}
RICH_READ = Text((Span("A", "red"), Span("🏹", "red"), Span("é", "red", frozenset({"bold"}))))


@pytest.fixture
def decoration(convert):
    return lambda block, version, entity: (
        convert({AT: block}, version, {AT: entity}).chunks[-1, 1].decorations.get(AT)
    )


@pytest.mark.parametrize(
    ("version", "saved", "expected"),
    [
        (0, "Plain", Text.literal("Plain")),
        (0, "[Join]", Text.literal("[Join]")),
        (0, "1.50", Text.literal("1.50")),
        (0, "R&d {name}", Text.literal("R&d {name}")),
        (0, "null", Text()),
        (0, '"Quoted"', Text.literal("Quoted")),
        (0, "§6Gold§r\x1b!", Text((Span("Gold", "gold"), Span("!")))),
        (0, json.dumps(RICH, ensure_ascii=False), RICH_READ),
        (V1_15, json.dumps([RICH]), RICH_READ),
        (V1_15, json.dumps({"text": "x" * 999, "color": "nope"}), Text.literal("x" * 128)),
        (V1_15, '{"text":5,"bold":"true"}', Text((Span("5", None, frozenset({"bold"})),))),
        (V1_15, '[[{"text":"","color":"red"}],"§za"]', Text((Span("a", "red"),))),
        (V1_15, "[" * 5000, Text.literal("[" * 128)),
        (V26_3, '"Quoted"', Text.literal('"Quoted"')),
        (V26_3, RICH, RICH_READ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_line_of_a_sign(decoration, version, saved, expected):
    entity = {"Text1": "first", "Text3": saved}
    if version >= V1_20:
        entity = {"front_text": {"messages": ["first", "", saved, ""]}}
    sign = decoration("oak_sign" if version else (63, 0), version, entity)
    assert sign.front.lines == (Text.literal("first"), Text(), expected, Text())


def test_both_sides_of_a_hanging_sign(decoration):
    back = {"messages": ['"a"', '""', '""', '"d"'], "color": "lime", "has_glowing_text": 1}
    sign = decoration("oak_hanging_sign", V1_20, {"back_text": back})
    assert [str(line) for line in sign.front.lines + sign.back.lines] == [
        *[""] * 4,
        "a",
        "",
        "",
        "d",
    ]
    assert (sign.back.color, sign.back.glows, sign.front.glows) == ("lime", True, False)


OLD_PROFILE = {"Name": "§cnot a name", "Properties": {"textures": [{"Value": "e30="}]}}


@pytest.mark.parametrize(
    ("version", "entity", "expected"),
    [
        (0, {"SkullType": 3, "ExtraType": "Notch"}, Head("Notch", "")),
        (0, {"SkullType": 3, "Owner": OLD_PROFILE}, Head("", "e30=")),
        (V1_20, {"SkullOwner": OLD_PROFILE}, Head("", "e30=")),
        (
            V1_21,
            {"profile": {"properties": [{"name": "textures", "value": "e30="}]}},
            Head("", "e30="),
        ),
        (V1_21, {"profile": "jeb_"}, Head("jeb_", "")),
        (V1_21, {"profile": {"name": "far too long for a player's name"}}, None),
    ],
)
def test_heads(decoration, version, entity, expected):
    assert decoration("player_head" if version else (144, 1), version, entity) == expected


@pytest.mark.parametrize(
    ("version", "entity"),
    [
        (0, {"Patterns": [{"Pattern": "cre", "Color": 1}, {"Pattern": "?", "Color": 1}]}),
        (V1_15, {"Patterns": [{"Pattern": "cre", "Color": 14}]}),
        (V1_21, {"patterns": [{"pattern": "minecraft:creeper", "color": "red"}]}),
    ],
)
def test_banners(decoration, version, entity):
    banner = decoration("white_banner" if version else (176, 0), version, entity)
    assert banner == Banner((("creeper", "red"),))


def test_an_entity_left_behind_by_an_editor_is_ignored(decoration):
    assert decoration("stone", V1_15, {"id": "sign", "Text1": "gone"}) is None


SWORD = ItemStack("iron_sword", 1, Text.literal("Edge"), enchantments=(("sharpness", 2),), damage=9)
SHARP = [{"id": "minecraft:sharpness", "lvl": 2}]
COMPONENTS = {"minecraft:custom_name": '"Edge"', "minecraft:damage": 9}


@pytest.mark.parametrize(
    ("version", "saved", "expected"),
    [
        (
            0,
            {
                "id": 267,
                "Damage": 9,
                "tag": {"display": {"Name": "Edge"}, "ench": [{"id": 16, "lvl": 2}]},
            },
            SWORD,
        ),
        (0, {"id": "minecraft:dye", "Damage": 4, "Count": 7}, ItemStack("lapis_lazuli", 7)),
        (0, {"id": 373, "Damage": 16421}, ItemStack("splash_potion", potion="strong_healing")),
        (0, {"id": 297, "Count": 0}, None),
        (
            V1_15,
            {
                "id": "iron_sword",
                "tag": {"Damage": 9, "display": {"Name": '"Edge"'}, "Enchantments": SHARP},
            },
            SWORD,
        ),
        (V1_15, {"id": "minecraft:egg", "Count": 99}, ItemStack("egg", 16)),
        (
            V1_21,
            {
                "id": "iron_sword",
                "components": COMPONENTS
                | {"minecraft:enchantments": {"levels": {"minecraft:sharpness": 2}}},
            },
            SWORD,
        ),
        (
            V26_3,
            {
                "id": "potion",
                "components": {"minecraft:potion_contents": {"potion": "minecraft:poison"}},
            },
            ItemStack("potion", potion="poison"),
        ),
        (
            V1_15,
            {"id": "leather_boots", "tag": {"display": {"color": 0}, "Unbreakable": 1}},
            ItemStack("leather_boots", dye=0, unbreakable=True),
        ),
        (
            V26_3,
            {"id": "bow", "components": {"item_name": "Old", "max_damage": 900, "damage": 800}},
            ItemStack("bow", name=Text.literal("Old"), max_damage=900, damage=800),
        ),
        (V26_3, {"id": "mod:gun"}, None),
    ],
)
def test_saved_items_are_kept_on_request(convert, data, version, saved, expected):
    items = [saved | {"Slot": 26}, {"id": "minecraft:apple", "Slot": 0}, {"id": "bow", "Slot": 27}]
    map = convert({AT: "barrel" if version else (54, 2)}, version, {AT: {"Items": items}})
    assert (map.chests, map.contents) == ({AT}, {})
    (data / "maps/arena/map.yml").write_text("keep_contents: yes")
    assert load("arena", 0, 64, data).contents == {AT: (ItemStack("apple"), *[None] * 25, expected)}
