"""The product as it is installed, with nothing of the checkout in reach."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from mcstatus import JavaServer

ROOT = Path(__file__).parents[2]


def test_a_wheel_carries_its_tables_defaults_and_migrations(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", tmp_path / "site", ROOT], check=True)
    environment = {key: value for key, value in os.environ.items() if not key.startswith("HG_")}
    options = {"cwd": tmp_path, "env": environment | {"PYTHONPATH": "site"}, "text": True}

    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], **options)

    write_defaults = "from hungergames.config import folder; import pathlib; "
    write_defaults += "folder.write_defaults(pathlib.Path('config')); print(folder.__file__)"
    assert Path(python("-c", write_defaults).strip()).is_relative_to(tmp_path)
    assert "generated" in python("-m", "hungergames", "check")
    installed = tmp_path / "site" / "hungergames"
    for file in ("py.typed", "plugins/template/plugin.py.txt", "games/siege/pages/round.html"):
        assert (installed / file).is_file()

    (tmp_path / "config" / "server.yml").write_text("{host: 127.0.0.1, port: 0, web: {port: 0}}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-m", "hungergames", "serve"], **options, **pipes
    ) as server:
        try:
            listening = next(line for line in server.stdout if "Listening on" in line)
            address = listening.partition("Listening on ")[2].split()[0]
            assert JavaServer.lookup(address).status().players.max == 100
            print("hg top", file=server.stdin, flush=True)
            assert any("Nobody has finished" in line for line in server.stdout)
        finally:
            server.communicate("stop\n")
    with closing(sqlite3.connect(tmp_path / "data" / "hungergames.db")) as database:
        assert database.execute("SELECT * FROM leaderboard").fetchall() == []
