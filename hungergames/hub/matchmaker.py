"""Who goes into the next rounds, and what they are told while they wait."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from uuid import UUID

from hungergames.api.backend import DrawnMap
from hungergames.api.game import Game
from hungergames.api.words import filled
from hungergames.core.players import Profile
from hungergames.core.results import HUNGER_GAMES
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.hub import teams
from hungergames.hub.auto_start import AutoStart, WaitingRound
from hungergames.hub.choices import PlayerChoices
from hungergames.hub.context import Context
from hungergames.hub.lobby import Lobby
from hungergames.hub.parties import Parties
from hungergames.hub.queues import Queues, pack

PREPARE_TICKS = 5


class Matchmaker:
    def __init__(
        self,
        context: Context,
        online: Mapping[UUID, Profile],
        choices: PlayerChoices,
        parties: Parties,
        living: Callable[[], Collection[UUID]],
        start: Callable[[WaitingRound], object],
    ) -> None:
        self.now = 0
        self.lobby = Lobby(context, self._sidebar)
        self.queues = Queues(context, online, parties)
        self.auto_start = AutoStart(self._form_rounds, start, self._announce)
        self._context = context
        self._online = online
        self._choices = choices
        self._parties = parties
        self._living = living
        self._waiting_for_party: set[UUID] = set()  # one of them is still in a round
        self._next_map = ""

    def enrolled(self) -> list[UUID]:
        return [each for each in self.lobby.members if self.may_play(each)]

    def choose(self, game: Game, map: str | DrawnMap) -> list[Profile]:
        """For a round that staff start: everyone in the lobby, or as many as it takes."""
        fewest, most = self._player_range(game, map)
        able = (each for each in self.enrolled() if game.bots or not self._online[each].is_bot)
        rounds = pack(self.queues.in_groups(able), most)
        if not (chosen := next((each for each in rounds if len(each) >= fewest), None)):
            count = sum(len(each) for each in rounds)
            raise Refused(filled(game.says.too_few, needed=fewest, count=count))
        return chosen

    def teams_for(self, game: Game, shuffled: Sequence[Profile]) -> dict[UUID, str]:
        if game.teams is None:
            return {}
        order = {each.uuid: index for index, each in enumerate(shuffled)}
        groups = sorted(self.queues.in_groups(order), key=lambda group: order[group[0].uuid])
        if game.teams != "chosen":
            return teams.deal(groups, game.teams)
        if (size := self._context.settings().game.team_size) == 1:
            return {}
        picks = {each: team for each in order if (team := self._choices.of(each).team)}
        cup, picks = self._context.open_tournament, teams.with_parties(picks, groups, size)
        cup_teams = cup.standings if cup and cup.scoring.by_team else ()
        fixed = {uuid: each.name for each in cup_teams for uuid in each.members}
        fixed_first = sorted(order, key=lambda each: each not in fixed)
        assigned = teams.assign(fixed_first, picks | fixed, size, set(fixed.values()))
        if len(set(assigned.values())) == 1:
            raise Refused("lobby.one_team")
        return assigned

    def tick(self, free_arenas: int, refresh_ticks: int) -> None:
        settings, backend = self._context.settings().game, self._context.backend
        if self.now % TICKS_PER_SECOND == 0:
            self._choices.save()
        if settings.auto_start and (free_arenas or self.lobby.members):
            if self.now % refresh_ticks == 0:
                self._tell_idlers()
            self.auto_start.tick(settings, free_arenas, refresh_ticks)
        else:
            self.auto_start.reset()
        if self.now % PREPARE_TICKS == 0:
            upcoming = self._choices.next_map
            self._next_map = backend.describe(upcoming).title
            backend.prepare(upcoming if free_arenas else None, settings)
        self.now += 1

    def may_play(self, uuid: UUID) -> bool:
        """No round takes staff away from a map that they are building on."""
        player = self.lobby.members.get(uuid)
        is_barred = self._context.is_cut(uuid) or uuid in self._context.frozen
        return self._choices.plays(uuid) and not (is_barred or (player and player.is_editing))

    def _player_range(self, game: Game, map: str | DrawnMap) -> tuple[int, int | None]:
        fewest, most = self._context.settings().player_range(game)
        if isinstance(map, str) and (own := self._context.backend.describe(map).max_tributes):
            most = max(min(own, most) if game.players and most else own, fewest)
        return fewest, most

    def _form_rounds(self) -> Iterator[WaitingRound]:
        settings, offered = self._context.settings(), self.queues.offered
        queued: dict[str, list[list[Profile]]] = {name: [] for name in offered}
        for group in self.queues.in_groups(self._queued()):
            queued[self.queues.game_of(group[0].uuid, offered)].append(group)
        rounds = []
        for name, groups in queued.items():
            game, map = settings.games[name][1], None
            if name == HUNGER_GAMES:
                map = self._choices.next_map
            fewest, most = self._player_range(game, settings.map_for(name, map))
            fewest = max(fewest, min(settings.game.min_players, most or settings.game.min_players))
            packed = pack((each for each in groups if game.bots or not each[0].is_bot), most)
            if not packed and name == offered[0]:
                packed = [[]]  # so that the lobby is told how many players it needs
            for players in packed:
                rounds.append(WaitingRound(name, map, players, fewest, most))
        # When arenas are scarce, the next one goes to whoever has waited longest.
        tickets = self.queues.tickets
        yield from sorted(rounds, key=lambda w: [tickets[p.uuid].number for p in w.players[:1]])

    def _queued(self) -> set[UUID]:
        """A party waits for its members who still fight, and fetches those who only watch."""

        def wants_to_play(player: UUID) -> bool:
            ticket = self.queues.tickets[player]
            return ticket.is_queued and not ticket.is_idle and self.may_play(player)

        living, queued, members = self._living(), set[UUID](), self.lobby.members
        self._waiting_for_party.clear()
        for uuid, player in members.items():
            if wants_to_play(uuid) and not player.is_spectator:
                party = self._parties.online_with(uuid)
                if any(each in living for each in party):
                    self._waiting_for_party.add(uuid)
                else:
                    queued.add(uuid)
                    queued.update(p for p in party if p not in members and wants_to_play(p))
        return queued

    def _tell_idlers(self) -> None:
        for uuid in self.queues.watch_for_idlers(self.lobby.members, self.now):
            ticket = self.queues.tickets[uuid]
            if ticket.is_queued and self._choices.plays(uuid):
                self.lobby.members[uuid].tell(
                    Message("lobby.idle" if ticket.is_idle else "lobby.active")
                )

    def _announce(self, waiting: WaitingRound, message: Message) -> None:
        members = self.lobby.members
        if members and len(self.auto_start.rounds) == 1:
            self.lobby.announce(message)
            return
        for player in filter(None, (members.get(each.uuid) for each in waiting.players)):
            player.tell(message)

    def _sidebar(self, player: UUID) -> Iterator[Message]:
        settings, waiting = self._context.settings(), self.auto_start.round_of.get(player)
        yield waiting.status if waiting else self._why_not_queued(player)
        yield Message("sidebar.online", count=len(self._online))
        if waiting and len(self.queues.offered) > 1:
            yield Message("sidebar.game", game=settings.games[waiting.game][1].title)
        if waiting and waiting.most:
            yield Message("sidebar.seats", count=len(waiting.players), most=waiting.most)
        if not waiting or waiting.map:
            yield Message("sidebar.map", map=self._next_map)
        picked = self._choices.of(player)
        if picked.kit and (kit := self._choices.kit_of(player)):
            yield Message("sidebar.kit", kit=kit)
        if picked.team and settings.game.team_size > 1:
            yield Message("sidebar.team", team=picked.team)

    def _why_not_queued(self, player: UUID) -> Message:
        rounds, ticket = self.auto_start.rounds, self.queues.tickets[player]
        if self._choices.of(player).sits_out:
            return Message("sidebar.sitting_out")
        if self._context.is_cut(player):
            return Message("sidebar.cut")
        if not rounds:
            return Message("sidebar.waiting")
        if player in self._waiting_for_party:
            return Message("sidebar.party")
        if ticket.is_idle or not ticket.is_queued:
            return Message("sidebar.idle" if ticket.is_queued else "sidebar.not_queued")
        return rounds[0].status
