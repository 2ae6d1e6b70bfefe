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
from hungergames.proxy.rcon_session import BackendError
from hungergames.proxy.stage import ProxyStage

HEARTBEAT_SECONDS = 2
# A back end that stops drops everyone within this time, and the last of them must not win.
CONFIRM_SECONDS = 1
RESPAWN_SECONDS = 0.5  # a server ignores what it has not yet handled of a closed connection


class Presence:
    def __init__(self, stage: ProxyStage, console: Console) -> None:
        self._stage = stage
        self._console = console
        self._unconfirmed: dict[Bridge, list[Callable[[], None]]] = {}  # with what to report

    def enter(self, player: Bridge) -> None:
        for earlier in [each for each in self._unconfirmed if each.uuid == player.uuid]:
            self._confirm(earlier)
        self._stage.players[player.uuid] = player
        self._stage.arrivals.append(Connected(player.client.profile))
        player.chat.rules = _ChatRules(self._stage, self._console, player)
        player.hold(self._check_for_snapshot(player))

    def leave(self, player: Bridge) -> None:
        stage, current = self._stage, self._stage.round
        del stage.players[player.uuid]
        news = self._unconfirmed[player] = [
            partial(stage.arrivals.append, Disconnected(player.uuid))
        ]
        if current and player.round:
            if current.is_released:
                news.insert(0, partial(current.room.report, current.death_of(player, "left")))
                # One who is being added is frozen too, and may still carry their own things.
                if not (current.is_over or player.lock.is_frozen or player.client.was_dropped):
                    player.client.leaving = Deferred.fromCoroutine(self._drop_loot(player))
            current.remove_tribute(player)
            if player.client.was_dropped:
                Deferred.fromCoroutine(self._confirm_unless_backend_stopped(player))
                return
        self._confirm(player)

    async def watch_backend(self) -> None:
        """Notices a back end that has gone, and restores it when it is back."""
        stage = self._stage
        while True:
            try:
                await stage.jobs.check_rcon()
                if stage.round is None and stage.jobs.is_idle:
                    await stage.jobs.enqueue(stage.jobs.restore_backend)
            except BackendError as error:
                stage.fail(error)
            await self._console.sleep(HEARTBEAT_SECONDS)

    async def _check_for_snapshot(self, player: Bridge) -> bool:
        """Nobody plays before we know whether their inventory is their own."""
        stage = self._stage
        try:
            has_snapshot = await self._console.verify(commands.has_tag(player.name, commands.AWAY))
        except BackendError as error:
            stage.fail(error)
            stage.turn_away(player, Message("backend.no_console"))
            return False
        if has_snapshot and not player.is_gone:
            player.state.has_snapshot = True
            if stage.round is None:
                player.lock.freeze()
                stage.reset()
        elif stage.round:  # or they could dig, drop and loot until they are made a spectator
            stage.enqueue(lambda: stage.jobs.snapshots.save_place(player))
            await stage.jobs.when_done()
        else:
            with suppress(BackendError):  # `watch_backend` reports it
                if not stage.jobs.undo_log.is_blank:  # what they drop could be taken for litter
                    await stage.jobs.enqueue(stage.jobs.undo_log.undo)
        return True

    async def _drop_loot(self, player: Bridge) -> None:
        """They die before the back end hears that they left, and are saved alive again."""
        name, client = player.name, player.client
        with suppress(BackendError):  # `watch_backend` reports it
            await self._console.run_all(
                [commands.kill(name), commands.game_mode(name, GameMode.SPECTATOR)]
            )
            if client.upstream.outbound == "play":  # the back end may be configuring them anew
                client.upstream.send_packet("client_command", PERFORM_RESPAWN)
                client.flush()
            await self._console.sleep(RESPAWN_SECONDS)

    async def _confirm_unless_backend_stopped(self, player: Bridge) -> None:
        await self._console.sleep(CONFIRM_SECONDS)
        try:
            await self._stage.jobs.check_rcon()
            # One that is stopping still answers for a while.
            if not self._stage.players and len(self._unconfirmed) > 1:
                raise BackendError("it has disconnected everyone")
        except BackendError as error:
            self._stage.fail(error)
        self._confirm(player)

    def _confirm(self, player: Bridge) -> None:
        for report in self._unconfirmed.pop(player, ()):
            report()


class _ChatRules:
    def __init__(self, stage: ProxyStage, console: Console, player: Bridge) -> None:
        self._stage, self._console, self._player = stage, console, player

    def is_silenced(self) -> bool:
        current = self._stage.round
        return current is not None and not current.is_over and self._player.round is None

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
