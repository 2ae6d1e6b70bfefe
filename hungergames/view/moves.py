"""An entity's moves, as steps from where its viewers last saw it."""

from collections.abc import Callable
from math import floor

from hungergames.protocol.encoder import Encoder
from hungergames.protocol.wire import angles
from hungergames.view.audience import Audience, Group
from hungergames.world.state import Entity

UNITS_PER_BLOCK = 4096.0
MAX_DELTA = 32767

# As coarse as a client gets it: x, y and z in units, the angles, and whether it is on the ground.
Placement = tuple[int, int, int, bytes, bool]


def placement(entity: Entity) -> Placement:
    position = entity.position
    return (
        floor(position.x * UNITS_PER_BLOCK + 0.5),
        floor(position.y * UNITS_PER_BLOCK + 0.5),
        floor(position.z * UNITS_PER_BLOCK + 0.5),
        angles(entity.yaw, entity.pitch),
        entity.on_ground,
    )


def send(audience: Audience, group: Group, entity: Entity, old: Placement, new: Placement) -> None:
    """`new` is where the entity is now."""
    if old == new or not group:
        return
    (x0, y0, z0, old_angles, _), (x, y, z, new_angles, on_ground) = old, new
    x, y, z, most = x - x0, y - y0, z - z0, MAX_DELTA
    if -most <= x <= most and -most <= y <= most and -most <= z <= most:
        id, delta = entity.id, (x, y, z) if x or y or z else None
        turn = new_angles if new_angles != old_angles else None
        audience.send(group, lambda wire: wire.move_entity(id, delta, turn, on_ground))
    else:
        audience.send(group, _leap(entity, new_angles))


def _leap(entity: Entity, turn: bytes) -> Callable[[Encoder], bytes]:
    id, on_ground = entity.id, entity.on_ground
    return lambda wire: (
        wire.sync_entity(id, entity.position, entity.yaw, entity.pitch, on_ground)
        + wire.move_entity(id, None, turn, on_ground)
    )
