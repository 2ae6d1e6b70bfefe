"""The life cycle of every game: place, count down, play, pause, result, podium, store, close."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar
from uuid import UUID
from weakref import proxy

from hungergames.api import backend, events
from hungergames.api.game import Game
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.rules import Rules
from hungergames.core.live import LiveRound
from hungergames.core.results import Outcome, Standing
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks, whole_seconds
from hungergames.hub import power_ups
from hungergames.hub.arena import Arena
from hungergames.hub.choices import PlayerChoices
from hungergames.hub.context import Context, Observer
from hungergames.hub.recorder import Recorder
from hungergames.hub.reports import Report, Reports
from hungergames.hub.room import Room
from hungergames.hub.roster import LEFT, Exit, Places
from hungergames.hub.round_plugins import RoundPlugins

T = TypeVar("T")

PODIUM_DELAY = to_ticks(3)  # the last blow and the title come first
PODIUM_PLACES = 3
KITS_PER_TICK = 20  # everyone near is sent each player's armour
_STOPPED = (Outcome.ENDED, Outcome.INTERRUPTED)


class State(StrEnum):
    PLACING = "placing"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    RESULTS = "results"
    CLOSED = "closed"


class Round(Arena):
    """It keeps the settings and the plugins' code that it started with.

    `joining` and `removing` change who is in it.
    """

    def __init__(
        self,
        context: Context,
        choices: PlayerChoices,
        plugin: Plugin[Any],
        game: Game,
        number: int,
        map: str | backend.DrawnMap,
        lobby: Room,
        reports: Reports,
        on_closed: Callable[["Round"], None],
    ) -> None:
        self.state = State.PLACING
        self._moves_items = True  # a game's tools stay locked while its result is on show
        super().__init__(context, choices, plugin, game, number)
        self.map = map if isinstance(map, str) else map.name
        self.map_title = context.backend.describe(map).title if isinstance(map, str) else map.name
        self.standings: list[Standing] = []
        self.recorder = Recorder(context, self)
        self.plugins = RoundPlugins(context, self)
        self.last_members: list[UUID] = []  # once it is closed
        self._map = map
        self._lobby, self._reports = lobby, reports
        self._on_closed = on_closed
        self._fewest = self.configuration.player_range(game)[0]
        self._review_ticks = 0  # left of a pause that ends by itself
        self._ticks_in_state = 0  # counted in the countdown and the results
        self._ticks_empty = 0  # for which nobody has been alive
        self._have_kits: set[Player] = set()  # before the start
        self._final_places: Places = {}
        self._observer: Observer | None = None

    @property
    def is_decided(self) -> bool:
        return self.state in (State.RESULTS, State.CLOSED)

    def place_of(self, player: Player) -> int | None:
        return (self._final_places if self.is_decided else self._places_so_far).get(player)

    def tell_everyone(self, message: Message) -> None:
        super().tell_everyone(message)
        settings = self.configuration.game
        if settings.max_arenas == 1 and not settings.spectators:  # so that they can follow it
            self._lobby.tell_everyone(message)

    def open(self, players: Sequence[Player], teams: Mapping[UUID, str]) -> None:
        # Team mates come one after another, and so stand together on the circle.
        for player in sorted(players, key=lambda each: teams.get(each.uuid, "")):
            player.team = teams.get(player.uuid)
            self.roster.enter(player)
        self.messages.say(self.definition.says.starting, count=len(players), map=self.map_title)
        self.place_players()

    def place_players(self) -> None:
        """Puts everyone at their spawns. The countdown starts, or starts again, after that."""
        self.state = State.PLACING
        self._have_kits.clear()
        self.apply_rules()
        self.stage.place(self.players, self._map, self.configuration.game)

    def rules_for(self, player: Player | None = None) -> Rules:
        if self.state is State.PLAYING:
            return super().rules_for(player)
        return self._base_rules().changed(
            damage=False, move=self.is_decided, move_items=self._moves_items, watch_rivals=True
        )

    def attached(self, kind: type[T]) -> T:
        self.check_is_playing()
        return super().attached(kind)

    def leave(self, uuid: UUID, body_stays: bool = False) -> None:
        player = self.members[uuid]
        super().leave(uuid)
        if self.state is not State.PLAYING:
            self.withdraw_before_start(player)
        elif body_stays and player.is_alive:
            self.roster.entries[player].away_since = self.tick
            seconds = round(self.options.rejoin_window)
            self.announce(Message("round.dropped", name=player.name, seconds=seconds))
        else:
            self.withdraw(player, Exit(LEFT))
            if body_stays:
                self.stage.forfeit(player)

    def withdraw_before_start(self, player: Player) -> None:
        """They leave no trace in the result. The round is cancelled if too few are left."""
        if self.is_decided or player not in self.roster.entries:
            return
        self.roster.remove(player)
        self.announce(Message("round.withdrawn", name=player.name))
        if len(self.roster.entries) < self._fewest:
            self._call_off(self.messages.filled(self.definition.says.deserted, needed=self._fewest))
        elif self.sides_alive < min(self._fewest, 2):
            self._call_off(Message("round.one_team"))

    def pause(self) -> None:
        self.check_is_playing()
        if self._is_paused and not self._review_ticks:
            raise Refused("hg.already_paused")
        self._is_paused, self._review_ticks = True, 0
        self.stage.pause()
        self.announce(Message("round.paused"))

    def pause_for_review(self, expelled: Player) -> None:
        """For `review_time`, in which staff can revive that player's victims."""
        ticks = to_ticks(self.configuration.game.review_time)
        if ticks and self.state is State.PLAYING and not self._is_paused:
            self._is_paused, self._review_ticks = True, ticks
            self.stage.pause()
            self.announce(Message("round.under_review", seconds=whole_seconds(ticks)))
            resume = Message("round.resume").linked(f"/hg resume #{self.number}")
            self.tell_staff(Message("round.review", name=expelled.name, resume=resume))

    def resume(self) -> None:
        self.check_is_playing()
        if not self._is_paused:
            raise Refused("hg.not_paused")
        self._is_paused, self._review_ticks = False, 0
        self.announce(Message("round.resumed"))
        if not self._countdown_ticks:
            self.stage.resume()

    def check_is_undecided(self) -> None:
        if self.is_decided:
            raise Refused("hg.round_over")

    def check_is_playing(self) -> None:
        self.check_is_undecided()
        if self.state is not State.PLAYING:
            raise Refused("hg.not_released")

    def stop(self, outcome: Outcome) -> None:
        """Ends it at once. A result that is already certain stands."""
        try:
            if self.state is State.PLAYING:
                self._is_stopping = True
                self.scopes.advance_scripts()
                if not self._decide_if_over():
                    self._finish(outcome, self._places_so_far)
            elif not self.is_decided:
                self.messages.stopped(outcome)
        finally:
            self.close()

    def cancel(self) -> None:
        """Ends it and voids its result. The game is not asked, as it might name a winner."""
        if self.recorder.has_ended:
            self.recorder.void()
        self.announce(Message("round.voided"))
        self.close(Outcome.CANCELLED)

    def close(self, outcome: Outcome = Outcome.INTERRUPTED) -> None:
        """The outcome is recorded only for a round that has started and has no result yet."""
        if self.state is State.CLOSED:
            return
        self.state, self.last_members = State.CLOSED, list(self.members)
        self._broadcasts.skip_to_end()
        self.scopes.kept_after_result.clear()
        self._close_observer()
        try:
            if self.recorder.has_started and not self.recorder.has_ended:
                self.recorder.end(outcome)
            self.scopes.close_all()
            self.stage.close()
        finally:
            self._on_closed(self)
            self._break_cycles()

    def live(self) -> LiveRound:
        listed = self.alive if self._published is None else self._published
        has_teams = self._published is None
        is_placed = self.state is not State.PLACING
        countdown = self._countdown_ticks
        if self.state is State.COUNTDOWN:
            countdown = max(to_ticks(self.options.countdown) - self._ticks_in_state, 0)
        return LiveRound(
            phase=self.state.value,
            online=len(self.members),
            map=self.map,
            seconds_left=self._seconds_left,
            border_size=self.recorder.border_size if is_placed else None,
            alive=tuple((each.name, each.kills) for each in listed),
            eliminations=tuple(self.eliminations),
            winner=next((each.team or each.name for each in self.standings if each.won), None),
            mode=self.game,
            teams={each.name: each.team for each in listed if each.team and has_teams},
            figures=self._figures,
            arena=self.number,
            is_paused=self._is_paused and not self.is_decided,
            countdown=whole_seconds(countdown) or None,
            status=None if self.is_decided or self.status is None else str(self.status),
            outcome=self.recorder.outcome,
            uid=self.recorder.uid if self.recorder.has_started else None,
        )

    def handle_events(self) -> None:
        super().handle_events()
        if self._is_end_wanted:
            self.stop(Outcome.ENDED)
        elif self.state is State.PLAYING and self.recorder.has_started:
            self.recorder.record_progress()

    def advance(self, refresh_ticks: int) -> None:
        super().advance(refresh_ticks)
        if self._observer:
            self._observer.tick()

    def _break_cycles(self) -> None:
        """So that it is freed with the last reference to it. Until then its parts still work."""
        weak = self.recorder.arena = self.plugins.arena = self.messages.room = proxy(self)
        self.scopes.stage = lambda: weak.stage
        self.scopes.rules_changed = lambda: weak.apply_rules()
        self._broadcasts.deliver = lambda message: weak.tell_everyone(message)
        self._attached.clear()
        self._final_sidebars.clear()

    def _close_observer(self) -> None:
        if self._observer:
            self._observer.close()
            self._observer = None

    def _handle(self, event: events.Event) -> None:
        if self._observer:
            self._observer.on_event(event)
        match event:
            case _ if self.state is State.CLOSED:
                pass
            case backend.StageFailed(reason):
                self.announce(reason)
                self.stop(Outcome.INTERRUPTED)
            case backend.Placed(picture, for_staff) if self.state is State.PLACING:
                self.state, self._ticks_in_state = State.COUNTDOWN, 0
                self.recorder.picture = picture
                self.stage.set_teams(self.roster.teams)
                self.messages.rules(in_teams=bool(self.roster.teams))
                if for_staff:
                    self.tell_staff(for_staff)
            case backend.PlacingFailed(reason) if self.state is State.PLACING:
                self._call_off(reason)
            case events.Died(player) if self.state is not State.PLAYING:
                self.withdraw_before_start(player)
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
        if self.state is not State.PLAYING:
            self._ticks_in_state += 1
        match self.state:
            case State.COUNTDOWN:
                self._count_down(to_ticks(self.options.countdown) - self._ticks_in_state + 1)
            case State.PLAYING if self._review_ticks == 1:
                self.resume()
            case State.PLAYING if self._is_paused:
                self._review_ticks = max(self._review_ticks - 1, 0)
            case State.PLAYING if self._countdown_ticks:
                self._count_down_in_game()
            case State.PLAYING:
                self._run_game()
            case State.RESULTS:
                self._show_result()

    def _call_off(self, reason: Message) -> None:
        self.announce(Message("round.cancelled", reason=reason))
        self.close()

    def _count_down(self, ticks_left: int) -> None:
        is_giving = self._give_kits_early(max(ticks_left, 1))
        if ticks_left <= 0:
            if not is_giving:
                self._release()
        elif ticks_left % TICKS_PER_SECOND == 0:
            self.messages.countdown(ticks_left // TICKS_PER_SECOND)

    @property
    def _without_kits(self) -> list[Player]:
        return [each for each in self.roster.alive if each not in self._have_kits]

    def _give_kits_early(self, ticks_left: int) -> bool:
        """A crowd gets them in the last ticks of the countdown. Returns whether any were given."""
        if not (self.definition.kits and self._context.backend.is_built_in):
            return False
        waiting = self._without_kits
        if len(waiting) <= KITS_PER_TICK * ticks_left:
            return False
        for player in waiting[:KITS_PER_TICK]:
            self.give_kit(player)
            self._have_kits.add(player)
        return True

    def _count_down_in_game(self) -> None:
        if self._countdown_ticks % TICKS_PER_SECOND == 0:
            self.messages.show_count(
                self._countdown_ticks // TICKS_PER_SECOND, self._countdown_subtitle
            )
        self._countdown_ticks -= 1
        if not self._countdown_ticks:
            self.stage.resume()
            self.messages.go(self._countdown_subtitle)

    def _release(self) -> None:
        self.state = State.PLAYING
        self.stage.release(self.options.rejoin_window > 0 and not self.definition.join_late)
        self.apply_rules()
        if self.definition.kits:  # before the game runs, as a crowd has most of them by now
            for player in self._without_kits:
                self.give_kit(player)
        self.messages.started()
        self.plugins.start()
        self.recorder.start()
        self._observer = self._context.observe(self.recorder.uid, self, self.stage)
        for player in self.everyone:
            self.report(events.Joined(player))
        for player in self.alive:
            self.report(events.Entered(player))

    def _run_game(self) -> None:
        self.tick += 1
        window, is_anyone_alive = max(to_ticks(self.options.rejoin_window), 1), False
        for player, entry in self.roster.entries.items():
            if entry.away_since is not None and not entry.has_withdrawn:
                self._withdraw_if_dead(player)
            if player.is_alive:
                is_anyone_alive = True
                entry.ticks_alive += 1
                if entry.away_since is not None and self.tick - entry.away_since == window:
                    self.stage.forfeit(player)
        self.scopes.advance_scripts()
        self._ticks_empty = 0 if is_anyone_alive else self._ticks_empty + 1
        if self._decide_if_over() or is_anyone_alive:
            return
        # A game that does not notice that everyone has gone must not keep its arena for ever.
        if self.definition.join_late and self._ticks_empty > window:
            self.end()
        elif not self.definition.join_late and self._ticks_empty > self.stage.tie_ticks:
            self._finish(Outcome.DRAW, self.roster.by_survival(1))

    def _withdraw_if_dead(self, absent: Player) -> None:
        """As if they had disconnected only now: no place is kept for the dead, or those out."""
        if self.respawns and (absent.is_spectator or not absent.is_alive):
            self.stage.make_spectator(absent)
            self.withdraw(absent, Exit(LEFT))

    def _decide_if_over(self) -> bool:
        if not self.plugins.has_game_returned:
            return False
        self._handle_reported()  # such as a death that the game has only just caused
        if self.state is not State.PLAYING:
            return True
        if (result := self.plugins.result) is None:
            outcome = Outcome.WIN if self.roster.winner else Outcome.DRAW
            self._finish(outcome, self.roster.by_survival(1))
        else:
            rows = enumerate(result.places, 1)
            self._finish(result.outcome, {each: place for place, row in rows for each in row})
        return True

    @property
    def _places_so_far(self) -> Places:
        return {} if self.respawns else self.roster.places_so_far

    def _finish(self, outcome: Outcome, places: Places) -> None:
        places, outcome = self.roster.without_disqualified(places, outcome)

        def standings(first_wins: bool) -> list[Standing]:
            return [self.roster.standing(p, places.get(p), first_wins) for p in self.players]

        won = {each.uuid for each in standings(outcome is Outcome.WIN) if each.won}
        ended = events.Ended(outcome, [each for each in self.players if each.uuid in won])
        self.fire(ended)
        if outcome in _STOPPED and ended.outcome in (*_STOPPED, Outcome.LOSS):
            outcome = Outcome(ended.outcome)
        self.standings, self._final_places = standings(outcome is Outcome.WIN), places
        self._close_observer()
        self.recorder.end(outcome, self.standings)
        self._moves_items = self.rules_for().move_items
        self.state, self._ticks_in_state = State.RESULTS, 0
        self._is_paused, self._countdown_ticks = False, 0
        self._final_sidebars = list(self.scopes.open)
        self.scopes.close_all()
        self.stage.end_fight()
        self.apply_rules()
        self.messages.finished(outcome, [each for each in self.standings if each.won])
        self._broadcasts.skip_to_end()  # or the result would come after the results card
        self.fire(events.ResultShown(outcome))

    def _show_result(self) -> None:
        self.scopes.advance_scripts()
        if self._ticks_in_state > to_ticks(self.options.results_time):
            self.close()
        elif self._ticks_in_state == PODIUM_DELAY and self.state is State.RESULTS:
            self._celebrate()

    def _celebrate(self) -> None:
        if self.definition.podium and any(each.won for each in self.standings):
            places, steps = self._final_places.items(), range(1, PODIUM_PLACES + 1)
            self.stage.celebrate([[player for player, at in places if at == n] for n in steps])
