"""How often "No teaming" catches scripted teamers and troubles honest players.

python -m benchmarks.teaming
"""

import logging
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hungergames.app.server import Server
from hungergames.games.hunger import teaming
from hungergames.plugins.loading import load
from tests.games import teaming_scenes as scenes

SEEDS = range(1000, 1200)  # not those that the tests use
BOT_ROUNDS, BOT_COUNT = 5, 24


def scripted():
    print("scene               warned  glowing  median seconds to the warning")
    for scene in (*scenes.TEAMERS, *scenes.HONEST):
        runs = [scenes.play(scene, seed)[1:] for seed in SEEDS]
        warned, exposed = ([each for each in column if each] for column in zip(*runs, strict=True))
        wait = f"{median(warned):.0f}" if warned else ""
        print(f"{scene.__name__:18} {len(warned):7} {len(exposed):8}  {wait}")


def practice_bots():
    warned = 0
    for seed in range(BOT_ROUNDS):
        with TemporaryDirectory() as folder:
            path = Path(folder)
            (path / "game.yml").write_text(f"seed: {seed}")
            server = Server(load(path), path, path, lambda call: call(), lambda: None)
            server.backend.maps.get("generated", server.settings().game).result()
            server.hub.context.random.seed(seed)
            server.backend.bots.set_count(BOT_COUNT)
            server.run_command(server.console, "hg start")
            with patch.object(teaming, "Message", wraps=teaming.Message) as messages:
                while not server.hub.arenas[0].is_decided:
                    server.tick()
            warned += sum(call.args[0] == "teaming.warning" for call in messages.mock_calls) // 2
    print(f"{BOT_ROUNDS} rounds of {BOT_COUNT} practice bots: {warned} pairs warned")


if __name__ == "__main__":
    logging.disable()
    scripted()
    practice_bots()
