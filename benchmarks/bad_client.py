"""What one client can add to a tick among 200 others, by repeating one packet at the rate limit.

It is the whole server in memory, without sockets or encryption. Times are CPU time.

python -m benchmarks.bad_client [PART OF A NAME]
"""

import gc
import math
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.protocol import limits
from hungergames.protocol.wire import string, varint
from hungergames.vanilla import blocks
from tests.app.kit import Rig, options

OTHERS = 200
BAD, GHOST = "198.51.100.1", "198.51.100.2"
TICKS = 60  # a client that keeps clicking for much longer is closed
PER_TICK = limits.PACKETS_PER_SECOND // TICKS_PER_SECOND - 1


class Crowd:
    """A round on generated terrain, with everyone but two within earshot of the bad client."""

    def __init__(self, folder):
        server = {"view_distance": 8, "max_players": 300, "limits": {"exempt": [BAD, GHOST]}}
        rig = self.rig = Rig(folder, server=server, maps=["generated"], duration="10h")
        rig.server.store.start()
        self.others = [rig.join(f"P{n}", f"192.0.2.{n}", 774 + n % 4) for n in range(OTHERS)]
        self.bad = rig.join("Bad", BAD)
        rig.start_round()
        self.level = rig.level
        self.spot = self.bad.player.position.block
        for peer in self.others:
            peer.player.relocate(self.bad.player.location)
        self.far = [self.others[0].player, self.others[1].player]
        for player, corner in zip(self.far, (-110.5, 110.5), strict=True):
            player.may_fly = True
            player.relocate(Location(Vec3(corner, 120.0, corner), 0.0, 0.0))
        self.settle()
        rig.factory.clock = lambda: rig.now() + time.thread_time() - self.began
        gc.freeze()

    def settle(self):
        """New connections, with all that they may send in a burst."""
        self.bad = self.rig.join("Bad", BAD)
        self.spectator = self.rig.join("Ghost", GHOST)
        self.tick()
        while any(each.terrain.missing for each in self.rig.server.backend.view.viewers.values()):
            self.tick()

    def tick(self, act=lambda count: None):
        """Returns its milliseconds, and the bytes sent to a bystander and to the bad client."""
        rig = self.rig
        self.began = time.thread_time()
        for count in range(PER_TICK):
            act(rig.server.ticks * (PER_TICK + 1) + count)
        rig.server.tick()
        rig.factory.tick()
        spent = time.thread_time() - self.began
        sizes = len(self.others[-1].heard), len(self.bad.heard) + len(self.spectator.heard)
        for peer in rig.peers:
            peer.heard.clear()
            peer.keep_up()
        rig.peers = [peer for peer in rig.peers if not peer.is_lost]
        return 1000 * spent, *sizes

    def block(self, name, dx, dz):
        position = BlockPos(self.spot.x + dx, self.spot.y + 1, self.spot.z + dz)
        self.level.set_state(position, blocks.state(name))
        return position

    def abuses(self):
        bad, ghost, rig = self.bad, self.spectator, self.rig
        chest, table = self.block("chest", 2, 0), self.block("crafting_table", -2, 0)
        lever, trapdoor = self.block("lever", 0, 2), self.block("oak_trapdoor", 0, -2)
        bad.player.inventory.slots[9:45] = [ItemStack("oak_planks", 64)] * 36
        victim = self.others[2].player

        def hit(_):
            victim.vitals.health, victim.position = 20.0, bad.player.position
            bad.attack(victim.id)

        def fly(_):
            heading = 2 * math.pi * rig.server.ticks / 40
            x, y, z = ghost.player.position
            ghost.move(x + 9.9 * math.cos(heading), y, z + 9.9 * math.sin(heading))

        def rejoin(count):
            rig.join(f"N{count}", "198.51.100.3").hang_up()

        return {
            "nothing": lambda n: None,
            "completion": lambda n: bad.send("command_suggestion", b"\0", string("/hg stats ")),
            "commands": lambda n: bad.command(("hg stats", "hg top", "hg list", "help")[n % 4]),
            "votes": lambda n: bad.command("hg vote generated"),
            "chat": lambda n: bad.chat("x" * 200),
            "crafting": lambda n: bad.click(bad.window.id, (9, 1, 2, 0, 1, 9)[n % 6], n % 2, 0),
            "far clicks": lambda n: bad.use_on((n % 200 - 100, 60, n % 190 - 95)),
            "far digs": lambda n: bad.act(0, (n % 200 - 100, 60, n % 190 - 95)),
            "hits": hit,
            "swings": lambda n: bad.send("punch"),
            "chest": lambda n: bad.use_on(chest),
            "table": lambda n: bad.use_on(table),
            "lever": lambda n: bad.use_on(lever),
            "trapdoor": lambda n: bad.use_on(trapdoor),
            "drops": lambda n: bad.click(bad.window.id, 10 + n % 35, 0, 4),
            "language": lambda n: bad.send(
                "client_information", options(("es_es", "en_us")[n % 2], 8, n % 2)
            ),
            "view distance": lambda n: bad.send(
                "client_information", options(view_distance=8 if rig.server.ticks % 9 else 2)
            ),
            "teleports": lambda n: ghost.send(
                "teleport_to_entity", [*self.far, victim][rig.server.ticks % 3].uuid.bytes
            ),
            "flight": fly,
            "pings": lambda n: bad.send("ping_request", varint(0) * 8),
            "rejoining": rejoin,
        }


def main(wanted=""):
    with tempfile.TemporaryDirectory() as folder:
        crowd = Crowd(Path(folder))
        print(f"{'':14}{'mean ms':>8}{'worst ms':>9}{'kB/s to a bystander':>21}{'to itself':>11}")
        for name in crowd.abuses():
            if wanted in name or name == "nothing":
                crowd.settle()
                act = crowd.abuses()[name]
                times, *sizes = zip(*(crowd.tick(act) for _ in range(TICKS)), strict=True)
                other, own = (statistics.mean(each) * TICKS_PER_SECOND / 1000 for each in sizes)
                closed = crowd.bad.connection.closed or crowd.spectator.connection.closed
                assert not closed, name
                print(
                    f"{name:14}{statistics.mean(times):8.1f}{max(times):9.1f}{other:21.1f}{own:11.0f}"
                )
        crowd.rig.server.store.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
