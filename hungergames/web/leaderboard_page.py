"""One page of a leaderboard, and the addresses of the others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from werkzeug.exceptions import BadRequest, NotFound

from hungergames.core.results import HUNGER_GAMES
from hungergames.stats.leaderboard import COLUMNS, Leaderboard
from hungergames.stats.reports import Totals
from hungergames.stats.seasons import Season

SIZE = 100


@dataclass(frozen=True)
class LeaderboardPage:
    board: Leaderboard
    mode: str = HUNGER_GAMES
    season: Season | None = None
    seasons: Sequence[Season] = ()
    sort: str = COLUMNS[0]
    page: int = 1

    def check(self) -> None:
        if self.sort not in (columns := (*COLUMNS, *self.board.stats)):
            raise BadRequest(f"`sort` must be one of {', '.join(columns)}.")
        if not 0 < self.page <= self.page_count:
            raise NotFound(f"The leaderboard's pages go from 1 to {self.page_count}.")

    @property
    def page_count(self) -> int:
        return max(math.ceil(self.board.player_count / SIZE), 1)

    @property
    def skipped(self) -> int:
        return (self.page - 1) * SIZE

    @property
    def players(self) -> Sequence[Totals]:
        return self.board.by(self.sort)[self.skipped : self.skipped + SIZE]

    @property
    def rows(self) -> list[dict[str, object]]:
        """For JSON."""
        ranked = enumerate(self.players, self.skipped + 1)
        return [{**vars(player), "rank": rank} for rank, player in ranked]

    def link(self, **changes: Any) -> str:
        """Any change but that of the page leads to the first page."""
        other = replace(self, **{"page": 1, **changes})
        wanted = {
            "game": other.mode != HUNGER_GAMES and other.mode,
            "sort": other.sort != COLUMNS[0] and other.sort,
            "page": other.page > 1 and other.page,
        }
        path = f"/seasons/{other.season.name}" if other.season else "/leaderboard"
        query = urlencode({key: value for key, value in wanted.items() if value})
        return f"{path}?{query}" if query else path

    def link_to_rank(self, rank: int) -> str:
        return f"{self.link(page=math.ceil(rank / SIZE))}#rank{rank}"
