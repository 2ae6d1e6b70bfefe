from contextlib import closing

import pytest

from hungergames.app.agones import PORT_VARIABLE, VACANT_TICKS, Agones, SidecarError, sidecar_port
from tests.fleet.sidecar import Sidecar
from tests.stats.services import until


class Pod:
    def __init__(self, rig, sidecar):
        self.rig, self.sidecar = rig, sidecar
        self.agones = Agones(rig.server, sidecar.server_port)

    def run(self, ticks=1):
        """So many ticks, then a beat."""
        for _ in range(ticks):
            self.rig.tick()
            self.agones.tick()
        self.agones.beat()


@pytest.fixture
def pod(member):
    with closing(Sidecar()) as sidecar:
        yield Pod(member(rejoin_window=30), sidecar)


def test_it_is_used_only_where_its_variable_is_set(monkeypatch):
    monkeypatch.delenv(PORT_VARIABLE, raising=False)
    assert sidecar_port() is None
    monkeypatch.setenv(PORT_VARIABLE, "9358")
    assert sidecar_port() == 9358
    for wrong in ("0", "70000", "port"):
        monkeypatch.setenv(PORT_VARIABLE, wrong)
        with pytest.raises(SidecarError, match="must be a port number"):
            sidecar_port()


def test_ready_is_said_until_it_is_heard_and_then_never_again(pod):
    pod.sidecar.is_up = False
    with pytest.raises(SidecarError, match="503"):
        pod.run()
    pod.sidecar.is_up = True
    for _ in range(3):
        pod.run(VACANT_TICKS)
    assert pod.sidecar.calls == ["/ready"]
    assert not pod.rig.departures.is_draining


def test_health_needs_a_tick(pod):
    for ticks in (0, 1, 0, 0, 5):
        pod.run(ticks)
    assert pod.sidecar.pings == 2


def test_the_first_player_allocates_it_until_that_has_worked(pod):
    pod.run()
    pod.rig.join("Alice")
    pod.sidecar.applies_calls = False
    pod.run()
    pod.sidecar.applies_calls = True
    for _ in range(3):
        pod.run()
    assert pod.sidecar.calls == ["/ready", "/allocate", "/allocate"]


def test_a_matchmakers_players_have_a_minute_to_come(pod):
    pod.run()
    pod.sidecar.state = "Allocated"
    pod.run()
    pod.run(VACANT_TICKS)
    assert not pod.rig.has_stopped
    pod.run(2)
    assert pod.rig.has_stopped


def test_it_stays_for_a_game_its_players_and_its_results(pod):
    rig = pod.rig
    peers = rig.join("Alice"), rig.join("Bob")
    rig.start_round()
    for peer in peers:
        peer.hang_up()
    for _ in range(3):
        pod.run()
    assert pod.sidecar.state == "Allocated"
    peers = rig.join("Alice"), rig.join("Bob")
    rig.finish_round("Bob")
    pod.run(20)
    assert not rig.departures.is_draining

    for peer in peers:
        peer.hang_up()
    pod.run(VACANT_TICKS)
    assert rig.departures.is_draining
    assert not rig.has_stopped
    rig.server.store.start()
    until(lambda: pod.run() or rig.has_stopped)
    pod.agones.close()
    assert pod.sidecar.calls == ["/ready", "/allocate", "/shutdown"]


def test_shutdown_is_never_called_with_results_undelivered(pod, caplog):
    pod.rig.join("Alice")
    pod.agones.close()
    assert pod.sidecar.calls == []
    assert "hungergames db deliver" in caplog.text


def test_a_server_that_agones_has_given_up_stops(pod):
    pod.sidecar.state = "Shutdown"
    pod.run()
    pod.run(2)
    assert pod.rig.has_stopped


def test_it_says_whether_an_arena_is_free_and_stays_until_the_last_round_is_over(member):
    with closing(Sidecar()) as sidecar:
        pod = Pod(member(max_arenas=2, max_tributes=2), sidecar)
        rig, said = pod.rig, []
        for name in ("Al", "Bo", "Cy", "Di"):
            rig.join(name)
        for line in ("hg start", "hg start", "hg arenas", "hg end #1"):
            rig.run(line)
            pod.run(30)
            said.append(sidecar.labels["agones.dev/sdk-free-arena"])
        assert said == ["true", "false", "false", "true"]
        assert sidecar.calls.count("/metadata/label") == 3
        rig.departures.drain()
        rig.run("hg start")
        pod.run(30)
        assert (len(rig.server.hub.arenas), rig.has_stopped) == (1, False)
        assert sidecar.labels["agones.dev/sdk-free-arena"] == "false"
