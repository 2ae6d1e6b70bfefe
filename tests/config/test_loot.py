from random import Random

import pytest

from hungergames.config.settings import Range
from hungergames.core.items import ItemStack
from hungergames.core.text import Text
from hungergames.vanilla import effects, enchantments, items, playable


def table_of(entry):
    return f"tables:\n  default:\n    items:\n      - {entry}\n"


def test_an_entry_becomes_a_stack(loaded):
    entry = "{item: iron_sword, name: '&6Blade', lore: Old, enchants: {sharpness: 2, knockback: 1}}"
    [only] = loaded(loot=table_of(entry)).loot.tables["default"].items
    assert (only.weight, only.amount) == (1, Range(1, 1))
    assert only.stack == ItemStack(
        "iron_sword",
        name=Text.styled("&6Blade"),
        lore=(Text.styled("Old"),),
        enchantments=(("knockback", 1), ("sharpness", 2)),
    )


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("{item: IRON_SWORD}", "{item: iron_sword}"),
        ("{item: minecraft:iron_sword}", "{item: iron_sword}"),
        ("{item: bow, enchants: {ARROW_DAMAGE: 1}}", "{item: bow, enchants: {power: 1}}"),
        ("{item: bow, enchants: {minecraft:power: 1}}", "{item: bow, enchants: {power: 1}}"),
        ("{item: POTION, potion: INSTANT_HEAL}", "{item: potion, potion: healing}"),
        ("{item: arrow, amount: 1 - 3}", "{item: arrow, amount: 1-3}"),
        ("{item: leather_boots, dye: Light Grey}", "{item: leather_boots, dye: '#9D9D97'}"),
        ("{item: leather_boots, dye: RED_DYE}", "{item: leather_boots, dye: '#b02e26'}"),
        ("{item: bow, wear: 20 % - 80 %}", "{item: bow, wear: 20-80%}"),
    ],
)
def test_other_spellings_read_as_clean_ones(loaded, written, clean):
    assert loaded(loot=table_of(written)).loot == loaded(loot=table_of(clean)).loot


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("{item: air}", ".item: unknown item 'air'"),
        ("{item: bread, wieght: 1}", ".wieght: unknown key; did you mean 'weight'?"),
        ("{item: bread, weight: -1}", ".weight: must be from 0"),
        ("{item: bread, amount: 3-1}", ".amount: put the lower number first"),
        ("{item: bread, amount: 0}", ".amount: must be from 1 to 64"),
        ("{item: bread, amount: [1, 3]}", ".amount: expected a whole number or a range"),
        ("{item: egg, amount: 1-17}", ".amount: a stack of egg holds at most 16"),
        ("{item: bow, amount: 2}", ".amount: a stack of bow holds at most 1"),
        ("{item: bread, potion: healing}", ".potion: only these items hold a potion"),
        ("{item: potion, potion: heeling}", ".potion: unknown potion 'heeling'; did you mean"),
        ("{item: bow, enchants: {powr: 1}}", ".enchants.powr: unknown enchantment 'powr'; did"),
        ("{item: bow, enchants: {power: 0}}", ".enchants.power: must be from 1 to 255"),
        ("{item: bow, enchants: {power: 1, POWER: 2}}", ".enchants.POWER: is given twice"),
        ("{item: bow, enchants: [power]}", ".enchants: expected keys"),
        ("{item: bow, name: &6Bow}", ".name: text that starts with & needs quotes"),
        ("{item: bow, name: Bow, of Doom}", ": unknown key with no value (text with a comma"),
        ("{item: bread, power_up: speed}", ".item: does not go with `power_up`"),
        ("{weight: 2}", ": needs an `item` or a `power_up`"),
        ("bread", ": expected keys"),
        ("{item: iron_boots, dye: red}", ".dye: only leather armour and firework rockets"),
        ("{item: leather_boots, dye: 123456}", '.dye: is neither a colour such as "#ff8800"'),
        ("item: leather_boots\n        dye: #ff0000", ".dye: "),
        ("{item: bow, wear: 0.5}", ".wear: expected points of durability or a percentage"),
        ("{item: bow, wear: 20%-80}", ".wear: expected points of durability or a percentage"),
        ("{item: bow, wear: 100%}", ".wear: must be under 100%"),
        ("{item: bow, wear: 10-384}", ".wear: must be under 384"),
        ("{item: bow, uses: 4, wear: 4}", ".wear: must be under 4"),
        ("{item: bow, uses: 0}", ".uses: must be from 1"),
        ("{item: egg, uses: 4}", ".uses: egg never wears out; give an `amount`"),
        ("{item: bow, uses: 4, unbreakable: true}", ".uses: does not go with `unbreakable`"),
        ("{item: shield, enchant_levels: 5}", ".enchant_levels: a table does not enchant shield"),
        ("{item: book, amount: 2, enchant_levels: 5}", ".amount: enchanted books do not stack"),
        ("{item: bow, treasure: true}", ".treasure: goes with `enchant_levels`"),
    ],
)
def test_a_bad_entry_is_named(problem, entry, expected):
    line = problem(loot=table_of(entry))
    number = 4 + entry.count("\n")
    assert line.startswith(f"loot.yml:{number}: tables.default.items[1]{expected}")


