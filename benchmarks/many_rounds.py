"""Whether memory is flat over many rounds: the whole server and its database, without sockets.

python -m benchmarks.many_rounds [ROUNDS]

In each round practice bots loot and fight for 20 seconds among clients, of whom a third are new.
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
ADDRESS = "127.0.0.1"


def main(rounds=200):
    with TemporaryDirectory() as folder:
        network = {"view_distance": 8, "limits": {"exempt": [ADDRESS]}}
        rig = Rig(Path(folder), server=network, maps=["generated"])
        rig.server.store.start()
        rig.run(f"hg bots {BOTS}")
        tick, collector = rig.server.tick, Collector()
        rig.server.tick = lambda: (tick(), collector.tick(rig.server.hub.arenas))
        for number in range(1, rounds + 1):
            play(rig, number)
            if number in (1, 5) or number % 25 == 0:
                memory, objects = kit.mebibytes(os.getpid()), len(gc.get_objects())
                print(f"round {number:3}: {memory:.1f} MiB, {objects} objects", flush=True)
        rig.server.store.close()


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
