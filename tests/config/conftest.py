from textwrap import dedent

import pytest

from hungergames.config.settings import ConfigError
from hungergames.plugins.loading import load


@pytest.fixture(autouse=True)
def no_secrets_in_the_environment(monkeypatch):
    monkeypatch.delenv("HG_DATABASE_URL", raising=False)
    monkeypatch.delenv("HG_DISCORD_WEBHOOK", raising=False)
    monkeypatch.delenv("HG_RCON_PASSWORD", raising=False)


@pytest.fixture
def loaded(tmp_path):
    """`loaded(game="...")` writes game.yml and loads the folder."""

    def write_and_load(**files):
        for name, content in files.items():
            data = content if isinstance(content, bytes) else dedent(content).encode()
            (tmp_path / f"{name}.yml").write_bytes(data)
        return load(tmp_path)

    return write_and_load


@pytest.fixture
def problems(loaded):
    def refused(**files):
        with pytest.raises(ConfigError) as caught:
            loaded(**files)
        return caught.value.problems

    return refused


@pytest.fixture
def problem(problems):
    def only(**files):
        [line] = problems(**files)
        return line

    return only
