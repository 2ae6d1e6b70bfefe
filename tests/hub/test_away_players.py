"""In a game with respawns, only a living player's place is kept while they are away."""

import pytest

from hungergames.api import Plugin, events
from hungergames.api.testing import play

plugin = Plugin("endless")


@plugin.game(respawns=True)
async def endless(arena, settings):
    @arena.on
    def note(event: events.Withdrew):
        arena.announce(f"{event.player} withdrew")

    await arena.until(lambda: False)


@pytest.mark.parametrize("fate", ["killed", "eliminated and given a body"])
def test_whoever_falls_while_away_withdraws_and_comes_back_to_watch(fate):
    round = play(plugin, countdown=0)
    ann, bob = round.players
    round.disconnect(bob)
    if fate == "killed":
        bob.kill()
    else:
        round.arena.eliminate(bob)
        bob.respawn()
    round.skip(0.2)
    assert round.chat_of(ann).count("Bob withdrew") == 1
    assert round.arena.alive == [ann] and bob.is_spectator
    assert round.join("Bob") is bob and bob.can_fly
