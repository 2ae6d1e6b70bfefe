"""Plays zombie events between practice bots, with the default numbers.

python -m benchmarks.zombie_balance
"""

import statistics
import time

from hungergames.api.testing import play
from hungergames.games.zombies import plugin

SIZES = (4, 10, 30, 60)
SEEDS = range(4)
BUILD_SECONDS = 30


def play_one(bots, seed, points):
    files = {"game.yml": {"maps": ["generated"], "seed": seed, "border": {"start_size": 128}}}
    rules = {"build_time": BUILD_SECONDS, "build_points": points}
    round = play(plugin, [], bots=bots, seed=seed, files=files, **rules)
    round.skip(BUILD_SECONDS)
    first_tick, began = round.arena.tick, time.process_time()
    round.finish()
    ticks, seconds = round.arena.tick - first_tick, time.process_time() - began
    return round.winners[0].team, ticks / 20, seconds / ticks * 1000


def main():
    print("bots  points  builders won  median attack (s)  CPU a tick (ms)")
    for bots in SIZES:
        for points in (0, 100):
            played = [play_one(bots, seed, points) for seed in SEEDS]
            winners, seconds, costs = zip(*played, strict=True)
            print(
                f"{bots:4}  {points:6}  {winners.count('Builders'):7} of {len(SEEDS)}"
                f"  {statistics.median(seconds):17.0f}  {statistics.mean(costs):15.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
