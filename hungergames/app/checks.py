"""Tries the maps of game.yml with the game's own code, before anyone has to stand on them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from hungergames.config.maps import MAX_SIZE
from hungergames.config.settings import LootTable, Settings
from hungergames.core.geometry import BlockPos, Face, Location
from hungergames.core.text import plural
from hungergames.maps import library, spawns
from hungergames.maps.chests import Chest, whole_chests
from hungergames.maps.faults import faults
from hungergames.maps.footing import standing_position
from hungergames.maps.map import Map, MapError
from hungergames.maps.pedestals import plan_for, with_pedestals
from hungergames.maps.play_area import PlayArea
from hungergames.vanilla.blocks import by_id
from hungergames.world.blocks.states import conducts, is_chest

CROWDED = 2  # blocks between two players at the start
POSITIONS_SHOWN = 5


@dataclass(frozen=True)
class Spawns:
    players: int
    on_pedestals: bool
    pedestals: int  # in use
    closest: float  # the least distance between two players


@dataclass(frozen=True)
class MapReport:
    name: str
    border_size: float
    center: BlockPos
    center_is_safe: bool
    spawns: list[Spawns]  # for min_players, and for max_players or as many as fit
    chests: int  # inside the border; a double chest is one
    chests_outside: int
    chests_stocked: int  # these keep their saved contents, and get no loot before a refill
    tables: dict[str, int]  # the chests that each claims, once its refill has come


@dataclass
class Findings:
    maps: list[MapReport] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def check_maps(settings: Settings, data: Path) -> Findings:
    findings, game = Findings(), settings.game
    reachable: set[BlockPos] = set()
    for name in dict.fromkeys(game.maps):
        try:
            map = library.load(
                name, game.seed or 0, game.border.start_size, data, plan_for(0, game)
            )
        except MapError as error:
            findings.errors += (f"game.yml: maps: {each}" for each in error.problems)
            continue
        check = _MapCheck(map, settings, findings, data)
        findings.maps.append(check.report())
        reachable.update(half for chest in check.inside for half in chest.halves)
    if game.lobby:
        try:
            map = library.load(game.lobby, 0, game.border.start_size, data)
            if not (map.lobby or standing_position(map, map.center.floor)):
                raise MapError("its centre has no safe ground; set `lobby` in its map.yml")
        except MapError as error:
            findings.errors += (f"game.yml: lobby: {each}" for each in error.problems)
    if not findings.errors:  # a table may be meant for the map that failed
        findings.warnings += _unused_tables(settings, findings.maps, reachable)
    return findings


class _MapCheck:
    def __init__(self, map: Map, settings: Settings, findings: Findings, data: Path) -> None:
        self._map, self._settings, self._findings, self._data = map, settings, findings, data
        self._size = map.border_size or settings.game.border.start_size
        if map.name not in library.BUILT_IN:
            area = PlayArea(map, MAX_SIZE // 2)
            self._map = replace(map, floors=area.floors())
            for fault in faults(map, self._size, area):
                found = findings.errors if fault.spoils_a_round else findings.warnings
                found.append(f"map {map.name}: {fault.text}")
        self._limit = self._size / 2 - 1
        self._chests = whole_chests(map, map.chests)
        self.inside = [chest for chest in self._chests if self._is_inside(chest)]

    def report(self) -> MapReport:
        map, tables = self._map, self._settings.loot.tables
        center_is_safe = standing_position(map, map.center.floor) is not None
        if not center_is_safe:
            self._warn(
                f"nobody can stand at the centre, {list(map.center)}, where the border closes; "
                "move it with `center` in map.yml or /hg center"
            )
        if unknown := sorted(set(map.tiers.values()) - tables.keys()):
            self._warn(f"/hg tier gave chests tables that loot.yml lacks: {', '.join(unknown)}")
        if map.deathmatch and not standing_position(map, map.deathmatch.floor):
            self._warn(f"nobody can stand at the deathmatch's centre, {list(map.deathmatch)}")
        if not self.inside:
            self._warn("there are no chests inside the border")
        if shut := [chest.halves[0] for chest in self.inside if self._is_shut(chest)]:
            self._warn(f"a solid block keeps the lid shut on the chests at {_listed(shut)}")
        return MapReport(
            map.name,
            self._size,
            map.center,
            center_is_safe,
            self._spawns(),
            len(self.inside),
            len(self._chests) - len(self.inside),
            sum(self._is_stocked(chest) for chest in self.inside),
            {name: self._claims(table)[name] for name, table in tables.items()},
        )

    def _claims(self, table: LootTable) -> Counter[str]:
        loot, center, tiers = self._settings.loot, self._map.center.floor, self._map.tiers
        return Counter(
            loot.table_for(chest.halves, center, chest.container, table.from_refill, tiers=tiers)
            for chest in self.inside
            if table.from_refill or not self._is_stocked(chest)
        )

    def _spawns(self) -> list[Spawns]:
        least = self._settings.game.min_players
        most = max(least, self._settings.server.max_players)
        usable = len(spawns.usable_pedestals(self._map, self._limit))
        if unusable := len(self._map.pedestals) - usable:
            self._warn(
                f"{unusable} of {plural(len(self._map.pedestals), 'pedestal')} cannot be used: "
                "unsafe, repeated or outside the border"
            )
        if not self._circle(least):
            self._findings.errors.append(
                f"map {self._map.name}: there is no safe ground inside the border "
                f"for min_players ({least})"
            )
            return []
        if not self._circle(most):
            too_many = bisect_left(range(most), True, least, key=lambda n: not self._circle(n))
            self._warn(
                f"there is safe ground inside the border for {too_many - 1} players, "
                f"but max_players is {most}"
            )
            most = too_many - 1
        found = []
        for count in sorted({least, most}):
            map = self._map_for(count)
            used = min(count, usable if self._map.pedestals else len(map.pedestals))
            found.append(Spawns(count, used == count, used, _closest(self._circle(count, map))))
        if found[-1].closest < CROWDED:
            self._warn(f"{most} players would start under {CROWDED} blocks apart")
        return found

    def _map_for(self, count: int) -> Map:
        """A generated arena is made for the number of its tributes."""
        map, game = self._map, self._settings.game
        if map.name == "generated" and (plan := plan_for(count, game)) != plan_for(0, game):
            map = library.load(map.name, game.seed or 0, game.border.start_size, self._data, plan)
        return with_pedestals(map, count, game)

    def _circle(self, count: int, map: Map | None = None) -> list[Location]:
        radius = min(self._settings.game.spawn_radius, self._limit)
        try:
            return spawns.circle(map or self._map, count, radius, self._limit)
        except spawns.NoRoom:
            return []

    def _is_inside(self, chest: Chest) -> bool:
        center = self._map.center
        offsets = (max(abs(x - center.x), abs(z - center.z)) for x, _, z in chest.halves)
        return min(offsets) <= self._size / 2

    def _is_stocked(self, chest: Chest) -> bool:
        return all(half in self._map.contents for half in chest.halves)

    def _is_shut(self, chest: Chest) -> bool:
        state_at = self._map.state_at
        above = (by_id(state_at(*half.beside(Face.up))) for half in chest.halves)
        return is_chest(by_id(state_at(*chest.halves[0])).block) and any(map(conducts, above))

    def _warn(self, text: str) -> None:
        self._findings.warnings.append(f"map {self._map.name}: {text}")


def _unused_tables(
    settings: Settings, maps: list[MapReport], chests: set[BlockPos]
) -> Iterator[str]:
    for name, table in settings.loot.tables.items():
        if table.supply_drop or not table.has_conditions:
            continue
        if not any(report.tables[name] for report in maps):
            yield (
                f"loot.yml: tables.{name}: claims no chest on any map: "
                "none fits its conditions, or an earlier table takes them all"
            )
        if empty := [BlockPos(*each) for each in table.at if each not in chests]:
            yield f"loot.yml: tables.{name}.at: no chest inside the border at {_listed(empty)}"


def _closest(circle: list[Location]) -> float:
    places = np.array([place.position for place in circle])
    gaps = (np.linalg.norm(places[:i] - places[i], axis=1).min() for i in range(1, len(places)))
    return round(float(min(gaps)), 1)


def _listed(positions: list[BlockPos]) -> str:
    shown = ", ".join(str(list(position)) for position in positions[:POSITIONS_SHOWN])
    more = len(positions) - POSITIONS_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown
