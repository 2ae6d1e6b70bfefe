"""What 26.4 changed. Its login is in `key_exchange.py` and `login.py`."""

from struct import pack

from hungergames.core.geometry import Vec3
from hungergames.protocol.releases.v26_3 import Decoder26_3, Encoder26_3
from hungergames.protocol.wire import NO, boolean, identifier, optional, packed_vector, varint

_ASK_SERVER = varint(0)


class Encoder26_4(Encoder26_3):
    _HASHED_SEED = _IS_DEBUG = b""
    _HAS_BIOME_FOR_EACH_BLOCK = True

    def sync_entity(
        self, id: int, position: Vec3, yaw: float, pitch: float, on_ground: bool
    ) -> bytes:
        look = pack(">fff", yaw, pitch, yaw) + boolean(on_ground)
        return self.packet("entity_position_sync", varint(id), self._destination(position), look)

    def impulse(self, id: int, position: Vec3, change: Vec3) -> bytes:
        return self.packet("add_entity_motion", varint(id), packed_vector(change))

    def _blast(self, particle: bytes, sound: bytes, change: Vec3 | None) -> bytes:
        debris = NO
        return optional(particle) + optional(sound) + debris

    def _sound(self, name: str) -> bytes:
        # By name, since our table does not have 26.4's new order of sounds.
        inline = usual_range = NO
        return inline + identifier(name) + usual_range

    def _text_argument(self, is_greedy: bool) -> bytes:
        kind = "greedy_string" if is_greedy else "word"
        return self._id("command_argument_type", kind) + _ASK_SERVER


class Decoder26_4(Decoder26_3):
    _PLAYER_ACTIONS = (*Decoder26_3._PLAYER_ACTIONS[:7], "cancel_use", "swap", "stab")
