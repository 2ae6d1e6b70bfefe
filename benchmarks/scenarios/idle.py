"""The server with its default settings, and nobody online."""

from benchmarks.load.servers import HungerGames
from benchmarks.scenarios import report
from benchmarks.scenarios.common import playing


def run(runtime, seconds=10):
    report.title(runtime, "Nobody online")
    with playing(server := HungerGames(runtime), []) as swarm:
        swarm.run(8)  # the first map is built meanwhile
        with swarm.phase("idle"):
            swarm.run(seconds)
    report.table(swarm.phases, ("CPU", "peak MiB"))
    report.start_and_joins(server, swarm)
    return swarm.phases
