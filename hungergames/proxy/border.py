"""The round's border, which only the clients see.

No command reports the damage of the back end's own border, so a change to it could not be undone.
"""

from hungergames.protocol.encoder import Encoder
from hungergames.proxy.area import Square


class RoundBorder:
    def __init__(self, start: Square) -> None:
        self.square = start
        self._target = start.size
        self._ticks = 0

    def move(self, size: float, ticks: int) -> None:
        self._target, self._ticks = max(size, 1), ticks
        if not ticks:
            self.square = self.square._replace(size=self._target)

    def tick(self) -> None:
        if self._ticks:
            step = (self._target - self.square.size) / self._ticks
            self.square = self.square._replace(size=self.square.size + step)
            self._ticks -= 1

    def packet(self, wire: Encoder) -> bytes:
        return wire.border(*self.square, self._target, self._ticks)
