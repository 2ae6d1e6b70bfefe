"""Courses that mineflayer's physics runs, replayed to the world over a poor connection."""

import itertools
import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

from hungergames.api import events
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.ticks import to_ticks
from hungergames.protocol import limits
from hungergames.vanilla import blocks
from hungergames.vanilla.effects import Effect
from hungergames.world import collision, movement
from hungergames.world.blocks import updates
from hungergames.world.fair_play import clients
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.survival import effects, surroundings
from tests.e2e.harness.bots import node_command
from tests.world.kit import GROUND, Arena

STALL_TICKS = 40
LONGEST_STALL = to_ticks(limits.KEEP_ALIVE_INTERVAL_SECONDS + limits.KEEP_ALIVE_SECONDS)
EFFECTS = ("speed", "jump_boost", "slow_falling")


@dataclass
class Course:
    ticks: list
    built: dict = field(default_factory=dict)
    start: tuple = (0.5, GROUND, 0.5)
    proves: object = None  # true of the positions if the course was really run as meant


def hold(keys, count, *, push=None, **conditions):
    """So many ticks with these keys down. A push comes before the first."""
    tick = {"keys": keys.split(), **conditions}
    return [tick | {"push": push}] + [tick] * (count - 1)


def fill(state, xs, ys, zs):
    """Each axis is a number or an inclusive pair. Heights count from the ground."""
    spans = [range(a[0], a[1] + 1) if isinstance(a, tuple) else [a] for a in (xs, ys, zs)]
    return {(x, GROUND + y, z): state for x, y, z in itertools.product(*spans)}


def built_arena(built):
    """An arena whose blocks have stood for long enough that every client has seen them."""
    arena = Arena()
    for position, state in built.items():
        arena.put(*position, state)
    arena.tick(LAG_TICKS + 1)
    return arena


def set_backs(player):
    return player.last_teleport_id - 2  # one into the lobby and one into the arena


def run_physics(courses):
    def describe(course):
        states = {position: blocks.state(text) for position, text in course.built.items()}
        listed = [[*at, state.name, dict(state.properties)] for at, state in states.items()]
        return {"blocks": listed, "ground": GROUND, "start": course.start, "ticks": course.ticks}

    request = json.dumps([describe(course) for course in courses])
    output = subprocess.check_output(node_command("traces.js"), input=request, text=True)
    return [[(Vec3(*row[:3]), row[3]) for row in trace] for trace in json.loads(output)]


def replay(course, trace, seed, stall_ticks=STALL_TICKS):
    """Each way takes 50 to 250 ms. With an odd seed the link also stalls once, both ways."""
    random, arena = Random(seed), built_arena(course.built)
    x, y, z = course.start
    player = arena.player(x, z, y=y)
    movement.move(player, None, None, False)
    stall = random.randrange(len(trace)) if seed % 2 else -1000
    agenda, arrival, sent = defaultdict(list), 0, Vec3(*course.start)
    told_at, pings, pinged_until = -5, {}, -5
    player.latency_ms = 300

    def answer(asked):
        if pings.get(asked):
            clients.pong(player, pings[asked])

    for now, (tick, (position, on_ground)) in enumerate(zip(course.ticks, trace, strict=True)):
        if not stall < now <= stall + stall_ticks:  # or else it hears what was said long ago
            told_at = max(told_at, now - random.randint(1, 5))
        if tick.get("push"):
            agenda[told_at].append((player.push, Vec3(*tick["push"])))
        if tick.get("powers"):  # the piston starts within the server's next tick
            power = {BlockPos(*tick["powers"]): blocks.state(tick.get("with", "redstone_block"))}
            agenda[told_at].append((updates.change, arena.level, power))
        for name in EFFECTS:
            if tick.get(name):
                agenda[told_at].append((effects.apply, player, Effect(name, tick[name] - 1, 1)))
        arrival = max(arrival, now + random.randint(1, 5) + stall_ticks * (now == stall))
        agenda[arrival] += [(answer, asked) for asked in range(pinged_until, told_at + 1)]
        pinged_until = told_at + 1
        agenda[arrival].append((setattr, player, "sneaking", "sneak" in tick["keys"]))
        has_moved = position.distance(sent) > 2e-4 or now % 20 == 0
        sent = position if has_moved else sent
        agenda[arrival].append(
            (movement.move, player, sent if has_moved else None, None, on_ground)
        )
    for now in range(min(agenda), max(agenda) + 1):
        for action, *arguments in agenda[now]:
            player.vitals.health = 20.0
            action(*arguments)
            player.notices.clear()  # each push is sent, since the trace felt each
            assert not set_backs(player), f"set back at {player.position} for {arguments[1:]}"
        player.vitals.health = 20.0
        pings[now] = clients.ping(player)
        arena.tick()
    movement.hear(player)
    assert player.position == sent
    assert not arena.events(events.Flagged)


class Client:
    """Sends the moves that a test dictates, one a tick, and confirms teleports at once."""

    def __init__(self, arena, *place, **options):
        self.arena, self.player = arena, arena.player(*place, **options)

    def step(self, x=0.0, y=0.0, z=0.0, on_ground=True, ticks=1):
        player = self.player
        movement.hear(player)
        movement.confirm_teleport(player, player.last_teleport_id)
        movement.move(player, player.position + Vec3(x, y, z), None, on_ground)
        self.arena.tick(ticks)

    def fall(self, speed=0.0, forwards=0.0, claim=None):
        """Under gravity until it lands. `claim` is what it says of the ground, if not the truth."""
        for _ in range(1000):
            player = self.player
            movement.hear(player)
            if any(state.name == "cobweb" for _, state in surroundings.touched(player)):
                speed = max(speed, -0.0784) * 0.05
            drop = collision.slide(player.level, player.box, Vec3(0.0, speed, 0.0)).y
            has_landed = speed < drop <= 0
            self.step(0.0, drop, forwards, has_landed if claim is None else claim)
            if has_landed:
                return
            speed = (speed - 0.08) * 0.98
        raise AssertionError("it never landed")
