"""The clicks of a tribute in a protected world: which pass, and what is said of the others."""

from collections.abc import Callable
from typing import Protocol
from uuid import UUID

from hungergames.core.geometry import BlockPos
from hungergames.core.text import Message
from hungergames.protocol.serverbound import Dig, UseItem
from hungergames.proxy.bridge import Act, Bridge
from hungergames.proxy.chests import Chests
from hungergames.proxy.jobs import Job
from hungergames.proxy.protection import Protection

QUIET_SECONDS = 10  # after a refusal is explained, since a held button repeats


class Host(Protocol):
    def start_job(self, job: Callable[[], Job]) -> None: ...

    def tell(self, player: UUID, message: Message) -> None: ...


class ProtectedClicks:
    def __init__(self, host: Host, protection: Protection, chests: Chests) -> None:
        self._host = host
        self._protection = protection
        self._chests = chests
        self._quiet_until: dict[Bridge, float] = {}
        self._opened: dict[Bridge, tuple[BlockPos, ...]] = {}
        self._unmarked: dict[Bridge, bool] = {}  # while marking: whether they have clicked again

    async def permits(self, player: Bridge, act: Act) -> bool:
        """Raises Refused for a chest that stays shut."""
        if isinstance(act, Dig):
            self.explain(player)
            return False
        slot, protection = player.state.slot_of(act.off_hand), self._protection
        position = None if isinstance(act, UseItem) else act.position
        if position is None:
            if await protection.may_use(player, slot):
                return True
        elif await protection.may_open(position):
            self._opened[player] = await self._chests.touch(position)
            return True

        async def explain_if_needed() -> None:
            if await protection.would_have_worked(player, slot, position):
                self.explain(player)

        if not self._is_quiet(player):
            self._host.start_job(explain_if_needed)
        return False

    def explain(self, player: Bridge) -> None:
        if not self._is_quiet(player):
            self._quiet_until[player] = player.client.factory.clock() + QUIET_SECONDS
            self._host.tell(player.uuid, Message("backend.protected"))

    def clicked_in_window(self, player: Bridge) -> None:
        """What they put in a chest is marked as loot at once, so that it goes after a crash too."""
        is_marking = player in self._unmarked
        self._unmarked[player] = True
        if not is_marking:
            self._host.start_job(lambda: self._mark(player))

    async def _mark(self, player: Bridge) -> None:
        try:
            while self._unmarked[player]:
                self._unmarked[player] = False
                halves = self._opened.get(player, ())
                await player.sync()
                await self._chests.mark(halves)
        finally:
            del self._unmarked[player]

    def _is_quiet(self, player: Bridge) -> bool:
        return player.client.factory.clock() < self._quiet_until.get(player, 0)
