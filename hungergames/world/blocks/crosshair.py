"""The block that a player looks at. The client does not say where it uses a bucket or a bottle."""

from typing import NamedTuple

from hungergames.core.geometry import FULL_BLOCK, BlockPos, Box, Face, Vec3
from hungergames.world import collision, reach
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.liquids import fill_of
from hungergames.world.blocks.table import one_of
from hungergames.world.state import Player
from hungergames.world.survival.surroundings import fluid_top

CREATIVE_REACH = 5.0
CLICK_TICKS = 2  # the two packets of one click may arrive this far apart

_lets_crosshair_through = one_of("#air water lava bubble_column light moving_piston")


class Hit(NamedTuple):
    block: BlockPos
    face: Face


def note_click(click: Click) -> bool:
    """Grass or a torch stops the client's crosshair, though the server knows no shape for it."""
    click.player.motion.clicked = click.player.level.now, click.position, click.face
    return False


def aimed_at(player: Player, stops_at_sources: bool) -> Hit | None:
    level, eyes = player.level, player.eyes
    ray = player.gaze * (CREATIVE_REACH if player.is_creative else reach.BLOCK_REACH)
    clicked, player.motion.clicked = player.motion.clicked, None
    for position in collision.cells_along(eyes, ray):
        state = level.states[position]
        # A fence stops feet higher up than it stops the crosshair.
        boxes = [box._replace(max_y=min(box.max_y, 1.0)) for box in state.boxes]
        if stops_at_sources and (fill := fill_of(state)) and fill.is_source:
            boxes.append(FULL_BLOCK._replace(max_y=fluid_top(level, position, state) - position.y))
        is_clicked = clicked and clicked[1] == position and level.now - clicked[0] <= CLICK_TICKS
        if clicked and is_clicked and not _lets_crosshair_through(state.block):
            return Hit(position, clicked[2])
        if state.name == "powder_snow":
            boxes = [FULL_BLOCK]
        placed = (box.moved(*position) for box in boxes)
        hits = [(at, box) for box in placed if (at := collision.entry(eyes, ray, box)) is not None]
        if hits:
            fraction, box = min(hits)
            return Hit(position, _face_at(eyes + ray * fraction, box, ray))
    return None


def _face_at(point: Vec3, box: Box, ray: Vec3) -> Face:
    sides = (Face.west, Face.down, Face.north, Face.east, Face.up, Face.south)
    turned_to_us = (index for index in range(6) if ray.dot(Vec3(*sides[index].value)) < 0)
    return sides[min(turned_to_us, key=lambda index: abs(box[index] - point[index % 3]))]
