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


@pytest.mark.parametrize(
    ("gives_up", "away", "plays"), [(False, 1, True), (False, 3, False), (True, 1, False)]
)
def test_among_several_arenas_whoever_drops_out_for_a_moment_returns(gives_up, away, plays):
    round = play(plugin, files={"game.yml": {"max_arenas": 2}}, countdown=0, rejoin_window=2)
    _, bob = round.players
    if gives_up:
        round.command("hg leave", by=bob)
    round.disconnect(bob)
    round.skip(away)
    back = round.join("Bob")
    assert (back in round.arena.alive, back in round.lobby.everyone) == (plays, not plays)


def test_leaving_is_not_stored_as_a_death():
    round = play(plugin, ["Ann", "Bob", "Cy", "Di"], countdown=0)
    _, bob, cy, di = round.players
    round.disconnect(bob)
    round.command("hg leave", by=cy)
    round.arena.eliminate(di)
    round.command("hg end")
    fates = {each.name: (each.death_cause, each.death_position) for each in round.arena.standings}
    assert fates.pop("Di")[0] == "eliminated"
    assert fates == dict.fromkeys(["Ann", "Bob", "Cy"], (None, None))


def test_a_simulated_player_who_flies_stays_in_the_air():
    round = play(plugin, countdown=0)
    ann, bob = round.players
    above = round.arena.world.center + Vec3(0, 10, 0)
    ann.fly()
    for player in (ann, bob):
        player.teleport(above)
    round.skip(1)
    assert ann.position == above and bob.position.y < above.y
