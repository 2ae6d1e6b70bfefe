"""Turns a round's progress into results to keep."""

from uuid import UUID

from hungergames.core.results import Outcome, Standing
from hungergames.games.events import Placed
from hungergames.games.hunger.roster import Roster, Side
from hungergames.games.recorder import Recorder
from hungergames.games.stage import Venue

MODE = "hunger_games"


class Report:
    def __init__(self, venue: Venue, roster: Roster) -> None:
        self._roster = roster
        self._recorder = Recorder(venue, MODE, lambda: venue.settings().game.prizes)
        self._reported: dict[UUID, object] = {}

    def started(self, arena: Placed) -> None:
        self._recorder.started(arena, self._news())

    def progressed(self, border_size: float) -> None:
        self._recorder.progressed(border_size, self._news())

    def ended(self, outcome: Outcome, winner: Side | None, border_size: float) -> list[Standing]:
        decided = outcome in (Outcome.WIN, Outcome.DRAW)
        standings = self._roster.standings(1 if decided else None, winner)
        uuid = winner if isinstance(winner, UUID) else None
        self._recorder.ended(outcome, border_size, standings, uuid)
        return standings

    def _news(self) -> list[Standing]:
        """The standings that have changed by more than the passing of time."""
        former, self._reported = self._reported, self._roster.progress()
        changed = [uuid for uuid, now in self._reported.items() if former.get(uuid) != now]
        return self._roster.standings(None, None, changed)
