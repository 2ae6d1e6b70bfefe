"""Cheats, each of which returns what it gained. `benchmarks.fair_play` prints those figures."""

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.protocol import serverbound as sb
from hungergames.vanilla.effects import Effect
from hungergames.world.combat import melee
from hungergames.world.survival import effects
from tests.world.courses import built_arena, fill, set_backs
from tests.world.kit import GROUND, stack
from tests.world.links import Scripted

STEP = 0.28
JUMP = (0.42, 0.3332, 0.2481, 0.1648, 0.0831, 0.003, -0.0754)
LANE = (-1, 1)


def facing(gap, built=None, **options):
    """A cheat with a sword, and a victim that far to the south."""
    arena = built_arena(built or {})
    cheat = Scripted(arena, **{"holding": "iron_sword"} | options)
    victim = arena.player(0.5, 0.5 + gap)
    victim.vitals.health = 1000.0
    return cheat, victim


def damage(victim):
    return 1000 - victim.vitals.health


def dash(steps, waiting="a move each tick", stay=0, weapon="iron_sword"):
    """Waits 3.5 s, then runs up, hits and runs back in one write. Returns the damage."""
    cheat, victim = facing(3.7 + steps * STEP, holding=weapon)
    cheat.answers_pings = cheat.reports_ticks = waiting != "silent"
    cheat.step()
    if waiting == "a move each tick":
        cheat.stand(70)
    else:
        cheat.tick(70)
    for _ in range(steps):
        cheat.step(z=STEP)
    if "spear" in weapon:
        cheat.send(sb.Jab())
    else:
        cheat.hit(victim)
    cheat.tick(stay)
    for _ in range(steps):
        cheat.step(z=-STEP)
    cheat.tick(10)
    return damage(victim)


def banked_moves(waiting):
    """How many steps are taken at once from a client that has been on time."""
    cheat = Scripted(built_arena({}))
    for tick in range(75):
        if waiting != "at rest" or tick % 20 == 0:
            cheat.step(x=0.1 * (waiting == "walking"))
        cheat.tick()
    for _ in range(60):
        cheat.step(z=0.2)
    return round((cheat.player.position.z - 0.5) / 0.2)


def critical_hits(rises, ticks_apart=0):
    """Of 20, each after these moves."""
    (cheat, victim), count = facing(2), 0
    for _ in range(20):
        cheat.stand(20)
        for rise in rises:
            cheat.step(y=rise, on_ground=False)
            cheat.tick(ticks_apart)
        before = damage(victim)
        cheat.hit(victim)
        count += damage(victim) - before > 6.5
        while (height := cheat.player.position.y - GROUND) > 0:
            rise = max((rise - 0.08) * 0.98, -height)
            cheat.step(y=rise, on_ground=rise == -height)
            cheat.tick()
    return count, cheat


def speed_kept_up(speed, rises=(0.0,), built=None, y=GROUND, prepare=None, **options):
    """Blocks a second over 5 s, or 0 if it is set back. Each take-off is half as fast again."""
    cheat = Scripted(built_arena(built or {}), 0.5, -30.5, y=y, **options)
    cheat.arena.allow(damage=False)
    cheat.stand(1)
    if prepare:
        prepare(cheat)
    for tick in range(100):
        phase = tick % len(rises)
        pace = speed / 20 * (1.5 if phase == 0 and rises[0] else 1)
        cheat.step(y=rises[phase], z=pace, on_ground=phase == len(rises) - 1)
        cheat.tick()
        if set_backs(cheat.player):
            return 0.0
    return (cheat.player.position.z + 30.5) / 5


def top_speed(**how):
    low, high, best = 0.0, 12.8, 0.0
    for _ in range(7):
        if reached := speed_kept_up(middle := (low + high) / 2, **how):
            low, best = middle, reached
        else:
            high = middle
    return best


def strip(block, height=0):
    return fill(block, LANE, height, (-32, 40))


def sneak(cheat):
    cheat.send(sb.Input(True))


def eat(cheat):
    cheat.player.vitals.food = 20
    send = cheat.step

    def step(**move):
        if not cheat.player.using:
            cheat.use()
        send(**move)

    cheat.step = step


def slow_down(cheat):
    effects.apply(cheat.player, Effect("slowness", 3, 1000))
    cheat.stand(20)


SPEEDS = {
    "low hops": {"rises": (0.16, 0.0784, -0.0016, -0.08, -0.1568)},
    "hops cut short": {"rises": (0.42, -0.42, 0.0)},
    "hops under double gravity": {"rises": (0.42, 0.25, 0.08, -0.08, -0.25, -0.42)},
    "on water": {"built": strip("water", (-3, -1)), "y": GROUND - 0.05},
    "just in water": {"built": strip("water", (-3, -1)), "y": GROUND - 0.15},
    "through lava": {"built": strip("lava")},
    "through cobwebs": {"built": strip("cobweb")},
    "over soul sand": {"built": strip("soul_sand", -1), "y": GROUND - 0.125},
    "behind a shield": {"holding": "shield", "prepare": Scripted.use},
    "eating": {"holding": stack("golden_apple", 64), "prepare": eat},
    "sneaking": {"prepare": sneak},
    "with Slowness IV": {"prepare": slow_down},
}


def hit_looking(yaw, swings, reports_ticks=True):
    cheat, victim = facing(2.5, yaw=yaw)
    cheat.reports_ticks = reports_ticks
    cheat.stand(5)
    cheat.hit(victim, swings)
    cheat.stand(10)
    return damage(victim)


def knocked_back(moves=(), answers_pings=True, built=None):
    """How far a hit moves one who makes these moves in place of taking it, and then stands."""
    cheat, rival = facing(-2, built)
    cheat.answers_pings = answers_pings
    cheat.stand(5)
    melee.attack(rival, cheat.player)
    cheat.tick()
    for y, z in moves:
        cheat.step(y=y, z=z, on_ground=cheat.player.position.y + y < GROUND + 1e-6)
        cheat.tick()
    cheat.stand(70)
    return cheat.player.position.z - 0.5


def builds_behind(item, wall, clicked=(0, -1, 3), face=Face.up, cursor=(0.5, 1.0, 0.5)):
    """Whether the item ends up behind a wall that fills these rows."""
    arena = built_arena(wall)
    arena.allow(place=True)
    cheat, (x, y, z) = Scripted(arena, holding=item), clicked
    block = BlockPos(x, GROUND + y, z)
    cheat.send(sb.UseOnBlock(False, block, face, Vec3(*cursor), 0))
    return not arena.level.state_at(*block.beside(face)).is_air


def wall(depth, block="stone"):
    return fill(block, (-3, 3), (0, 3), (1, depth))
