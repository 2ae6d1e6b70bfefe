"""Groups, and the staff's tools."""

import json

import pytest

from hungergames.api import BlockPos, events, item
from hungergames.commands import player_lists
from hungergames.config.document import ConfigError
from hungergames.core.logs import staff_log
from hungergames.core.players import Profile, offline_uuid
from tests.hub.kit import Evening

MAY = "hungergames.command."
RANKS = {
    "groups": {
        "helper": {"prefix": "&9[Help] ", "permissions": [MAY + "mute", MAY + "reports"]},
        "mod": {
            "prefix": "&6[Mod] ",
            "permissions": ["group.helper"]
            + [MAY + each for each in ("kick", "ban", "tp", "op", "group", "hg.pause", "ban-ip")],
        },
        "owner": {"permissions": ["hungergames.admin"]},
    },
    "players": {
        "Help": ["group.helper"],
        "Mod": ["group.mod", "hungergames.bypass"],
        str(offline_uuid("Boss")): ["group.owner", "hungergames.bypass"],
    },
}
DENIED = "You do not have permission to do that."


@pytest.fixture
def evening():
    return Evening("A B Help Mod Boss", files={"permissions.yml": RANKS})


def refusal(evening, name, address="192.0.2.9"):
    reason = evening.server.refusal(Profile(offline_uuid(name), name), address)
    return reason and str(reason)


def test_a_group_has_its_own_commands_and_those_it_takes_in(evening):
    assert evening.types("Help", "mute A").startswith("Muted A")
    assert evening.types("Help", "kick A") == evening.types("A", "mute B") == DENIED
    assert evening.types("Mod", "mute B").startswith("Muted B")
    assert evening.types("Mod", "hg pause") == "No round is running."
    assert evening.types("Mod", "hg start") == evening.types("Mod", "stop") == DENIED
    sender = evening.server.sessions[evening["Help"].uuid].sender
    names = {node.name for node in evening.server.commands.nodes(sender)}
    assert {"mute", "staff"} <= names and "kick" not in names


@pytest.mark.parametrize(
    "line", ["kick Boss", "mute boss", "ban Boss", "tp Boss 0 64 0", "tp Boss A"]
)
def test_nobody_acts_on_someone_above_them(evening, line):
    assert "has permissions that you lack" in evening.types("Mod", line)


def test_nor_by_way_of_a_selector_or_once_they_are_offline(evening):
    evening.types("Help", "mute @a")
    assert sorted(evening.server.access.lists.mutes.names()) == ["A", "B", "Help"]
    assert evening.types("Mod", "tp Boss").startswith("Teleported Mod")
    evening.disconnect(evening["Boss"])
    evening.command("op Away")
    for name in ("Boss", "away"):
        assert "has permissions that you lack" in evening.types("Mod", f"ban {name}")


@pytest.mark.parametrize(
    ("do", "undo"), [("mute", "unmute"), ("whitelist add", "whitelist remove")]
)
def test_a_list_is_written_once_for_everyone(evening, monkeypatch, do, undo):
    written, write = [], player_lists._write
    monkeypatch.setattr(player_lists, "_write", lambda *given: written.append(write(*given)))
    assert evening.types("Boss", f"{do} @a").endswith("Done for 5 of 5 players.")
    assert evening.types("Boss", f"{undo} @a").endswith("Done for 5 of 5 players.")
    assert len(written) == 2
    assert evening.types("Boss", f"{undo} @a") == "@a finds nobody here."


def test_everyone_is_frozen_with_one_change_of_rules(evening, monkeypatch):
    changes = []
    monkeypatch.setattr(evening.hub.lobby, "apply_rules", lambda: changes.append(1))
    evening.command("freeze @a")
    assert (len(evening.hub.context.frozen), len(changes)) == (5, 1)


def test_help_spells_out_the_forms_of_tp_and_the_menus(evening):
    assert evening.types("Boss", "help tp").startswith("/tp [NAME] (TARGET | X Y Z)")
    assert "/hg menu [play|kit|team|vote|watch|stats|staff]" in evening.types("A", "help menu")


