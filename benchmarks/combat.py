"""What arrows and TNT add to a tick: the world and the view of it, without sockets.

python -m benchmarks.combat
"""

from functools import partial
from itertools import product

from benchmarks.kit import report
from benchmarks.scene import Scene
from hungergames.world.combat import explosions
from hungergames.world.happenings import Exploded
from hungergames.world.items import equipment, using

PLAYERS = 200
DRAW_TICKS = 20


def main():
    scene = Scene(PLAYERS)
    report(f"{PLAYERS} players standing", [scene.tick() for _ in range(100)])
    tnt = [scene.arena.put(*cell, "tnt") for cell in product(range(-2, 3), (64, 65), range(-2, 3))]
    explosions.prime(scene.arena.level, tnt[-1], scene.players[0], 1)
    times, blasts = [], 0
    while blasts < len(tnt):
        times.append(scene.tick())
        blasts += len(scene.shown(Exploded))
    report(f"A chain of {len(tnt)} TNT, over {len(times)} ticks", times)

    scene = Scene(PLAYERS)
    times = [scene.tick(partial(shoot, scene)) for _ in range(400)]
    report(f"Each shooting once a second; {len(scene.arena.level.entities)} arrows left", times)


def shoot(scene):
    for player in scene.players[scene.arena.level.now % DRAW_TICKS :: DRAW_TICKS]:
        player.yaw, player.pitch = scene.random.uniform(-180, 180), scene.random.uniform(-3, 5)
        using.release(player)
        using.use(player, equipment.HANDS[0])


if __name__ == "__main__":
    main()
