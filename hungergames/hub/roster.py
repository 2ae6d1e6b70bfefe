"""Who is in a round, and how each of them has done."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from hungergames.api.arena import Result
from hungergames.api.player import Player
from hungergames.api.plugin import COUNTED_FOR_ALL, MAX_STATS, NAME
from hungergames.core import placings
from hungergames.core.geometry import Vec3
from hungergames.core.results import DISQUALIFIED, Outcome, Standing
from hungergames.core.ticks import to_seconds

log = logging.getLogger(__name__)

LEFT, REMOVED = "left", "removed"

Side = str | Player  # a team, or someone who plays alone
Places = Mapping[Player, int | None]


@dataclass(frozen=True)
class Exit:
    cause: str
    position: Vec3 | None = None
    killer: Player | None = None
    moment: int = 0  # exits that tie share it


@dataclass
class Entry:
    first_team: str | None
    ticks_alive: int = 0
    away_since: int | None = None
    is_in_doubt: bool = False
    has_withdrawn: bool = False
    is_expelled: bool = False  # banned or disqualified
    is_disqualified: bool = False
    last_death: Exit | None = None  # in a game with respawns
    exit: Exit | None = None


class Roster:
    def __init__(self, stores_leaving: bool) -> None:
        self.entries: dict[Player, Entry] = {}
        self._stores_leaving = stores_leaving

    @property
    def alive(self) -> list[Player]:
        return [player for player in self.entries if player.is_alive]

    @property
    def sides_alive(self) -> set[Side]:
        return {_side(player) for player in self.entries if player.is_alive}

    @property
    def teams(self) -> dict[Player, str]:
        playing = (player for player, entry in self.entries.items() if not entry.has_withdrawn)
        return {player: player.team for player in playing if player.team}

    @property
    def winner(self) -> Side | None:
        """The last side standing, if any of it is surely here: a body alone wins nothing."""
        side, is_here = None, False
        for player, entry in self.entries.items():
            if player.is_alive:
                if side not in (None, _side(player)):
                    return None
                side = _side(player)
                is_here |= entry.away_since is None and not entry.is_in_doubt
        return side if is_here else None

    def enter(self, player: Player) -> None:
        """Someone who comes back keeps their team, kills and deaths."""
        old = self.entries.get(player) or Entry(player.team)
        self.entries[player] = Entry(old.first_team, old.ticks_alive)
        player.is_alive = True

    def count_death(self, player: Player, killer: Player | None) -> None:
        player.deaths += 1
        if killer and killer in self.entries:
            killer.kills += 1

    def by_survival(self, survivors_place: int | None) -> Places:
        def lasted(player: Player) -> float:
            exit = self.entries[player].exit
            return exit.moment if exit else math.inf

        places = self._ranked(lasted, max)
        surviving = self.sides_alive
        return {p: survivors_place if _side(p) in surviving else at for p, at in places.items()}

    def without_disqualified(self, places: Places, outcome: Outcome) -> tuple[Places, Outcome]:
        for player in (each for each, entry in self.entries.items() if entry.is_disqualified):
            teams = {each: each.team for each in self.entries}
            places, outcome = placings.without_player(places, teams, outcome, player)
        return places, outcome

    def ranked_by(self, score: Callable[[Player], float]) -> Result:
        staying = {_side(p) for p, entry in self.entries.items() if not _has_quit(entry)}
        places = self._ranked(lambda p: score(p) if _side(p) in staying else -math.inf, sum)
        rows = [[p for p in places if places[p] == at + 1] for at in range(len(places))]
        first = {_side(player) for player in rows[0]} if rows else set()
        return Result(Outcome.WIN if len(first) == 1 and staying else Outcome.DRAW, rows)

    def standing(self, player: Player, place: int | None, first_wins: bool = False) -> Standing:
        entry = self.entries[player]
        if entry.is_disqualified:
            who = player.uuid, player.name, player.is_bot, entry.first_team
            lasted = to_seconds(entry.ticks_alive)
            return Standing(
                *who,
                0,
                player.deaths,
                seconds_alive=lasted,
                death_cause=DISQUALIFIED,
                is_disqualified=True,
            )
        is_removed = entry.exit is not None and entry.exit.cause == REMOVED
        exit = entry.exit if self._stores_leaving or not _has_quit(entry) else None
        return Standing(
            uuid=player.uuid,
            name=player.name,
            is_bot=player.is_bot,
            team=entry.first_team,
            kills=player.kills,
            deaths=player.deaths,
            won=first_wins and place == 1 and not is_removed,
            placement=place,
            seconds_alive=to_seconds(entry.ticks_alive),
            death_position=exit.position if exit else None,
            death_cause=exit.cause if exit else None,
            killer=exit.killer.uuid if exit and exit.killer else None,
            stats=storable(player.stats),
        )

    def _ranked(
        self, score: Callable[[Player], float], of_team: Callable[[Iterable[float]], float]
    ) -> dict[Player, int]:
        """Sides with equal scores share a place, and leave the next ones empty."""
        scores: defaultdict[Side, list[float]] = defaultdict(list)
        for player in self.entries:
            scores[_side(player)].append(score(player))
        totals = {side: of_team(each) for side, each in scores.items()}
        best_first = sorted(totals.values(), reverse=True)
        return {player: best_first.index(totals[_side(player)]) + 1 for player in self.entries}


def storable(stats: Mapping[str, float]) -> dict[str, float]:
    """A plugin's slip in one figure must not cost the round its result."""
    kept: dict[str, float] = {}
    for name, value in stats.items():
        is_number = isinstance(value, int | float) and abs(value) < 2**53
        if (
            is_number
            and isinstance(name, str)
            and re.fullmatch(NAME, name)
            and name not in COUNTED_FOR_ALL
            and len(kept) < MAX_STATS
        ):
            kept[name] = value + 0  # True is 1
        else:
            log.warning(
                "The stat %r is not stored: there are at most %d, each a number named with a-z, "
                "digits and _, and not wins, kills or rounds.",
                *(name, MAX_STATS),
            )
    return kept


def _side(player: Player) -> Side:
    return player.team or player


def _has_quit(entry: Entry) -> bool:
    return entry.exit is not None and entry.exit.cause in (LEFT, REMOVED, DISQUALIFIED)
