"""Encrypted players on a grid over a large map, each running about their own spot."""

import math

import numpy as np

from benchmarks.scenarios import report
from benchmarks.scenarios.common import FLAT, JOINS_PER_SECOND, encrypted, start_round

WIDTH = 1000


def run(runtime, players=200, seconds=10):
    report.title(runtime, f"{players} encrypted players spread over {WIDTH} by {WIDTH} blocks")
    with encrypted(runtime, FLAT | {"border": {"start_size": WIDTH}}) as (server, swarm):
        swarm.is_running = False
        swarm.join(players, JOINS_PER_SECOND)
        start_round(server, swarm)
        side = math.ceil(math.sqrt(players))
        lines = (np.linspace(-0.4 * WIDTH, 0.4 * WIDTH, side).round() + 0.5).tolist()
        for index, client in enumerate(swarm.clients):
            x, z = lines[index % side] + 30, lines[index // side]
            client.player.center = complex(x, z)
            server.console(f"tp {client.name} {x} 64 {z}")
        swarm.settle()
        swarm.is_running = True
        with swarm.phase("running"):
            swarm.run(seconds)
    report.table(swarm.phases, report.TICKS)
    return swarm.phases
