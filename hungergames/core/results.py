"""The results that rounds report. Each states facts, so storing one twice changes nothing."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from hungergames.core.geometry import Vec3

HUNGER_GAMES = "hunger_games"  # the mode of the main leaderboard
DISQUALIFIED = "disqualified"  # in place of a cause of death


def is_identifier(text: str) -> bool:
    """Whether it may name a game or a stat."""
    return re.fullmatch(r"[a-z][a-z0-9_]{0,31}", text) is not None


class Outcome(StrEnum):
    """How a round ended. A `LOSS` is everyone's, and `ENDED` is a stop without a winner."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    ENDED = "ended"
    CANCELLED = "cancelled"  # which voids the round
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class ArenaPicture:
    """The arena from above, one pixel a block, north up."""

    png: bytes
    west: int
    north: int
    width: int
    depth: int


@dataclass(frozen=True)
class Standing:
    """One player's part in a round so far. A later one replaces it."""

    uuid: UUID
    name: str
    is_bot: bool = False
    team: str | None = None
    kills: int = 0
    deaths: int = 0
    won: bool = False
    placement: int | None = None
    seconds_alive: float = 0.0
    death_position: Vec3 | None = None
    death_cause: str | None = None
    killer: UUID | None = None
    stats: Mapping[str, float] = field(default_factory=dict)  # the game's own
    is_disqualified: bool = False


@dataclass(frozen=True)
class RoundEvent:
    """A player went out, or without a cause was added."""

    number: int  # from 0, in each round
    seconds: float  # on the round's clock, which starts at Go and stops in a pause
    player: UUID
    cause: str | None
    killer: UUID | None
    alive: int  # how many players were afterwards


@dataclass(frozen=True)
class Prize:
    uuid: UUID
    name: str
    permissions: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()  # for the admin's main server; with {name} and {uuid}


@dataclass(frozen=True)
class PrizesAwarded:
    """A player gets each kind of prize at most once a round.

    Put it in the `awards` of the result that earned it, so that neither is stored alone.
    """

    uid: UUID
    at: datetime
    kind: str  # participation or winner
    prizes: tuple[Prize, ...]


@dataclass(frozen=True)
class PlayerSeen:
    uuid: UUID
    name: str
    at: datetime


@dataclass(frozen=True)
class RoundStarted:
    uid: UUID
    at: datetime
    mode: str
    map: str
    center: Vec3
    border_size: float
    picture: ArenaPicture | None
    standings: tuple[Standing, ...]
    awards: tuple[PrizesAwarded, ...] = ()
    tournament: str | None = None


@dataclass(frozen=True)
class RoundProgressed:
    """Something has changed, or time has passed. Holds only the standings that changed."""

    uid: UUID
    at: datetime
    border_size: float
    standings: tuple[Standing, ...]
    awards: tuple[PrizesAwarded, ...] = ()
    # The game's own, of the whole round. They replace all earlier ones, unless there are none.
    stats: Mapping[str, float] = field(default_factory=dict)
    seconds: float | None = None  # on the round's clock
    events: tuple[RoundEvent, ...] = ()  # the new ones


@dataclass(frozen=True)
class RoundEnded:
    """Repeats the mode, the map and every award, in case an earlier record is damaged."""

    uid: UUID
    at: datetime
    outcome: Outcome
    winner: UUID | None
    border_size: float
    standings: tuple[Standing, ...]
    awards: tuple[PrizesAwarded, ...] = ()
    mode: str | None = None
    map: str | None = None
    stats: Mapping[str, float] = field(default_factory=dict)
    seconds: float | None = None
    events: tuple[RoundEvent, ...] = ()  # all of them


@dataclass(frozen=True)
class RoundVoided:
    """The round counts for nothing and gives no prizes, whatever was or will be reported of it."""

    uid: UUID
    at: datetime


RoundUpdate = RoundStarted | RoundProgressed | RoundEnded
Result = PlayerSeen | RoundUpdate | PrizesAwarded | RoundVoided
Record = Callable[[Result], None]


def awards_in(result: Result) -> tuple[PrizesAwarded, ...]:
    if isinstance(result, PrizesAwarded):
        return (result,)
    return result.awards if isinstance(result, RoundUpdate) else ()


def standings_in(result: Result) -> tuple[Standing, ...]:
    return result.standings if isinstance(result, RoundUpdate) else ()


def round_voided_by(result: Result) -> UUID | None:
    match result:
        case RoundVoided(uid=uid) | RoundEnded(uid=uid, outcome=Outcome.CANCELLED):
            return uid
    return None
