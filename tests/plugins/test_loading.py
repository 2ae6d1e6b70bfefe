"""Finding plugins, and /hg reload."""

import codecs
import sys

import pytest

from hungergames.plugins.loading import load

GAME = """
    class Settings(GameOptions):
        countdown: Seconds = 0
        laps: int = option(3, low=1, high=9)
    plugin = Plugin("race", Settings)
    @plugin.game()
    async def race(arena, settings):
        while True:
            arena.announce(f"WORD {settings.laps}")
            await arena.ticks()
"""


def says(host):
    host.al.heard.clear()
    host.tick(2)
    return bytes(host.al.heard)


def test_a_reload_brings_new_code_and_settings_to_the_next_round(host):
    host.write("race.py", GAME.replace("WORD", "first"))
    assert "race" not in host.ask("game start nope")
    assert ["race" in host.ask("hg reload") for _ in range(2)] == [True, False]
    host.play("game start race")
    host.write("race.py", GAME.replace("WORD", "later"))  # of the same size, in the same second
    (host.folder / "race.yml").write_text("laps: 5")
    host.ask("hg reload")
    assert b"first" in says(host) and b"later" not in says(host)
    host.ask("hg end")
    host.play("game start race")
    assert b"later 5" in says(host)


def test_an_edit_to_a_module_of_a_package_is_reloaded(host):
    host.write("race/__init__.py", "    from .words import WORD" + GAME.replace("WORD", "{WORD}"))
    for word in ("first", "later"):
        host.write("race/words.py", f"WORD = {word!r}")
        host.ask("hg reload")
        host.play("game start race")
        assert word.encode() in says(host)
        host.ask("hg end")


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("def broken(:", "race.py, line 2: SyntaxError"),
        ("x = 1\n1 / 0", "race.py, line 3: ZeroDivisionError"),
        ("import no_such_library", "race.py, line 2: ModuleNotFoundError"),
        ("raise SystemExit", "race.py, line 2: SystemExit"),
        ("x = 1", "it declares no plugin"),
        ("plugin = Plugin('game')", "taken by the server itself"),
        ("plugin = Plugin('siege')", "taken by built in"),
        ("plugin = Plugin('race')\nplugin.text('a', 'Hi', es='{who}')", "the text race.a in es"),
        ("plugin = Plugin('race')\n@plugin.game()\ndef race(a, b): ...", "async def race(arena"),
        ("plugin = Plugin('race')\n@plugin.game\nasync def race(a, b): ...", "needs brackets"),
    ],
)
def test_a_broken_plugin_is_named_and_keeps_its_old_code(host, code, problem):
    host.write("race.py", GAME)
    host.ask("hg reload")
    host.write("race.py", code)
    for _ in range(2):
        reply = host.ask("hg reload")
        assert problem in reply and "its old code stays" in reply
    host.play("game start race")
    assert b"WORD 3" in says(host)


def test_a_plugin_that_never_loaded_costs_only_itself(host):
    """Though other files name its game, item and text."""
    host.write("race.py", "1 / 0")
    (host.folder / "race.yml").write_text("laps: 5")
    (host.folder / "messages.yml").write_text("race: {won: Hooray}")
    (host.folder / "loot.yml").write_text("kits: {default: {items: [{item: 'race:flag'}]}}")
    assert "it is not loaded" in host.ask("hg reload")
    assert host.server.settings().loot.kits
    host.start_round()
    assert host.al.player.public.items == []


def test_a_deleted_plugin_finishes_its_round(host):
    path = host.write("race.py", GAME)
    host.ask("hg reload")
    host.play("game start race")
    path.unlink()
    host.ask("hg reload")
    assert b"WORD 3" in says(host)
    host.ask("hg end")
    assert host.outcomes == [("race", "ended")]
    assert "race" in host.ask("game start race") and not host.server.hub.arenas


@pytest.mark.parametrize(
    ("text", "problem"),
    [("\nlaps: 12", "must be from 1 to 9"), ("\nlapz: 2", "did you mean 'laps'")],
)
def test_a_mistake_in_its_settings_is_named_with_its_line(host, text, problem):
    host.write("race.py", GAME)
    (host.folder / "race.yml").write_text(text)
    reply = host.ask("hg reload")
    assert problem in reply and "race.yml:2" in reply


def test_the_lobby_is_cleared_and_set_up_again_at_each_reload(host):
    code = """
        plugin = Plugin("sign")
        @plugin.lobby
        async def sign(lobby, settings):
            lobby.world.spawn_hologram(lobby.world.center, "Hello")
            lobby.show_bar("Hello")
    """
    path, lobby = host.write("sign.py", code), host.world.lobby
    for count in (1, 1, 0):
        if not count:
            path.unlink()
        host.ask("hg reload")
        host.tick()
        own = [each for each in lobby.entities.values() if each.owner.name == "sign"]
        assert (len(own), len(lobby.bars)) == (count, count)


def test_an_installed_package_is_found_by_its_entry_point(host, tmp_path, monkeypatch):
    site = tmp_path / "site"
    (info := site / "hg_race-1.2.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: hg-race\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text(
        "[hungergames.plugins]\nrace = hg_race\ngone = hg_gone\n"
    )
    host.write("race.py", GAME).rename(site / "hg_race.py")
    monkeypatch.syspath_prepend(site)
    try:
        assert "No module named 'hg_gone'" in host.ask("hg reload")
        assert "hg-race 1.2 (race)" in host.server.settings().sources
        host.play("game start race")
        assert b"WORD 3" in says(host)
    finally:
        sys.modules.pop("hg_race", None)


@pytest.mark.parametrize(
    "saved", [lambda text: codecs.BOM_UTF8 + text, lambda t: t.replace(b"\n", b"\r\n")]
)
def test_a_file_from_notepad_loads(host, saved):
    path = host.write("Race.PY", GAME.replace("WORD", "año"))
    path.write_bytes(saved(path.read_bytes()))
    host.ask("hg reload")
    host.play("game start race")
    assert "año".encode() in says(host)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("race.py.txt", "name it race.py"),
        ("Race.jar", "Python files"),
        ("race.yml", "beside game.yml"),
        ("race/main.py", "__init__.py"),
    ],
)
def test_a_file_that_was_meant_as_a_plugin_is_pointed_out(host, name, advice):
    host.write(name, GAME)
    assert advice in "".join(load(host.folder).warnings)
