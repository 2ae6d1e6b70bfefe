"""How many days scripted players survive with the default numbers.

python -m benchmarks.siege_tuning [SEEDS]
"""

import statistics
import sys

from hungergames.core.ticks import to_seconds
from tests.games.siege import scripts

PLAYERS = {
    "Does nothing": (scripts.idler, False),
    "Builds one low pen": (scripts.fencer, False),
    "Mends, arms and lays traps": (scripts.builder, False),
    "The same, at the next level": (scripts.builder, True),
}


def main(seeds=20):
    for name, (script, next_level) in PLAYERS.items():
        battles = [scripts.play(script, seed, next_level=next_level) for seed in range(seeds)]
        days = [battle.days.survived for battle in battles]
        minutes = statistics.median(to_seconds(battle.now) / 60 for battle in battles)
        print(
            f"{name:<30} median {statistics.median(days):4} days ({min(days)} to {max(days)}),"
            f" {minutes:.0f} minutes",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
