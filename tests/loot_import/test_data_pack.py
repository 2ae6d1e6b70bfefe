import json
import math
from itertools import product
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hungergames.core.text import Span

ITEMS = ("bread", "apple", "stick", "arrow", "egg")


def item(name, *functions, **more):
    return {"type": "minecraft:item", "name": name, "functions": list(functions), **more}


def pool(*entries, rolls=1, **more):
    return {"rolls": rolls, "entries": list(entries), **more}


def function(kind, **fields):
    return {"function": f"minecraft:{kind}", **fields}


def by_chance(chance):
    return [{"condition": "minecraft:random_chance", "chance": chance}]


@pytest.fixture
def table(write, imported):
    return lambda *pools, **more: imported(write("a.json", {"pools": pools, **more}))


@pytest.fixture
def only(table):
    """The one entry that an item with these functions makes, and the notes."""

    def convert(name, *functions):
        result = table(pool(item(name, *functions)))
        [entry] = result.entries
        return entry, result.notes

    return convert


def test_one_plain_pool_is_carried_over_exactly(table):
    count = function("set_count", count={"min": 2.0, "max": 5.0})
    result = table(pool(item("bread", count, weight=3), item("bow"), rolls={"min": 2, "max": 4}))
    assert result.text.splitlines()[1:] == [
        "  default:",
        "    rolls: 2-4",
        "    items:",
        "      - {item: bread, weight: 3, amount: 2-5}",
        "      - {item: bow, weight: 1}",
    ]
    assert len(result.notes.splitlines()) == 1  # that it becomes `default`


def test_26_3s_spelling_gives_the_same(table):
    count = {"count": {"type": "minecraft:uniform", "min": 1, "max": 3}}
    half = {"type": "minecraft:random_chance", "chance": 0.5}
    old = table(
        pool(item("egg", function("set_count", **count, conditions=by_chance(0.5)))),
        pool({"type": "tag", "name": "minecraft:coals", "expand": True}, conditions=by_chance(0.5)),
    )
    modifier = {"type": "minecraft:set_count", **count, "condition": half}
    for spelling in (modifier, [modifier], {"type": "sequence", "functions": [modifier]}):
        new = table(
            pool({"type": "item", "name": "egg", "modifier": spelling}),
            pool({"type": "tag", "items": "#minecraft:coals", "expand": True}, condition=half),
        )
        assert new.text == old.text
    assert old.shares(lambda entry: (entry.item, entry.amount)) == {
        ("egg", (1, 1)): 4 / 9,
        ("egg", (2, 3)): 2 / 9,
        ("coal", (1, 1)): 1 / 6,
        ("charcoal", (1, 1)): 1 / 6,
    }


def test_pools_merge_by_how_much_each_gives(table):
    maybe = function("set_count", count={"min": 0, "max": 3})
    result = table(
        pool(item("bow"), {"type": "empty", "weight": 3}, rolls=4),
        pool(item("stick", maybe), rolls={"type": "binomial", "n": 8, "p": 0.5}),
    )
    assert (result.shares(), sum(result.rolls) / 2) == ({"bow": 1 / 4, "stick": 3 / 4}, 4)
    assert "2 pools become one" in result.notes
    assert "a chest had 0-12 stacks, 4.00 on average" in result.notes


@settings(derandomize=True, max_examples=30, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(1, 500), st.floats(0.05, 1)), min_size=1, max_size=5))
def test_entries_with_chances_match_a_listing_of_every_case(table, entries):
    named = dict(zip(ITEMS, entries, strict=False))
    picked = dict.fromkeys(named, 0)
    for case in product((True, False), repeat=len(named)):
        chance = math.prod(p if on else 1 - p for on, (_, p) in zip(case, entries, strict=True))
        offered = {name: named[name][0] for name, on in zip(named, case, strict=True) if on}
        for name, weight in offered.items():
            picked[name] += chance * weight / sum(offered.values())
    listed = (item(name, weight=w, conditions=by_chance(p)) for name, (w, p) in named.items())
    result, total = table(pool(*listed, rolls=20)), sum(picked.values())
    assert result.shares() == {name: share / total for name, share in picked.items()}
    assert sum(result.rolls) / 2 == pytest.approx(20 * total, abs=0.2501)


@pytest.mark.parametrize(
    ("kind", "bread"), [("alternatives", 1 / 4), ("sequence", 1 / 2), ("group", 1 / 8)]
)
def test_composite_entries(table, kind, bread):
    children = [item("bread", conditions=by_chance(0.25)), item("egg")]
    result = table(pool({"type": kind, "children": children}))
    assert result.shares() == {"bread": bread, "egg": 1 - bread}


