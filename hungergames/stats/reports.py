"""What the database answers. The fields are those of the JSON and CSV that users get."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from pydantic_core import to_jsonable_python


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
class RoundSummary:
    id: int
    mode: str
    map: str
    server: str
    started_at: datetime
    ended_at: datetime | None
    outcome: str | None
    winner: str | None
    winning_team: str | None
    player_count: int
    days: int | None
    voided: bool
    practice: bool


@dataclass(frozen=True)
class HighScore:
    """A siege's."""

    round: int
    days: int
    names: tuple[str, ...]  # whoever played longest first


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


@dataclass(frozen=True)
class PictureFrame:
    west: int
    north: int
    width: int
    depth: int


@dataclass(frozen=True)
class Arena:
    center_x: float
    center_z: float
    first_border: float
    last_border: float | None
    picture: PictureFrame | None


@dataclass(frozen=True)
class RoundReport(RoundSummary):
    """Holds no arena and no places of death while the round may still be running."""

    players: tuple[Placing, ...]
    arena: Arena | None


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


def clock(seconds: float) -> str:
    """As 4:05, or 1:04:05."""
    minutes, second = divmod(max(0, int(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
