"""What a map's page tells: where people die, and which chests nobody opens."""

import math
from collections import Counter
from dataclasses import dataclass

from hungergames.core.geometry import BlockPos
from hungergames.replays.library import Library
from hungergames.stats.reports import ArenaLayout, MapRounds, RoundSummary
from hungergames.web import arena_view

_CELLS_ACROSS = 32


@dataclass(frozen=True)
class Cell:
    x: float  # of its middle
    z: float
    deaths: int


@dataclass(frozen=True)
class Chest:
    x: int
    y: int
    z: int
    opened: int  # in so many
    rounds: int  # of those in which it stood there


@dataclass(frozen=True)
class MapReport:
    name: str
    round_count: int
    practice: bool
    has_changed: bool  # the terrain, between those rounds
    latest: RoundSummary
    arena: ArenaLayout
    cell_size: int
    cells: list[Cell]  # the deadliest first
    causes: dict[str, int]
    chests: list[Chest] | None  # the least opened first; None without replays


def report(played: MapRounds, replays: Library | None) -> MapReport:
    arena, latest = played.arena, played.latest
    size = math.ceil(arena_view.frame(arena, latest.mode).span / _CELLS_ACROSS)
    cells = Counter((x // size, z // size) for x, z, _ in played.deaths)
    return MapReport(
        name=latest.map,
        round_count=len(played.uids),
        practice=latest.practice,
        has_changed=played.picture_count > 1,
        latest=latest,
        arena=arena,
        cell_size=size,
        cells=[Cell((x + 0.5) * size, (z + 0.5) * size, n) for (x, z), n in cells.most_common()],
        causes=dict(Counter(cause for _, _, cause in played.deaths).most_common()),
        chests=_chests(played, replays) if replays else None,
    )


def _chests(played: MapRounds, replays: Library) -> list[Chest] | None:
    """Those that the newest replay has."""
    recorded = [each for each in map(replays.chests, played.uids) if each is not None]
    if not recorded:
        return None
    stood, opened = Counter[BlockPos](), Counter[BlockPos]()
    for chests in recorded:
        stood.update(chests.keys())
        opened.update(position for position, was_opened in chests.items() if was_opened)
    listed = (Chest(*position, opened[position], stood[position]) for position in recorded[0])
    return sorted(listed, key=lambda each: each.opened / each.rounds)
