"""A stretch of a run, and what was measured in it."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np


@dataclass
class Ticks:
    """In milliseconds, each from the end of one tick to the end of the next."""

    cpu: np.ndarray  # of the main thread
    busy: np.ndarray  # that, and all its waiting within the tick for a core or for Python's GIL
    gaps: np.ndarray  # by the clock
    pauses: np.ndarray  # one for each garbage collection


@dataclass
class Phase:
    name: str
    began: float
    ended: float = 0.0
    players: int = 0
    # As shares of one core.
    server_cpu: float = 0.0
    main_thread_cpu: float = 0.0
    queued: float = 0.0  # the main thread, waiting for a core
    clients_cpu: float = 0.0
    mebibytes: float = 0.0  # at its end
    peak_mebibytes: float = 0.0
    staleness: str = ""
    counts: Counter = field(default_factory=Counter)  # of all the clients
    witnessed: Counter = field(default_factory=Counter)  # by the mean witness
    ticks: Ticks | None = None  # of hungergames, once it has stopped

    @property
    def seconds(self):
        return self.ended - self.began

    @property
    def ticks_per_second(self):
        return len(self.ticks.cpu) / self.seconds

    @property
    def cpu_per_tick(self):
        """Of the whole process, in milliseconds. Unlike a share of a core, it has no ceiling."""
        return 1000 * self.server_cpu / self.ticks_per_second

    @property
    def relayed(self):
        """The share of the others' moves that reached a witness."""
        by_others = self.counts["moves_made"] - self.witnessed["moves_made"]
        return self.witnessed["moves_seen"] / by_others if by_others else 0.0

    @property
    def late(self):
        """The share of the clients' ticks that the generator made over a tick late, or never."""
        return self.counts["late_slots"] / max(self.counts["slots"], 1)

    def rate(self, name):
        """A second, as seen by the mean witness."""
        return self.witnessed[name] / self.seconds
