"""Commands in a whole server, as players and the console type them."""

from concurrent.futures import Future
from dataclasses import replace
from uuid import uuid4

import pytest

from hungergames.core.players import Profile
from tests.app.kit import Rig


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path, team_size=2)
    rig.people = {name: rig.join(name) for name in ("Al", "Bo", "Cy", "Di")}
    return rig


def answer(rig, name, line):
    server, replies = rig.server, []
    sender = server.sessions[rig.people[name].player.uuid].sender if name else server.console
    server.run_command(replace(sender, reply=replies.append), line)
    return " ".join(str(server.render(each)) for each in replies)


def test_a_spectator_cannot_pass_a_note_as_a_teams_name(rig):
    rig.start_round()
    rig.run("hg remove Al")
    assert answer(rig, "Al", "hg team Cy_is_north") == "Teams are picked between rounds."
    assert not rig.server.hub.choices.teams.keys()
    rig.run("hg end")
    answer(rig, "Al", "hg team Reds")
    assert rig.server.hub.choices.teams.keys() == {"Reds"}


def test_the_muted_may_join_a_team_but_not_name_one_nor_pester_it(rig):
    rig.run("mute Al")
    assert answer(rig, "Al", "hg team Rude").startswith("You are muted")
    answer(rig, "Bo", "hg team Reds")
    for _ in range(3):
        answer(rig, "Al", "hg team reds")
    rig.tick()
    assert rig.server.hub.choices.teams.keys() == {"Reds"}
    assert rig.people["Bo"].heard.count(b"Bo, Al") == 1


def test_stats_take_every_name_that_completion_offers(rig, monkeypatch):
    nothing = Future()
    nothing.set_result(None)
    monkeypatch.setattr(rig.server.store, "totals", lambda name: nothing)
    rig.run("hg bots 1")
    rig.run("hg list")
    for command in ("hg stats", "op", "mute", "ban"):
        for name in rig.server.commands.complete(rig.server.console, f"{command} Bot")[1]:
            assert "not a player's name" not in answer(rig, None, f"{command} {name}")
    assert "is a practice bot" in answer(rig, "Al", "hg stats bot-alder")
    assert answer(rig, "Al", "hg stats") == "Al has not finished a round yet."
    assert answer(rig, None, "hg stats") == "Usage: /hg stats NAME"


def test_a_ban_follows_an_account_that_it_has_turned_away_through_a_rename(tmp_path):
    rig, account = Rig(tmp_path, server={"online_mode": True}), uuid4()
    rig.run("ban Mallory")
    for name in ("Mallory", "Angel"):
        assert "banned" in str(rig.server.refusal(Profile(account, name), "192.0.2.1"))
    assert rig.server.refusal(Profile(uuid4(), "Mallory"), "192.0.2.1") is None


def test_deop_says_where_an_admin_who_is_no_operator_has_it_from(rig, monkeypatch):
    assert answer(rig, None, "deop Al") == "Al is not an operator."
    monkeypatch.setattr(rig.server.hub.context, "has_permission", lambda *_: True)
    assert answer(rig, None, "deop Al").endswith("Al is still an admin through permissions.yml.")


def test_hand_edits_of_the_lists_count_at_a_reload_or_a_login(rig, tmp_path):
    def is_let_in(name):
        return rig.server.refusal(Profile(uuid4(), name), "192.0.2.1") is None

    data = tmp_path / "data"
    (data / "muted-players.json").write_text('["Al"]')
    rig.run("hg reload")
    assert answer(rig, "Al", "hg team Rude").startswith("You are muted")
    (data / "whitelist.json").write_text('["Eve"]')
    (data / "server.properties").write_text("white-list=true")
    assert is_let_in("Eve") and not is_let_in("Stranger")
    (data / "whitelist.json").write_text('["Eve" "Fay"]')
    for line in ("hg reload", "whitelist reload", "whitelist add Gus"):
        assert "whitelist.json is damaged" in answer(rig, None, line)
    assert is_let_in("Eve") and not is_let_in("Stranger")
