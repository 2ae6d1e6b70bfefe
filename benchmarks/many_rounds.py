"""Whether memory is flat over many rounds: the whole server and its database, without sockets.

python -m benchmarks.many_rounds [ROUNDS]

In each round practice bots loot and fight for 20 seconds among clients, of whom a third are new.
The garbage collector is told of a crowd, in which it puts off full collections.
"""

import gc
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import kit
from hungergames.app.garbage import Collector
from hungergames.core.ticks import to_ticks
from hungergames.protocol.tables import RELEASES
from tests.app.kit import Rig

CLIENTS, NEWCOMERS, BOTS = 12, 4, 8
CROWD = 400
ADDRESS = "127.0.0.1"


def main(rounds=200):
    with TemporaryDirectory() as folder:
        network = {"view_distance": 8, "limits": {"exempt": [ADDRESS]}}
        rig = Rig(Path(folder), server=network, maps=["generated"])
        rig.server.store.start()
        rig.run(f"hg bots {BOTS}")
        tick, collector, before = rig.server.tick, Collector(), full_collections()
        rig.server.tick = lambda: (tick(), collector.tick(0, CROWD, rig.server.hub.arenas))
        for number in range(1, rounds + 1):
            play(rig, number)
            if number in (1, 5) or number % 25 == 0:
                memory, objects = kit.mebibytes(os.getpid()), len(gc.get_objects())
                print(f"round {number:3}: {memory:.1f} MiB, {objects} objects", flush=True)
        print(f"{full_collections() - before} full collections; one now frees {gc.collect()}")
        rig.server.store.close()


def full_collections():
    return gc.get_stats()[2]["collections"]


def play(rig, number):
    for peer in rig.peers[:NEWCOMERS]:
        peer.hang_up()
    rig.tick()
    for index in range(len(rig.peers), CLIENTS):
        rig.join(f"P{number}_{index}", ADDRESS, list(RELEASES)[index % len(RELEASES)])
    rig.start_round()
    rig.tick(to_ticks(20))
    for peer in rig.peers:
        peer.command("hg leave")
    rig.tick()
    rig.run("hg end")
    for peer in rig.peers:
        peer.command("hg join")
        peer.heard.clear()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
