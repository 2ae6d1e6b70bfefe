import math
from itertools import product

from hungergames.api import BlockPos, Box
from tests.games.zombies.kit import start


def test_it_is_dusk_and_a_generated_clearing_gets_cover_that_flat_does_not():
    rules = {"maps": ["generated"], "seed": 1, "spawn_radius": 40, "border": {"start_size": 96}}
    round = start(files={"game.yml": rules})
    world, span = round.arena.world, range(-40, 41)
    assert 12_000 < world._level.time_of_day < 13_000
    cover = [(x, z) for x, z in product(span, span) if world.block(BlockPos(x, 66, z)) != "air"]
    for spot in product(range(-28, 29, 7), repeat=2):
        assert min(math.dist(spot, each) for each in cover) < 10
    assert all(
        world.is_free(Box.standing_at(each.position, 0.6, 1.8)) for each in round.arena.players
    )
    assert not start().arena.world._level.revisions
