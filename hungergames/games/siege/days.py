"""When each horde sets out, how large it is, and where from."""

import math
from collections.abc import Iterator
from random import Random

from hungergames.api import to_ticks
from hungergames.games.siege.settings import HordeSettings
from hungergames.games.siege.site import Point, Site

ROAD_SPREAD = 4.0


class Days:
    def __init__(self, site: Site, rules: HordeSettings, random: Random) -> None:
        self.survived = 0
        self.size = rules.size  # of today's horde, or in a break of the next
        self.city = random.choice(list(site.cities))
        self.starts_at = to_ticks(rules.first_after)
        self._site = site
        self._rules = rules
        self._random = random
        self._sent = 0

    @property
    def today(self) -> int:
        return self.survived + 1

    @property
    def to_come(self) -> int:
        return self.size - self._sent

    @property
    def force(self) -> int:
        """A horde too large for the field hits harder, or days would grow long but never hard."""
        return math.ceil(self.size / self._rules.at_once)

    def arrivals(self, now: int, walking: int) -> Iterator[Point]:
        """Those for whom the field has no room yet wait their turn."""
        progress = (now - self.starts_at + 1) / (to_ticks(self._rules.sets_out_over) + 1)
        due = min(math.ceil(self.size * progress), self.size) - self._sent
        for _ in range(min(due, self._rules.at_once - walking)):
            # Counted, not drawn by lot: even a small horde comes mostly from its city.
            strays = 1 - self._rules.from_city
            is_stray = math.floor((self._sent + 1) * strays) > math.floor(self._sent * strays)
            self._sent += 1
            yield self._elsewhere() if is_stray else self._on_the_road()

    def end(self, now: int) -> None:
        self.survived += 1
        self.grow(self._rules.growth)
        self.city = self._random.choice(list(self._site.cities))
        self.starts_at = now + 1 + to_ticks(self._rules.rest)
        self._sent = 0

    def grow(self, factor: float) -> None:
        self.size = max(round(self.size * factor), self.size + 1)

    def _on_the_road(self) -> Point:
        x, z = self._site.cities[self.city]
        return x + self._random.random(), z + self._random.uniform(-ROAD_SPREAD, ROAD_SPREAD)

    def _elsewhere(self) -> Point:
        reach = self._site.reach
        along = self._random.uniform(-reach, reach)
        return self._random.choice(((along, -reach), (along, reach), (reach, along)))
