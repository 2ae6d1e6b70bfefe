"""Many clients on one thread, each ticking twenty times a second at a moment of its own."""

import selectors
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle

import numpy as np

from benchmarks.load.client import MOVES, Client
from benchmarks.load.watch import GROUPS

SLOTS, SLOT_SECONDS = 50, 0.001
MOST_SLOTS_BEHIND = 5 * SLOTS
WITNESS_EVERY = 25  # these count every move that arrives; the others step over them
PATIENCE = 120


@dataclass
class Phase:
    """A stretch of a run, and what happened in it."""

    name: str
    began: float
    ended: float = 0.0
    server_cpu: float = 0.0  # as a share of one core
    own_cpu: float = 0.0
    mebibytes: float = 0.0
    relayed: float = 0.0  # of the moves that the witnesses could have been sent
    staleness: str = ""
    counts: Counter = field(default_factory=Counter)
    witnessed: Counter = field(default_factory=Counter)  # by the mean witness

    @property
    def seconds(self):
        return self.ended - self.began


class Swarm:
    def __init__(self, server, protocols, sessions=None):
        self.clients = []
        self.center = server.center
        self.is_running = True  # or else they stand and look around
        self.chests = ()  # with any, they fight and loot
        self.phases = []
        self._server, self._protocols, self._sessions = server, cycle(protocols), sessions
        self._selector = selectors.DefaultSelector()
        self._slot = int(time.monotonic() / SLOT_SECONDS)

    def now(self):
        return time.monotonic()

    def join(self, count, per_second):
        began = self.now()
        for number in range(count):
            self.run(began + number / per_second - self.now())
            index = len(self.clients)
            client = Client(
                self._server.port,
                f"Player{index}",
                next(self._protocols),
                index % WITNESS_EVERY == 0,
                self._sessions,
            )
            self.clients.append(client)
            self._selector.register(client.socket, selectors.EVENT_READ, client)
        self.run_until(lambda: all(each.is_loaded for each in self.clients))

    def run(self, seconds):
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            due = int(now / SLOT_SECONDS)
            for slot in range(max(self._slot, due - MOST_SLOTS_BEHIND), due):
                for client in self.clients[slot % SLOTS :: SLOTS]:
                    client.tick(self)
            self._slot = due
            self._read(SLOT_SECONDS)

    def run_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"still waiting after {PATIENCE} s"
            self.run(0.05)

    def settle(self):
        """Until no more terrain comes, which it does for as long as they run."""
        assert not self.is_running
        chunks = None
        while chunks != (chunks := self.counts()["level_chunk_with_light"]):
            self.run(1)

    @contextmanager
    def phase(self, name):
        witnesses = [each for each in self.clients if each.is_witness]
        counts, witnessed = self.counts(), self.counts(witnesses)
        server_cpu, own_cpu = self._server.cpu_seconds(), time.process_time()
        for each in witnesses:
            each.watch.clear()
        phase = Phase(name, time.monotonic())
        yield phase
        phase.ended = time.monotonic()
        phase.server_cpu = (self._server.cpu_seconds() - server_cpu) / phase.seconds
        phase.own_cpu = (time.process_time() - own_cpu) / phase.seconds
        phase.mebibytes = self._server.peak_mebibytes()
        phase.counts = self.counts() - counts
        seen = self.counts(witnesses) - witnessed
        phase.witnessed = Counter({key: count / len(witnesses) for key, count in seen.items()})
        if by_others := phase.counts["moves_made"] - phase.witnessed["moves_made"]:
            phase.relayed = sum(phase.witnessed[each] for each in MOVES) / by_others
        phase.staleness = self.staleness()
        self.phases.append(phase)

    def close(self):
        self._selector.close()
        for client in self.clients:
            client.socket.close()

    def counts(self, clients=None):
        clients = self.clients if clients is None else clients
        return sum((each.counts for each in clients), Counter())

    def staleness(self):
        """What the witnesses have seen since their watches were cleared."""
        waits = {g: [w for each in self.clients for w in each.watch.waits[g]] for g in GROUPS}
        parts = (
            f"{group} {1000 * np.mean(each):.0f}, {1000 * np.percentile(each, 99):.0f}"
            for group, each in waits.items()
            if each
        )
        return f"ms between moves (mean, p99): {'; '.join(parts)}"

    def _read(self, timeout):
        ready = self._selector.select(timeout)
        for key, _ in ready:
            key.data.read()
        return ready
