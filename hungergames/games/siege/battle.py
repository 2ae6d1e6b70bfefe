"""The fight itself, which runs without any player and knows nothing of how it is shown."""

import itertools
import math
from dataclasses import dataclass
from random import Random

import numpy as np

from hungergames.api import TICKS_PER_SECOND, to_ticks
from hungergames.games.siege.days import Days
from hungergames.games.siege.ground import Ground, Points, cell_at, middle
from hungergames.games.siege.horde import Horde
from hungergames.games.siege.settings import SiegeSettings
from hungergames.games.siege.site import Point, Site
from hungergames.games.siege.stock import SIDEARM, Stock
from hungergames.games.siege.survivors import POSTS, SETTLERS, Survivor

BITE_REACH = 1.0
RISING_TICKS = to_ticks(2)  # so that one bite does not run through a whole group at once


@dataclass(frozen=True)
class DayStarted:
    pass


@dataclass(frozen=True)
class DayEnded:
    trapped: int


@dataclass(frozen=True)
class Shot:
    survivor: Survivor
    target: Point


@dataclass(frozen=True)
class Struck:
    survivor: Survivor


@dataclass(frozen=True)
class WallHit:
    zombie: int


@dataclass(frozen=True)
class Bitten:
    survivor: Survivor
    zombie: int
    survivors_left: int


BattleEvent = DayStarted | DayEnded | Shot | Struck | WallHit | Bitten


class Battle:
    def __init__(self, site: Site, rules: SiegeSettings, random: Random) -> None:
        self.now = 0
        self.rules = rules
        self.ground = Ground(site, rules)
        self.stock = Stock(rules, random)
        self.days = Days(site, rules.horde, random)
        self.horde = Horde(
            self.ground, rules.zombies, np.random.default_rng(random.getrandbits(64))
        )
        self.ids = itertools.count()
        self.survivors = [
            Survivor(next(self.ids), name.title(), name, middle(post))
            for name, post in zip(SETTLERS[: rules.survivors.count], POSTS, strict=False)
        ]
        self.has_swordswoman = False
        self._hand_out_weapons()

    @property
    def is_break(self) -> bool:
        return self.now <= self.days.starts_at

    @property
    def zombies_left(self) -> int:
        return int(self.horde.is_free.sum()) + self.days.to_come

    @property
    def survivor_places(self) -> Points:
        return np.array([each.place for each in self.survivors]).reshape(-1, 2)

    def tick(self) -> list[BattleEvent]:
        """Needs a survivor."""
        events: list[BattleEvent] = [DayStarted()] if self.now == self.days.starts_at else []
        for survivor in self.survivors:
            survivor.walk(self.ground, self.rules.survivors.speed / TICKS_PER_SECOND)
        for place in self.days.arrivals(self.now, int(self.horde.is_free.sum())):
            self.horde.add(next(self.ids), place)
        if self.horde:
            events += map(
                WallHit, self.horde.advance(self.now, self.survivor_places, self.days.force)
            )
            events += self._defend()
            events += self._bite()
        if self.survivors and not self.zombies_left:
            events.append(self._end_day())
        self.now += 1
        return events

    def shoots(self, survivor: Survivor) -> bool:
        return survivor.firearm is not None and self.stock.bullets[survivor.firearm] > 0

    def call_swordswoman(self) -> Survivor:
        """She comes to the first survivor's side, which is as safe as anywhere."""
        taken = [cell_at(each.place) for each in self.survivors]
        near = self.ground.ways_to(taken[0], (), at_least=len(taken) + 1)
        post = next((cell for cell in near if cell not in taken), taken[0])
        her = Survivor(next(self.ids), "Michonne", "makena", middle(post), None, "katana", True)
        self.survivors.append(her)
        self.has_swordswoman = True
        self.days.grow(self.rules.horde.next_level)
        return her

    def _hand_out_weapons(self) -> None:
        """Melee weapons go first to those who got no firearm."""
        stock = self.stock
        for survivor in self.survivors:
            survivor.firearm = stock.next_firearm(None)
            stock.exchange(None, survivor.firearm)
        for survivor in reversed(self.survivors):
            survivor.melee = stock.next_melee(SIDEARM)
            stock.exchange(None, survivor.melee)

    def _defend(self) -> list[BattleEvent]:
        events: list[BattleEvent] = []
        distances = self.horde.distances(self.survivor_places)
        distances[:, ~self.horde.is_free] = math.inf
        killed = np.zeros(len(self.horde), np.bool_)
        for survivor, row in zip(self.survivors, distances, strict=True):
            nearest = int(row.argmin())
            x, z = self.horde.places[nearest].tolist()
            if attack := self._attack(survivor, (x, z), row.item(nearest)):
                survivor.face((x, z))
                killed[nearest], distances[:, nearest] = True, math.inf
                self.stock.loot()
                events.append(attack)
        if events:
            self.horde.remove(killed)
        return events

    def _attack(self, survivor: Survivor, target: Point, distance: float) -> BattleEvent | None:
        stock, now = self.stock, self.now
        if survivor.firearm and self.shoots(survivor) and survivor.loaded_at <= now:
            firearm = stock.firearms[survivor.firearm]
            if distance <= firearm.reach:
                stock.bullets[survivor.firearm] -= 1
                survivor.loaded_at = now + to_ticks(firearm.reload)
                return Shot(survivor, target)
        melee = stock.melee[survivor.melee]
        if survivor.rested_at <= now and distance <= melee.reach:
            survivor.rested_at = now + to_ticks(melee.reload)
            return Struck(survivor)
        return None

    def _bite(self) -> list[BattleEvent]:
        horde, now, events = self.horde, self.now, list[BattleEvent]()
        survivors = list(self.survivors)
        for victim, index in np.argwhere(horde.distances(self.survivor_places) <= BITE_REACH):
            survivor, (x, z) = survivors[victim], horde.places[index].tolist()
            if survivor not in self.survivors or horde.rows["busy_until"][index] > now:
                continue
            if not self.ground.separates((x, z), survivor.place):
                self.survivors.remove(survivor)
                events.append(Bitten(survivor, horde.attack(index, now), len(self.survivors)))
                horde.add(next(self.ids), survivor.place, now + RISING_TICKS)
        return events

    def _end_day(self) -> DayEnded:
        trapped = len(self.horde)
        for _ in range(trapped):
            self.stock.loot()
        self.horde.remove(~self.horde.is_free)
        self.ground.empty_traps()
        self.days.end(self.now)
        return DayEnded(trapped)
