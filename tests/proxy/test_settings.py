import pytest

from hungergames.app.reloading import LiveSettings
from hungergames.commands.command import Sender
from hungergames.config.settings import ConfigError
from hungergames.plugins.loading import load

BACKEND = "backend: {rcon_password: hunter2, velocity_secret: s3cret, %s}"
CENTER = "center: [0, 64, 0]"


def loaded(folder, keys=CENTER, game="", server=""):
    (folder / "server.yml").write_text(f"{server}\n{BACKEND % keys}")
    (folder / "game.yml").write_text(game)
    return load(folder)


def test_maps_are_ignored_and_leaving_eliminates(tmp_path):
    settings = loaded(tmp_path, f"{CENTER}, dimension: Minecraft:The_End", game="maps: [gone]")
    assert (settings.game.maps, settings.game.rejoin_window) == (("the_end",), 0)
    assert "hunter2" not in str(settings.public()) and "s3cret" not in str(settings.public())


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("", "backend.center: is missing; give the middle"),
        (f"{CENTER}, port: 25565", "backend.port: is our own port"),
        ("dimension: 'overworld run op Eve'", "backend.dimension"),
        ("center: [0, 64]", "three numbers"),
    ],
)
def test_mistakes_are_named(tmp_path, keys, problem):
    with pytest.raises(ConfigError, match=problem):
        loaded(tmp_path, keys)


def test_what_cannot_apply_is_warned_of(tmp_path):
    (tmp_path / "knife.yml").write_text("games: [hunger_games]")
    settings = loaded(
        tmp_path,
        f"{CENTER}, spawns: [[500, 64, 0]]",
        "{combat: classic, blocks: {place: [cobweb]}}",
    )
    assert len(settings.warnings) == 4


def test_a_reload_does_not_change_the_mode(tmp_path):
    live = LiveSettings(tmp_path, tmp_path, loaded(tmp_path), lambda: None)
    (tmp_path / "server.yml").write_text("")
    replies = []
    live.reload(Sender("Console", None, replies.append, bool))
    assert live().server.backend and live().game.rejoin_window == 0
    assert replies[-1].values == (("keys", "backend"),)
