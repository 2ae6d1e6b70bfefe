from tnt_run import BOTTOM, GAP, double_jump, plugin

from hungergames.api import Face, Vec3
from hungergames.api.testing import play


def test_the_floor_holds_until_the_head_start_is_over():
    round = play(plugin, head_start=2)
    ann, world = round.players[0], round.arena.world
    sand = ann.standing_on[0]
    blocks = [sand, sand.beside(Face.down)]
    round.skip(2)
    assert [world.block(block) for block in blocks] in (["sand", "tnt"], ["gravel", "tnt"])
    round.skip(0.6)
    assert [world.block(block) for block in blocks] == ["air", "air"]
    assert "Run!" in round.titles_of(ann)


def test_standing_on_four_corners_takes_all_four():
    round = play(plugin, floors=2, head_start=1)
    ann = round.players[0]
    ann.teleport(Vec3(0, BOTTOM + GAP + 1, 0))
    round.skip(0.5)
    assert len(ann.standing_on) == 4
    round.until(lambda: ann.position.y == BOTTOM + 1, seconds=3)
    assert ann.health == 20


def test_a_double_jump_lifts_and_is_used_up():
    round = play(plugin, double_jumps=1)
    ann = round.players[0]
    start = ann.position.y
    assert ann.items == [double_jump]
    round.use(ann)
    round.skip(0.4)
    assert ann.position.y > start + 2
    assert ann.items == []
    assert ann.stats["jumps"] == 1


def test_the_last_one_up_wins():
    round = play(plugin, floors=2, head_start=0)
    ann, bob = round.players
    bob.teleport(bob.position.above(-GAP))
    round.finish(seconds=10)
    assert round.placings == [[ann], [bob]]


def test_disconnecting_is_no_way_to_stay_up():
    round = play(plugin, ["Ann", "Bob", "Cy"], floors=1, head_start=0)
    ann = round.players[0]
    round.disconnect(ann)
    round.until(lambda: not ann.is_alive, seconds=5)


def test_bots_outlast_someone_who_stands_still():
    round = play(plugin, ["Ann"], bots=2, floors=2, head_start=0)
    round.skip(4)
    assert [player.is_bot for player in round.arena.alive] == [True, True]
