"""`hungergames check` on a back end with one thing wrong at a time."""

import pytest
import yaml
from typer.testing import CliRunner

from hungergames.cli.main import app
from tests.e2e.harness.backend import Backend

GOOD = "server-ip=127.0.0.1\nspawn-protection=0\nbroadcast-rcon-to-ops=false\n"
EVERYWHERE = {"alsoOn": ["127.0.0.2"]}  # as seen from here, and still on loopback only


@pytest.fixture
def check(tmp_path, bot_host):
    def run(options, keys, properties=GOOD, world="null", version="26.4"):
        backend = Backend(bot_host, version, **options)
        backend.run(world)
        (tmp_path / "server.properties").write_text(properties)
        settings = backend.settings(properties=str(tmp_path / "server.properties"), **keys)
        settings["online_mode"] = "secureChat" not in options
        (tmp_path / "server.yml").write_text(yaml.safe_dump(settings))
        result = CliRunner().invoke(app, ["check", "--config", tmp_path, "--data", tmp_path])
        assert backend.run("bot.world.players.size + bot.world.state.forced.length") == 0
        return result.exit_code, result.stderr.splitlines()

    yield run
    bot_host.reset()


@pytest.mark.parametrize(
    ("options", "keys", "code", "words"),
    [
        ({"onlineMode": True}, {}, 1, "online-mode=false"),
        (EVERYWHERE, {}, 1, "server-ip=127.0.0.1, or anyone"),
        (EVERYWHERE | {"secret": "a"}, {"velocity_secret": "a"}, 0, "also hides RCON"),
        ({"whitelist": True}, {}, 0, "white-list=false"),
        ({"maxPlayers": 20}, {}, 0, "max-players is 20"),
        ({"password": "other"}, {}, 1, "password was refused"),
        ({"secret": "a"}, {}, 1, "backend.velocity_secret"),
        ({"secret": "a"}, {"velocity_secret": "b"}, 1, "proxies.velocity.secret"),
        ({}, {"velocity_secret": "b"}, 1, "proxies.velocity.enabled"),
        ({}, {"dimension": "moon"}, 1, "backend.dimension"),
        (
            {"secret": "a", "secureChat": True},
            {"velocity_secret": "a"},
            1,
            "enforce-secure-profile",
        ),
        ({}, {"center": [0, 200, 0]}, 0, "y = 200, and the ground there at y = 64"),
    ],
)
def test_a_wrong_setting_is_named(check, options, keys, code, words):
    exit_code, [line] = check(options, keys)
    assert exit_code == code
    assert words in line


def test_a_good_back_end_passes_and_a_default_file_does_not(check):
    assert check({}, {}) == (0, [])
    assert check({"oldest": {"name": "1.7.2-26.2", "protocol": 4}}, {}, version="26.2") == (0, [])
    said = " ".join(check({}, {}, properties="server-ip=\n")[1])
    assert all(key in said for key in ("spawn-protection=0", "broadcast-rcon-to-ops", "server-ip"))


@pytest.mark.parametrize(
    ("radius", "code", "words"), [(2, 0, "is over water"), (30, 1, "no safe ground")]
)
def test_water_at_the_centre_is_named(check, radius, code, words):
    flood = f"""for (let x = -{radius}; x <= {radius}; x++)
        for (let z = -{radius}; z <= {radius}; z++) bot.world.setBlock([x, 63, z], 'water')"""
    exit_code, lines = check({}, {}, world=flood)
    assert (exit_code, words in lines[-1]) == (code, True)
