"""What the lobby's leaderboard says: a tournament's standings, or else the best by wins."""

from contextlib import suppress

from hungergames.api import BestPlayer, Hologram, Message, Refused, Room, Server, Vec3

REFRESH_SECONDS = 30  # other servers may share the database
PLACES = 10


class Leaderboard:
    def __init__(self, lobby: Room, server: Server) -> None:
        self._lobby, self._server = lobby, server
        self._hologram: Hologram | None = None
        self._leaders: list[BestPlayer] | None = None
        self._season: str | None = None
        self._shown_cup: str | None = None  # its final standings stay until the next round
        lobby.start(self._follow_database())

    def show_at(self, point: Vec3) -> Hologram:
        self._hologram = self._lobby.world.spawn_hologram(point, *self._lines())
        return self._hologram

    def update(self) -> None:
        if self._hologram:
            self._hologram.set_lines(*self._lines())

    async def _follow_database(self) -> None:
        while True:
            await self._lobby.until(lambda: self._lobby.everyone)
            await self._read_and_wait()

    async def _read_and_wait(self) -> None:
        """Until a round opens, gets its result or closes."""

        def rounds() -> tuple[int, set[int]]:
            arenas = self._server.arenas
            return len(arenas), {id(each) for each in arenas if each.is_decided}

        before = rounds()
        with suppress(Refused):
            self._season, self._leaders = await self._server.leaderboard(PLACES)
            self.update()
        await self._lobby.seconds(1)
        await self._lobby.until(lambda: rounds() != before, REFRESH_SECONDS)

    def _lines(self) -> list[Message]:
        if (cup := self._server.tournament) and (not cup.is_over or cup.name == self._shown_cup):
            is_playing = any(not arena.is_decided for arena in self._server.arenas)
            self._shown_cup = None if cup.is_over and is_playing else cup.name
            standings = (
                Message("hologram.leader", rank=each.rank, name=each.name, wins=str(each.points))
                for each in cup.standings[:PLACES]
            )
            return [Message("hologram.tournament", name=cup.name), *standings]
        lines = [
            Message("hologram.leader", rank=rank, name=each.name, wins=int(each.value))
            for rank, each in enumerate(self._leaders or (), 1)
        ]
        if self._leaders == []:
            lines.append(Message("stats.top_empty"))
        season = [Message("season.title", name=self._season)] if self._season else []
        return [Message("hologram.leaderboard"), *season, *lines]
