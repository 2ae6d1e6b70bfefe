"""No server, but the same work on each tick: how uneven the machine itself is."""

import os
import time

import numpy as np

from benchmarks.scenarios import report
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks

WORK_MS = 30  # at the machine's best
TRIAL_STEPS = 50_000


def run(runtime, seconds=30):
    report.title(runtime, "The same work on each tick")
    os.sched_setaffinity(0, runtime.server_cores)
    steps = round(TRIAL_STEPS * WORK_MS / min(_work(TRIAL_STEPS) for _ in range(100)))
    times = []
    for _ in range(to_ticks(seconds)):
        times.append(_work(steps))
        time.sleep(max(1 / TICKS_PER_SECOND - times[-1] / 1000, 0))
    best, median, p99, worst = np.percentile(times, (0, 50, 99, 100))
    print(
        f"best {best:.0f} ms, p50 {median:.0f}, p99 {p99:.0f}, worst {worst:.0f};"
        f" {np.mean(np.array(times) < report.TICK_MS):.1%} under {report.TICK_MS} ms"
    )
    return []


def _work(steps):
    """Returns the milliseconds that it took."""
    began, table = time.perf_counter(), {}
    for step in range(steps):
        table[step & 4095] = step / 2
    return 1000 * (time.perf_counter() - began)
