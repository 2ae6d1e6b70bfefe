"""Kits, teams, votes and sitting out."""

from contextlib import closing
from dataclasses import replace
from queue import Queue

import pytest

from hungergames.app.server import Server
from hungergames.core.players import offline_uuid
from hungergames.hub import choices
from hungergames.web.discord import Webhook
from tests.hub.kit import Evening
from tests.stats.support import duel

GAME = {"maps": ["flat", "generated"], "team_size": 2}


def restarted(evening):
    evening.server.interrupt()
    data = evening.folder / "data"
    return Server(evening.server.settings(), evening.folder, data, None, None).hub.choices


def test_bare_commands_list_the_choices_as_links():
    evening = Evening("A B", **GAME)
    (folder := evening.folder / "data/maps/flat").mkdir(parents=True)
    (folder / "map.yml").write_text("display_name: The &cPlain")
    assert evening.types("B", "hg vote flat") == "You voted for The &cPlain. It has 1 so far."
    assert evening.types("A", "hg vote").endswith("[The &cPlain / flat: 1] [generated: 0]")
    assert evening.types("A", "hg kit").startswith("Click a kit to pick it: [archer] [")
    line = evening.server.render(evening._person(evening["A"]).notices[-1].message)
    assert [span.link for span in line.spans if "archer" in span.text] == ["/hg kit archer"]
    evening.types("B", "hg team Reds")
    assert evening.types("A", "hg team").endswith("[Reds 1/2]")


def test_discord_and_the_site_are_given_a_maps_display_name(monkeypatch):
    posts = []
    monkeypatch.setattr(Webhook, "_queue", lambda _, post: posts.append(post.text))
    evening = Evening("A B", **GAME)
    (folder := evening.folder / "data/maps/flat").mkdir(parents=True)
    (folder / "map.yml").write_text("display_name: The *Plain*")
    for result in duel():
        evening.server.webhook.record(result)
    assert r"Map: The \*Plain\* |" in posts[0]
    for name in ("gone", "../maps/flat", "a\0b"):
        assert evening.server.map_title(name) == name


def test_a_player_can_leave_a_team():
    evening = Evening("A B", **GAME)
    assert evening.types("A", "hg team LEAVE") == "You are not in a team."
    for name in "AB":
        evening.types(name, "hg team Reds")
    assert evening.types("A", "hg team leave") == "A has left team Reds."
    assert evening.hub.choices.teams == {"Reds": [offline_uuid("B")]}


def test_picks_survive_a_restart():
    evening = Evening("A B", **GAME)
    for line in ("hg kit archer", "hg team Reds", "hg vote generated", "hg leave"):
        evening.types("A", line)
    picked = restarted(evening).of(offline_uuid("A"))
    assert picked == choices.Picked(True, "generated", "archer", "Reds")


def test_a_crash_loses_no_pick_that_is_a_second_old():
    evening = Evening("A")
    evening.types("A", "hg kit archer")
    evening.skip(1)
    assert "archer" in (evening.folder / "data/saved/choices.json").read_text()


def test_one_who_sits_out_is_reminded_and_so_are_staff():
    evening = Evening("A B C")
    evening.types("A", "hg leave")
    evening.disconnect(evening["A"])
    evening.add("A")
    assert "You are set to watch rounds, not to play. [Play]" in evening.news("A")
    assert evening.command("hg start") == ["Sitting out by their own choice: A"]


@pytest.mark.parametrize("content", ["", "{", "[]", f'{{"{offline_uuid("A")}": {{"team": "§k"}}}}'])
def test_a_damaged_file_is_set_aside(content, caplog):
    evening = Evening()
    (folder := evening.folder / "data/saved").mkdir()
    (folder / "choices.json").write_text(content)
    assert restarted(evening).of(offline_uuid("A")) == choices.Picked()
    assert (folder / "choices.damaged").read_text() == content
    assert "choices.json cannot be used" in caplog.text


def test_staff_hear_of_a_file_that_cannot_be_written():
    evening = Evening("A")
    evening.command("op A")
    (evening.folder / "data/saved").touch()
    evening.types("A", "hg kit archer")
    evening.skip(1)
    assert "Could not write" in evening.chat_of(evening["A"])[-1]


def test_only_so_many_absent_players_are_remembered(monkeypatch):
    monkeypatch.setattr(choices, "PLAYERS_KEPT", 2)
    evening = Evening("A B C")
    for name in "ABC":
        evening.types(name, "hg kit archer")
        if name == "B":
            evening.disconnect(evening["B"])
    assert [evening.hub.choices.of(offline_uuid(n)).kit for n in "ABC"] == [
        "archer",
        None,
        "archer",
    ]


def test_a_map_may_set_its_own_limit_and_name():
    evening = Evening("A B C D", max_tributes=2)
    (folder := evening.folder / "data/maps/flat").mkdir(parents=True)
    (folder / "map.yml").write_text("{display_name: Plain, max_tributes: 3}")
    assert len(evening.start().players) == 3
    assert "A round is starting with 3 tributes on Plain." in evening.news("A")


def test_help_describes_every_command_in_both_languages():
    evening = Evening("A")
    server = evening.server
    for language in ("en", "es"):
        texts = server.settings().messages.texts(language)
        names = ["help." + "_".join(each.words) for each in server.commands._commands]
        assert [name for name in names if name not in texts] == []
    assert evening.types("A", "help kit") == "/hg kit [NAME] Picks what you start with"
    assert "hg start" not in evening.types("A", "help")


def test_stats_say_why_nothing_counts_yet():
    evening = Evening("A")
    server, replies = evening.server, Queue()
    server.hub.context.record = server.store.record
    server.store.start()
    with closing(server.store):
        evening.command("hg bots 1")
        evening.start()
        evening["A"].kill()
        evening.skip(0.1)
        server.run_command(replace(server.console, reply=replies.put), "hg stats a")
        answer = str(server.render(replies.get(timeout=30)))
    assert answer.startswith("A has played, but no round counts yet. Rounds with practice bots")
