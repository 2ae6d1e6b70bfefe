"""The movement lock. It changes nothing on the back end, so a crash leaves nothing to undo.

Moves are rewritten one for one and never dropped, and the player may still fall: the back end
kicks whoever hangs in the air, and from 26.3 whoever sends two positions in a tick.
"""

from collections.abc import Callable, Mapping

from hungergames.core.geometry import Vec3
from hungergames.protocol.clientbound import Attribute
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.relayed import Relayed
from hungergames.protocol.serverbound import Move
from hungergames.protocol.wire import array, varint
from hungergames.proxy.area import Square
from hungergames.proxy.observed_state import ObservedState

# How far the client may stray before it is put back. Being put back also stops a fall, so a player
# who steers in the air is given room to come down.
GROUND_SLACK, AIR_SLACK = 0.01, 0.5

_USUAL = {"movement_speed": Attribute(0.1), "jump_strength": Attribute(0.42)}
_FROZEN = dict.fromkeys(_USUAL, Attribute(0.0))


class MovementLock:
    """Also follows the position of a player who is free."""

    def __init__(self, wire: Encoder, send: Callable[[bytes], None], state: ObservedState) -> None:
        self.is_frozen = False
        self.fence: Square | None = None  # which a player who is free may not cross outwards
        self._wire = wire
        self._send = send
        self._state = state
        self._ids = {wire.tables.id("attribute", name) for name in _USUAL}
        self._attributes: dict[int, bytes] = {}  # as the back end last sent them
        self._teleport: int | None = None  # the back end's, until it is confirmed
        self._correction: int | None = None  # ours, with an id below zero
        self._corrections = 0

    @property
    def is_in_place(self) -> bool:
        return self._teleport is None

    def freeze(self) -> None:
        self.is_frozen = True
        self.send_frozen_attributes()

    def unfreeze(self) -> None:
        if self.is_frozen:
            self.is_frozen = False
            wire, id = self._wire, self._state.id
            self._send(wire.attributes(id, _USUAL))
            known = array(self._attributes.values())
            self._send(wire.packet("update_attributes", varint(id), known))

    def send_frozen_attributes(self) -> None:
        """For comfort only: an honest client does not try to move."""
        if self.is_frozen:
            self._send(self._wire.attributes(self._state.id, _FROZEN))

    def attributes_changed(self, entries: Mapping[int, bytes]) -> None:
        self._attributes |= {id: entries[id] for id in self._ids & entries.keys()}
        self.send_frozen_attributes()

    def teleported(self, id: int, position: Vec3) -> None:
        self._teleport, self._state.position = id, position

    def confirmed(self, packet: Relayed, id: int) -> None:
        packet.is_withheld = id < 0
        self._state.activity.teleported()
        if id == self._correction:
            self._correction = None
        elif id == self._teleport:
            self._teleport = None
            if self.is_frozen:
                packet.confirm_at(self._state.position)

    def moved(self, packet: Relayed, move: Move) -> None:
        state = self._state
        state.activity.moved(move.position, move.rotation)
        if move.rotation:
            state.yaw = move.rotation[0]
        if move.position is None:
            return
        # Until a correction is confirmed, moves start from where the client had strayed to.
        is_stale = self._correction is not None or self._teleport is not None
        if not is_stale:
            state.position = self._held(move.position, move.on_ground)
        if self.is_frozen or self._correction is not None:
            packet.move_to(state.position)

    def _held(self, wanted: Vec3, on_ground: bool) -> Vec3:
        x, y, z = now = self._state.position
        if self.is_frozen:
            below = Vec3(x, min(y, wanted.y), z)
            if wanted.distance(below) > (GROUND_SLACK if on_ground else AIR_SLACK):
                self._put_back(below)
            return below
        fence = self.fence if self._state.has_snapshot else None
        if fence and fence.beyond(wanted) > max(fence.beyond(now), 0):
            return self._put_back(Vec3(x, wanted.y, z))
        return wanted

    def _put_back(self, position: Vec3) -> Vec3:
        self._corrections += 1
        self._correction = -self._corrections
        self._send(self._wire.teleport(self._correction, position, None))
        return position
