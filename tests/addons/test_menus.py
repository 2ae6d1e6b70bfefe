"""The lobby's hotbar, menus, NPCs and holograms."""

import pytest

from hungergames.addons.lobby.furnishings import Furnishings
from hungergames.api import Location, Npc, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.world import clicking_entities
from hungergames.world.items import hands, using
from tests.hub.kit import Evening

FULL = {"maps": ["flat", "generated"], "team_size": 2}


def npcs(evening):
    return [each for each in evening.hub.lobby.world.entities if isinstance(each, Npc)]


@pytest.fixture
def staffed():
    evening = Evening("Mod A B", max_arenas=2, **FULL)
    evening.command("op Mod")
    evening.skip(2)
    return evening


def test_a_newcomer_is_welcomed_once_in_their_language():
    evening = Evening("A")
    evening.add("Eva", "es")
    assert evening.news("A")[1:3] == [
        "Welcome, A!",
        "You are in the next round, which staff will start.",
    ]
    assert "¡Hola, Eva!" in evening.news("Eva")
    assert evening.hotbar("A") == {0: "Ready", 1: "Kit", 6: "Watch", 7: "My stats"}
    assert evening.hotbar("Eva")[7] == "Mis estadísticas"
    evening.command("hg reload")
    evening.start()
    assert evening["A"].items == []
    evening.command("hg end")
    assert len(evening.hotbar("A")) == 4
    assert not any("Welcome" in line for line in evening.news("A"))


def test_a_player_picks_everything_with_the_mouse():
    evening = Evening("A B C", **FULL)
    for item, button in (("Kit", "Archer"), ("Team", "Red (0/2)"), ("Map vote", "flat")):
        evening.right_click("A", item)
        evening.click("A", button)
    evening.right_click("B", "Team")
    assert evening.menu("B") == ["Red (1/2)", "Blue (0/2)"]
    evening.click("B", "Red")
    evening.right_click("C", "Ready")
    assert evening.hotbar("C")[0] == "Sitting out"
    evening.right_click("C", "Sitting out")
    arena = evening.start()
    assert (arena.map, evening["A"].team, evening["B"].team) == ("flat", "Red", "Red")
    assert "bow" in [each.item for each in evening["A"].items] and evening["C"].is_alive


def test_the_items_stay_put_and_a_held_button_clicks_once():
    evening = Evening("A")
    hands.drop(evening.body("A"), True)
    evening.click_slot("A", 36)
    assert evening.hotbar("A")[0] == "Ready"
    for _ in range(4):
        using.use(evening.body("A"), EquipmentSlot.MAIN_HAND)
        evening.skip(0.2)
    assert evening.hotbar("A")[0] == "Sitting out"


def test_a_click_is_checked_when_it_comes_not_when_the_menu_opened():
    evening = Evening("A B C", **FULL)
    evening.types("A", "hg team Reds")
    evening.right_click("C", "Team")
    evening.types("B", "hg team Reds")
    evening.click("C", "Reds (1/2)")
    assert evening.news("C")[-1] == "Team Reds is full."
    evening.command("mute C")
    evening.right_click("C", "Team")
    evening.click("C", "(0/2)")
    assert "You are muted" in evening.news("C")[-1]


@pytest.mark.parametrize(("slot", "mode"), [(8, 0), (-999, 0), (40, 0), (0, 4), (0, 2), (0, 6)])
def test_nothing_is_taken_from_a_menu(slot, mode):
    evening = Evening("A")
    before = evening["A"].items
    evening.right_click("A", "Kit")
    evening.click_slot("A", slot, mode=mode)
    assert (evening["A"].items, evening.body("A").menu.carried) == (before, None)
    assert evening.hub.choices.of(evening["A"].uuid).kit is None


def test_menus_count_towards_the_limit_on_commands():
    evening = Evening("A")
    for _ in range(15):
        evening.hub.context.server.run_command(evening["A"], "hg kit archer")
    evening.skip(0.1)
    assert evening.news("A").count("You will start with the archer kit.") == 10


def test_staff_start_and_steer_with_the_mouse(staffed):
    staffed.right_click("Mod", "Staff")
    staffed.click("Mod", "Start Hunger Games")
    staffed.click("Mod", "flat")
    [arena] = staffed.hub.arenas
    staffed.skip(1)
    for path in (["Pause"], ["Resume"], ["Refill"], ["Add two"], ["Cancel", "Yes"]):
        staffed.types("Mod", "hg menu staff")
        for label in ("Steer #1", *path):
            staffed.click("Mod", label)
        assert arena.is_paused == (path == ["Pause"])
    heard = "\n".join(staffed.news("A"))
    assert "refilled" in heard and "extended by 2:00" in heard
    assert [each.outcome for each in staffed.ended] == ["cancelled"]


