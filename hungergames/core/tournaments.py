"""A tournament's standings. They are worked out from its rounds, so they follow any correction."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from uuid import UUID


def is_name(text: str) -> bool:
    """Whether it may name a tournament or a season, and so go into a web address."""
    return re.fullmatch("[A-Za-z0-9_-]{1,32}", text) is not None


@dataclass(frozen=True)
class Scoring:
    places: tuple[float, ...]
    kill: float
    multipliers: tuple[float, ...] = ()  # the last goes on for later rounds
    by_team: bool = False

    def multiplier(self, number: int) -> float:
        return self.multipliers[:number][-1] if self.multipliers else 1

    def points(self, number: int, place: int | None, kills: int) -> float:
        for_place = self.places[place - 1] if place and place <= len(self.places) else 0
        return (for_place + kills * self.kill) * self.multiplier(number)


@dataclass(frozen=True)
class TournamentRound:
    id: int
    uid: UUID
    number: int  # heats that share no player have the same
    multiplier: float
    map: str
    is_over: bool
    counts: bool
    outcome: str | None = None  # these three say why it does not count
    voided: bool = False
    practice: bool = False


@dataclass(frozen=True)
class Part:
    """One player's, in a round that counts."""

    round: TournamentRound
    player: UUID
    name: str
    team: str | None
    place: int | None
    kills: int
    won: bool


@dataclass(frozen=True)
class Correction:
    player: UUID
    name: str
    points: float
    reason: str
    by: str
    at: datetime


@dataclass(frozen=True)
class TournamentStanding:
    """One player's or team's line in a `Tournament`."""

    rank: int
    name: str
    points: float
    wins: int
    kills: int
    rounds: int
    members: Mapping[UUID, str]
    by_round: Mapping[int, float]  # the points, by the round's id
    is_cut: bool


@dataclass(frozen=True)
class Tournament:
    """A tournament's `name`, its `standings` with the best first, and whether it `is_over`."""

    name: str
    started_at: datetime
    ended_at: datetime | None
    scoring: Scoring
    rounds: tuple[TournamentRound, ...] = ()
    standings: tuple[TournamentStanding, ...] = ()
    corrections: tuple[Correction, ...] = ()
    finalists: frozenset[UUID] | None = None  # after a cut

    @property
    def is_over(self) -> bool:
        """Whether staff have ended it."""
        return self.ended_at is not None

    @property
    def champions(self) -> list[TournamentStanding]:
        """Once it is over, those in first place."""
        return [each for each in self.standings if self.is_over and each.rank == 1 and each.rounds]


@dataclass
class _Side:
    members: dict[UUID, str] = field(default_factory=dict)
    parts: defaultdict[TournamentRound, list[Part]] = field(
        default_factory=lambda: defaultdict(list)
    )
    corrected: float = 0


def standings(
    scoring: Scoring,
    parts: Sequence[Part],
    corrections: Iterable[Correction],
    finalists: Collection[UUID] | None,
) -> tuple[TournamentStanding, ...]:
    """`parts` are in the order of their rounds. A player scores for the first team that they had.

    Equal points go by wins, then kills, then the better place in the latest round.
    """
    sides: defaultdict[str | UUID, _Side] = defaultdict(_Side)
    side_of: dict[UUID, str | UUID] = {}

    def side(player: UUID, name: str, team: str | None) -> _Side:
        found = sides[side_of.setdefault(player, team if team and scoring.by_team else player)]
        found.members[player] = name
        return found

    for part in parts:
        side(part.player, part.name, part.team).parts[part.round].append(part)
    for correction in corrections:
        side(correction.player, correction.name, None).corrected += correction.points

    def line(key: str | UUID, rank: int = 0) -> TournamentStanding:
        own = sides[key]
        kills = {at: sum(each.kills for each in played) for at, played in own.parts.items()}
        by_round = {
            at.id: _tidy(scoring.points(at.number, _place(played), kills[at]))
            for at, played in own.parts.items()
        }
        return TournamentStanding(
            rank=rank,
            name=key if isinstance(key, str) else own.members[key],
            points=_tidy(sum(by_round.values()) + own.corrected),
            wins=sum(any(each.won for each in played) for played in own.parts.values()),
            kills=sum(kills.values()),
            rounds=len(own.parts),
            members=own.members,
            by_round=by_round,
            is_cut=finalists is not None and own.members.keys().isdisjoint(finalists),
        )

    def order(key: str | UUID) -> tuple[float, ...]:
        own, latest = line(key), _place(next(reversed(sides[key].parts.values()), []))
        return own.is_cut, -own.points, -own.wins, -own.kills, latest or math.inf

    ranked: list[TournamentStanding] = []
    for _, level in groupby(sorted(sides, key=order), order):
        ranked += sorted(
            (line(key, len(ranked) + 1) for key in level), key=lambda e: e.name.lower()
        )
    return tuple(ranked)


def _place(parts: Iterable[Part]) -> int | None:
    return min((each.place for each in parts if each.place), default=None)


def _tidy(points: float) -> float:
    """So that sums of tenths tie as they should."""
    return int(short) if (short := round(points, 2)) == int(short) else short
