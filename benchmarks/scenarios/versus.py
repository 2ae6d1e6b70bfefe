"""Everyone runs about in view of everyone, unencrypted, on each server in turn."""

from benchmarks.load.peers import FlyingSquid, Minestom, Unavailable
from benchmarks.load.servers import HungerGames
from benchmarks.scenarios import report
from benchmarks.scenarios.common import FLAT, OVERLOAD, playing, rush, start_round

JOINING_SECONDS = 10
MOST_ON_SQUID = 100  # half as many fill its core


def run(runtime, players=50, seconds=15):
    report.title(runtime, f"{players} players who run in view of each other")
    runs = []
    for peer in (FlyingSquid, Minestom):
        try:
            runs.append(_on_peer(peer, runtime, players, seconds))
        except Unavailable as reason:
            print(f"Skipped {peer.name}: {reason}.", flush=True)
        except OVERLOAD as error:  # the others' figures still hold
            print(f"{peer.name} broke off: {error}.", flush=True)
    runs.append(_on_ours(runtime, players, seconds))
    phases = [phase for _, swarm in runs for phase in swarm.phases]
    report.table(phases, ("CPU", "peak MiB", "relayed", "kB/s each", "clients' CPU"))
    report.staleness(phases)
    for each in runs:
        report.start_and_joins(*each)
    return phases


def _on_peer(peer, runtime, players, seconds):
    if peer is FlyingSquid and players > MOST_ON_SQUID:
        raise Unavailable(f"it is run with at most {MOST_ON_SQUID} players")
    _fill_caches(peer(runtime))
    with playing(server := peer(runtime), [peer.protocol]) as swarm:
        _run_about(peer.name, swarm, players, seconds)
    return server, swarm


def _on_ours(runtime, players, seconds):
    _fill_caches(HungerGames(runtime, game=FLAT))
    with playing(server := HungerGames(runtime, game=FLAT), [Minestom.protocol]) as swarm:
        _run_about("hungergames, lobby", swarm, players, seconds)
        start_round(server, swarm)
        rush(swarm)
        swarm.run(2)  # terrain is still being sent
        with swarm.phase("hungergames, in a round"):
            swarm.run(seconds)
    return server, swarm


def _fill_caches(server):
    """Of files and of bytecode, so that the start that is timed is an everyday one."""
    with server:
        pass


def _run_about(name, swarm, players, seconds):
    swarm.is_running = False
    swarm.join(players, players / JOINING_SECONDS)
    swarm.settle()
    swarm.is_running = True
    swarm.run(2 * seconds)  # time for a JIT compiler to warm up
    with swarm.phase(name):
        swarm.run(seconds)
