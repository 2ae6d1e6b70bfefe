"""What floods, fires and circuits add to a tick: the world and the view of it, in CPU time.

python -m benchmarks.blocks
"""

from itertools import product
from statistics import median

from benchmarks import kit
from benchmarks.scene import Scene
from hungergames.app import garbage
from hungergames.core.geometry import BlockPos
from hungergames.core.items import EquipmentSlot
from hungergames.world.blocks import fire
from hungergames.world.fair_play.lag import RecentEdits
from hungergames.world.happenings import BlocksChanged
from hungergames.world.items import using
from tests.world.blocks.hands import build, place
from tests.world.courses import fill
from tests.world.kit import GROUND, stack

PLAYERS = 100
RUNS, IDLE_TICKS = 3, 30
GRID = list(product(range(-54, 55, 12), repeat=2))
CROSS = "redstone_wire[north=side,south=side,east=side,west=side]"


def tick(scene, act=lambda: None):
    """Returns its time in milliseconds, and how many blocks changed."""
    return scene.tick(act), sum(len(each.states) for each in scene.shown(BlocksChanged))


def play(prepare, ticks):
    """Returns a row for each idle tick, and for each from the start on."""
    scene = Scene(PLAYERS)
    for player, (x, z) in zip(scene.players, GRID, strict=True):
        player.position = BlockPos(x, GROUND, z).floor
    act = prepare(scene, scene.arena)
    scene.arena.world.forget_happenings()
    scene.settle()
    while scene.arena.level.now % 20:  # sending terrain takes more ticks in one run than another
        tick(scene)
    idle = [tick(scene) for _ in range(IDLE_TICKS)]
    return [*idle, tick(scene, act), *(tick(scene) for _ in range(ticks))]


def measure(name, prepare, ticks):
    """Seeded runs do the same work, so each tick's best time is the one least disturbed."""
    rows = [min(each) for each in zip(*(play(prepare, ticks) for _ in range(RUNS)), strict=True)]
    idle, rows = median(spent for spent, _ in rows[:IDLE_TICKS]), rows[IDLE_TICKS:]
    busy = rows[: max(index for index, (_, changes) in enumerate(rows) if changes) + 1]
    print(f"{name}: {sum(changes for _, changes in busy)} changes in {len(busy)} ticks")
    print(f"  added to {idle:.1f} ms by the acts that start it: {rows[0][0] - idle:.1f} ms")
    if busy[1:]:
        print(f"  and from then on: {kit.percentiles([spent - idle for spent, _ in busy[1:]])}")


def buckets(scene, arena):
    for player in scene.players:
        player.inventory[EquipmentSlot.MAIN_HAND], player.pitch = stack("water_bucket"), 90.0
    return lambda: [using.use(player, EquipmentSlot.MAIN_HAND) for player in scene.players]


def forest(scene, arena):
    """400 trees whose crowns touch, lit in 50 places."""
    trees = list(product(range(-49, 50, 5), repeat=2))
    for x, z in trees:
        tree = fill("oak_leaves", (x - 2, x + 2), (3, 5), (z - 2, z + 2))
        for cell, name in (tree | fill("oak_log", x, (0, 4), z)).items():
            arena.put(*cell, name)
    arena.level.edits = RecentEdits()  # as if they were the map's
    places = [BlockPos(x + 1, GROUND + 2, z) for x, z in trees[::8]]
    return lambda: [
        fire.ignite(arena.level, *each) for each in zip(places, scene.players, strict=False)
    ]


def clocks(scene, arena):
    """A torch, a repeater, a loop of dust and a lamp, turning on or off every 4 ticks."""
    corners = [(x + 3, z + 3) for x, z in GRID[::2]]
    for x, z in corners:
        parts = {(0, 0): "stone", (-1, 0): "repeater[facing=west]", (2, 0): "redstone_lamp"}
        parts |= dict.fromkeys([(1, 1), (1, 2), (0, 2), (-1, 2), (-2, 2), (-2, 1), (-2, 0)], CROSS)
        build(arena, {(x + east, GROUND, z + south): name for (east, south), name in parts.items()})

    def start():
        for (x, z), player in zip(corners, scene.players, strict=False):
            build(arena, {(x + 1, GROUND, z): "redstone_wall_torch[facing=east]"}, by=player)

    return start


def lag_machine(scene, arena):
    """20 pairs of observers in a field of dust, and 50 more that each work a loaded piston."""
    for cell, name in (
        fill("stone", (-60, 60), 9, (-20, 20)) | fill(CROSS, (-60, 60), 10, (-20, 20))
    ).items():
        arena.put(*cell, name)
    pairs = [(x, GROUND + 10, z) for x, z in product(range(-55, 55, 11), (-10, 10))]
    for x, z in GRID[::2]:
        pairs.append((x, GROUND + 20, z))
        arena.put(x + 2, GROUND + 20, z, "sticky_piston[facing=east]")
        for east in range(3, 9):
            arena.put(x + east, GROUND + 20, z, "slime_block")
    arena.level.edits = RecentEdits()

    def start():
        for (x, y, z), player in zip(pairs, scene.players, strict=False):
            pair = {(x, y, z): "observer[facing=east]", (x + 1, y, z): "observer[facing=west]"}
            build(arena, pair, by=player)

    return start


def stones(scene, arena):
    """To compare the first tick with: what any 100 clicks cost."""
    floors = [player.position.block + (1, -1, 0) for player in scene.players]  # noqa: RUF005
    return lambda: [
        place(each, "stone", at) for each, at in zip(scene.players, floors, strict=True)
    ]


def main():
    garbage.Collector()
    measure("100 blocks placed", stones, 0)
    measure("100 buckets of water", buckets, 260)
    measure("A burning forest", forest, 400)
    measure("50 clocks", clocks, 120)
    measure("A machine built to cause lag", lag_machine, 120)


if __name__ == "__main__":
    main()
