"""An entity's moves, as steps from where its viewers last saw it."""

from typing import NamedTuple

from hungergames.core.geometry import Vec3
from hungergames.protocol.wire import angle
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.world.state import Entity

UNITS_PER_BLOCK = 4096
MAX_DELTA = 32767


class Placement(NamedTuple):
    position: Vec3
    rotation: tuple[float, float]
    on_ground: bool
    angles: tuple[int, int]  # the rotation, as coarse as a client gets it


def placement(entity: Entity) -> Placement:
    yaw, pitch = rotation = entity.yaw, entity.pitch
    return Placement(entity.position, rotation, entity.on_ground, (angle(yaw), angle(pitch)))


def step(id: int, old: Placement, new: Placement) -> EncodedPacket | None:
    """None if a client could not tell them apart."""
    position, rotation, on_ground, angles = new
    turn = rotation if angles != old.angles else None
    if position == old.position:
        if turn is None and on_ground == old.on_ground:
            return None
        return EncodedPacket(lambda wire: wire.move_entity(id, None, turn, on_ground))
    (x0, y0, z0), (x, y, z) = old.position, position
    delta = (
        round(x * UNITS_PER_BLOCK) - round(x0 * UNITS_PER_BLOCK),
        round(y * UNITS_PER_BLOCK) - round(y0 * UNITS_PER_BLOCK),
        round(z * UNITS_PER_BLOCK) - round(z0 * UNITS_PER_BLOCK),
    )
    if min(delta) >= -MAX_DELTA and max(delta) <= MAX_DELTA:
        return EncodedPacket(lambda wire: wire.move_entity(id, delta, turn, on_ground))
    return EncodedPacket(
        lambda wire: (
            wire.sync_entity(id, position, *rotation, on_ground)
            + wire.move_entity(id, None, rotation, on_ground)
        )
    )
