"""first_release/ and second_release/ hold the lists as releases 0.1.0 and 0.2.0 wrote them.

Users have such files, so never change these.
"""

import json
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID, uuid4

import pytest
from typer.testing import CliRunner

from hungergames.cli.main import app
from hungergames.commands import list_files, player_lists
from hungergames.commands.list_files import ListError
from hungergames.commands.player_lists import Lists
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.text import Refused

SAMPLES = Path(__file__).with_name("first_release")


def account(number, name="Renamed"):
    return Profile(UUID(f"0123abcd-0000-4000-8000-{number:012}"), name)


def someone(name):
    return Profile(uuid4(), name)


def opened(folder, verifies_accounts=True, **files):
    for name, content in files.items():
        save(folder / f"{name.replace('_', '-')}.json", content)
    lists = Lists(folder, verifies_accounts)
    lists.open()
    return lists


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())


def stored(path):
    return json.loads(path.read_bytes())


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_holds_the_samples(lists):
    assert account(1) in lists.operators and someone("deputy") in lists.operators
    assert someone("Host") not in lists.operators
    assert lists.bans.entry_for(account(2)).reason == "griefing, ¡otra vez!"
    assert sorted(lists.bans.names()) == ["Eve", "Mallory"]
    assert account(3) in lists.mutes
    assert account(4) in lists.whitelist and someone("Bob") in lists.whitelist
    assert lists.whitelist.is_on


