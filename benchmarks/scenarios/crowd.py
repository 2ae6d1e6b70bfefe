"""An evening of encrypted players of every version: two rounds, and a fight in one place."""

from benchmarks.load.player import CHESTS
from benchmarks.scenarios import report
from benchmarks.scenarios.common import FIGHT, JOINS_PER_SECOND, encrypted, rush, start_round


def run(runtime, players=400, seconds=30):
    report.title(runtime, f"{players} encrypted players in one place")
    with encrypted(runtime, FIGHT | {"maps": ["generated", "flat"]}) as (server, swarm):
        swarm.run(5)  # the first map is built meanwhile
        with swarm.phase("join storm") as storm:
            swarm.join(players, JOINS_PER_SECOND)
        rush(swarm)
        with swarm.phase("lobby") as lobby:
            swarm.run(seconds / 5)
        swarm.is_running = False  # they can run only on level ground
        swarm.run(1)
        with swarm.phase("a generated arena opens"):
            start_round(server, swarm)
            swarm.settle()
        _reset(server, swarm)
        swarm.is_running = True
        with swarm.phase("countdown and rush, on flat"):
            start_round(server, swarm)
            rush(swarm)
        swarm.chests = CHESTS
        with swarm.phase("fight") as fight:
            swarm.run(seconds)
        for player in swarm.players:
            player.sheds_armor = True
        with swarm.phase("mass death, without armour"):
            swarm.run_until(lambda: sum(each.is_dead for each in swarm.players) >= players // 2)
            swarm.run(2)
        swarm.is_running, swarm.chests = False, ()
        _reset(server, swarm)
    report.table(swarm.phases, report.TICKS)
    report.table(swarm.phases, report.LOAD)
    report.staleness([lobby, fight])
    report.start_and_joins(server, swarm)
    print(f"{players / storm.seconds:.0f} joined a second, of {JOINS_PER_SECOND} offered.")
    return swarm.phases


def _reset(server, swarm):
    with swarm.phase("its reset"):
        server.console("hg end")
        swarm.run_until(lambda: not any(each.is_in_round for each in swarm.players))
        swarm.run(3)
        swarm.settle()