def draws(loaded, entry):
    [only], random = loaded(loot=table_of(entry)).loot.tables["default"].items, Random(1)
    return {only.draw(random) for _ in range(200)}


def test_an_entry_sets_dye_wear_and_uses(loaded):
    assert draws(loaded, "{item: leather_boots, dye: '#000000', unbreakable: yes}") == {
        ItemStack("leather_boots", dye=0, unbreakable=True)
    }
    assert draws(loaded, "{item: flint_and_steel, uses: 4, wear: 25-99%}") == {
        ItemStack("flint_and_steel", max_damage=4, damage=damage) for damage in (1, 2, 3)
    }
    assert {each.damage for each in draws(loaded, "{item: bow, wear: 7-9}")} == {7, 8, 9}


def test_an_entry_is_enchanted_anew_at_each_draw(loaded):
    books = draws(loaded, "{item: book, enchant_levels: 20-30, enchants: {mending: 1}}")
    assert len(books) > 50
    for book in books:
        assert book.item == "enchanted_book"
        assert {"mending"} < dict(book.enchantments).keys()
        assert "infinity" not in dict(book.enchantments)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tables:", "1: tables: needs a table named `default`"),
        ("tables: {defualt: {items: [{item: egg}]}}", "1: tables: needs a table named `default`"),
        ("tables: {default: {items: []}}", "1: tables.default.items: needs an entry with a weight"),
        ("tables: {default: {rolls: 1}}", "1: tables.default.items: is missing"),
        (table_of("{item: egg, weight: 0}"), "3: tables.default.items: needs an entry with a"),
        (
            table_of("{item: egg}") + "    rolls: 28",
            "5: tables.default.rolls: must be from 0 to 27",
        ),
        ("power_ups:\n  speed: {effect: sped}", "2: power_ups.speed.effect: unknown effect 'sped'"),
        ("power_ups:\n  hop: {item: egg, name: Hop}", "2: power_ups.hop.effect: is missing"),
        ("power_ups:\n  speed: {levle: 1}", "2: power_ups.speed.levle: unknown key; did you mean"),
    ],
)
def test_a_bad_table_or_power_up_is_named(problem, text, expected):
    assert problem(loot=text).startswith(f"loot.yml:{expected}")


