"""Upper bounds on the next move of a boat, which its driver's client makes."""

from dataclasses import dataclass

from hungergames.core.geometry import Box, Vec3
from hungergames.world.fair_play.survey import FLUSH
from hungergames.world.vehicles.hull import GRAVITY, SKIN, BoatSurroundings, box_at, swept

# In blocks and ticks.
PADDLING = 0.04
CURRENT = 0.014
FIRST_SPEED = 0.15  # a client paddles on for the few ticks in which it is shown a correction
BOBBING = 0.07
BUBBLES = 0.7
PISTON = 1.02  # a shove, or the speed that slime gives
# A boat that drops into water is put straight back on top, which may be up a waterfall.
SURFACING, SURFACING_FROM_BELOW = 0.15, 2.1
ROUNDING = 1e-4


@dataclass
class Course:
    """The most that the boat can carry into its next move."""

    speed: float = FIRST_SPEED
    rise: float = 0.0
    was_afloat: bool = False
    is_held: bool = True  # by water or a floor

    def is_within_reach(self, step: Vec3) -> bool:
        """Cheap, for before the blocks are looked at."""
        furthest = self.speed + PADDLING + CURRENT + PISTON
        return step.horizontal.length <= furthest and abs(step.y) <= 10

    def take(self, hull: BoatSurroundings, start: Vec3, end: Vec3, is_on_someone: bool) -> bool:
        """Returns whether the move is possible, and if so carries on from it."""
        step, shove = end - start, PISTON * hull.is_shoved
        is_afloat = hull.surface is not None
        drag = 1.0 if is_afloat and not self.was_afloat else hull.drag  # none as it surfaces
        speed = (self.speed + CURRENT * hull.has_current) * drag + PADDLING
        has_floor = is_on_someone or _ends_on_a_floor(hull, start, end)
        highest = self._highest(hull)
        if has_floor or hull.is_slowed or shove:
            highest = max(highest, 0.0)
        if (
            step.horizontal.length > speed + shove + ROUNDING
            or step.y > highest + shove + ROUNDING
            or _goes_through_a_wall(hull, start, end)
        ):
            return False
        if hull.is_bouncy and (has_floor or shove):
            self.rise = max(GRAVITY - self.rise, shove)
        elif has_floor or hull.is_slowed:
            self.rise = 0.0
        elif is_afloat and "bubble_column" not in hull.names:
            self.rise = min(step.y, BOBBING)
        else:
            self.rise = min(step.y, highest)
        self.speed = max(speed, shove * hull.is_bouncy)
        self.was_afloat, self.is_held = is_afloat, is_afloat or has_floor or hull.is_slowed
        return True

    def _highest(self, hull: BoatSurroundings) -> float:
        if "bubble_column" in hull.names:
            return BUBBLES
        if hull.surface is None:
            return self.rise - GRAVITY
        if not self.was_afloat:
            return abs(self.rise) + (SURFACING_FROM_BELOW if hull.is_submerged else SURFACING)
        return max(self.rise - SKIN / 2, 0.0) if hull.is_submerged else max(self.rise, BOBBING)


def _ends_on_a_floor(hull: BoatSurroundings, start: Vec3, end: Vec3) -> bool:
    """The whole way counts: it lands first and moves sideways after."""
    keel = swept(start, end)._replace(min_y=end.y - FLUSH, max_y=end.y + FLUSH)
    return any(box.overlaps(keel) and box.max_y < keel.max_y for box in hull.floors)


def _goes_through_a_wall(hull: BoatSurroundings, start: Vec3, end: Vec3) -> bool:
    """Up or down first, then along x and z in either order. What it is in does not hold it."""
    inside = _shrunk(box_at(start))
    walls = [wall for wall in hull.walls if not wall.overlaps(inside)]
    level = start._replace(y=end.y)
    return all(
        any(
            wall.overlaps(leg)
            for leg in map(_shrunk, (swept(start, level), swept(level, turn), swept(turn, end)))
            for wall in walls
        )
        for turn in (level._replace(x=end.x), level._replace(z=end.z))
    )


def _shrunk(box: Box) -> Box:
    return box.grown(-SKIN, -SKIN, -SKIN)
