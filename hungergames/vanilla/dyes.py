"""The sixteen dyes, and what takes them."""

from collections.abc import Mapping
from functools import cache

from hungergames.vanilla import table
from hungergames.vanilla.items import tagged


@cache
def dye_colors() -> Mapping[str, int]:
    """As they look on leather, in 0xRRGGBB."""
    return dict(table.load("dye_colors"))


def is_dyeable(item: str) -> bool:
    return item in tagged("cauldron_can_remove_dye")
