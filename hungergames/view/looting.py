"""A chest is emptied no faster than a hand can. Clicks that come sooner wait their turn.

Nothing is refused, since lag and the game's own shortcuts send many clicks at once too.
"""

from collections import deque
from collections.abc import Iterator

from hungergames.core.items import ItemStack
from hungergames.core.text import plural
from hungergames.protocol import serverbound
from hungergames.world.fair_play import flags
from hungergames.world.inventory.inventory import HOTBAR, STORAGE
from hungergames.world.inventory.menus import ChestMenu
from hungergames.world.state import Player

TICKS_PER_STACK = 2
AT_OPENING, AT_ONCE = 2, 6  # stacks
MOST_WAITING = 256
POCKETS = len(STORAGE) + len(HOTBAR)  # the last slots of a window
# All else keeps its place behind a click that waits.
_MOTION = (
    *(serverbound.AcceptTeleport, serverbound.PlayerLoaded),
    *(serverbound.Input, serverbound.Sprint, serverbound.MoveVehicle, serverbound.Paddle),
)


class Looting:
    def __init__(self, player: Player) -> None:
        self.waiting: deque[serverbound.Packet] = deque()
        self._player = player
        self._busy_until = 0
        self._kinds: set[str] = set()  # of the stacks that were clicked too soon, in this chest

    def holds(self, packet: serverbound.Packet) -> bool:
        """Whether it must wait. If so, `due` gives it back later."""
        if type(packet) in _MOTION or (not self.waiting and self._admits(packet)):
            return False
        if len(self.waiting) < MOST_WAITING:
            self.waiting.append(packet)
        # A double click takes all of one kind, so only other kinds count.
        if (stack := self._taken_by(packet)) and stack.item not in self._kinds:
            self._kinds.add(stack.item)
            stacks = plural(len(self.waiting), "stack")
            evidence = f"clicked on {stacks} in a chest sooner than a hand can"
            flags.note(self._player, "looting", evidence)
        return True

    def due(self) -> Iterator[serverbound.Packet]:
        while self.waiting and self._admits(self.waiting[0]):
            yield self.waiting.popleft()

    def _admits(self, packet: serverbound.Packet) -> bool:
        now = self._player.level.now
        if type(packet) is serverbound.UseOnBlock:
            earliest = now - AT_OPENING * TICKS_PER_STACK
            self._busy_until = max(min(self._busy_until, now), earliest)
            self._kinds.clear()
        elif self._taken_by(packet):
            done_at = max(self._busy_until, now - AT_ONCE * TICKS_PER_STACK) + TICKS_PER_STACK
            if done_at > now:
                return False
            self._busy_until = done_at
        return True

    def _taken_by(self, packet: serverbound.Packet) -> ItemStack | None:
        player = self._player
        if type(packet) is not serverbound.Click or not (player.menu_blocks and player.is_active):
            return None
        stacks = player.menu.stacks()[:-POCKETS] if isinstance(player.menu, ChestMenu) else []
        return stacks[packet.slot] if 0 <= packet.slot < len(stacks) else None
