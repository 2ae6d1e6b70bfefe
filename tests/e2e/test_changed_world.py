"""mineflayer on an island with a tower and a lake: stalls, dug floors and the deathmatch."""

import subprocess
import sys

import pytest

from tests.maps import saves
from tests.world.courses import fill

STONE, DIRT, WATER = (1, 0), (3, 0), (9, 0)
ISLAND = (
    saves.floor(DIRT, 32)
    | fill(STONE, (19, 21), 23, (-6, 0))
    | fill(WATER, (18, 22), (-3, -1), (4, 16))
    | fill(STONE, (18, 22), -4, (4, 16))
)
PEDESTALS = [[-8, 64, 0], [8, 64, 0], [0, 64, 8]]
LEAP = """
    const { socket } = bot._client
    await bot.look(Math.PI, 0, true)
    for (const key of ['forward', 'sprint']) bot.setControlState(key, true)
    while (bot.entity.position.z < 0.3) await bot.waitForTicks(1)
    bot.setControlState('jump', true)
    await bot.waitForTicks(3)
    socket.cork()
    socket.pause()
    await bot.waitForTicks(30)
    bot.clearControlStates()
    await bot.waitForTicks(50)
    socket.uncork()
    socket.resume()
    await bot.waitForTicks(10)"""
# mineflayer's own dig would take the block for gone, whatever the server says.
DIG = """
    const location = vec(at)
    bot._client.write('block_dig', { status: 0, location, face: 1, sequence: 0 })
    await bot.waitForTicks(16)
    bot._client.write('block_dig', { status: 2, location, face: 1, sequence: 0 })
    await bot.waitForTicks(6)"""
BLOCK = "bot.blockAt(vec(at)).name"


@pytest.fixture
def released(server, tmp_path):
    def start(*names, **rules):
        world = saves.write_world(tmp_path / "island", saves.chunks_of(ISLAND, 0))
        command = ["map", "import", world, "--name", "island", "--data", server.data]
        subprocess.run([sys.executable, "-m", "hungergames", *command], check=True)
        settings = f"center: [0, 64, 0]\nborder_size: 60\npedestals: {PEDESTALS}"
        (server.data / "maps/island/map.yml").write_text(settings)
        server.start(game={"maps": ["island"], "deathmatch": {"warning": 0}, **rules})
        bots = [server.bot(name) for name in names]
        server.start_round(*bots)
        return bots

    return start


def test_a_stalled_leap_lands_in_the_lake_and_a_hanging_bot_is_killed_below(server, released):
    leaper, rival = released("Leaper", "Rival")
    server.teleport(leaper, 20.5, 88, -4.5)
    teleports = leaper.run("bot.teleports")
    leaper.run(LEAP)
    assert leaper.run("[bot.entity.isInWater, bot.health, bot.teleports]") == [True, 20, teleports]
    rival.until("bot.players.Leaper.entity.position.distanceTo(vec(at)) < 1", at=leaper.position)

    server.teleport(rival, 0.5, 64, -10.5)
    leaper.run("bot.physicsEnabled = false; bot._client.socket.cork()")
    server.console("tp Leaper 0.5 80 -8.5")
    rival.until("bot.players.Leaper.entity.position.distanceTo(vec([0.5, 64, -8.5])) < 0.1")
    rival.run("bot.attack(bot.players.Leaper.entity)")
    leaper.until("bot.health < 20")
    server.console("tp Leaper 0.5 100 -8.5")
    leaper.run("bot._client.socket.uncork()")  # it sends again, but still does not fall
    rival.hears("Leaper fell to their death while fighting Rival")


def test_digging_the_floor_away_is_refused_in_the_grace_period_and_a_kill_after(server, released):
    digger, victim = released("Digger", "Victim", grace=6)
    server.teleport(victim, 0.5, 64, -10.5)
    server.teleport(digger, 2.5, 64, -10.5)
    floor = (0, 63, -11)
    digger.run(DIG, at=floor)
    assert (victim.run(BLOCK, at=floor), victim.position[1]) == ("dirt", 64)
    digger.hears("grace period is over")
    digger.run(DIG, at=floor)
    digger.hears("Victim was knocked into the void by Digger")


def test_the_deathmatch_leaves_a_pearl_behind_and_avoids_a_hole(server, released):
    bots = thrower, digger, third = released("Thrower", "Digger", "Third")
    server.teleport(thrower, -25.5, 64, -25.5)
    server.teleport(digger, -6.5, 64, 0.5)
    server.teleport(third, 0.5, 64, -20.5)
    digger.run(DIG, at=(-8, 63, 0))
    assert digger.run(BLOCK, at=(-8, 63, 0)) == "air"
    server.console("give Thrower ender_pearl")
    thrower.until("bot.heldItem")
    thrower.run("await bot.look(Math.PI, 0.35, true); await bot.waitForTicks(2)")
    thrower.run("bot.activateItem()")
    thrower.until("!bot.heldItem")
    server.console("hg deathmatch")
    thrower.until("bot.entity.position.x > -20")
    thrower.run("bot.waitForTicks(150)")
    for bot in bots:
        x, y, z = bot.position
        assert (max(abs(x), abs(z)) < 12, y, bot.run("bot.health")) == (True, 64, 20)


def test_a_pause_holds_a_leap_over_the_lake_and_lets_it_finish(server, released):
    leaper, _ = released("Leaper", "Rival")
    server.teleport(leaper, 20.5, 88, -4.5)
    leaper.run(LEAP[: LEAP.index("socket.cork")])
    server.console("hg pause")
    leaper.hears("paused")
    leaper.run("bot.waitForTicks(20)")
    assert leaper.position[1] > 66
    server.console("hg resume")
    leaper.until("bot.entity.isInWater")
    assert leaper.run("bot.health") == 20
