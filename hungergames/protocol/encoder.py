"""Writes what the server says in play. `versions.encoder` gives the one for a version.

Every method returns whole frames, compressed but not encrypted, so one result can be queued for
every client of that version.
"""

from struct import pack

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.players import GameMode, Profile
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.protocol.layouts.commands import CommandLayouts
from hungergames.protocol.layouts.effects import EffectLayouts
from hungergames.protocol.layouts.hud import HudLayouts
from hungergames.protocol.layouts.map_entities import MapEntityLayouts
from hungergames.protocol.layouts.recipes import RecipeLayouts
from hungergames.protocol.layouts.terrain import TerrainLayouts
from hungergames.protocol.wire import (
    NO,
    YES,
    array,
    block_pos,
    fraction,
    game_profile,
    identifier,
    varint,
)

LEVELS = ("lobby", "arena", "visit", "limbo")

_CHANGE_GAME_MODE, _AWAIT_TERRAIN = 3, 13
_START_RAIN, _STOP_RAIN, _RAIN_LEVEL, _THUNDER_LEVEL = 1, 2, 7, 8
_MOON_CYCLE_TICKS = 8 * 24_000
_KEEP_YAW_AND_PITCH = 0x18
_FLYING_SPEED = 0.05
_SEA_LEVEL = 63
_BORDER_LIMIT, _BORDER_WARNING_BLOCKS, _BORDER_WARNING_TICKS = 29_999_984, 5, 300


class Encoder(
    TerrainLayouts, MapEntityLayouts, RecipeLayouts, EffectLayouts, HudLayouts, CommandLayouts
):
    _NO_PREVIOUS_GAME_MODE = b"\xff"
    _HASHED_SEED, _IS_DEBUG = bytes(8), NO

    def login_finished(self, profile: Profile) -> bytes:
        """Only the fields: this is the one layout before play that differs between versions."""
        return game_profile(profile)

    def join(
        self,
        entity_id: int,
        level: str,
        game_mode: GameMode,
        view_distance: int,
        max_players: int,
        online_mode: bool,
    ) -> bytes:
        hardcore = reduced_debug_info = death_screen = limited_crafting = NO
        simulation_distance = view_distance
        return self.packet(
            "login",
            pack(">i", entity_id),
            hardcore,
            array([_level(each) for each in LEVELS]),
            varint(max_players),
            varint(view_distance),
            varint(simulation_distance),
            reduced_debug_info + death_screen + limited_crafting,
            self._spawn_info(level, game_mode),
            self._security(online_mode),
        )

    def respawn(self, level: str, game_mode: GameMode) -> bytes:
        """The client keeps its chunks if the level is the same, and attribute bases always."""
        return self.packet("respawn", self._spawn_info(level, game_mode), NO)

    def await_terrain(self) -> bytes:
        """Due after `join` and every `respawn`, or the loading screen stays up."""
        return self.packet("game_event", pack(">Bf", _AWAIT_TERRAIN, 0))

    def default_spawn(self, level: str, position: BlockPos) -> bytes:
        return self.packet(
            "set_default_spawn_position", _level(level), block_pos(position), pack(">ff", 0, 0)
        )

    def fixed_time(self, day_ticks: int) -> bytes:
        """Stops the sun: 6000 is noon and 18000 midnight. Due again in each new level."""
        return self.packet(
            "set_time", pack(">q", 0), self._stopped_clock(day_ticks % _MOON_CYCLE_TICKS)
        )

    def weather(self, rain: float, thunder: float) -> bytes:
        """Each is from 0 to 1, and thunder shows only in rain. A new level starts clear."""
        # The start sets the client's rain to 0 and the stop to 1, so the levels come after.
        events = {
            _START_RAIN if rain > 0 else _STOP_RAIN: 0,
            _RAIN_LEVEL: rain,
            _THUNDER_LEVEL: thunder,
        }
        return b"".join(
            self.packet("game_event", bytes((event,)), fraction(level))
            for event, level in events.items()
        )

    def pause(self, is_paused: bool) -> bytes:
        """Stops the border and every entity but the players. It ends with the client's level."""
        return self.packet("ticking_state", pack(">f?", TICKS_PER_SECOND, is_paused))

    def view_distance(self, chunks: int) -> bytes:
        return self.packet("set_chunk_cache_radius", varint(chunks))

    def game_mode(self, mode: GameMode) -> bytes:
        return self.packet("game_event", pack(">Bf", _CHANGE_GAME_MODE, mode.value))

    def abilities(self, may_fly: bool, flying: bool, creative: bool, walk_speed: float) -> bytes:
        """Whoever may fly is invulnerable too."""
        flags = may_fly | flying << 1 | may_fly << 2 | creative << 3
        return self.packet("player_abilities", pack(">Bff", flags, _FLYING_SPEED, walk_speed))

    def teleport(self, id: int, position: Vec3, rotation: tuple[float, float] | None) -> bytes:
        """Stops the player. Without a rotation they keep looking where they do."""
        relative = _KEEP_YAW_AND_PITCH if rotation is None else 0
        change = pack(">ddd24xffi", *position, *(rotation or (0, 0)), relative)
        return self.packet("player_position", varint(id), change)

    def health(self, health: float, food: int, saturation: float) -> bytes:
        return self.packet("set_health", pack(">f", health), varint(food), pack(">f", saturation))

    def border(
        self, center_x: float, center_z: float, size: float, target_size: float, ticks: int
    ) -> bytes:
        return self.packet(
            "initialize_border",
            pack(">dddd", center_x, center_z, size, target_size),
            varint(max(ticks, 0)),
            varint(_BORDER_LIMIT),
            varint(_BORDER_WARNING_BLOCKS),
            varint(_BORDER_WARNING_TICKS),
        )

    def _spawn_info(self, level: str, game_mode: GameMode) -> bytes:
        death_location = portal_cooldown = NO
        flat = YES  # or the sky turns black below sea level, where an imported map may lie
        return (
            self._id("dimension_type", "overworld")
            + _level(level)
            + self._HASHED_SEED
            + varint(game_mode.value)
            + self._NO_PREVIOUS_GAME_MODE
            + self._IS_DEBUG
            + flat
            + death_location
            + portal_cooldown
            + varint(_SEA_LEVEL)
        )

    def _stopped_clock(self, ticks: int) -> bytes:
        return pack(">q?", ticks, False)

    def _security(self, online_mode: bool) -> bytes:
        # Claims secure chat, which spares players a warning. We relay chat as system messages.
        return YES


def _level(name: str) -> bytes:
    return identifier(f"hungergames:{name}")
