"""Players come and go, and so does the back end. This tells the two apart."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from twisted.internet.defer import Deferred

from hungergames.api.backend import Connected, Disconnected
from hungergames.core.players import GameMode
from hungergames.core.text import Message
from hungergames.protocol.relayed import PERFORM_RESPAWN
from hungergames.proxy import commands
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.chat import TALK
from hungergames.proxy.console import Console
from hungergames.proxy.line import BackendError
from hungergames.proxy.stage import ProxyStage

HEARTBEAT_SECONDS = 2
# A back end that stops drops everyone within this time, and the last of them must not win.
DOUBT_SECONDS = 1
RESPAWN_SECONDS = 0.5  # a server ignores what it has not yet handled of a closed connection


class Presence:
    def __init__(self, stage: ProxyStage, console: Console) -> None:
        self._stage = stage
        self._console = console
        self._in_doubt: dict[Bridge, list[Callable[[], None]]] = {}  # with what to report

    def enter(self, player: Bridge) -> None:
        for earlier in [each for each in self._in_doubt if each.uuid == player.uuid]:
            self._confirm(earlier)
        self._stage.players[player.uuid] = player
        self._stage.arrivals.append(Connected(player.client.profile))
        player.chat.rules = _ChatRules(self._stage, self._console, player)
        player.hold(self._inspect(player))

    def leave(self, player: Bridge) -> None:
        stage, current = self._stage, self._stage.round
        del stage.players[player.uuid]
        news = self._in_doubt[player] = [partial(stage.arrivals.append, Disconnected(player.uuid))]
        if current and player.overseer:
            if current.is_released:
                news.insert(0, partial(current.room.report, current.death_of(player, "left")))
                # One who is being added is frozen too, and may still carry their own things.
                if not (current.is_over or player.anchor.is_down or player.client.was_dropped):
                    player.client.parting = Deferred.fromCoroutine(self._drop_loot(player))
            current.discharge(player)
            if player.client.was_dropped:
                Deferred.fromCoroutine(self._doubt(player))
                return
        self._confirm(player)

    async def keep_watch(self) -> None:
        """Notices a back end that has gone, and tidies up when it is back."""
        stage = self._stage
        while True:
            try:
                await stage.jobs.check_line()
                if stage.round is None and stage.jobs.is_idle:
                    await stage.jobs.in_turn(stage.jobs.tidy)
            except BackendError as error:
                stage.fail(error)
            await self._console.sleep(HEARTBEAT_SECONDS)

    async def _inspect(self, player: Bridge) -> bool:
        """Nobody plays before we know whether their inventory is their own."""
        stage = self._stage
        try:
            is_lent = await self._console.verify(commands.has_tag(player.name, commands.AWAY))
        except BackendError as error:
            stage.fail(error)
            stage.turn_away(player, Message("backend.no_console"))
            return False
        if is_lent and not player.is_gone:
            player.state.is_lent = True
            if stage.round is None:
                player.anchor.drop()
                stage.reset()
        elif stage.round:  # or they could dig, drop and loot until their turn to be seated
            stage.in_turn(lambda: stage.jobs.snapshots.summon(player))
            await stage.jobs.when_done()
        else:
            with suppress(BackendError):  # `keep_watch` reports it
                if not stage.jobs.undo_log.is_blank:  # what they drop could be taken for litter
                    await stage.jobs.in_turn(stage.jobs.undo_log.undo)
        return True

    async def _drop_loot(self, player: Bridge) -> None:
        """They die before the back end hears that they left, and are saved alive again."""
        name, client = player.name, player.client
        with suppress(BackendError):  # `keep_watch` reports it
            await self._console.run_all(
                [commands.kill(name), commands.game_mode(name, GameMode.SPECTATOR)]
            )
            client.upstream.send_packet("client_command", PERFORM_RESPAWN)
            client.flush()
            await self._console.sleep(RESPAWN_SECONDS)

    async def _doubt(self, player: Bridge) -> None:
        await self._console.sleep(DOUBT_SECONDS)
        try:
            await self._stage.jobs.check_line()
            # One that is stopping still answers for a while.
            if not self._stage.players and len(self._in_doubt) > 1:
                raise BackendError("it has disconnected everyone")
        except BackendError as error:
            self._stage.fail(error)
        self._confirm(player)

    def _confirm(self, player: Bridge) -> None:
        for report in self._in_doubt.pop(player, ()):
            report()


class _ChatRules:
    def __init__(self, stage: ProxyStage, console: Console, player: Bridge) -> None:
        self._stage, self._console, self._player = stage, console, player

    def is_silenced(self) -> bool:
        current = self._stage.round
        return current is not None and not current.is_over and self._player.overseer is None

    def refuses(self, command: str) -> bool:
        """Any plugin's command may carry a message, or take items and players out of the arena."""
        stage, player = self._stage, self._player
        if stage.round is None or stage.is_staff(player.uuid):
            return False
        if self.is_silenced():
            stage.tell(player.uuid, Message("backend.watching"))
        elif stage.round.control.protection and command not in TALK:
            stage.tell(player.uuid, Message("backend.protected"))
        else:
            return False
        return True

    def namespace(self) -> str:
        return self._console.namespace
