"""The one-line and serialised layouts of Bukkit plugins."""

from collections import Counter
from random import Random

import pytest

from hungergames.core.text import Span

STACK = "==: org.bukkit.inventory.ItemStack"


def stacks(result):
    return [entry.stack.with_count(entry.amount.low) for entry in result.entries]


def test_shanebees_lines(write, imported):
    text = 'items: ["IRON_AXE 1 x:3", "BREAD 2"]\nbonus: ["BOW 1 enchant:power:2"]'
    result = imported(write("items.yml", text))
    assert [(e.item, e.amount.low, e.weight) for e in result.entries] == [
        ("iron_axe", 1, 3),
        ("bread", 2, 1),
    ]
    bonus = result.tables["bonus"]
    assert (result.rolls, bonus.containers) == ((1, 5), ("barrel", "trapped_chest"))
    assert bonus.items[0].enchants == {"power": 2}


def test_all_that_one_of_shanebees_lines_can_say(write, imported):
    text = """
        items:
        - LEATHER_BOOTS color:red enchant:PROTECTION_FALL name:&6Old_<#00ff00>Boots lore:&7a_b:c
        - LEATHER_HELMET 1 color:255 data:{Unbreakable:1b} ownerName:Al
        - POTION potion-type:SPEED:3600:0 2
        - SPLASH_POTION:HEAL:1:1 1
        - TIPPED_ARROW 4 potion-base:poison:false:true
        - STICK 1 name:&6TrackingStick_&aUses:_5
    """
    settings = "settings: {min-chestcontent: 4, max-chestcontent: 4}\nrandom-chest: {enabled: true}"
    write("config.yml", settings + "\nkits: {a: {items: [BOW]}}")
    result = imported(write("items.yml", text))
    boots, helmet, speed, splash, arrow, stick = stacks(result)
    assert (boots.dye, boots.enchantments) == (0xB02E26, (("feather_falling", 1),))
    assert boots.name.spans == (Span("Old ", "gold"), Span("Boots", "#00ff00"))
    assert list(map(str, boots.lore)) == ["a b", "c"]
    assert (helmet.dye, helmet.unbreakable) == (255, True)
    assert (speed.potion, speed.count) == ("swiftness", 1)
    assert (splash.item, splash.potion) == ("splash_potion", "strong_healing")
    assert (arrow.potion, arrow.count, stick.power_up) == ("long_poison", 4, "tracker")
    assert (result.rolls, result.tables["chest_drop"].rolls) == ((4, 4), (1, 9))
    assert "kits:" not in result.text
    assert "items.yml:4: items[2]: `ownerName` is not carried over" in result.notes
    assert "items[3]: the amount 2 does not follow the item's name" in result.notes


@pytest.mark.parametrize(
    "chest", [{}, {"ratio": 4, "min": 2, "max": 5}, {"ratio": 3, "maxincrease": 1, "min": 0}]
)
def test_survival_games_levels_have_the_odds_that_its_loops_give(write, imported, chest):
    foods = ["bread", "apple", "egg", "cookie"]
    levels = {f"lvl{n}": [f"{food.upper()},1"] for n, food in enumerate(foods, 1)}
    result = imported(write("chest.yml", {"chest": chest | levels}))
    given = {"ratio": 2, "min": 4, "max": 10, "maxincrease": 5} | chest
    random, found, chests = Random(0), Counter(), 20_000

    def risen(level):
        top = min(level + given["maxincrease"], len(foods) - 1)
        while level < top and random.randrange(given["ratio"]) == 0:
            level += 1
        return level

    for _ in range(chests):
        level, count = risen(0), 0
        while count < random.randrange(given["min"], given["max"]):
            found[foods[risen(level)]] += 1
            count += 1
    total = sum(entry.weight for entry in result.entries)
    shares = {entry.item: entry.weight / total for entry in result.entries}
    assert shares == pytest.approx({k: n / found.total() for k, n in found.items()}, abs=0.01)
    assert sum(result.rolls) / 2 == pytest.approx(found.total() / chests, abs=0.27)


