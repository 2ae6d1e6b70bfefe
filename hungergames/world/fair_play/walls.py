"""Whether a move went through something solid."""

from collections.abc import Iterable

from hungergames.core.geometry import Vec3
from hungergames.world.fair_play.survey import HALF_WIDTH, Nearby
from hungergames.world.fair_play.traits import Bounds
from hungergames.world.player_parts import POSES
from hungergames.world.state import Player

SKIN = 1e-3
HALF = HALF_WIDTH - SKIN
# The server learns of a pose late, so a move is judged in the lowest that the client could have.
CROUCHING = POSES["crouching"][0] - SKIN
CRAWLING = POSES["swimming"][0] - SKIN


def block_the_way(player: Player, near: Nearby) -> bool:
    start = player.position
    if near.top <= near.bounds[1] or not _blocked(near, start, CROUCHING):
        return False
    x, y, z = start
    body = x - HALF, y + SKIN, z - HALF, x + HALF, y + CROUCHING, z + HALF
    is_flat = near.is_wet or player.motion.swim_moves or player.motion.spin_moves
    may_crawl = is_flat or any(overlapping(near.shapes(), body))
    return not may_crawl or _blocked(near, start, CRAWLING)


def overlapping(boxes: Iterable[Bounds], space: Bounds) -> list[Bounds]:
    x0, y0, z0, x1, y1, z1 = space
    return [
        box
        for box in boxes
        if box[4] > y0
        and box[1] < y1
        and box[0] < x1
        and box[3] > x0
        and box[2] < z1
        and box[5] > z0
    ]


def _blocked(near: Nearby, start: Vec3, height: float) -> bool:
    x0, y0, z0, x1, _, z1 = near.bounds
    top = max(start.y, near.end.y) + height
    swept = x0 + SKIN, y0 + SKIN, z0 + SKIN, x1 - SKIN, top, z1 - SKIN
    walls = overlapping(near.walls, swept)
    if not (walls or near.changed):
        return False
    body, routes = _routes(start, near.end, height, is_shoved=bool(near.shoves))

    def cuts(boxes: list[Bounds], route: list[Bounds]) -> bool:
        # As in vanilla, what a player is already inside does not hold them.
        inside = overlapping(boxes, body)
        return any(box not in inside for leg in route for box in overlapping(boxes, leg))

    return all(
        cuts(walls, route)
        or any(all(cuts(shape, route) for shape in shapes) for shapes in near.changed)
        for route in routes
    )


def _routes(
    start: Vec3, end: Vec3, height: float, is_shoved: bool
) -> tuple[Bounds, list[list[Bounds]]]:
    """The body, and the spaces it sweeps: up or down first, then along x and z in either order."""

    def sweep(one: Vec3, other: Vec3) -> Bounds:
        x0, y0, z0 = map(min, one, other)
        x1, y1, z1 = map(max, one, other)
        return x0 - HALF, y0 + SKIN, z0 - HALF, x1 + HALF, y1 + height, z1 + HALF

    level = Vec3(start.x, end.y, start.z)
    corners = Vec3(end.x, end.y, start.z), Vec3(start.x, end.y, end.z)
    upright = sweep(start, level)
    routes = [[upright, sweep(level, corner), sweep(corner, end)] for corner in corners]
    if is_shoved:  # a piston comes before the move, and may have taken them past an edge
        across = end._replace(y=start.y)
        turns = (corner._replace(y=start.y) for corner in corners)
        routes += [[sweep(start, turn), sweep(turn, across), sweep(across, end)] for turn in turns]
    return sweep(start, start), routes
