"""What stands about on the field: old walls, hay, wrecked cars, rocks and trees.

Each piece is a filled rectangle with room all round it, so no zombie gets caught in a corner.
"""

import math
from collections.abc import Collection, Iterable
from itertools import product
from random import Random
from typing import NamedTuple

from hungergames.api import MapBuilder
from hungergames.games.siege.site import Cell

SPACING = 10
YARD = 23  # the radius of the settlement's own ground, which is left for players to build on
ROADSIDE = 4
SIZES = {"wall": (5, 1), "hay": (3, 2), "wreck": (4, 2), "rock": (2, 2), "tree": (1, 1)}
STONES = ("cobblestone", "mossy_cobblestone", "mossy_stone_bricks", "cracked_stone_bricks")
PAINTS = ("red_terracotta", "light_blue_terracotta", "waxed_weathered_copper", "yellow_terracotta")


class Piece(NamedTuple):
    kind: str
    rows: tuple[tuple[Cell, ...], ...]  # each runs along its length


def scatter(plot_reach: int, field_reach: int, gates: Collection[Cell]) -> list[Piece]:
    """Trees would hide the fight from above, so they stand only outside the plot."""
    random, pieces = Random(1), []
    corners = range(3 - field_reach, field_reach - 8, SPACING)
    for corner in product(corners, corners):
        x, z = (each + random.randrange(3) for each in corner)
        is_outside = max(abs(x), abs(z)) > plot_reach + 3
        kind = random.choice(["wall", *SIZES, "tree", "tree"] if is_outside else list(SIZES)[:-1])
        (length, width), runs_east = SIZES[kind], random.random() < 0.5
        rows = tuple(
            tuple((x + a, z + b) if runs_east else (x + b, z + a) for a in range(length))
            for b in range(width)
        )
        if all(_is_free(cell, gates) for row in rows for cell in row):
            pieces.append(Piece(kind, rows))
    return pieces


def cells(pieces: Iterable[Piece]) -> frozenset[Cell]:
    return frozenset(cell for piece in pieces for row in piece.rows for cell in row)


def draw(map: MapBuilder, piece: Piece, floor: int, random: Random) -> None:
    paint = random.choice(PAINTS)
    for row in piece.rows:
        for along, (x, z) in enumerate(row):
            is_end = along in (0, len(row) - 1)
            match piece.kind:
                case "tree":
                    map.tree((x, floor, z), random.choice(("spruce", "spruce", "oak")))
                    continue
                case "wreck":
                    column = [paint] if is_end else [paint, "black_stained_glass"]
                case "hay":
                    column = ["hay_block"] * random.randint(1, 2)
                case "wall" if along == 0:
                    column = [*random.choices(STONES, k=2), "lantern"]
                case _:
                    column = random.choices(STONES, k=random.choice((1, 2, 2)))
            for rise, block in enumerate(column):
                map.set_block((x, floor + rise, z), block)


def _is_free(cell: Cell, gates: Iterable[Cell]) -> bool:
    x, z = cell
    is_on_a_road = x < 0 and any(abs(z - road * x / gate) < ROADSIDE for gate, road in gates)
    return math.hypot(x, z) > YARD and not is_on_a_road
