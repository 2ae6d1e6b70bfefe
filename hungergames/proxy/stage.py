"""A vanilla or Paper server as a stage for games."""

import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from uuid import UUID

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from hungergames.config.messages import language_of
from hungergames.config.server import Backend
from hungergames.config.settings import GameSettings, Settings
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.text import Message, Sidebar, Text
from hungergames.games import events
from hungergames.proxy import commands
from hungergames.proxy.area import Square
from hungergames.proxy.arena import Arena
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.chests import Chests
from hungergames.proxy.console import Console
from hungergames.proxy.crew import Crew, Job
from hungergames.proxy.ground import NoRoom
from hungergames.proxy.hoppers import HopperFinder
from hungergames.proxy.line import BackendError
from hungergames.proxy.match import Match
from hungergames.proxy.protection import FROZEN_MARGIN
from hungergames.vanilla.effects import Effect

log = logging.getLogger(__name__)

TITLE_FADE_OUT = 10
SALUTES, FLARES = 8, 3
WIDEST_ARENA = 1024  # a reload may change `border.start_size` after clients have their chunks


class ProxyStage:
    tie_ticks = 5  # deaths of one tick arrive on separate sockets

    def __init__(
        self,
        console: Console,
        backend: Backend,
        settings: Callable[[], Settings],
        data: Path,
        random: Random,
        to_console: Callable[[Message], None],
        deliver_events: Callable[[], None],
    ) -> None:
        self.events: deque[events.Event] = deque()
        self.players: dict[UUID, Bridge] = {}
        self.crew = Crew(console, data, self.players.values(), self.turn_away)
        self.match: Match | None = None
        self.is_staff: Callable[[UUID], bool] = lambda _: False
        widest = Square(backend.center.x, backend.center.z, WIDEST_ARENA).grown(FROZEN_MARGIN)
        self.hoppers = None if backend.disposable else HopperFinder(widest)
        self._console = console
        self._backend = backend
        self._settings = settings
        self._random = random
        self._to_console = to_console
        self._deliver_events = deliver_events
        self._placings = 0

    def prepare(self, map: str, rules: GameSettings) -> None:
        """The world is there already."""

    def place(self, tributes: Sequence[UUID], map: str, rules: GameSettings) -> None:
        is_new = self.match is None
        match = self.match = self.match or self._new_match(rules)
        if is_new:
            self.in_turn(self.crew.tidy)
        self._placings += 1
        placing = self._placings
        for player in self._found(tributes):
            match.enlist(player)

        async def open_arena() -> None:
            chosen = [match.tributes[uuid] for uuid in tributes if uuid in match.tributes]
            if placing != self._placings or not chosen:
                return
            try:
                await match.arena.open(chosen, [p for p in self.players.values() if not p.overseer])
            except NoRoom:
                answer: events.Event = events.PlacingFailed(
                    Message("round.no_room", count=len(chosen))
                )
            else:
                answer = events.Placed(map, match.arena.center, match.arena.border.square.size)
            if self.match is match and placing == self._placings:
                self.report(answer)

        self.in_turn(open_arena)

    def release(self, keep_bodies: bool) -> None:
        self._match.release()
        self._freeze(False)
        self.in_turn(self._match.arena.release)

    def pause(self) -> None:
        self._match.is_paused = True
        self._freeze(True)
        self.in_turn(self._match.arena.pause)

    def resume(self) -> None:
        self._match.is_paused = False
        self._freeze(False)
        self._show_border()
        self.in_turn(self._match.arena.resume)

    def regroup(self, tributes: Sequence[UUID]) -> None:
        arena = self._match.arena
        self.in_turn(lambda: arena.regroup(self._fighters(tributes)))

    def set_teams(self, teams: Mapping[UUID, str]) -> None:
        arena, render = self._match.arena, self._settings().messages.render
        self._match.teams = {**self._match.teams, **teams}
        members = {player: teams[player.uuid] for player in self._found(list(teams))}
        prefixes = {each: render(Message("tab.team_prefix", team=each)) for each in teams.values()}
        self.in_turn(lambda: arena.form_teams(members, prefixes))

    def allow_pvp(self) -> None:
        match, is_paused = self._match, self._match.is_paused
        self.in_turn(lambda: match.arena.allow_pvp(is_paused))

    def end_fight(self) -> None:
        if self._match.is_paused:
            self.resume()
        self._match.is_over = True
        self.move_border(self._match.arena.border.square.size, 0)
        self.in_turn(self._match.arena.make_harmless)

    def admit(self, player: UUID) -> None:
        match = self._match

        async def bring_in(found: Bridge) -> None:
            await match.arena.admit(found, self._random)
            await found.settle()  # or the border would hurt them where they were
            if found.overseer and not match.is_paused:
                found.anchor.lift()

        if found := self.players.get(player):
            match.enlist(found)
            found.anchor.drop()
            self.in_turn(lambda: bring_in(found))

    def make_spectator(self, player: UUID) -> None:
        if (found := self.players.get(player)) and (match := self.match):

            async def seat() -> None:
                await match.arena.seat(found)
                found.anchor.lift()

            match.discharge(found)
            self.in_turn(seat)

    def forfeit(self, player: UUID) -> None:
        match = self._match
        if found := match.tributes.get(player):

            async def kill() -> None:
                await self._console.run(commands.kill(found.name))  # which drops their loot
                await match.arena.seat(found, found.body.position)

            self.report(match.death_of(found, "left"))
            match.discharge(found)
            self.in_turn(kill)

    def celebrate(self, podium: Sequence[Sequence[UUID]]) -> None:
        """Builds nothing in someone else's world: the audience comes to the winner."""
        arena = self._match.arena

        async def gather(position: Vec3) -> None:
            for player in [each for each in self.players.values() if not each.overseer]:
                await arena.seat(player, position + Vec3(0.0, 3.0, -4.0))
            await arena.salute(position, self._random, SALUTES)

        if winners := self._fighters(podium[0]):
            self.in_turn(lambda: gather(winners[0].body.position))

    def reset(self) -> None:
        if match := self.match:
            self.match, match.is_over = None, True
            tributes = list(match.tributes.values())
            for player in tributes:
                match.discharge(player)
                if player.body.is_lent:
                    player.anchor.drop()  # until they have their own things back
            self.crew.in_turn(lambda: match.wind_up(tributes)).addErrback(self._job_failed, None)
        self.crew.in_turn(self.crew.tidy).addErrback(self._job_failed, None)

    def move_border(self, size: float, ticks: int) -> None:
        self._match.arena.border.move(size, ticks)
        self._show_border()

    def fill_chest(self, position: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        match = self._match
        match.chests.fill(position, match.hand_out(slots)).addErrback(self._job_failed, match)

    def drop_supplies(self, near: Vec3) -> None:
        match = self._match

        async def land() -> None:
            position = None
            with suppress(NoRoom):
                ground = await match.arena.ground.near(near, match.arena.reach)
                position = await match.chests.land(ground)
            if position is None:
                log.warning("There is no safe ground for a supply drop.")
                return
            self.report(events.SuppliesLanded(position))
            await match.arena.salute(position.floor, self._random, FLARES)

        self.in_turn(land)

    def equip(self, player: UUID, stacks: Sequence[ItemStack]) -> None:
        match = self._match
        if found := match.tributes.get(player):
            self.in_turn(lambda: match.equip(found, stacks))

    def apply_effect(self, player: UUID, effect: Effect) -> None:
        if found := self._match.tributes.get(player):

            async def give() -> None:
                await self._console.run(commands.give_effect(found.name, effect))

            self.in_turn(give)

    def reveal_nearby(self, player: UUID, radius: float, ticks: int) -> None:
        for senses in map(self._match.senses_of, self._fighters([player])):
            senses.sight_radius, senses.sight_ticks = radius, ticks

    def track_nearest(self, player: UUID, ticks: int) -> None:
        for senses in map(self._match.senses_of, self._fighters([player])):
            senses.tracking_ticks += ticks

    def announce(self, message: Message) -> None:
        self._to_console(message)
        for player in self.players:
            self.tell(player, message)

    def tell(self, player: UUID, message: Message) -> None:
        for found in self._found([player]):
            found.screen.send(found.client.wire.chat(self.words(found, message)))

    def show_title(self, title: Message, subtitle: Message, ticks: int) -> None:
        for player in self.players.values():
            texts = self.words(player, title), self.words(player, subtitle)
            player.screen.send(player.client.wire.title(*texts, 0, ticks, TITLE_FADE_OUT))

    def play_sound(self, sound: str, pitch: float = 1.0) -> None:
        for player in self.players.values():
            ears = player.body.position.above(1.6)
            player.screen.send(player.client.wire.sound(sound, "master", ears, 1.0, pitch))

    def show_sidebar(self, player: UUID, sidebar: Sidebar) -> None:
        """Between rounds people are here for the back end, unless one is about to start."""
        for found in self._found([player]):
            if self.match or self._settings().game.auto_start:
                lines = [self.words(found, line) for line in sidebar.lines]
                found.screen.show_sidebar(self.words(found, sidebar.title), lines)
            else:
                found.screen.hide_sidebar()

    # For the match, and for whoever brings players

    def report(self, event: events.Event) -> None:
        self.events.append(event)

    def words(self, player: Bridge, message: Message) -> Text:
        return self._settings().messages.render(message, language_of(player.client.options.locale))

    def turn_away(self, player: Bridge, reason: Message) -> None:
        player.client.close(self.words(player, reason))

    def in_turn(self, job: Callable[[], Job]) -> None:
        """A job of the running round, which is skipped if that is over by its turn."""
        match = self.match

        async def unless_late() -> None:
            if match and match is self.match and not match.has_failed:
                await job()

        self.crew.in_turn(unless_late).addErrback(self._job_failed, match)

    def at_once(self, job: Callable[[], Job]) -> None:
        Deferred.fromCoroutine(job()).addErrback(self._job_failed, self.match)

    def fail(self, error: BackendError) -> None:
        self._job_failed(Failure(error), self.match)  # type: ignore[no-untyped-call]

    def _job_failed(self, failure: Failure, match: Match | None) -> None:
        if isinstance(failure.value, BackendError):
            self.crew.complain(failure.value)
        else:
            log.error("A job on the back end failed", exc_info=failure.value)
        if match and match is self.match and not match.has_failed:
            match.has_failed = True
            self.report(events.StageFailed(Message("backend.interrupted")))

    def _new_match(self, rules: GameSettings) -> Match:
        def report_now(event: events.Event) -> None:
            if self.match is match:
                self.report(event)
                self._deliver_events()

        console, undo_log, backend = self._console, self.crew.undo_log, self._backend
        arena = Arena(console, undo_log, self.crew.belongings, backend, rules, self.hoppers)
        chests = Chests(console, undo_log, rules.blocks, backend, report_now)
        match = Match(self, console, arena, chests, rules)
        return match

    @property
    def _match(self) -> Match:
        assert self.match is not None
        return self.match

    def _show_border(self) -> None:
        for player in self.players.values():
            if player.body.is_lent:
                player.screen.show_border(self._match.arena.border)

    def _freeze(self, is_frozen: bool) -> None:
        for player in self._match.tributes.values():
            if is_frozen:
                player.anchor.drop()
            else:
                player.anchor.lift()

    def _found(self, players: Sequence[UUID]) -> list[Bridge]:
        return [self.players[uuid] for uuid in players if uuid in self.players]

    def _fighters(self, players: Sequence[UUID]) -> list[Bridge]:
        return [player for player in self._found(players) if player.overseer]
