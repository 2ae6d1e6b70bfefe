"""Where a tick's CPU time goes: python -m benchmarks.tick [PLAYERS] [SECONDS]

Unlike `whole_server`, it runs to the end on a busy machine.
It leaves out the cost of sleeping and waking, and what a second core encrypts.
"""

import sys
from contextlib import closing

from benchmarks.load.dialects import PROTOCOLS
from benchmarks.load.lockstep import SteppedSwarm, stepped
from benchmarks.load.player import CHESTS
from benchmarks.scenarios.common import FLAT, loot_with_kit, rush, start_round
from hungergames.app import garbage
from hungergames.core.ticks import to_ticks
from tests.e2e.harness.sessions import SessionServer


def main(players=200, seconds=5):
    with (
        SessionServer() as sessions,
        stepped(sessions, game=FLAT | {"countdown": 2}, loot=loot_with_kit()) as server,
        closing(SteppedSwarm(server, PROTOCOLS, sessions)) as swarm,
    ):
        garbage.Collector()
        swarm.join(players, per_second=200)
        swarm.run(4)
        _measure("lobby", server, swarm, seconds)
        start_round(server, swarm)
        rush(swarm)
        swarm.chests = CHESTS
        swarm.run(2)  # until arrows are in the air
        _measure("fight", server, swarm, seconds)
        sessions.shutdown()


def _measure(name, server, swarm, seconds):
    before, counts = dict(server.spent), swarm.counts()
    for client in swarm.clients:
        client.watch.clear()
    swarm.run(seconds)
    ms = {part: 1000 * (server.spent[part] - before[part]) / to_ticks(seconds) for part in before}
    counts = swarm.counts() - counts
    assert not counts["set_backs"]
    parts = ", ".join(f"{part} {each:.1f}" for part, each in ms.items())
    rate = counts["bytes"] / len(swarm.clients) / seconds / 1000
    print(f"{name}: {sum(ms.values()):.1f} ms a tick ({parts}); {rate:.0f} kB/s each")
    print(f"  {swarm.staleness()}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
