"""Maps made in memory, for the guesses: writing them as worlds first would take seconds."""

import math
from dataclasses import replace

import numpy as np

from hungergames.core.geometry import BlockPos, Location
from hungergames.maps import store
from hungergames.maps.importing.layout import Clues, guess
from hungergames.maps.importing.level_data import LevelData
from hungergames.maps.importing.template import settings_text
from hungergames.maps.map import Chunk, Map
from hungergames.vanilla.blocks import state

HEIGHT = 80


class Plot:
    """From x and z `start`, a multiple of 16, and from y 0."""

    def __init__(self, start, width):
        self.start, self.blocks = start, np.zeros((HEIGHT, width, width), np.uint16)
        self.z, self.x = np.indices((width, width)) + start

    def fill(self, low, high, block, where=True):
        np.copyto(self.blocks[low : high + 1], state(block).id, where=where)
        return self

    def superflat(self):
        return self.fill(0, 0, "bedrock").fill(1, 2, "dirt").fill(3, 3, "grass_block")

    def square(self, x, z, reach):
        return np.maximum(abs(self.x - x), abs(self.z - z)) <= reach

    def put(self, block, *positions):
        for x, y, z in positions:
            self.blocks[y, z - self.start, x - self.start] = state(block).id
        return self

    def map(self):
        chunks, shared, count = {}, {}, len(self.x) // 16
        for z, x in np.ndindex(count, count):
            parts = np.split(self.blocks[:, 16 * z :, 16 * x :][:, :16, :16], HEIGHT // 16)
            own = {
                y: shared.setdefault(s.tobytes(), s.copy()) for y, s in enumerate(parts) if s.any()
            }
            if own:
                chunks[x + self.start // 16, z + self.start // 16] = Chunk(own, "plains")
        found = np.argwhere(self.blocks == state("chest").id).tolist()
        chests = frozenset(BlockPos(x + self.start, y, z + self.start) for y, z, x in found)
        return Map("arena", chunks, BlockPos(0, 0, 0), Location(BlockPos(0, 9, 0).floor), chests)

    def guesses(self, **clues):
        return guess(self.map(), Clues(**clues))

    def save(self, data, entities=(), **changes):
        """As an import would, with these guesses changed."""
        guesses, folder = replace(self.guesses(), **changes), data / "maps/arena"
        folder.mkdir(parents=True)
        spawn = Location(guesses.center.floor.above(3))
        with (folder / "blocks.zip").open("wb") as file:
            store.write(
                replace(
                    self.map(),
                    center=guesses.center,
                    spawn=spawn,
                    guesses=guesses,
                    entities=entities,
                ),
                file,
            )
        (folder / "map.yml").write_text(settings_text("arena", guesses, LevelData()))


def ring(x, y, z, radius, count):
    angles = (math.tau * index / count for index in range(count))
    return [(x + round(radius * math.cos(a)), y, z + round(radius * math.sin(a))) for a in angles]


def island_over_a_plain():
    """39 blocks wide and 40 above the plain, which has a chest of its own."""
    plot = Plot(-96, 192).superflat()
    plot.fill(41, 43, "stone", plot.square(0, 0, 19))
    return plot.put("chest", *ring(0, 44, 0, 3, 8), (70, 4, 60))
