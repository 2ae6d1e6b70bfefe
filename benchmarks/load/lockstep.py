"""The server and its clients in one thread, taking turns on real sockets.

Only the server's turns are timed, by the thread's CPU time. A busy machine still slows them, by way
of its caches, so compare two versions by running both at once.
"""

import math
import select
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from twisted.internet import reactor

from benchmarks.load.servers import write_settings
from benchmarks.load.swarm import SLOTS, Swarm
from hungergames.app.server import Server
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks
from hungergames.plugins.loading import load
from hungergames.protocol.server import MinecraftFactory
from hungergames.simulation.server import build_at_once
from hungergames.view import view


class Stepped:
    """Keywords are config files. `spent` is in seconds, by part of the tick."""

    center = 0.5, 0.5

    def __init__(self, folder, sessions, **files):
        write_settings(folder, sessions, **files)
        self.server = Server(load(folder), folder, folder, lambda call: call(), None, seed=1)
        self.server.backend.maps.build = build_at_once
        self.factory = MinecraftFactory(self.server, reactor, self.now)
        self.port = reactor.listenTCP(0, self.factory, 512, "127.0.0.1").getHost().port
        self.spent = dict.fromkeys(("reading", "world", "view", "writing"), 0.0)
        backend, flush = self.server.backend, self.server.backend.flush
        backend.flush = lambda: self._timed("view", flush, within="world")

    def now(self):
        return self.server.ticks / TICKS_PER_SECOND

    def console(self, line):
        self.server.run_command(replace(self.server.console, reply=lambda message: None), line)

    def poll(self):
        """A reactor with nothing to read would sleep on."""
        if select.select([reactor._poller], [], [], 0)[0]:
            self._timed("reading", reactor.iterate)

    def tick(self):
        self._timed("reading", reactor.iterate)
        self._timed("reading", self.factory.read)
        self._timed("world", self.server.tick)
        self._timed("writing", self.factory.tick)

    def _timed(self, part, work, within=None):
        began = time.thread_time()
        work()
        seconds = time.thread_time() - began
        self.spent[part] += seconds
        if within:
            self.spent[within] -= seconds


class SteppedSwarm(Swarm):
    def now(self):
        return self._server.now()

    def run(self, seconds):
        for _ in range(to_ticks(seconds)):
            for slot in range(SLOTS):
                for client in self.clients[slot::SLOTS]:
                    client.tick(self)
                self._server.poll()
            self._server.tick()
            while self._read(0):
                pass


@contextmanager
def stepped(sessions, **files):
    view.TERRAIN_SECONDS = math.inf  # they are by the wall clock. Its limit in bytes still holds
    reactor.startRunning(installSignalHandlers=False)
    try:
        with TemporaryDirectory() as folder:
            yield Stepped(Path(folder), sessions, **files)
    finally:
        reactor.stop()
        reactor.mainLoop()