@pytest.mark.parametrize(
    ("entry", "warning"),
    [
        *(
            (f"{{item: {item}}}", f"{item} does nothing here")
            for item in ("elytra", "minecart", "zombie_spawn_egg")
        ),
        ("{item: firework_rocket}", "firework_rocket hurts nobody without a star"),
        ("{item: oak_chest_boat}", "oak_chest_boat carries one player, but its chest does not"),
        ("{item: loom}", "loom can be placed, but not used here"),
        ("{item: enchanted_book}", "enchanted_book does nothing without `enchants`"),
        ("{item: book, enchants: {mending: 1}}", "an anvil takes enchantments only from an ench"),
        ("{item: tipped_arrow}", "tipped_arrow does nothing without a `potion:`"),
        ("{item: potion, potion: awkward}", "the potion awkward has no effect"),
        ("{item: potion, potion: oozing}", "the effect oozing does nothing here"),
        ("{item: bow, enchants: {looting: 1}}", "looting does nothing here"),
        ("{item: crossbow, enchants: {power: 1}}", "power does nothing on crossbow"),
        ("{item: stick, enchants: {protection: 1}}", "protection does nothing on stick"),
    ],
)
def test_loot_that_would_not_work_is_warned_of(loaded, entry, warning):
    [line] = loaded(loot=table_of(entry)).warnings
    assert line.startswith(f"loot.yml:4: tables.default.items[1]: {warning}")


def test_loot_that_works_is_not_warned_of(loaded):
    entries = ["{item: milk_bucket}", "{item: totem_of_undying}", "{item: crafting_table}"]
    entries.append("{item: enchanted_book, enchant_levels: 1}")
    entries.append("{item: enchanted_book, enchants: {power: 1, protection: 1}}")
    entries.append("{item: stick, enchants: {knockback: 5}}")
    assert loaded(loot=table_of("\n      - ".join(entries))).warnings == ()


def test_an_unused_table_and_an_idle_power_up_are_warned_of(loaded):
    loot = table_of("{item: egg}") + "  rare: {items: [{item: egg}]}\n"
    assert loaded(loot=loot + "power_ups: {speed: {effect: luck}}").warnings == (
        "loot.yml:6: power_ups.speed.effect: luck does nothing here",
        "loot.yml:5: tables.rare: is never used: give it a condition, such as `within: 12`",
    )


def test_what_is_said_to_work_exists():
    assert set(effects.effect_names()) >= playable.EFFECTS
    assert set(enchantments.enchantment_names()) >= playable.ENCHANTMENTS
    assert set(items.item_names()) >= set(playable.POTION_HOLDERS)


def test_power_ups_add_to_and_override_the_built_in_ones(loaded):
    loot = loaded(
        loot="""
        power_ups:
          speed: {item: feather, duration: 5s}
          hop: {item: rabbit_foot, name: "&aHop", effect: JUMP, level: 3}
        """
    ).loot
    speed, hop = loot.power_ups["speed"], loot.power_ups["hop"]
    assert (speed.effect, speed.level, speed.duration) == ("speed", 2, 5)
    assert (hop.effect, hop.level, hop.name) == ("jump_boost", 3, Text.styled("&aHop"))
    [stack] = [entry.stack for entry in loot.tables["default"].items if entry.power_up == "speed"]
    assert (stack.item, stack.name, stack.power_up) == ("feather", speed.name, "speed")
    assert loaded(loot="").loot.power_ups["speed"].item == "sugar"


def test_own_tables_replace_the_built_in_ones_and_keep_the_power_ups(loaded):
    [entry] = loaded(loot=table_of("{power_up: tracker}")).loot.tables["default"].items
    assert (entry.stack.item, entry.stack.power_up) == ("compass", "tracker")


def test_the_built_in_loot_has_every_power_up_and_weights_in_thousandths(loaded):
    entries = loaded().loot.tables["default"].items
    six = {"glow", "speed", "strength", "regeneration", "invisibility", "tracker"}
    assert {entry.power_up for entry in entries} == {None, *six}
    assert sum(entry.weight for entry in entries) == 1000


def test_a_file_with_its_own_tables_gains_no_kits(loaded):
    assert len(loaded(loot="power_ups: {}").loot.kits) == 5
    assert loaded(loot="tables: {default: {items: [{item: bread}]}}").loot.kits == {}
