"""Between rounds: votes, kits, teams, and starting by hand or by itself."""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused, Sidebar
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_ticks, whole_seconds
from hungergames.games.director import Director
from hungergames.games.hunger import teams
from hungergames.games.hunger.round import Round
from hungergames.games.stage import KnowsSpectators, Venue

ANNOUNCED_SECONDS = (120, 60, 30, 10, 5)
HEAD_COUNT_TICKS = 5
RETRY_SECONDS = 10  # at least, after a start by itself was refused


class Lobby:
    def __init__(self, venue: Venue, director: Director) -> None:
        self._venue = venue
        self._director = director
        self._votes: dict[UUID, str] = {}
        self._teams: dict[UUID, str] = {}
        self._kits: dict[UUID, str] = {}
        self._last_map: str | None = None
        self._ticks = 0
        self._missing: int | None = None
        self._starts_in: int | None = None

    @property
    def next_map(self) -> str:
        """The one with most votes; among equals, the one whose turn comes first."""
        maps = self._venue.settings().game.maps
        turn = maps.index(self._last_map) + 1 if self._last_map in maps else 0
        votes = Counter(self._of_online(self._votes).values())
        return max(maps[turn:] + maps[:turn], key=votes.__getitem__)

    def start(self) -> None:
        self._director.begin(self._venue.settings().game.min_players, self._new_round)

    def vote(self, player: UUID, map: str) -> None:
        maps = self._venue.settings().game.maps
        if map not in maps:
            raise Refused("lobby.no_such_map", map=map, maps=", ".join(maps))
        self._votes[player] = map
        count = Counter(self._of_online(self._votes).values())[map]
        self._venue.stage.tell(player, Message("lobby.voted", map=map, count=count))

    def kits_for(self, player: UUID) -> list[str]:
        return [
            name
            for name, kit in self._venue.settings().loot.kits.items()
            if kit.permission is None or self._venue.has_permission(player, kit.permission)
        ]

    def pick_kit(self, player: UUID, kit: str) -> None:
        if not (kits := self.kits_for(player)):
            raise Refused("lobby.no_kits")
        if kit not in kits:
            raise Refused("lobby.no_such_kit", kit=kit, kits=", ".join(kits))
        self._kits[player] = kit
        self._venue.stage.tell(player, Message("lobby.kit_picked", kit=kit))

    def team_names(self) -> set[str]:
        return set(self._of_online(self._teams).values())

    def pick_team(self, player: UUID, name: str, is_muted: bool = False) -> None:
        size = self._venue.settings().game.team_size
        if size == 1:
            raise Refused("lobby.no_teams")
        if self._director.is_contested:  # or a spectator could pass a note as a team's name
            raise Refused("lobby.teams_later")
        team = next((each for each in self.team_names() if each.lower() == name.lower()), name)
        mates = [uuid for uuid, each in self._of_online(self._teams).items() if each == team]
        if is_muted and not mates:
            raise Refused("lobby.team_muted")
        if is_new := player not in mates:
            if len(mates) >= size:
                raise Refused("lobby.team_full", team=team)
            mates.append(player)
        self._teams[player] = team
        names = ", ".join(self._venue.online[mate].name for mate in mates)
        for mate in mates if is_new else [player]:
            self._venue.stage.tell(mate, Message("lobby.team_picked", team=team, names=names))

    def tick(self) -> None:
        rules = self._venue.settings().game
        if self._ticks % HEAD_COUNT_TICKS == 0:
            self._venue.stage.prepare(self.next_map, rules)
            self._count_heads()
        self._ticks += 1
        if self._starts_in is None:
            return
        seconds, rest = divmod(self._starts_in, TICKS_PER_SECOND)
        if self._starts_in == 0:
            self._start_by_itself()
            return
        if self._starts_in == to_ticks(rules.lobby_wait) or (
            not rest and seconds in ANNOUNCED_SECONDS
        ):
            self._venue.stage.announce(
                Message("lobby.starts_in", seconds=whole_seconds(self._starts_in))
            )
        self._starts_in -= 1

    def suspend(self) -> None:
        self._ticks, self._missing, self._starts_in = 0, None, None

    def sidebars(self) -> Iterator[tuple[UUID, Sidebar]]:
        if self._starts_in is not None:
            state = Message("sidebar.starts_in", time=clock_face(whole_seconds(self._starts_in)))
        elif self._missing:
            state = Message("sidebar.missing", count=self._missing)
        else:
            state = Message("sidebar.waiting")
        online = Message("sidebar.online", count=len(self._venue.online))
        lines = (state, online, Message("sidebar.map", map=self.next_map))
        sidebar = Sidebar(Message("sidebar.title"), lines)
        return ((player, sidebar) for player in self._venue.online)

    def _count_heads(self) -> None:
        rules = self._venue.settings().game
        if not rules.auto_start or self._director.closed_for:
            self._missing = self._starts_in = None
            return
        players = self._not_watching(self._director.enrolled())
        # Practice bots make up the numbers, but never play on by themselves.
        missing = max(rules.min_players - len(players), all(each.is_bot for each in players))
        if missing:
            self._starts_in = None
            if missing != self._missing and self._venue.online:
                self._venue.stage.announce(Message("lobby.missing", count=missing))
        elif self._starts_in is None:
            self._starts_in = to_ticks(rules.lobby_wait)
        self._missing = missing

    def _start_by_itself(self) -> None:
        self._count_heads()  # the last count is some ticks old
        if self._starts_in is None:
            return
        self._starts_in = None
        try:
            self._director.begin(0, lambda players: self._new_round(self._not_watching(players)))
        except Refused as refusal:
            self._venue.stage.announce(refusal.reason)
            self._starts_in = to_ticks(max(self._venue.settings().game.lobby_wait, RETRY_SECONDS))

    def _not_watching(self, players: list[Profile]) -> list[Profile]:
        stage = self._venue.stage
        if not isinstance(stage, KnowsSpectators):
            return players
        return [each for each in players if not stage.is_spectator(each.uuid)]

    def _new_round(self, players: list[Profile]) -> Round:
        size, map = self._venue.settings().game.team_size, self.next_map
        sides = teams.assign([each.uuid for each in players], self._teams, size) if size > 1 else {}
        if len(set(sides.values())) == 1:
            raise Refused("lobby.one_team")
        self._last_map, self._votes = map, {}
        self._teams, self._kits = self._of_online(self._teams), self._of_online(self._kits)
        self._venue.stage.announce(Message("round.starting", count=len(players), map=map))
        return Round(self._venue, players, map, sides, self._kit_of)

    def _kit_of(self, player: UUID) -> str | None:
        kits = self.kits_for(player)
        return next((kit for kit in (self._kits.get(player), "default") if kit in kits), None)

    def _of_online(self, choices: dict[UUID, str]) -> dict[UUID, str]:
        return {player: each for player, each in choices.items() if player in self._venue.online}
