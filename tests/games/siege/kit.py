"""A battle on the settlement's ground, set up by hand."""

from random import Random

from hungergames.api import to_ticks
from hungergames.games.siege import orders
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.settings import SiegeSettings
from hungergames.games.siege.settlement import SITE
from hungergames.games.siege.survivors import Survivor

NEVER = 10**9


class Field(Battle):
    """Keywords are siege.yml's."""

    def __init__(self, seed=0, **rules):
        super().__init__(SITE, SiegeSettings.model_validate(rules), Random(seed))
        self.news = []

    def cleared(self):
        """Without anyone on it, and with no horde to come."""
        self.survivors.clear()
        self.days.starts_at = NEVER
        self.stock.materials = 1000
        return self

    def survivor(self, x=0.5, z=0.5, **gear):
        self.survivors.append(Survivor(next(self.ids), "Ann", "alex", (x, z), **gear))
        return self.survivors[-1]

    def bait(self, x=0.5, z=0.5):
        """A survivor who never strikes."""
        return self.survivor(x, z, rested_at=NEVER)

    def zombie(self, x, z=0.5, is_trapped=False):
        id = next(self.ids)
        self.horde.add(id, (x, z))
        self.horde.rows["is_trapped"][-1] = is_trapped
        return id

    @property
    def zombies(self):
        return dict(zip(self.horde.rows["id"].tolist(), self.horde.places.tolist(), strict=True))

    def wall(self, start, end):
        orders.wall(self, start, end).carry_out()

    def pen(self, reach=1):
        for side in (-reach, reach):
            self.wall((side, -reach), (side, reach))
            self.wall((1 - reach, side), (reach - 1, side))

    def trap(self, x, z):
        orders.trap(self, (x, z)).carry_out()

    def wait(self, seconds):
        for _ in range(to_ticks(seconds)):
            if self.survivors:
                self.news += [(self.now, item) for item in self.tick()]

    def until(self, condition, seconds=120):
        __tracebackhide__ = True
        for _ in range(to_ticks(seconds)):
            if condition():
                return
            self.wait(0.05)
        raise AssertionError(f"not so within {seconds} seconds")

    def times(self, kind):
        return [now for now, item in self.news if isinstance(item, kind)]
