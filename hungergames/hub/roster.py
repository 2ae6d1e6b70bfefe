"""Who is in a round, and how each of them has done."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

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
    """How a player died, or was put out of the round."""

    cause: str
    position: Vec3 | None = None
    killer: Player | None = None
    tick: int = 0  # exits that tie share it


@dataclass
class Entry:
    first_team: str | None
    ticks_alive: int = 0
    away_since: int | None = None  # the tick at which their connection dropped
    is_in_doubt: bool = False  # see `backend.InDoubt`
    has_withdrawn: bool = False  # see `events.Withdrew`
    is_expelled: bool = False  # banned or disqualified
    is_disqualified: bool = False
    last_death: Exit | None = None  # in a game with respawns
    exit: Exit | None = None


class Roster:
    """It alone changes who is alive, so what every sidebar and death asks of it can be cached."""

    def __init__(self, stores_leaving: bool) -> None:
        self.entries: dict[Player, Entry] = {}
        self.alive_count = 0
        self.has_changed = False  # since the recorder last looked
        self._by_uuid: dict[UUID, Player] = {}
        self._stores_leaving = stores_leaving  # as the way in which a player went out

    @cached_property
    def alive(self) -> Sequence[Player]:
        return [player for player in self.entries if player.is_alive]

    @cached_property
    def sides_alive(self) -> Set[Side]:
        return set(map(side_of, self.alive))

    @cached_property
    def side_count(self) -> int:
        return len(set(map(side_of, self.entries)))

    @cached_property
    def places_so_far(self) -> Places:
        """By how long they lasted. A side that is still alive has none yet."""
        return self.without_disqualified(self.by_survival(None), Outcome.ENDED)[0]

    @property
    def teams(self) -> dict[Player, str]:
        playing = (player for player, entry in self.entries.items() if not entry.has_withdrawn)
        return {player: player.team for player in playing if player.team}

    @property
    def winner(self) -> Side | None:
        """The last side alive, if one of its players is connected and not in doubt."""
        if len(self.sides_alive) != 1:
            return None
        entries = (self.entries[player] for player in self.alive)
        is_here = any(each.away_since is None and not each.is_in_doubt for each in entries)
        return side_of(self.alive[0]) if is_here else None

    def find(self, uuid: UUID) -> Player | None:
        return self._by_uuid.get(uuid)

    def is_disqualified(self, uuid: UUID) -> bool:
        return (player := self.find(uuid)) is not None and self.entries[player].is_disqualified

    def checked(self, players: Iterable[object]) -> list[Player]:
        """For a list that a plugin has made."""
        found = []
        for each in players:
            if not (isinstance(each, Player) and each in self.entries):
                raise TypeError(f"expected one of arena.players, not {each!r}")
            found.append(each)
        return found

    def enter(self, player: Player) -> None:
        """Someone who comes back keeps their team, kills and deaths."""
        old = self.entries.get(player) or Entry(player.team)
        self.entries[player] = Entry(old.first_team, old.ticks_alive)
        self._by_uuid[player.uuid] = player
        self._set_alive(player, True)

    def put_out(self, player: Player, exit: Exit) -> None:
        self.entries[player].exit = exit
        self._set_alive(player, False)

    def remove(self, player: Player) -> None:
        """As if they had never been in the round."""
        del self.entries[player], self._by_uuid[player.uuid]
        self._set_alive(player, False)

    def disqualify(self, player: Player) -> None:
        self.entries[player].is_disqualified = True
        self._changed()

    def set_team(self, player: Player, team: str | None) -> None:
        player.team = team
        if entry := self.entries.get(player):
            entry.first_team = entry.first_team or team
            self._changed()

    def count_death(self, player: Player, killer: Player | None) -> None:
        player.deaths += 1
        if killer and killer in self.entries:
            killer.kills += 1
        self.has_changed = True

    def by_survival(self, survivors_place: int | None) -> Places:
        def lasted(player: Player) -> float:
            exit = self.entries[player].exit
            return exit.tick if exit else math.inf

        places = self._ranked(lasted, max)
        surviving = self.sides_alive
        return {p: survivors_place if side_of(p) in surviving else at for p, at in places.items()}

    def without_disqualified(self, places: Places, outcome: Outcome) -> tuple[Places, Outcome]:
        for player in (each for each, entry in self.entries.items() if entry.is_disqualified):
            teams = {each: each.team for each in self.entries}
            places, outcome = placings.without_player(places, teams, outcome, player)
        return places, outcome

    def ranked_by(self, score: Callable[[Player], float]) -> Result:
        staying = {side_of(p) for p, entry in self.entries.items() if not _has_quit(entry)}
        places = self._ranked(lambda p: score(p) if side_of(p) in staying else -math.inf, sum)
        rows: list[list[Player]] = [[] for _ in places]
        for player, place in places.items():
            rows[place - 1].append(player)
        first = {side_of(player) for player in rows[0]} if rows else set()
        return Result(Outcome.WIN if len(first) == 1 and staying else Outcome.DRAW, rows)

    def standing(self, player: Player, place: int | None, first_wins: bool = False) -> Standing:
        entry = self.entries[player]
        if entry.is_disqualified:
            return Standing(
                uuid=player.uuid,
                name=player.name,
                is_bot=player.is_bot,
                team=entry.first_team,
                kills=0,
                deaths=player.deaths,
                seconds_alive=to_seconds(entry.ticks_alive),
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

    def _set_alive(self, player: Player, is_alive: bool) -> None:
        self.alive_count += is_alive - player.is_alive
        player.is_alive = is_alive
        self._changed()

    def _changed(self) -> None:
        self.has_changed = True
        for cached in ("alive", "sides_alive", "side_count", "places_so_far"):
            vars(self).pop(cached, None)

    def _ranked(
        self, score: Callable[[Player], float], of_team: Callable[[Iterable[float]], float]
    ) -> dict[Player, int]:
        """Sides with equal scores share a place, and leave the next ones empty."""
        scores: defaultdict[Side, list[float]] = defaultdict(list)
        for player in self.entries:
            scores[side_of(player)].append(score(player))
        totals = {side: of_team(each) for side, each in scores.items()}
        places: dict[float, int] = {}
        for place, total in enumerate(sorted(totals.values(), reverse=True), 1):
            places.setdefault(total, place)
        return {player: places[totals[side_of(player)]] for player in self.entries}


def storable(stats: Mapping[str, float]) -> dict[str, float]:
    """Leaves out the stats that the database would refuse, or the whole result would be lost."""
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
                name,
                MAX_STATS,
            )
    return kept


def side_of(player: Player) -> Side:
    return player.team or player


def _has_quit(entry: Entry) -> bool:
    return entry.exit is not None and entry.exit.cause in (LEFT, REMOVED, DISQUALIFIED)
