"""Other people's programs, each on loopback and with its outside services switched off."""

import os
import re
import socket
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from mcstatus import JavaServer

from tests.e2e.harness.server import POLL_SECONDS
from tests.stats.services import free_port

HERE = Path(__file__).parent
PATIENCE = 120  # Via loads the ids of every version, and the others may be debug builds


def path_from(variable, what):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to {what}: see docs/development/testing.md")
    return Path(os.environ[variable]).resolve(strict=True)


class Program:
    """Fails the test on any line of output that matches `complaint`."""

    complaint: str

    def __init__(self, command, folder, **environment):
        self.output = []
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env={"PATH": os.environ["PATH"], "NO_COLOR": "1", **environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def tell(self, line):
        print(line, file=self._process.stdin, flush=True)

    def prints(self, pattern):
        """Waits for a line that matches."""
        __tracebackhide__ = True
        return self._wait(
            lambda: next(filter(None, map(re.compile(pattern).search, self.output)), None)
        )

    def listens(self, port):
        def answers():
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                return True

        self._wait(answers)

    def stop(self):
        self._process.kill()
        self._process.wait()
        self._process.stdin.close()
        self._reader.join()
        complaints = [line for line in self.output if re.search(self.complaint, line)]
        assert not complaints, f"{type(self).__name__} complained: {complaints[0]}"

    def _wait(self, attempt):
        __tracebackhide__ = True
        deadline = time.monotonic() + PATIENCE
        while not (found := attempt()):
            assert self._reader.is_alive(), f"{type(self).__name__} has exited"
            assert time.monotonic() < deadline, f"still waiting after {PATIENCE} s"
            time.sleep(POLL_SECONDS)
        return found

    def _read(self):
        with self._process.stdout as output:
            for line in output:
                self.output.append(line.rstrip())
                print(f"{type(self).__name__.lower()}:", line.rstrip())


class Via(Program):
    complaint = r"WARNING(?!.*(Java|hardware address|Increased world height))|SEVERE|Exception"

    def __init__(self, folder, server_port):
        jars = path_from("HG_TEST_VIA", "a folder with Via's jars")
        # Velocity's own ping, from which Via learns the server's version, has this protocol.
        server = JavaServer("127.0.0.1", server_port).status(version=-1).version.protocol
        self.port = free_port()
        arguments = map(str, (self.port, server_port, server))
        super().__init__(
            [
                "java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                jars / "*",
                HERE / "ViaRelay.java",
                *arguments,
            ],
            folder,
        )


class Gate(Program):
    complaint = r"ERROR|PANIC|panic|error decoding|did not read all"

    def __init__(self, folder, ports, mode, secret, sessions, online=False):
        """Players arrive on the first of `ports`, which are servers by their names."""
        gate = path_from("HG_TEST_GATE", "Gate's binary")
        self.port = free_port()
        config = {
            "bind": f"127.0.0.1:{self.port}",
            "onlineMode": online,
            "auth": {"sessionServerUrl": f"{sessions.url}/session/minecraft/hasJoined"},
            "forceKeyAuthentication": False,
            "servers": {name: f"127.0.0.1:{port}" for name, port in ports.items()},
            "try": list(ports)[:1],
            "forwarding": {"mode": mode, "velocitySecret": secret, "bungeeGuardSecret": secret},
            "quota": {"connections": {"enabled": False}, "logins": {"enabled": False}},
        }
        off = {"enabled": False}
        (folder / "config.yml").write_text(yaml.safe_dump({"config": config, "connect": off}))
        super().__init__([gate], folder)


class Azalea(Program):
    """The program in azalea/, which joins at once."""

    # The rest is about its own speed, its indexes, and settings that it sends too late.
    complaint = (
        r"panicked|ERROR(?!.*Tried to send a configuration packet)"
        r"|WARN azalea_(client::plugins|protocol|world|buf|inventory|chat)"
    )

    def __init__(self, folder, name, server_port):
        player = path_from("HG_TEST_AZALEA", "a build of tests/peers/azalea")
        super().__init__([player, name, str(server_port)], folder)


class Pumpkin(Program):
    complaint = "panicked"
    password = "rcon-pass"

    def __init__(self, folder):
        pumpkin = path_from("HG_TEST_PUMPKIN", "Pumpkin's binary")
        self.port, self.rcon_port = free_port(), free_port()
        config = (HERE / "pumpkin.toml").read_text()
        config = config.format(port=self.port, rcon_port=self.rcon_port, password=self.password)
        (folder / "pumpkin.toml").write_text(config)
        super().__init__([pumpkin], folder)
