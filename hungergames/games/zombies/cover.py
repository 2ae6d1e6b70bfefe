"""Barricades on a generated arena's clearing, which would otherwise be an open field of fire."""

import math
from itertools import product

from hungergames.api import Arena, BlockPos, Box

SPACING = 8
ROOM = 2  # round each, so that none shuts anybody in
LENGTH = 3
WIDEST = 64  # the radius of the largest clearing that is worth the work
MATERIALS = (("hay_block",), ("spruce_planks", "spruce_log"), ("cobblestone", "mossy_cobblestone"))


def scatter(arena: Arena) -> None:
    """Wherever the ground is open and as high as the centre. Each is two blocks high, and lit."""
    world, random = arena.world, arena.random
    center, reach = world.center.block, min(int(world.border_size / 2), WIDEST) - LENGTH - ROOM
    for corner in product(range(-reach, reach - 1, SPACING), repeat=2):
        east, south = (each + random.randrange(3) for each in corner)
        x, y, z = center.x + east, center.y, center.z + south
        # Broadside to whoever runs in from the border.
        width, depth = (LENGTH, 1) if abs(south) > abs(east) else (1, LENGTH)
        feet = [BlockPos(x + a, y, z + b) for a, b in product(range(width), range(depth))]
        room = Box(x - ROOM, y, z - ROOM, x + width + ROOM, y + 4, z + depth + ROOM)
        floors = (Box(a, y - 0.5, b, a + 1, y, b + 1) for a, _, b in feet)
        is_in_the_way = math.hypot(east, south) < SPACING
        if is_in_the_way or any(map(world.is_free, floors)) or not world.is_free(room):
            continue
        blocks = random.choice(MATERIALS)
        for foot, rise in product(feet, (0, 1)):
            world.set_block(foot._replace(y=y + rise), random.choice(blocks))
        world.set_block(feet[0]._replace(y=y + 2), "lantern")