def test_references_are_followed_through_the_data_pack(write, imported):
    write("data/b/loot_table/food/fruit.json", {"pools": [pool(item("apple"), rolls=3)]})
    names = ("b:food/fruit", "a:top", "b:gone", {"pools": [pool(item("egg"))]})
    pools = [pool({"type": "loot_table", "value": name}) for name in names]
    double = [function("set_count", count=1, add=True)]
    result = imported(write("data/a/loot_table/top.json", {"pools": pools, "functions": double}))
    assert result.shares(lambda e: (e.item, e.amount.low)) == {("apple", 2): 0.75, ("egg", 2): 0.25}
    assert "pools[2].entries[1].value: is left out: the table refers to itself" in result.notes
    assert "pools[3].entries[1].value: is left out: the table b:gone was not found" in result.notes


def test_more_than_a_stack_or_a_chest_is_split_and_capped(table):
    result = table(pool(item("ender_pearl", function("set_count", count=20)), rolls=30))
    assert (result.rolls, result.shares(lambda e: e.amount.low)) == ((27, 27), {16: 0.5, 4: 0.5})
    assert "gives 60.0 stacks on average, and a chest holds 27" in result.notes


@pytest.mark.parametrize(
    "functions",
    [
        [
            function("set_name", name={"text": "Épée ⚔🗡", "color": "gold", "bold": True}),
            function("set_lore", lore=["Bob's"], mode="append"),
            function("set_enchantments", enchantments={"minecraft:sharpness": 2}),
        ],
        [
            function(
                "set_nbt",
                tag="""{display:{Name:'{"text":"Épée ⚔🗡","color":"gold","bold":true}',"""
                """Lore:['"Bob\\'s"']}, Enchantments:[{id:"minecraft:sharpness",lvl:2s},]}""",
            )
        ],
        [
            function(
                "set_components",
                components={
                    "minecraft:custom_name": "§6§lÉpée ⚔🗡",
                    "lore": ['{"text":"Bob\'s"}'],
                    "enchantments": {"levels": {"sharpness": 2}},
                },
            )
        ],
    ],
)
def test_names_lore_and_enchantments_of_every_era(only, functions):
    entry, notes = only("iron_sword", *functions)
    assert entry.stack.name.spans == (Span("Épée ⚔🗡", "gold", frozenset({"bold"})),)
    assert (entry.lore, entry.enchants) == (("Bob's",), {"sharpness": 2})
    assert "carried" not in notes


@pytest.mark.parametrize(
    "name", ["R&D &#112233", "null", "#1: {a}, [b]", "a #b", "*x", "“x”", "a\xa0b", "&a" * 50]
)
def test_a_name_stays_the_text_that_it_was(only, name):
    assert str(only("bow", function("set_name", name=name))[0].stack.name) == name


def test_styles_in_snbt_are_bytes(only):
    tag = '{custom_name:{text:"a",bold:1b,extra:[{text:"b",bold:0b}]}}'
    entry, _ = only("bow", function("set_nbt", tag=tag))
    assert entry.stack.name.spans == (Span("a", None, frozenset({"bold"})), Span("b"))


def test_a_random_enchantment_becomes_an_entry_for_each_level(table):
    options = ["minecraft:flame", "minecraft:punch", "minecraft:sharpness"]
    listed = table(pool(item("bow", function("enchant_randomly", options=options))))
    shares = {("flame", 1): 0.5, ("punch", 1): 0.25, ("punch", 2): 0.25}
    assert listed.shares(lambda entry: entry.stack.enchantments[0]) == shares
    usual = ("power", "punch", "flame", "infinity", "unbreaking", "mending", "vanishing_curse")
    any_kind = table(pool(item("bow", function("enchant_randomly"))))
    assert any_kind.shares(lambda entry: min(entry.enchants)) == dict.fromkeys(usual, 1 / 7)


def test_enchanting_with_levels_is_left_to_each_chest(table, write, imported):
    def enchanted(name, **keys):
        return item(name, function("enchant_with_levels", **keys))

    sword, book, bow = table(
        pool(
            enchanted("iron_sword", levels={"min": 0, "max": 20}),
            enchanted("book", levels=30, treasure=True),
            enchanted("bow", levels=5, options="#minecraft:on_random_loot"),
        )
    ).entries
    assert (sword.enchant_levels, book.enchant_levels, bow.enchant_levels) == (
        (1, 20),
        (30, 30),
        (5, 5),
    )
    assert (sword.treasure, book.treasure, bow.treasure) == (False, True, True)
    assert all(each.draw(Random(0)).enchantments for each in (sword, book, bow))
    since_1_21 = write("loot_table/a.json", {"pools": [pool(enchanted("bow", levels=5))]})
    assert imported(since_1_21).entries[0].treasure
    listed = table(pool(enchanted("bow", levels=30, options=["power", "flame", "sharpness"])))
    shares = {("power", 4): 10 / 12, ("flame", 1): 2 / 12}
    assert listed.shares(lambda entry: entry.stack.enchantments[0]) == shares


