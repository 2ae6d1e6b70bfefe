"""Behind Gate, a proxy in Go that forwards and switches servers as Velocity does."""

import signal
from uuid import UUID

import pytest

from tests.e2e.harness.backend import Backend
from tests.e2e.harness.server import Server
from tests.e2e.test_proxy import QUICK, fighting, slay
from tests.peers.programs import Gate, Via
from tests.peers.rounds import FILES, assert_won, join, play_round

SECRET = "Zm9yd2FyZGVk"
GATE_VERSIONS = ("1.21.11", "26.1", "26.2")
each_mode = pytest.mark.parametrize("mode", ["velocity", "bungeeguard"])


@pytest.fixture
def behind(tmp_path, mode):
    """Settings for server.yml."""
    (secret := tmp_path / "forwarding.secret").write_text(SECRET)
    return lambda **more: {"forwarding": {"mode": mode, "secret_file": str(secret), **more}}


@pytest.fixture
def hub(tmp_path, bot_host, behind):
    (folder := tmp_path / "hub").mkdir()
    hub = Server(folder, bot_host)
    yield hub.start(server=behind())
    hub.stop()


def strict(bot_host, gate, name, version, **options):
    return bot_host.connect("strict", name, version, gate.port, **options)


def arrive_at(hub, *bots):
    for bot in bots:
        hub.logs(f"{bot.name} joined")
    hub.console("say Welcome back")
    for bot in bots:
        bot.hears("Welcome back")


@each_mode
def test_accounts_keep_their_uuid_and_skin(server, bot_host, launch, sessions, behind, mode):
    server.start(server=behind())
    gate = launch(Gate, {"game": server.port}, mode, SECRET, sessions, online=True)
    accounts = [sessions.account(f"P{number}") for number in range(len(GATE_VERSIONS))]
    players = [
        strict(bot_host, gate, account.name, version, account=account.login)
        for account, version in zip(accounts, GATE_VERSIONS, strict=True)
    ]
    for player in players:
        player.until("bot.ready")
        for account in accounts:
            seen = player.until("bot.tabList.named(name)", name=account.name)
            assert (seen["uuid"], seen["properties"]) == (str(account.uuid), [account.textures])
    server.start_round(*players)


@each_mode
def test_a_proxy_with_another_secret_gets_nobody_in(
    server, bot_host, launch, sessions, behind, mode
):
    server.start(server=behind())
    gate = launch(Gate, {"game": server.port}, mode, "another", sessions)
    assert "could not vouch" in strict(bot_host, gate, "Stray", "26.1").disconnected()


@each_mode
def test_players_return_to_the_hub(server, hub, bot_host, launch, sessions, behind, mode):
    server.start(server=behind(hub="lobby"), **FILES)
    gate = launch(Gate, {"game": server.port, "lobby": hub.port}, mode, SECRET, sessions)
    alice, bob = (
        join(bot_host, gate.port, "Alice", "26.1"),
        join(bot_host, gate.port, "Bob", "1.21.11"),
    )
    play_round(server, alice, bob)
    arrive_at(hub, alice, bob)


@pytest.mark.parametrize("mode", ["velocity"])
def test_a_stop_sends_players_to_the_hub(server, hub, bot_host, launch, sessions, behind, mode):
    server.start(server=behind(hub="lobby"))
    gate = launch(Gate, {"game": server.port, "lobby": hub.port}, mode, SECRET, sessions)
    alice = join(bot_host, gate.port, "Alice", "26.1")
    server.process.send_signal(signal.SIGTERM)
    arrive_at(hub, alice)


@pytest.mark.parametrize("mode", ["bungeeguard"])
def test_old_clients_play_and_return_to_the_hub(
    server, hub, bot_host, launch, sessions, behind, mode
):
    server.start(server=behind(hub="lobby"), **FILES)
    ports = {"game": launch(Via, server.port).port, "lobby": launch(Via, hub.port).port}
    gate = launch(Gate, ports, mode, SECRET, sessions)
    alice, bob = (
        join(bot_host, gate.port, "Alice", "1.8.8"),
        join(bot_host, gate.port, "Bob", "1.20.4"),
    )
    play_round(server, alice, bob)
    arrive_at(hub, alice, bob)


@each_mode
def test_a_name_in_floodgates_form_plays(server, bot_host, launch, sessions, behind, mode):
    """Floodgate replaces the profile after the proxy's login. Here the session server does."""

    class Prefixed(dict):
        def get(self, key):
            return super().get((f".{key[0]}", key[1]))

    sessions.joins = Prefixed()
    server.start(server=behind())
    gate = launch(Gate, {"game": server.port}, mode, SECRET, sessions, online=True)
    players = []
    for xbox_id, name in enumerate(("Alice", "Bob"), 2535400000000000):
        account = sessions.account(f".{name}")
        account.uuid = UUID(int=xbox_id)
        players.append(strict(bot_host, gate, name, "26.2", account=account.login))
        players[-1].until("bot.ready")
    server.start_round(*players)
    server.console("hg remove .Bob")
    players[0].hears(r"\.Alice wins")
    [round] = server.stored("SELECT winner_uuid FROM rounds WHERE outcome = 'win'")
    assert round["winner_uuid"] == str(UUID(int=2535400000000000))


@each_mode
def test_proxy_mode_plays_behind_gate(server, bot_host, launch, sessions, behind, mode):
    backend = Backend(bot_host, "26.2")
    server.start(server=behind() | backend.settings(), game=QUICK)
    gate = launch(Gate, {"game": server.port}, mode, SECRET, sessions)
    alice, bob = players = [strict(bot_host, gate, name, "26.2") for name in ("Alice", "Bob")]
    for player in players:
        player.until("bot.ready")
    server.start_round(alice, bob)
    fighting(backend, "Alice", "Bob")
    slay(backend, alice, bob)
    assert_won(server, "Alice", "Bob")