def test_survival_games_entries(write, imported):
    text = """
        chest:
          lvl1:
          - 'IRON_SWORD,1, 10, sharpness: 4 fire:2 featherfall:1, &cBlade, the'
          - 351,3,4
          - 373,1,16421
          - MELON
          - GOLDEN_APPLE,1,1
          - wood sword,1,0,none,Stick
          lvl3: [CAKE]
    """
    result = imported(write("chest.yml", text))
    sword, lapis, potion, melon, apple, wooden = stacks(result)
    assert dict(sword.enchantments) == {"sharpness": 4, "fire_aspect": 2, "feather_falling": 1}
    assert (sword.damage, sword.name.spans) == (10, (Span("Blade, the", "red"),))
    assert (lapis.item, lapis.count, lapis.damage) == ("lapis_lazuli", 3, 0)
    assert (potion.item, potion.potion) == ("splash_potion", "strong_healing")
    assert (melon.item, apple.item) == ("melon_slice", "enchanted_golden_apple")
    assert (wooden.item, wooden.enchantments) == ("wooden_sword", ())
    assert "chest.lvl3: is left out: the plugin stops at the empty lvl2" in result.notes
    assert imported(write("chest.yml", "chest: {lvl1: [MELON]}")).entries[0].item == "melon"


def test_each_of_skywars_stacks_has_its_own_chance_until_the_chest_is_full(write, imported):
    text = f"""
        chestItems:
          '50':
            items:
            - &id001 {{{STACK}, type: WOOD, damage: 2, amount: 8}}
            - *id001
            - null
            - {{{STACK}, type: SNOW_BALL}}
          '100':
            items: [{{{STACK}, v: 2586, type: BOW}}]
    """
    result = imported(write("chest.yml", text), write("centerchest.yml", text))
    assert result.shares() == {"birch_planks": 0.25, "snowball": 0.25, "bow": 0.5}
    assert (result.entries[0].amount, result.rolls) == ((16, 16), (1, 3))
    assert result.tables["centerchest"].within == 12
    write("config.yml", "chests: {maxItemsChest: 1}")
    result = imported(write("chest.yml", text))
    assert result.shares() == {"birch_planks": 0.5, "snowball": 0.25, "bow": 0.25}
    assert result.rolls == (1, 1)


def test_the_last_of_two_keys_counts_as_it_does_in_bukkit(write, imported):
    text = "chestItems:\n  '50':\n    items: [{type: EGG}]\n  '50':\n    items: [{type: ELYTRA}]"
    result = imported(write("chest.yml", text))
    assert result.shares() == {"elytra": 1}
    assert ":4: chestItems.50: is given again, so the one on line 2 is ignored" in result.notes
    assert ":5: chestItems.50.items[1]: is kept, but" in result.notes


def test_bukkits_stacks_of_every_age(write, imported):
    text = rf"""
        chestItems:
          '10':
            items:
            - {STACK}
              type: GOLD_SWORD
              damage: 7
              meta:
                ==: ItemMeta
                meta-type: UNSPECIFIC
                display-name: "\xa76Old"
                enchants: {{DAMAGE_ALL: 2}}
                repair-cost: 1
            - {STACK}
              v: 3465
              type: LEATHER_BOOTS
              meta:
                display-name: '{{"extra":[{{"color":"red","text":"New"}}],"text":""}}'
                Damage: 900
                color: {{==: Color, ALPHA: 255, RED: 1, BLUE: 3, GREEN: 2}}
            - {STACK}
              v: 1976
              type: POTION
              meta:
                custom-effects: [{{==: PotionEffect, effect: 1, duration: 1800, amplifier: 1}}]
            - {STACK}
              v: 3953
              type: ENCHANTED_BOOK
              meta: {{stored-enchants: {{'minecraft:power': 3}}}}
            - {STACK}
              DataVersion: 4440
              id: minecraft:bow
              count: 1
              components:
                minecraft:enchantments: '{{"minecraft:flame":1}}'
                minecraft:custom_name: '{{color:"gold",text:"Paper"}}'
                minecraft:unbreakable: '{{}}'
              schema_version: 1
    """
    result = imported(write("chest.yml", text))
    sword, boots, potion, book, bow = stacks(result)
    assert (sword.item, sword.damage, sword.level_of("sharpness")) == ("golden_sword", 7, 2)
    assert (sword.name.spans, boots.name.spans) == ((Span("Old", "gold"),), (Span("New", "red"),))
    assert (boots.dye, boots.damage, potion.potion) == (0x010203, 64, "strong_swiftness")
    assert (book.enchantments, bow.enchantments) == ((("power", 3),), (("flame", 1),))
    assert (str(bow.name), bow.unbreakable) == ("Paper", True)
    assert "items[1].meta.repair-cost: is not carried over" in result.notes