def test_a_moderator_sees_only_the_buttons_that_they_may_use():
    may = "hungergames.command."
    players = {"Mod": [may + "pause", may + "cancel", may + "reload"], "Help": [may + "mute"]}
    evening = Evening("Mod Help A", files={"permissions.yml": {"players": players}})
    assert "Staff" in evening.hotbar("Mod").values()
    assert "Staff" not in evening.hotbar("Help").values()
    evening.start()
    evening.types("Mod", "hg menu staff")
    assert evening.menu("Mod") == ["Steer #1 Hunger Games", "Reload the settings"]
    evening.click("Mod", "Steer #1")
    assert evening.menu("Mod") == ["Pause", "Cancel the round", "Back"]


def test_a_staff_menu_is_of_no_use_to_others_nor_once_the_rank_or_the_round_is_gone(staffed):
    assert staffed.types("A", "hg menu staff") == "You do not have permission to do that."
    staffed.types("Mod", "hg leave")
    staffed.add("C")
    staffed.command("hg start")
    staffed.skip(1)
    staffed.right_click("Mod", "Staff")
    staffed.click("Mod", "Steer #1")
    staffed.command("hg end")
    staffed.command("hg start")
    staffed.skip(1)
    staffed.click("Mod", "Pause")
    assert (staffed.news("Mod")[-1], staffed.hub.arenas[0].is_paused) == (
        "This round is over.",
        False,
    )
    staffed.right_click("Mod", "Staff")
    staffed.command("deop Mod")
    staffed.click("Mod", "Start Siege")
    assert (len(staffed.hub.arenas), "permission" in staffed.news("Mod")[-1]) == (1, True)


def test_each_game_has_an_npc_that_queues_and_uses_nothing_in_the_hand():
    evening = Evening("A", auto_start=True, max_arenas=2)
    signs = evening.holograms_of(evening["A"])
    assert [lines[0] for lines in signs] == ["Hunger Games", "Siege", "Zombie event", "Most wins"]
    npc = npcs(evening)[1]
    evening["A"].teleport(npc.position + Vec3(0, 0, -1))
    evening.skip(0.5)
    clicking_entities.right_click(evening.body("A"), npc.entity.id)
    using.use(evening.body("A"), EquipmentSlot.MAIN_HAND)
    evening.skip(1.5)
    assert "You are in the queue for Siege." in evening.news("A") and evening.menu("A") == []
    assert evening.holograms_of(evening["A"])[1] == ["Siege", "1 waiting", "Click to play"]


def test_staff_place_the_spawn_npcs_and_holograms(staffed):
    here = Location(Vec3(-10.5, 64, 3.5), 90)
    staffed["Mod"].teleport(here)
    staffed.skip(0.5)
    for line in ("hg setlobby", "hg setnpc siege", "hg sethologram rules &cNo teaming | Have fun"):
        staffed.types("Mod", line)
    staffed.command("hg reload")
    staffed.add("New")
    assert staffed["New"].location[:2] == here[:2] and npcs(staffed)[1].position == here.position
    assert ["No teaming", "Have fun"] in staffed.holograms_of(staffed["New"])
    assert "No teaming" in (staffed.folder / "data/saved/lobby.json").read_text()
    for line, problem in {
        "hg setnpc tag": "no game called tag",
        "hg sethologram rules": "NAME TEXT",
        "hg sethologram x " + "|" * 40: "up to 16 lines",
        "hg removehologram other": "There are: rules",
    }.items():
        assert problem in staffed.types("Mod", line)
    staffed.types("Mod", "hg clearlobby")
    assert len(staffed.holograms_of(staffed["New"])) == 4
    staffed.types("Mod", "hg visit flat")
    assert staffed.types("Mod", "hg setlobby") == "Stand in the lobby for that."


def test_a_long_list_has_pages():
    kits = {f"k{number}": {"items": [{"item": "stick"}]} for number in range(50)}
    loot = {"tables": {"default": {"rolls": 1, "items": [{"item": "stick"}]}}, "kits": kits}
    evening = Evening("A", files={"loot.yml": loot})
    evening.right_click("A", "Kit")
    evening.click("A", "Next page")
    assert evening.menu("A") == ["K45", "K46", "K47", "K48", "K49", "Previous page"]


def test_whoever_has_clicked_an_npc_is_forgotten_when_they_leave():
    evening = Evening("A", lobby_items=False)
    player, lobby = evening["A"], evening.hub.lobby
    npc = next(each for each in lobby.world.entities if isinstance(each, Npc))
    player.teleport(npc.position + Vec3(1, 0, 0))
    evening.skip(0.2)
    evening.use_entity(player, npc)
    hotbar = lobby.attached(Furnishings)._is_new_click.__self__
    assert list(hotbar._clicked_at) == [player]
    evening.disconnect(player)
    assert hotbar._clicked_at == {}
