"""Builds generated arenas of every theme, walks them, and prints the worst that it finds.

python -m benchmarks.generated_maps [SEEDS] [SIZE] [PLAYERS]
"""

import math
import sys
import time

from hungergames.config.game import GameSettings
from hungergames.maps import pedestals
from hungergames.maps.generated import generated
from hungergames.maps.generating.themes import THEMES
from tests.maps.walking import Walk


def main(seeds=20, size=256, players=24):
    print("theme        CPU (s)  chests   lost  traps  reached  stairs  detour  quarter  outer")
    for theme in THEMES:
        rules = GameSettings.model_validate({"theme": theme, "border": {"start_size": size}})
        rows = []
        for seed in range(seeds):
            began = time.process_time()
            arena = generated(seed, size, pedestals.plan_for(players, rules))
            seconds, walk = time.process_time() - began, Walk(arena, (size - 1) // 2)
            quarters = walk.chests_by_quarter()
            firsts = [
                min(math.dist(each.position[::2], chest.floor[::2]) for chest in walk.outer_chests)
                for each in pedestals.with_pedestals(arena, players, rules).pedestals
            ]
            rows.append(
                (
                    seconds,
                    len(arena.chests),
                    sum(walk.steps_beside(chest) is None for chest in arena.chests),
                    len(walk.traps()),
                    walk.share_reached,
                    walk.share_of_dirt_stairs(),
                    walk.longest_detour(),
                    quarters.min() / quarters.sum(),
                    max(firsts) - min(firsts),
                )
            )
        seconds, chests, lost, traps, reached, stairs, detour, quarter, outer = zip(
            *rows, strict=True
        )
        print(
            f"{theme:12} {sum(seconds) / seeds:7.2f}  {min(chests)}-{max(chests)} {sum(lost):5}"
            f" {sum(traps):6} {min(reached):8.1%} {max(stairs):7.2%} {max(detour):7}"
            f" {min(quarter):8.0%} {max(outer):6.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
