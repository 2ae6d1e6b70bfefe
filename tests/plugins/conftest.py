from dataclasses import replace
from textwrap import dedent

import pytest

from hungergames.core.results import RoundEnded
from tests.app.kit import Rig

HEADER = "from hungergames.api import *\n"


class Host(Rig):
    """A server with two players, whose admin edits config/plugins/."""

    def __init__(self, folder, **game):
        super().__init__(folder, server={"trusted_addresses": ["192.0.2.1"]}, **game)
        self.folder, self.results = folder, []
        self.server.hub.context.record = self.results.append
        self.al, self.bo = self.join("Al"), self.join("Bo")

    def write(self, name, code):
        """Line 1 imports the API, so the code's first line is line 2."""
        path = self.folder / "plugins" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HEADER + dedent(code).lstrip("\n"), encoding="utf-8")
        return path

    def ask(self, line):
        replies = []
        self.server.run_command(replace(self.server.console, reply=replies.append), line)
        return "\n".join(str(self.server.render(each)) for each in replies)

    def play(self, line):
        assert self.ask(line) == ""
        arena = self.server.hub.arenas[-1]
        while arena.state in ("placing", "countdown"):
            self.tick()
        self.tick(2)
        return arena

    @property
    def outcomes(self):
        return [(each.mode, each.outcome) for each in self.results if isinstance(each, RoundEnded)]


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


@pytest.fixture
def two_arenas(tmp_path):
    return Host(tmp_path, max_arenas=2, max_tributes=2)
