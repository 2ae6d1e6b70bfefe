"""Power-ups behind the proxy: spending one, and the two that are not potion effects."""

from collections.abc import Callable, Iterable

from hungergames.core.items import ItemStack
from hungergames.core.text import Message, Text
from hungergames.protocol.clientbound import EntityField
from hungergames.proxy import commands
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.console import Console
from hungergames.proxy.snbt import POWER_UP_ITEM

COOLDOWN_SECONDS = 0.5  # a held button repeats every four ticks, which would spend a whole stack
TRACKING_TICKS = 5
ARROWS = "↑↗→↘↓↙←↖"

_GLOWING = 0x40


class PowerUpItems:
    """The back end sees only an echo shard, so it is asked which one was clicked with."""

    def __init__(self, console: Console, report_use: Callable[[Bridge, str], None]) -> None:
        self._console = console
        self._report_use = report_use
        self._handed_out: set[str] = set()
        self._using: set[Bridge] = set()

    def note(self, stacks: Iterable[ItemStack | None]) -> None:
        self._handed_out.update(each.power_up for each in stacks if each and each.power_up)

    async def try_using(self, player: Bridge, slot: str) -> None:
        if not self._handed_out or player in self._using:
            return
        self._using.add(player)
        try:
            if power_up := await self._spend(player.name, slot):
                self._report_use(player, power_up)
                await self._console.sleep(COOLDOWN_SECONDS)
        finally:
            self._using.discard(player)

    async def _spend(self, name: str, slot: str) -> str | None:
        console = self._console
        if await console.test(commands.holds(name, slot, POWER_UP_ITEM)):
            for power_up in sorted(self._handed_out):
                is_held = await console.test(commands.holds_power_up(name, slot, power_up))
                if is_held and await console.result(commands.spend_power_up(name, power_up)):
                    return power_up
        return None


class RivalFinder:
    """One player's glowing rivals and tracker arrow. Only their own client is told."""

    def __init__(self, player: Bridge, render: Callable[[Bridge, Message], Text]) -> None:
        self.sight_radius = 0.0
        self.sight_ticks = self.tracking_ticks = 0
        self._player = player
        self._render = render
        self._glowing: set[Bridge] = set()

    @property
    def is_over(self) -> bool:
        return not (self.sight_ticks or self.tracking_ticks or self._glowing)

    def tick(self, rivals: list[Bridge]) -> None:
        """With no rivals, it puts out what still glows."""
        near = (each for each in rivals if self._distance(each) <= self.sight_radius)
        self._reveal(set(near if self.sight_ticks else ()))
        if self.tracking_ticks and self.tracking_ticks % TRACKING_TICKS == 0 and rivals:
            self._track(min(rivals, key=self._distance))
        self.sight_ticks = max(self.sight_ticks - 1, 0)
        self.tracking_ticks = max(self.tracking_ticks - 1, 0)

    def _reveal(self, glowing: set[Bridge]) -> None:
        """Every tick, since the back end overwrites the flags whenever one of them changes."""
        wire = self._player.client.wire
        for other in glowing | self._glowing:
            flags = other.state.flags | _GLOWING * (other in glowing)
            self._player.screen.send(wire.entity_data(other.state.id, {EntityField.FLAGS: flags}))
        self._glowing = glowing

    def _track(self, nearest: Bridge) -> None:
        state = self._player.state
        bearing = (nearest.state.position - state.position).yaw - state.yaw
        arrow, distance = ARROWS[round(bearing / 45) % 8], round(self._distance(nearest))
        message = Message("backend.tracking", name=nearest.name, distance=distance, arrow=arrow)
        text = self._render(self._player, message)
        self._player.screen.send(self._player.client.wire.action_bar(text))

    def _distance(self, other: Bridge) -> float:
        return other.state.position.distance(self._player.state.position)
