"""A server to stand behind the proxy: tests/clients/backend, or a real jar."""

import os
import secrets
import socket
import subprocess
import time
from contextlib import closing

from hungergames.rcon.client import Rcon, RconError
from tests.e2e.harness.bots import PATIENCE
from tests.e2e.harness.server import POLL_SECONDS

JAR_START_SECONDS = 170


class Backend:
    """In `run` and `until`, `bot` is the back end. Options are those of its server.js."""

    password = "rcon-pass"

    def __init__(self, host, version, **options):
        self.version = version
        self._backend = host.connect("backend", "the back end", version, 0, **options)
        self.run, self.until = self._backend.run, self._backend.until
        self.port, self.rcon_port = self.run("bot.start()")

    def settings(self, **more):
        """For `server.start(server=...)`."""
        ports = {"port": self.port, "rcon_port": self.rcon_port}
        return {"backend": {**ports, "rcon_password": self.password, "center": [0, 64, 0], **more}}

    def command(self, line):
        return self.run("bot.command(line)", line=line)

    def saved_data(self, name):
        return self.run("bot.player(name).data", name=name)


class Jar(Backend):
    """A new world of stone under y = 64. Only `make test-jar` starts one, after asking."""

    def __init__(self, folder, version):
        assert os.environ.get("HG_TEST_EULA") == "accepted", "run `make test-jar`"
        self.version, self.password = version, secrets.token_hex()
        self.port, self.rcon_port = _free_ports()
        properties = {
            "server-ip": "127.0.0.1",
            "server-port": self.port,
            "enable-rcon": "true",
            "rcon.port": self.rcon_port,
            "rcon.password": self.password,
            "online-mode": "false",
            "white-list": "false",
            "spawn-protection": 0,
            "difficulty": "peaceful",
            "view-distance": 4,
            "generate-structures": "false",
            "level-type": "minecraft:flat",
            "generator-settings": '{"biome":"plains","layers":[{"block":"stone","height":128}]}',
        }
        folder.mkdir()
        (folder / "eula.txt").write_text("eula=true\n")
        lines = (f"{key}={value}\n" for key, value in properties.items())
        (folder / "server.properties").write_text("".join(lines))
        command = ["java", "-jar", os.environ["HG_TEST_JAR"], "nogui"]
        self._process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, text=True)

    def wait_until_ready(self):
        deadline = time.monotonic() + JAR_START_SECONDS
        while True:
            try:
                return self.command("list")
            except RconError:
                assert self._process.poll() is None, "the jar has exited"
                assert time.monotonic() < deadline, "the jar does not answer over RCON"
                time.sleep(10 * POLL_SECONDS)

    def command(self, line):
        with closing(Rcon("127.0.0.1", self.rcon_port, self.password)) as rcon:
            return rcon.run(line)

    def stop(self):
        try:
            self._process.communicate("stop\n", timeout=PATIENCE)
        finally:
            self._process.kill()


def _free_ports():
    with socket.socket() as one, socket.socket() as other:
        one.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.1", 0))
        return one.getsockname()[1], other.getsockname()[1]
