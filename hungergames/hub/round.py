"""The life cycle of every game: place, count down, play, pause, result, podium, store, close."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from hungergames.api import backend, events
from hungergames.api.arena import Result
from hungergames.api.game import CustomItem, Game
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.rules import Rules
from hungergames.api.words import Words
from hungergames.core.live import LiveRound
from hungergames.core.players import Profile
from hungergames.core.results import DISQUALIFIED, ArenaPicture, Outcome, Standing
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks, whole_seconds
from hungergames.hub import power_ups, teams
from hungergames.hub.choices import Choices
from hungergames.hub.contest import Contest
from hungergames.hub.context import Context, Observer
from hungergames.hub.recorder import Recorder
from hungergames.hub.reports import Report, Reports
from hungergames.hub.room import Room
from hungergames.hub.roster import LEFT, REMOVED, Exit, Places, storable
from hungergames.hub.scripts import Script

T = TypeVar("T")

PODIUM_DELAY = to_ticks(3)  # the last blow and the title come first
PODIUM_PLACES = 3
LAST_LOOK = to_ticks(2)
STATS_TICKS = to_ticks(10)  # so much of the clock and a game's own stats can a crash lose
NO_BORDER = 1_000_000
_STOPPED = (Outcome.ENDED, Outcome.INTERRUPTED)


class State(StrEnum):
    PLACING = "placing"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    RESULTS = "results"
    CLOSED = "closed"


class Round(Contest):
    """It keeps the settings and the plugins' code that it started with."""

    def __init__(
        self,
        context: Context,
        choices: Choices,
        plugin: Plugin[Any],
        game: Game,
        number: int,
        map: str | backend.DrawnMap,
        lobby: Room,
        reports: Reports,
        closed: Callable[["Round"], None],
    ) -> None:
        self.state = State.PLACING
        self._moves_items = True  # a game's tools stay locked while its result is on show
        super().__init__(context, choices, plugin, game, number)
        self.map = map if isinstance(map, str) else map.name
        self.map_title = context.backend.describe(map).title if isinstance(map, str) else map.name
        self.standings: list[Standing] = []
        self.recorder = Recorder(
            *(context, game.name, self.map, lambda: self.settings_of(plugin, latest=True).prizes),
            *(lambda: self.time, self.timeline),
        )
        self.last_members: list[UUID] = []  # once it is closed
        self._map = map
        self._lobby, self._reports = lobby, reports
        self._review_ticks = 0  # left of a pause that ends by itself
        self._closed = closed
        self._fewest = self.configuration.player_range(game)[0]
        self._picture: ArenaPicture | None = None
        self._main: Script[Result | None] | None = None
        self._waited = 0  # ticks into the countdown or the results, or with nobody alive
        self._recorded: dict[Player | None, object] = {}  # None is the round itself
        self._places: Places = {}
        self._steered: set[Player] = set()
        self._observer: Observer | None = None

    @property
    def is_decided(self) -> bool:
        return self.state in (State.RESULTS, State.CLOSED)

    def place_of(self, player: Player) -> int | None:
        return (self._places if self.is_decided else self._places_so_far()).get(player)

    def announce(self, words: Words) -> None:
        super().announce(words)
        settings = self.configuration.game
        if settings.max_arenas == 1 and not settings.spectators:  # so that they can follow it
            for player in self._lobby.everyone:
                player.tell(words)

    def only_watching(self) -> list[UUID]:
        """Those with no part in it any more. The dead get a moment to see how they died."""

        def is_done(player: Player) -> bool:
            if (entry := self.roster.entries.get(player)) is None or entry.has_withdrawn:
                return True
            if entry.exit is None or self.respawns or not player.is_spectator:
                return False
            return self.tick - entry.exit.moment >= LAST_LOOK

        return [uuid for uuid, player in self.members.items() if is_done(player)]

    def open(self, players: Sequence[Player], sides: Mapping[UUID, str]) -> None:
        # Team mates come one after another, and so stand together on the circle.
        for player in sorted(players, key=lambda each: sides.get(each.uuid, "")):
            player.team = sides.get(player.uuid)
            self.roster.enter(player)
        self._commentary.say(self.definition.says.starting, count=len(players), map=self.map_title)
        self._place()

    def rules_for(self, player: Player | None = None) -> Rules:
        if self.state is State.PLAYING:
            return super().rules_for(player)
        return self._base_rules().changed(
            damage=False, move=self.is_decided, move_items=self._moves_items, watch_rivals=True
        )

    def attached(self, kind: type[T]) -> T:
        self.check_is_playing()
        return super().attached(kind)

    def awaits(self, uuid: UUID) -> bool:
        """Whether they lost their connection a moment ago, in a game that they can join again."""
        if self.is_decided or not self.definition.join_late:
            return False
        since = (entry.away_since for p, entry in self.roster.entries.items() if p.uuid == uuid)
        window = to_ticks(self.options.rejoin_window)
        return any(each is not None and self.tick - each <= window for each in since)

    def welcome(self, profile: Profile, wants_to_play: bool) -> None:
        """For someone who connects while it runs."""
        player = self.enter(profile, has_connected=True)
        is_struck = player in self.roster.entries and self.roster.entries[player].is_disqualified
        if player.is_alive and self.state is State.PLAYING:
            self.roster.entries[player].away_since = None
            self.announce(Message("round.returned", name=player.name))
        elif self.definition.join_late and wants_to_play and not (self.is_decided or is_struck):
            self._admit(player)
        else:
            self.watch(player)

    def watch(self, player: Player) -> None:
        self.stage.make_spectator(player)
        player.tell(Message("round.watching"))

    def leave(self, uuid: UUID, body_stays: bool = False) -> None:
        player = self.members[uuid]
        super().leave(uuid)
        if self.state is not State.PLAYING:
            self._take_out_early(player)
        elif body_stays and player.is_alive:
            self.roster.entries[player].away_since = self.tick
            seconds = round(self.options.rejoin_window)
            self.announce(Message("round.dropped", name=player.name, seconds=seconds))
        else:
            self._withdraw(player, Exit(LEFT))
            if body_stays:
                self.stage.forfeit(player)

    def add(self, player: Player) -> None:
        """The victim of someone who was banned or disqualified has their death undone."""
        expelled = (each for each, entry in self.roster.entries.items() if entry.is_expelled)
        if any(player in self.victims_of(each) for each in expelled):
            self.revive(player)
            return
        self.announce(Message("round.added", name=player.name))
        self._admit(player)

    def has_died(self, player: Player) -> bool:
        entry = self.roster.entries[player]
        is_out = entry.exit is not None and entry.exit.cause != REMOVED
        return is_out and not (self.respawns or entry.is_disqualified)

    def victims_of(self, killer: Player) -> list[Player]:
        exits = ((each, entry.exit) for each, entry in self.roster.entries.items())
        return [p for p, exit in exits if exit and exit.killer is killer and self.has_died(p)]

    def revive(self, player: Player) -> None:
        """Undoes their last death."""
        exit = self.roster.entries[player].exit
        player.deaths -= 1
        if exit and exit.killer in self.roster.entries:
            exit.killer.kills -= 1
        self.eliminations.remove(
            [each for each in self.eliminations if each.name == player.name][-1]
        )
        self.announce(Message("round.revived", name=player.name))
        self._admit(player, as_before=True)

    def expel(self, player: Player) -> None:
        """Call it before they are taken out. If that will decide the round, staff get time."""
        self.roster.entries[player].is_expelled = True
        others = {each.team or each for each in self.alive if each is not player}
        is_decisive = player.is_alive and len(others) < 2 and not self.respawns
        ticks = to_ticks(self.configuration.game.review_time)
        if is_decisive and ticks and self.state is State.PLAYING and not self._is_paused:
            self._is_paused, self._review_ticks = True, ticks
            self.stage.pause()
            self.announce(Message("round.under_review", seconds=whole_seconds(ticks)))
            resume = Message("round.resume").linked(f"/hg resume #{self.number}")
            self.tell_staff(Message("round.review", name=player.name, resume=resume))

    def disqualify(self, player: Player) -> None:
        if (entry := self.roster.entries[player]).is_disqualified:
            raise Refused("disqualify.already", name=player.name)
        if self.state is not State.PLAYING:
            self.remove(player)
            return
        self.expel(player)
        if not player.is_alive:
            self.announce(Message("death.disqualified", name=player.name))
        entry.is_disqualified = self._has_news = True
        self.recorder.disqualified(player.uuid)
        if not player.is_spectator:
            self.stage.make_spectator(player)
        self._withdraw(player, Exit(DISQUALIFIED))

    def refuse_if_disqualified(self, profile: Profile) -> None:
        if any(
            e.is_disqualified and p.uuid == profile.uuid for p, e in self.roster.entries.items()
        ):
            raise Refused("disqualify.already", name=profile.name)

    def check_can_add(self, profile: Profile) -> None:
        self._refuse_if_decided()
        self.refuse_if_disqualified(profile)
        is_welcome = self.definition.bots or not profile.is_bot
        is_late = self.state is State.PLAYING and not self.definition.join_late
        if not is_welcome or (is_late and not self.scopes.wants(events.Entered, self.plugin)):
            raise Refused("hg.other_game")

    def remove(self, player: Player) -> None:
        self._refuse_if_decided()
        if not player.is_alive and (player not in self.roster.entries or player.is_spectator):
            raise Refused("hg.not_in", name=player.name)
        self.stage.make_spectator(player)
        if self.state is State.PLAYING:
            self._withdraw(player, Exit(REMOVED))
        else:
            self._take_out_early(player)

    def quit(self, player: Player) -> None:
        """The player gives up, and watches from now on."""
        if self.is_decided or player not in self.roster.entries:
            return
        if self.state is not State.PLAYING:
            self.remove(player)
        elif player.is_alive and not self.definition.respawns:
            self.stage.forfeit(player)
        else:
            if not player.is_spectator:
                self.stage.make_spectator(player)
            self._withdraw(player, Exit(LEFT))

    def pause(self) -> None:
        self.check_is_playing()
        if self._is_paused and not self._review_ticks:
            raise Refused("hg.already_paused")
        self._is_paused, self._review_ticks = True, 0
        self.stage.pause()
        self.announce(Message("round.paused"))

    def resume(self) -> None:
        self.check_is_playing()
        if not self._is_paused:
            raise Refused("hg.not_paused")
        self._is_paused, self._review_ticks = False, 0
        self.announce(Message("round.resumed"))
        if not self._held_for:
            self.stage.resume()

    def check_is_playing(self) -> None:
        self._refuse_if_decided()
        if self.state is not State.PLAYING:
            raise Refused("hg.not_released")

    def stop(self, outcome: Outcome) -> None:
        """Ends it at once. A result that is already certain stands."""
        try:
            if self.state is State.PLAYING:
                self._is_stopping = True
                self.scopes.advance_scripts()
                if not self._decide_if_over():
                    self._finish(outcome, self._places_so_far())
            elif not self.is_decided:
                self._commentary.say(self.definition.says.ended)
        finally:
            self.close()

    def cancel(self) -> None:
        """Ends it and voids its result. The game is not asked, as it might name a winner."""
        if self.recorder.has_ended:
            self.recorder.voided()
        self.announce(Message("round.voided"))
        self.close(Outcome.CANCELLED)

    def close(self, unless_ended: Outcome = Outcome.INTERRUPTED) -> None:
        if self.state is State.CLOSED:
            return
        self.state, self.last_members = State.CLOSED, list(self.members)
        self.scopes.lasting.clear()
        self._dismiss_observer()
        try:
            if self.recorder.has_started and not self.recorder.has_ended:
                self.recorder.ended(unless_ended, self._border_size, (), {})
            self.scopes.close_all()
            self.stage.close()
        finally:
            self._closed(self)

    def live(self) -> LiveRound:
        listed = self.alive if self._published is None else self._published
        has_teams = self._published is None
        is_placed = self.state is not State.PLACING
        counted = self._held_for
        if self.state is State.COUNTDOWN:
            counted = to_ticks(self.options.countdown) - self._waited
        return LiveRound(
            phase=self.state.value,
            online=len(self.members),
            map=self.map,
            seconds_left=self._seconds_left,
            border_size=self._border_size if is_placed else None,
            alive=tuple((each.name, each.kills) for each in listed),
            eliminations=tuple(self.eliminations),
            winner=next((each.team or each.name for each in self.standings if each.won), None),
            mode=self.game,
            teams={each.name: each.team for each in listed if each.team and has_teams},
            figures=self._figures,
            arena=self.number,
            is_paused=self._is_paused and not self.is_decided,
            countdown=whole_seconds(counted) or None,
            status=None if self.is_decided or self.status is None else str(self.status),
            outcome=self.recorder.outcome,
            uid=self.recorder.uid if self.recorder.has_started else None,
        )

    def settle(self) -> None:
        super().settle()
        if self._is_end_wanted:
            self.stop(Outcome.ENDED)
        elif self.state is State.PLAYING and self._has_news and self.recorder.has_started:
            self._record_progress()

    def advance(self) -> None:
        super().advance()
        if self._observer:
            self._observer.tick()

    def _dismiss_observer(self) -> None:
        if self._observer:
            self._observer.close()
            self._observer = None

    def _handle(self, event: events.Event) -> None:
        if self._observer:
            self._observer.hear(event)
        match event:
            case _ if self.state is State.CLOSED:
                pass
            case backend.StageFailed(reason):
                self.announce(reason)
                self.stop(Outcome.INTERRUPTED)
            case backend.Placed(picture, for_staff) if self.state is State.PLACING:
                self.state, self._waited, self._picture = State.COUNTDOWN, 0, picture
                self.stage.set_teams(self.roster.teams)
                self._commentary.rules(in_teams=bool(self.roster.teams))
                if for_staff:
                    self.tell_staff(for_staff)
            case backend.PlacingFailed(reason) if self.state is State.PLACING:
                self._call_off(reason)
            case events.Died(player) if self.state is not State.PLAYING:
                self._take_out_early(player)
            case events.Joined() | events.Left() if self.state is State.RESULTS:
                self.fire(event)
            case _ if self.state is not State.PLAYING:
                pass
            case backend.InDoubt(player, is_in_doubt):
                if entry := self.roster.entries.get(player):
                    entry.is_in_doubt = is_in_doubt
            case backend.PowerUpUsed(player, name):
                power_ups.activate(player, self.loot.power_ups.get(name) or self._power_ups[name])
            case events.Flagged(player, check, evidence):
                flag = Report(player.name, evidence, None, check, self.recorder.uid, int(self.time))
                self.tell_staff(self._reports.add(flag).line)
                self.fire(event)
            case events.Died():
                self._died(event)
                self.fire(event)
            case _:
                self.fire(event)

    def _plugin_failed(self, plugin: Plugin[Any]) -> None:
        super()._plugin_failed(plugin)
        if plugin is self.plugin and self.state is State.PLAYING:
            self.announce(Message("round.broken"))
            self.stop(Outcome.INTERRUPTED)

    def _play(self) -> None:
        if self.state is State.PLAYING:
            if self._held_for and not self._is_paused:
                self._count_down_again()
            elif not self._is_paused:
                self._run_game()
            elif self._review_ticks == 1:
                self.resume()
            elif self._review_ticks:
                self._review_ticks -= 1
            return
        self._waited += 1
        if self.state is State.RESULTS:
            self.scopes.advance_scripts()
        if self.state is State.COUNTDOWN:
            self._count_down(to_ticks(self.options.countdown) - self._waited + 1)
        elif self.state is State.RESULTS and self._waited > to_ticks(self.options.results_time):
            self.close()
        elif self.state is State.RESULTS and self._waited == PODIUM_DELAY:
            self._celebrate()

    def _place(self) -> None:
        self.state = State.PLACING
        self.apply_rules()
        self.stage.place(self.players, self._map, self.configuration.game)

    def _admit(self, player: Player, as_before: bool = False) -> None:
        if player.team is None and (taken := Counter(self.roster.teams.values())):
            named = self.definition.teams
            if named is None or isinstance(named, str):
                player.team = teams.unused_name(taken)
            else:
                player.team = min(named, key=taken.__getitem__)
        self.roster.enter(player)
        if self.state is not State.PLAYING:
            self._place()
            return
        self._add_to_timeline(player, None)
        has_items = as_before and self.stage.revive(player)
        if not as_before:
            self.stage.admit(player)
        self._steer(player)
        self.stage.set_teams(self.roster.teams)
        self._has_news = True
        self.report(events.Entered(player, has_items))

    def _take_out_early(self, player: Player) -> None:
        if self.is_decided or self.roster.entries.pop(player, None) is None:
            return
        player.is_alive = False
        self.announce(Message("round.withdrawn", name=player.name))
        if len(self.roster.entries) < self._fewest:
            self._call_off(
                self._commentary.words(self.definition.says.deserted, needed=self._fewest)
            )
        elif self.sides_alive < min(self._fewest, 2):
            self._call_off(Message("round.one_team"))

    def _call_off(self, reason: Message) -> None:
        self.announce(Message("round.cancelled", reason=reason))
        self.close()

    def _count_down(self, ticks_left: int) -> None:
        if ticks_left <= 0:
            self._release()
        elif ticks_left % TICKS_PER_SECOND == 0:
            self._commentary.countdown(ticks_left // TICKS_PER_SECOND)

    def _count_down_again(self) -> None:
        if self._held_for % TICKS_PER_SECOND == 0:
            self._commentary.beat(self._held_for // TICKS_PER_SECOND, self._held_subtitle)
        self._held_for -= 1
        if not self._held_for:
            self.stage.resume()
            self._commentary.go(self._held_subtitle)

    def _release(self) -> None:
        self.state, self._waited = State.PLAYING, 0
        self.stage.release(self.options.rejoin_window > 0 and not self.definition.join_late)
        self.apply_rules()
        self._commentary.released()
        self._start_plugins()
        standings = [self.roster.standing(player, None) for player in self.players]
        self.recorder.started(self.world.center, self._border_size, self._picture, standings)
        self._observer = self._context.observe(self.recorder.uid, self, self.stage)
        self._changes()
        for player in self.everyone:
            self.report(events.Joined(player))
        for player in self.alive:
            self.report(events.Entered(player))

    def _start_plugins(self) -> None:
        game, is_built_in = self.definition, self._context.backend.is_built_in
        own = self.scopes.root(self.plugin)
        self._main = own.start(self._checked_result(game))
        for player in self.alive:
            self._steer(player)
        for plugin in self.configuration.plugins.values():
            for id, item in plugin.parts.items.items() if is_built_in else ():
                use = partial(self._use_item, plugin, item)
                action = backend.ItemAction(use, item.is_consumed, to_ticks(item.cooldown))
                self.stage.handle_item(id, action)
            for each in plugin.parts.extensions:
                if game.name in (each.games or (game.name,)) and (is_built_in or each.behind_proxy):
                    self.scopes.lasting.update([plugin] * each.until_closed)
                    given = self, self.settings_of(plugin), self._context.server
                    self.scopes.root(plugin).call(partial(each.play, *given))

    def _steer(self, player: Player) -> None:
        if (
            player.is_bot
            and callable(steer := self.definition.bots)
            and player not in self._steered
        ):
            self._steered.add(player)
            self.scopes.root(self.plugin).call(partial(steer, self, self.stage.steer(player)))

    async def _checked_result(self, game: Game) -> Result | None:
        result = await game.play(self, self.options, self._context.server)
        if result is None:
            return None
        if not isinstance(result, Result):
            raise TypeError(
                f"a game returns nothing or a Result, such as won_by() gives: {result!r}"
            )
        return Result(Outcome(result.outcome), list(map(self._own, result.places)))

    def _use_item(self, plugin: Plugin[Any], item: CustomItem, player: Player) -> bool:
        refusals: list[Message] = []

        def refuse(reason: Message) -> None:
            refusals.append(reason)
            player.tell(reason)

        if self.state is State.PLAYING:
            self.scopes.root(plugin).call(partial(item.use, self, player), refuse)
        return self.state is State.PLAYING and not refusals and plugin not in self.scopes.failed

    def _run_game(self) -> None:
        self.tick += 1
        window, is_anyone_alive = max(to_ticks(self.options.rejoin_window), 1), False
        for player, entry in self.roster.entries.items():
            if entry.away_since is not None and not entry.has_withdrawn:
                self._withdraw_if_fallen(player)
            if player.is_alive:
                is_anyone_alive = True
                entry.ticks_alive += 1
                if entry.away_since is not None and self.tick - entry.away_since == window:
                    self.stage.forfeit(player)
        self._has_news |= self.tick % STATS_TICKS == 0
        self.scopes.advance_scripts()
        self._waited = 0 if is_anyone_alive else self._waited + 1
        if self._decide_if_over() or is_anyone_alive:
            return
        # A game that does not notice that everyone has gone must not keep its arena for ever.
        if self.definition.join_late and self._waited > window:
            self.end()
        elif not self.definition.join_late and self._waited > self.stage.tie_ticks:
            self._finish(Outcome.DRAW, self.roster.by_survival(1))

    def _withdraw_if_fallen(self, absent: Player) -> None:
        """As if they had disconnected only now: no place is kept for the dead, or those out."""
        if self.definition.respawns and (absent.is_spectator or not absent.is_alive):
            self.stage.make_spectator(absent)
            self._withdraw(absent, Exit(LEFT))

    def _decide_if_over(self) -> bool:
        if not (self._main and self._main.has_returned) or self.plugin in self.scopes.failed:
            return False
        while self._reported:  # a death that the game has only just caused
            self._handle(self._reported.popleft())
        if self.state is not State.PLAYING:
            return True
        if (result := self._main.result) is None:
            outcome = Outcome.WIN if self.roster.winner else Outcome.DRAW
            self._finish(outcome, self.roster.by_survival(1))
        else:
            rows = enumerate(result.places, 1)
            self._finish(result.outcome, {each: place for place, row in rows for each in row})
        return True

    def _places_so_far(self) -> Places:
        places = {} if self.definition.respawns else self.roster.by_survival(None)
        return self.roster.without_disqualified(places, Outcome.ENDED)[0]

    def _finish(self, outcome: Outcome, places: Places) -> None:
        places, outcome = self.roster.without_disqualified(places, outcome)

        def standings(first_wins: bool) -> list[Standing]:
            return [self.roster.standing(p, places.get(p), first_wins) for p in self.players]

        won = {each.uuid for each in standings(outcome is Outcome.WIN) if each.won}
        ended = events.Ended(outcome, [each for each in self.players if each.uuid in won])
        self.fire(ended)
        if outcome in _STOPPED and ended.outcome in (*_STOPPED, Outcome.LOSS):
            outcome = Outcome(ended.outcome)
        self.standings, self._places = standings(outcome is Outcome.WIN), places
        self._dismiss_observer()
        self.recorder.ended(outcome, self._border_size, self.standings, storable(self.stats))
        self._moves_items = self.rules_for().move_items
        self.state, self._waited, self._is_paused, self._held_for = State.RESULTS, 0, False, 0
        self._final_sidebars = list(self.scopes.open)
        self.scopes.close_all()
        self.stage.end_fight()
        self.apply_rules()
        self._commentary.finished(outcome, [each for each in self.standings if each.won])
        self.fire(events.ResultShown(outcome))

    def _celebrate(self) -> None:
        if self.definition.podium and any(each.won for each in self.standings):
            steps = range(1, PODIUM_PLACES + 1)
            self.stage.celebrate([[p for p, at in self._places.items() if at == n] for n in steps])

    def _record_progress(self) -> None:
        changed = self._changes()
        if changed or self.tick % STATS_TICKS == 0:
            places = self._places_so_far()
            standings = [self.roster.standing(p, places.get(p)) for p in changed if p]
            self.recorder.progressed(self._border_size, standings, storable(self.stats))

    def _changes(self) -> list[Player | None]:
        """Whose standing has changed by more than the passing of time."""
        places, former = self._places_so_far(), self._recorded
        self._has_news, self._recorded = False, {None: dict(self.stats)}
        for player, entry in self.roster.entries.items():
            score = player.kills, player.deaths, dict(player.stats), entry.is_disqualified
            self._recorded[player] = score, entry.exit, entry.first_team, places.get(player)
        return [each for each, now in self._recorded.items() if former.get(each) != now]

    @property
    def _border_size(self) -> float:
        """A map without a border counts as wide as its picture."""
        size = self.world.border_size
        return size if size < NO_BORDER or not self._picture else self._picture.width

    def _refuse_if_decided(self) -> None:
        if self.is_decided:
            raise Refused("hg.round_over")
