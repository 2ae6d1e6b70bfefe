"""Blocks' scheduled work: flowing, burning and redstone.

All that follows from one act is a chain, with a clock of its own. A tick does a fixed amount of
work, for the least busy chains first, and a chain's clock waits for its work. So a flood or a
huge circuit runs slower, in the right order, and delays neither the tick nor a small trap.
"""

import itertools
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from operator import attrgetter

from hungergames.core.geometry import BlockPos
from hungergames.vanilla.blocks import Block
from hungergames.world.state import Level, Player

Action = Callable[[Level, BlockPos, Player | None], Iterator[None] | None]
"""Takes the player who is responsible. A long one yields wherever it may be interrupted."""

# Work is counted, not timed, so that a round can be replayed. benchmarks/blocks.py times it.
WORK_PER_TICK = 420
WORK_BETWEEN_TICKS = 150  # so that a door opens with the click
STEP, SEARCH, CHANGE, SOUND, SPAWN = 1, 4, 3, 4, 30
WORK_DECAY = 0.95  # of a chain's past work, each tick

_Job = tuple[Action, BlockPos, Block | None]


@dataclass(slots=True, eq=False)
class Chain:
    victim: Player | None = None  # who began it without meaning to, by a plate or a tripwire
    clock: int = 0
    work: float = 0.0
    steps: Iterator[None] | None = None
    urgent: deque[tuple[_Job, Player | None]] = field(default_factory=deque)
    urgent_jobs: set[_Job] = field(default_factory=set)
    queue: list[tuple[int, int, int, _Job, Player | None]] = field(default_factory=list)

    @property
    def is_due(self) -> bool:
        return bool(self.steps or self.urgent or (self.queue and self.queue[0][0] <= self.clock))


class BlockTicks:
    def __init__(self, level: Level, is_preserved: bool) -> None:
        self.is_preserved = is_preserved
        """In a level that is never reset, nothing flows, burns, fires or is pushed."""
        self._level = level
        self._chains: list[Chain] = []
        self._begun: dict[Player | None, Chain] = {}  # since the last tick
        self._running: Chain | None = None
        self._scheduled: set[_Job] = set()
        self._order = itertools.count()
        self._work_left = WORK_BETWEEN_TICKS

    def schedule(
        self, position: BlockPos, ticks: int, action: Action, by: Player | None, priority: int = 0
    ) -> None:
        """Does nothing if it is scheduled already. It is dropped if the block is replaced."""
        job = action, position, self._level.states[position].block
        if job not in self._scheduled:
            self._scheduled.add(job)
            chain = self.chain(by)
            heappush(chain.queue, (chain.clock + ticks, priority, next(self._order), job, by))

    def is_scheduled(self, position: BlockPos, action: Action) -> bool:
        return (action, position, self._level.states[position].block) in self._scheduled

    def schedule_for_any_block(
        self, position: BlockPos, ticks: int, action: Action, by: Player | None, priority: int = 0
    ) -> None:
        """As `schedule`, but it runs whichever block is there by then."""
        chain, job = self.chain(by), (action, position, None)
        heappush(chain.queue, (chain.clock + ticks, priority, next(self._order), job, by))

    def schedule_first(self, position: BlockPos, action: Action, by: Player | None) -> None:
        """Runs it before the rest of the chain's work. Asking twice runs it once."""
        chain, job = self.chain(by), (action, position, self._level.states[position].block)
        if job not in chain.urgent_jobs:
            chain.urgent_jobs.add(job)
            chain.urgent.append((job, by))

    def chain(self, by: Player | None) -> Chain:
        """The one that is running, or else that of this player's acts."""
        chain = self._running or self._begun.get(by)
        if chain is None:
            chain = self._begun[by] = Chain()
            self._chains.append(chain)
        return chain

    def spend(self, work: int) -> None:
        """Counts work against the tick's budget, if a chain is doing it."""
        if self._running:
            self._work_left -= work

    def run_pending(self, by: Player | None) -> None:
        """Ends an act: does what follows from it at once, as far as there is time."""
        if not self._running and by in self._begun:
            self._run(self._begun[by])

    def tick(self) -> None:
        self._begun.clear()
        self._chains = [each for each in self._chains if each.queue or each.is_due]
        for chain in self._chains:
            chain.clock += not chain.is_due
            chain.work *= WORK_DECAY
        self._work_left = WORK_PER_TICK
        for chain in sorted((each for each in self._chains if each.is_due), key=attrgetter("work")):
            self._run(chain)
        self._work_left = WORK_BETWEEN_TICKS

    def _run(self, chain: Chain) -> None:
        self._running, before = chain, self._work_left
        try:
            while self._work_left > 0 and chain.is_due:
                self._work_left -= STEP
                self._step(chain)
        finally:
            self._running = None
            chain.work += before - self._work_left

    def _step(self, chain: Chain) -> None:
        if chain.steps:
            if next(chain.steps, chain) is chain:
                chain.steps = None
            return
        if chain.urgent:
            job, by = chain.urgent.popleft()
            chain.urgent_jobs.remove(job)
        else:
            _, _, _, job, by = heappop(chain.queue)
            self._scheduled.discard(job)
        action, position, block = job
        if block is None or self._level.states[position].block is block:
            chain.steps = action(self._level, position, by)
