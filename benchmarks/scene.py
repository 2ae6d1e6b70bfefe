"""A world and the view of it, with archers whose packets go nowhere."""

import gc
import tempfile
import time
from pathlib import Path
from random import Random

from hungergames.plugins import loading, sources
from hungergames.protocol.serverbound import ClientInformation
from hungergames.protocol.versions import encoder
from hungergames.view.view import View
from tests.world.kit import Arena, stack


class Scene:
    """The players stand at random, up to `spread` blocks each way from the centre."""

    def __init__(self, players, spread=40):
        self.arena, self.random = Arena(), Random(0)
        with tempfile.TemporaryDirectory() as folder:
            defaults = loading.load(Path(folder), found=sources.built_in())
        self.view = View(self.arena.world, lambda: defaults)
        self.players = [self._archer(spread) for _ in range(players)]
        self._sinks = [self.view.add(_Sink(), player).client for player in self.players]
        self.settle()

    def settle(self):
        """Until everyone has their terrain."""
        self.tick()
        while any(not each.terrain or each.terrain.missing for each in self.view.viewers.values()):
            self.tick()
        gc.freeze()  # as the server does with what it has loaded

    def tick(self, act=lambda: None):
        """Returns its CPU time in milliseconds. Nobody dies."""
        began = time.thread_time()
        act()
        self.arena.tick()
        self.view.flush()
        spent = time.thread_time() - began
        self._happenings = list(self.arena.level.happenings)
        self.arena.world.forget_happenings()
        for player, sink in zip(self.players, self._sinks, strict=True):
            player.vitals.health, player.vitals.air = 20.0, 300
            sink.frames.clear()
        return 1000 * spent

    def shown(self, kind):
        """In the last tick."""
        return [each for each in self._happenings if isinstance(each, kind)]

    def _archer(self, spread):
        x, z = (self.random.uniform(-spread, spread) for _ in "xz")
        return self.arena.player(x, z, holding="bow", offhand=stack("arrow", 64))


class _Sink:
    latency_ms, keep_alives_answered, congested = 0, 0, False

    def __init__(self):
        self.wire, self.options, self.frames = encoder(777), ClientInformation(view_distance=8), []
        self.send = self.frames.append

    def close(self, reason):
        raise RuntimeError(reason)
