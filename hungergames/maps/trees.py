"""Trees, as shapes to stamp on a canvas. Their leaves are persistent."""

from collections.abc import Sequence
from random import Random

import numpy as np

from hungergames.maps.map import States
from hungergames.vanilla.blocks import state

RADIUS = 4  # no tree reaches further from its trunk
HEADROOM = 3  # no leaves hang lower, so that a player can run under them on a slope

# For each wood: the least and greatest height of bare trunk, and the crown's radii from below.
FORMS = {
    "oak": (HEADROOM, 4, (2.9, 3.2, 2.4, 1.5)),
    "birch": (HEADROOM + 1, 6, (2.5, 2.6, 1.7, 1.2)),
    "spruce": (HEADROOM, 5, (3.2, 2.2, 1.2, 2.4, 1.2, 1.6, 1.0, 0.0)),
    "dark_oak": (HEADROOM + 1, 5, (3.4, 4.2, 3.4, 2.1)),
    "cherry": (HEADROOM, 5, (3.2, 4.1, 3.6, 2.3)),
    "jungle": (HEADROOM + 2, 8, (3.3, 3.9, 2.6)),
    "acacia": (HEADROOM + 2, 6, (3.7, 2.3)),
}


def tree(wood: str, random: Random) -> States:
    low, high, crown = FORMS[wood]
    bare = random.randint(low, high)
    shape = np.zeros((bare + len(crown), 2 * RADIUS + 1, 2 * RADIUS + 1), np.uint16)
    shape[bare:] = _crown(crown, random) * state(f"{wood}_leaves[persistent=true]").id
    shape[: bare + max(1, len(crown) - 2), RADIUS, RADIUS] = state(f"{wood}_log").id
    return shape


def _crown(radii: Sequence[float], random: Random) -> States:
    steps = np.arange(-RADIUS, RADIUS + 1)
    distance = np.hypot(steps[:, None], steps)
    ragged = np.random.default_rng(random.getrandbits(32)).random((len(radii), *distance.shape))
    inside: States = distance <= np.array(radii)[:, None, None] * (1 - 0.15 * ragged)
    return inside.astype(np.uint16)
