"""Programs that tests need beside Python, and a throwaway MariaDB that they may mistreat."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pymysql
import pytest

PATIENCE = 30
PASSWORD = "s3cret-Pa55"
# For the tests' own connections, each of which would load all the system's certificates.
NO_TLS = {"ssl_disabled": True}


def program(*names):
    """Skips the test if none of them is installed; in CI, fails it."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return refuse(f"{names[0]} is not installed; .ci/install-services installs it")


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def until(condition):
    """Waits for it to be true, and returns its value."""
    __tracebackhide__ = True
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {PATIENCE} s"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class MariaDB:
    def __init__(self):
        self._server, install = program("mariadbd"), program("mariadb-install-db")
        self._folder = Path(tempfile.mkdtemp(prefix="mariadb"))  # a socket's path must be short
        self._options = ["--no-defaults", f"--datadir={self._folder / 'data'}"]
        # One that starts deletes the temporary files that it finds, even another's.
        self._options += [f"--tmpdir={self._folder}"]
        self._options += ["--innodb-log-file-size=16M"] + (["--user=root"] if is_root() else [])
        # Tests kill the process, never the machine, so nothing need reach the disk.
        self._options += ["--debug-no-sync", "--innodb-flush-log-at-trx-commit=2"]
        self._numbers = itertools.count()
        self._process = None
        self.port = free_port()
        subprocess.run(
            [install, *self._options, "--auth-root-authentication-method=normal", "--skip-test-db"],
            check=True,
            capture_output=True,
        )
        self.start()
        self.run(f"CREATE USER game@'127.0.0.1' IDENTIFIED BY '{PASSWORD}'")

    def new_database(self):
        """The URL of an empty database, in latin1 as on a server left at its defaults."""
        name = f"hg{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} CHARACTER SET latin1")
        self.run(f"GRANT ALL ON {name}.* TO game@'127.0.0.1'")
        return f"mariadb://game:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def run(self, sql):
        path = str(self._folder / "s")
        root = pymysql.connect(unix_socket=path, user="root", autocommit=True, **NO_TLS)
        with closing(root), root.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall()

    def start(self):
        options = [f"--socket={self._folder / 's'}", f"--log-error={self._folder / 'log'}"]
        options += ["--bind-address=127.0.0.1", f"--port={self.port}", "--skip-name-resolve"]
        options += ["--default-time-zone=+05:00"]  # so that a time that is not UTC shows
        self._process = subprocess.Popen(
            [self._server, *self._options, *options],
            stderr=subprocess.DEVNULL,
        )
        until(self._answers)

    def kill(self):
        self._process.kill()
        self._process.wait()

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def hung(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    @contextmanager
    def setting(self, name, value):
        self.run(f"SET GLOBAL {name} = {value}")
        try:
            yield
        finally:
            self.run(f"SET GLOBAL {name} = DEFAULT")

    def connections(self):
        rows = self.run("SELECT id FROM information_schema.processlist WHERE user = 'game'")
        return {row[0] for row in rows}

    def close(self):
        self.kill()
        shutil.rmtree(self._folder)

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()
        try:
            return self.run("SELECT 1")
        except pymysql.OperationalError:
            return False
