"""What arrows and TNT add to a tick: the world and the view of it, without sockets.

python -m benchmarks.combat
"""

import gc
import tempfile
import time
from itertools import product
from pathlib import Path
from random import Random

from benchmarks import kit
from hungergames.plugins import loading, sources
from hungergames.protocol.serverbound import ClientInformation
from hungergames.protocol.versions import encoder
from hungergames.view.view import View
from hungergames.world.combat import explosions
from hungergames.world.happenings import Exploded
from hungergames.world.items import equipment, using
from tests.world.kit import Arena, stack

PLAYERS = 200
SPREAD = 40  # blocks each way, so that everyone sees everyone
DRAW_TICKS = 20


class Sink:
    latency_ms, keep_alives_answered, congested = 0, 0, False

    def __init__(self):
        self.wire, self.options, self.frames = encoder(777), ClientInformation(view_distance=8), []
        self.send = self.frames.append

    def close(self, reason):
        raise RuntimeError(reason)


class Field:
    def __init__(self, players=PLAYERS, spread=SPREAD):
        self.arena, self.random = Arena(), Random(0)
        with tempfile.TemporaryDirectory() as folder:
            defaults = loading.load(Path(folder), found=sources.built_in())
        self.view = View(self.arena.world, lambda: defaults)
        self.players = [self._archer(spread) for _ in range(players)]
        self.sinks = [self.view.add(Sink(), player).client for player in self.players]
        self.blasts = 0
        while any(not v.terrain or v.terrain.missing for v in self.view.viewers.values()):
            self.tick()
        gc.freeze()  # as the server does with what it has loaded

    def tick(self, act=lambda: None):
        """Returns its CPU time in milliseconds."""
        start = time.process_time()
        act()
        self.arena.tick()
        self.view.flush()
        spent = time.process_time() - start
        self.blasts += len(self.arena.shown(Exploded))
        self.arena.world.forget_happenings()
        for player, sink in zip(self.players, self.sinks, strict=True):
            player.vitals.health = 20.0
            sink.frames.clear()
        return spent * 1000

    def shoot(self):
        for player in self.players[self.arena.level.now % DRAW_TICKS :: DRAW_TICKS]:
            player.yaw, player.pitch = self.random.uniform(-180, 180), self.random.uniform(-3, 5)
            using.release(player)
            using.use(player, equipment.HANDS[0])

    def _archer(self, spread):
        x, z = (self.random.uniform(-spread, spread) for _ in "xz")
        return self.arena.player(x, z, holding="bow", offhand=stack("arrow", 64))


def report(name, times):
    print(f"{name:<48} {kit.spread(times)}")


def main():
    field = Field()
    report(f"{PLAYERS} players standing", [field.tick() for _ in range(100)])
    for cell in product(range(-2, 3), (64, 65), range(-2, 3)):
        corner = field.arena.put(*cell, "tnt")
    explosions.prime(field.arena.level, corner, field.players[0], 1)
    times = []
    while field.blasts < 50:
        times.append(field.tick())
    report(f"A chain of 50 TNT, over {len(times)} ticks", times)

    field = Field()
    times = [field.tick(field.shoot) for _ in range(400)]
    report(f"Each shooting once a second; {len(field.arena.level.entities)} arrows left", times)


if __name__ == "__main__":
    main()
