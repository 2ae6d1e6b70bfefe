"""Does the slow work on the back end, one job after another, and restores it after a round."""

import logging
from collections.abc import Callable, Collection, Coroutine
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred, DeferredLock

from hungergames.core.text import Message
from hungergames.proxy import commands
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.console import Console
from hungergames.proxy.player_snapshots import NotRestored, PlayerSnapshots
from hungergames.proxy.rcon_session import BackendError
from hungergames.proxy.undo_log import UndoLog

log = logging.getLogger(__name__)

Job = Coroutine[Any, Any, None]


class JobQueue:
    def __init__(
        self,
        console: Console,
        data: Path,
        players: Collection[Bridge],
        turn_away: Callable[[Bridge, Message], None],
    ) -> None:
        """`players` is a live view of those online."""
        self.undo_log = UndoLog(data, console)
        self.snapshots = PlayerSnapshots(console, self.undo_log)
        self._console = console
        self._players = players
        self._turn_away = turn_away
        self._lock = DeferredLock()
        self._last_failure: str | None = ""  # None while all is well

    def enqueue(self, job: Callable[[], Job]) -> Deferred[None]:
        return self._lock.run(lambda: Deferred.fromCoroutine(job()))

    def when_done(self) -> Deferred[None]:
        return self._lock.run(lambda: None)

    @property
    def is_idle(self) -> bool:
        return not self._lock.locked

    async def check_rcon(self) -> None:
        await self._console.run(commands.always())
        if self._last_failure is not None:
            log.info("The back end answers over RCON.")
        self._last_failure = None

    def log_failure(self, error: BackendError) -> None:
        """Once for each cause, however often it is met."""
        if str(error) != self._last_failure:
            log.error("The back end is failing: %s", error)
        self._last_failure = str(error)

    async def restore_backend(self) -> None:
        """Undoes whatever a round has left, of this run or of one that crashed."""
        borrowed = [player for player in self._players if player.state.has_snapshot]
        if self.undo_log.is_blank and not borrowed:
            return
        for player in borrowed:
            player.lock.freeze()
            player.screen.hide_border()
        # The world comes first, or it could not tell a player's own things from the round's.
        await self.snapshots.make_spectators(borrowed)
        await self.undo_log.undo()
        for player in borrowed:
            await self._restore_player(player)
        log.info("The back end is as it was before the round.")

    async def _restore_player(self, player: Bridge) -> None:
        if player.is_gone:
            return
        try:
            await self.snapshots.restore(player)
        except NotRestored as error:
            if not player.is_gone:
                log.error("The belongings of %s stay in the storage: %s.", player.name, error)
                # If they played on, the next attempt would throw away what they had gained.
                self._turn_away(player, Message("backend.not_restored"))
        if not player.is_gone:
            player.lock.unfreeze()
