"""The public state of a running round, for the site and /hg list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID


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
