"""Selectors in staff commands, and what /give takes."""

import pytest

from hungergames.core.geometry import Vec3
from hungergames.core.items import ItemStack
from tests.app.kit import Rig
from tests.app.test_commands import answer

NAMES = ("Al", "Bo", "Cy", "Di")
PLUGIN = """
from hungergames.api import Player, Plugin, item

plugin = Plugin("extras")


@plugin.item("bandage", item("paper", name="Bandage"))
def bandage(player: Player) -> None:
    player.heal(6)


@plugin.command("feed")
def feed(player: Player) -> None:
    player.give("bread")
"""


def staffed(folder):
    """Al is an admin, and Di is not in the round."""
    (folder / "plugins").mkdir()
    (folder / "plugins" / "extras.py").write_text(PLUGIN, encoding="utf-8")
    rig = Rig(folder, server={"trusted_addresses": ["192.0.2.1"]}, max_arenas=2)
    rig.people = {name: rig.join(name) for name in NAMES}
    rig.run("op Al")
    rig.start_round()
    hub = rig.server.hub
    rig.run("hg remove Di")
    hub.move(rig.people["Di"].player.uuid, hub.lobby)
    rig.tick()
    return rig


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return staffed(tmp_path_factory.mktemp("selectors"))


@pytest.fixture
def rig(shared):
    for peer in shared.people.values():
        peer.player.inventory.take_all()
    return shared


def carried(rig, name):
    return [each for each in rig.people[name].player.inventory.slots if each]


@pytest.mark.parametrize(
    ("sender", "selector", "names"),
    [("Al", "@a", NAMES[:3]), ("Al", "@s", ["Al"]), ("Al", "@P", ["Al"]), (None, "@a", NAMES)],
)
def test_a_selector_keeps_to_the_senders_room(rig, sender, selector, names):
    answer(rig, sender, f"give {selector} stick")
    assert [name for name in NAMES if carried(rig, name)] == list(names)


def test_random_is_anyone_there_and_the_consoles_nearest_is_nearest_the_centre(rig):
    for _ in range(30):
        answer(rig, "Al", "give @r stick")
    assert [bool(carried(rig, name)) for name in NAMES] == [True, True, True, False]
    answer(rig, None, "tp Di ~9 ~ ~")
    answer(rig, None, "tp Cy 0 64 0")
    assert answer(rig, None, "give @p apple") == "Gave 1 apple to Cy."


def test_everyone_goes_to_one_place_though_the_sender_moves_too(rig):
    goal = rig.people["Al"].player.position + Vec3(3.0, 0.0, 0.0)
    assert answer(rig, "Al", "tp @a ~3 ~ ~").endswith("Done for 3 of 3 players.")
    assert {rig.people[name].player.position for name in NAMES[:3]} == {goal}
    answer(rig, "Al", "tp @s ~2 ~ ~")
    answer(rig, "Al", "tp @a @s")
    assert rig.people["Bo"].player.position == goal + Vec3(2.0, 0.0, 0.0)


@pytest.mark.parametrize(
    ("sender", "line", "reply"),
    [
        ("Al", "tp @a", "@a is several players, and only one fits here."),
        ("Al", "tp Bo @a", "@a is several players, and only one fits here."),
        ("Al", "ban @a", "@a is several players, and only one fits here."),
        ("Al", "kick @e", "@e is not one of: @a, @p, @r, @s"),
        ("Al", "kick @a[team=red]", "@a[team=red] is not one of: @a, @p, @r, @s"),
        ("Al", "unmute @a", "@a finds nobody here."),
        ("Al", "give @a nothing", "There is no item called nothing."),
        (None, "give @s stick", "Only a player can do that."),
        ("Bo", "give @a stick", "You do not have permission to do that."),
    ],
)
def test_what_a_selector_cannot_do_is_said(rig, sender, line, reply):
    assert answer(rig, sender, line) == reply
    assert not any(carried(rig, name) for name in NAMES)


