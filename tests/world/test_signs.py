"""Writing on signs."""

import pytest

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.players import GameMode
from hungergames.core.text import Span
from hungergames.world.blocks import clicking
from hungergames.world.combat import death
from hungergames.world.happenings import SignOpened, SignWritten
from hungergames.world.items import signs
from tests.world.kit import GROUND, Arena, stack

SIGN = BlockPos(0, GROUND, 2)
HELLO = ("hello", "", "", "")


def click(player, position):
    """Returns the side that the editor opens for, if it does."""
    player.notices.clear()
    clicking.click(player, EquipmentSlot.MAIN_HAND, position, Face.up, Vec3(0.5, 1.0, 0.5))
    return next((each.is_front for each in player.notices if isinstance(each, SignOpened)), None)


def put_up():
    arena = Arena()
    player = arena.player(holding="oak_sign")
    assert click(player, SIGN.beside(Face.down)) is True
    return arena, player


def words(side):
    return [str(line) for line in side.lines]


def test_each_side_is_written_from_that_side():
    arena, player = put_up()
    signs.write(player, SIGN, True, HELLO)
    behind = arena.player(z=4.5)
    assert (click(player, SIGN), click(behind, SIGN)) == (True, False)
    signs.write(behind, SIGN, False, ("", "", "", "back"))
    sign = arena.shown(SignWritten)[-1].sign
    assert (words(sign.front), words(sign.back)) == (list(HELLO), ["", "", "", "back"])


def test_text_stays_text_and_is_cut_short():
    arena, player = put_up()
    signs.write(player, SIGN, True, ("§c§lred\n\x00", '{"text":"x"}', "&6{name}", "i" * 384))
    lines = arena.level.signs[SIGN].front.lines
    assert [line.spans for line in lines] == [
        (Span(text),) for text in ("red", '{"text":"x"}', "&6{name}", "i" * 45)
    ]


@pytest.mark.parametrize("spoil", ["dead", "far", "twice", "other side", "replaced", "broken"])
def test_nobody_writes_without_an_open_editor_at_a_standing_sign(spoil):
    arena, player = put_up()
    if spoil == "dead":
        death.die(player, "generic")
    elif spoil == "far":
        player.position = Vec3(0.5, GROUND, 12.5)
    elif spoil == "twice":
        signs.write(player, SIGN, True, ("",) * 4)
    elif spoil in ("replaced", "broken"):
        arena.put(*SIGN, "air")
        if spoil == "replaced":
            click(arena.player(1.5, holding="oak_sign"), SIGN.beside(Face.down))
    signs.write(player, SIGN, spoil != "other side", HELLO)
    sign = arena.level.signs.get(SIGN, signs.BLANK)
    assert words(sign.front) == words(sign.back) == [""] * 4


@pytest.mark.parametrize(
    ("dig", "mode", "side"),
    [(True, "SURVIVAL", False), (False, "SURVIVAL", None), (True, "ADVENTURE", None)],
)
def test_a_sign_of_the_map_is_open_to_those_who_may_break_it(dig, mode, side):
    arena = Arena()
    arena.allow(dig=dig)
    player = arena.player()
    player.set_game_mode(GameMode[mode])
    assert click(player, arena.put(*SIGN, "oak_sign[rotation=0]")) is side


def test_dye_and_glow_ink_change_the_writing():
    arena, player = put_up()
    signs.write(player, SIGN, True, HELLO)
    for item in ("red_dye", "glow_ink_sac"):
        player.inventory[EquipmentSlot.MAIN_HAND] = stack(item)
        assert (click(player, SIGN), player.held) == (None, None)
    front = arena.level.signs[SIGN].front
    assert (words(front), front.color, front.glows) == (list(HELLO), "red", True)
