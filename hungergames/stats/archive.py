"""The stored rounds, for a caller that may block. Each method raises StoreError on a fault."""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from sqlalchemy import Connection

from hungergames.core.rankings import BestPlayer, BestRound
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.tournaments import Tournament
from hungergames.stats import browsing, prize_queue, prizes, queries, rankings, seasons, tournaments
from hungergames.stats.database import Database
from hungergames.stats.leaderboard import Leaderboard
from hungergames.stats.reports import (
    Found,
    GameRankings,
    ListedTournament,
    MapRounds,
    OpenPrizes,
    Paging,
    PlayerReport,
    PrizeCommand,
    RoundReport,
    RoundSummary,
    Totals,
)
from hungergames.stats.seasons import Season

T = TypeVar("T")


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    def leaders(self, count: int | None) -> list[Totals]:
        with self._database.reading() as db:
            return queries.leaders(db, count)

    def leaderboard(self, mode: str, season: Season | None) -> Leaderboard:
        with self._database.reading() as db:
            if mode == HUNGER_GAMES:
                return Leaderboard(queries.leaders(db, None, season))
            return Leaderboard(rankings.game_leaders(db, mode, None, season))

    def search(self, part: str, count: int) -> list[Found]:
        with self._database.reading() as db:
            return browsing.search(db, part, count)

    def totals(self, who: str) -> Totals | None:
        with self._database.reading() as db:
            return queries.totals(db, who)

    def has_played(self, player: UUID) -> bool:
        with self._database.reading() as db:
            return queries.has_played(db, player)

    def round_id(self, uid: UUID) -> int | None:
        with self._database.reading() as db:
            return queries.round_id(db, uid)

    def finished_uid(self, round_id: int) -> UUID | None:
        """None until the round's own server has ended it."""
        with self._database.reading() as db:
            return queries.finished_uid(db, round_id)

    def player(self, who: str, before: int | None, count: int) -> PlayerReport | None:
        with self._database.reading() as db:
            return queries.player(db, who, before, count)

    def recent_rounds(
        self, before: int | None, count: int, mode: str | None = None
    ) -> list[RoundSummary]:
        with self._database.reading() as db:
            return queries.recent_rounds(db, before, count, mode)

    def paging_of_rounds(self, before: int | None, count: int, mode: str | None = None) -> Paging:
        with self._database.reading() as db:
            return browsing.paging_of_rounds(db, before, count, mode)

    def paging_of_history(self, player: UUID, before: int | None, count: int) -> Paging:
        with self._database.reading() as db:
            return browsing.paging_of_history(db, player, before, count)

    def map_rounds(self, name: str, count: int) -> MapRounds | None:
        with self._database.reading() as db:
            return browsing.map_rounds(db, name, count)

    def best_rounds(self, mode: str, stat: str, count: int) -> list[BestRound]:
        with self._database.reading() as db:
            return rankings.best_rounds(db, mode, stat, count)

    def best_players(self, mode: str, stat: str, count: int) -> list[BestPlayer]:
        with self._database.reading() as db:
            return rankings.best_players(db, mode, stat, count)

    def game_rankings(self, mode: str, count: int) -> GameRankings:
        with self._database.reading() as db:
            return GameRankings(rankings.game_leaders(db, mode, count), rankings.records(db, mode))

    def round(self, round_id: int) -> RoundReport | None:
        with self._database.reading() as db:
            return queries.round_report(db, round_id)

    def picture(self, round_id: int) -> bytes | None:
        with self._database.reading() as db:
            return queries.picture(db, round_id)

    def void(self, round_id: int) -> dict[UUID, set[str]] | None:
        """Returns what those who had a prize from the round now hold; None if there is no round."""
        if not 0 < round_id <= queries.MAX_ID:
            return None
        with self._database.writing() as db:
            affected = prizes.void(db, round_id)
            if affected is None:
                return None
            return prizes.permissions_of(db, affected | tournaments.follow_round(db, round_id))

    def amend(self, job: Callable[[Connection, set[UUID]], T]) -> tuple[T, dict[UUID, set[str]]]:
        """The job adds to the set those whose permissions it may have changed."""
        with self._database.writing() as db:
            concerned: set[UUID] = set()
            return job(db, concerned), prizes.permissions_of(db, concerned)

    def tournaments(self) -> list[ListedTournament]:
        with self._database.reading() as db:
            return browsing.listed_tournaments(db)

    def seasons(self) -> list[Season]:
        with self._database.reading() as db:
            return seasons.listed(db)

    def tournament(self, name: str) -> Tournament | None:
        with self._database.reading() as db:
            return tournaments.read(db, name)

    def latest_tournament(self, server: str) -> Tournament | None:
        with self._database.reading() as db:
            return tournaments.latest(db, server)

    def season_leaders(self, name: str | None, count: int) -> tuple[Season | None, list[Totals]]:
        """Without a name, of the season that is on, or else of all time."""
        with self._database.reading() as db:
            season = seasons.find(db, name)
            return season, queries.leaders(db, count, season) if season or not name else []

    def open_prizes(self, count: int) -> OpenPrizes:
        with self._database.reading() as db:
            return prize_queue.open_prizes(db, count)

    def resend_prize(self, command_id: int) -> tuple[PrizeCommand, bool] | None:
        with self._database.writing() as db:
            return prize_queue.resend(db, command_id)

    def dismiss_prize(self, command_id: int) -> bool:
        with self._database.writing() as db:
            return prize_queue.dismiss(db, command_id)
