"""Plays rounds of practice bots as fast as it can.

python -m benchmarks.practice [BOTS] [ROUNDS]
"""

import gc
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hungergames.app import garbage
from tests.practice.test_rounds import run, server_with

BUSIEST_TICKS = 600


def main(bots=12, rounds=3):
    for seed in range(rounds):
        measure(bots, seed)


def measure(bot_count, seed):
    with TemporaryDirectory() as folder:
        server = server_with(Path(folder), seed, "generated")
        gc.set_threshold(*garbage.THRESHOLDS)  # both as `serve` does
        gc.freeze()
        run(server, f"hg bots {bot_count}")
        run(server, "hg start")
        current, times = server.hub.arenas[0], []
        while not current.tick:
            server.tick()
        bots = list(server.backend.world.players.values())
        teleports = sum(bot.last_teleport_id for bot in bots)
        while not current.is_decided:
            began = time.thread_time()
            server.tick()
            times.append(1000 * (time.thread_time() - began))
    median, p99 = np.percentile(times[:BUSIEST_TICKS], [50, 99])
    print(
        f"seed {seed}: won by {current.live().winner} after {current.tick // 20} s, "
        f"{sum(bot.last_teleport_id for bot in bots) - teleports} set-backs; CPU ms a tick: "
        f"median {median:.1f} and p99 {p99:.1f} in the first 30 s, worst of all {max(times):.0f}"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
