"""What judging moves and hits costs, in CPU time, without sockets.

python -m benchmarks.movement
"""

import statistics
import time

from hungergames.core.geometry import Vec3
from hungergames.world import movement, reach
from tests.world.courses import Course, built_arena, fill, hold, run_physics, set_backs

PLAYERS = 200
TICKS = 150
KEYS = {"sprinting": "forward sprint", "sprint-jumping": "forward sprint jump", "standing": ""}


def main():
    traces = run_physics([Course(hold(keys, TICKS, yaw=30)) for keys in KEYS.values()])
    for name, trace in zip(KEYS, traces, strict=True):
        move, tick = run(trace)
        print(f"{name}: {move:.1f} µs a move, {tick:.1f} µs a player for the tick's own checks")
    print(f"a hit in the open: {hit({}):.0f} µs")
    print(f"a hit refused by a wall: {hit(fill('stone', (-3, 3), (0, 3), 1)):.0f} µs")


def run(trace):
    """Everyone runs the same course from another start. Returns the medians of the ticks."""
    arena = built_arena({})
    offsets = [Vec3(n % 20 * 1.37, 0.0, n // 20 * -2.71) for n in range(PLAYERS)]
    players = [arena.player(0.5 + offset.x, 0.5 + offset.z) for offset in offsets]
    moves, ticks = [], []
    for position, on_ground in trace:
        places = [position + offset for offset in offsets]
        start = time.thread_time()
        for player, place in zip(players, places, strict=True):
            movement.move(player, place, (30.0, 0.0), on_ground)
        middle = time.thread_time()
        for player in players:
            movement.tick(player)
        moves.append(middle - start)
        ticks.append(time.thread_time() - middle)
        arena.level.tick()
    assert not any(map(set_backs, players))
    return [statistics.median(times) / PLAYERS * 1e6 for times in (moves, ticks)]


def hit(built, count=500):
    """At a target that has been moving, so that there are many places to try."""
    arena = built_arena(built)
    attacker, target = arena.player(), arena.player(0.0, 2.9)
    for _ in range(20):
        target.position += Vec3(0.05, 0.0, 0.0)
        arena.tick()
    start = time.thread_time()
    for _ in range(count):
        arena.level.tick()
        assert reach.reaches_entity(attacker, target) != bool(built)
    return (time.thread_time() - start) / count * 1e6


if __name__ == "__main__":
    main()
