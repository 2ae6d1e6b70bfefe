"""Everyone runs about in view of everyone, unencrypted, on each server in turn."""

from benchmarks.load.dialects import PROTOCOLS, SQUID_PROTOCOL
from benchmarks.load.peers import FlyingSquid
from benchmarks.load.servers import HungerGames
from benchmarks.scenarios import report
from benchmarks.scenarios.common import FLAT, playing, release, rush

JOINS_PER_SECOND = 5


def run(runtime, players=50, seconds=15):
    report.title(runtime, f"{players} players who run in view of each other")
    runs = []
    with playing(squid := FlyingSquid(runtime), [SQUID_PROTOCOL]) as swarm:
        _run_about(squid.name, swarm, players, seconds)
    runs.append((squid, swarm))
    with playing(server := HungerGames(runtime, game=FLAT), [max(PROTOCOLS)]) as swarm:
        _run_about("hungergames, lobby", swarm, players, seconds)
        release(server, swarm)
        rush(swarm)
        with swarm.phase("hungergames, in a round"):
            swarm.run(seconds)
    runs.append((server, swarm))
    phases = [phase for _, swarm in runs for phase in swarm.phases]
    report.table(phases, ("CPU", "peak MiB", "relayed", "kB/s each", "clients' CPU"))
    report.staleness(phases)
    for each in runs:
        report.start_and_joins(*each)
    return phases


def _run_about(name, swarm, players, seconds):
    swarm.is_running = False
    swarm.join(players, max(JOINS_PER_SECOND, players / 10))
    swarm.settle()
    swarm.is_running = True
    swarm.run(seconds)  # time for a JIT compiler to warm up
    with swarm.phase(name):
        swarm.run(seconds)
