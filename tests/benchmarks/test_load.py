"""The load generator is worth its figures only while the server takes its clients for players."""

import sys
from contextlib import closing

import pytest

if sys.platform != "linux":
    pytest.skip("the generator reads /proc", allow_module_level=True)

from benchmarks import whole_server
from benchmarks.load.dialects import PROTOCOLS
from benchmarks.load.servers import HungerGames
from benchmarks.load.swarm import Swarm
from hungergames.protocol.server import CROWD
from tests.e2e.harness.sessions import SessionServer


def test_encrypted_clients_of_every_version_run_fight_and_loot_without_set_backs():
    game = whole_server.FLAT | {"countdown": 1, "spawn_radius": 6}
    with (
        SessionServer() as sessions,
        HungerGames(sessions, game=game, loot=whole_server.loot_with_kit()) as server,
        closing(Swarm(server, PROTOCOLS, sessions)) as swarm,
    ):
        swarm.join(CROWD, per_second=100)
        whole_server.release(server, swarm)
        swarm.chests = whole_server.CHESTS
        witness = swarm.clients[0].counts
        with swarm.phase("fight") as phase:
            swarm.run_until(lambda: witness["damage_event"] and witness["add_entity"] > 54)
            swarm.run_until(lambda: any(each.counts["open_screen"] for each in swarm.clients))
        sessions.shutdown()
    assert phase.relayed > 0
    assert not phase.counts["set_backs"]
    assert len(server.timings(phase)[0]) > 0
