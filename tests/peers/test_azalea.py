"""azalea, a client in Rust that shares nothing with mineflayer's codec."""

from tests.e2e.test_rounds import CENTER
from tests.peers.programs import Azalea
from tests.peers.rounds import FILES, assert_won


def test_azalea_walks_loots_and_wins_a_round(server, launch):
    server.start(**FILES)
    bob = server.bot("Bob")
    alice = launch(Azalea, "Alice", server.port)
    alice.prints("^spawned")
    server.start_round(bob)

    server.teleport(bob, *CENTER)
    alice.tell("loot")
    assert float(alice.prints("^walked: (.+)")[1]) > 5
    alice.prints("^took: minecraft:diamond_sword")
    bob.until("bot.players.Alice.entity?.heldItem?.name === 'diamond_sword'")
    alice.tell("say Run, Bob")
    bob.hears("Alice.*Run, Bob")

    alice.tell("hunt Bob")
    alice.prints("^heard: .*Alice wins")
    assert_won(server, "Alice", "Bob")
    bob.until("bot.game.gameMode === 'adventure'")
    alice.tell("say Back in the lobby")
    alice.prints("^heard: .*Back in the lobby")
