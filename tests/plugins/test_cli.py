import pytest
from typer.testing import CliRunner

from hungergames.cli.main import app


def run(folder, *words):
    return CliRunner().invoke(app, ["plugin", *words, "--config", str(folder)])


@pytest.mark.parametrize("name", ["My Game", "../up", "class", "siege", "game", "json", "test_x"])
def test_new_refuses_a_name_that_would_not_work(tmp_path, name):
    assert run(tmp_path, "new", name).exit_code != 0
    assert list(tmp_path.iterdir()) == []


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "race.yml").write_text("mine")
    assert "exists already" in run(tmp_path, "new", "race").output
    assert (tmp_path / "race.yml").read_text() == "mine"


def test_list_fails_for_a_broken_plugin(tmp_path):
    run(tmp_path, "new", "race")
    assert run(tmp_path, "list").exit_code == 0
    (tmp_path / "plugins" / "bad.py").write_text("\n1 / 0")
    listed = run(tmp_path, "list")
    assert listed.exit_code == 1 and "bad.py, line 2" in listed.output and "race" in listed.output