@pytest.mark.parametrize("countdown", [0, 30])
def test_a_round_that_the_server_stops_is_called_interrupted(countdown, caplog):
    evening = Evening("A B", countdown=countdown)
    evening.command("hg start")
    evening.skip(3)
    with caplog.at_level("INFO"):
        evening.server.interrupt()
    assert "The round was interrupted." in caplog.messages and "was ended" not in caplog.text


def test_nobody_grants_what_they_lack(evening):
    for line in ("op A", "op Mod", "hg group add A owner"):
        assert evening.types("Mod", line).startswith("You cannot give hungergames.admin")
    evening.types("Mod", "hg group add A helper")
    assert evening.types("A", "mute B").startswith("Muted B")
    assert "helper" in (evening.folder / "data/saved/staff.json").read_text()
    evening.types("Mod", "hg group remove a helper")
    assert evening.types("A", "mute B") == DENIED


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        (
            {"groups": {"a": {"permissions": ["group.b"]}, "b": {"permissions": ["group.a"]}}},
            "itself",
        ),
        ({"groups": {"a": {"permissions": [MAY + "mutte"]}}}, f"did you mean '{MAY}mute'"),
        ({"groups": {"a": {"permissions": ["kick"]}}}, f"did you mean '{MAY}kick'"),
        ({"groups": {"mod": {}}, "players": {"A": ["mod"]}}, "did you mean 'group.mod'"),
        ({"groups": {"mods": {}}, "players": {"A": ["group.mod"]}}, "did you mean 'group.mods'"),
    ],
)
def test_mistakes_in_the_groups_are_named(written, problem):
    with pytest.raises(ConfigError, match=problem):
        Evening(files={"permissions.yml": written})


def test_a_prefix_is_shown_and_watching_staff_reach_the_living(evening):
    evening.start()
    evening["Help"].kill()
    evening.skip(3)
    evening.news("A"), evening.news("Mod")
    evening.say(evening["Mod"], "no teaming")
    evening.say(evening["Help"], "he is behind you")
    evening.types("Help", "staff look at B")
    assert evening.news("A") == ["[Mod] <Mod> no teaming"]
    assert evening.news("Mod")[-1] == "[Staff] <Help> look at B"
    assert evening.types("A", "staff hello") == DENIED


def test_a_report_reaches_the_staff_and_stays_until_it_is_closed(evening):
    arena = evening.start()
    evening["A"].kill()
    evening.skip(20)
    evening.news("Mod"), evening.news("Help"), evening.news("B")
    assert evening.types("A", "report B &kflying").startswith("Thank you")
    assert evening.news("Mod") == ["[Report #1] A reports B: &kflying (x1)"]
    assert (evening.news("B"), "flying" in evening.news("Help")[0]) == ([], False)
    arena.report(events.Flagged(evening["B"], "reach", "4.2 blocks"))
    evening.skip(0.1)
    assert evening.news("Mod") == ["[Flag #2] B, reach: 4.2 blocks (x1)"]
    answers = [evening.types("A", "report B again") for _ in range(3)]
    assert "wait a minute" in answers[-1]
    assert evening.command("reports")[1:] == [
        *("[Flag #2] B, reach: 4.2 blocks (x1)", "[Report #1] A reports B: again (x3)")
    ]
    evening.types("Mod", "reports close 2")
    [[_, [kept]]] = [json.loads((evening.folder / "data/saved/reports.json").read_text())]
    assert (kept["round"], kept["seconds"]) == (str(arena.recorder.uid), 20)


def test_the_frozen_stay_so_through_a_reconnection_and_a_pause(evening):
    evening.start()
    evening.command("freeze A")
    evening.command("hg pause"), evening.command("hg resume")
    assert (evening.body("A").frozen, evening.body("B").frozen) == (True, False)
    assert "frozen" in evening.types("A", "lobby")
    evening.command("hg end")
    evening.disconnect(evening["A"])
    evening.add("A")
    assert evening.body("A").frozen and evening["A"].uuid not in evening.hub.matchmaker.enrolled()
    evening.command("freeze A")
    assert not evening.body("A").frozen


