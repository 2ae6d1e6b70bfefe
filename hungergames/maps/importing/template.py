"""The map.yml that an import writes."""

from collections.abc import Iterable

from hungergames.core.geometry import Vec3
from hungergames.maps.guesses import Guesses
from hungergames.maps.importing.level_data import LevelData

_TEMPLATE = """\
# Settings of the map {name}. A position is [x, y, z] in the coordinates of the world that it came
# from: where a player's feet are, as F3 shows them. `hungergames map info {name}` checks this file.

# What players read in place of {name}, and the most who play on it at once.
# display_name: The Old Town
# max_tributes: 24

# The middle of the starting circle and of the border. Guessed ({guesses.center_basis}).
center: {center}

# The border's width at the start. Remove it to use border.start_size from game.yml.
# Guessed ({guesses.border_basis}).
border_size: {guesses.border_size}

# Where players start. Any more players stand between them. With none, all start on a circle.
# Guessed ({guesses.pedestals_basis}).
{pedestals}

# Where players wait for the round, instead of in the built-in lobby.
# lobby: {center}

# The time stands still at day, noon, sunset, night, midnight, sunrise, or 0 to 23999 as in /time.
{time}

# clear, rain or thunder.
{weather}

# true: no shadows, so that caves and rooms are as bright as the open air.
# full_bright: true

# true: chests and barrels keep the items that they were saved with, instead of getting loot.
keep_contents: false
"""


def settings_text(name: str, guesses: Guesses, level: LevelData) -> str:
    center = guesses.center.floor
    examples = (center + Vec3(0, 0, south) for south in (16, -16))
    return _TEMPLATE.format(
        name=name,
        guesses=guesses,
        center=_point(center),
        pedestals=_pedestals(guesses.pedestals, "")
        if guesses.pedestals
        else _pedestals(examples, "# "),
        time="# time: noon" if level.time is None else f"time: {level.time}",
        weather=f"weather: {level.weather}" if level.weather else "# weather: clear",
    )


def _pedestals(places: Iterable[Vec3], prefix: str) -> str:
    lines = ["pedestals:", *(f"  - {_point(place)}" for place in places)]
    return "\n".join(prefix + line for line in lines)


def _point(point: Vec3) -> str:
    """In map.yml a whole x or z means the middle of the block."""
    x, z = (int(each - 0.5) if each % 1 == 0.5 else each for each in (point.x, point.z))
    return f"[{x}, {point.y:g}, {z}]"