def test_staff_commands_of_every_kind_take_them(tmp_path):
    rig = staffed(tmp_path)
    al, bo = rig.people["Al"].player, rig.people["Bo"].player
    reply = answer(rig, None, "hg add @a")
    assert reply[2:] == " is already in the round. Done for 1 of 4 players."
    answer(rig, "Al", "feed @a")
    assert all(ItemStack("bread") in carried(rig, name) for name in NAMES)
    answer(rig, "Al", "mute @a")
    assert sorted(rig.server.access.lists.mutes.names()) == list(NAMES)
    answer(rig, "Al", "hg remove @s")
    answer(rig, "Al", "gamemode creative @s")
    assert (al.is_creative, bo.is_creative, len(rig.round.alive)) == (True, False, 3)
    answer(rig, "Al", "kick @a so long, @p")
    assert [peer.is_playing for peer in rig.people.values()] == [False] * 4


@pytest.mark.parametrize(
    ("sender", "line", "offers"),
    [
        ("Al", "/give @", ["@a", "@p", "@r", "@s"]),
        ("Al", "/tp Bo @", ["@p", "@r", "@s"]),
        ("Bo", "/msg @", []),
        ("Al", "/give @a power_up:t", ["power_up:tracker"]),
        ("Al", "/give @a bow 1 flame=1 pow", ["power=5"]),
        ("Al", "/give @a potion potion=strong_hea", ["potion=strong_healing"]),
    ],
)
def test_completion(rig, sender, line, offers):
    session = rig.server.sessions[rig.people[sender].player.uuid]
    assert rig.server.commands.complete(session.sender, line)[1] == offers


SHARP = ItemStack("iron_sword", enchantments=(("fire_aspect", 1), ("sharpness", 5)))
HEALING = ItemStack("splash_potion", potion="strong_healing")


@pytest.mark.parametrize(
    ("words", "stacks"),
    [
        ("minecraft:arrow 65", [ItemStack("arrow", 64), ItemStack("arrow")]),
        ("iron_sword sharpness=5 fire_aspect", [SHARP]),
        ("iron_sword 2 DAMAGE_ALL=5, fire_aspect=1", [SHARP] * 2),
        ('iron_sword[enchantments={"minecraft:sharpness":5, fire_aspect:1}] 2', [SHARP] * 2),
        ("splash_potion potion=strong_healing", [HEALING]),
        ('splash_potion[minecraft:potion_contents={potion:"minecraft:strong_healing"}]', [HEALING]),
        ("splash_potion[potion_contents=strong_healing]", [HEALING]),
        ("bow[unbreakable={}]", [ItemStack("bow", unbreakable=True)]),
        ("flint_and_steel uses=4 wear=50%", [ItemStack("flint_and_steel", damage=2, max_damage=4)]),
        (
            "firework_rocket dye=#0000ff",
            [ItemStack("firework_rocket", firework_colors=(255,))],
        ),
    ],
)
def test_give_reads_loot_keys_and_vanillas_components(rig, words, stacks):
    answer(rig, None, f"give Bo {words}")
    assert carried(rig, "Bo") == stacks


def test_give_takes_names_power_ups_and_plugins_items(rig):
    custom = "extras:bandage"
    for words in ('stick name="&6Big stick"', "tracker", "power_up:speed 3", custom):
        answer(rig, None, f"give Bo {words}")
    stick, tracker, speed, own = carried(rig, "Bo")
    assert (str(stick.name), tracker.power_up, speed.count) == ("Big stick", "tracker", 3)
    assert own.custom == custom


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("bow powr=5", "powr is no enchantment, nor one of: potion, dye"),
        ("bow power=256", "That cannot be given: enchants.power: "),
        ("stick potion=healing", "That cannot be given: potion: only these items hold a potion"),
        ("speed sharpness=1", "That cannot be given: enchants: does not go with `power_up`"),
        ("stick 0", "0 is not a whole number from 1 to 2304."),
        ("bow 101", "101 is not a whole number from 1 to 100."),
        ("stick 1.5", "1.5 is not a whole number"),
        ("bow[enchantments={power}]", "{power} cannot be read."),
        ("bow[power=1", "bow[power=1 cannot be read."),
    ],
)
def test_give_names_what_is_wrong_and_gives_nothing(rig, words, reply):
    assert answer(rig, None, f"give Bo {words}").startswith(reply)
    assert carried(rig, "Bo") == []


def test_give_warns_of_what_would_not_work(rig):
    assert answer(rig, None, "give Bo stick power=1").endswith("power does nothing on stick")
