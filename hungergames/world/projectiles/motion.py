"""How a loose thing moves: an item, a bobber or lit TNT."""

from hungergames.core.geometry import MIN_Y, Vec3
from hungergames.world import collision
from hungergames.world.crowd import cell_of
from hungergames.world.state import Entity

VOID_Y = MIN_Y - 64


def tumble(entity: Entity, wanted: Vec3) -> Vec3:
    """Moves as far as the blocks allow, and returns the velocity that they leave it."""
    moved = collision.slide(entity.level, entity.box, wanted)
    entity.position += moved
    on_ground = wanted.y < 0 and moved.y != wanted.y
    if on_ground != entity.on_ground:
        entity.on_ground = on_ground
        entity.revision += 1
    if moved is wanted:
        return wanted
    return Vec3(*(want if want == got else 0.0 for want, got in zip(wanted, moved, strict=True)))


class Rest:
    """Where a thing lies still. It need not move again until a block near it changes."""

    def __init__(self, entity: Entity) -> None:
        self.cell = cell_of(entity.position)
        west, _, north, east, _, south = entity.box.grown(1, 0, 1)
        self._area = west, north, east, south
        self._edits = entity.level.edits
        self._seen = self._edits.revision

    def is_disturbed(self) -> bool:
        """Since it was last asked."""
        seen, self._seen = self._seen, self._edits.revision
        return seen != self._seen and self._edits.has_changed(*self._area, seen)
