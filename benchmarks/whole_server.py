"""The real process under generated clients on loopback: what `make bench` runs.

python -m benchmarks.whole_server [versus] [crowd] [spread] [idle]
"""

import math
import os
import statistics
import sys
import time
from contextlib import closing

import numpy as np
import yaml

from benchmarks.load.dialects import PROTOCOLS, SQUID_PROTOCOL
from benchmarks.load.servers import CORES, FlyingSquid, HungerGames
from benchmarks.load.swarm import Swarm
from hungergames.config.folder import DEFAULTS
from hungergames.maps.flat import flat
from tests.e2e.harness.sessions import SessionServer

SECONDS = 20
FLAT = {"maps": ["flat"], "countdown": 3, "seed": 1}
CHESTS = flat(16).chests
# Armour keeps all of a crowd alive and fighting, until they take it off.
KIT = [
    {"item": "stone_sword"},
    {"item": "bow"},
    {"item": "arrow", "amount": 64},
    *(
        {"item": f"diamond_{piece}", "enchants": {"protection": 4}}
        for piece in ("helmet", "chestplate", "leggings", "boots")
    ),
]


def versus(players=50):
    """Everyone runs about in view of everyone, unencrypted, on each server in turn."""
    with FlyingSquid() as squid, closing(Swarm(squid, [SQUID_PROTOCOL])) as theirs:
        _gather(theirs, players, per_second=5)
        with theirs.phase("flying-squid") as baseline:
            theirs.run(SECONDS)
    with HungerGames(game=FLAT) as server, closing(Swarm(server, [max(PROTOCOLS)])) as ours:
        _gather(ours, players, per_second=5)
        with ours.phase("hungergames, lobby"):
            ours.run(SECONDS)
        release(server, ours)
        ours.run(5)
        with ours.phase("hungergames, in a round"):
            ours.run(SECONDS)
    _report(f"{players} players who run in view of each other", (squid, theirs), (server, ours))
    for phase in ours.phases:
        print(f"{phase.name}: 1/{baseline.server_cpu / phase.server_cpu:.1f} of flying-squid's CPU")


