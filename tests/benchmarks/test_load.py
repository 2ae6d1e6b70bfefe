"""The load generator is worth its figures only while the server takes its clients for players."""

import os
import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the generator reads /proc", allow_module_level=True)

from benchmarks.load.player import CHESTS
from benchmarks.load.servers import Runtime
from benchmarks.scenarios.common import FLAT, encrypted, start_round
from hungergames.protocol.server import CROWD


def test_encrypted_clients_of_every_version_run_fight_and_loot_without_set_backs():
    anywhere = Runtime(cores=os.cpu_count())
    with encrypted(anywhere, FLAT | {"countdown": 1, "spawn_radius": 6}) as (server, swarm):
        swarm.join(CROWD, per_second=100)
        start_round(server, swarm)
        swarm.chests = CHESTS
        witness = swarm.clients[0].counts
        with swarm.phase("fight") as phase:
            swarm.run_until(lambda: witness["wounds"] and witness["arrows"])
            swarm.run_until(lambda: any(each.counts["open_screen"] for each in swarm.clients))
    assert phase.relayed > 0
    assert not phase.counts["set_backs"]
    assert len(phase.ticks.cpu) > 0
