"""What games report for keeping. Each record states facts, so storing one twice changes nothing."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from uuid import UUID

from hungergames.core.geometry import Vec3
from hungergames.core.text import Message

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


RoundNews = RoundStarted | RoundProgressed | RoundEnded
Result = PlayerSeen | RoundNews | PrizesAwarded | RoundVoided
Record = Callable[[Result], None]


def awards_in(result: Result) -> tuple[PrizesAwarded, ...]:
    if isinstance(result, PrizesAwarded):
        return (result,)
    return result.awards if isinstance(result, RoundNews) else ()


def standings_in(result: Result) -> tuple[Standing, ...]:
    return result.standings if isinstance(result, RoundNews) else ()


def round_voided_by(result: Result) -> UUID | None:
    match result:
        case RoundVoided(uid=uid) | RoundEnded(uid=uid, outcome=Outcome.CANCELLED):
            return uid
    return None


@dataclass(frozen=True)
class BestRound:
    """One line of a game's high scores: a finished round, and how high one of its stats got.

    A list of them begins with the highest value, and of equal ones with the earliest round. It
    leaves out voided rounds, and those where the stat is not above zero.
    """

    round: int
    """The round's number, as the web site and `/hg void` know it."""
    value: float
    """The stat at the round's end. A whole number is an `int`."""
    names: tuple[str, ...]
    """Everyone who played in the round, beginning with whoever was in it longest."""


@dataclass(frozen=True)
class BestPlayer:
    """One line of a game's leaderboard: a player, and their total of one stat.

    A list of them begins with the highest total, and equal ones go by name. Rounds that are
    running, interrupted or voided do not count, nor do those with a practice bot.
    """

    name: str
    """The name that the player last joined under."""
    value: float
    """The sum over the game's rounds, which may be zero. A whole number is an `int`."""


@dataclass(frozen=True)
class Elimination:
    seconds: float
    name: str
    cause: str
    killer: str | None


@dataclass(frozen=True)
class LiveRound:
    """What anyone may know while a round runs. It holds no positions: players could cheat."""

    phase: str  # waiting, placing, countdown, playing or results
    online: int
    map: str | None = None
    seconds_left: int | None = None
    border_size: float | None = None
    alive: tuple[tuple[str, int], ...] = ()  # name and kills
    eliminations: tuple[Elimination, ...] = ()
    winner: str | None = None
    mode: str | None = None  # as in RoundStarted; None in the lobby
    teams: Mapping[str, str] = field(default_factory=dict)  # by name, in a round of teams
    figures: Mapping[str, int] = field(default_factory=dict)  # the game's own
    arena: int | None = None  # its number
    has_others: bool = False  # whether there may be several arenas
    is_paused: bool = False
    countdown: int | None = None  # the seconds left of it
    status: str | None = None  # the game's own words, such as Deathmatch
    outcome: str | None = None
    uid: UUID | None = None  # from Go on
    round: int | None = None  # its number in the database, which only the site looks up
    previous: "LiveRound | None" = None  # in the lobby, the round that closed last


@dataclass(frozen=True)
class GameInfo:
    """What pages, posts and reports know of a game."""

    name: str  # a round's `mode`
    title: str
    description: str = ""
    stats: Mapping[str, str] = field(default_factory=dict)  # headings, by the stat's name
    pages: Path | None = None  # a folder of templates that replace parts of the usual pages
    post: Message | None = None  # Discord's headline. It takes the round's stats as placeholders.

    def headings(self, names: Collection[str]) -> list[tuple[str, str]]:
        """These stats with their headings: first in the game's own order, then by name."""
        return [
            (name, self.stats.get(name) or name.replace("_", " ").capitalize())
            for name in dict.fromkeys([*self.stats, *sorted(names)])
            if name in names
        ]


Games = Callable[[], Mapping[str, GameInfo]]  # by name, as loaded now. Any thread may ask.
