"""Permissions, moderation, reloading, and the process itself."""

import signal
import socket
import subprocess
import sys

from tests.e2e.harness.bots import PATIENCE
from tests.e2e.harness.server import ROOT


def test_a_names_permissions_count_only_from_a_trusted_address(server):
    server.start(server={"trusted_addresses": []})
    alice = server.strict("Alice")
    server.console("op Alice")
    server.logs("counts only from an address listed")
    alice.say("/give Alice diamond")
    alice.hears("do not have permission")

    server.configure(server={"trusted_addresses": ["127.0.0.0/8"]})
    server.console("hg reload")
    server.logs("Reloaded")
    alice.say("/give Alice minecraft:DIAMOND 2")
    assert alice.until("bot.windows.held?.count") == 2
    bob = server.bot("Bob")
    alice.say("/tp 10 64 -5")
    alice.until("bot.entity.position.x === 10.5")
    alice.say("/tp bob Alice")
    bob.until("bot.entity.position.equals(vec([10.5, 64, -4.5]))")
    alice.say("/tp Nobody")
    alice.hears("Nobody is not online")
    server.console("deop alice")
    server.logs("no longer an operator")
    alice.say("/stop")
    alice.hears("do not have permission")


def test_a_failed_reload_changes_nothing(server):
    server.start()
    alice = server.strict("Alice")
    loot = {"tables": {"default": {"items": [{"item": "dimond_sword"}]}}}
    server.configure(loot=loot, messages={"sidebar.title": "Friday"}, server={"port": 1})
    server.console("hg reload")
    server.logs(r"loot\.yml:\d+: .*did you mean 'diamond_sword'")
    server.console("say still here")
    alice.hears("still here")
    assert alice.until("bot.hud.sidebar?.title") == "Hunger Games"

    server.configure(loot={"tables": {"default": {"items": [{"item": "egg"}]}}})
    server.console("/hg reload")
    server.logs("port in server.yml will change at the next start")
    alice.until("bot.hud.sidebar?.title === 'Friday'")


def test_bans_mutes_and_the_whitelist_outlast_a_restart(server):
    server.start()
    alice, mallory = server.strict("Alice"), server.strict("Mallory")
    server.console("kick Alice be right back")
    assert "be right back" in alice.disconnected()
    server.console("ban Mallory griefing")
    assert "griefing" in mallory.disconnected()
    for line in ("op Host", "mute Alice", "whitelist add alice", "whitelist on"):
        server.console(line)
    server.stop()

    server.start()
    assert "griefing" in server.strict("MALLORY", wait=False).disconnected()
    assert "whitelist" in server.strict("Stranger", wait=False).disconnected()
    alice, host = server.strict("Alice"), server.strict("Host")
    assert "already online" in server.strict("alice", wait=False).disconnected()
    alice.say("one")
    alice.hears("You are muted")
    host.say("/unmute Alice")
    host.hears("no longer muted")
    alice.say("two")
    assert host.hears("<Alice>") == "<Alice> two"
    server.stop()
    log = (server.data / "staff.log").read_text()
    assert "Console ran /ban Mallory griefing" in log
    assert "Host ran /unmute Alice" in log


def test_it_runs_on_without_standard_input_and_a_signal_stores_the_round(server):
    server.from_scratch = True
    server.start(game={"auto_start": True, "lobby_wait": 0})
    server.process.stdin.close()
    alice, _ = server.bot("Alice"), server.bot("Bob")
    alice.hears("Let the games begin")
    server.process.send_signal(signal.SIGTERM)
    assert "stopping" in alice.disconnected()
    server.process.wait(PATIENCE)
    assert server.query("SELECT outcome FROM rounds") == [{"outcome": "interrupted"}]
    assert server.query("SELECT deaths FROM round_players") == [{"deaths": 0}] * 2


def test_a_port_in_use_is_one_clear_line(server):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        server.configure(server={"port": port})
        folders = ["--config", server.config, "--data", server.data]
        command = [sys.executable, "-m", "hungergames", "serve", *folders]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, input="")
    [line] = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert line.startswith(f"error: Cannot listen on 127.0.0.1:{port}: ")


def test_staff_in_creative_mode_fly_and_build_and_players_cannot(server):
    server.start()
    host, alice, bob = server.bot("Host"), server.bot("Alice", "1.21.11"), server.strict("Bob")
    server.start_round(host, alice, bob)
    server.console("gamemode spectator Host")
    alice.hears("Host was taken out of the round")
    server.console("gamemode creative Host")
    host.until("bot.game.gameMode === 'creative'")
    set_creative_slot = """
        const item = { itemCount: 1, itemId: bot.registry.itemsByName.tnt.id, components: [],
            addedComponentCount: 0, removedComponentCount: 0, removeComponents: [] }
        bot._client.write('set_creative_slot', { slot: 36, item })"""
    for bot in (alice, host):
        bot.run(set_creative_slot)
    server.teleport(host, 20.5, 64, 0.5)
    host.until("bot.heldItem?.name === 'tnt'")
    host.run("bot.placeBlock(bot.blockAt(vec([22, 63, 0])), vec([0, 1, 0]))")
    host.run("bot.dig(bot.blockAt(vec([20, 63, 2])))")
    host.run("bot.creative.startFlying(); await bot.creative.flyTo(vec([20.5, 72, 0.5]))")
    bob.until("bot.entities.player('Host').position.y > 71")
    shown = bob.run("[[22, 64, 0], [20, 63, 2]].map(at => bot.terrain.blockAt(vec(at)).name)")
    assert shown == ["tnt", "air"]
    assert (host.run("bot.heldItem.count"), alice.run("bot.heldItem")) == (1, None)
