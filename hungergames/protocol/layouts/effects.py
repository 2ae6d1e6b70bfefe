"""Sounds, particles and other passing effects."""

import random
from functools import cache
from struct import Struct, pack

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.protocol.layouts.base import Layouts
from hungergames.protocol.tables import RELEASES, Tables, tables
from hungergames.protocol.wire import NO, block_pos, optional, varint

_SOUND_CATEGORIES = (
    *("master", "music", "record", "weather", "block"),
    *("hostile", "neutral", "player", "ambient", "voice", "ui"),
)
_SOUND_END = Struct(">iiiffq")
_BLOCK_BROKEN = 2001
_POTION_SPLASH = 2002
_INSTANT_POTION_SPLASH = 2007
_SMASH, _SMASH_DUST = 2013, 750
_LARGE_EXPLOSION_POWER = 2


class EffectLayouts(Layouts):
    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._sound_start = cache(self._encode_sound_start)

    def sound(self, name: str, category: str, position: Vec3, volume: float, pitch: float) -> bytes:
        """A sound that is newer than this version is left out."""
        if not (start := self._sound_start(name, category)):
            return b""
        x, y, z = int(position.x * 8), int(position.y * 8), int(position.z * 8)
        return start + _SOUND_END.pack(x, y, z, volume, pitch, random.getrandbits(16))

    def particles(
        self, name: str, position: Vec3, spread: Vec3, speed: float, count: int, far: bool = False
    ) -> bytes:
        """Only for particles that carry no data."""
        cloud = pack(">??dddffffi", far, False, *position, *spread, speed, count)
        return self.packet("level_particles", cloud, self._id("particle_type", name))

    def explosion(self, position: Vec3, power: float) -> bytes:
        """Only the sight and the sound: its push goes out as a velocity."""
        name = "explosion_emitter" if power >= _LARGE_EXPLOSION_POWER else "explosion"
        return self._explode(position, power, name, "entity.generic.explode")

    def gust(self, position: Vec3, power: float) -> bytes:
        size = "large" if power >= _LARGE_EXPLOSION_POWER else "small"
        sound = "entity.wind_charge.wind_burst"
        return self._explode(position, power, f"gust_emitter_{size}", sound)

    def impulse(self, id: int, position: Vec3, change: Vec3) -> bytes:
        """Adds to the player's own velocity, which before 26.4 only an explosion can do."""
        return self._explode(position, 0, "small_gust", "intentionally_empty", change)

    def smash(self, floor: BlockPos) -> bytes:
        return self._level_event(_SMASH, floor, _SMASH_DUST)

    def potion_splash(self, position: BlockPos, color: int, instant: bool) -> bytes:
        event = _INSTANT_POTION_SPLASH if instant else _POTION_SPLASH
        return self._level_event(event, position, color)

    def block_broken(self, position: BlockPos, state: int) -> bytes:
        """The breaker's own client shows this by itself."""
        return self._level_event(_BLOCK_BROKEN, position, self.tables.block_states[state])

    def block_struck(self, position: BlockPos, face: Face, is_heard: bool) -> bytes:
        """Before 26.3 the digger's client makes the chips and the knocking, for itself alone."""
        return b""

    def _explode(
        self, position: Vec3, power: float, particle: str, sound: str, change: Vec3 | None = None
    ) -> bytes:
        blast = self._blast(self._id("particle_type", particle), self._sound(sound), change)
        blocks_destroyed = 0
        return self.packet("explode", pack(">dddfi", *position, power, blocks_destroyed), blast)

    def _blast(self, particle: bytes, sound: bytes, change: Vec3 | None) -> bytes:
        debris = NO
        return optional(change and pack(">ddd", *change)) + particle + sound + debris

    def _level_event(self, event: int, position: BlockPos, data: int) -> bytes:
        return self.packet(
            "level_event", pack(">i", event), block_pos(position), pack(">i?", data, False)
        )

    def _encode_sound_start(self, name: str, category: str) -> bytes:
        """All of its frame that is the same each time."""
        if self._is_newer("sound_event", name):
            return b""
        kind, size = self._sound(name) + varint(_SOUND_CATEGORIES.index(category)), _SOUND_END.size
        return self.packet("sound", kind, bytes(size))[:-size]

    def _sound(self, name: str) -> bytes:
        return varint(self.tables.id("sound_event", name) + 1)  # 0 would announce an inline sound

    def _is_newer(self, registry: str, name: str) -> bool:
        return not self.tables.has(registry, name) and tables(max(RELEASES)).has(registry, name)
