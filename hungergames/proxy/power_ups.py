"""The two power-ups that are not potion effects. Only their user's client hears of them."""

from collections.abc import Callable, Collection

from hungergames.core.text import Message, Text
from hungergames.protocol.clientbound import EntityField
from hungergames.proxy.bridge import Bridge

TRACKING_TICKS = 5
ARROWS = "↑↗→↘↓↙←↖"

_GLOWING = 0x40


class Senses:
    def __init__(self, player: Bridge, render: Callable[[Bridge, Message], Text]) -> None:
        self.sight_radius = 0.0
        self.sight_ticks = self.tracking_ticks = 0
        self._player = player
        self._render = render
        self._lit: set[Bridge] = set()

    def tick(self, tributes: Collection[Bridge]) -> None:
        """With no tributes, it puts out what still glows."""
        rivals = [each for each in tributes if each is not self._player]
        self._reveal([each for each in rivals if self._distance(each) <= self.sight_radius])
        if self.tracking_ticks and self.tracking_ticks % TRACKING_TICKS == 0 and rivals:
            self._track(min(rivals, key=self._distance))
        self.sight_ticks = max(self.sight_ticks - 1, 0)
        self.tracking_ticks = max(self.tracking_ticks - 1, 0)

    def _reveal(self, near: list[Bridge]) -> None:
        """Every tick, since the back end overwrites the flags whenever one of them changes."""
        lit, wire = set(near if self.sight_ticks else ()), self._player.client.wire
        for other in lit | self._lit:
            flags = other.state.flags | _GLOWING * (other in lit)
            self._player.screen.send(wire.entity_data(other.state.id, {EntityField.FLAGS: flags}))
        self._lit = lit

    def _track(self, nearest: Bridge) -> None:
        state = self._player.state
        bearing = (nearest.state.position - state.position).yaw - state.yaw
        arrow, distance = ARROWS[round(bearing / 45) % 8], round(self._distance(nearest))
        message = Message("backend.tracking", name=nearest.name, distance=distance, arrow=arrow)
        text = self._render(self._player, message)
        self._player.screen.send(self._player.client.wire.action_bar(text))

    def _distance(self, other: Bridge) -> float:
        return other.state.position.distance(self._player.state.position)
