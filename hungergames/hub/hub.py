"""Keeps every player in exactly one room, and opens and closes arenas."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count, cycle
from uuid import UUID

from hungergames.api.backend import Connected, Disconnected
from hungergames.api.game import Game
from hungergames.api.player import Player
from hungergames.core.players import Profile
from hungergames.core.results import HUNGER_GAMES, LiveRound, Outcome
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import to_ticks
from hungergames.hub import teams
from hungergames.hub.auto_start import HEAD_COUNT_TICKS, AutoStart
from hungergames.hub.choices import Choices
from hungergames.hub.context import Context
from hungergames.hub.lobby import Lobby
from hungergames.hub.room import Room, filled
from hungergames.hub.round import Round
from hungergames.hub.scopes import Scopes

log = logging.getLogger(__name__)

FAILED_TICKS_BORNE = to_ticks(1)  # in a row


class Hub:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.closed_for: str | None = None  # the key of why no round may start
        self.online: dict[UUID, Profile] = {}
        self.arenas: list[Round] = []  # the oldest first
        self.choices = Choices(context, self.online)
        self.lobby = Lobby(context, lambda: self._lobby_status)
        self.auto_start = AutoStart(self._ready_to_play, self._start_by_itself, self._tell_lobby)
        # For commands that belong to no arena.
        self.scopes = Scopes(context.supervisor, lambda: self.lobby.stage, lambda: None)
        self._rooms: dict[UUID, Room] = {}
        self._failed_ticks: dict[Room, int] = {}
        self._lobby_status: tuple[Message, ...] = ()
        self._ticks = 0

    @property
    def has_free_arena(self) -> bool:
        return len(self.arenas) < self.context.settings().game.max_arenas

    def people(self) -> list[Profile]:
        return [each for each in self.online.values() if not each.is_bot]

    def room_of(self, player: UUID) -> Room:
        return self._rooms.get(player, self.lobby)

    def player(self, player: UUID) -> Player | None:
        return self.room_of(player).members.get(player)

    def tell(self, player: UUID, message: Message) -> None:
        if found := self.player(player):
            found.tell(message)

    def announce(self, message: Message) -> None:
        """To every room, and once to the console."""
        self.context.log(message)
        for player in self.online:
            self.tell(player, message)

    def living(self) -> dict[UUID, tuple[Round, Player]]:
        """Those in an undecided round, even if they have dropped out and left a body."""
        playing = (arena for arena in self.arenas if not arena.is_decided)
        return {player.uuid: (arena, player) for arena in playing for player in arena.alive}

    def online_or_expected(self) -> list[Profile]:
        away = (each for _, each in self.living().values() if each.uuid not in self.online)
        return [*self.online.values(), *(Profile(each.uuid, each.name) for each in away)]

    def is_contested(self, player: UUID) -> bool:
        """Whether they are in an arena whose result is still open."""
        return isinstance(room := self.room_of(player), Round) and not room.is_decided

    def live(self) -> LiveRound:
        """The oldest running round."""
        if not self.arenas:
            return LiveRound("waiting", len(self.online))
        return replace(self.arenas[0].live(), online=len(self.online))

    def start(
        self, name: str, map: str | None = None, players: Sequence[Profile] | None = None
    ) -> Round:
        """With those who wait in the lobby, unless others are given."""
        settings = self.context.settings()
        if name not in settings.games:
            raise Refused("arena.no_such_game", game=name, games=", ".join(sorted(settings.games)))
        plugin, game = settings.games[name]
        self._check_can_start(game, map)
        fewest, most = settings.player_range(game)
        waiting = self.enrolled() if players is None else players
        chosen = [each for each in waiting if game.bots or not each.is_bot][:most]
        if len(chosen) < fewest:
            raise Refused(filled(game.says.too_few, needed=fewest, count=len(chosen)))
        self.context.random.shuffle(chosen)  # so that friends cannot pick neighbouring spawns
        sides = self._teams(game, [each.uuid for each in chosen])
        if name == HUNGER_GAMES:
            map = map or self.choices.next_map
            self.choices.map_played(map)
        number = next(n for n in count(1) if all(each.number != n for each in self.arenas))
        where = settings.map_for(name, map)
        arena = Round(self.context, self.choices, plugin, game, number, where, self._closed)
        self.arenas.append(arena)
        # With one arena there is nothing to wait for in the lobby, so everyone else watches.
        watchers = self.lobby.members if settings.game.max_arenas == 1 else ()
        going = [*chosen, *(self.online[each] for each in watchers)]
        for profile in dict.fromkeys(each for each in going if game.bots or not each.is_bot):
            self.move(profile.uuid, arena)
        arena.open([arena.members[each.uuid] for each in chosen], sides)
        return arena

    def move(self, player: UUID, room: Room) -> Player:
        if (old := self._rooms[player]) is not room:
            self._rooms[player] = room
            old.leave(player)
            room.enter(self.online[player])
        return room.members[player]

    def enrolled(self) -> list[Profile]:
        return [self.online[each] for each in self.lobby.members if self.choices.plays(each)]

    def quit(self, player: UUID) -> None:
        """They give up whatever round they are in."""
        for arena in list(self.arenas):
            for found in [each for each in arena.players if each.uuid == player]:
                arena.quit(found)

    def stop(self, arena: Round, outcome: Outcome) -> None:
        try:
            arena.stop(outcome)
        except Exception:
            log.exception("Arena %d failed to stop, so it is dropped", arena.number)

    def stop_all(self, outcome: Outcome) -> None:
        for arena in list(self.arenas):
            self.stop(arena, outcome)

    def settle(self) -> None:
        """Acts on all that has been reported, so that every room knows who is there."""
        if self.context.supervisor.running:
            return
        arrivals = self.context.backend.arrivals
        while True:
            for room in (self.lobby, *self.arenas):
                room.settle()
            if not arrivals:
                return
            while arrivals:
                self._arrived_or_left(arrivals.popleft())

    def tick(self) -> None:
        """A room whose ticks fail holds up no other. An arena is ended if they go on failing."""
        errors: dict[Room, Exception] = {}

        def each_room(step: Callable[[Room], None]) -> None:
            for room in (self.lobby, *self.arenas):
                try:
                    step(room)
                except Exception as error:
                    errors.setdefault(room, error)

        each_room(lambda room: room.stage.tick())
        self.context.backend.tick()
        each_room(lambda room: room.settle())
        while self.context.backend.arrivals:
            self._arrived_or_left(self.context.backend.arrivals.popleft())
        self._tick_waiting()
        self.scopes.advance_scripts()
        each_room(lambda room: room.advance())
        self._failed_ticks = {room: self._failed_ticks.get(room, 0) + 1 for room in errors}
        for arena in list(self.arenas):
            if self._failed_ticks.get(arena, 0) >= FAILED_TICKS_BORNE:
                arena.announce(Message("round.broken"))
                self.stop(arena, Outcome.INTERRUPTED)
        for error in errors.values():
            raise error

    def _check_can_start(self, game: Game, map: str | None) -> None:
        if not (game.behind_proxy or self.context.backend.is_built_in):
            raise Refused("backend.needs_built_in")
        if not self.has_free_arena:
            if len(self.arenas) > 1:
                raise Refused("arena.all_busy", count=len(self.arenas))
            is_decided = self.arenas[0].is_decided
            raise Refused("hg.results_on_show" if is_decided else "hg.already_running")
        if self.closed_for:
            raise Refused(self.closed_for)
        if map and game.map:
            raise Refused("arena.own_map", game=game.title)

    def _teams(self, game: Game, shuffled: list[UUID]) -> dict[UUID, str]:
        if game.teams is None:
            return {}
        if game.teams != "chosen":
            return dict(zip(shuffled, cycle(game.teams)))
        size = self.context.settings().game.team_size
        sides = teams.assign(shuffled, self.choices.teams, size) if size > 1 else {}
        if len(set(sides.values())) == 1:
            raise Refused("lobby.one_team")
        return sides

    def _arrived_or_left(self, news: Connected | Disconnected) -> None:
        if isinstance(news, Disconnected):
            del self.online[news.player]
            self.choices.disconnected(news.player)
            self._rooms.pop(news.player).leave(news.player, news.body_stays)
            return
        profile = self.online[news.profile.uuid] = news.profile
        if arena := self._arena_for(profile):
            self._rooms[profile.uuid] = arena
            arena.welcome(profile, self.choices.plays(profile.uuid))
        else:
            self._rooms[profile.uuid] = self.lobby
            self.lobby.enter(profile)

    def _arena_for(self, newcomer: Profile) -> Round | None:
        if expected := self.living().get(newcomer.uuid):
            return expected[0]
        if self.context.settings().game.max_arenas == 1 and not newcomer.is_bot:
            return next(iter(self.arenas), None)
        return next((each for each in self.arenas if each.awaits(newcomer.uuid)), None)

    def _closed(self, arena: Round) -> None:
        self.arenas.remove(arena)
        for player in list(arena.members):
            self.move(player, self.lobby)

    def _tick_waiting(self) -> None:
        settings = self.context.settings().game
        if settings.auto_start and self.has_free_arena and not self.closed_for:
            self.auto_start.tick(settings)
        else:
            self.auto_start.reset()
        if self._ticks % HEAD_COUNT_TICKS == 0 and self.has_free_arena:
            self.context.backend.prepare(self.choices.next_map, settings)
        self._ticks += 1
        if self.lobby.members:
            online = Message("sidebar.online", count=len(self.online))
            next_map = Message("sidebar.map", map=self.choices.next_map)
            self._lobby_status = self.auto_start.status, online, next_map

    def _ready_to_play(self) -> list[Profile]:
        return [each for each in self.enrolled() if not self.lobby.members[each.uuid].is_spectator]

    def _start_by_itself(self, players: list[Profile]) -> Round:
        return self.start(HUNGER_GAMES, players=players)

    def _tell_lobby(self, message: Message) -> None:
        if self.lobby.members:
            self.lobby.announce(message)
