"""Whether there is a person at a client."""

from hungergames.core.geometry import Vec3

LEAST_TURN = 0.1  # in degrees
LEAST_STEP = 0.15  # in a tick: less than walking, and more than being jostled


class Activity:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.has_acted = False
        self.has_moved = False  # which a blow can cause too
        self.teleported()

    def teleported(self) -> None:
        """The client's next move only repeats where it was put."""
        self._position: Vec3 | None = None
        self._rotation: tuple[float, float] | None = None

    def moved(self, position: Vec3 | None, rotation: tuple[float, float] | None) -> None:
        if rotation:
            old, self._rotation = self._rotation or rotation, rotation
            yaw = (rotation[0] - old[0] + 180) % 360 - 180
            self.has_acted |= max(abs(yaw), abs(rotation[1] - old[1])) >= LEAST_TURN
        if position:
            start, self._position = self._position or position, position
            self.has_moved |= (position - start).horizontal.length >= LEAST_STEP
