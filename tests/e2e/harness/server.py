"""The real server process, started and talked to as an admin would."""

import os
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import yaml

from tests.e2e.harness.bots import MINEFLAYER_VERSIONS, PATIENCE, STRICT_VERSIONS
from tests.e2e.harness.forked import CAN_FORK, Forked

ROOT = Path(__file__).parents[3]
POLL_SECONDS = 0.02

DEFAULTS = {
    "server": {
        "host": "127.0.0.1",
        "port": 0,
        "online_mode": False,
        "trusted_addresses": ["127.0.0.1"],
        "view_distance": 3,
        "web": {"enabled": False, "host": "127.0.0.1", "port": 0},
    },
    "game": {"maps": ["flat"], "seed": 1, "countdown": 1, "results_time": 1, "rejoin_window": 0}
    | {"lobby_items": False},  # most tests give things out in the lobby
}


class Server:
    def __init__(self, folder, bots):
        self.config, self.data = folder / "config", folder / "data"
        self.log = []
        self.port = None
        self.environment = {"PYTHONUTF8": "1"}
        self.from_scratch = False  # for a test of how the interpreter starts or ends
        self._bots = bots
        self._files = dict(DEFAULTS)
        self._returned = set()
        self.process = None

    def start(self, **files):
        """Starts it, or starts it again on the same data. Keywords are as for `configure`."""
        __tracebackhide__ = True
        self.configure(**files)
        # A developer's own HG_DATABASE_URL must never receive a test's rounds.
        private = ("HG_", "AGONES_")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(private)}
        is_forked = CAN_FORK and not self.from_scratch and "PYTHONPATH" not in self.environment
        launch = Forked if is_forked else _from_scratch
        arguments = ["serve", "--config", self.config, "--data", self.data]
        self.process = launch(arguments, ROOT, inherited | self.environment)
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        self.port = int(self.logs(r"Listening on 127\.0\.0\.1:(\d+)")[1])
        return self

    def configure(self, **files):
        """Merges settings into the config files: `game={"countdown": 3}` goes to game.yml."""
        self._files = _merged(self._files, files)
        self.config.mkdir(exist_ok=True)
        for name, settings in self._files.items():
            text = yaml.safe_dump(settings, allow_unicode=True)
            (self.config / f"{name}.yml").write_text(text, encoding="utf-8")

    def bot(self, name, version=MINEFLAYER_VERSIONS[-1], *, lag=0):
        """A mineflayer bot that has spawned. `lag` is its mean round trip, in seconds."""
        __tracebackhide__ = True
        bot = self._bots.connect("mineflayer", name, version, self.port, lag)
        bot.until("bot.ready")
        return bot

    def strict(self, name, version=STRICT_VERSIONS[-1], *, wait=True, **options):
        """A strict client, past its loading screen unless `wait` is false."""
        __tracebackhide__ = True
        bot = self._bots.connect("strict", name, version, self.port, **options)
        if wait:
            bot.until("bot.ready")
        return bot

    def console(self, line):
        print(line, file=self.process.stdin, flush=True)

    def start_round(self, *bots):
        """Starts a round, and waits until these bots have been released."""
        __tracebackhide__ = True
        self.console("hg start")
        for bot in bots:
            bot.hears("Let the games begin")

    def teleport(self, bot, x, y, z):
        __tracebackhide__ = True
        self.console(f"tp {bot.name} {x} {y} {z}")
        bot.until("bot.entity.position.distanceTo(vec(place)) < 0.1", place=(x, y, z))

    def logs(self, pattern):
        """Waits for a log line that matches and that no earlier call has returned."""
        __tracebackhide__ = True

        def search():
            for index, line in enumerate(self.log):
                if index not in self._returned and (match := re.search(pattern, line)):
                    self._returned.add(index)
                    return match
            return None

        return self._wait(search, f"no log line matches {pattern!r}")

    def query(self, sql, *parameters):
        """The rows that the database holds now, as dicts."""
        uri = (self.data / "hungergames.db").as_uri() + "?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=PATIENCE)) as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(sql, parameters)]

    def stored(self, sql, *parameters, rows=1):
        """Waits until a query gives at least so many rows: they are written in the background."""
        __tracebackhide__ = True

        def fetch():
            try:
                found = self.query(sql, *parameters)
            except sqlite3.OperationalError as error:
                # The file and its tables are made in the background too.
                if not re.match("no such table|unable to open", str(error)):
                    raise
                return None
            return len(found) >= rows and found

        return self._wait(fetch, f"fewer than {rows} rows from {sql}")

    def stop(self):
        """Types `stop`, and fails unless the server ends cleanly and never logged a traceback."""
        __tracebackhide__ = True
        if self.process is None:
            return
        process, self.process = self.process, None
        try:
            if process.poll() is None:
                print("stop", file=process.stdin, flush=True)
            process.wait(PATIENCE)
        finally:
            process.kill()
            self._reader.join()
            process.stdin.close()
        assert not any("Traceback" in line for line in self.log), "the server logged a traceback"
        assert process.returncode == 0, f"the server exited with {process.returncode}"

    def kill(self):
        process, self.process = self.process, None
        process.kill()
        process.wait()
        process.stdin.close()
        self._reader.join()

    def _read_log(self):
        with self.process.stdout as output:
            for line in output:
                self.log.append(line.rstrip())
                print("server:", line.rstrip())  # pytest shows it when the test fails

    def _wait(self, attempt, complaint):
        __tracebackhide__ = True
        deadline = time.monotonic() + PATIENCE
        while True:
            running = self._reader.is_alive()
            if result := attempt():
                return result
            assert running, f"{complaint}, and the server has exited"
            assert time.monotonic() < deadline, f"{complaint} after {PATIENCE} s"
            time.sleep(POLL_SECONDS)


def _from_scratch(arguments, cwd, env):
    return subprocess.Popen(
        [sys.executable, "-m", "hungergames", *arguments],
        cwd=cwd,
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def _merged(base, changes):
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}
