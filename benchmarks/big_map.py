"""Imports, loads and resets a world of 1,008 by 1,008 blocks.

python -m benchmarks.big_map

It is in the layout of 1.21, solid from y = -64 to hills near y = 70, with no two sections alike.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from hungergames.core.geometry import BlockPos
from hungergames.maps import library, spawns
from hungergames.protocol.layouts.sections import pack_longs
from hungergames.vanilla.blocks import state
from hungergames.world.state import Level
from hungergames.world.world import World
from tests.maps import saves

CHUNKS = 63
NAMES = ["air", "grass_block", "chest", "stone", "dirt", "gravel", "coal_ore", "iron_ore", "tuff"]


def main() -> None:
    with TemporaryDirectory() as folder:
        world, data = Path(folder, "world"), Path(folder, "data")
        for region_x, region_z in np.ndindex(2, 2):
            places = ((region_x * 32 + x, region_z * 32 + z) for x, z in np.ndindex(32, 32))
            saves.write_world(world, {at: _chunk(*at) for at in places if max(at) < CHUNKS})
        print(f"world: {_mebibytes(world)} MiB")

        start = time.perf_counter()
        command = ["-m", "hungergames", "map", "import", world, "--name", "big", "--data", data]
        _, status, usage = os.wait4(subprocess.Popen([sys.executable, *command]).pid, 0)
        assert status == 0
        print(
            f"import: {time.perf_counter() - start:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s "
            f"of CPU, peak {usage.ru_maxrss >> 10} MiB, stored {_mebibytes(data)} MiB"
        )

        start, cpu = time.perf_counter(), time.process_time()
        map = library.build("big", 0, 256, data)
        sections = {id(each) for chunk in map.chunks.values() for each in chunk.sections.values()}
        print(
            f"load: {time.perf_counter() - start:.1f} s, {time.process_time() - cpu:.1f} s of CPU, "
            f"{len(sections) >> 7} MiB of blocks"
        )

    start = time.perf_counter()
    spawns.circle(map, 200, 16, 500)
    print(f"200 spawns: {1000 * (time.perf_counter() - start):.0f} ms")

    engine = World(map, Random(0))

    def new_level() -> Level:
        return engine.new_level("arena", map)

    level, random = new_level(), Random(0)
    for _ in range(5000):
        level.set_state(BlockPos(random.randrange(1000), 64, random.randrange(1000)), state("tnt"))
    start = time.perf_counter()
    level = new_level()
    print(f"reset after 5,000 edits: {1000 * (time.perf_counter() - start):.1f} ms")


def _chunk(chunk_x: int, chunk_z: int) -> bytes:
    random = np.random.default_rng([chunk_x, chunk_z])
    y, z, x = np.ogrid[-64:80, chunk_z * 16 : chunk_z * 16 + 16, chunk_x * 16 : chunk_x * 16 + 16]
    surface = (68 + 6 * np.sin(x / 23) * np.cos(z / 31)).astype(int)
    rock = np.maximum(3, random.integers(-60, len(NAMES), (144, 16, 16)))
    blocks = np.select([y > surface, y == surface], [0, 1], rock)
    if random.random() < 0.25:
        blocks[surface[0, 8, 8] + 65, 8, 8] = NAMES.index("chest")
    palette = [{"Name": f"minecraft:{name}"} for name in NAMES]
    biomes = {"palette": ["minecraft:plains", "minecraft:forest"]}
    sections = [
        {
            "Y": index - 4,
            "block_states": {"palette": palette, "data": _longs(cells, 4)},
            "biomes": biomes | {"data": _longs(np.arange(64) < random.integers(64), 1)},
            "SkyLight": bytes(2048),
        }
        for index, cells in enumerate(blocks.reshape(-1, 4096))
    ]
    return saves.nbt({"DataVersion": saves.V1_21, "sections": sections})


def _longs(values: np.ndarray, bits: int) -> np.ndarray:
    return np.frombuffer(pack_longs(values, bits), ">u8")


def _mebibytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*.*")) >> 20


if __name__ == "__main__":
    main()
