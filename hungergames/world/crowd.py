"""Where the active players stand on one tick, so that nothing has to ask every one of them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Protocol, TypeVar

from hungergames.core.geometry import Box, Vec3

Cell = tuple[int, int]

MARGIN = 1.25  # a player's reach for an item, and half an arrow


class Standing(Protocol):
    @property
    def box(self) -> Box: ...

    @property
    def is_active(self) -> bool: ...


PlayerT = TypeVar("PlayerT", bound=Standing)


class Crowd(dict[Cell, list[tuple[PlayerT, Box]]]):
    """Those within the margin of each cell, with their boxes. Some may have died since."""

    def __init__(self, players: Iterable[PlayerT]) -> None:
        for player in players:
            entry = player, player.box
            for cell in _cells(entry[1], MARGIN):
                if cell in self:
                    self[cell].append(entry)
                else:
                    self[cell] = [entry]

    def at(self, cell: Cell) -> Sequence[tuple[PlayerT, Box]]:
        return self.get(cell, ())

    def touching(self, area: Box) -> list[PlayerT]:
        found = {
            player: None
            for cell in _cells(area)
            for player, box in self.get(cell, ())
            if area.overlaps(box)
        }
        return [player for player in found if player.is_active]


def cell_of(position: Vec3) -> Cell:
    return math.floor(position.x) >> 2, math.floor(position.z) >> 2


def _cells(box: Box, margin: float = 0.0) -> Iterable[Cell]:
    x0, _, z0, x1, _, z1 = box
    return _between((x0 - margin) // 4, (x1 + margin) // 4, (z0 - margin) // 4, (z1 + margin) // 4)


@lru_cache(4096)
def _between(west: float, east: float, north: float, south: float) -> Iterable[Cell]:
    return tuple(product(range(int(west), int(east) + 1), range(int(north), int(south) + 1)))
