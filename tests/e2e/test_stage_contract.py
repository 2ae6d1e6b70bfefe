"""What every stage owes the rules, as players and the database see it.

`make test-jar` runs this against a real server too.
"""

import math
import os

import pytest

from tests.e2e.harness.backend import Backend, Jar
from tests.e2e.test_rounds import CENTER, ENDED, PRIZES, STANDINGS, hunt

JAR_VERSION = os.environ.get("HG_TEST_JAR_VERSION")
CHEST = (20, 64, 3)
KIT = [{"item": "diamond_sword"}, {"item": "iron_helmet"}, {"item": "chest"}, {"power_up": "speed"}]
LOOT = {
    "tables": {"default": {"rolls": 2, "items": [{"item": "bread", "amount": 3}]}},
    "kits": {"default": {"items": KIT}},
}
LOOK_IN = """
    const block = await bot.blockAt(vec(place))
    const window = await bot.openContainer(block)
    const found = window.containerItems().map(({ name, count }) => `${count} ${name}`)
    window.close()
    return found"""


class BuiltIn:
    version = "26.1"

    def __init__(self, server):
        self.server, self.settings = server, {}

    def join(self, *names, **files):
        self.server.start(server=self.settings, **files)
        return [self.server.bot(name, self.version) for name in names]

    def teleport(self, bot, *place):
        self.server.teleport(bot, *place)

    def chest(self, bot):
        code = "bot.findBlock({ matching: block => block.name === 'chest', maxDistance: 40 })"
        return bot.until(f"{code}?.position")


class Proxied(BuiltIn):
    def __init__(self, server, backend):
        self.server, self.backend = server, backend
        self.settings, self.version = backend.settings(disposable=True), backend.version

    def teleport(self, bot, *place):
        self.backend.command(f"teleport {bot.name} {' '.join(map(str, place))}")
        bot.until("bot.entity.position.distanceTo(vec(place)) < 0.1", place=place)

    def chest(self, bot):
        self.backend.command("setblock 5 64 5 chest")
        return 5, 64, 5


@pytest.fixture(params=["jar"] if JAR_VERSION else ["built-in", "proxy"])
def stage(request, bot_host, tmp_path):
    backend = None
    if request.param == "jar":
        backend = Jar(tmp_path / "jar", JAR_VERSION)
        request.addfinalizer(backend.stop)
        backend.wait_until_ready()
    server = request.getfixturevalue("server")
    if request.param == "built-in":
        return BuiltIn(server)
    return Proxied(server, backend or Backend(bot_host, "1.21.11"))