def test_pockets_can_be_seen_but_not_picked(evening):
    evening.start()
    evening["A"].give("iron_helmet", item("arrow", 5))
    evening.types("Boss", "invsee A")
    assert evening.menu_of(evening["Boss"]) == {0: "iron_helmet", 36: "arrow"}
    evening.click_slot("Boss", 36)
    assert evening.command("invsee A") == ["A has: 1 iron_helmet, 5 arrow"]


def test_a_timed_ban_ends(evening):
    evening.command("tempban A 1d12h spam")
    assert "banned from this server until 20" in refusal(evening, "A")
    assert "spam" in evening.command("banlist players")[1]
    for wrong in ("5", "0s", "11y", "9999w", "soon"):
        assert "is not a time" in evening.command(f"tempban B {wrong}")[0]
    path = evening.folder / "data/banned-players.json"
    [entry] = json.loads(path.read_text())
    path.write_text(json.dumps([entry | {"expires": "2020-01-01 00:00:00 +0000"}]))
    assert refusal(evening, "A") is None


def test_an_address_ban_holds_for_any_name_but_an_admins(evening):
    evening._person(evening["A"]).address = "2001:db8::7"
    evening._person(evening["B"]).address = evening._person(evening["Boss"]).address = "192.0.2.9"
    assert "your own" in evening.types("Mod", "ban-ip Help")
    assert "has permissions that you lack" in evening.types("Mod", "ban-ip B")
    assert "neither online nor" in evening.types("Mod", "ban-ip 1.2.3")
    evening.types("Mod", "ban-ip A cheats")
    assert evening["A"] is None and "cheats" in refusal(evening, "Other", "2001:db8::99")
    assert refusal(evening, "Boss", "2001:db8::7") is refusal(evening, "A") is None
    [entry] = json.loads((evening.folder / "data/banned-ips.json").read_text())
    assert (entry["ip"], entry["source"], entry["expires"]) == ("2001:db8::7", "Mod", "forever")
    evening.command("pardon-ip 2001:db8::7")
    assert refusal(evening, "A", "2001:db8::7") is None


def test_vanillas_commands(evening):
    arena = evening.start()
    evening["A"].give("stick", "bow")
    for line in (
        "effect give @a speed 10 1",
        "clear A stick",
        "title A title &cHi",
        "time set night",
    ):
        evening.command(line)
    evening.command("setblock 3 70 3 oak_stairs[facing=east]")
    evening.command("effect clear B")
    assert [evening.body(name).effect_level("speed") for name in "AB"] == [2, 0]
    assert ([each.item for each in evening["A"].items], evening.titles_of(evening["A"])[-1]) == (
        ["bow"],
        "Hi",
    )
    assert (arena.stage.level.time_of_day, arena.world.block(BlockPos(3, 70, 3))) == (
        13000,
        "oak_stairs",
    )
    for line in ("effect give A sped", "setblock 0 70 0 stne", "clear A stik"):
        assert "did you mean" in evening.command(line)[0]
    assert evening.command("setblock 99999 70 0 stone") == ["That is off the map."]


def test_the_log_tells_which_staff_commands_were_refused(evening, caplog):
    caplog.set_level("INFO")
    evening.types("Mod", "mute Boss"), evening.types("Mod", "stop"), evening.types("A", "stop")
    assert [each.getMessage() for each in caplog.records if each.name == staff_log.name] == [
        "Mod ran /mute Boss",
        "Mod's /mute was refused",
        "Mod may not run /stop",
    ]


def test_staff_hear_that_a_round_with_bots_does_not_count():
    evening = Evening("A B")
    evening.command("op A"), evening.command("hg bots 1")
    assert "no prizes or tournament points" in evening.types("A", "hg start")
    evening.skip(1)
    evening.command("hg bots 0")
    assert "prizes count" not in evening.types("A", "hg end")
    evening.skip(2)
    assert "Bots are playing" not in evening.types("A", "hg start")
    evening.skip(1)
    assert "prizes count" in evening.types("A", "hg end")


def test_a_group_is_refused_in_plain_words_when_there_are_none():
    evening = Evening("A B")
    evening.command("op A")
    assert "There is no referee" in evening.types("A", "hg group add B referee")
