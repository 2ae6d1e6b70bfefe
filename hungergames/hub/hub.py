"""Keeps every player in exactly one room, and opens and closes arenas."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from uuid import UUID

from hungergames.api.backend import Connected, Disconnected
from hungergames.api.game import Game
from hungergames.api.player import Player
from hungergames.core.live import LiveRound
from hungergames.core.permissions import BYPASS, STAFF
from hungergames.core.players import Profile
from hungergames.core.results import HUNGER_GAMES, Outcome
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import to_ticks
from hungergames.hub import joining, removing
from hungergames.hub.auto_start import WaitingRound
from hungergames.hub.choices import PlayerChoices
from hungergames.hub.context import Context
from hungergames.hub.matchmaker import Matchmaker
from hungergames.hub.parties import Parties
from hungergames.hub.reports import Reports
from hungergames.hub.room import Room
from hungergames.hub.round import Round, State
from hungergames.hub.scopes import Scopes

log = logging.getLogger(__name__)

MAX_FAILED_TICKS = to_ticks(1)  # in a row
# How often sidebars and queues are made anew: usually, and with more than BUSY_ABOVE online.
REFRESH_TICKS, BUSY_REFRESH_TICKS, BUSY_ABOVE = 5, 20, 100


class Hub:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.closed_for: str | None = None  # the key of a text that says why no round may start
        self.online: dict[UUID, Profile] = {}
        self.arenas: list[Round] = []  # the oldest first
        self.choices = PlayerChoices(context, self.online, self._voters)
        self.parties = Parties(self.online, self.tell_from)
        self.matchmaker = Matchmaker(
            context, self.online, self.choices, self.parties, self.living, self._start_by_itself
        )
        self.lobby = self.matchmaker.lobby
        self.reports = Reports(context.saved)
        # For commands that belong to no arena.
        self.scopes = Scopes(context.supervisor, lambda: self.lobby.stage, lambda: None)
        self._rooms: dict[UUID, Room] = {}
        self._previous: LiveRound | None = None
        self._failed_ticks: dict[Room, int] = {}

    @property
    def free_arenas(self) -> int:
        return max(self.context.settings().game.max_arenas - len(self.arenas), 0)

    def people(self) -> list[Profile]:
        return [each for each in self.online.values() if not each.is_bot]

    def room_of(self, player: UUID) -> Room:
        return self._rooms.get(player, self.lobby)

    def player(self, player: UUID) -> Player | None:
        return self.room_of(player).members.get(player)

    def tell(self, player: UUID, message: Message) -> None:
        if found := self.player(player):
            found.tell(message)

    def may_reach(self, sender: UUID, listener: UUID) -> bool:
        """In an undecided round, players get private messages only from each other and staff.

        Anyone else may have watched it, or have heard from someone who did.
        """
        arena = self.room_of(listener)
        if not isinstance(arena, Round) or arena.is_decided or sender == listener:
            return True
        if arena.members[listener].is_spectator and not arena.members[listener].is_alive:
            return True
        if (own := arena.members.get(sender)) and (
            not own.is_spectator or (own.is_alive and arena.state is not State.PLAYING)
        ):
            return True
        return self.is_referee(sender, arena)

    def is_referee(self, player: UUID, arena: Round) -> bool:
        """Staff who have played in a round are like any other player of it."""
        return arena.roster.find(player) is None and self.context.has_permission(player, STAFF)

    def tell_from(self, sender: UUID, listeners: Iterable[UUID], message: Message) -> None:
        for listener in listeners:
            if self.may_reach(sender, listener):
                self.tell(listener, message)

    def may_watch(self, player: UUID, arena: Round) -> bool:
        is_open = arena.configuration.game.spectators or arena.is_decided
        return is_open or any(self.context.has_permission(player, e) for e in (STAFF, BYPASS))

    def open_to_latecomers(self, game: str | None, count: int) -> Round | None:
        """The fullest running round of that game that has room for so many more."""

        def has_room(arena: Round) -> bool:
            most = arena.configuration.player_range(arena.definition)[1]
            is_open = arena.definition.join_late and not (arena.is_decided or self.closed_for)
            return is_open and (most is None or len(arena.alive) + count <= most)

        found = (each for each in self.arenas if each.game == game and has_room(each))
        return max(found, key=lambda each: len(each.alive), default=None)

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

    def is_in_undecided_round(self, player: UUID) -> bool:
        return isinstance(room := self.room_of(player), Round) and not room.is_decided

    def live(self) -> list[LiveRound]:
        """The running rounds, oldest first, or else the lobby."""
        online, has_others = len(self.online), self._has_several_arenas or len(self.arenas) > 1
        running = [replace(e.live(), online=online, has_others=has_others) for e in self.arenas]
        return running or [LiveRound("waiting", online, previous=self._previous)]

    def start(
        self, name: str, map: str | None = None, players: Sequence[Profile] | None = None
    ) -> Round:
        """With those who wait in the lobby, unless others are given."""
        settings = self.context.settings()
        if name not in settings.games:
            raise Refused("arena.no_such_game", game=name, games=", ".join(sorted(settings.games)))
        plugin, game = settings.games[name]
        self._check_can_start(game, map)
        where = settings.map_for(
            name, map or (self.choices.next_map if name == HUNGER_GAMES else None)
        )
        if where == settings.game.lobby:
            raise Refused("arena.lobby_map", map=str(where))
        chosen = list(players or self.matchmaker.choose(game, where))
        self.context.random.shuffle(chosen)  # so that friends cannot pick neighbouring spawns
        teams = self.matchmaker.teams_for(game, chosen)
        number = next(n for n in count(1) if all(each.number != n for each in self.arenas))
        arena = Round(
            self.context,
            self.choices,
            plugin,
            game,
            number,
            where,
            self.lobby,
            self.reports,
            self._closed,
        )
        self.arenas.append(arena)
        for profile in chosen:
            self.move(profile.uuid, arena)
            self.matchmaker.queues.played(profile.uuid)
        for player in self.lobby.everyone:
            if player.is_editing or (player.is_bot and not game.bots):
                continue
            if players is None and self.matchmaker.may_play(player.uuid):
                player.tell(Message("lobby.no_seat"))
            # With one arena there is nothing to wait for in the lobby, so everyone else watches.
            if settings.game.max_arenas == 1 and self.may_watch(player.uuid, arena):
                self.move(player.uuid, arena)
        if name == HUNGER_GAMES:
            self.choices.map_played(
                arena.map, self.lobby.members if self._has_several_arenas else ()
            )
        arena.open([arena.members[each.uuid] for each in chosen], teams)
        return arena

    def move(self, player: UUID, room: Room) -> Player:
        if (old := self._rooms[player]) is not room:
            if self.lobby not in (old, room):  # the new arena may have no map yet
                self.move(player, old := self.lobby)
            self._rooms[player] = room
            old.leave(player)
            room.enter(self.online[player])
        return room.members[player]

    def quit(self, player: UUID) -> None:
        """They give up whatever round they are in."""
        for arena in list(self.arenas):
            if found := arena.roster.find(player):
                removing.quit(arena, found)

    def stop(self, arena: Round, outcome: Outcome) -> None:
        try:
            arena.stop(outcome)
        except Exception:
            log.exception("Arena %d failed to stop, so it is dropped", arena.number)

    def stop_all(self, outcome: Outcome) -> None:
        for arena in list(self.arenas):
            self.stop(arena, outcome)

    def handle_events(self) -> None:
        """Acts on all that has been reported, so that every room knows who is there."""
        if self.context.supervisor.running:
            return
        while True:
            for room in (self.lobby, *self.arenas):
                room.handle_events()
            if not self.context.backend.arrivals:
                return
            self._handle_arrivals()

    def tick(self) -> None:
        """A room whose ticks fail holds up no other. An arena is ended if they go on failing."""
        errors: dict[Room, Exception] = {}
        refresh_ticks = BUSY_REFRESH_TICKS if len(self.online) > BUSY_ABOVE else REFRESH_TICKS

        def each_room(step: Callable[[Room], None]) -> None:
            for room in (self.lobby, *self.arenas):
                try:
                    step(room)
                except Exception as error:
                    errors.setdefault(room, error)

        each_room(lambda room: room.stage.tick())
        self.context.backend.tick()
        each_room(lambda room: room.handle_events())
        self._handle_arrivals()
        self._send_spectators_away()
        self.parties.tick()
        self.matchmaker.tick(0 if self.closed_for else self.free_arenas, refresh_ticks)
        self.scopes.advance_scripts()
        each_room(lambda room: room.advance(refresh_ticks))
        self.reports.save()
        self._failed_ticks = {room: self._failed_ticks.get(room, 0) + 1 for room in errors}
        for arena in list(self.arenas):
            if self._failed_ticks.get(arena, 0) >= MAX_FAILED_TICKS:
                arena.announce(Message("round.broken"))
                self.stop(arena, Outcome.INTERRUPTED)
        for error in errors.values():
            raise error

    def _check_can_start(self, game: Game, map: str | None) -> None:
        if not (game.behind_proxy or self.context.backend.is_built_in):
            raise Refused("backend.needs_built_in")
        if not self.free_arenas:
            if len(self.arenas) > 1:
                raise Refused("arena.all_busy", count=len(self.arenas))
            is_decided = self.arenas[0].is_decided
            raise Refused("hg.results_on_show" if is_decided else "hg.already_running")
        if self.closed_for:
            raise Refused(self.closed_for)
        if map and game.map:
            raise Refused("arena.own_map", game=game.title)

    def _handle_arrivals(self) -> None:
        arrivals = self.context.backend.arrivals
        while arrivals:
            match arrivals.popleft():
                case Connected(profile):
                    self._connected(profile)
                case Disconnected(player, body_stays):
                    self._disconnected(player, body_stays)

    def _disconnected(self, player: UUID, body_stays: bool) -> None:
        del self.online[player]
        for part in (self.choices, self.parties, self.matchmaker.queues):
            part.disconnected(player)
        self._rooms.pop(player).leave(player, body_stays)

    def _connected(self, profile: Profile) -> None:
        self.online[profile.uuid] = profile
        self.parties.connected(profile.uuid)
        self.matchmaker.queues.connected(profile.uuid, self.matchmaker.now)
        if arena := self._arena_for(profile):
            self._rooms[profile.uuid] = arena
            joining.connect(arena, profile, self.matchmaker.may_play(profile.uuid))
        else:
            self._rooms[profile.uuid] = self.lobby
            self.lobby.enter(profile, has_connected=True)

    def _arena_for(self, newcomer: Profile) -> Round | None:
        for arena in self.arenas:
            player = arena.roster.find(newcomer.uuid)
            if player and player.is_alive and not arena.is_decided:
                return arena
        if self.arenas and not (self._has_several_arenas or newcomer.is_bot):
            arena = self.arenas[0]
            takes_part = arena.definition.join_late and self.choices.plays(newcomer.uuid)
            return arena if takes_part or self.may_watch(newcomer.uuid, arena) else None
        left = (each for each in self.arenas if joining.is_expected_back(each, newcomer.uuid))
        return next(left, None)

    def _closed(self, arena: Round) -> None:
        self.arenas.remove(arena)
        for player in list(arena.members):
            self.move(player, self.lobby)
        if arena.recorder.has_started:
            self._previous = arena.live()

    @property
    def _has_several_arenas(self) -> bool:
        return self.context.settings().game.max_arenas > 1

    def _voters(self) -> Iterable[UUID]:
        """With one arena, those who are in it play the next round too."""
        return self.lobby.members if self._has_several_arenas else self.online

    def _send_spectators_away(self) -> None:
        for arena in (each for each in self.arenas if not each.configuration.game.spectators):
            for player in removing.only_watching(arena):
                if not self.may_watch(player, arena):
                    self.move(player, self.lobby).tell(Message("arena.closed"))

    def _start_by_itself(self, waiting: WaitingRound) -> Round:
        return self.start(waiting.game, waiting.map, waiting.players)
