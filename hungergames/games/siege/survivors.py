"""The people of the settlement."""

import math
from dataclasses import dataclass, field

import numpy as np

from hungergames.api import Vec3
from hungergames.games.siege.ground import Ground, middle
from hungergames.games.siege.site import Cell, Point
from hungergames.games.siege.stock import SIDEARM

# Named after the client's own skins, which they wear.
SETTLERS = ("steve", "alex", "ari", "efe", "kai", "noor", "sunny", "zuri")
POSTS = ((0, 0), (0, -2), (0, 2), (2, -1), (2, 1), (2, -3), (2, 3), (4, 0))


@dataclass(eq=False)
class Survivor:
    id: int
    name: str
    skin: str
    place: Point
    firearm: str | None = None
    melee: str = SIDEARM
    keeps_weapons: bool = False
    yaw: float = 90.0  # west
    loaded_at: int = 0
    rested_at: int = 0
    path: list[Cell] = field(default_factory=list)  # the next step last

    def face(self, point: Point) -> None:
        self.yaw = Vec3(point[0] - self.place[0], 0.0, point[1] - self.place[1]).yaw

    def walk(self, ground: Ground, stride: float) -> None:
        """Stops at a wall that has gone up across the way."""
        while self.path and stride > 0:
            goal = middle(self.path[-1])
            distance = math.dist(self.place, goal)
            if distance <= stride:
                self.path.pop()
            if distance == 0:
                continue
            ahead = np.array([self.place]) + np.subtract(goal, self.place) * min(
                stride / distance, 1
            )
            if ground.blocks(ahead)[0]:
                self.path.clear()
                return
            self.face(goal)
            self.place = ahead.item(0), ahead.item(1)
            stride -= distance