def test_a_book_is_enchanted_at_random(table):
    books = table(pool(item("book", function("enchant_randomly")))).entries
    assert {each.item for each in books} == {"enchanted_book"}
    assert {("sharpness", 5), ("power", 1)} < {each.stack.enchantments[0] for each in books}


def test_wear_dye_and_durability(table):
    data = {"dyed_color": {"rgb": 255}, "max_damage": 10, "damage": 4}
    bow, boots, helmet, axe, egg = table(
        pool(
            item("bow", function("set_damage", damage={"min": 0, "max": 0.75})),
            item("leather_boots", function("set_components", components=data)),
            item("leather_helmet", function("set_nbt", tag="{display:{color:7},Unbreakable:1b}")),
            item("iron_axe", *(function("set_damage", damage=-0.25, add=True),) * 2),
            item("egg", function("set_damage", damage=0.5)),
        )
    ).entries
    assert (bow.wear, axe.wear, egg.wear) == ((25, 99, True), (50, 50, True), None)
    assert (boots.dye, boots.uses, boots.stack.damage) == (255, 10, 4)
    assert (helmet.dye, helmet.unbreakable) == (7, True)


@pytest.mark.parametrize(
    ("entry", "note"),
    [
        (item("mod:ruby"), ".name: is left out: unknown item 'mod:ruby'"),
        (item("bow", quality=2), ".quality: is not carried over"),
        (item("bow", function("set_attributes")), ".functions[1]: set_attributes is not carried"),
        (item("egg", function("enchant_with_levels", levels=5)), ": stays as it is, as a table"),
        (item("bow", function("set_nbt", tag="{a:[I;1]}")), ".functions[1].tag.a: is not carried"),
        (item("bow", function("set_nbt", tag="{a")), ".functions[1].tag: is not valid SNBT"),
        (item("bow", function("set_potion", id="healing")), ": the potion is left out"),
        (item("bow", function("set_name", name="x" * 300)), ".functions[1].name: is over 256"),
        (item("bow", function("set_name", name=[{"font": "a"}])), ".functions[1].name[1].font: is"),
        (item("bow", function("set_count", count={"type": "score"})), ".functions[1].count: can"),
        (item("bow", modifier="pack:shiny"), ".modifier: reference is not carried over"),
        (item("bow", condition={"type": "weather_check"}), ".condition: the condition weather"),
        (item("elytra"), ": is kept, but elytra does nothing here"),
        ({"type": "dynamic", "name": "contents"}, ": is left out: an entry of type dynamic"),
        ({"type": "tag", "name": "pack:gems"}, ".name: is left out: #pack:gems is not"),
    ],
)
def test_what_is_lost_is_named_with_its_place(table, entry, note):
    assert f"a.json: pools[1].entries[2]{note}" in table(pool(item("egg"), entry)).notes


def test_files_get_distinct_valid_names_and_one_is_the_default(write, imported):
    files = ("Größe 1.json", "x/default.json", "y/default.json", "宝.json")
    paths = [write(f, {"pools": [pool(item(name))]}) for f, name in zip(files, ITEMS, strict=False)]
    result = imported(*paths)
    assert [(name, table.items[0].item) for name, table in result.tables.items()] == [
        ("default", "apple"),
        ("gr_e_1", "bread"),
        ("default_2", "stick"),
        ("table", "arrow"),
    ]
    assert result.notes.count("no chest uses until") == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(write, imported, encoding):
    pools = [pool(item("bow", function("set_name", name="é")))]
    text = json.dumps({"pools": pools}, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    assert imported(write("A.JSON", text.encode(encoding))).entries[0].name == "é"


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ('{"pools":\n[}', "a.json:2: is not valid JSON"),
        (b'{"pools": "\xe9"}', "is not UTF-8"),
        ("[]", "is not a loot table"),
        ({"pools": [{"entries": []}]}, "pools[1]: needs `rolls`"),
        ({"pools": [pool(3)]}, "pools[1].entries[1]: expected keys"),
        ({"pools": [pool(item("egg"), rolls=10**9)]}, "pools[1].rolls: must be from"),
        ({"pools": [pool(item("mod:ruby"))]}, "there is nothing to import"),
        pytest.param("[" * 100_000, "is nested too deeply", id="deep"),
        pytest.param(b" " * 1_000_001, "is larger than the limit", id="large"),
        (
            {
                "pools": [
                    pool(
                        {"type": "group", "children": [item("egg", conditions=by_chance(0.5))] * 30}
                    )
                ]
            },
            "limit of 300,000 steps",
        ),
    ],
)
def test_a_bad_file_prints_its_cause_and_no_tables(write, imported, content, error):
    result = imported(write("a.json", content))
    assert (result.status, result.text) == (1, "")
    assert error in result.notes
