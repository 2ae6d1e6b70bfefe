"""Does the slow work on the back end, one job after another, and tidies up whenever it can."""

import logging
from collections.abc import Callable, Collection, Coroutine
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred, DeferredLock

from hungergames.core.text import Message
from hungergames.proxy import commands
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.console import Console
from hungergames.proxy.line import BackendError
from hungergames.proxy.player_snapshots import NotRestored, PlayerSnapshots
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
        self._turns = DeferredLock()
        self._complaint: str | None = ""  # None while all is well

    def in_turn(self, job: Callable[[], Job]) -> Deferred[None]:
        return self._turns.run(lambda: Deferred.fromCoroutine(job()))

    def when_done(self) -> Deferred[None]:
        return self._turns.run(lambda: None)

    @property
    def is_idle(self) -> bool:
        return not self._turns.locked

    async def check_line(self) -> None:
        await self._console.run(commands.always())
        if self._complaint is not None:
            log.info("The back end answers over RCON.")
        self._complaint = None

    def complain(self, error: BackendError) -> None:
        """Once for each cause, however often it is met."""
        if str(error) != self._complaint:
            log.error("The back end is failing: %s", error)
        self._complaint = str(error)

    async def tidy(self) -> None:
        """Undoes whatever a round has left, of this run or of one that crashed."""
        lent = [player for player in self._players if player.state.is_lent]
        if self.undo_log.is_blank and not lent:
            return
        for player in lent:
            player.anchor.drop()
            player.screen.hide_border()
        # The world comes first, or it could not tell a player's own things from the round's.
        await self.snapshots.withdraw(lent)
        await self.undo_log.undo()
        for player in lent:
            await self._give_back(player)
        log.info("The back end is as it was before the round.")

    async def _give_back(self, player: Bridge) -> None:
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
            player.anchor.lift()
