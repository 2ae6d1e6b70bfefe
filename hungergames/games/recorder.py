"""Records one round of any game, each result together with the prizes that it earns."""

from collections.abc import Callable, Mapping, Sequence
from uuid import UUID, uuid4

from hungergames.config.game import PrizeSettings
from hungergames.core.results import (
    Outcome,
    Prize,
    PrizesAwarded,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    Standing,
)
from hungergames.games.events import Placed
from hungergames.games.stage import Venue


class Recorder:
    """Once a bot has played, it gives no more prizes."""

    def __init__(self, venue: Venue, mode: str, prizes: Callable[[], PrizeSettings]) -> None:
        self._venue = venue
        self._mode = mode
        self._prizes = prizes
        self._uid = uuid4()  # never from the venue's random source, which may be seeded
        self._map: str | None = None
        self._entered: dict[UUID, Standing] = {}
        self._awards: list[PrizesAwarded] = []

    def started(self, arena: Placed, standings: Sequence[Standing]) -> None:
        self._map = arena.map
        where = arena.map, arena.center, arena.border_size, arena.picture
        now, awards = self._venue.now(), self._enter(standings)
        self._venue.record(
            RoundStarted(self._uid, now, self._mode, *where, tuple(standings), awards)
        )

    def progressed(self, border_size: float, changed: Sequence[Standing]) -> None:
        now, awards = self._venue.now(), self._enter(changed)
        self._venue.record(RoundProgressed(self._uid, now, border_size, tuple(changed), awards))

    def ended(
        self,
        outcome: Outcome,
        border_size: float,
        standings: Sequence[Standing],
        winner: UUID | None = None,
        stats: Mapping[str, float] | None = None,
    ) -> None:
        prizes, winners = self._prizes(), [each for each in standings if each.won]
        self._award("winner", prizes.winner, prizes.winner_commands, winners)
        result = outcome, winner, border_size, tuple(standings), tuple(self._awards)
        about = self._mode, self._map, stats or {}
        self._venue.record(RoundEnded(self._uid, self._venue.now(), *result, *about))

    def _enter(self, standings: Sequence[Standing]) -> tuple[PrizesAwarded, ...]:
        prizes, new = self._prizes(), [each for each in standings if each.uuid not in self._entered]
        self._entered.update((each.uuid, each) for each in new)
        return self._award(
            "participation", prizes.participation, prizes.participation_commands, new
        )

    def _award(
        self,
        kind: str,
        permissions: tuple[str, ...],
        commands: tuple[str, ...],
        players: Sequence[Standing],
    ) -> tuple[PrizesAwarded, ...]:
        is_due = players and (permissions or commands)
        if not is_due or any(each.is_bot for each in self._entered.values()):
            return ()
        given = tuple(Prize(each.uuid, each.name, permissions, commands) for each in players)
        self._awards.append(PrizesAwarded(self._uid, self._venue.now(), kind, given))
        return (self._awards[-1],)
