"""Pumpkin, a server in Rust, as the back end of proxy mode.

It lacks commands that a round needs, such as `execute if` as a test and `data modify storage`.
"""

import pytest
import yaml
from typer.testing import CliRunner

from hungergames.cli.main import app
from tests.e2e.harness.backend import Backend
from tests.peers.programs import Pumpkin

TERRAIN_SECONDS = 400  # it has no flat worlds, and a debug build is slow to generate


@pytest.fixture
def pumpkin(launch):
    pumpkin = launch(Pumpkin)
    pumpkin.listens(pumpkin.rcon_port)
    return pumpkin


def test_check_refuses_it_for_its_commands(pumpkin, tmp_path):
    ports = {"port": pumpkin.port, "rcon_port": pumpkin.rcon_port}
    settings = {"backend": {**ports, "center": [0, 64, 0], "rcon_password": pumpkin.password}}
    (tmp_path / "server.yml").write_text(yaml.safe_dump(settings))
    result = CliRunner().invoke(app, ["check", "--config", tmp_path, "--data", tmp_path])
    assert result.exit_code == 1
    [error] = [line for line in result.stderr.splitlines() if line.startswith("error")]
    assert "does not answer commands as vanilla or Paper does" in error


def test_its_world_chat_and_commands_are_relayed(server, bot_host, pumpkin):
    server.start(server=Backend(bot_host, "26.1").settings(port=pumpkin.port))
    alice = bot_host.connect("mineflayer", "Alice", "26.1", server.port)
    alice.run("""void bot._client.on('declare_commands', ({ nodes, rootIndex }) => {
        bot.roots = nodes[rootIndex].children.map(index => nodes[index].extraNodeData.name)
    })""")
    ground = "bot.blockAt(bot.entity.position.offset(0, -1, 0))?.boundingBox === 'block'"
    alice.until(f"bot.entity && {ground}", timeout=TERRAIN_SECONDS)
    assert {"help", "msg"} <= set(alice.until("bot.roots"))
    alice.say("/hg list")
    alice.hears("No round is running")
    alice.say("Hello, Pumpkin")
    pumpkin.prints("Hello, Pumpkin")
    alice.hears("Hello, Pumpkin")
    pumpkin.tell("kick Alice Closing time")
    assert "Closing time" in alice.disconnected()
