from hungergames.app.departures import HUB_SECONDS
from hungergames.core.results import Outcome, RoundEnded
from hungergames.core.ticks import to_ticks
from tests.stats.services import until

TO_HUB = b"\x0fbungeecord:main\x00\x07Connect\x00\x05lobby"


def in_a_round(member, wait, **options):
    rig = member(server={"shutdown_wait": wait}, rejoin_window=30, **options)
    join = rig.forward if "velocity" in options else rig.join
    peers = join("Alice"), join("Bob")
    rig.start_round()
    return rig, *peers


def outcomes(rig):
    results = rig.server.store._queue._results()
    return [each.outcome for each in results if isinstance(each, RoundEnded)]


def test_by_default_sigterm_interrupts_the_round_at_once(member):
    rig = member()
    rig.join("Alice"), rig.join("Bob")
    rig.start_round()
    rig.departures.terminate()
    rig.tick(2)
    assert rig.has_stopped
    assert outcomes(rig) == [Outcome.INTERRUPTED]


def test_the_round_ends_and_is_stored_before_the_stop_and_no_other_starts(member):
    rig, alice, _ = in_a_round(member, "10m", auto_start=True, lobby_wait=0)
    rig.departures.terminate()
    rig.finish_round("Bob")
    assert b"The server stops after this game" in alice.heard
    assert outcomes(rig) == [Outcome.WIN]
    for command in ("hg start", "siege start"):
        rig.run(command)
    rig.tick(40)
    assert not rig.server.hub.arenas
    assert b"no game can start" not in alice.heard  # the lobby does not even try
    assert not rig.has_stopped

    rig.server.store.start()
    until(lambda: rig.tick() or rig.has_stopped)
    assert rig.server.store.health().waiting_results == 0


def test_only_those_who_were_there_get_in(member):
    rig, alice, _ = in_a_round(member, "10m")
    watcher = rig.join("Watcher")
    alice.hang_up()
    rig.departures.terminate()
    watcher.hang_up()
    rig.tick()
    assert b"The server is stopping" in rig.join("Carol").heard
    assert rig.join("Alice").is_playing
    assert rig.join("Watcher").is_playing
    rig.finish_round("Bob")
    assert not rig.join("Watcher").is_playing


def test_a_siege_takes_back_its_dropped_player(member):
    rig = member(server={"shutdown_wait": "10m"})
    alice = rig.join("Alice")
    rig.run("siege start")
    while rig.round.state != "playing":
        rig.tick()
    alice.hang_up()
    rig.departures.terminate()
    rig.tick()
    assert rig.join("Alice").is_playing


def test_a_round_that_outlasts_the_wait_is_interrupted(member):
    rig, _, _ = in_a_round(member, "5s")
    rig.departures.terminate()
    rig.tick(to_ticks(5) - 1)
    assert outcomes(rig) == []
    rig.tick(3)
    assert outcomes(rig) == [Outcome.INTERRUPTED]
    assert rig.has_stopped


def test_a_second_signal_stops_at_once(member):
    rig, _, _ = in_a_round(member, "10m")
    rig.departures.terminate()
    assert not rig.has_stopped
    rig.departures.terminate()
    assert rig.has_stopped


def test_players_go_to_the_hub_after_the_results_and_staff_stay(member, tmp_path):
    (tmp_path / "permissions.yml").write_text("players: {Host: [hungergames.bypass]}")
    rig, alice, bob = in_a_round(member, 0, velocity={"hub": "lobby"})
    host = rig.forward("Host")
    rig.finish_round("Bob")
    assert TO_HUB not in alice.heard
    rig.tick(40)
    assert [peer.heard.count(TO_HUB) for peer in (alice, bob, host)] == [1, 1, 0]


def test_no_round_starts_with_players_who_are_leaving(member):
    options = {"auto_start": True, "lobby_wait": 0, "idle_after": 0, "velocity": {"hub": "lobby"}}
    rig, _, _ = in_a_round(member, 0, **options)
    rig.finish_round("Bob")
    rig.tick(to_ticks(HUB_SECONDS) - 1)
    assert not rig.server.hub.arenas
    rig.tick(10)  # the hub is down, so they are still here
    assert rig.server.hub.arenas


def test_a_countdown_that_is_called_off_sends_nobody_away(member):
    rig = member(velocity={"hub": "lobby"})
    alice, bob = rig.forward("Alice"), rig.forward("Bob")
    rig.run("hg start")
    bob.hang_up()
    rig.tick(40)
    assert not rig.server.hub.arenas
    assert TO_HUB not in alice.heard


def test_a_stop_waits_for_the_move_to_the_hub(member):
    rig = member(velocity={"hub": "lobby"})
    alice = rig.forward("Alice")
    rig.departures.terminate()
    rig.tick(10)
    assert TO_HUB in alice.heard
    assert not rig.has_stopped
    alice.hang_up()
    rig.tick()
    assert rig.has_stopped
