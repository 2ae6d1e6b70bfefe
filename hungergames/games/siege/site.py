"""The plain values that the siege's parts share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]  # a column of blocks, as x and z
Point = tuple[float, float]


@dataclass(frozen=True)
class Site:
    """Level ground, in squares round x = z = 0."""

    floor: int  # the height at which everyone stands
    reach: int  # of the field, on whose edge zombies set out
    plot_reach: int  # of the land where survivors go and players build
    obstacles: frozenset[Cell]  # houses and cover, which stop feet but not bullets
    cities: Mapping[str, Cell]  # where each one's road enters the field


class Construction(NamedTuple):
    """What has been built on a cell."""

    layers: int = 0
    is_weak: bool = False
    is_trap: bool = False
    is_full: bool = False
