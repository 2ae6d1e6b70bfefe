"""The settings and steps that the scenarios share."""

from contextlib import closing, contextmanager

import yaml

from benchmarks.load.dialects import PROTOCOLS
from benchmarks.load.player import RADII
from benchmarks.load.servers import ROOT, HungerGames
from benchmarks.load.swarm import Swarm
from benchmarks.scenarios import report
from tests.e2e.harness.sessions import SessionServer

FLAT = {"maps": ["flat"], "countdown": 3, "seed": 1}
FIGHT = FLAT | {"refills": list(range(20, 120, 5))}
JOINS_PER_SECOND = 40
LOG_LINES = 15
OVERLOAD = ConnectionError, TimeoutError  # how a run ends when the server cannot keep up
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


@contextmanager
def playing(server, protocols, sessions=None):
    """Starts the server, and gives a swarm for it."""
    try:
        with server, closing(Swarm(server, protocols, sessions)) as swarm:
            yield swarm
    except OVERLOAD:
        lines = [each for each in server.log.splitlines() if not each.endswith(" the game")]
        print(f"The end of {server.name}'s log:", *lines[-LOG_LINES:], sep="\n  ")
        if isinstance(server, HungerGames) and swarm.phases:
            server.add_ticks(swarm.phases)
            report.table(swarm.phases, report.TICKS)  # as far as it got
        raise
    if isinstance(server, HungerGames):
        server.add_ticks(swarm.phases)


@contextmanager
def encrypted(runtime, game, tree=ROOT):
    """Our server in online mode, with a swarm of every version in which everyone has the kit."""
    with SessionServer() as sessions:
        server = HungerGames(runtime, sessions, tree, game=game, loot=loot_with_kit(tree))
        try:
            with playing(server, PROTOCOLS, sessions) as swarm:
                yield server, swarm
        finally:
            sessions.shutdown()


def loot_with_kit(tree=ROOT):
    defaults = yaml.safe_load((tree / "hungergames/config/defaults/loot.yml").read_bytes())
    return defaults | {"kits": {"default": {"items": KIT}}}


def start_round(server, swarm):
    """Starts a round with everyone, and waits out its countdown."""
    server.console("hg start")
    swarm.run_until(lambda: all(each.is_in_round for each in swarm.players))
    swarm.run_until(lambda: not any(each.is_frozen for each in swarm.players))


def rush(swarm):
    """Until all have reached the ring that they run in, from the spawn point or a pedestal."""
    swarm.run(2)
    swarm.run_until(
        lambda: all(abs(each.place - swarm.center) < RADII[1] + 5 for each in swarm.players)
    )
