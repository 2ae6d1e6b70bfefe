"""How many practice bots get to a chest in the first 90 seconds on an imported map.

python -m benchmarks.looting BOTS data/maps/NAME
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hungergames.core.ticks import to_ticks
from tests.practice.test_rounds import run, server_with

TICKS = to_ticks(90)


def measure(bot_count, imported):
    with TemporaryDirectory() as folder:
        shutil.copytree(imported, Path(folder, "data", "maps", "imported"))
        server = server_with(Path(folder), 0, "imported")
        run(server, f"hg bots {bot_count}")
        run(server, "hg start")
        while not server.hub.arenas[0].tick:
            server.tick()
        bots, opened = list(server.backend.world.players.values()), set()
        for _ in range(TICKS):
            server.tick()
            opened.update((bot.id, bot.menu_blocks[0]) for bot in bots if bot.menu_blocks)
    looters, chests = (len({pair[index] for pair in opened}) for index in (0, 1))
    print(f"{looters} of {bot_count} bots opened a chest, and {chests} chests were opened")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    measure(int(sys.argv[1]), sys.argv[2])
