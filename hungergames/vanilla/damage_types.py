"""What vanilla says of each kind of damage. An unknown type is a KeyError."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from hungergames.vanilla import table


def damage_type_names() -> Collection[str]:
    """Those that every version has."""
    return table.names("damage_types")


def damage_tags(damage_type: str) -> frozenset[str]:
    """Such as `bypasses_armor`, `is_fire` and `no_knockback`."""
    return _damage_types()[damage_type].tags


def exhaustion(damage_type: str) -> float:
    return _damage_types()[damage_type].exhaustion


class _DamageType(NamedTuple):
    exhaustion: float
    tags: frozenset[str]


@cache
def _damage_types() -> Mapping[str, _DamageType]:
    return {
        name: _DamageType(exhaustion, table.tags_of("damage_type", name))
        for name, exhaustion in table.load("damage_exhaustion").items()
    }
