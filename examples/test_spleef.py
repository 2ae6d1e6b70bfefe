from spleef import plugin

from hungergames.api.testing import play


def test_digging_under_a_rival_wins():
    round = play(plugin, ["Ann", "Bob"], floors=1, radius=5)
    ann, bob = round.players
    round.walk(ann, bob, within=3)
    for block in bob.standing_on:
        round.dig(ann, block)
    round.skip(3)
    assert round.placings == [[ann], [bob]]
    assert (ann.kills, ann.stats["dug"] > 0) == (1, True)
