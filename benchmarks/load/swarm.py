"""Many clients on one thread, each ticking twenty times a second at a moment of its own."""

import selectors
import time
from collections import Counter
from contextlib import contextmanager
from itertools import cycle

from benchmarks.load.client import Client
from benchmarks.load.neighbours import Neighbours
from benchmarks.load.phase import Phase
from benchmarks.load.watch import staleness
from hungergames.core.ticks import TICKS_PER_SECOND

SLOTS, SLOT_SECONDS = 50, 0.001
MOST_SLOTS_BEHIND = 10 * SLOTS  # the game too makes up for ten ticks at most
READS_AT_ONCE = 50  # so that a server's burst of writes holds up no client's tick for long
WITNESSES = range(0, 100, 25)  # these clients note every move and wound; the others step over them
MOST_JOINING = 60  # a server that cannot take joins at the rate asked is given longer
PATIENCE = 120


class Swarm:
    def __init__(self, server, protocols, sessions=None):
        self.clients = []
        self.center = complex(*server.center)
        self.is_running = True  # or else they stand and look around
        self.chests = ()  # with any, those who are in a round fight and loot
        self.phases = []
        self._server, self._protocols, self._sessions = server, cycle(protocols), sessions
        self._selector = selectors.DefaultSelector()
        self._slot = int(time.monotonic() / SLOT_SECONDS)
        self._slots = Counter()  # all that were due, and those that were late
        self._neighbours = self._neighbours_at = None

    @property
    def players(self):
        return [each.player for each in self.clients]

    def now(self):
        return time.monotonic()

    def neighbours(self):
        """As they were when this tick began, at which they pushed each other."""
        if self._neighbours_at != (tick := round(self.now() * TICKS_PER_SECOND)):
            self._neighbours, self._neighbours_at = Neighbours(self.players), tick
            for player, push in self._neighbours.pushes():
                player.speed += push
        return self._neighbours

    def join(self, count, per_second):
        began = self.now()
        for number in range(count):
            self.run(began + number / per_second - self.now())
            self.run_until(lambda: sum(not each.is_loaded for each in self.clients) < MOST_JOINING)
            index, protocol = len(self.clients), next(self._protocols)
            client = Client(
                self._server.port, f"Player{index}", protocol, index in WITNESSES, self._sessions
            )
            self.clients.append(client)
            self._selector.register(client.socket, selectors.EVENT_READ, client)
        self.run_until(lambda: all(each.is_loaded for each in self.clients))

    def run(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._tick_those_due()
            ready = self._selector.select(SLOT_SECONDS)
            ready.sort(key=lambda each: not each[0].data.is_witness)  # they time what arrives
            for number, (key, _) in enumerate(ready, 1):
                key.data.read(self.now())
                if number % READS_AT_ONCE == 0:
                    self._tick_those_due()

    def run_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting after {PATIENCE} s")
            self.run(0.05)

    def settle(self):
        """Until no more terrain comes, which it does for as long as they run."""
        assert not self.is_running
        chunks = None
        while chunks != (chunks := self.counts()["level_chunk_with_light"]):
            self.run(1)

    @contextmanager
    def phase(self, name):
        server, witnesses = self._server, [each for each in self.clients if each.is_witness]
        counts, witnessed = self.counts() + self._slots, self.counts(witnesses)
        for each in witnesses:
            each.watch.clear()
        cpu_before = *server.seconds_spent(), time.process_time()
        phase = Phase(name, time.monotonic())
        yield phase
        phase.ended = time.monotonic()
        cpu = zip(cpu_before, (*server.seconds_spent(), time.process_time()), strict=True)
        shares = ((after - before) / phase.seconds for before, after in cpu)
        phase.server_cpu, phase.main_thread_cpu, phase.queued, phase.clients_cpu = shares
        phase.mebibytes, phase.peak_mebibytes = server.mebibytes()
        phase.players = len(self.clients)
        phase.counts = self.counts() + self._slots - counts
        seen = self.counts(witnesses) - witnessed
        phase.witnessed = Counter({key: count / len(witnesses) for key, count in seen.items()})
        phase.staleness = self.staleness()
        self.phases.append(phase)

    def close(self):
        self._selector.close()
        for client in self.clients:
            client.socket.close()

    def counts(self, clients=None):
        total = Counter()
        for client in self.clients if clients is None else clients:
            total.update(client.counts)
        return total

    def staleness(self):
        """What the witnesses have seen since their watches were cleared."""
        return staleness([each.watch for each in self.clients if each.is_witness])

    def _tick_those_due(self):
        first, due = self._slot, int(time.monotonic() / SLOT_SECONDS)
        self._slot = due
        self._slots["slots"] += due - first
        self._slots["late_slots"] += max(due - first - SLOTS, 0) if self.clients else 0
        for slot in range(max(first, due - MOST_SLOTS_BEHIND), due):
            for client in self.clients[slot % SLOTS :: SLOTS]:
                client.tick(self)

    def _read(self, timeout):
        """For a swarm that keeps its own time."""
        ready = self._selector.select(timeout)
        for key, _ in ready:
            key.data.read(self.now())
        return ready
