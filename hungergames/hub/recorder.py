"""Records one round, each result together with the prizes that it earns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from hungergames.config.game import PrizeSettings
from hungergames.core.geometry import Vec3
from hungergames.core.results import (
    ArenaPicture,
    Outcome,
    Prize,
    PrizesAwarded,
    RoundEnded,
    RoundEvent,
    RoundProgressed,
    RoundStarted,
    RoundVoided,
    Standing,
)
from hungergames.hub.context import Context

Stats = Mapping[str, float]


class Recorder:
    """Once a bot has played, it gives no more prizes."""

    def __init__(
        self,
        context: Context,
        mode: str,
        map: str,
        prizes: Callable[[], PrizeSettings],
        clock: Callable[[], float],
        timeline: Sequence[RoundEvent],
    ) -> None:
        self.uid = uuid4()  # never from the room's random source, which may be seeded
        self.has_started = self.has_ended = False
        self.outcome: Outcome | None = None
        self._context = context
        self._clock = clock
        self._timeline = timeline
        self._event_count = 0  # of those recorded
        self._mode = mode
        self._map = map
        self._prizes = prizes
        self._entered: dict[UUID, Standing] = {}
        self._awards: list[PrizesAwarded] = []

    def started(
        self,
        center: Vec3,
        border_size: float,
        picture: ArenaPicture | None,
        standings: Sequence[Standing],
    ) -> None:
        self.has_started = True
        where = self._map, center, border_size, picture
        now, awards = self._context.now(), self._enter(standings)
        cup = self._context.open_tournament
        self._context.record(
            RoundStarted(
                self.uid,
                now,
                self._mode,
                *where,
                tuple(standings),
                awards,
                cup.name if cup else None,
            )
        )

    def progressed(self, border_size: float, changed: Sequence[Standing], stats: Stats) -> None:
        now, awards = self._context.now(), self._enter(changed)
        time = self._clock(), tuple(self._timeline[self._event_count :])
        self._event_count = len(self._timeline)
        self._context.record(
            RoundProgressed(self.uid, now, border_size, tuple(changed), awards, stats, *time)
        )

    def ended(
        self, outcome: Outcome, border_size: float, standings: Sequence[Standing], stats: Stats
    ) -> None:
        self.has_ended, self.outcome = True, outcome
        prizes, winners = self._prizes(), [each for each in standings if each.won]
        self._award("winner", prizes.winner, prizes.winner_commands, winners)
        winner = winners[0].uuid if len(winners) == 1 and not winners[0].team else None
        result = self.uid, self._context.now(), outcome, winner, border_size, tuple(standings)
        about = tuple(self._awards), self._mode, self._map, stats
        self._context.record(RoundEnded(*result, *about, self._clock(), tuple(self._timeline)))

    def disqualified(self, player: UUID) -> None:
        """The result repeats every award, and must not repeat theirs."""
        self._awards = [
            replace(each, prizes=tuple(prize for prize in each.prizes if prize.uuid != player))
            for each in self._awards
        ]

    def voided(self) -> None:
        self.outcome = Outcome.CANCELLED
        self._context.record(RoundVoided(self.uid, self._context.now()))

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
        self._awards.append(PrizesAwarded(self.uid, self._context.now(), kind, given))
        return (self._awards[-1],)
