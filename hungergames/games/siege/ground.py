"""The field as a grid: obstacles, walls and traps, and what they let through."""

import math
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hungergames.api import Vec3, to_ticks
from hungergames.games.siege.settings import SiegeSettings
from hungergames.games.siege.site import Cell, Construction, Point, Site

Points = NDArray[np.float64]  # one row of x and z for each
Mask = NDArray[np.bool_]

BODY = 0.3  # half its width
CORNERS = np.array(list(product((-BODY, BODY), repeat=2)))
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
AIM_RANGE = 160
AIM_STEP = 0.2


@dataclass(eq=False)
class Trap:
    cells: tuple[Cell, ...]
    room: int


class Ground:
    def __init__(self, site: Site, rules: SiegeSettings) -> None:
        self.site = site
        self.walls: dict[Cell, int] = {}  # the hits that each can still take
        self.traps: dict[Cell, Trap] = {}
        self._rules = rules
        self._changed: set[Cell] = set()
        self._weak_since: dict[Cell, int] = {}  # the walls that are shown red
        # Indexed by [x, z] as they are, since negative indices count from the far end.
        self._solid: Mask = np.zeros((2 * site.reach + 8,) * 2, np.bool_)
        self._armed: Mask = np.zeros_like(self._solid)
        for cell in site.obstacles:
            self._solid[cell] = True

    def is_plot(self, cell: Cell) -> bool:
        return max(map(abs, cell)) <= self.site.plot_reach and cell not in self.site.obstacles

    def is_open(self, cell: Cell) -> bool:
        return self.is_plot(cell) and cell not in self.walls

    def layers(self, cell: Cell) -> int:
        return math.ceil(self.walls.get(cell, 0) / self._rules.wall.hits)

    def is_strongest(self, cell: Cell) -> bool:
        return self.walls.get(cell) == self._rules.wall.hits * self._rules.wall.layers

    def add_wall(self, cell: Cell) -> None:
        wall = self._rules.wall
        self._weak_since.pop(cell, None)
        self._set_wall(cell, min(self.walls.get(cell, 0) + wall.hits, wall.hits * wall.layers))

    def hit_wall(self, cell: Cell, hits: int, now: int) -> None:
        """However many hit it, and however hard, it stands red for the time between two blows."""
        left = self.walls[cell] - hits
        if left <= self._rules.wall.hits / 2:
            weak_for = now - self._weak_since.setdefault(cell, now)
            left = max(left, int(weak_for < max(to_ticks(self._rules.zombies.attack_interval), 1)))
        self._set_wall(cell, left)

    def add_trap(self, cells: Collection[Cell]) -> None:
        trap = Trap(tuple(cells), 0)
        self.traps |= dict.fromkeys(cells, trap)
        self._set_room(trap, self._rules.trap.holds)

    def catch(self, points: Points, is_free: Mask) -> Iterator[int]:
        """Fills traps with those who stand on them, and gives their indices."""
        cells = np.floor(points).astype(int)
        for index in np.flatnonzero(self._armed[cells[:, 0], cells[:, 1]] & is_free).tolist():
            trap = self.traps[cell_at(points[index])]
            if trap.room:
                self._set_room(trap, trap.room - 1)
                yield index

    def empty_traps(self) -> None:
        for trap in set(self.traps.values()):
            self._set_room(trap, self._rules.trap.holds)

    def changes(self) -> Iterator[tuple[Cell, Construction]]:
        changed, self._changed = self._changed, set()
        for cell in changed:
            if trap := self.traps.get(cell):
                yield cell, Construction(is_trap=True, is_full=not trap.room)
            else:
                yield cell, Construction(self.layers(cell), is_weak=cell in self._weak_since)

    def blocks(self, points: Points) -> Mask:
        """Whether a body at each point would reach into a wall or an obstacle."""
        cells = np.floor(points[:, None] + CORNERS).astype(int)
        return np.asarray(self._solid[cells[..., 0], cells[..., 1]].any(axis=1))

    def separates(self, one: Point, other: Point) -> bool:
        """Counts the corner between two walls that only touch."""
        spans = (
            range(min(pair), max(pair) + 1)
            for pair in zip(*map(cell_at, (one, other)), strict=True)
        )
        return any(self._solid[cell] for cell in product(*spans))

    def aimed_at(self, eyes: Vec3, gaze: Vec3) -> Cell | None:
        """The first wall or ground in the line of sight."""
        (x, y, z), (east, up, south) = eyes.above(-self.site.floor), gaze
        top = self._rules.wall.layers
        if up >= 0 and y > top:
            return None
        distance = (y - top) / -up if y > top else 0.0
        while distance < AIM_RANGE:
            cell = math.floor(x + east * distance), math.floor(z + south * distance)
            if y + up * distance <= (self.layers(cell) if cell in self.walls else 0):
                return cell
            distance += AIM_STEP
        return None

    def ways_to(self, goal: Cell, starts: Collection[Cell], at_least: int) -> dict[Cell, Cell]:
        """Each cell's next step towards the goal, nearest cells first. It cuts no corner."""
        ways, edge, missing = {goal: goal}, deque([goal]), set(starts)
        while edge and (missing or len(ways) < at_least):
            x, z = here = edge.popleft()
            missing.discard(here)
            for east, south in STEPS:
                cell = x + east, z + south
                if cell in ways or not self.is_open(cell):
                    continue
                if self.is_open((x + east, z)) and self.is_open((x, z + south)):
                    ways[cell] = here
                    edge.append(cell)
        return ways

    def _set_wall(self, cell: Cell, hits: int) -> None:
        self.walls[cell] = hits
        if not hits:
            del self.walls[cell], self._weak_since[cell]
        self._solid[cell] = hits > 0
        self._changed.add(cell)

    def _set_room(self, trap: Trap, room: int) -> None:
        trap.room = room
        for cell in trap.cells:
            self._armed[cell] = room > 0
        self._changed.update(trap.cells)


def cell_at(point: Point | Points) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def cells_under(points: Points) -> set[Cell]:
    """All that bodies at these points reach into."""
    return {
        (x, z) for x, z in np.floor(points[:, None] + CORNERS).astype(int).reshape(-1, 2).tolist()
    }