def test_a_round_is_locked_looted_fought_and_stored(stage):
    server = stage.server
    alice, bob, carol, dave = bots = stage.join(
        *("Alice", "Bob", "Carol", "Dave"),
        game={"countdown": 2, "spawn_radius": 10, "border": {"start_size": 64, "damage": 100}},
        loot=LOOT,
    )
    # As soon as the countdown runs, Alice's client claims a step.
    alice.run("""bot.on('messagestr', text => {
        if (!text.startsWith('No teaming')) return
        const { x, y, z } = bot.pad = bot.entity.position.clone()
        bot._client.write('position', { x: x + 0.4, y, z, flags: { onGround: true } })
        bot.once('forcedMove', () => { bot.putBack = bot.entity.position.clone() })
    }) && null""")
    server.start_round(*bots)
    assert alice.until("bot.putBack") == pytest.approx(alice.run("bot.pad"))
    assert [math.dist(bot.position, CENTER) for bot in bots] == pytest.approx([10] * 4, abs=1)

    # Kits, with the armour on, and a power-up that is spent.
    alice.until("bot.inventory.slots[5]?.name === 'iron_helmet' && bot.inventory.slots[38]")
    alice.run("bot.setQuickBarSlot(2); bot.activateItem()")
    alice.hears("Speed is active")
    alice.until("!bot.inventory.slots[38] && Object.keys(bot.entity.effects).length === 1")

    alice.until("/^The border/.test(bot.view.bossBars[0]?.title)")

    # Loot is there at the first look, comes once, and never into a placed chest.
    x, y, z = chest = stage.chest(alice)
    stage.teleport(alice, x + 0.5, y + 0.875, z + 0.5)
    loot = alice.run(LOOK_IN, place=chest)
    assert set(loot) == {"3 bread"}
    assert alice.run(LOOK_IN, place=chest) == loot
    server.console("hg refill")
    alice.hears("refilled")
    assert len(alice.run(LOOK_IN, place=chest)) > len(loot)
    stage.teleport(alice, 20.5, 64, 0.5)
    alice.run("bot.setQuickBarSlot(1)")
    alice.run("bot.placeBlock(bot.blockAt(vec(at).offset(0, -1, 0)), vec([0, 1, 0]))", at=CHEST)
    assert alice.run(LOOK_IN, place=CHEST) == []

    dave.leave()
    alice.hears(r"Dave left the round \(3 left\)")
    alice.run("bot.waitForTicks(20)")  # behind a proxy, exits within a quarter of a second tie
    stage.teleport(carol, 35.5, 64, 0.5)
    alice.hears(r"Carol died outside the border \(2 left\)")
    carol.until("bot.game.gameMode === 'spectator'")
    alice.run("bot.setQuickBarSlot(0)")
    stage.teleport(bob, 22.5, 64, 0.5)
    hunt(alice, bob)
    carol.hears("Alice wins")
    carol.hears("You placed #3 of 4, with 0 kills")
    carol.until("bot.view.bossBars.length === 0")

    [round] = server.stored(ENDED)
    assert round["outcome"] == "win"
    assert [tuple(row.values()) for row in server.query(STANDINGS, round["id"])] == [
        ("Alice", 1, 0, 1, 1, None),
        ("Bob", 0, 1, 0, 2, "player_attack"),
        ("Carol", 0, 1, 0, 3, "outside_border"),
        ("Dave", 0, 1, 0, 4, "left"),
    ]
    [place] = server.query("SELECT death_x FROM round_players WHERE death_cause LIKE 'outside%'")
    assert place["death_x"] == pytest.approx(35.5)
    server.stored(f"{PRIZES} WHERE name = 'Alice' AND permission = 'hungergames.winner'")
    for bot in (alice, bob, carol):
        bot.until("bot.game.gameMode !== 'spectator' && bot.inventory.slots.every(slot => !slot)")


def test_staff_controls_move_the_players(stage):
    server = stage.server
    rules = {"deathmatch": {"warning": 0, "size": 16}, "supply_drops": [0.1]}
    alice, bob = stage.join("Alice", "Bob", game=rules | {"border": {"start_size": 40}})
    server.start_round(alice, bob)
    drop = [int(each) for each in server.logs(r"landed at (\S+), (\S+), (\S+)\.").groups()]
    stage.teleport(alice, drop[0] + 0.5, drop[1] + 1.0, drop[2] + 0.5)
    alice.until("bot.blockAt(vec(place))?.name === 'chest'", place=drop)
    assert alice.run(LOOK_IN, place=drop)

    carol = server.bot("Carol", stage.version)
    carol.until("bot.game.gameMode === 'spectator'")
    server.console("hg add Carol")
    carol.until("bot.game.gameMode === 'survival'")
    server.console("hg remove Bob")
    bob.until("bot.game.gameMode === 'spectator'")
    stage.teleport(carol, 15.5, 64, 15.5)
    server.console("hg deathmatch")
    for bot in (alice, carol):
        bot.until("Math.abs(bot.entity.position.distanceTo(vec(at)) - 7) < 1.5", at=CENTER)
    server.console("hg end")
    assert server.stored(ENDED)[0]["outcome"] == "ended"
    bob.until("bot.game.gameMode !== 'spectator'")
