"""The mobs that clients of every version draw properly without fields of their own."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from hungergames.vanilla import table

# Every client has these, so a mannequin can wear one without a download.
SKINS = ("steve", "alex", "ari", "efe", "kai", "makena", "noor", "sunny", "zuri")


class MobType(NamedTuple):
    width: float  # in blocks
    height: float
    health: float  # a player has 20


def mob_names() -> Collection[str]:
    """Includes `mannequin`, which looks like a player."""
    return _mobs().keys()


def mob(name: str) -> MobType:
    """An unknown name is a KeyError."""
    return _mobs()[name]


@cache
def _mobs() -> Mapping[str, MobType]:
    return {
        name: MobType(*(float(facts[field]) for field in MobType._fields))
        for name, facts in table.load("mobs").items()
    }
