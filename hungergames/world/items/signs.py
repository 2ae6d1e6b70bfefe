"""Writing on signs. What is written stays plain text."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from hungergames.core.geometry import BlockPos, Vec3, direction
from hungergames.core.scenery import Sign, SignSide
from hungergames.core.text import Text
from hungergames.vanilla.blocks import BlockState
from hungergames.world import reach, windows
from hungergames.world.blocks import placing, rights
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.states import facing
from hungergames.world.happenings import SignOpened, SignWritten, Sound
from hungergames.world.items import equipment
from hungergames.world.state import Level, Player

log = logging.getLogger(__name__)

LONGEST_LINE = 45  # of the narrowest letters, which fill the editor
WALL_SIGN_OFFSET = 7 / 16  # from the middle of its block
BLANK = Sign(SignSide(), SignSide())
_FORMAT_CODE = re.compile("§.?")


def place(click: Click) -> bool:
    level = click.player.level
    before = {at: level.state_at(*at) for at in (click.position, click.position.beside(click.face))}
    if not placing.place_held(click):
        return False
    for position, old in before.items():
        if _is_sign(level.state_at(*position)) and not _is_sign(old):
            level.signs[position] = BLANK
            _open(click.player, position, is_front=True)
    return True


def use(click: Click) -> bool:
    """A sign of the map's own may be changed by whoever may break it."""
    player, position, level = click.player, click.position, click.player.level
    if not player.may_build:
        return True
    if position not in level.signs and not player.rules.may_dig(click.state.name):
        rights.refuse(player, "blocks.no_writing")
    elif not _apply_dye(click, is_front := _faces_front(player, position)):
        _open(player, position, is_front)
    return True


def write(player: Player, position: BlockPos, is_front: bool, lines: Sequence[str]) -> None:
    """Only on the side that they were last given the editor for, and only once."""
    level, opened = player.level, player.writing_on
    player.writing_on = None
    if not (
        opened == (position, is_front, level.placers.get(position))
        and _is_sign(level.state_at(*position))
        and not player.is_spectator
        and reach.block_distance(player, position) <= windows.KEEP_OPEN_DISTANCE
    ):
        return
    texts = tuple(Text.literal(_FORMAT_CODE.sub("", line)[:LONGEST_LINE]) for line in lines)
    _change(level, position, is_front, replace(_side(level, position, is_front), lines=texts))
    if any(words := [str(text) for text in texts]):
        name, (x, y, z) = player.profile.name, position
        log.info("%s wrote on the sign at %d %d %d: %s", name, x, y, z, " | ".join(words))


def _open(player: Player, position: BlockPos, is_front: bool) -> None:
    player.writing_on = position, is_front, player.level.placers.get(position)
    player.notices.append(SignOpened(position, is_front))


def _apply_dye(click: Click, is_front: bool) -> bool:
    """Returns whether the item in hand has coloured the writing, or made it glow."""
    level, stack = click.player.level, click.stack
    side = _side(level, click.position, is_front)
    if stack is None or not stack.is_vanilla or not any(map(str, side.lines)):
        return False
    if stack.item.endswith("_dye"):
        new, sound = replace(side, color=stack.item.removesuffix("_dye")), "item.dye.use"
    elif stack.item.endswith("ink_sac"):
        new, sound = replace(side, glows=stack.item == "glow_ink_sac"), f"item.{stack.item}.use"
    else:
        return False
    if new != side:
        equipment.use_up(click.player, click.hand)
        level.show(Sound(sound, click.position.center, category="block"))
        _change(level, click.position, is_front, new)
    return new != side


def _sign(level: Level, position: BlockPos) -> Sign:
    chunk = level.map.chunks.get(position.chunk)
    found = level.signs.get(position) or (chunk and chunk.decorations.get(position))
    return found if isinstance(found, Sign) else BLANK


def _side(level: Level, position: BlockPos, is_front: bool) -> SignSide:
    sign = _sign(level, position)
    return sign.front if is_front else sign.back


def _change(level: Level, position: BlockPos, is_front: bool, side: SignSide) -> None:
    old = _sign(level, position)
    sign = level.signs[position] = Sign(side, old.back) if is_front else Sign(old.front, side)
    level.revise(position.chunk)
    level.show(SignWritten(position, sign))


def _is_sign(state: BlockState) -> bool:
    return "all_signs" in state.block.tags


def _faces_front(player: Player, position: BlockPos) -> bool:
    state = player.level.state_at(*position)
    if "rotation" in state.properties:
        front = direction(int(state.properties["rotation"]) * 22.5)
    else:
        front = Vec3(*facing(state).value)
    board = position.center - front * (WALL_SIGN_OFFSET * ("wall_signs" in state.block.tags))
    return front.dot(player.position - board) >= 0
