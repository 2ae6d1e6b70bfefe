"""Where things go on the drawing of an arena.

That is a square of 1000 units around the centre: SVG loses precision at far-out coordinates.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from hungergames.core.results import HUNGER_GAMES
from hungergames.stats.reports import ArenaLayout, Placing, RoundReport

SIDE = 1000
_REACH = 480  # of what is drawn, from the middle
_WIDEST_MARKER = 56  # which can be read and tapped on a phone

Point = tuple[float, float]


@dataclass(frozen=True)
class Frame:
    center_x: float
    center_z: float
    scale: float  # units a block
    has_border: bool

    @property
    def span(self) -> float:
        """In blocks."""
        return SIDE / self.scale

    def x(self, x: float) -> float:
        return round((x - self.center_x) * self.scale, 1)

    def y(self, z: float) -> float:
        return round((z - self.center_z) * self.scale, 1)

    def spot(self, x: float, z: float) -> Point:
        """What lies outside goes on the edge."""
        return _within(self.x(x), _REACH), _within(self.y(z), _REACH)


@dataclass(frozen=True)
class Marker:
    number: int  # the placing or, where players share one, the order of the deaths
    player: Placing
    event: int | None  # its index in the timeline
    death: Point
    at: Point  # there, or nearby if another marker is in the way
    radius: float


def frame(arena: ArenaLayout, mode: str) -> Frame:
    picture = arena.picture
    # In another game, a border that never moves plays no part, and may be any size.
    if mode == HUNGER_GAMES or not picture or arena.last_border not in (None, arena.first_border):
        return Frame(arena.center_x, arena.center_z, 2 * _REACH / max(arena.first_border, 1), True)
    center = picture.west + picture.width / 2, picture.north + picture.depth / 2
    return Frame(*center, 2 * _REACH / max(picture.width, picture.depth, 1), False)


def markers(report: RoundReport) -> list[Marker]:
    """One for each player who stayed dead. No two overlap."""
    if report.arena is None:
        return []
    view = frame(report.arena, report.mode)
    order = {each.uuid: index for index, each in enumerate(report.timeline)}
    dead = [
        (player, view.spot(player.death_x, player.death_z))
        for player in sorted(report.players, key=lambda each: order.get(each.uuid, 0))
        if player.death_x is not None and player.death_z is not None
    ]
    # A marker blocks at most four points of this grid, so one is always free.
    count = max(math.ceil(2 * math.sqrt(len(dead))), SIDE // _WIDEST_MARKER)
    width = min(SIDE / count, _WIDEST_MARKER)
    steps = [(index - (count - 1) / 2) * width for index in range(count)]
    grid = list(product(steps, steps))
    xs, ys = np.array(grid).T
    is_free, placed = np.ones(len(grid), bool), list[Marker]()
    for number, (player, death) in zip(_numbers([each for each, _ in dead]), dead, strict=True):
        at = _within(death[0], steps[-1]), _within(death[1], steps[-1])
        if any(math.dist(at, other.at) < width for other in placed):
            distances = np.hypot(xs - death[0], ys - death[1])
            at = grid[np.where(is_free, distances, np.inf).argmin()]
        is_free &= np.hypot(xs - at[0], ys - at[1]) > 0.99 * width
        placed.append(
            Marker(number, player, order.get(player.uuid), death, at, round(0.45 * width, 1))
        )
    return placed


def by_event(placed: list[Marker]) -> dict[int | None, Marker]:
    return {each.event: each for each in placed}


def _numbers(dead: list[Placing]) -> list[int]:
    places = [each.placement for each in dead if each.placement]
    return places if len(set(places)) == len(dead) else [*range(1, len(dead) + 1)]


def _within(value: float, reach: float) -> float:
    return float(min(max(value, -reach), reach))
