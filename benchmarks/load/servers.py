"""A server as a process on loopback, kept to cores of its own. Linux only."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import yaml

from benchmarks import kit
from benchmarks.load.client import VIEW_DISTANCE
from benchmarks.load.phase import Ticks

ROOT = Path(__file__).parents[2]
CORES = sorted(os.sched_getaffinity(0))
PATIENCE = 60
STACK_TRACE = re.compile(r"Traceback|^\tat ", re.MULTILINE)  # Python's or Java's
# No more, or a developer's own HG_DATABASE_URL would receive these rounds.
INHERITED = "PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH"


@dataclass(frozen=True)
class Runtime:
    """What a server is run on."""

    cores: int = 1
    python: str = sys.executable  # of this one's minor version, as it is given this one's packages

    @property
    def server_cores(self):
        return CORES[: self.cores]

    @property
    def client_cores(self):
        """Those that are left, or else the server's last."""
        return CORES[self.cores :] or CORES[-1:]


class ServerProcess:
    """Its command must print `Listening on 127.0.0.1:PORT`."""

    center = 0.5, 0.5

    def __init__(self, runtime, **environment):
        self.runtime, self._environment = runtime, environment
        self._scratch = TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        self._log_file = self.folder / "log"

    def __enter__(self):
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        cores = ",".join(map(str, self.runtime.server_cores))
        command, began = self._command(), time.monotonic()
        with self._log_file.open("w") as log:
            self._process = subprocess.Popen(
                ["taskset", "--cpu-list", cores, *command],
                cwd=self.folder,
                env=inherited | self._environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                text=True,
            )
        while not (
            found := re.search(r"Listening on 127\.0\.0\.1:(\d+)", self._log_file.read_text())
        ):
            if self._process.poll() is not None or time.monotonic() > began + PATIENCE:
                self._process.kill()
                raise RuntimeError(f"The server did not start:\n{self._log_file.read_text()}")
            time.sleep(0.01)
        self.port, self.start_seconds = int(found[1]), time.monotonic() - began
        return self

    def __exit__(self, *_):
        with self._scratch, self._process:
            try:
                self._stop()
                self.log = log = self._log_file.read_text()
                assert not STACK_TRACE.search(log), f"{self.name} logged an error:\n{log}"
            finally:
                self._process.kill()

    def seconds_spent(self):
        """Of CPU by the process and by its main thread, and by that thread waiting for a core."""
        pid = self._process.pid
        return kit.cpu_seconds(pid), kit.cpu_seconds(pid, thread=pid), kit.queued_seconds(pid)

    def mebibytes(self):
        """Now, and the most so far."""
        return kit.mebibytes(self._process.pid), kit.mebibytes(self._process.pid, "VmHWM")

    def _stop(self):
        """Before it is killed."""


class HungerGames(ServerProcess):
    """Keywords are config files, as `game={"countdown": 3}` is game.yml."""

    name = "hungergames"

    def __init__(self, runtime, sessions=None, tree=ROOT, **files):
        packages = dict.fromkeys(map(sysconfig.get_path, ("purelib", "platlib")))
        path = os.pathsep.join([str(tree), *packages])
        super().__init__(runtime, PYTHONPATH=path, PYTHONUNBUFFERED="1")
        self._tree = tree
        write_settings(self.folder, sessions, **files)

    def console(self, line):
        print(line, file=self._process.stdin, flush=True)

    def add_ticks(self, phases):
        """They are known once the server has stopped."""
        for phase in phases:
            phase.ticks = self._ticks_in(phase)

    def _ticks_in(self, phase):
        ended, cpu, waited = self._ticks.T
        is_in = (ended >= phase.began) & (ended <= phase.ended)
        cpu, gaps = (np.diff(each, prepend=each[0]) for each in (cpu, ended))
        began, cpu_before, _, cpu_after = self._collections.T
        pauses = (cpu_after - cpu_before)[(began >= phase.began) & (began <= phase.ended)]
        seconds = cpu[is_in], (cpu + waited)[is_in], gaps[is_in], pauses
        return Ticks(*(1000 * each for each in seconds))

    def _command(self):
        timed = [self.runtime.python, "-P", Path(__file__).with_name("timed.py")]
        places = ["--config", self.folder, "--data", self.folder / "data"]
        return [*timed, self._tree, self.folder / "timings", "serve", *places]

    def _stop(self):
        self.console("stop")
        self._process.wait(PATIENCE)
        ticks, collections = json.loads((self.folder / "timings").read_text())
        self._ticks = np.reshape(ticks, (-1, 3))
        self._collections = np.reshape(collections, (-1, 4))


def write_settings(folder, sessions, **files):
    network = {
        "host": "127.0.0.1",
        "port": 0,
        "web": {"host": "127.0.0.1", "port": 0},
        "max_players": 1000,  # far more would leave no open files for those who are logging in
        "limits": {"exempt": ["127.0.0.1"]},
        "view_distance": VIEW_DISTANCE,
        "online_mode": sessions is not None,
    } | ({"session_server": sessions.url} if sessions else {})
    for name, settings in (files | {"server": network}).items():
        (folder / f"{name}.yml").write_text(yaml.safe_dump(settings))
