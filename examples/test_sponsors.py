from sponsors import lightning, plugin

from hungergames.api import Vec3
from hungergames.api.testing import play

NAMES = ["Ann", "Bob", "Cy"]


def test_the_feast_is_announced_and_then_served():
    round = play(plugin, feast_at="1m", feast_chests=1)
    ann, world = round.players[0], round.arena.world
    [place] = world.circle(1, radius=8)
    round.skip(50)
    assert "Feast at the centre in 0:10" in round.bars_of(ann)
    assert world.block(place.position.block) == "air"
    round.skip(10)
    assert round.chat_of(ann).count("The feast is served!") == 1
    assert not any("Feast" in bar for bar in round.bars_of(ann))
    assert world.block(place.position.block) == "chest"


def test_lightning_strikes_where_it_is_aimed_and_is_used_up():
    round = play(plugin, NAMES)
    ann, bob, _ = round.players
    ann.give(lightning)
    round.look_at(ann, ann.eyes.above(5) + Vec3(1, 0, 0))
    round.use(ann)
    assert (round.chat_of(ann)[-1], ann.items) == ("Aim at the ground nearby.", [lightning])
    bob.teleport(ann.position + Vec3(0, 0, 10))
    round.look_at(ann, bob.position)
    round.use(ann)
    assert (bob.health, ann.items) == (12, [])


def test_only_the_dead_send_a_gift_and_only_once():
    round = play(plugin, NAMES)
    ann, bob, cy = round.players
    assert round.command("sponsor Bob", by=ann) == ["You have no gift to send."]
    ann.kill(by=cy)
    round.command("sponsor Bob", by=ann)
    round.click_menu(ann, "iron_sword")
    round.walk(bob, bob.position + Vec3(8, 0, 0))
    round.skip(5)
    assert [each.item for each in bob.items] == ["iron_sword"]
    assert round.command("sponsor Bob", by=ann) == ["You have no gift to send."]