def test_the_first_releases_lists_become_vanillas_once(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    assert_holds_the_samples(opened(tmp_path))
    after = files_in(tmp_path)
    assert {name: after[f"{name}.old"] for name in files_in(SAMPLES)} == files_in(SAMPLES)
    assert after["server.properties"] == b"white-list=true\n"
    assert stored(tmp_path / "whitelist.json") == [
        {"uuid": str(account(4).uuid), "name": "Alice"},
        {"name": "bob"},
    ]
    assert [each["level"] for each in stored(tmp_path / "ops.json")] == [4, 4]
    ban = stored(tmp_path / "banned-players.json")[0]
    assert ban.keys() == {"uuid", "name", "created", "source", "expires", "reason"}
    assert datetime.strptime(ban["created"], "%Y-%m-%d %H:%M:%S %z")

    lists = opened(tmp_path)
    assert_holds_the_samples(lists)
    assert files_in(tmp_path) == after
    lists.bans.remove("Eve")
    lists.whitelist.switch(False)
    lists = opened(tmp_path)
    assert (list(lists.bans.names()), lists.whitelist.is_on) == (["Mallory"], False)


def test_the_second_releases_lists_open_whole(tmp_path):
    shutil.copytree(SAMPLES.with_name("second_release"), tmp_path, dirs_exist_ok=True)
    lists = opened(tmp_path, verifies_accounts=False)
    a, b, c = (Profile(offline_uuid(name), name) for name in "ABC")
    assert a in lists.operators and b in lists.whitelist and c in lists.mutes
    assert lists.whitelist.is_on and lists.addresses.entry_at("192.0.2.7").reason == "bots"
    assert lists.bans.entry_for(someone("Mallory")).reason == "griefing, ¡otra vez!"
    bans = tmp_path / "banned-players.json"
    _, timed = list_files.parse(bans, bans.read_bytes()).entries
    assert timed.expires.astimezone(UTC).date().isoformat() == "2027-01-07"


@pytest.mark.parametrize("writes", range(9))
def test_a_conversion_may_fail_at_any_write(tmp_path, monkeypatch, writes):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    left, write = iter(range(writes)), player_lists.replace_content

    def write_while_there_is_room(path, content):
        if next(left, None) is None:
            raise OSError("No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(player_lists, "replace_content", write_while_there_is_room)
        assert_holds_the_samples(opened(tmp_path))
    assert_holds_the_samples(opened(tmp_path))
    assert len(files_in(tmp_path)) == 9


def test_old_lists_join_vanilla_files_that_are_there_already(tmp_path):
    shutil.copy(SAMPLES / "bans.json", tmp_path)
    lists = opened(tmp_path, banned_players=[{"name": "Trudy"}, {"name": "eve"}])
    assert list(lists.bans.names()) == ["Trudy", "eve", "Mallory"]


@pytest.mark.parametrize("switch", ["is_on", "enabled"])
def test_an_old_whitelist_keeps_its_switch(tmp_path, switch):
    assert opened(tmp_path, whitelist={switch: True, "players": []}).whitelist.is_on
    assert opened(tmp_path).whitelist.is_on


def test_vanillas_files_count_as_on_vanilla_and_are_left_as_they_are(tmp_path):
    def entry(number, **more):
        return {"uuid": str(account(number).uuid), "name": f"P{number}", **more}

    ends = ["forever", "2999-01-01 00:00:00 +0100", "2001-01-01 00:00:00 +0000"]
    save(tmp_path / "banned-players.json", [entry(n, expires=end) for n, end in enumerate(ends)])
    save(tmp_path / "ops.json", [entry(n, level=n) for n in range(1, 5)])
    save(tmp_path / "whitelist.json", [entry(1), {"uuid": account(2).uuid.hex}])
    save(tmp_path / "banned-ips.json", [{"ip": "192.0.2.1"}])
    before = files_in(tmp_path)
    lists = opened(tmp_path)
    assert [account(n) in lists.bans for n in range(3)] == [True, True, False]
    assert [account(n) in lists.operators for n in range(1, 5)] == [False, False, True, True]
    assert account(1) in lists.whitelist and account(2) in lists.whitelist
    assert lists.addresses.entry_at("192.0.2.1") and not lists.addresses.entry_at("192.0.2.2")
    assert files_in(tmp_path) == before
    for warning in ("'P2' has level 2", "the whitelist is off"):
        assert warning in " ".join(lists.warnings())
    lists.operators.add("P2")
    lists.bans.add("P2")
    assert account(2) in lists.operators and account(2) in lists.bans


@pytest.mark.parametrize(
    "content",
    [
        [{"name": "Mallory "}],
        [{"name": "\tmallory\N{NO-BREAK SPACE}", "uuid": "", "reason": None}],
        ["Mallory"],
        {"players": [{"name": " Mallory"}]},
        [{"name": "Mallory", "uuid": str(offline_uuid("mallory")), "expires": "Forever"}],
        [{"name": "Mallory", "expires": "2999-01-01T00:00:00Z"}],
        '[{"name": "Mallory"}]\r\n'.encode("utf-8-sig"),
        '[{"name": "Mallory"}]'.encode("utf-16"),
    ],
)
def test_a_ban_counts_however_it_was_typed(tmp_path, content):
    assert someone("Mallory") in opened(tmp_path, banned_players=content).bans


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[\n{"name": "A"}\n{"name": "B"}]', "line 3"),
        (b'[{"name": "A", "name": "B"}]', '"name" stands twice'),
        (b'[{"name": "Jos\xe9"}]', "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        ([{"name": "A"}, {"username": "B"}], 'entry 2: it needs a "name"'),
        ([{"name": "A", "uuid": "none"}], "'none' is not a UUID"),
        ([{"name": "A", "expires": "tomorrow"}], '"expires" must be'),
        ([123], "double quotes"),
        ({"active": True, "players": []}, "'active'"),
        ({"enabled": "yes", "players": []}, "true or false"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_file_is_never_taken_for_empty_nor_written(tmp_path, content, cause):
    lists = opened(tmp_path, whitelist=["Alice"])
    save(tmp_path / "whitelist.json", content)
    before = files_in(tmp_path)
    [problem] = lists.reload()
    assert "whitelist.json is damaged" in problem and cause in problem
    assert someone("Alice") in lists.whitelist
    lists.bind_to_account(someone("Alice"))
    with pytest.raises(Refused, match="list_damaged"):
        lists.whitelist.add("Bob")
    with pytest.raises(ListError):
        opened(tmp_path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    "change",
    [
        lambda lists: lists.whitelist.add("Cy"),
        lambda lists: lists.whitelist.remove("Alice"),
        lambda lists: lists.whitelist.switch(True),
        lambda lists: lists.bind_to_account(someone("Alice")),
    ],
)
def test_no_change_loses_a_hand_edit(tmp_path, change):
    lists, path = opened(tmp_path, whitelist=["Alice", "Eve"]), tmp_path / "whitelist.json"
    pasted = {"name": "Bob ", "note": "¿invitó a Zoë?"}
    save(path, ["Alice", pasted])
    change(lists)
    assert pasted in stored(path)
    assert "Bob" in lists.whitelist.names() and "Eve" not in lists.whitelist.names()


def test_the_switch_is_one_line_of_server_properties(tmp_path):
    path = tmp_path / "server.properties"
    path.write_bytes(b"#white-list=false\r\nmotd=Caf\xe9\r\nwhite-list = TRUE \r\npvp=true")
    lists = opened(tmp_path)
    assert lists.whitelist.is_on
    lists.whitelist.switch(False)
    assert path.read_bytes() == b"#white-list=false\r\nmotd=Caf\xe9\r\nwhite-list=false\r\npvp=true"
    path.write_text("white-list=yes")
    assert "must be true or false" in lists.reload()[0]


@pytest.mark.skipif(os.name != "posix", reason="makes a symbolic link")
def test_a_link_to_another_servers_list_stays_a_link(tmp_path):
    save(tmp_path / "shared.json", [])
    (tmp_path / "whitelist.json").symlink_to(tmp_path / "shared.json")
    opened(tmp_path).whitelist.add("Alice")
    assert stored(tmp_path / "shared.json") == [{"name": "Alice"}]


@pytest.mark.parametrize("name", ["Alice", ".Bed_Rock"])
def test_an_entry_follows_the_account_and_not_the_name(tmp_path, name):
    lists, player = opened(tmp_path), someone(name)
    lists.operators.add(name.upper())
    assert not lists.warnings()
    lists.bind_to_account(player)
    lists.operators.add(name)
    operators = opened(tmp_path).operators
    assert Profile(player.uuid, "Renamed") in operators
    assert someone(name) not in operators


def test_without_accounts_names_decide_but_make_no_stranger_an_operator_later(tmp_path):
    host = Profile(offline_uuid("Host"), "Host")
    lists = opened(tmp_path, False, whitelist=[{"uuid": str(uuid4()), "name": "host"}])
    assert host in lists.whitelist
    lists.operators.add("Host", host)
    lists = opened(tmp_path)
    assert someone("Host") not in lists.operators
    assert "offline-mode UUID" in lists.warnings()[0]


def test_a_change_that_cannot_be_saved_is_not_made(tmp_path):
    bans = opened(tmp_path / "gone").bans
    with pytest.raises(Refused, match="not_saved"):
        bans.add("Mallory")
    assert list(bans.names()) == []


def test_check_reads_the_lists_and_changes_none(tmp_path):
    (tmp_path / "game.yml").write_text("maps: [flat]")
    data = shutil.copytree(SAMPLES, tmp_path / "data")
    arguments = ["check", "--config", str(tmp_path), "--data", str(data)]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert files_in(data) == files_in(SAMPLES)
    save(data / "ops.json", b"[{")
    save(data / "banned-players.json", ["Two Words"])
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 1
    assert "ops.json is damaged" in result.output
    assert "'Two Words' is not a player's name" in result.output
