"""Each query in a transaction of its own. They block, and raise StoreError on a fault."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar
from uuid import UUID

from sqlalchemy import Connection

from hungergames.core.results import HUNGER_GAMES
from hungergames.stats import (
    prize_queue,
    prizes,
    queries,
    rankings,
    seasons,
    site_queries,
    tournaments,
)
from hungergames.stats.database import Database
from hungergames.stats.leaderboard import Leaderboard
from hungergames.stats.reports import GameRankings, Totals
from hungergames.stats.seasons import Season

P = ParamSpec("P")
T = TypeVar("T")


def _reading(
    query: Callable[Concatenate[Connection, P], T],
) -> Callable[Concatenate["Archive", P], T]:
    def method(archive: "Archive", /, *arguments: P.args, **keywords: P.kwargs) -> T:
        with archive._database.reading() as db:
            return query(db, *arguments, **keywords)

    return method


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    leaders = _reading(queries.leaders)
    totals = _reading(queries.totals)
    has_played = _reading(queries.has_played)
    player = _reading(queries.player)
    round = _reading(queries.round_report)
    round_id = _reading(queries.round_id)
    finished_uid = _reading(queries.finished_uid)
    recent_rounds = _reading(queries.recent_rounds)
    picture = _reading(queries.picture)
    best_rounds = _reading(rankings.best_rounds)
    best_players = _reading(rankings.best_players)
    search = _reading(site_queries.search)
    paging_of_rounds = _reading(site_queries.paging_of_rounds)
    paging_of_history = _reading(site_queries.paging_of_history)
    map_rounds = _reading(site_queries.map_rounds)
    tournament = _reading(tournaments.read)
    latest_tournament = _reading(tournaments.latest)
    tournaments = _reading(site_queries.listed_tournaments)
    seasons = _reading(seasons.listed)
    open_prizes = _reading(prize_queue.open_prizes)

    def leaderboard(self, mode: str, season: Season | None) -> Leaderboard:
        with self._database.reading() as db:
            if mode == HUNGER_GAMES:
                return Leaderboard(queries.leaders(db, None, season))
            return Leaderboard(rankings.game_leaders(db, mode, None, season))

    def game_rankings(self, mode: str, count: int) -> GameRankings:
        with self._database.reading() as db:
            return GameRankings(rankings.game_leaders(db, mode, count), rankings.records(db, mode))

    def season_leaders(self, name: str | None, count: int) -> tuple[Season | None, list[Totals]]:
        """Without a name, of the season that is on, or else of all time."""
        with self._database.reading() as db:
            season = seasons.find(db, name)
            return season, queries.leaders(db, count, season) if season or not name else []

    def amend(self, job: Callable[[Connection, set[UUID]], T]) -> tuple[T, dict[UUID, set[str]]]:
        """The job adds to the set the players whose permissions it may have changed.

        Returns the job's result, and those players' permissions afterwards.
        """
        with self._database.writing() as db:
            affected: set[UUID] = set()
            return job(db, affected), prizes.permissions_of(db, affected)
