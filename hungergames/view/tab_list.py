"""The player list. A client ignores a player's entity unless it has their entry first."""

from collections.abc import Collection, Mapping
from uuid import UUID

from hungergames.core.players import GameMode
from hungergames.core.ticks import to_ticks
from hungergames.protocol.clientbound import TabEntry
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.view.tracked import changes
from hungergames.world.player import Player

LATENCY_TICKS = to_ticks(15)


class TabList:
    def __init__(self) -> None:
        self._listed: dict[UUID, Player] = {}
        self._modes: dict[UUID, GameMode] = {}
        self._modes_in_order: list[GameMode] = []  # quicker to compare
        self._ticks = 0

    def everyone(self) -> EncodedPacket:
        return _additions(self._listed.values())

    def update(self, players: Mapping[UUID, Player]) -> list[EncodedPacket]:
        updates = []
        if players != self._listed:
            # Someone who logged in again is another entity, and may have another skin.
            if gone := list(changes(players, self._listed)):
                updates.append(EncodedPacket(lambda wire: wire.remove_players(gone)))
            if new := changes(self._listed, players):
                updates.append(_additions(new.values()))
                self._modes |= {uuid: player.game_mode for uuid, player in new.items()}
            self._listed = dict(players)
        in_order = [player.game_mode for player in players.values()]
        if updates or in_order != self._modes_in_order:
            modes = dict(zip(players, in_order, strict=True))
            if changed := changes(self._modes, modes):
                updates.append(EncodedPacket(lambda wire: wire.player_game_modes(changed)))
            self._modes, self._modes_in_order = modes, in_order
        self._ticks += 1
        if self._ticks % LATENCY_TICKS == 0:
            latencies = {uuid: player.latency_ms for uuid, player in players.items()}
            updates.append(EncodedPacket(lambda wire: wire.player_latencies(latencies)))
        return updates


def _additions(players: Collection[Player]) -> EncodedPacket:
    entries = [TabEntry(each.profile, each.game_mode, each.latency_ms) for each in players]
    return EncodedPacket(lambda wire: wire.add_players(entries))
