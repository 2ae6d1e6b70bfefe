import pytest

from hungergames.core.text import Span
from tests.samples import samples

SHANEBEE = """
    items:
      regular:
        '1': {id: 'minecraft:arrow', count: 9, weight: 4}
        '2':
          id: bow
          custom_name: '<gold>Étoile <b>du</b> <rainbow>Nord'
          lore: ['<grey>Old']
          enchantments: {'minecraft:power': 2}
          item_model: a
        '3': {id: potion, potion_effects: {'minecraft:speed': {duration: 400, amplifier: 1}}}
        '4': {id: potion, nbt: '{"minecraft:potion_contents":{potion:"minecraft:healing"}}'}
        '5': {id: stick, custom_name: '<gold>TrackingStick'}
      bonus:
        a: {id: cake}
      chest-drop:
        a: {id: shield}
"""
AYMAN = """
    chest-items:
      - {type: EGG, amount: {min: 2, max: 5}, weight: 7}
      - {type: POTION, potion-type: INSTANT_HEAL, level: 2}
      - {type: TIPPED_ARROW, potion-type: POISON, extended: true}
      - {type: BOW, enchantments: [{type: FLAME, level: 1}], power: 1}
    barrel-items:
      - {type: CAKE, weight: 2}
    supply-drop-items:
      - {type: SHIELD, weight: 9}
"""


def test_shanebees_items(write, imported):
    result = imported(write("items.yml", SHANEBEE))
    arrow, bow, custom, healing, tracker = result.entries
    assert (arrow.amount, arrow.weight, bow.weight, result.rolls) == ((9, 9), 4, 1, (3, 6))
    assert bow.stack.name.spans[:2] == (Span("Étoile ", "gold"), Span("du", "gold", {"bold"}))
    assert (str(bow.stack.name), bow.lore) == ("Étoile du Nord", ("&7Old",))
    assert bow.enchants == {"power": 2}
    assert (custom.potion, healing.potion) == ("strong_swiftness", "healing")
    assert tracker.power_up == "tracker"
    assert result.tables["bonus"].containers == ("barrel", "trapped_chest")
    assert result.tables["chest_drop"].supply_drop
    for note in (
        "items.yml:7: items.regular.2.custom_name: the tag <rainbow> is left out",
        "items.yml:10: items.regular.2.item_model: is not carried over",
        "speed 2 for 20s becomes the nearest potion, strong_swiftness: speed 2 for 90s",
        "a chest had 3-7 stacks, 4.43 on average",
    ):
        assert note in result.notes


def test_aymans_items(write, imported):
    result = imported(write("items.yml", AYMAN))
    egg, potion, arrow, bow = result.entries
    assert (egg.amount, egg.weight, result.rolls) == ((2, 4), 7, (3, 6))
    assert (potion.potion, arrow.potion) == ("strong_healing", "long_poison")
    assert bow.enchants == {"flame": 1}
    barrel = result.tables["barrel"]
    assert (barrel.containers, barrel.rolls) == (("barrel",), (2, 2))  # its whole deck
    assert result.tables["supply_drop"].supply_drop
    assert "items.yml:6: chest-items[4].power: is not carried over" in result.notes


def test_the_plugins_config_sets_the_rolls(write, imported):
    write("a/config.yml", "min-chest-content: 1\nmax-chest-content: 2")
    assert imported(write("a/items.yml", AYMAN)).rolls == (1, 2)
    write("s/config.yml", "chests: {bonus: {max-content: 9, block-types: [barrel, furnace]}}")
    result = imported(write("s/items.yml", SHANEBEE))
    assert (result.tables["bonus"].rolls, result.tables["bonus"].containers) == (
        (1, 9),
        ("barrel",),
    )
    assert "config.yml:1: chests.bonus.block-types[2]: is left out" in result.notes


def test_there_is_a_default_table_even_without_plain_chests(write, imported):
    result = imported(write("items.yml", "chest-items: []\nbarrel-items: [{type: CAKE}]"))
    assert (list(result.tables), result.shares()) == (["default", "barrel"], {"cake": 1})
    assert "chest-items: gives no items" in result.notes


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("kits: {}", "there is nothing to import"),
        ("items: {rare: {a: {id: egg}}}", "is not a loot file that can be imported"),
        ("chest-items:\n- {type: EGG, weight: lots}", ":2: chest-items[1].weight: expected a n"),
        ("chest-items:\n- {amount: 1}", ":2: chest-items[1]: needs `type`"),
    ],
)
def test_a_bad_file_is_refused(write, imported, content, error):
    result = imported(write("items.yml", content))
    assert (result.status, result.text) == (1, "")
    assert error in result.notes


def test_every_unreadable_file_is_named(imported, tmp_path):
    notes = imported(tmp_path / "gone.yml", tmp_path).notes
    assert "gone.yml: there is no such file" in notes
    assert "is a folder" in notes


@pytest.mark.parametrize(
    ("files", "tables", "item", "share"),
    [
        ("shanebee/items.yml", 3, "stone_sword", 5 / 69),
        ("ayman/items.yml", 4, "bread", 3 / 45),
        ("next-hungergames/*.json", 4, "iron_nugget", 2.5 / 8),
    ],
)
def test_real_files(imported, files, tables, item, share):
    result = imported(*sorted((samples() / "loot").glob(files)))
    assert len(result.tables) == tables
    assert result.shares(lambda entry: entry.item == item) == {True: share, False: 1 - share}


def test_real_kits(imported):
    kits = imported(samples() / "loot" / "shanebee" / "kits.yml").kits
    assert [len(kit.items) for kit in kits.values()] == [6, 10, 7, 4, 5, 4]
    assert (kits["bowman"].items[0].dye, kits["default"].permission) == (11546150, None)
