import pytest

from tests.world.blocks.hands import SPOT, click, has, place, told
from tests.world.kit import Arena


@pytest.mark.parametrize(
    ("block", "is_told", "is_built_on"),
    [
        ("loom", True, False),
        ("jukebox", True, True),
        ("oak_shelf", True, True),
        ("candle[lit=true]", True, True),
        ("candle", False, True),
        ("bookshelf", False, True),
    ],
)
def test_a_block_that_does_nothing_says_so_but_not_to_a_builder(block, is_told, is_built_on):
    arena = Arena()
    player = arena.player()
    click(player, arena.put(*SPOT, block))
    assert told(player) == ["blocks.unusable"] * is_told
    player.notices.clear()
    place(player, "stone", SPOT)
    assert has(arena, (SPOT.x, SPOT.y + 1, SPOT.z), "stone") == is_built_on == (not told(player))
