"""Turns a siege into results to keep."""

from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from hungergames.config.siege import SiegePrizes
from hungergames.core.geometry import Vec3
from hungergames.core.players import Profile
from hungergames.core.results import Outcome, Standing
from hungergames.core.ticks import to_seconds
from hungergames.games.events import Placed
from hungergames.games.recorder import Recorder
from hungergames.games.siege.stage import Site
from hungergames.games.stage import Venue

MODE = "siege"


class Report:
    def __init__(self, venue: Venue, site: Site, prizes: SiegePrizes) -> None:
        self._recorder = Recorder(venue, MODE, lambda: prizes.without_winner)
        self._size = site.picture.width if site.picture else 2 * site.reach
        self._names: dict[UUID, str] = {}
        self._ticks = Counter[UUID]()
        center = Vec3(0.5, site.floor, 0.5)
        self._recorder.started(Placed(site.name, center, self._size, picture=site.picture), ())

    def entered(self, profile: Profile) -> None:
        if profile.uuid not in self._names:
            self._names[profile.uuid] = profile.name
            self._recorder.progressed(self._size, [self._standing(profile.uuid)])

    def count_tick(self, players: Iterable[UUID]) -> None:
        self._ticks.update(iter(players))

    def ended(self, outcome: Outcome, days: int) -> None:
        standings = [self._standing(each) for each in self._names]
        self._recorder.ended(outcome, self._size, standings, stats={"days": days})

    def _standing(self, player: UUID) -> Standing:
        return Standing(player, self._names[player], seconds_alive=to_seconds(self._ticks[player]))
