"""What 300 dropped items add to a tick: the world and the view of it, in CPU time.

python -m benchmarks.items
"""

from dataclasses import replace

from benchmarks.kit import report
from benchmarks.scene import Scene
from hungergames.core.geometry import ZERO, Vec3
from hungergames.world.items.dropped import DroppedItem
from tests.world.courses import fill
from tests.world.kit import GROUND, stack

ITEMS = 300
SETTLING_TICKS = 200
STONE, SWORD = stack("stone", 64), stack("iron_sword")
ARROWS = replace(stack("tipped_arrow", 40), potion="poison")


def measure(players, dropped, carried=STONE, pond=False):
    scene = Scene(players, spread=0.5)
    for player in scene.players:
        player.inventory.slots[9:45] = [carried] * 36
    for position in fill("water", (8, 12), (-3, -1), (-2, 2)) if pond else ():
        scene.arena.put(*position, "water")
    level = scene.arena.level
    middle = Vec3(10.0, GROUND - 2, 0.0) if pond else Vec3(0.0, GROUND, 0.0)
    for _ in range(ITEMS if dropped else 0):
        x, z = (scene.random.uniform(-0.7, 0.7) for _ in "xz")
        level.spawn(DroppedItem(level, middle + Vec3(x, 0.0, z), ZERO, dropped, 0))
    times = [scene.tick() for _ in range(SETTLING_TICKS + 100)]
    assert len(level.entities) == (ITEMS if dropped else 0)
    return times[SETTLING_TICKS:]


def main():
    report("None, 5 players", measure(5, None))
    report("Under 5 players with full pockets", measure(5, SWORD))
    report("Under 60 players with full pockets", measure(60, SWORD))
    report(
        "Under 5 who carry nearly the same", measure(5, ARROWS, replace(ARROWS, potion="healing"))
    )
    report("In a pond", measure(5, SWORD, pond=True))


if __name__ == "__main__":
    main()
