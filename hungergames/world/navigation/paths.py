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
# A crowd searches the same ground, so the steps from a place are kept until its chunk changes.
PLACES_CACHED = 8000
CACHED_PLACE_WORK = 0.3  # of that for a new one
OWN_STEPS_WORK = 4.0  # of a search that brings its own steps, such as those that need digging
MOST_PLACES = 1200  # in one search, new or kept
HEURISTIC_WEIGHT = 1.6  # paths may be this much longer than the best, and are found far sooner

# Plain tuples, which unlike named ones cost the garbage collector nothing to keep.
Place = tuple[int, int, int]
PlainStep = tuple[Place, float, float, int, bool]


class Pathfinder:
    def __init__(self, level: Level) -> None:
        self.graph = WalkGraph(level)
        self._revisions = level.revisions
        self._cache: dict[Place, tuple[int, tuple[PlainStep, ...]]] = {}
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
        heuristic_weight: float = HEURISTIC_WEIGHT,
    ) -> Generator[None, None, list[Step]]:
        """Yields while it waits for its turn. Short of the goal, it ends as near as it got."""
        start: Place = self.graph.place_of(feet)
        aim, nearest, least = goal - Vec3(0.5, 0.0, 0.5), start, math.inf
        costs, came_by = {start: 0.0}, dict[Place, tuple[Place, PlainStep]]()
        frontier, done = [(0.0, start)], set[Place]()
        work = allowed = 0.0
        while frontier and work < PLACES_PER_SEARCH and len(done) < MOST_PLACES:
            _, place = heapq.heappop(frontier)
            if place in done:
                continue
            if work > allowed - 1:
                yield from self._turn()
                allowed += PLACES_PER_TURN
            done.add(place)
            if has_arrived(block := BlockPos(*place)):
                nearest = place
                break
            if (left := math.dist(place, aim)) < least:
                nearest, least = place, left
            onwards, effort = (steps(block), OWN_STEPS_WORK) if steps else self._steps(block)
            work += effort
            for step in onwards:
                end, _, cost, damage, _ = step
                cost += costs[place]
                if cost < costs.get(end, math.inf) and end not in done and damage <= max_damage:
                    costs[end], came_by[end] = cost, (place, step)
                    heapq.heappush(frontier, (cost + heuristic_weight * math.dist(end, aim), end))
        path = []
        while nearest != start:
            nearest, step = came_by[nearest]
            path.append(Step(BlockPos(*step[0]), *step[1:]))
        return path[::-1]

    def _steps(self, place: BlockPos) -> tuple[Iterable[PlainStep], float]:
        """With how much work they were to find."""
        (x, y, z), revisions = place, self._revisions
        chunks = {(x + dx >> 4, z + dz >> 4) for dx in (-1, 1) for dz in (-1, 1)}
        revision = sum(revisions.get(chunk, 0) for chunk in chunks)
        if (cached := self._cache.get(place)) and cached[0] == revision:
            return cached[1], CACHED_PLACE_WORK
        if len(self._cache) >= PLACES_CACHED:
            self._cache.clear()
        steps = tuple((step.place[:], *step[1:]) for step in self.graph.steps(place))
        self._cache[x, y, z] = revision, steps
        return steps, 1.0

    def _turn(self) -> Generator[None, None, None]:
        """A search that is dropped stops asking, and so loses its place in the queue."""
        self._tickets += 1
        ticket = self._tickets
        while ticket not in self._served:
            self._waiting[ticket] = self._ticks
            yield
        del self._waiting[ticket]