def test_the_lines_of_skywars_2(write, imported):
    result = imported(write("chest.yml", "items: [75 wood:1 6, 25 bow 1 fireaspect:2 name:Hot]"))
    assert result.shares() == {"spruce_planks": 0.75, "bow": 0.25}
    assert (result.entries[1].enchants, result.entries[1].name) == ({"fire_aspect": 2}, "Hot")


KITS = {
    "shanebee 5": (
        """
        kits:
          Old Hand:
            permission: vip
            helmet: {id: leather_helmet, dyed_color: 255}
            boots: ''
            items: {a: {id: arrow, count: 70}}
            potion_effects: {speed: {duration: -1}}
        """,
        "hungergames.kit.kits.vip",
    ),
    "shanebee 4": (
        """
        settings: {debug: false}
        kits:
          Old Hand:
            permission: kits.VIP
            helmet: LEATHER_HELMET color:255
            boots:
            items: [ARROW 70]
        """,
        "kits.vip",
    ),
    "survival games": (
        "kits: {Old Hand: {icon: BOW, contents: [LEATHER_HELMET, 'ARROW, 70']}}",
        "sg.kit.old_hand",
    ),
    "skywars": (
        f"""
        inventory: [{{type: ARROW, amount: 70}}, {"null, " * 38}{{type: LEATHER_HELMET}}]
        armor: [null, null, null, {{type: LEATHER_HELMET}}]
        requirePermission: true
        filename: old_hand
        """,
        "sw.kit.old_hand",
    ),
}


@pytest.mark.parametrize("plugin", KITS)
def test_kits(write, imported, plugin):
    text, permission = KITS[plugin]
    result = imported(write("kits.yml", text))
    kit = result.kits["old_hand"]
    given = [(each.item, each.amount.low) for each in kit.items]
    assert given == [("leather_helmet", 1), ("arrow", 64), ("arrow", 6)]
    assert kit.permission == permission
    assert (kit.items[0].dye == 255) == plugin.startswith("shanebee")
    assert ("potion_effects: is not carried over" in result.notes) == (plugin == "shanebee 5")
    assert "tables:" not in result.text


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("items:\n- BOW 1 x:lots", ":2: items[1]: expected a n"),
        ("items:\n- POTION potion-type:SPEED", ":2: items[1]: expected EFFECT:TICKS:AMPLIFIER"),
        ("chest: {lvl1: [BREAD,3]}", "put quotes round each entry"),
        ("chest: {ratio: 0, lvl1: [BREAD]}", "chest.ratio: must be from 1"),
        ("chestItems: {often: {items: []}}", "chestItems.often: expected a n"),
        ("kits: {a: {permission: 'vip.*', items: [BOW]}}", "its permission, vip.*, can only"),
        ("kits: {tools: {delay: 10, items: [stonesword 1]}}", "EssentialsX"),
    ],
)
def test_a_bad_file_is_refused(write, imported, content, error):
    result = imported(write("items.yml", content))
    assert (result.status, result.text) == (1, "")
    assert error in result.notes
