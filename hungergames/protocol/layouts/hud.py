"""What is drawn over the world: chat, titles, boss bars, the tab list and the sidebar."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from struct import pack
from uuid import UUID

from hungergames.core.players import GameMode, Profile
from hungergames.core.text import Text
from hungergames.protocol.clientbound import TabEntry
from hungergames.protocol.components import text_nbt
from hungergames.protocol.layouts.base import Layouts
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import (
    NO,
    YES,
    array,
    fraction,
    game_profile,
    string,
    varint,
)

_ADD_PLAYER, _GAME_MODE, _LISTED, _LATENCY, _HAT = 0x01, 0x04, 0x08, 0x10, 0x80
_DISPLAY_NAME = 0x20

_CREATE_TEAM, _REMOVE_TEAM = b"\x00", b"\x01"
_RESET_COLOR = varint(21)

_OBJECTIVE = string("hg:sidebar")  # no command can give a back end's objective this name
_CREATE_OBJECTIVE, _REMOVE_OBJECTIVE = b"\x00", b"\x01"
_SIDEBAR_SLOT = varint(1)
_INTEGER_SCORES = _BLANK_NUMBERS = varint(0)

_ADD_BAR, _REMOVE_BAR, _BAR_PROGRESS, _BAR_TITLE = map(varint, range(4))
_BAR_COLORS = ("pink", "blue", "red", "green", "yellow", "purple", "white")


class HudLayouts(Layouts):
    _NO_TEXT = text_nbt(Text())
    _SHOW_NAMES_AND_PUSH = varint(0) + varint(0)
    _TEAM_FLAGS = b"\x02"  # no friendly fire; team mates see each other while invisible

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._player = lru_cache(1024)(self._encode_player)

    def chat(self, text: Text) -> bytes:
        return self.packet("system_chat", text_nbt(text), NO)

    def action_bar(self, text: Text) -> bytes:
        return self.packet("system_chat", text_nbt(text), YES)

    def title(self, title: Text, subtitle: Text, fade_in: int, stay: int, fade_out: int) -> bytes:
        return (
            self.packet("set_titles_animation", pack(">iii", fade_in, stay, fade_out))
            + self.packet("set_subtitle_text", text_nbt(subtitle))
            + self.packet("set_title_text", text_nbt(title))
        )

    def add_boss_bar(self, id: UUID, title: Text, progress: float, color: str) -> bytes:
        """Replaces any bar with this id. It outlives a respawn."""
        notches = sky_music_and_fog = NO
        look = varint(_BAR_COLORS.index(color)) + notches + sky_music_and_fog
        return self.packet(
            "boss_event", id.bytes, _ADD_BAR, text_nbt(title), fraction(progress), look
        )

    def boss_bar_progress(self, id: UUID, progress: float) -> bytes:
        """Changing a bar that the client does not have disconnects it."""
        return self.packet("boss_event", id.bytes, _BAR_PROGRESS, fraction(progress))

    def boss_bar_title(self, id: UUID, title: Text) -> bytes:
        """Changing a bar that the client does not have disconnects it."""
        return self.packet("boss_event", id.bytes, _BAR_TITLE, text_nbt(title))

    def remove_boss_bar(self, id: UUID) -> bytes:
        return self.packet("boss_event", id.bytes, _REMOVE_BAR)

    def add_players(self, entries: Sequence[TabEntry]) -> bytes:
        """A packet each: a skin takes long to compress, and everyone who joins is sent them all."""
        latencies = {each.profile.uuid: each.latency_ms for each in entries if each.latency_ms}
        frames = b"".join([self._player(profile, mode) for profile, mode, _ in entries])
        return frames + self.player_latencies(latencies) if latencies else frames

    def player_game_modes(self, modes: Mapping[UUID, GameMode]) -> bytes:
        rows = [uuid.bytes + varint(mode.value) for uuid, mode in modes.items()]
        return self._player_info(_GAME_MODE, rows)

    def player_latencies(self, latencies: Mapping[UUID, int]) -> bytes:
        rows = [uuid.bytes + varint(latency_ms) for uuid, latency_ms in latencies.items()]
        return self._player_info(_LATENCY, rows)

    def player_names(self, names: Mapping[UUID, Text | None]) -> bytes:
        rows = [id.bytes + (YES + text_nbt(name) if name else NO) for id, name in names.items()]
        return self._player_info(_DISPLAY_NAME, rows)

    def remove_players(self, uuids: Collection[UUID]) -> bytes:
        return self.packet("player_info_remove", array([uuid.bytes for uuid in uuids]))

    def tab_text(self, header: Text, footer: Text) -> bytes:
        return self.packet("tab_list", text_nbt(header), text_nbt(footer))

    def add_team(self, id: str, prefix: Text, names: Collection[str]) -> bytes:
        members = array([string(name) for name in names])
        settings = self._team_settings(text_nbt(prefix))
        return self.packet("set_player_team", string(id), _CREATE_TEAM, settings, members)

    def remove_team(self, id: str) -> bytes:
        return self.packet("set_player_team", string(id), _REMOVE_TEAM)

    def show_sidebar(self, title: Text) -> bytes:
        """Showing it twice without `hide_sidebar` disconnects the client. It outlives a respawn."""
        settings = text_nbt(title) + _INTEGER_SCORES + YES + _BLANK_NUMBERS
        create = self.packet("set_objective", _OBJECTIVE, _CREATE_OBJECTIVE, settings)
        return create + self.packet("set_display_objective", _SIDEBAR_SLOT, _OBJECTIVE)

    def sidebar_line(self, index: int, text: Text) -> bytes:
        score = varint(-index)  # the highest is on top
        return self.packet("set_score", _line(index), _OBJECTIVE, score, YES, text_nbt(text), NO)

    def remove_sidebar_line(self, index: int) -> bytes:
        return self.packet("reset_score", _line(index), YES, _OBJECTIVE)

    def hide_sidebar(self) -> bytes:
        return self.packet("set_objective", _OBJECTIVE, _REMOVE_OBJECTIVE)

    def offer_pack(self, id: UUID, url: str, sha1: str, prompt: Text) -> bytes:
        """The player may decline it."""
        return self.packet(
            "resource_pack_push", id.bytes, string(url), string(sha1), NO, YES, text_nbt(prompt)
        )

    def remove_pack(self, id: UUID) -> bytes:
        return self.packet("resource_pack_pop", YES, id.bytes)

    def switch_server(self, name: str) -> bytes:
        """For the proxy in front, which reads it with Java's `readUTF`."""
        words = (len(word).to_bytes(2) + word.encode("ascii") for word in ("Connect", name))
        return self.packet("custom_payload", string("bungeecord:main"), *words)

    def _encode_player(self, profile: Profile, mode: GameMode) -> bytes:
        no_latency = NO
        row = game_profile(profile) + varint(mode.value) + YES + no_latency + YES
        return self._player_info(_ADD_PLAYER | _GAME_MODE | _LISTED | _LATENCY | _HAT, [row])

    def _player_info(self, actions: int, rows: Collection[bytes]) -> bytes:
        return self.packet("player_info_update", bytes((actions,)), array(rows))

    def _team_settings(self, prefix: bytes) -> bytes:
        name = suffix = self._NO_TEXT
        return name + self._TEAM_FLAGS + self._SHOW_NAMES_AND_PUSH + _RESET_COLOR + prefix + suffix


def _line(index: int) -> bytes:
    return string(f"line.{index}")  # no player can have this name, and so no team can style it
