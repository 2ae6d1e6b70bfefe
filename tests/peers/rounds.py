"""A round for two mineflayer bots, in words that every version of it understands."""

from tests.e2e.test_rounds import CENTER, ENDED, STANDINGS, SWORD_LOOT, hunt, loot, rows

FILES = {"loot": SWORD_LOOT}
CHEST = "bot.findBlock({ matching: bot.registry.blocksByName.chest.id, maxDistance: 32 })?.position"


def join(bot_host, port, name, version):
    bot = bot_host.connect("mineflayer", name, version, port)
    bot.until("bot.ready")
    # Before 1.17 mineflayer, unlike the game, waits for each click's receipt. Via sends none.
    bot.run("void (bot.inventory.transactionRequiresConfirmation = () => false)")
    return bot


def play_round(server, winner, loser):
    """The winner takes a sword from a chest, walks to the loser, and kills them."""
    server.start_round(winner, loser)
    server.teleport(winner, *CENTER)
    assert set(loot(server, winner, winner.until(CHEST))) == {"diamond_sword"}
    winner.run("bot.equip(bot.inventory.items()[0], 'hand')")
    server.teleport(winner, 15.5, 64, 0.5)
    server.teleport(loser, 22.5, 64, 0.5)
    loser.until("bot.players[name].entity?.heldItem?.name === 'diamond_sword'", name=winner.name)
    winner.until("bot.players[name].entity?.position.x === 22.5", name=loser.name)
    hunt(winner, loser)
    loser.hears(f"{winner.name} wins")
    assert_won(server, winner.name, loser.name)


def assert_won(server, winner, loser):
    [round] = server.stored(ENDED)
    assert set(rows(server.query(STANDINGS, round["id"]))) == {
        (winner, 1, 0, 1, 1, None),
        (loser, 0, 1, 0, 2, "player_attack"),
    }
