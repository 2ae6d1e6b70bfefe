"""What 300 zombies cost a tick: the whole server down to each client's bytes, without sockets.

python -m benchmarks.siege
"""

import gc
import struct
import tempfile
import time
from itertools import cycle
from pathlib import Path

import yaml

from benchmarks import kit
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.games.siege import orders
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.commander import Tool
from hungergames.protocol.tables import RELEASES
from tests.app.kit import Rig
from tests.games.siege.scripts import SIDES

ZOMBIES = 300
SECONDS = 60  # they arrive after some 25
# Each zombie that is killed is replaced at once, and the pen never breaks.
RULES = {
    "horde": {"first_after": 0, "sets_out_over": 0, "size": 3000, "at_once": ZOMBIES},
    "survivors": {"count": 1},
    "wall": {"hits": 10_000},
    "firearms": {"pistol": {"reload": 0.2, "bullets": 100_000}},
}


def measure(players, folder):
    (folder / "siege.yml").write_text(yaml.safe_dump(RULES), encoding="utf-8")
    rig = Rig(folder, server={"view_distance": 8, "limits": {"exempt": ["127.0.0.1"]}})
    for index, protocol in zip(range(players), cycle(RELEASES)):
        rig.join(f"Player{index}", "127.0.0.1", protocol)
    rig.run("siege start")
    while rig.round.state != "playing":
        rig.tick()
    battle = rig.round.attached(Battle)
    for start, end in SIDES * 3:
        if build := orders.wall(battle, start, end).carry_out:
            build()
    rig.tick()
    while any(viewer.terrain.missing for viewer in rig.server.backend.view.viewers.values()):
        rig.tick()
    gc.freeze()  # as the server does with what it has loaded
    for peer in rig.peers:
        peer.send("set_carried_item", struct.pack(">h", Tool.TRAP))
        peer.heard.clear()

    times, sent = [], 0
    for tick in range(SECONDS * TICKS_PER_SECOND):
        start = time.thread_time()
        for peer in rig.peers:
            peer.send("move_player_rot", struct.pack(">ffB", tick, 45, 0))
        rig.tick()
        times.append((time.thread_time() - start) * 1000)
        assert len(battle.horde) >= ZOMBIES - 1 and len(rig.peers) == players
        for peer in rig.peers:
            sent += len(peer.heard)
            peer.heard.clear()
    print(
        f"{ZOMBIES} zombies, {players:2} players: {kit.percentiles(times)},"
        f" {sent / players / SECONDS / 1000:.0f} kB/s each",
        flush=True,
    )


if __name__ == "__main__":
    for count in (1, 10, 60):
        with tempfile.TemporaryDirectory() as scratch:
            measure(count, Path(scratch))
