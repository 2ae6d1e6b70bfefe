"""first_release/ is the config folder that release 0.1.0 wrote, which names nearly all its keys.

Its messages.yml has every text's key, with the placeholders that the text could use.
Users have such files, so never change these.
"""

from pathlib import Path

import yaml

from hungergames.core.text import Message
from hungergames.plugins.loading import load

SAMPLE = Path(__file__).with_name("first_release")


def test_it_loads_without_a_warning_and_its_texts_are_used():
    settings = load(SAMPLE)
    assert (settings.warnings, settings.loot.kits) == ((), {})
    assert len(settings.messages.overrides) == 356
    assert str(settings.messages.render(Message("round.won", name="Al"), "es")) == "x Al"


def test_every_key_of_its_settings_is_still_shown_by_check():
    shown = load(SAMPLE).public()
    for name in ("server", "game", "siege", "zombies", "knife"):
        written = yaml.safe_load((SAMPLE / f"{name}.yml").read_bytes())
        assert set(keys(written)) - set(keys(shown[name])) == set(), name


def keys(section):
    for key, value in section.items():
        yield key
        yield from (f"{key}.{each}" for each in keys(value if isinstance(value, dict) else {}))
