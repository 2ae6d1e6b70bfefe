"""map.yml, which lies beside a map: where things are on it."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from hungergames.config.document import read
from hungergames.config.section import Section, validate
from hungergames.config.values import (
    LIST,
    OPTIONAL,
    Flag,
    FreeText,
    Whole,
    between,
    is_nothing,
    matching,
    number,
    word,
)
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Vec3

MIN_SIZE, MAX_SIZE = 8, 1024
WORLD_EDGE = 30_000_000

_TEMPLATE = """\
# Settings of the map {name}. A position is [x, y, z] in the coordinates of the world that it came
# from: where a player's feet are, as F3 shows them. `hungergames map info {name}` checks this file.

# What players read in place of {name}, and the most who play on it at once.
# display_name: The Old Town
# max_tributes: 24

# The middle of the starting circle and of the border.
center: [{center.x}, {center.y}, {center.z}]

# The border's width at the start. Remove this line to use border.start_size from game.yml.
border_size: {border_size}

# Where players start. With fewer pedestals than players, they start on a circle of safe ground.
# pedestals:
#   - [{center.x}, {center.y}, {south}]
#   - [{center.x}, {center.y}, {north}]

# Where players wait for the round, instead of in the built-in lobby.
# lobby: [{center.x}, {center.y}, {center.z}]

# true: chests keep the items that they were saved with.
keep_contents: false
"""


def _point(value: object) -> Vec3:
    """As with /tp, a whole x or z means the middle of the block."""
    if isinstance(value, dict):
        parts = [value[axis] for axis in "xyz"] if value.keys() == set("xyz") else []
    else:
        parts = value if isinstance(value, list) else re.split(r"[\s,/]+", word(value))
    if len(parts) != 3 or any(map(is_nothing, parts)):
        raise ValueError("expected a position of three numbers, such as [10, 64, -20.5]")
    x, y, z = map(number, parts)
    if max(abs(x), abs(z)) >= WORLD_EDGE:
        raise ValueError(f"x and z must be within {WORLD_EDGE:,} of 0")
    if not MIN_Y <= y <= MAX_Y + 1:
        raise ValueError(f"y, the second number, must be from {MIN_Y} to {MAX_Y + 1}")
    x_shift, _, z_shift = (0 if "." in str(part) else 0.5 for part in parts)
    return Vec3(x + x_shift, y, z + z_shift)


Point = Annotated[Vec3, BeforeValidator(_point)]


DisplayName = Annotated[FreeText, matching(r"[^\n]{1,40}", "1 to 40 characters on one line")]


class MapSettings(Section):
    display_name: Annotated[DisplayName | None, OPTIONAL] = None
    max_tributes: Annotated[Annotated[Whole, between(2, 10_000)] | None, OPTIONAL] = None
    center: Annotated[Point | None, OPTIONAL] = None
    border_size: Annotated[
        Annotated[Whole, between(MIN_SIZE, MAX_SIZE, "blocks")] | None, OPTIONAL
    ] = None
    pedestals: Annotated[tuple[Point, ...], LIST] = ()
    lobby: Annotated[Point | None, OPTIONAL] = None
    keep_contents: Flag = False


def load_map(path: Path) -> MapSettings:
    return validate(read(path, str(path)), MapSettings)


def map_template(name: str, center: BlockPos, border_size: int) -> str:
    return _TEMPLATE.format(
        name=name, center=center, border_size=border_size, north=center.z - 16, south=center.z + 16
    )
