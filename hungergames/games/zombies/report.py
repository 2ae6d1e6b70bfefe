"""Turns a zombie event into results to keep."""

from uuid import UUID

from hungergames.config.game import PrizeSettings
from hungergames.core.results import Outcome, Standing
from hungergames.games.events import Placed
from hungergames.games.recorder import Recorder
from hungergames.games.stage import Venue
from hungergames.games.zombies.roster import Roster
from hungergames.games.zombies.stage import MODE


class Report:
    def __init__(self, venue: Venue, roster: Roster, arena: Placed, prizes: PrizeSettings) -> None:
        self._roster = roster
        self._size = arena.border_size
        self._recorder = Recorder(venue, MODE, lambda: prizes)
        self._recorder.started(arena, [roster.standing(each) for each in roster.members])

    def progressed(self, *players: UUID | None) -> None:
        roster = self._roster
        changed = [roster.standing(each) for each in players if each in roster.members]
        self._recorder.progressed(self._size, changed)

    def ended(self, outcome: Outcome, winner: str | None) -> list[Standing]:
        """Returns those who won."""
        standings = [self._roster.standing(each, winner) for each in self._roster.members]
        self._recorder.ended(outcome, self._size, standings)
        return [each for each in standings if each.won]
