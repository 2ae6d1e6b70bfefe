"""What the database answers. The fields are those of the JSON and CSV that users get."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from pydantic_core import to_jsonable_python

from hungergames.core.rankings import BestRound


@dataclass(frozen=True)
class Totals:
    name: str
    rounds: int
    wins: int
    kills: int
    deaths: int
    seconds_alive: float
    uuid: UUID
    name_reused: bool  # someone else has joined under this name since


@dataclass(frozen=True)
class GameTotals(Totals):
    stats: Mapping[str, float]  # the sums of the game's own


@dataclass(frozen=True)
class GameRankings:
    leaderboard: list[GameTotals]
    records: Mapping[str, BestRound]  # by the stat's name


@dataclass(frozen=True)
class RoundSummary:
    id: int
    mode: str
    map: str
    server: str
    started_at: datetime
    ended_at: datetime | None
    outcome: str | None
    winner: str | None
    winning_team: str | None  # if all the winners are of one
    player_count: int
    days: int | None
    voided: bool
    practice: bool
    seconds: float | None  # on the round's clock, so far. Release 0.1.0 did not store it.
    winners: tuple[str, ...]
    stats: Mapping[str, float]


@dataclass(frozen=True)
class Placing:
    placement: int | None
    name: str
    team: str | None
    won: bool
    kills: int
    deaths: int
    seconds_alive: float
    death_cause: str | None
    killer: str | None
    died_at: datetime | None
    death_x: float | None
    death_y: float | None
    death_z: float | None
    uuid: UUID
    name_reused: bool
    is_bot: bool
    stats: Mapping[str, float]
    disqualified: bool


@dataclass(frozen=True)
class TimelineEvent:
    """A player went out, or without a cause was added."""

    seconds: float
    name: str
    uuid: UUID
    cause: str | None
    killer: str | None
    alive: int  # how many players were afterwards


@dataclass(frozen=True)
class PictureFrame:
    west: int
    north: int
    width: int
    depth: int


@dataclass(frozen=True)
class ArenaLayout:
    center_x: float
    center_z: float
    first_border: float
    last_border: float | None
    picture: PictureFrame | None


@dataclass(frozen=True)
class RoundReport(RoundSummary):
    """Holds no arena and no places of death while the round may still be running."""

    players: tuple[Placing, ...]
    arena: ArenaLayout | None
    starting_count: int
    timeline: tuple[TimelineEvent, ...]


@dataclass(frozen=True)
class MapRounds:
    latest: RoundSummary
    arena: ArenaLayout  # of the latest
    uids: list[UUID]  # the newest first
    picture_count: int
    deaths: list[tuple[float, float, str]]  # x, z and the cause


@dataclass(frozen=True)
class Paging:
    """The values of `before` for the pages beside one. The newest page needs none."""

    older: int | None
    has_newer: bool
    newer: int | None


@dataclass(frozen=True)
class Found:
    name: str
    uuid: UUID
    name_reused: bool
    last_seen: datetime
    is_bot: bool


@dataclass(frozen=True)
class ListedTournament:
    name: str
    started_at: datetime
    ended_at: datetime | None


@dataclass(frozen=True)
class Appearance:
    round: RoundSummary
    placement: int | None
    won: bool
    kills: int
    deaths: int
    seconds_alive: float
    death_cause: str | None
    killer: str | None
    disqualified: bool


@dataclass(frozen=True)
class PlayerReport(Totals):
    first_seen: datetime
    last_seen: datetime
    is_bot: bool
    history: tuple[Appearance, ...]  # newest first
    older: int | None  # the `before` that gives the next page of history


class CommandState(StrEnum):
    """A prize command's. Only a pending one is sent."""

    PENDING = "pending"  # it has certainly not taken effect
    SENDING = "sending"
    DELIVERED = "delivered"
    UNCONFIRMED = "unconfirmed"  # it may have run
    FAILED = "failed"  # the main server answered with an error
    CANCELLED = "cancelled"  # its round is void
    REFUSED = "refused"  # it cannot be sent safely
    DISMISSED = "dismissed"  # staff have dealt with it


@dataclass(frozen=True)
class PrizeCommand:
    id: int
    round_id: int
    name: str
    command: str
    state: str
    attempts: int
    reply: str | None


@dataclass(frozen=True)
class OpenPrizes:
    commands: tuple[PrizeCommand, ...]  # the first few: those that need staff, then the newest
    count: int
    problem_count: int  # of those, the ones that wait for staff


def plain(report: object) -> Any:
    """As dicts, lists, numbers and strings."""
    return to_jsonable_python(report)


def rounded(number: float) -> float:
    """For people to read: two decimals, or two digits of a smaller number, and no `.0`."""
    short = round(number, 2) if abs(number) >= 0.1 else float(f"{number:.2g}")
    return int(short) if abs(short) <= 2**53 and short == int(short) else short
