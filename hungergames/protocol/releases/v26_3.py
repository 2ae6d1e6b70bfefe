"""What 26.3 changed."""

from struct import pack

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.protocol import serverbound as sb
from hungergames.protocol.decoder import sign_lines
from hungergames.protocol.layouts.base import FACE_IDS
from hungergames.protocol.layouts.entities import Delta
from hungergames.protocol.layouts.items import STAB
from hungergames.protocol.releases.v26_2 import Decoder26_2, Encoder26_2
from hungergames.protocol.wire import NO, YES, Reader, blob, boolean, varint

_WHACK_FOR_SIX_TICKS = varint(1) + varint(6)
_LINEAR_PATH = _DEFAULT_RANDOMISATION = varint(0)
_POTION_SPLASH_SOUND, _INSTANT_POTION_SPLASH_SOUND = 1053, 1054
_CHIPS, _CHIPS_AND_KNOCK = 2019, 2020


class Encoder26_3(Encoder26_2):
    _NO_PREVIOUS_GAME_MODE = NO
    _ATTACK_ANIMATION = "attack_animation"
    _BREWING_STAND_VALUES = 4
    _CRITICAL_HIT = 1
    _MAGIC_CRITICAL_HIT = 2

    def swing(self, id: int, off_hand: bool) -> bytes:
        return self.packet("swing_animation", varint(id), boolean(off_hand), _WHACK_FOR_SIX_TICKS)

    def stab(self, id: int, ticks: int) -> bytes:
        main_hand = NO
        return self.packet("swing_animation", varint(id), main_hand, STAB, varint(ticks))

    def particles(
        self, name: str, position: Vec3, spread: Vec3, speed: float, count: int, far: bool = False
    ) -> bytes:
        return self.packet(
            "level_particles",
            self._id("particle_type", name),
            pack(">??dddffffff", far, False, *position, *spread, speed, speed, speed),
            varint(count),
            _DEFAULT_RANDOMISATION,
        )

    def potion_splash(self, position: BlockPos, color: int, instant: bool) -> bytes:
        sound = _INSTANT_POTION_SPLASH_SOUND if instant else _POTION_SPLASH_SOUND
        particles = super().potion_splash(position, color, instant)
        return particles + self._level_event(sound, position, 0)

    def block_struck(self, position: BlockPos, face: Face, is_heard: bool) -> bytes:
        event = _CHIPS_AND_KNOCK if is_heard else _CHIPS
        return self._level_event(event, position, FACE_IDS[face])

    def _blast(self, particle: bytes, sound: bytes, change: Vec3 | None) -> bytes:
        play_sound = YES
        return super()._blast(particle, sound, change) + play_sound

    def _step(self, delta: Delta, angles: bytes, on_ground: bool) -> bytes:
        # The bits above on-ground count timed steps. With none, one plain delta follows, which
        # the client spreads over the usual interval for that kind of entity.
        return pack(">?hhh", on_ground, *delta) + angles

    def _turn(self, angles: bytes, on_ground: bool) -> bytes:
        return boolean(on_ground) + angles

    def _destination(self, position: Vec3) -> bytes:
        return _LINEAR_PATH + pack(">ddd", *position)

    def _light_mask(self, bits: int) -> bytes:
        return blob(bits.to_bytes((bits.bit_length() + 7) // 8, "little"))


class Decoder26_3(Decoder26_2):
    _PLAYER_ACTIONS = ("start", "change_face", *Decoder26_2._PLAYER_ACTIONS[1:])

    def read_accept_teleportation(self, fields: Reader) -> sb.AcceptTeleport:
        packet = super().read_accept_teleportation(fields)
        _position_and_rotation = fields.unpack(">dddff")
        return packet

    def read_sign_update(self, fields: Reader) -> sb.WriteSign:
        position, lines = fields.block_pos(), sign_lines(fields)
        return sb.WriteSign(position, fields.choice((False, True)), lines)

    def read_punch(self, fields: Reader) -> sb.Swing:
        return sb.Swing(off_hand=False)
