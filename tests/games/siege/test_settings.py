from pathlib import Path

import pytest

from hungergames.api.testing import play
from hungergames.config.settings import ConfigError
from hungergames.games.siege import plugin
from hungergames.games.siege.settings import SiegeSettings
from hungergames.plugins.loading import load

DEFAULT = plugin.parts.source / "siege.yml"


def loaded(folder, text):
    (folder / "siege.yml").write_text(text, encoding="utf-8")
    return load(folder).settings_of("siege")


def test_the_default_file_holds_the_defaults_and_config_has_a_copy(tmp_path):
    assert loaded(tmp_path, DEFAULT.read_text(encoding="utf-8")) == SiegeSettings()
    assert (Path(__file__).parents[3] / "config" / "siege.yml").read_bytes() == DEFAULT.read_bytes()


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("horde: {first_after: 21s}", "horde.first_after: must be from 0 to 20 seconds"),
        ("firearms: {rifel: {reach: 9}}", "firearms.rifel: unknown key; did you mean 'rifle'?"),
        ("melee: {axe: {raech: 9}}", "melee.axe.raech: unknown key; did you mean 'reach'?"),
        ("melee: {axe: 3}", "melee.axe: expected keys under it, each as `key: value`"),
        ("prizes: {winner: [crown]}", "prizes.winner: a siege has no winner"),
    ],
)
def test_a_mistake_is_named(tmp_path, written, expected):
    with pytest.raises(ConfigError) as caught:
        loaded(tmp_path, written)
    assert list(caught.value.problems) == [f"siege.yml:1: {expected}"]


def test_its_texts_are_reworded_in_messages_yml_and_translated():
    messages = {
        "siege": {"starting": "Brace!", "sidebar": {"day": "Night {day}"}},
        "es": {"siege.starting": "¡Alerta!"},
    }
    round = play(plugin, ["Ann"], files={"messages.yml": messages})
    [ann], eva = round.players, round.join("Eva", "es_es")
    assert "Brace!" in round.chat_of(ann)
    assert round.sidebar_of(ann)[0] == round.sidebar_of(eva)[0] == "Night 1"
    assert "Supervivientes: 5" in round.sidebar_of(eva)
    round.command("siege end")
    round.command("siege start")
    assert "¡Alerta!" in round.chat_of(eva)
