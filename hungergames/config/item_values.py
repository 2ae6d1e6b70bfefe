"""The values of a loot entry that say what state its item is in."""

import re
from random import Random
from typing import NamedTuple

from hungergames.config.values import suggestion, word
from hungergames.vanilla.dyes import dye_colors

MOST_USES = 1_000_000


class Wear(NamedTuple):
    """Both ends are included."""

    low: int
    high: int
    is_percent: bool = False

    def points(self, durability: int, random: Random | None = None) -> int:
        """The least, without a random source."""
        amount = random.randint(self.low, self.high) if random else self.low
        return amount * durability // 100 if self.is_percent else amount


def wear(value: object) -> Wear:
    if isinstance(value, Wear):
        return value
    pattern = r"(\d{1,9})(?: *(%)? *(?:[-\u2013]|\.\.) *(\d{1,9}))? *(?(2)(?=%))(%)?"
    match = None if isinstance(value, list | dict) else re.fullmatch(pattern, word(value))
    if not match:
        raise ValueError("expected points of durability or a percentage, such as 40, 50% or 20-80%")
    low, high, is_percent = int(match[1]), int(match[3] or match[1]), bool(match[4])
    if low > high:
        raise ValueError(f"put the lower number first: {high}-{low}{match[4] or ''}")
    if is_percent and high >= 100:
        raise ValueError("must be under 100%, at which the item has broken")
    return Wear(low, high, is_percent)


def dye(value: object) -> int:
    written = re.sub("[ -]", "_", word(value).lower()).removeprefix("minecraft:")
    if re.fullmatch("#[0-9a-f]{6}", written):
        return int(written[1:], 16)
    name = written.removesuffix("_dye").replace("grey", "gray")
    if name not in dye_colors():
        advice = suggestion(name, dye_colors())
        raise ValueError(f'is neither a colour such as "#ff8800" nor a dye{advice}')
    return dye_colors()[name]
