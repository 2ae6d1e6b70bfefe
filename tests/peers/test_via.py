"""Old clients through ViaVersion, ViaBackwards and ViaRewind."""

import pytest

from tests.peers.programs import Via
from tests.peers.rounds import FILES, join, play_round


@pytest.mark.parametrize(
    ("winner", "loser"), [("1.8.8", "1.20.4"), ("1.20.4", "1.8.8"), ("1.21.11", "26.1")]
)
def test_clients_play_a_round_on_the_version_that_via_finds(
    server, bot_host, launch, winner, loser
):
    server.start(**FILES)
    via = launch(Via, server.port)
    alice, bob = join(bot_host, via.port, "Alice", winner), join(bot_host, via.port, "Bob", loser)
    play_round(server, alice, bob)
    for bot in (alice, bob):
        bot.until("bot.blockAt(vec([0, 63, 0]))?.name === 'gold_block'")
        bot.until("bot.game.gameMode === 'adventure' && !bot.inventory.items().length")


@pytest.mark.parametrize("version", ["1.8.8", "1.20.4"])
def test_an_old_client_that_sprints_and_jumps_is_not_set_back(server, bot_host, launch, version):
    server.start()
    alice, bob = join(bot_host, launch(Via, server.port).port, "Alice", version), server.bot("Bob")
    server.start_round(alice, bob)
    server.teleport(alice, 15.5, 64, 0.5)
    # After a stall, such as loading a version's data, mineflayer runs fast until it has caught up.
    alice.until(
        "const start = Date.now(); await bot.waitForTicks(20); return Date.now() - start > 900"
    )
    before = alice.run("bot.teleports")
    alice.run("""
        await bot.lookAt(vec([99, 65, 0.5]), true)
        for (const key of ['forward', 'sprint', 'jump']) bot.setControlState(key, true)""")
    bob.until("bot.players.Alice.entity?.position.x > 35")
    assert alice.run("bot.teleports") == before


def test_old_clients_follow_practice_bots_and_the_other_games(server, bot_host, launch):
    server.start(game={"maps": ["generated"], "spawn_radius": 6, "border": {"start_size": 32}})
    via = launch(Via, server.port)
    bots = [join(bot_host, via.port, *each) for each in (("Alice", "1.8.8"), ("Bob", "1.20.4"))]
    server.console("hg bots 6")
    for start, sign, end in (
        ("hg start", "was slain by", "hg end"),
        ("zombieevent", "You are a", "hg end"),
        ("siege start", "You survived day 1", "siege end"),
    ):
        server.console(start)
        for bot in bots:
            bot.hears(sign, timeout=120)
            bot.run("bot.waitForTicks(60)")
        server.console(end)
        server.console("hg bots 0")
        for bot in bots:
            bot.until("bot.blockAt(vec([0, 63, 0]))?.name === 'gold_block'")
