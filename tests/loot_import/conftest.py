import json
from textwrap import dedent

import pytest
from typer.testing import CliRunner

from hungergames.cli.main import app
from hungergames.plugins.loading import load


class Imported:
    """The command's output, saved as Windows PowerShell's `>` saves it and loaded by the server."""

    def __init__(self, paths, config):
        result = CliRunner().invoke(
            app, ["loot", "import", *map(str, paths)], catch_exceptions=False
        )
        self.status, self.text, self.notes = result.exit_code, result.stdout, result.stderr
        if self.status == 0:
            assert self.text.isascii()
            config.mkdir(exist_ok=True)
            (config / "loot.yml").write_text(self.text, "utf-16", newline="\r\n")
            loot = load(config).loot
            self.tables, self.kits = loot.tables, loot.kits
            self.rolls, self.entries = self.tables["default"].rolls, self.tables["default"].items

    def shares(self, by=lambda entry: entry.item):
        total, shares = sum(entry.weight for entry in self.entries), {}
        for entry in self.entries:
            shares[by(entry)] = shares.get(by(entry), 0) + entry.weight / total
        return pytest.approx(shares, rel=2e-3)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content) if isinstance(content, dict) else content
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return path

    return write


@pytest.fixture
def imported(tmp_path):
    return lambda *paths: Imported(paths, tmp_path / "server-config")
