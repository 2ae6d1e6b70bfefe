"""The server, as plugins see it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from random import Random
from typing import TypeVar
from uuid import UUID

from hungergames import api
from hungergames.api.plugin import check_name
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.text import Refused
from hungergames.core.waiting import Wait
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round
from hungergames.stats.store import Store, StoreError

T = TypeVar("T")

OWN_NAMES = ("choices", "reports", "staff", "tournament")


class ServerHandle(api.Server):
    def __init__(
        self,
        hub: Hub,
        store: Store,
        type_later: Callable[[UUID, str], None],
        may_run: Callable[[UUID, str], bool],
        site_url: Callable[[UUID], str | None],
    ) -> None:
        self._hub, self._store = hub, store
        self._type_later, self._may_run, self._site_url = type_later, may_run, site_url

    @property
    def lobby(self) -> api.Room:
        return self._hub.lobby

    @property
    def arenas(self) -> list[api.Arena]:
        return list(self._hub.arenas)

    @property
    def games(self) -> list[api.GameListing]:
        hub, queues = self._hub, self._hub.matchmaker.queues
        offered, is_built_in = queues.offered, hub.context.backend.is_built_in
        if offered:
            wanted = Counter(each.game for each in hub.matchmaker.auto_start.round_of.values())
        else:
            tickets = map(queues.tickets.__getitem__, hub.matchmaker.enrolled())
            wanted = Counter(each.game or HUNGER_GAMES for each in tickets)
        games = (game for _, game in hub.context.settings().games.values())
        return [
            api.GameListing(
                game.name,
                game.title,
                game.description,
                game.icon,
                game.map is not None,
                game.name in offered,
                wanted[game.name],
            )
            for game in sorted(games, key=lambda each: each.name != HUNGER_GAMES)
            if is_built_in or game.behind_proxy
        ]

    @property
    def maps(self) -> list[api.MapListing]:
        context, votes = self._hub.context, self._hub.choices.votes
        return [
            api.MapListing(name, context.backend.describe(name).title, votes[name])
            for name in context.settings().game.maps
        ]

    @property
    def teams(self) -> Mapping[str, Sequence[str]]:
        teams, online = self._hub.choices.teams, self._hub.online
        return {team: [online[each].name for each in mates] for team, mates in teams.items()}

    @property
    def tournament(self) -> api.Tournament | None:
        return self._hub.context.tournament

    def picks_of(self, player: api.Player) -> api.Picks:
        choices, uuid = self._hub.choices, player.uuid
        picked, waiting = choices.of(uuid), self._hub.matchmaker.auto_start.round_of.get(uuid)
        queue = waiting.game if waiting else None
        return api.Picks(choices.plays(uuid), queue, choices.kit_of(uuid), picked.team, picked.vote)

    def kits_for(self, player: api.Player) -> Mapping[str, Sequence[api.ItemStack]]:
        kits, random = self._hub.context.settings().loot.kits, Random(0)
        return {
            name: list(filter(None, (each.draw(random) for each in kits[name].items)))
            for name in self._hub.choices.kits_for(player.uuid)
        }

    def arena_of(self, player: api.Player) -> api.Arena | None:
        return room if isinstance(room := self._hub.room_of(player.uuid), Round) else None

    def find(self, player: api.Player) -> api.Player | None:
        return self._hub.player(player.uuid)

    def start(self, game: str, map: str | None = None) -> api.Arena:
        return self._hub.start(game, map)

    def run_command(self, player: api.Player, line: str) -> None:
        if not isinstance(line, str):
            raise TypeError(f"a command is a string, not {line!r}")
        self._type_later(player.uuid, line)

    def may_run(self, player: api.Player, line: str) -> bool:
        return self._may_run(player.uuid, line)

    def load(self, name: str, kind: type[T]) -> T | None:
        return self._hub.context.saved.load(_checked(name), kind)

    def save(self, name: str, value: object) -> None:
        self._hub.context.saved.save(_checked(name), value)

    def site_url(self, reader: api.Player) -> str | None:
        return self._site_url(reader.uuid)

    async def round_number(self, arena: api.Arena) -> int | None:
        assert isinstance(arena, Round)
        return await _answer(self._store.round_id(arena.recorder.uid))

    async def totals(self, player: api.Player) -> api.PlayerTotals:
        if (sums := await _answer(self._store.totals(str(player.uuid)))) is None:
            return api.PlayerTotals()
        return api.PlayerTotals(sums.rounds, sums.wins, sums.kills, sums.deaths, sums.seconds_alive)

    async def leaderboard(self, count: int = 10) -> tuple[str | None, list[api.BestPlayer]]:
        season, leaders = await _answer(self._store.season_top(None))
        best = [api.BestPlayer(each.name, each.wins) for each in leaders[:count]]
        return season.name if season else None, best

    async def best_rounds(self, game: str, stat: str, count: int = 10) -> list[api.BestRound]:
        return await _answer(self._store.best_rounds(game, stat, count))

    async def best_players(
        self, game: str, stat: str = "wins", count: int = 10
    ) -> list[api.BestPlayer]:
        return await _answer(self._store.best_players(game, stat, count))


def _checked(name: str) -> str:
    if name in OWN_NAMES:
        raise ValueError(f"the server itself saves under the name {name}")
    return check_name("saved value", name)


async def _answer(future: Future[T]) -> T:
    await Wait(future.done)
    if isinstance(future.exception(), StoreError):
        raise Refused("stats.unavailable")
    return future.result()
