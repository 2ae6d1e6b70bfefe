"""A* over the ground. All searches in a level share one allowance of work for each tick."""

import heapq
import math
from collections.abc import Callable, Generator, Iterable

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.world.navigation.walk_graph import Step, WalkGraph
from hungergames.world.state import Level

PLACES_PER_TICK = 60
PLACES_PER_TURN = 20  # so that one hard search does not hold up the others
PLACES_PER_SEARCH = 500
GREED = 1.6  # paths may be this much longer than the best, and are found far sooner


class Pathfinder:
    def __init__(self, level: Level) -> None:
        self.ground = WalkGraph(level)
        self._tickets = 0
        self._waiting: dict[int, int] = {}  # ticket, and the tick when it last asked
        self._served: set[int] = set()
        self._ticks = 0

    def tick(self) -> None:
        """Gives this tick's turns to the searches that have waited longest."""
        self._waiting = {ticket: at for ticket, at in self._waiting.items() if at == self._ticks}
        self._served = set(list(self._waiting)[: PLACES_PER_TICK // PLACES_PER_TURN])
        self._ticks += 1

    def search(
        self,
        feet: Vec3,
        goal: Vec3,
        has_arrived: Callable[[BlockPos], bool],
        max_damage: float,
        steps: Callable[[BlockPos], Iterable[Step]] | None = None,
    ) -> Generator[None, None, list[Step]]:
        """Yields while it waits for its turn. Short of the goal, it ends as near as it got."""
        start = nearest = self.ground.place_of(feet)
        aim, least = goal - Vec3(0.5, 0.0, 0.5), math.inf
        costs, came_by = {start: 0.0}, dict[BlockPos, tuple[BlockPos, Step]]()
        frontier, done = [(0.0, start)], set[BlockPos]()
        while frontier and len(done) < PLACES_PER_SEARCH:
            _, place = heapq.heappop(frontier)
            if place in done:
                continue
            if len(done) % PLACES_PER_TURN == 0:
                yield from self._turn()
            done.add(place)
            if has_arrived(place):
                nearest = place
                break
            if (left := math.dist(place, aim)) < least:
                nearest, least = place, left
            for step in (steps or self.ground.steps)(place):
                cost = costs[place] + step.cost
                is_better = cost < costs.get(step.place, math.inf) and step.place not in done
                if is_better and step.damage <= max_damage:
                    costs[step.place], came_by[step.place] = cost, (place, step)
                    estimate = cost + GREED * math.dist(step.place, aim)
                    heapq.heappush(frontier, (estimate, step.place))
        path = []
        while nearest != start:
            nearest, step = came_by[nearest]
            path.append(step)
        return path[::-1]

    def _turn(self) -> Generator[None, None, None]:
        """A search that is dropped stops asking, and so loses its place in the queue."""
        self._tickets += 1
        ticket = self._tickets
        while ticket not in self._served:
            self._waiting[ticket] = self._ticks
            yield
        del self._waiting[ticket]
