"""The items that open the menus."""

from collections import deque
from dataclasses import replace

from hungergames.addons.lobby.menus import ICONS, Menus, item_for
from hungergames.api import GameSettings, Player, Room, Server, events

SLOTS = {"kit": 1, "team": 2, "vote": 3, "watch": 6, "stats": 7, "staff": 8}  # the others take 0
ITEMS = {name: replace(item_for(name), custom=f"lobby:{name}") for name in ICONS}
REPEAT_TICKS = 6  # a button that is held down clicks again every 4
REFRESH_TICKS = 40  # in which everyone's hotbar is looked at once
ARRIVALS_PER_TICK = 20  # any more wait for that


class Hotbar:
    def __init__(self, lobby: Room, settings: GameSettings, server: Server) -> None:
        self._lobby, self._server = lobby, server
        self._clicked_at: dict[Player, int] = {}
        self._arrival_ticks: deque[int] = deque(maxlen=ARRIVALS_PER_TICK)  # the latest
        lobby.on(self._left)
        if settings.lobby_items:
            lobby.allow(move_items=False)
            lobby.on(self._joined)
            lobby.on(self._using)
            lobby.start(self._refresh_in_turn())

    def note_click(self, player: Player) -> bool:
        """False for a repeat. A client follows a click on an NPC with a use of what it holds."""
        now, before = self._lobby.tick, self._clicked_at.get(player)
        self._clicked_at[player] = now
        return before is None or now - before >= REPEAT_TICKS

    def _joined(self, event: events.Joined) -> None:
        if self._arrival_ticks.count(self._lobby.tick) < ARRIVALS_PER_TICK:
            self._arrival_ticks.append(self._lobby.tick)
            self._lay_out(event.player)

    def _left(self, event: events.Left) -> None:
        self._clicked_at.pop(event.player, None)

    async def _using(self, event: events.Using) -> None:
        player = event.player
        name = next((name for name, each in ITEMS.items() if each == event.item), None)
        if name is None:
            return
        event.cancel()
        if self.note_click(player):
            Menus(self._server, player).by_name[name]()
            await self._lobby.ticks(2)
            self._lay_out(player)

    async def _refresh_in_turn(self) -> None:
        """Permissions and picks change without an event."""
        while True:
            await self._lobby.ticks()
            for player in self._lobby.everyone[self._lobby.tick % REFRESH_TICKS :: REFRESH_TICKS]:
                self._lay_out(player)

    def _lay_out(self, player: Player) -> None:
        """Staff in creative mode keep their own items."""
        if player.is_bot or player.can_fly or not self._lobby.world.holds(player):
            return
        wanted = {SLOTS.get(name, 0): ITEMS[name] for name in Menus(self._server, player).offered()}
        for slot in (0, *SLOTS.values()):
            held = player.item_in(slot)
            if held != wanted.get(slot) and (slot in wanted or held in ITEMS.values()):
                player.set_item(slot, wanted.get(slot))
