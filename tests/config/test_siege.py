import pytest

from hungergames.config.folder import DEFAULTS
from hungergames.games.siege.settings import SiegeSettings
from tests.config.test_docs import dotted_keys, quoted_in


def test_the_default_file_holds_the_defaults(loaded):
    assert loaded(siege=(DEFAULTS / "siege.yml").read_bytes()).siege == SiegeSettings()


def test_every_key_is_described(loaded):
    rules = loaded().public()["siege"]
    weapons = rules.pop("firearms") | rules.pop("melee")
    assert {*dotted_keys(rules), *weapons, *weapons["pistol"]} - quoted_in("siege") == set()


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("horde: {first_after: 21s}", "horde.first_after: must be from 0 to 20 seconds"),
        ("firearms: {rifel: {reach: 9}}", "firearms.rifel: unknown key; did you mean 'rifle'?"),
        ("melee: {axe: {raech: 9}}", "melee.axe.raech: unknown key; did you mean 'reach'?"),
        ("melee: {axe: 3}", "melee.axe: expected keys under it, each as `key: value`"),
    ],
)
def test_a_mistake_is_named(problem, written, expected):
    assert problem(siege=written) == f"siege.yml:1: {expected}"