def crowd(players=200):
    """An evening of encrypted players of every version: two rounds, and a fight in one place."""
    game = FLAT | {"maps": ["generated", "flat"], "refills": list(range(20, 70, 5))}
    with (
        SessionServer() as sessions,
        HungerGames(sessions, game=game, loot=loot_with_kit()) as server,
        closing(Swarm(server, PROTOCOLS, sessions)) as swarm,
    ):
        swarm.run(5)  # the first map is built meanwhile
        for count in (players // 2, players):
            with swarm.phase(f"joining, up to {count}"):
                swarm.join(players // 2, per_second=players / 10)
        with swarm.phase("lobby") as lobby:
            swarm.run(SECONDS / 2)
        swarm.is_running = False
        swarm.run(1)
        with swarm.phase("a generated arena opens"):
            release(server, swarm)
            swarm.settle()
        _reset(server, swarm, "its reset")
        swarm.is_running = True
        release(server, swarm)
        with swarm.phase("opening rush"):
            swarm.run(15)
        swarm.chests = CHESTS
        with swarm.phase("fight") as fight:
            swarm.run(1.5 * SECONDS)
        for client in swarm.clients:
            client.player.sheds_armor = True
        with swarm.phase("fight without armour") as slaughter:
            swarm.run(SECONDS / 2)
        swarm.is_running, swarm.chests = False, ()
        _reset(server, swarm, "its reset")
        sessions.shutdown()
    _report(f"{players} encrypted players", (server, swarm))
    for phase in (lobby, fight):
        print(f"{phase.name}: {phase.staleness}")
    for phase in (fight, slaughter):
        hurt, spawned = phase.witnessed["damage_event"], phase.witnessed["add_entity"]
        print(
            f"{phase.name}: a second, {hurt / phase.seconds:.0f} wounds,"
            f" {spawned / phase.seconds:.0f} new arrows and items,"
            f" {phase.counts['open_screen'] / phase.seconds:.1f} chests opened;"
            f" {phase.counts['deaths']} deaths in all"
        )


def spread(width=1000):
    """Encrypted players on a grid over a large map, each running about their own spot."""
    runs = []
    for players in (50, 100, 200):
        with (
            SessionServer() as sessions,
            HungerGames(sessions, game=FLAT | {"border": {"start_size": width}}) as server,
            closing(Swarm(server, PROTOCOLS, sessions)) as swarm,
        ):
            swarm.is_running = False
            swarm.join(players, per_second=40)
            release(server, swarm)
            side = math.ceil(math.sqrt(players))
            lines = np.linspace(-0.4 * width, 0.4 * width, side).round() + 0.5
            for index, client in enumerate(swarm.clients):
                x, z = client.player.center = lines[index % side] + 30, lines[index // side]
                server.console(f"tp {client.name} {x} 64 {z}")
            swarm.settle()
            swarm.is_running = True
            with swarm.phase(f"{players} players"):
                swarm.run(SECONDS / 2)
            sessions.shutdown()
        runs.append((server, swarm))
    _report(f"Spread over {width} by {width} blocks", *runs)


def idle():
    with HungerGames() as server, closing(Swarm(server, [])) as swarm:
        time.sleep(10)  # the first map is built meanwhile
        with swarm.phase("idle"):
            time.sleep(SECONDS)
    _report("Nobody online", (server, swarm))


def loot_with_kit():
    defaults = yaml.safe_load((DEFAULTS / "loot.yml").read_bytes())
    return defaults | {"kits": {"default": {"items": KIT}}}


def release(server, swarm):
    server.console("hg start")
    swarm.run_until(lambda: all(each.player.is_frozen for each in swarm.clients))
    swarm.run_until(lambda: not any(each.player.is_frozen for each in swarm.clients))


def _gather(swarm, players, per_second):
    swarm.is_running = False
    swarm.join(players, per_second)
    swarm.settle()
    swarm.is_running = True
    swarm.run(10)  # time for a JIT compiler to warm up


def _reset(server, swarm, name):
    with swarm.phase(name):
        server.console("hg end")
        swarm.run(2)
        swarm.settle()


def _report(title, *runs):
    print(f"\n{title} (load average {os.getloadavg()[0]:.1f})")
    print(
        f"{'':25}{'CPU':>7}{'peak MiB':>9}{'relayed':>8}{'kB/s each':>10}{'clients CPU':>12}"
        f"{'ticks/s':>8}{'ms: p50':>8}{'p99':>6}{'worst':>6}{'longest gap':>12}{'GC':>5}"
    )
    for server, swarm in runs:
        for phase in swarm.phases:
            rate = phase.counts["bytes"] / max(len(swarm.clients), 1) / phase.seconds / 1000
            print(
                f"{phase.name:25}{phase.server_cpu:7.1%}{phase.mebibytes:9.0f}{phase.relayed:8.0%}"
                f"{rate:10.0f}{phase.own_cpu:12.0%}{_ticks(server, phase)}"
            )
    for server, swarm in runs:
        line = f"{server.name}: ready in {server.start_seconds:.1f} s"
        if joins := [1000 * each.join_seconds for each in swarm.clients]:
            line += f"; a join takes {statistics.median(joins):.0f} ms, at worst {max(joins):.0f}"
        print(line, flush=True)
    for phase in (phase for _, swarm in runs for phase in swarm.phases):
        assert not (count := phase.counts["set_backs"]), f"{count} set-backs in {phase.name}"


def _ticks(server, phase):
    if not isinstance(server, HungerGames):
        return ""
    work, intervals, pauses = server.timings(phase)
    median, p99, worst = np.percentile(work, (50, 99, 100))
    return (
        f"{1000 / intervals.mean():8.1f}{median:8.1f}{p99:6.1f}{worst:6.1f}"
        f"{intervals.max():12.0f}{pauses.max(initial=0):5.0f}"
    )


SCENARIOS = {each.__name__: each for each in (versus, crowd, spread, idle)}

if __name__ == "__main__":
    os.sched_setaffinity(0, CORES[1:] or CORES)
    for scenario in [SCENARIOS[name] for name in sys.argv[1:] or SCENARIOS]:
        scenario()
