"""Tables that say something about many blocks in one entry."""

from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import TypeVar

from hungergames.vanilla.blocks import Block

T = TypeVar("T")


def by_block(entries: Mapping[str, T], otherwise: T) -> Callable[[Block], T]:
    """A key lists names, `*` patterns and `#tags`. The first entry that fits a block counts."""

    @cache
    def look_up(block: Block) -> T:
        fitting = (
            value
            for patterns, value in entries.items()
            if any(_fits(block, pattern) for pattern in patterns.split())
        )
        return next(fitting, otherwise)

    return look_up


def one_of(patterns: str) -> Callable[[Block], bool]:
    return by_block({patterns: True}, otherwise=False)


def _fits(block: Block, pattern: str) -> bool:
    if pattern[0] == "#":
        return pattern[1:] in block.tags
    return block.name == pattern if pattern.isidentifier() else fnmatchcase(block.name, pattern)
