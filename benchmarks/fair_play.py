"""What each cheat gains, and what honest fights lose: python -m benchmarks.fair_play"""

from collections import Counter

from tests.world import cheats
from tests.world.links import clutter, duel


def main():
    for waiting in ("a move each tick", "silent"):
        print(f"a dash from 11 blocks, {waiting}: {cheats.dash(26, waiting):.0f} damage")
    print(f"moves banked while standing: {cheats.banked_moves('standing')}")
    print(f"critical hits of 20: {cheats.critical_hits((0.16, 0.0784, -0.0016))[0]}")
    for name, how in cheats.SPEEDS.items():
        print(f"{name}: {cheats.top_speed(**how):.1f} blocks a second")
    print(f"a hit behind the back, with no swing: {cheats.hit_looking(180, False):.0f} damage")
    print(f"knockback ignored: moved {cheats.knocked_back():.1f} blocks")
    for item in ("flint_and_steel", "cobweb"):
        print(f"{item} works through stone: {cheats.builds_behind(item, cheats.wall(2))}")
    for name, built in (("in the open", {}), ("in clutter", clutter(0))):
        counts = sum((duel(seed, 2000, built) for seed in range(4)), Counter())
        figures = (f"{counts[key]} {key}" for key in ("clicks", "lost", "set_backs", "flags"))
        print(f"honest duels at 300 ms, {name}: {', '.join(figures)}")


if __name__ == "__main__":
    main()
