"""Everyone's totals in one game. One sum then serves every order, page and rank."""

from collections.abc import Sequence
from uuid import UUID

from hungergames.stats.reports import GameTotals, Totals

COLUMNS = ("wins", "kills", "deaths", "rounds", "seconds_alive")


class Leaderboard:
    def __init__(self, players: Sequence[Totals]) -> None:
        """`players` are in the usual order: by wins, then kills, then time alive."""
        own = {name for each in players if isinstance(each, GameTotals) for name in each.stats}
        self.stats = sorted(own - set(COLUMNS))
        self.player_count = len(players)
        self._orders = {"wins": players}
        self._ranks = {each.uuid: rank for rank, each in enumerate(players, 1)}

    def by(self, column: str) -> Sequence[Totals]:
        """The highest first, and equal ones in the usual order. `column` may be one of `stats`."""

        def value(player: Totals) -> float:
            is_own = isinstance(player, GameTotals) and column not in COLUMNS
            found: float = vars(player)["stats"].get(column, 0) if is_own else vars(player)[column]
            return found

        if column not in self._orders:
            self._orders[column] = sorted(self._orders["wins"], key=value, reverse=True)
        return self._orders[column]

    def rank_of(self, player: UUID) -> int | None:
        return self._ranks.get(player)
