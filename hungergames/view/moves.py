"""An entity's moves, as steps from where its viewers last saw it."""

from collections.abc import Callable
from math import floor
from operator import methodcaller

from hungergames.protocol.encoder import Encoder
from hungergames.protocol.wire import angles
from hungergames.view.audience import Audience, Group
from hungergames.world.state import Entity

UNITS_PER_BLOCK = 4096.0
MAX_DELTA = 32767
SLIGHT_TURN = 14  # in 256ths of a turn: 20 degrees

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


def is_slight_turn(old: bytes, new: bytes) -> bool:
    yaw, pitch = new[0] - old[0] + SLIGHT_TURN, new[1] - old[1] + SLIGHT_TURN
    return yaw % 256 <= 2 * SLIGHT_TURN and pitch % 256 <= 2 * SLIGHT_TURN


def send(
    audience: Audience, group: Group, entity: Entity, old: Placement, new: Placement, turns: bool
) -> None:
    """`new` is where the entity is now."""
    (x0, y0, z0, _, was_on_ground), (x, y, z, new_angles, on_ground) = old, new
    x, y, z, most = x - x0, y - y0, z - z0, MAX_DELTA
    delta, turn = (x, y, z) if x or y or z else None, new_angles if turns else None
    if not (group and (delta or turn or on_ground != was_on_ground)):
        return
    if -most <= x <= most and -most <= y <= most and -most <= z <= most:
        audience.send(group, methodcaller("move_entity", entity.id, delta, turn, on_ground))
    else:
        audience.send(group, _leap(entity, new_angles))


def _leap(entity: Entity, turn: bytes) -> Callable[[Encoder], bytes]:
    id, on_ground = entity.id, entity.on_ground
    return lambda wire: (
        wire.sync_entity(id, entity.position, entity.yaw, entity.pitch, on_ground)
        + wire.move_entity(id, None, turn, on_ground)
    )
