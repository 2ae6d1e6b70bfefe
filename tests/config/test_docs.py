"""The reference keeps up with the settings."""

import re
from pathlib import Path

import pytest

from hungergames.config.settings import Backend, LootEntry, LootTable, PowerUp, PrizeServer
from hungergames.vanilla import playable

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return next(DOCS.rglob(f"{name}.md")).read_text(encoding="utf-8")


def quoted_in(name):
    return set(re.findall(r"`([\w.]+)`", page(name)))


def dotted_keys(mapping, prefix=""):
    for key, value in mapping.items():
        yield from (
            dotted_keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]
        )


def test_every_key_is_described(loaded):
    public = loaded().public()
    keys = {*dotted_keys(public["server"]), *dotted_keys(public["game"])}
    keys |= {f"prize_server.{key}" for key in PrizeServer.model_fields}
    keys |= {f"backend.{key}" for key in Backend.model_fields}
    assert keys - quoted_in("settings") == set()


def test_every_loot_key_and_all_that_works_is_described():
    fields = (model.model_fields.items() for model in (LootTable, LootEntry, PowerUp))
    keys = {field.alias or name for pairs in fields for name, field in pairs}
    assert (keys | playable.EFFECTS | playable.ENCHANTMENTS) - quoted_in("loot") == set()


@pytest.mark.parametrize(
    ("name", "files"), [("settings", ["game", "permissions", "messages"]), ("loot", ["loot"])]
)
def test_the_examples_load(loaded, name, files):
    examples = re.findall(r"```yaml\n(.*?)```", page(name), re.DOTALL)
    defaults = loaded().public()
    public = loaded(**dict(zip(files, examples, strict=True))).public()
    assert all(public[file] != defaults[file] for file in files)
