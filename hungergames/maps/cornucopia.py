"""The chests at an arena's centre, and the golden horn that they spill from.

The horn lies north of the centre with its mouth to the south, so the sky over the podium is open.
Those who start behind it are nearer to the mouth by about as much as they have to run round.
"""

import math
from functools import cache

import numpy as np

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.maps.canvas import Canvas, turned
from hungergames.maps.map import States
from hungergames.vanilla.blocks import AIR, state

MOUTH_Z = -2
LEAST_RING = 13  # the radius of the smallest circle that goes round the horn
SET_BACK_Z = -LEAST_RING - 2  # of the mouth, if the circle is smaller
OUTER_CHESTS = ((-3, 8), (3, 8), (6, 6))  # on the south side; each side has the same
HORN_HEIGHT, HORN_REACH = 18, 15
BRIM = 5.2  # the mouth's radius


def add_inner_chests(canvas: Canvas, y: int) -> None:
    """They fit the smallest border, and leave a lane to the centre from each side."""
    for facing in HORIZONTAL:
        for across, double in ((-1, True), (2, False)):
            x, z = turned(across, 3, facing)
            canvas.add_chest(BlockPos(x, y, z), facing, double)


def add_cornucopia(canvas: Canvas, y: int, ring: int) -> None:
    """`ring` is the radius of the tributes' circle. The horn lies outside one that is too small."""
    _pave(canvas, y)
    if ring < LEAST_RING:
        add_inner_chests(canvas, y)
        _lay_horn(canvas, y, SET_BACK_Z)
        return
    _lay_horn(canvas, y, MOUTH_Z)
    for facing in HORIZONTAL:
        for across, ahead in OUTER_CHESTS:
            x, z = turned(across, ahead, facing)
            canvas.add_chest(BlockPos(x, y, z), facing)
    # Three rows, each a step above the last, with a way in between the first two chests.
    for rise, z in enumerate((MOUTH_Z, MOUTH_Z - 2, MOUTH_Z - 3)):
        for x in (-1, 2) if rise else (-2, 3):
            canvas.add_chest(BlockPos(x, y + rise, z), Face.south, double=True)
        if rise:
            canvas.add_chest(BlockPos(0, y + rise, z), Face.south)
            canvas.box((-2, y, z), (2, y + rise - 1, z))[:] = state("spruce_planks").id
    canvas[0, y + 6, MOUTH_Z - 2] = "lantern[hanging=true]"
    canvas[-5, y, 3] = "enchanting_table"
    canvas[5, y, 3] = "anvil"


def _pave(canvas: Canvas, y: int) -> None:
    x, z = canvas.coordinates()
    distance = np.hypot(x, z)
    for block, radius in (
        ("stone_bricks", 10.5),
        ("polished_andesite", 9.3),
        ("stone_bricks", 5.5),
        ("smooth_stone", 4.5),
        ("chiseled_stone_bricks", 1),
    ):
        canvas.layer(y - 1)[distance < radius] = state(block).id


def _lay_horn(canvas: Canvas, y: int, mouth: int) -> None:
    low = (-HORN_REACH // 2, y, mouth - HORN_REACH)
    space = canvas.box(low, (-low[0], y + HORN_HEIGHT - 1, mouth))
    np.copyto(space, _horn(), where=_horn() != AIR)


@cache
def _horn() -> States:
    """A hollow, ribbed cone that narrows northwards from its mouth, and curls up at its tail."""
    half = -(-HORN_REACH // 2)
    y, z, x = np.ogrid[:HORN_HEIGHT, -HORN_REACH:1, -half : half + 1]
    depth = np.full(np.broadcast(x, y, z).shape, -np.inf)
    along = np.zeros(depth.shape)
    spine_y, spine_z, steps = 3.1, 0.0, 80
    for part in np.linspace(0, 1, steps):
        radius = 0.75 + (BRIM - 1.5) * (1 - part) ** 1.5 + 0.75 * math.exp(-14 * part)
        heading = 3.2 * part**2 - 0.3 * math.sin(math.pi * min(2 * part, 1))
        up, north = y - spine_y, spine_z - z
        ahead = north * math.cos(heading) + up * math.sin(heading)
        within = np.where(
            abs(ahead) < 0.6,
            radius - np.hypot(x, np.sqrt(abs(up**2 + north**2 - ahead**2))),
            -np.inf,
        )
        along[within > depth] = part
        depth = np.maximum(depth, within)
        spine_y, spine_z = spine_y + 0.25 * math.sin(heading), spine_z - 0.22 * math.cos(heading)
    # Not real gold, which the first iron pickaxe would turn into armour and golden apples.
    rib, shell = state("yellow_terracotta").id, state("yellow_concrete").id
    blocks = np.where(along * 7 % 1 < 0.33, rib, shell)
    is_shell = (depth > 0) & ((depth < 1.1) | (z < -3))
    return np.where(is_shell, blocks, AIR).astype(np.uint16)
