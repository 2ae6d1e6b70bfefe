"""A game that players come to and go from as they like."""

import pytest

from hungergames.api import Plugin, Vec3, events
from hungergames.api.testing import play

plugin = Plugin("sandbox")


@plugin.game(respawns=True, join_late=True)
async def sandbox(arena, settings):
    @arena.on
    def note(event: events.Withdrew):
        arena.announce(f"{event.player} is {'here' if event.player.is_online else 'gone'}")

    await arena.until(lambda: False)


def test_a_game_can_tell_a_dropped_connection_from_giving_up():
    round = play(plugin, ["Ann", "Bob", "Cy"], countdown=0)
    ann, bob, cy = round.players
    round.disconnect(bob)
    round.command("hg leave", by=cy)
    assert {"Bob is gone", "Cy is here"} <= set(round.chat_of(ann))
