"""What a round does to a vanilla or Paper server, as jobs that wait their turn."""

import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from uuid import UUID

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from hungergames import api
from hungergames.api import backend, events
from hungergames.config.server import Backend
from hungergames.config.settings import GameSettings, Settings
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.text import Message, Sidebar, Text
from hungergames.proxy import commands
from hungergames.proxy.area import Square
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.chests import Chests
from hungergames.proxy.console import Console
from hungergames.proxy.hoppers import HopperFinder
from hungergames.proxy.jobs import Job, JobQueue
from hungergames.proxy.protection import FROZEN_MARGIN
from hungergames.proxy.rcon_session import BackendError
from hungergames.proxy.round import ProxyRound
from hungergames.proxy.round_control import RoundControl
from hungergames.proxy.spot_finder import NoRoom
from hungergames.vanilla.effects import Effect

log = logging.getLogger(__name__)

VICTORY_FIREWORKS, SUPPLY_FIREWORKS = 8, 3
WIDEST_ARENA = 1024  # a reload may change `border.start_size` after clients have their chunks


class ProxyStage:
    def __init__(
        self,
        console: Console,
        address: Backend,
        settings: Callable[[], Settings],
        data: Path,
        random: Random,
        deliver_events: Callable[[], None],
    ) -> None:
        self.arrivals: deque[backend.Connected | backend.Disconnected] = deque()
        self.players: dict[UUID, Bridge] = {}
        self.jobs = JobQueue(console, data, self.players.values(), self.turn_away)
        self.round: ProxyRound | None = None
        self.is_staff: Callable[[UUID], bool] = lambda _: False
        widest = Square(address.center.x, address.center.z, WIDEST_ARENA).grown(FROZEN_MARGIN)
        self.hoppers = None if address.disposable else HopperFinder(widest)
        self._console = console
        self._backend = address
        self._settings = settings
        self._random = random
        self._deliver_events = deliver_events
        self._placings = 0

    def place(
        self,
        tributes: Sequence[UUID],
        rules: GameSettings,
        room: backend.Host,
        public: Callable[[UUID], api.Player],
    ) -> None:
        is_new = self.round is None
        current = self.round = self.round or self._new_round(rules, room, public)
        if is_new:
            self.enqueue(self.jobs.restore_backend)
        self._placings += 1
        placing = self._placings
        for player in self._online(tributes):
            current.add_tribute(player)

        async def open_arena() -> None:
            chosen = [current.tributes[uuid] for uuid in tributes if uuid in current.tributes]
            if placing != self._placings or not chosen:
                return
            control = current.control
            watchers = [p for p in self.players.values() if not p.round]
            try:
                await control.open(chosen, watchers)
            except NoRoom:
                answer: events.Event = backend.PlacingFailed(
                    Message("round.no_room", count=len(chosen))
                )
            else:
                answer = backend.Placed()
            if self.round is current and placing == self._placings:
                room.report(answer)

        self.enqueue(open_arena)

    def release(self) -> None:
        self._round.release()
        self._freeze(False)
        self.enqueue(self._round.control.release)

    def pause(self) -> None:
        self._round.is_paused = True
        self._freeze(True)
        self.enqueue(self._round.control.pause)

    def resume(self) -> None:
        self._round.is_paused = False
        self._freeze(False)
        self._show_border()
        self.enqueue(self._round.control.resume)

    def regroup(self, tributes: Sequence[UUID]) -> None:
        control = self._round.control
        self.enqueue(lambda: control.regroup(self._fighters(tributes)))

    def set_teams(self, teams: Mapping[UUID, str]) -> None:
        control, render = self._round.control, self._settings().messages.render
        self._round.teams = {**self._round.teams, **teams}
        members = {player: teams[player.uuid] for player in self._online(list(teams))}
        prefixes = {each: render(Message("tab.team_prefix", team=each)) for each in teams.values()}
        self.enqueue(lambda: control.form_teams(members, prefixes))

    def allow_pvp(self) -> None:
        current, is_paused = self._round, self._round.is_paused
        self.enqueue(lambda: current.control.allow_pvp(is_paused))

    def end_fight(self) -> None:
        if self._round.is_paused:
            self.resume()
        self._round.is_over = True
        self.move_border(self._round.control.border.square.size, 0)
        self.enqueue(self._round.control.make_harmless)

    def admit(self, player: UUID) -> None:
        current = self._round

        async def bring_in(found: Bridge) -> None:
            await current.control.admit(found, self._random)
            await found.sync()  # or the border would hurt them where they were
            if found.round and not current.is_paused:
                found.lock.unfreeze()

        if found := self.players.get(player):
            current.add_tribute(found)
            found.lock.freeze()
            self.enqueue(lambda: bring_in(found))

    def make_spectator(self, player: UUID) -> None:
        if (found := self.players.get(player)) and (current := self.round):

            async def seat() -> None:
                await current.control.make_spectator(found)
                found.lock.unfreeze()

            current.remove_tribute(found)
            self.enqueue(seat)

    def forfeit(self, player: UUID) -> None:
        current = self._round
        if found := current.tributes.get(player):

            async def kill() -> None:
                await self._console.run(commands.kill(found.name))  # which drops their loot
                await current.control.make_spectator(found, found.state.position)

            current.room.report(current.death_of(found, "left"))
            current.remove_tribute(found)
            self.enqueue(kill)

    def celebrate(self, first: Sequence[UUID]) -> None:
        """Builds nothing in someone else's world: the audience comes to the winner."""
        control = self._round.control

        async def gather(position: Vec3) -> None:
            for player in [each for each in self.players.values() if not each.round]:
                await control.make_spectator(player, position + Vec3(0.0, 3.0, -4.0))
            await control.launch_fireworks(position, self._random, VICTORY_FIREWORKS)

        if winners := self._fighters(first):
            self.enqueue(lambda: gather(winners[0].state.position))

    def reset(self) -> None:
        if current := self.round:
            self.round, current.is_over = None, True
            tributes = list(current.tributes.values())
            for player in tributes:
                current.remove_tribute(player)
                if player.state.has_snapshot:
                    player.lock.freeze()  # until they have their own things back
            self.jobs.enqueue(lambda: current.finish(tributes)).addErrback(self._job_failed, None)
        self.jobs.enqueue(self.jobs.restore_backend).addErrback(self._job_failed, None)

    def move_border(self, size: float, ticks: int) -> None:
        self._round.control.border.move(size, ticks)
        self._show_border()

    def fill_chest(self, position: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        current = self._round
        current.chests.fill(position, current.hand_out(slots)).addErrback(self._job_failed, current)

    def drop_supplies(self, near: Vec3) -> None:
        current = self._round

        async def land() -> None:
            position = None
            with suppress(NoRoom):
                ground = await current.control.spot_finder.near(near, current.control.reach)
                position = await current.chests.land(ground)
            if position is None:
                log.warning("There is no safe ground for a supply drop.")
                return
            current.room.report(events.SuppliesLanded(position))
            await current.control.launch_fireworks(position.floor, self._random, SUPPLY_FIREWORKS)

        self.enqueue(land)

    def equip(self, tribute: Bridge, stacks: Sequence[ItemStack]) -> None:
        current = self._round
        self.enqueue(lambda: current.equip(tribute, stacks))

    def apply_effect(self, tribute: Bridge, effect: Effect) -> None:
        async def give() -> None:
            await self._console.run(commands.give_effect(tribute.name, effect))

        self.enqueue(give)

    def reveal_nearby(self, tribute: Bridge, radius: float, ticks: int) -> None:
        finder = self._round.finder_of(tribute)
        finder.sight_radius, finder.sight_ticks = radius, ticks

    def track_nearest(self, tribute: Bridge, ticks: int) -> None:
        self._round.finder_of(tribute).tracking_ticks += ticks

    def tell(self, player: UUID, message: Message) -> None:
        for found in self._online([player]):
            found.screen.send(found.client.wire.chat(self.render(found, message)))

    def show_sidebar(self, player: UUID, sidebar: Sidebar) -> None:
        """Between rounds people are here for the back end, unless one is about to start."""
        for found in self._online([player]):
            if self.round or self._settings().game.auto_start:
                lines = [self.render(found, line) for line in sidebar.lines]
                found.screen.show_sidebar(self.render(found, sidebar.title), lines)
            else:
                found.screen.hide_sidebar()

    # For the round, and for `Presence`

    def render(self, player: Bridge, message: Message) -> Text:
        messages = self._settings().messages
        return messages.render(message, messages.language_of(player.client.options.locale))

    def turn_away(self, player: Bridge, reason: Message) -> None:
        player.client.close(self.render(player, reason))

    def enqueue(self, job: Callable[[], Job]) -> None:
        """A job of the running round, which is skipped if that is over by its turn."""
        current = self.round

        async def unless_late() -> None:
            if current and current is self.round and not current.has_failed:
                await job()

        self.jobs.enqueue(unless_late).addErrback(self._job_failed, current)

    def start_job(self, job: Callable[[], Job]) -> None:
        Deferred.fromCoroutine(job()).addErrback(self._job_failed, self.round)

    def fail(self, error: BackendError) -> None:
        self._job_failed(Failure(error), self.round)  # type: ignore[no-untyped-call]

    def _job_failed(self, failure: Failure, current: ProxyRound | None) -> None:
        if isinstance(failure.value, BackendError):
            self.jobs.log_failure(failure.value)
        else:
            log.error("A job on the back end failed", exc_info=failure.value)
        if current and current is self.round and not current.has_failed:
            current.has_failed = True
            current.room.report(backend.StageFailed(Message("backend.interrupted")))

    def _new_round(
        self, rules: GameSettings, room: backend.Host, public: Callable[[UUID], api.Player]
    ) -> ProxyRound:
        def report_now(event: events.Event) -> None:
            if self.round is current:
                room.report(event)
                self._deliver_events()

        console, undo_log, address = self._console, self.jobs.undo_log, self._backend
        control = RoundControl(console, undo_log, self.jobs.snapshots, address, rules, self.hoppers)
        chests = Chests(console, undo_log, rules.blocks, address, report_now)
        current = ProxyRound(self, console, control, chests, rules, room, public)
        return current

    @property
    def _round(self) -> ProxyRound:
        assert self.round is not None
        return self.round

    def _show_border(self) -> None:
        for player in self.players.values():
            if player.state.has_snapshot:
                player.screen.show_border(self._round.control.border)

    def _freeze(self, is_frozen: bool) -> None:
        for player in self._round.tributes.values():
            if is_frozen:
                player.lock.freeze()
            else:
                player.lock.unfreeze()

    def _online(self, players: Sequence[UUID]) -> list[Bridge]:
        return [self.players[uuid] for uuid in players if uuid in self.players]

    def _fighters(self, players: Sequence[UUID]) -> list[Bridge]:
        return [player for player in self._online(players) if player.round]
