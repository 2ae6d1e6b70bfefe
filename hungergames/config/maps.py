"""map.yml, which lies beside a map: where things are on it."""

import re
from contextlib import suppress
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
    one_of,
    whole,
    word,
)
from hungergames.core.geometry import MAX_Y, MIN_Y, Vec3

MIN_SIZE, MAX_SIZE = 8, 1024
WORLD_EDGE = 30_000_000

TIMES = {
    "day": 1000,
    "noon": 6000,
    "sunset": 12000,
    "night": 13000,
    "midnight": 18000,
    "sunrise": 23000,
}
WEATHERS = ("clear", "rain", "thunder")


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


def _time(value: object) -> int:
    """As /time set takes it."""
    if (written := word(value).lower()) in TIMES:
        return TIMES[written]
    with suppress(ValueError):
        if 0 <= (ticks := whole(value)) <= 24_000:
            return ticks % 24_000
    raise ValueError(f"expected {', '.join(TIMES)}, or a number of ticks from 0 to 23999")


def _weather(value: object) -> str:
    return one_of("weather", word(value).lower(), WEATHERS)


Point = Annotated[Vec3, BeforeValidator(_point)]

DisplayName = Annotated[FreeText, matching(r"[^\n]{1,40}", "1 to 40 characters on one line")]


class MapSettings(Section):
    display_name: Annotated[DisplayName | None, OPTIONAL] = None
    """What players read in place of the map's name, up to 40 characters."""
    max_tributes: Annotated[Annotated[Whole, between(2, 10_000)] | None, OPTIONAL] = None
    """The most who play on it at once, in place of game.yml's."""
    center: Annotated[Point | None, OPTIONAL] = None
    """The middle of the starting circle and of the border. Without it, the import's guess."""
    border_size: Annotated[
        Annotated[Whole, between(MIN_SIZE, MAX_SIZE, "blocks")] | None, OPTIONAL
    ] = None
    """The border's width at the start, in place of `border.start_size` in game.yml."""
    pedestals: Annotated[tuple[Point, ...], LIST] = ()
    """Where players start, facing the centre. Without any, they start on a circle."""
    lobby: Annotated[Point | None, OPTIONAL] = None
    """Where players wait on this map, in place of the built-in lobby. It needs safe ground."""
    keep_contents: Flag = False
    """Chests that were saved with items start with those instead of loot."""
    time: Annotated[Annotated[int, BeforeValidator(_time)] | None, OPTIONAL] = None
    """The time of day, which stands still: `day`, `noon` (the default), `sunset`, `night`,
    `midnight`, `sunrise`, or 0 to 23999."""
    weather: Annotated[Annotated[str, BeforeValidator(_weather)] | None, OPTIONAL] = None
    """`clear` (the default), `rain` or `thunder`."""
    full_bright: Flag = False
    """No shadows, for a map that was built without lamps."""


def load_map(path: Path) -> MapSettings:
    return validate(read(path, str(path)), MapSettings)
